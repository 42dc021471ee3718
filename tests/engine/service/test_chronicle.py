"""Chapters and careers, and what goes on paper."""

import shutil
from pathlib import Path

import pytest

from app.engine.aftermath.advances import roll_advance
from app.engine.aftermath.injuries import roll_injury
from app.engine.battle.handover import Takedown
from app.engine.campaigns.turf_war.events import Move, Moved
from app.engine.events import Happened, Topic
from app.engine.play import Calendar
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.chronicle.careers import career_page, honour_page
from app.engine.service.chronicle.screen import chronicle_page
from app.engine.service.pages import Look
from app.engine.service.seats import Organiser, Player, Public
from app.engine.store.history import Entry
from app.engine.warbands.records import Departed, Warband, Warrior
from tests.club import Club
from tests.engine.campaigns.fights.arenas import Arena
from tests.engine.campaigns.fights.test_contract import short_form

SAVES = Path(__file__).parents[2] / "saves" / "format-1"


def look_at(game, *more, seat=None):
    entries = [Entry(step, 1, event) for step, event in enumerate((*game.history, *more))]
    return Look(
        seat or Public(), game.state, lambda battle=None, since_turn=0: [] if battle else entries
    )


def told(sections):
    return {section.heading: [line.text for line in section.lines] for section in sections}


def chapter(look):
    return look.page(chronicle_page("1")).chapter


@pytest.fixture
def slaughter():
    """A's first hero fells two of B's: one dies, and the other is wounded in the leg."""
    game = Arena("league")
    game.killer, game.dead, game.lame = game.hero("A", 0), game.hero("B", 1), game.hero("B", 2)
    by = game.model(game.killer)
    blows = tuple(Takedown(victim=game.model(each), by=by) for each in (game.dead, game.lame))
    short_form(game, takedowns=blows)
    game.do(roll_injury, "B", dice=[1, 1])
    game.do(roll_injury, "B", dice=[2, 2])
    return game


def test_a_chapter_leads_with_deaths_feats_and_injuries(slaughter):
    sections = told(chapter(look_at(slaughter)).sections)
    assert list(sections)[:4] == ["The fallen", "Feats", "Injuries", "Battles"]
    assert sections["Feats"][0].startswith(f"{slaughter.killer.name} put 2 out of action")
    assert "Leg wound" in sections["Injuries"][0]
    assert str(sections).count("ied of wounds") == 1


def test_an_npcs_dead_and_wounded_are_folded_below_the_players_feats(slaughter):
    slaughter.put(slaughter.state.get(Warband, "B").but(npc=True))
    look = look_at(slaughter)
    sections = {each.heading: each for each in chapter(look).sections}
    assert list(sections)[:2] == ["Feats", "Battles"] and "The fallen" not in sections
    assert sections["Among the NPCs"].summary.startswith("1 fallen, ")
    assert "ied of wounds" in sections["Among the NPCs"].lines[0].text
    assert look.page(chronicle_page("1", "B")).chapter.sections[0].heading == "The fallen"


def test_a_followed_warbands_page_folds_the_others_moves_away(slaughter):
    moves = [Moved(text=f"{each} passed.", warband=each, move=Move.PASS) for each in "AB"]
    followed = look_at(slaughter, *moves).page(chronicle_page("1", "B")).chapter.sections
    unfolded = told(each for each in followed if not each.summary)
    assert unfolded["What happened"] == ["B passed."] and next(iter(unfolded)) == "The fallen"
    assert "A passed." in told(followed)["In the city"]


def test_the_chronicle_does_not_open_on_a_turn_of_mere_bookkeeping(slaughter):
    slaughter.put(slaughter.state.one(Calendar).but(turn=2))

    def opens_on(topic):
        entries = [Entry(1, 2, Happened(text="Something.", warband="A", topic=topic))]
        look = Look(Public(), slaughter.state, lambda battle=None, since_turn=0: entries)
        return look.page(chronicle_page()).chapter.turn

    assert (opens_on(Topic.HIRING), opens_on(Topic.ADVANCE)) == (1, 2)


