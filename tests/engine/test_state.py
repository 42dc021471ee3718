import random

import msgspec

from app.engine.state import State, key_of
from app.engine.warbands.records import LedgerEntry


def test_a_long_table_finds_the_same_records_however_it_came_to_hold_them():
    chance, state, kept = random.Random(0), State(), {}
    for _ in range(600):
        id_, warband = str(chance.randrange(150)), chance.choice("ABC")
        entry = LedgerEntry(
            id=id_, warband=warband, reason="Loot", gold=chance.randrange(9), turn=1
        )
        version = chance.choice([*[entry] * 8, msgspec.json.encode(entry), None])
        kept[id_] = version and entry
        before, held = state, state.where(LedgerEntry, warband=warband)
        state = state.changed({key_of(entry): version})
        assert before.where(LedgerEntry, warband=warband) == held
        for band in "ABC":
            its = [each for each in kept.values() if each and each.warband == band]
            oldest_first = tuple(sorted(its, key=lambda each: int(each.id)))
            assert state.where(LedgerEntry, warband=band) == oldest_first
