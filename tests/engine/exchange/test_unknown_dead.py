from app.engine.aftermath.injuries import roll_injury
from app.engine.battle.handover import Takedown
from app.engine.campaigns.fog_of_war.resolution import carry_on
from app.engine.dice.answers import Script
from app.engine.events import GAMES_MASTER
from app.engine.exchange.chronicle import chapters
from app.engine.warbands.records import Departed, Member, Rank, Warband, Warrior
from tests.engine.campaigns.fights.arenas import Arena
from tests.engine.campaigns.fights.test_contract import short_form


def fallen(game, viewer):
    game.history = list
    return [dead.name for chapter in chapters(game, viewer) for dead in chapter.fallen]


def test_the_dead_of_a_battle_between_npcs_stay_unknown_whatever_their_cause_says():
    game = Arena("fog of war", npcs="AB")
    crowd = tuple(Member(number=number) for number in range(1, 21))
    game.put(*(each.but(members=crowd) for each in game.state.where(Warrior, rank=Rank.HENCHMAN)))
    game.attempt(Script([6, 1, *[1] * 46]), carry_on)
    dead = game.state.where(Departed, dead=True)
    assert {gone.battle for gone in dead} == {game.result.id}
    game.put(*(gone.but(reason="died of wounds") for gone in dead))
    assert (fallen(game, None), len(fallen(game, GAMES_MASTER))) == ([], len(dead))


def test_a_players_dead_are_told_though_an_unknown_battle_has_the_same_title():
    game = Arena("fog of war")
    hero = game.hero("B", 1)
    short_form(game, takedowns=(Takedown(victim=game.model(hero)),))
    game.do(roll_injury, "B", dice=[1, 1])
    unknown = game.result.but(id="99", setup=game.result.setup.but(sides=("N", "M")))
    game.put(unknown, game.state.get(Warband, "A").but(id="N", npc=True))
    assert fallen(game, None) == [hero.name]
