"""A command that waits for an answer is stored, so that it outlives a restart or a sleeping phone.

A die that has been shown stands: its command can be put aside, but not cancelled.
"""

from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from app.engine.dice.answers import Answers
from app.engine.dice.questions import ChoiceQuestion, DiceQuestion, NumberQuestion, Option, Question
from app.engine.errors import Refusal
from app.engine.events import ORGANISER_VIEW, Event
from app.engine.lanes import Lane
from app.engine.service.commands import Call
from app.engine.service.offers import Offer, Page, Told, from_first_roll, told
from app.engine.service.pages import Look, page
from app.engine.service.seats import Seat, warbands_of
from app.engine.state import Record, State, Value
from app.engine.warbands.records import Warband, Warrior

if TYPE_CHECKING:
    from app.engine.service.roster.cards import Likeness
__all__ = ["ChoiceQuestion", "DiceQuestion", "NumberQuestion", "Option", "Question"]

GONE = "That question has been answered, or no longer arises."


class Reply(Value, frozen=True, kw_only=True, omit_defaults=True):
    """The answer to one question. A roll with no `faces` is left to the app."""

    key: str
    faces: tuple[int, ...] | None = None
    chosen: tuple[str, ...] = ()
    number: int = 0
    app_dice: bool = False
    """Leave the command's further rolls to the app too."""

    def enter(self, answers: Answers) -> None:
        answers.rolls[self.key] = self.faces
        answers.choices[self.key] = self.chosen
        answers.numbers[self.key] = self.number
        answers.app_dice |= self.app_dice


class Heard(Value, frozen=True, kw_only=True):
    """Something that a waiting command has already shown."""

    line: Told
    audience: tuple[str, ...] | None


class Pending(Record, frozen=True, kw_only=True, tag="pending"):
    """Its id is its command's occasion."""

    call: Call[Any]
    sender: Seat
    within: Lane
    real_dice: bool = False
    replies: tuple[Reply, ...] = ()
    overrides: tuple[str, ...] = ()
    question: Question | None = None
    heard: tuple[Heard, ...] = ()
    secret_of: str | None = None
    aside: bool = False

    lasting: ClassVar[bool] = True

    @property
    def stands(self) -> bool:
        return any(each.line.faces for each in self.heard)

    def asking(self, question: Question, events: list[Event]) -> "Pending":
        heard = (
            Heard(line=told([event.but(audience=None)], None)[0], audience=event.audience)
            for event in events
            if event.text
        )
        return self.but(question=question, heard=tuple(heard))

    def answered(self, reply: Reply) -> "Pending":
        """Raises a `Refusal` for an answer that does not fit the question."""
        match self.question:
            case DiceQuestion() if reply.faces is not None:
                self.question.checked(reply.faces)
            case ChoiceQuestion():
                self.question.checked(reply.chosen)
            case NumberQuestion():
                self.question.checked(reply.number)
        earlier = (each for each in self.replies if each.key != reply.key)
        return self.but(replies=(*earlier, reply), aside=False)


class Replies(Answers):
    """Asks again where the game has moved on so far that a stored answer no longer fits."""

    def __init__(self, pending: Pending) -> None:
        super().__init__(real_dice=pending.real_dice)
        self.overrides = set(pending.overrides)
        for reply in pending.replies:
            reply.enter(self)

    def choice(self, question: ChoiceQuestion) -> tuple[str, ...]:
        try:
            return question.checked(super().choice(question))
        except Refusal:
            del self.choices[question.key]
            return tuple(super().choice(question))

    def number(self, question: NumberQuestion) -> int:
        if not question.least <= super().number(question) <= question.most:
            del self.numbers[question.key]
        return super().number(question)


class Asking(Page, frozen=True, kw_only=True):
    """A question as one seat sees it."""

    id: str
    question: Question | None
    """None for a seat that only waits for somebody else's answer."""
    who: str
    """The name of the warband whose player answers, if it is any one's."""
    so_far: tuple[Told, ...]
    stands: bool
    """Whether a die has been shown, so that it can only be put aside."""
    aside: bool
    warrior: "Likeness | None" = None
    """Whom a choice is about."""

    @property
    def way_out(self) -> str:
        return "Put aside" if self.stands else "Cancel"


def _likeness(state: State, warrior: Warrior) -> "Likeness":
    """The rosters' pages are not loaded before the first paint."""
    from app.engine.service.roster.cards import likeness_of

    return likeness_of(state, warrior)


def _hears(look: Look, audience: tuple[str, ...] | None) -> bool:
    return Event(text="", audience=audience).known_to(look.viewer)


def may_answer(look: Look, pending: Pending) -> bool:
    question = pending.question
    if question is None or not (pending.secret_of is None or look.knows(pending.secret_of)):
        return False
    sent_it = pending.sender == look.seat
    if not (sent_it or _hears(look, question.audience)):
        return False
    band = look.state.find(Warband, question.by)
    if look.is_organiser or question.by in warbands_of(look.state, look.seat):
        return True
    return sent_it and (band.npc if band else question.by != ORGANISER_VIEW)


def asking_of(look: Look, pending: Pending) -> Asking | None:
    """None if the seat neither sent the command nor may answer it."""
    mine, question = may_answer(look, pending), pending.question
    if question is None or not (mine or pending.sender == look.seat):
        return None
    band = look.state.find(Warband, question.by) if _hears(look, question.audience) else None
    who = band.name if band else ""
    lines = tuple(each.line for each in pending.heard if _hears(look, each.audience))
    about = question.about if mine and isinstance(question, ChoiceQuestion) else ""
    warrior = look.state.find(Warrior, about)
    return Asking(
        id=pending.id,
        title=question.prompt if mine else f"Waiting for {who or 'an answer'}",
        lane=pending.within,
        question=msgspec.structs.replace(question, audience=None) if mine else None,
        who=who,
        so_far=from_first_roll(lines),
        stands=pending.stands,
        aside=pending.aside,
        warrior=_likeness(look.state, warrior) if warrior else None,
    )


def questions_for(look: Look, lane: Lane | None = None) -> tuple[Asking, ...]:
    """What the seat must answer or is waiting on, in one lane or anywhere."""
    waiting = (each for each in look.state.all(Pending) if lane in (None, each.within))
    return tuple(asking for each in waiting if (asking := asking_of(look, each)))


@page(anyone=True)
def question_page(look: Look, id_: str) -> Asking:
    pending = look.state.find(Pending, id_)
    asking = asking_of(look, pending) if pending else None
    if asking is None:
        raise Refusal(GONE)
    return asking


def offer_to_answer(asking: Asking) -> Offer:
    who = asking.who if asking.question else ""
    detail = " · ".join(filter(None, (who, "Put aside" if asking.aside else "")))
    return Offer(asking.title, question_page(asking.id), detail, "rolling-dices")
