"""A campaign in memory, for testing rules without a file."""

import random

from app.engine.dice.answers import Answers, AtRandom, Script
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play, Seed
from app.engine.state import Record, State
from app.engine.store.kinds import kind_named


class Game:
    def __init__(self, seed="test", state=None):
        self.state = state or State().having([Seed(secret=str(seed))])
        self.events = []
        """The last action's."""
        self.history = []
        self._chance = random.Random(str(seed))

    def do(self, action, *args, dice=(), replies=(), **kwargs):
        """Run an action with known dice and replies, all of which it must use."""
        script = Script(dice, replies)
        result = self.attempt(script, action, *args, **kwargs)
        assert not script.dice, f"dice left over: {list(script.dice)}"
        assert not script.replies, f"replies left over: {list(script.replies)}"
        return result

    def at_random(self, action, *args, **kwargs):
        return self.attempt(AtRandom(self._chance), action, *args, **kwargs)

    def override(self, action, *args, **kwargs):
        """Run an action that the rules refuse, as an organiser who insists."""
        answers = Answers()
        while True:
            try:
                result = self.attempt(answers, action, *args, **kwargs)
            except Refusal as refusal:
                if not refusal.overridable:
                    raise
                answers.overrides.add(refusal.override)
            else:
                assert answers.overrides, "nothing needed overriding"
                return result

    def attempt(self, answers, action, /, *args, **kwargs):
        play = Play(self.state, answers)
        result = action(play, *args, **kwargs)
        self.state = self.state.changed(play.changes)
        self.events = play.events
        self.history += play.events
        return result

    def put(self, *records):
        self.state = self.state.having(records)

    def copy_into(self, play):
        """An action that gives a campaign in a file all these records."""
        rows = self.state.encoded()
        play.put_all(self.state.get(kind_named(Record, tag), id_) for (tag, id_), _ in rows)
        play.report(Happened(text="Set up."))

    def reported(self, kind):
        return [event for event in self.events if isinstance(event, kind)]
