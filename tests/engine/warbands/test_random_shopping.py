"""Whatever is bought, moved and sold before the first battle, no crown is made or lost."""

import contextlib
import os
import random

import pytest

from app.engine.errors import Refusal
from app.engine.warbands import invariants
from app.engine.warbands.departures import dismiss
from app.engine.warbands.gear import gear_held, move_gear
from app.engine.warbands.hirelings import hire_hireling, hirelings_for
from app.engine.warbands.hiring import hire, recruit
from app.engine.warbands.prices import offers
from app.engine.warbands.profiles import list_of
from app.engine.warbands.roster import warriors_of
from app.engine.warbands.trade import buy, sell
from tests.engine.warbands.bands import ALL_LISTS, Band

THOROUGH = os.environ.get("WYRDTABLE_THOROUGH") == "1"


def any_move(game, band, chance):
    state = game.state
    warriors = warriors_of(state, band.id)
    warrior = chance.choice(warriors) if warriors else None
    owner, other = (chance.choice(["", *(w.id for w in warriors)]) for _ in range(2))
    place = chance.randrange(len(gear_held(state, band.id, owner)) or 1)
    moves = [(hire, band.id, chance.choice(list_of(state, band.id).warriors).id)]
    moves += [(hire_hireling, band.id, h.id) for h in hirelings_for(state, band.id)[:1]]
    if warrior:
        wares = [offer for offer in offers(state, band.id, warrior) if offer.listed]
        moves += [
            (buy, band.id, o.item.id, warrior.id) for o in chance.sample(wares, min(3, len(wares)))
        ]
        moves += [(recruit, warrior.id), (dismiss, warrior.id, warrior.members[0].number)]
        moves += [(sell, band.id, owner, place), (move_gear, band.id, owner, place, other)]
    return chance.choice(moves)


@pytest.mark.parametrize("list_id", ALL_LISTS if THOROUGH else ALL_LISTS[::6])
def test_the_treasury_and_what_was_paid_always_add_up(game, list_id):
    band, chance = Band(game, list_id, rich=True), random.Random(list_id)
    purse = band.gold
    for _ in range(400 if THOROUGH else 40):
        action, *arguments = any_move(game, band, chance)
        with contextlib.suppress(Refusal):
            game.at_random(action, *arguments)
        warriors = warriors_of(game.state, band.id)
        held = sum(w.count * (w.paid + sum(gear.paid for gear in w.gear)) for w in warriors)
        held += sum(gear.paid for gear in band.record.stash)
        assert band.gold + held == purse, (action.__name__, arguments)
    assert band.gold < purse
    assert list(invariants.problems(game.state)) == []
