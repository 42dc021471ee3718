"""A command is an action that a seat may send: `HIRE = command(hire, about=Warband)`."""

from collections.abc import Callable, Sequence
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

import msgspec

from app.engine.lanes import Lane
from app.engine.play import Play
from app.engine.service.registry import Access, Arguments, Registered, Registry
from app.engine.service.seats import Seat
from app.engine.state import Record, State

P = ParamSpec("P")
T = TypeVar("T")


class Call(msgspec.Struct, Generic[T], frozen=True, forbid_unknown_fields=True, tag="call"):
    """A command with its arguments. `T` is what its action gives back."""

    command: str
    args: dict[str, Any]

    def given(self, **args: object) -> "Call[T]":
        return Call(self.command, self.args | args)


class Command(Registered, Generic[P, T]):
    def __init__(
        self,
        action: Callable[Concatenate[Play, P], T],
        access: Access,
        occasion: Sequence[str] | None,
        far_reaching: bool,
    ) -> None:
        super().__init__(action, access)
        self.far_reaching = far_reaching
        self._occasion = occasion

    def __call__(self, *args: P.args, **kwargs: P.kwargs) -> Call[T]:
        return Call(self.name, self.bound(args, kwargs))

    def begun(self, **args: object) -> Call[T]:
        """With only some of its arguments, for a form to finish."""
        return Call(self.name, args)

    def occasion(self, args: Arguments) -> str:
        """What its dice are rolled for."""
        names = self._occasion
        if names is None:
            names = [name for name in self.names[:3] if isinstance(args[name], str)]
        return ",".join((self.name, *(str(args[name])[:40] for name in names)))


COMMANDS = Registry[Command[Any, Any]]()


def command(
    action: Callable[Concatenate[Play, P], T],
    *,
    about: type[Record] | None = None,
    private: bool | Callable[[State, str], bool] = False,
    anyone: bool = False,
    occasion: Sequence[str] | None = None,
    far_reaching: bool = False,
) -> Command[P, T]:
    """Register an action under its own name. `Access` explains who may send it.

    `occasion` names the arguments that say what is rolled for; by default, the ids among the
    first three. Calls that agree in them get the same dice, and one that has shown a die must
    be finished before another. A player's command may change only his own warband and his own
    battle, unless it is `far_reaching`.
    """
    access = Access(about=about, private=private, anyone=anyone)
    made: Command[P, T] = Command(action, access, occasion, far_reaching)
    COMMANDS.add(made)
    return made


def lane_of_call(state: State, seat: Seat, call: Call[Any]) -> Lane | None:
    """None if there is no such command for this seat."""
    found = COMMANDS.get(call.command) or COMMANDS.complete().get(call.command)
    return found.lane(state, seat, call.args) if found else None
