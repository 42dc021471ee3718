"""Every list is founded, plays five league battles, is printed, and travels unchanged."""

import random
import re

import pytest

from app.engine.aftermath import invariants
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.exchange.rosters.roster_file import encode_roster, pack_roster
from app.engine.service.printing.rosters import look_at_roster, printed_rosters_page
from app.engine.warbands import invariants as roster_invariants
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import warriors_of
from app.ui.printing.pages import Paper
from app.ui.printing.roster_sheet import roster_sheets
from tests.engine.aftermath.test_twenty_battles import (
    PAIRS,
    Accountant,
    battle,
    starter,
    work_through,
)
from tests.engine.exchange.rosters.ravens import previewed
from tests.engine.exchange.rosters.test_every_list import essence
from tests.game import Game
from tests.ui.printing.test_printing import needs_poppler, pages_of


@needs_poppler
@pytest.mark.usefixtures("qapp")
@pytest.mark.parametrize("lists", PAIRS, ids="/".join)
def test_a_warband_plays_five_battles_and_is_then_printed_exported_and_imported(lists):
    game, chance = Game(f"{lists}"), random.Random(f"{lists}")
    game.do(begin_campaign, "The league", ModeId.LEAGUE)
    ids = tuple(starter(game, list_id) for list_id in lists)
    accountant = Accountant(game, ids)
    for _ in range(5):
        battle(game, chance, ids)
        for warband in ids:
            work_through(game, chance, warband, accountant)
    state = game.state
    assert [state.get(Warband, id_).battles for id_ in ids] == [5, 5]
    assert not [*invariants.problems(state), *roster_invariants.problems(state)]

    printout = look_at_roster(state).page(printed_rosters_page())
    printed = "".join(pages_of(roster_sheets(printout, Paper.A4).pdf())).casefold()
    for warband in ids:
        for warrior in warriors_of(state, warband):
            assert re.sub(r"\s", "", warrior.name).casefold() in printed
        arrived = previewed(encode_roster(pack_roster(state, warband)))
        assert essence(arrived.state, arrived.warband) == essence(state, warband)
