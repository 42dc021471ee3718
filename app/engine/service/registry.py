"""What commands and pages share: a name, checked arguments, and who may use them."""

import inspect
import pkgutil
from collections.abc import Callable, Iterator, Mapping
from functools import cache, cached_property
from importlib import import_module
from typing import Any, TypeVar, get_type_hints

import msgspec

from app.engine.campaigns.fights.records import Fight
from app.engine.errors import Refusal
from app.engine.lanes import CAMPAIGN_LANE, Lane, LaneKind, warband_lane
from app.engine.service.seats import Organiser, Seat, knows, lanes_of
from app.engine.state import Record, State

Arguments = Mapping[str, Any]
NOT_YOURS = "That cannot be done from this seat."
"""Also said of what does not exist, so that asking after a thing tells nothing about it."""


class Access(msgspec.Struct, frozen=True, kw_only=True):
    """Who may send a command or see a page. With nothing said, only the organiser."""

    about: type[Record] | None = None
    """The kind of record that the first argument names. Whoever plays in its lane may."""
    private: bool | Callable[[State, str], bool] = False
    """Only for a seat that knows the secrets of that record's warband, or with no record, all.

    A function says whether it is so just now, given the warband.
    """
    anyone: bool = False


class Registered:
    """A function whose arguments, after the first, may come from outside."""

    def __init__(self, function: Callable[..., object], access: Access) -> None:
        self.function = function
        self.access = access
        self.name = function.__name__.lstrip("_")

    @cached_property
    def _parameters(self) -> list[inspect.Parameter]:
        return list(inspect.signature(self.function).parameters.values())[1:]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(each.name for each in self._parameters)

    @cached_property
    def arguments(self) -> type[msgspec.Struct]:
        hints = get_type_hints(self.function, include_extras=True)
        fields: list[Any] = [
            (each.name, hints[each.name], *([] if each.default is each.empty else [each.default]))
            for each in self._parameters
        ]
        return msgspec.defstruct(self.name, fields, kw_only=True, forbid_unknown_fields=True)

    def bound(self, args: tuple[object, ...], kwargs: dict[str, object]) -> dict[str, object]:
        return dict(zip(self.names, args, strict=False), **kwargs)

    def checked(self, args: Arguments) -> dict[str, Any]:
        """Every argument, in its own type."""
        try:
            return msgspec.structs.asdict(
                msgspec.convert(msgspec.to_builtins(args), self.arguments)
            )
        except (msgspec.ValidationError, TypeError, OverflowError) as error:
            raise Refusal(f"That request is not complete or not in order: {error}") from error

    def lanes(self, state: State, args: Arguments) -> tuple[Lane, ...]:
        """Those of the record that it is about. None if there is no such record."""
        if self.access.about is None:
            return (CAMPAIGN_LANE,)
        subject = args.get(self.names[0])
        record = state.find(self.access.about, subject) if isinstance(subject, str) else None
        if isinstance(record, Fight):
            return tuple(map(warband_lane, record.sides))
        return (record.lane or CAMPAIGN_LANE,) if record else ()

    def lane(self, state: State, seat: Seat, args: Arguments) -> Lane | None:
        """The lane in which a seat uses it, or None if it may not."""
        lanes = self.lanes(state, args)
        if not (isinstance(seat, Organiser) or self.access.anyone):
            own = lanes_of(state, seat)
            lanes = tuple(lane for lane in lanes if lane in own)
        if not lanes:
            return None
        secret = self.secret_of(state, lanes[0])
        return lanes[0] if secret is None or knows(seat, secret) else None

    def secret_of(self, state: State, lane: Lane) -> str | None:
        """The warband whose secrets it deals in: "" for everyone's, and None for nobody's."""
        warband, private = lane.id if lane.kind is LaneKind.WARBAND else "", self.access.private
        return warband if private is True or (private and private(state, warband)) else None


R = TypeVar("R", bound=Registered)


class Registry(dict[str, R]):
    """By name. A screen's package registers its own when it is first imported."""

    def add(self, entry: R) -> None:
        if self.setdefault(entry.name, entry) is not entry:
            raise TypeError(f"Two are registered as {entry.name}")

    def named(self, name: str) -> R:
        found = self.get(name) or self.complete().get(name)
        if found is None:
            raise Refusal("Wyrdtable knows no such request.")
        return found

    def complete(self) -> Mapping[str, R]:
        _import_every_screen()
        return self


def service_modules() -> Iterator[str]:
    package = import_module(__name__.rpartition(".")[0])
    return (each.name for each in pkgutil.walk_packages(package.__path__, f"{package.__name__}."))


@cache
def _import_every_screen() -> None:
    for name in service_modules():
        import_module(name)
