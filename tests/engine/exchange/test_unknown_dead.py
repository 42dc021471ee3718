from app.engine.aftermath.injuries import roll_injury
from app.engine.battle.handover import Takedown
from app.engine.campaigns.fog_of_war.resolution import carry_on
from app.engine.content.lists import Rank
from app.engine.dice.answers import Script
from app.engine.service.chronicle.careers import honour_page
from app.engine.service.chronicle.screen import chronicle_page
from app.engine.service.pages import Look
from app.engine.service.seats import Organiser, Public
from app.engine.warbands.records import Departed, Member, Warband, Warrior
from tests.engine.campaigns.fights.arenas import Arena
from tests.engine.campaigns.fights.test_contract import short_form


def fallen(game, seat):
    """The chapter and the roll of honour must agree."""
    look = Look(seat, game.state, lambda battle=None, since_turn=0: ())
    headings = "The fallen", "Among the NPCs"
    told = [s for s in look.page(chronicle_page()).chapter.sections if s.heading in headings]
    names, honoured = (
        sorted(line.title for section in sections for line in section.lines)
        for sections in (told, look.page(honour_page()).sections)
    )
    assert names == honoured
    return names


def test_the_dead_of_a_battle_between_npcs_stay_unknown_whatever_their_cause_says():
    game = Arena("fog of war", npcs="AB")
    crowd = tuple(Member(number=number) for number in range(1, 21))
    game.put(*(each.but(members=crowd) for each in game.state.where(Warrior, rank=Rank.HENCHMAN)))
    game.attempt(Script([6, 1, *[1] * 46]), carry_on)
    dead = game.state.where(Departed, dead=True)
    assert {gone.battle for gone in dead} == {game.result.id}
    game.put(*(gone.but(reason="died of wounds") for gone in dead))
    assert (fallen(game, Public()), len(fallen(game, Organiser(secrets=True)))) == ([], len(dead))


def test_a_players_dead_are_told_though_an_unknown_battle_has_the_same_title():
    game = Arena("fog of war")
    hero = game.hero("B", 1)
    short_form(game, takedowns=(Takedown(victim=game.model(hero)),))
    game.do(roll_injury, "B", dice=[1, 1])
    unknown = game.result.but(id="99", setup=game.result.setup.but(sides=("N", "M")))
    game.put(unknown, game.state.get(Warband, "A").but(id="N", npc=True))
    assert fallen(game, Public()) == [hero.name]
