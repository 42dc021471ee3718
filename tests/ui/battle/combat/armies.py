"""A battle between real warbands, open in the window."""

from app.engine.battle.beginning import start_battle
from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import Battle, Fighter
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.starters import muster_starter

BANDS = (
    ("Gallows Ravens", "reikland"),
    ('<b>Rats & "Co"</b> of the Under-Empire', "skaven"),
    ("The Pale Vigil", "undead"),
    ("Karak Grudge-Bearers", "dwarf-treasure-hunters"),
    ("Da Ironjaw Mob", "orcs-and-goblins"),
    ("Children of the Shadowlord", "cult-of-the-possessed"),
)


def take_the_field(laptop, sides=2, **setup):
    def muster(play):
        warbands = []
        for name, list_id in BANDS[:sides]:
            warbands.append(found_warband(play, name).id)
            choose_list(play, warbands[-1], list_id)
            muster_starter(play, warbands[-1])
        start_battle(play, BattleSetup(title="The fight", sides=tuple(warbands), **setup))

    laptop.begin(build=lambda session: session.do(muster))
    laptop.go("battle")
    return laptop.state.all(Battle)[0]


def model(laptop, type_name):
    return next(f for f in laptop.state.all(Fighter) if f.type_name == type_name)
