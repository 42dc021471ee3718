"""What a sample is played on."""

from collections.abc import Callable
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from app.engine.dice.answers import Answers
from app.engine.play import Play
from app.engine.state import State

P = ParamSpec("P")
T = TypeVar("T")


class ActionRunner(Protocol):
    """A session, or anything else that runs actions."""

    state: State

    def attempt(
        self,
        answers: Answers,
        action: Callable[Concatenate[Play, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T: ...
