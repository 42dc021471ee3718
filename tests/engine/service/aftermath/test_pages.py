"""What each seat sees of a sequence, and what its green button does."""

import msgspec
import pytest

from app.engine.aftermath.progress import unfinished
from app.engine.aftermath.records import Job
from app.engine.battle.handover import BattleResult
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.starting import set_scenario
from app.engine.campaigns.fog_of_war.battles import outfit_npcs
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.campaigns.turf_war.mission_deck import DECK
from app.engine.campaigns.turf_war.records import Mission
from app.engine.errors import Refusal
from app.engine.play import Calendar
from app.engine.service.aftermath.commands import SELL_SHARDS, TAKE_STEP
from app.engine.service.aftermath.page import aftermath_page
from app.engine.service.aftermath.results import RECORD_BATTLE, amend_page, short_form_page
from app.engine.service.aftermath.searching import rare_search_page
from app.engine.service.offers import Call, Handover
from app.engine.service.outcomes import Done, Refused
from app.engine.service.pages import Look
from app.engine.service.questions import Pending, Reply, question_page, questions_for
from app.engine.service.registry import NOT_YOURS
from app.engine.service.seats import Organiser, Player, Public
from app.engine.warbands.ledger import book
from tests.club import offer_named, offers_in
from tests.engine.aftermath.field import Band, fight
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.game import Game


def seen(game, seat, subject="", shared=False):
    return Look(seat, game.state, lambda *_, **__: [], shared).page(aftermath_page(subject))


@pytest.mark.parametrize("seed", range(3))
def test_two_players_finish_by_their_own_green_buttons_and_stay_on_their_own_pages(filed, seed):
    game = Game(seed)
    us, them = Band(game, "reikland", "champion", "halfling-scout"), Band(game, "undead", "dreg")
    us.add("warrior", 3, xp=1)
    result = fight(us, them, out=["champion", "warrior"], felled=[("leader", them.model("dreg"))])
    night = filed(game)
    for turn in range(60):
        band = (us, them)[turn % 2]
        page = night.page(Player(band.id), aftermath_page(result.id))
        assert page.badge.id == band.id
        if page.stage:
            night.do(Player(band.id), page.offers[0])
    assert not unfinished(night.state, us.id) and not unfinished(night.state, them.id)
    rivals = night.page(Player(them.id), aftermath_page(us.id))
    assert rivals.summary and not any(isinstance(o.to, Call) for o in offers_in(rivals))


def test_only_the_job_at_hand_can_be_sent_and_only_by_its_own_player(filed):
    game = Game()
    us, them = Band(game, "reikland", "champion"), Band(game, "skaven")
    fight(us, them, out=["champion"])
    night = filed(game)
    assert isinstance(night.send(Player(us.id), TAKE_STEP(us.id, Job.EXPLORE)), Refused)
    for seat in (Player(them.id), Public()):
        assert night.send(seat, TAKE_STEP(us.id, Job.INJURY)) == Refused(NOT_YOURS)
        assert night.page(seat, aftermath_page(us.id)).offers == ()
    night.do(Player(us.id), TAKE_STEP(us.id, Job.INJURY), dice=[4, 4])
    latest = night.page(Public(), aftermath_page(us.id)).latest
    assert [card.title for card in latest] == ["Full Recovery", "Experience"]


def with_mission(card):
    game = Game()
    us = Band(game)
    fight(us, Band(game, "skaven"))
    us.give(shards=4)
    us.skip_to(Job.SALE)
    card = next(each for each in DECK.latest().missions if each.goal == card)
    game.put(Campaign(name="War", mode=ModeId.TURF_WAR), Calendar(phase="trading"))
    game.put(Mission(id=us.id, card=card, first_turn=1, streets=("14",)))
    return game, us


@pytest.mark.parametrize(("goal", "sold"), [("deliver", 4 - 3), ("raze", 4 - 2), ("plant-flag", 4)])
def test_the_default_sale_keeps_what_the_mission_needs_and_tells_nobody_else(goal, sold):
    (game, us), (other, _) = with_mission(goal), with_mission("plant-flag")
    assert seen(game, Player(us.id)).offers[0].to == SELL_SHARDS(us.id, sold)
    at_the_laptop = seen(game, Organiser(), us.id, shared=True)
    assert at_the_laptop == seen(other, Organiser(), us.id, shared=True)
    assert isinstance(at_the_laptop.offers[0].to, Handover)


def at_market(gold=0, shopping=True):
    fog = Fog()
    fog.band("A", "5", "43", list_id="reikland", heroes=2, points=5)
    fog.band("B", "22", list_id="skaven")
    fog.do(book, "A", "Found", gold=gold)
    if shopping:
        fog.order("A", shoppers=fog.heroes("A")[:1], market="2")
    fog.march()
    return fog


