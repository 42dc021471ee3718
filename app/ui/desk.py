"""What every screen is given: the campaign, a way to act on it, and the window's services."""

from collections.abc import Callable, Sequence
from typing import TypeVar, TypeVarTuple

from PySide6.QtCore import QObject, Signal

from app.engine.dice.answers import Answers, Asked
from app.engine.errors import FileError, Refusal, WyrdtableError
from app.engine.events import Event, Rolled
from app.engine.lanes import EVERY_LANE
from app.engine.play import Play
from app.engine.session import Notice, Session
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.ui.kit.sheets import Sheet, SheetStack
from app.ui.kit.toast import Offer, Toast

T = TypeVar("T")
Ts = TypeVarTuple("Ts")


class Desk(QObject):
    changed = Signal(Notice)
    """After every action, undo and redo."""
    going = Signal(str, str)
    write_failed = Signal(str)
    real_dice_changed = Signal(bool)

    def __init__(self, session: Session, sheets: SheetStack, toast: Toast) -> None:
        super().__init__()
        self.session = session
        self.sheets = sheets
        self.toast = toast
        self.real_dice_once = False
        self._events: Sequence[Event] = ()
        session.listen(self._noticed)

    @property
    def state(self) -> State:
        return self.session.state

    def go(self, screen: str, subject: str = "") -> None:
        """Show "campaign", "roster", "battle", "aftermath" or "chronicle", open at a subject."""
        self.going.emit(screen, subject)

    def show_sheet(self, sheet: Sheet) -> None:
        self.sheets.push(sheet)

    def say(self, text: str, offer: Offer | None = None) -> None:
        self.toast.say(text, offer)

    def ask_for_real_dice(self, wanted: bool) -> None:
        """Have the next action that rolls ask for the players' own dice."""
        if wanted != self.real_dice_once:
            self.real_dice_once = wanted
            self.real_dice_changed.emit(wanted)

    def act(
        self,
        action: Callable[[Play, *Ts], T],
        *args: *Ts,
        then: Callable[[T], object] | None = None,
        refused: Callable[[Refusal], object] | None = None,
        show_dice: bool = True,
    ) -> None:
        """Run an action, asking its questions. Use `functools.partial` for keyword arguments.

        `then` gets its result once it is saved, which may be after an answer or an override, or
        never. A refusal is shown with its override, and also passed to `refused`. Public rolls
        are shown unless the screen shows them itself.
        """
        answers = Answers(real_dice=self.real_dice_once)

        def attempt() -> None:
            self._events = ()
            try:
                result = self.session.attempt(answers, lambda play: action(play, *args))
            except Asked as asked:
                self._ask(asked, answers, attempt)
            except Refusal as refusal:
                self._refuse(refusal, answers, attempt)
                if refused:
                    refused(refusal)
            except WyrdtableError as error:
                self._fail(error)
            else:
                if answers.rolls:
                    self.ask_for_real_dice(False)
                if show_dice and (rolls := _from_first_roll(self._events)):
                    self.toast.show_rolls(rolls)
                if then:
                    then(result)

        attempt()

    def undo(self) -> None:
        self._write(lambda: self.session.undo(EVERY_LANE))

    def redo(self) -> None:
        self._write(lambda: self.session.redo(EVERY_LANE))

    def note(self, text: str) -> None:
        """Write a line in the chronicle that undo cannot take back."""
        self._write(lambda: self.session.mark(text))

    def _write(self, move: Callable[[], None]) -> None:
        try:
            move()
        except WyrdtableError as error:
            self._fail(error)

    def _fail(self, error: WyrdtableError) -> None:
        if isinstance(error, FileError):
            self.write_failed.emit(str(error))
        else:
            self.toast.refuse(Refusal(str(error)))

    def _refuse(self, refusal: Refusal, answers: Answers, attempt: Callable[[], None]) -> None:
        def override() -> None:
            answers.overrides.add(refusal.override)
            attempt()

        self.toast.refuse(refusal, override if refusal.overridable else None)

    def _ask(self, asked: Asked, answers: Answers, attempt: Callable[[], None]) -> None:
        from app.ui.asking import question_sheet

        self.toast.put_away()
        warband = self.state.find(Warband, asked.question.by)
        so_far = _from_first_roll(asked.so_far)
        who = warband.name if warband else ""
        self.show_sheet(question_sheet(asked.question, who, so_far, answers, attempt))

    def _noticed(self, notice: Notice) -> None:
        self.toast.put_away()
        self.changed.emit(notice)
        self._events = notice.events


def _from_first_roll(events: Sequence[Event]) -> list[Event]:
    known = [event for event in events if event.known_to(None)]
    first = next((i for i, event in enumerate(known) if isinstance(event, Rolled)), len(known))
    return known[first:]
