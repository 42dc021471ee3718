"""Eight players finish a campaign of each mode from their own pages, with no window.

WYRDTABLE_THOROUGH=1 plays more and longer ones.
"""

import os
from collections import Counter

import pytest

from app.engine import check
from app.engine.battle.records import Battle
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import ModeId, TurnEnd
from app.engine.lanes import EVERY_LANE, overlap, warband_lane
from app.engine.play import Play, UsedIds
from app.engine.service.commands import COMMANDS
from app.engine.service.outcomes import Done
from app.engine.service.questions import Asking, Pending, Replies
from app.engine.service.seats import Organiser, Player
from app.engine.service.service import carry_out
from app.engine.service.settings import EDIT_SETTINGS
from app.engine.state import tag_of
from app.engine.store.invariants import game_problems
from app.engine.store.kinds import is_lasting
from tests.engine.service.players import Players, eight_warbands

THOROUGH = os.environ.get("WYRDTABLE_THOROUGH") == "1"
SEEDS, TURNS = (range(3), 3) if THOROUGH else (range(1), 1)


def game_in(state):
    """Without what undo never takes back, or the rule files copied on their first use."""
    kept = (each for each in state.encoded() if not is_lasting(each[0][0]))
    return {key: body for key, body in kept if key[0] != "rule-copy"}


class Evening:
    def __init__(self, club, seed):
        self.club, self.players, self.seen = club, Players(club, seed), Counter()
        self.session, self.chance = club.service.session, self.players.chance
        self.earlier = None
        """The last step, with the state before it."""

    def move(self):
        seat, found = self.players.choose()
        if found is None:
            return
        before, steps = self.club.state, self.session.steps
        if isinstance(found, Asking):
            self.players.answer(seat, found)
        else:
            self._send_twice(seat, found)
        if self.session.steps > steps:
            assert game_problems(self.club.state) == [], found
            step = self.session.last_step(EVERY_LANE)
            if not isinstance(found, Asking) and self._undo_the_one_before(
                seat, found, step, before
            ):
                return
            self.earlier = step, before
            if self.chance.random() < 0.1:
                self._undo_and_redo(seat, step, before)
        self.seen["four battles"] += len(self.club.state.all(Battle)) >= 4

    def _send_twice(self, seat, call):
        service, steps = self.club.service, self.session.steps
        token = service.token(seat, call)
        if isinstance(service.send(seat, call, token), Done) and self.session.steps > steps:
            after = self.club.state
            assert not isinstance(service.send(seat, call, token), Done), call
            assert self.club.state is after
            self.seen["repeats"] += 1

    def _undo_and_redo(self, seat, step, before):
        own = warband_lane(seat.warband) if isinstance(seat, Player) else None
        after, lane = self.club.state, own if own in step.lanes else min(step.lanes)
        if isinstance(self.club.service.undo(seat, lane), Done):
            assert game_in(self.club.state) == game_in(before), step.label
            assert isinstance(self.club.service.redo(seat, lane), Done), step.label
            assert game_in(self.club.state) == game_in(after), step.label
            self.seen["redos"] += 1

    def _undo_the_one_before(self, seat, call, step, between):
        """Undoing in another lane must give the game in which that step was never made."""
        if self.earlier is None or self.chance.random() > 0.25:
            return False
        other, start = self.earlier
        if overlap(other.lanes, step.lanes) or self.session.in_the_way(other):
            return False
        command = COMMANDS[call.command]
        args = command.checked(call.args)
        pending = between.find(Pending, command.occasion(args))
        if pending or not isinstance(
            self.club.service.undo(Organiser(secrets=True), min(other.lanes)), Done
        ):
            return False
        kept = (tag_of(UsedIds), "rule-copy")
        start = start.changed({key: body for key, body in between.encoded() if key[0] in kept})
        lane = command.lane(start, seat, args)
        alone = Pending(id=command.occasion(args), call=call, sender=seat, within=lane)
        _, never = carry_out(Play(start, Replies(alone)), alone)
        assert game_in(self.club.state) == game_in(never), (other.label, step.label)
        assert game_problems(self.club.state) == []
        self.earlier = None
        self.seen["undone beneath another"] += 1
        return True


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("mode", ModeId)
def test_players_who_only_take_their_offers_finish_a_campaign(club, mode, seed):
    night = club(eight_warbands(mode), secret=f"club {seed}")
    evening = Evening(night, seed)
    for kind in mode_of(night.state).settings:
        if "last_turn" in kind.__struct_fields__:
            night.do(Organiser(), EDIT_SETTINGS(settings={tag_of(kind): {"last_turn": TURNS}}))
    for _ in range(4000 * TURNS):
        if night.state.find(TurnEnd, str(TURNS)):
            break
        evening.move()
    assert night.state.find(TurnEnd, str(TURNS)), evening.session.latest_steps(12)
    wanted = {"four battles", "repeats", "redos", "undone beneath another"}
    assert wanted - set(+evening.seen) == set()
    night.close()
    assert check(night.path) == []
