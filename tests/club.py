"""Players at a campaign with no window: they see pages and take offers, as any front end does."""

import random
from collections import deque

import msgspec

from app.engine.service.commands import Call
from app.engine.service.offers import Address, Go, Offer
from app.engine.service.outcomes import Done
from app.engine.service.questions import Asking, ChoiceQuestion, DiceQuestion, Reply
from app.engine.service.seats import Organiser
from app.engine.service.service import Service
from app.engine.session import Session


def offers_in(value):
    """Every offer anywhere on a page."""
    if isinstance(value, Offer):
        yield value
    elif isinstance(value, msgspec.Struct) and not isinstance(value, Call | Address):
        for name in value.__struct_fields__:
            yield from offers_in(getattr(value, name))
    elif isinstance(value, tuple | list | dict):
        for each in value.values() if isinstance(value, dict) else value:
            yield from offers_in(each)


def offer_named(page, label):
    offers = list(offers_in(page))
    found = [o for o in offers if o.label == label] or [
        o for o in offers if o.label.startswith(label)
    ]
    assert found, f"no {label!r} among {[offer.label for offer in offers]}"
    return found[0]


def any_reply(question, chance):
    if isinstance(question, DiceQuestion):
        return Reply(key=question.key)
    if isinstance(question, ChoiceQuestion):
        taken = chance.sample(question.options, chance.randint(question.least, question.most))
        return Reply(key=question.key, chosen=tuple(option.id for option in taken))
    return Reply(key=question.key, number=question.suggested)


class Club:
    """The `club` fixture makes these: `club(build)`, where `build(session)` plays the start."""

    def __init__(self, path, build=None, secret="test"):
        if build:
            Session.create(path, build, secret=secret)
        self.path, self.chance = path, random.Random(secret)
        self.service = Service(Session.open(path))

    @property
    def state(self):
        return self.service.session.state

    def close(self):
        self.service.session.close()

    def restart(self):
        self.close()
        self.service = Service(Session.open(self.path))

    def page(self, seat, where, *, shared=False):
        address = where.address if isinstance(where, Go) else where
        return self.service.look(seat, shared=shared).page(address)

    def send(self, seat, call, **options):
        """From a fresh page. Gives whatever comes of it."""
        call = call.to if isinstance(call, Offer) else call
        return self.service.send(seat, call, self.service.token(seat, call), **options)

    def do(self, seat, call, *, dice=(), replies=()):
        """Carry a command through, with known dice and replies and then any. Gives its result."""
        dice, replies = deque(dice), deque(replies)
        outcome = self.send(seat, call, real_dice=bool(dice))
        while isinstance(outcome, Asking):
            answerer = seat
            if outcome.question is None:
                answerer = Organiser(secrets=True)
                outcome = self.page(answerer, Address("question_page", {"id_": outcome.id}))
            reply = self._reply(outcome.question, dice, replies)
            outcome = self.service.answer(answerer, outcome.id, reply)
        assert isinstance(outcome, Done), outcome
        assert not dice and not replies, f"left over: {[*dice, *replies]}"
        return outcome.result

    def _reply(self, question, dice, replies):
        if isinstance(question, DiceQuestion):
            faces = tuple(dice.popleft() for _ in range(question.number)) if dice else None
            return Reply(key=question.key, faces=faces)
        if not replies:
            return any_reply(question, self.chance)
        reply = replies.popleft()
        if isinstance(reply, int):
            return Reply(key=question.key, number=reply)
        return Reply(key=question.key, chosen=(reply,) if isinstance(reply, str) else reply)