@pytest.mark.parametrize("seat", [Organiser(), Public(), Player("B")])
@pytest.mark.parametrize("shared", [False, True])
def test_in_the_fog_gold_and_trips_show_to_nobody_else(seat, shared):
    rich, poor = at_market(gold=777), at_market(shopping=False)
    assert seen(rich, Player("A")) != seen(poor, Player("A"))
    assert seen(rich, seat, "A", shared) == seen(poor, seat, "A", shared)
    assert b"777" not in msgspec.json.encode(seen(rich, seat, "A", shared))
    with pytest.raises(Refusal, match=NOT_YOURS):
        Look(seat, rich.state, list).page(rare_search_page(rich.heroes("A")[0]))


def test_the_green_button_never_gives_up_a_search_that_was_paid_for():
    fog = at_market()
    page = seen(fog, Player("A"))
    assert page.offers[0].to == rare_search_page(fog.heroes("A")[0])
    assert offer_named(page, "Give up the paid search").to == TAKE_STEP("A", Job.SEARCH)


def meeting(npc=False):
    fog = Fog()
    fog.band("A", "5", list_id="reikland", heroes=2)
    fog.band("B", "40", list_id="skaven", npc=npc)
    fog.do(book, "B", "Found", gold=90)
    fog.march(A="40")
    fog.do(set_scenario, fog.fight.id, "skirmish")
    return fog


def test_whoever_plays_an_npc_spends_its_gold():
    fog = meeting(npc=True)
    fog.do(outfit_npcs, fog.fight.id)
    page = seen(fog, Organiser(), "B", shared=True)
    assert (
        "holds 90 gc" in Look(Organiser(), fog.state, list).page(page.stage.tiles[0].offer.to).note
    )


@pytest.mark.parametrize(("scenario", "asked"), [("skirmish", False), ("the-frenzied-mob", True)])
def test_special_awards_are_asked_for_only_where_a_scenario_has_some(filed, scenario, asked):
    fog = meeting()
    night, prompts = filed(fog), []
    outcome = night.send(Organiser(), RECORD_BATTLE("A", fog.fight.id, scenario=scenario))
    while not isinstance(outcome, Done):
        prompts.append(outcome.title)
        chosen = ("A",) if outcome.question.least else ()
        reply = Reply(key=outcome.question.key, chosen=chosen)
        outcome = night.service.answer(Organiser(), outcome.id, reply)
    assert any(each.startswith("Did the scenario award") for each in prompts) == asked


def claimed(filed, npc=False):
    """A's phone says that A won, and that B's leader fell to A's."""
    fog = meeting(npc)
    night, seat = filed(fog), Player("A")
    form = night.page(seat, short_form_page(fog.fight.id))
    theirs = next(side for side in form.sides if side.badge.id == "B")
    call = form.filled({"fared.B": "routed", theirs.models[0].out.name: True})
    asking = night.send(seat, call)
    killer = Reply(key=asking.question.key, chosen=(asking.question.options[1].id,))
    return night, night.service.answer(seat, asking.id, killer)


def answered(night, seat, waiting, chosen):
    question = night.page(Organiser(), question_page(waiting.id)).question
    return night.service.answer(seat, waiting.id, Reply(key=question.key, chosen=(chosen,)))


def test_a_players_result_needs_the_other_sides_tap(filed):
    night, waiting = claimed(filed)
    assert waiting.title == "Waiting for B"
    assert isinstance(answered(night, Player("A"), waiting, "yes"), Refused)
    (asked,) = questions_for(night.service.look(Player("B")))
    assert asked.title.startswith("A say that they won, and that ")
    answered(night, Player("B"), waiting, "yes")
    (result,) = night.state.all(BattleResult)
    assert (result.winners, [blow.by.warband for blow in result.takedowns]) == (("A",), ["A"])


def test_a_result_that_is_denied_changes_nothing_and_waits_no_longer(filed):
    night, waiting = claimed(filed)
    assert "not agreed" in answered(night, Player("B"), waiting, "no").reason
    assert not night.state.all(Pending) and not night.state.all(Fight)[0].settled


def test_a_result_against_an_npc_needs_the_organisers_tap(filed):
    night, waiting = claimed(filed, npc=True)
    assert isinstance(answered(night, Player("A"), waiting, "yes"), Refused)
    assert isinstance(answered(night, Organiser(), waiting, "yes"), Done)


def test_an_amendment_carries_only_what_was_changed(filed):
    game = Game()
    us, them = Band(game, "reikland", "champion"), Band(game, "skaven")
    battle = fight(us, them, won=True, out=["champion"], by="leader").id
    night = filed(game)
    for seat in (Player(us.id), Public()):
        with pytest.raises(Refusal, match=NOT_YOURS):
            night.page(seat, amend_page(battle))
    form = night.page(Organiser(), amend_page(battle), shared=True)
    night.do(Organiser(), form.filled({"reason": "A draw", f"fared.{us.id}": "held"}))
    night.do(Organiser(), form.filled({"reason": "Missed", form.sides[1].models[0].out.name: True}))
    result = night.state.get(BattleResult, battle)
    assert result.winners == ()
    assert [(b.victim.name, bool(b.by)) for b in result.takedowns] == [
        ("champion", True),
        ("leader", False),
    ]
