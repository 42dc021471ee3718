"""A page is a function of a `Look`, registered with who may see it."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar

from app.engine.errors import Refusal
from app.engine.service.commands import COMMANDS, Call
from app.engine.service.offers import Address, Handover, Offer, Page
from app.engine.service.registry import NOT_YOURS, Access, Registered, Registry
from app.engine.service.seats import Organiser, Player, Seat, knows, viewer_of
from app.engine.state import NOBODY, Record, State
from app.engine.store.history import Entry

P = ParamSpec("P")
G = TypeVar("G", bound=Page)


class HistoryReader(Protocol):
    def __call__(self, battle: str | None = None, *, since_turn: int = 0) -> Sequence[Entry]:
        """The chronicle's events, or all of one battle's. Secrets included."""


@dataclass(frozen=True)
class Look:
    """One seat's look at one moment. It never changes, so any thread may build pages from it."""

    seat: Seat
    state: State
    history: HistoryReader
    shared: bool = False
    """Whether the device goes from hand to hand, as the laptop does."""

    @cached_property
    def viewer(self) -> str | None:
        return viewer_of(self.seat)

    @property
    def is_organiser(self) -> bool:
        return isinstance(self.seat, Organiser)

    @property
    def warband(self) -> str:
        """A player's own, or `NOBODY` for a seat that is no one player's."""
        return self.seat.warband if isinstance(self.seat, Player) else NOBODY

    def knows(self, warband: str) -> bool:
        return knows(self.seat, warband)

    def seated(self, seat: Seat) -> "Look":
        return replace(self, seat=seat)

    def page(self, address: Address[G]) -> G:
        """Raises a `Refusal` if there is no such page for this seat."""
        source = PAGES.named(address.page)
        args = source.checked(address.args)
        if source.lane(self.state, self.seat, args) is None:
            raise Refusal(NOT_YOURS)
        built: G = source.build(self, **args)
        return built

    def may(self, target: object) -> bool:
        match target:
            case Call(name, args):
                return COMMANDS.named(name).lane(self.state, self.seat, args) is not None
            case Address(name, args):
                return PAGES.named(name).lane(self.state, self.seat, args) is not None
            case Handover():
                return self.shared
        return True

    def offers(self, offers: Iterable[Offer | None]) -> tuple[Offer, ...]:
        """Those that are for this seat."""
        return tuple(offer for offer in offers if offer and self.may(offer.to))


class PageSource(Registered, Generic[P, G]):
    def __init__(self, build: Callable[Concatenate[Look, P], G], access: Access) -> None:
        super().__init__(build, access)
        self.build = build

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Address[G]:
        return Address(self.name, self.bound(args, kwargs))


PAGES = Registry[PageSource[Any, Any]]()


def page(
    *,
    about: type[Record] | None = None,
    private: bool | Callable[[State, str], bool] = False,
    anyone: bool = False,
) -> Callable[[Callable[Concatenate[Look, P], G]], PageSource[P, G]]:
    """Register a page under its function's name. Calling it then gives its address."""

    def register(build: Callable[Concatenate[Look, P], G]) -> PageSource[P, G]:
        source = PageSource(build, Access(about=about, private=private, anyone=anyone))
        PAGES.add(source)
        return source

    return register