def test_a_career_has_his_battles_kills_injuries_and_advances_by_turn(slaughter):
    game = slaughter
    game.put(game.state.get(Warrior, game.lame.id).but(extra_advances=1))
    game.do(roll_advance, game.lame.id, dice=[3, 3, 1])
    look = look_at(game)
    killer, lame = (look.page(career_page(each.id)) for each in (game.killer, game.lame))
    assert killer.figures[:3] == (("Battles", 1), ("Kills", 2), ("Injuries", 0))
    assert len(told(killer.sections)["Round 1"]) == 1
    battle, injury, advance = told(lame.sections)["Round 1"]
    assert f"Fell to {game.killer.name}." in battle
    assert "Leg wound" in injury and "+1 Strength" in advance


def test_a_secret_line_is_in_a_career_for_its_own_warband_alone(slaughter):
    hero = slaughter.killer
    line = Happened(text="Hush.", topic=Topic.FEAT, warband="A", warrior=hero.id, audience=("A",))
    for seat, knows in ((Player("A"), True), (Player("B"), False), (Organiser(), False)):
        career = look_at(slaughter, line, seat=seat).page(career_page(hero.id))
        assert ("Hush." in str(career)) == knows


def test_a_line_is_placed_by_its_topic_and_never_by_its_words():
    recruit = Happened(text="A recruit joined Verminkin.", warband="A", topic=Topic.HIRING)
    scenario = Happened(text="The scenario is Street Fight.")
    lines = *[recruit] * 4, scenario, scenario, recruit.but(topic=Topic.FATE)
    game = Arena("league")
    game.history.clear()
    fates, war, books = look_at(game, *lines).page(chronicle_page("0")).chapter.sections
    assert (fates.heading, fates.lines[0].text) == ("Captures and other fates", recruit.text)
    assert [line.text for line in war.lines] == ["The scenario is Street Fight (2 times)."]
    assert books.summary == "4 hirings"
    assert [line.text for line in books.lines] == ["A recruit joined Verminkin (4 times)."]


def test_the_founding_is_told_at_the_start_and_not_in_turn_1(club):
    game = club(SAMPLES["turf-war"])
    start, first = (str(game.page(Public(), chronicle_page(turn)).chapter) for turn in "01")
    assert "Undead camped in street 8." in start and "camped" not in first
    assert "Undead pinned street 10." in first and "pinned" not in start


def test_a_league_and_the_fog_have_a_start_too(slaughter, club):
    start, first = (str(look_at(slaughter).page(chronicle_page(turn)).chapter) for turn in "01")
    assert "Test began." in start and "Test began." not in first
    assert "arranged a game" in first and "arranged" not in start
    game = club(SAMPLES["fog"])
    start, first = (
        game.page(Organiser(secrets=True), chronicle_page(t), shared=True) for t in "01"
    )
    assert "The fog came down" in str(start.chapter) and not start.city.overlay.spots
    assert "set out on turn 1" in str(first.chapter) and "came down" not in str(first.chapter)


@pytest.mark.parametrize("mode", ["turf_war", "fog_of_war", "league"])
def test_a_campaign_of_the_first_release_loses_no_line_and_has_careers(mode, tmp_path):
    game = Club(Path(shutil.copy(SAVES / f"{mode}.wyrd", tmp_path)))
    seat, session = Organiser(secrets=True), game.service.session
    turns = game.page(seat, chronicle_page()).turns
    chapters = [game.page(seat, chronicle_page(str(turn))).chapter for turn in turns]
    story = " ".join(line.text for c in chapters for s in c.sections for line in s.lines)
    lines = [entry.event.text for entry in session.history() if not entry.event.battle]
    assert lines and [line for line in lines if line.removesuffix(".") not in story] == []
    dead = [d for d in game.state.all(Departed) if d.dead and game.state.find(Warband, d.warband)]
    assert sum(len(s.lines) for s in game.page(seat, honour_page()).sections) == len(dead)
    careers = [game.page(seat, career_page(each.id)) for each in game.state.all(Warrior)]
    assert any(dict(career.figures)["Battles"] for career in careers)
    game.close()
