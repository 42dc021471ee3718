"""Records the present format, once: `python -m tests.saves.record`."""

import json
import random
from pathlib import Path

from app.engine import status
from app.engine.aftermath.guide import do_next_job
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import Battle, Condition, Fighter
from app.engine.battle.rounds import advance
from app.engine.campaigns.beginning import found_campaign
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.fights.settling import end_battle
from app.engine.campaigns.fights.starting import begin_battle, start_fight
from app.engine.campaigns.fog_of_war.beginning import set_up
from app.engine.campaigns.fog_of_war.fights import is_ready
from app.engine.campaigns.fog_of_war.npcs.muster import miniatures_of
from app.engine.campaigns.records import ModeId
from app.engine.city.atlas import CityMap, shrouded_city
from app.engine.dice.answers import AtRandom
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.commands import COMMANDS
from app.engine.service.questions import Asking
from app.engine.service.seats import Player
from app.engine.service.service import Service
from app.engine.session import Session
from app.engine.store.files import FORMAT
from app.engine.warbands.mustering import Muster, Start
from app.engine.warbands.records import Warband
from tests.engine.campaigns.fog_of_war import random_player
from tests.saves.shapes import shapes_of, stored_kinds

CHANCE = random.Random("saves")
ANYONE = AtRandom(CHANCE)
WARBANDS = [
    Muster(name=name.title(), list_id=name, start=Start.STARTER)
    for name in ("reikland", "skaven", "undead", "middenheim")
]


def stop_halfway(session, first, second):
    """Finish one battle and begin its sequence; leave another asking for a roll."""
    for battle in (first, second):
        for _ in range(5):
            session.attempt(ANYONE, advance, battle)
    sides = session.state.get(Battle, first).setup.sides
    loser, winner = sorted(sides, key=lambda side: session.state.get(Warband, side).npc)[:2]
    for fighter in session.state.where(Fighter, battle=first, warband=loser)[:3]:
        session.attempt(ANYONE, mark_fighter, fighter.id, Condition.OUT)
    session.attempt(ANYONE, end_battle, first, (winner,))
    session.attempt(ANYONE, do_next_job, loser)
    service, seat = Service(session), Player(session.state.get(Battle, second).setup.sides[0])
    throw = COMMANDS.named("roll_in_tray").begun(battle=second, dice="2D6")
    asked = service.send(seat, throw, service.token(seat, throw), real_dice=True)
    assert isinstance(asked, Asking), asked


def league(session):
    session.do(found_campaign, "A league", ModeId.LEAGUE, WARBANDS)
    ids = tuple(warband.id for warband in session.state.all(Warband))
    setups = [BattleSetup(title="A skirmish", sides=pair) for pair in (ids[:2], ids[2:])]
    stop_halfway(session, *[session.attempt(ANYONE, begin_battle, setup) for setup in setups])


def turf_war(session):
    SAMPLES["turf-war"](session)
    fights = open_fights(session.state)
    stop_halfway(session, *[session.attempt(ANYONE, start_fight, f.id) for f in fights])


def fog_of_war(session):
    session.do(found_campaign, "In the fog", ModeId.FOG_OF_WAR, WARBANDS)
    session.attempt(ANYONE, set_up, CityMap(shrouded_city()), miniatures_of(session.state), 4)
    while len(ready := [f for f in open_fights(session.state) if is_ready(session.state, f)]) < 2:
        session.attempt(ANYONE, random_player.next_move(session.state, CHANCE))
    stop_halfway(session, *[session.attempt(ANYONE, start_fight, f.id) for f in ready[:2]])


if __name__ == "__main__":
    folder = Path(__file__).parent / f"format-{FORMAT}"
    folder.mkdir()
    shapes = shapes_of(stored_kinds())
    lines = (f"{json.dumps(tag)}: {json.dumps(shape)}" for tag, shape in shapes.items())
    (folder / "shapes.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
    for build in (league, turf_war, fog_of_war):
        path = folder / f"{build.__name__}.wyrd"
        Session.create(path, build, secret="saves")
        path.with_suffix(".json").write_text(
            json.dumps(status(path, secrets=True), indent=1) + "\n"
        )
