"""What every screen is given: the laptop's seat, its pages, and a way to take their offers."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec
from PySide6.QtCore import QObject, Signal

from app.engine.service.offers import (
    CAMPAIGN_LANE,
    Address,
    Call,
    Go,
    Handover,
    Lane,
    Offer,
    Page,
    ScreenId,
    Target,
    from_first_roll,
)
from app.engine.service.outcomes import Done, FileError, Refusal, Refused, WyrdtableError, refused
from app.engine.service.pages import Look
from app.engine.service.questions import Asking, DiceQuestion, Reply, question_page
from app.engine.service.seats import AtTable, Public, Seat
from app.engine.service.service import Notice, Service
from app.engine.service.trust import cover_page
from app.engine.service.undoing import Travelled
from app.ui.kit import toast
from app.ui.kit.sheets import Sheet, SheetStack

if TYPE_CHECKING:
    from app.phones.host import Invitation

T = TypeVar("T")
G = TypeVar("G", bound=Page)
Opener = TypeVar("Opener", bound=Callable[["Desk", Any, Any], object])

_OPENERS: dict[type[Page], Callable[["Desk", Any, Any], object]] = {}


def opens(kind: type[Page]) -> Callable[[Opener], Opener]:
    """Name the sheet, or the function, that takes `(desk, address, page)` for a type of page.

    For the pages of `app.engine.service.x`, it must be imported by `app.ui.x.sheets`.
    """

    def register(opener: Opener) -> Opener:
        _OPENERS[kind] = opener
        return opener

    return register


class Callbacks(msgspec.Struct, frozen=True):
    """What a screen wants to hear of a command that it has sent."""

    then: Callable[[Any], object] | None = None
    refused: Callable[[Refused], object] | None = None
    asked: Callable[[Asking], object] | None = None
    show_dice: bool = True


class Desk(QObject):
    changed = Signal(Notice)
    """After every step, undo and redo, made here or elsewhere."""
    seat_changed = Signal()
    going = Signal(str, str)
    write_failed = Signal(str)
    real_dice_changed = Signal(bool)
    invitation_changed = Signal()
    closing = Signal()
    """Just before the campaign is closed."""

    def __init__(self, service: Service, sheets: SheetStack, note: toast.Toast) -> None:
        super().__init__()
        self.service = service
        self.sheets = sheets
        self.toast = note
        self.real_dice_once = False
        self.own_move = False
        """Whether the change now being noticed was made at this laptop."""
        self.lane = CAMPAIGN_LANE
        """The lane on screen, where undo works."""
        self.at_table = ""
        """The battle on screen, which its table may play even when the seats are locked."""
        self.screen_shows_dice: Callable[[], bool] = lambda: False
        self.invitation: Invitation | None = None
        """How phones join, while they can."""
        self._taken: Seat | None = None
        service.listen(self._noticed)

    @property
    def seat(self) -> Seat:
        seat = self._taken or self.service.resting_seat
        return AtTable(self.at_table) if self.at_table and seat == Public() else seat

    @property
    def in_private(self) -> bool:
        """Whether a cover has been opened, and not closed again."""
        return self._taken not in (None, self.service.resting_seat)

    def look(self) -> Look:
        return self.service.look(self.seat, shared=True)

    def page(self, address: Address[G]) -> G:
        return self.look().page(address)

    def take(self, offer: Offer | Target | None) -> None:
        """Do what an offer says."""
        match offer:
            case Offer(why_not=why_not) if why_not:
                self.say(why_not)
            case Offer():
                self.take(offer.to)
            case Call():
                self.send(offer)
            case Address():
                self.open(offer)
            case Go(screen, subject):
                self.go(screen, subject)
            case Handover():
                self.hand_over(offer)

    def go(self, screen: ScreenId | str, subject: str = "") -> None:
        self.going.emit(str(screen), subject)

    def open(self, address: Address[Any]) -> None:
        """Show a page over the screen."""
        try:
            page = self.page(address)
        except Refusal as refusal:
            self.toast.refuse(refusal)
            return
        if isinstance(page, Asking):
            self._ask(page, Callbacks())
            return
        if type(page) not in _OPENERS:
            package = type(page).__module__.split(".")[3:-1][:1]
            import_module(".".join(("app.ui", *package, "sheets")))
        if isinstance(sheet := _OPENERS[type(page)](self, address, page), Sheet):
            self.show_sheet(sheet)

    def show_sheet(self, sheet: Sheet) -> None:
        self.sheets.push(sheet)

    def say(self, text: str, offer: toast.NoteButton | None = None) -> None:
        self.toast.say(text, offer)

    def hand_over(self, handover: Handover) -> None:
        """Hide the secrets, and then show the next seat's cover."""
        self.rest()
        if handover.seat == self.service.resting_seat:
            self.take(handover.then)
        else:
            self.open(cover_page(handover))

    def sit(self, seat: Seat, password: str = "") -> Refused | None:
        """For a cover that has been opened."""
        refusal = self.saving(partial(self.service.sit, seat, password))
        if refusal is None:
            self._change_seat(seat)
        return refusal

    def rest(self) -> None:
        """Back to what the whole table may see."""
        if self.in_private:
            self.sheets.dismiss_all()
        self._change_seat(None)

    def _change_seat(self, seat: Seat | None) -> None:
        if seat != self._taken:
            self.toast.put_away()
            self._taken = seat
            self.seat_changed.emit()

    def ask_for_real_dice(self, wanted: bool) -> None:
        """Have the next command that rolls ask for the players' own dice."""
        if wanted != self.real_dice_once:
            self.real_dice_once = wanted
            self.real_dice_changed.emit(wanted)

    def send(
        self,
        call: Call[T],
        *,
        then: Callable[[T], object] | None = None,
        refused: Callable[[Refused], object] | None = None,
        asked: Callable[[Asking], object] | None = None,
        show_dice: bool = True,
    ) -> None:
        """Send a command, and ask its questions.

        `then` gets its result once it is saved, which may be after an answer or an override, or
        never. A refusal is shown with its override, and also passed to `refused`. With `asked`,
        the screen puts the questions itself, and calls `answer`.
        """

        def attempt(overrides: tuple[str, ...]) -> Done[T] | Asking | Refused:
            seat, real = self.seat, self.real_dice_once
            token = self.service.token(seat, call)
            return self.service.send(seat, call, token, overrides=overrides, real_dice=real)

        self._try(attempt, Callbacks(then, refused, asked, show_dice))

    def answer(self, asking: Asking, reply: Reply, callbacks: Callbacks | None = None) -> None:
        def attempt(overrides: tuple[str, ...]) -> Done[Any] | Asking | Refused:
            return self.service.answer(self.seat, asking.id, reply, overrides=overrides)

        if isinstance(asking.question, DiceQuestion):
            self.ask_for_real_dice(False)
        self._try(attempt, callbacks or Callbacks())

    def put_aside(self, asking: Asking) -> None:
        self.saving(partial(self.service.put_aside, self.seat, asking.id))
        if asking.stands:
            again = "Take it up", partial(self.open, question_page(asking.id))
            self.say("Put aside. The dice that were shown stand.", again)

    def _try(
        self,
        attempt: Callable[[tuple[str, ...]], Done[Any] | Asking | Refused],
        callbacks: Callbacks,
        overrides: tuple[str, ...] = (),
    ) -> None:
        outcome = self.saving(partial(attempt, overrides))
        if isinstance(outcome, Asking):
            (callbacks.asked or partial(self._ask, callbacks=callbacks))(outcome)
        elif isinstance(outcome, Done):
            unseen = callbacks.show_dice and not self.screen_shows_dice()
            if unseen and (rolls := from_first_roll(outcome.told)):
                self.toast.show_rolls(rolls)
            if callbacks.then:
                callbacks.then(outcome.result)
            if isinstance(outcome.result, Go | Address | Handover):
                self.take(outcome.result)
        elif outcome is not _UNSAVED:
            again = partial(self._try, attempt, callbacks, outcome.overrides)
            self._refuse(outcome, again if outcome.overrides else None)
            if callbacks.refused:
                callbacks.refused(outcome)

    def _refuse(self, refusal: Refused, override: Callable[[], object] | None = None) -> None:
        offer = refusal.offer
        help_ = (offer.label, partial(self.take, offer)) if offer else None
        self.toast.refuse(refusal, override, help_)

    def _ask(self, asking: Asking, callbacks: Callbacks) -> None:
        if asking.question is None:
            self.say(f"{asking.title}.")
            return
        # Most starts ask nothing.
        from app.ui.asking import question_sheet

        self.toast.put_away()
        answer = partial(self.answer, asking, callbacks=callbacks)
        sheet = question_sheet(asking.question, asking.who, asking.so_far, answer, asking.warrior)
        if asking.stands and sheet.cancel:
            sheet.cancel.set_caption(asking.way_out)

        def follow() -> None:
            """It may be answered on a phone."""
            try:
                same = self.page(question_page(asking.id)).question == asking.question
            except Refusal:
                same = False
            if not (same or sheet.answered):
                self.sheets.take_away(sheet)

        sheet.follow(self.changed, follow)
        self.show_sheet(sheet)
        sheet.closed.connect(lambda: None if sheet.answered else self.put_aside(asking))

    def undo(self) -> None:
        self._travel(self.service.undo, "Undone")

    def redo(self) -> None:
        self._travel(self.service.redo, "")

    def _travel(self, move: Callable[[Seat, Lane], Travelled], verb: str) -> None:
        with self.toast.lingering():
            outcome = self.saving(partial(move, self.seat, self.lane))
            if isinstance(outcome, Done):
                self.take(outcome.result)
                if verb and not self.toast.words:
                    self.say(f"{verb}: {outcome.told[0].text}")
            elif outcome is not _UNSAVED:
                self._refuse(outcome)

    def saving(self, move: Callable[[], T]) -> T | Refused:
        """Run something that writes to the file. If that fails, the window offers a way on."""
        outer, self.own_move = self.own_move, True
        try:
            return move()
        except FileError as error:
            self.write_failed.emit(str(error))
            return _UNSAVED
        except WyrdtableError as error:
            return refused(error) if isinstance(error, Refusal) else Refused(str(error))
        finally:
            self.own_move = outer

    def _noticed(self, notice: Notice) -> None:
        if self.own_move:
            self.toast.put_away()
        self.changed.emit(notice)


_UNSAVED = Refused("The move could not be saved.")
