"""A warrior's characteristics."""

from collections.abc import Iterable

from msgspec.structs import astuple, force_setattr

from app.engine.dice.expressions import parse_dice
from app.engine.errors import Refusal
from app.engine.state import Value

_FIGURES = frozenset(range(1000))
CHARACTERISTICS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")


class Changes(Value, frozen=True, kw_only=True, omit_defaults=True):
    """What an injury, a mutation or a correction adds to each characteristic."""

    M: int = 0
    WS: int = 0
    BS: int = 0
    S: int = 0
    T: int = 0
    W: int = 0
    I: int = 0  # noqa: E741
    A: int = 0
    Ld: int = 0

    def of(self, name: str) -> int:
        change: int = getattr(self, name)
        return change

    def __str__(self) -> str:
        changes = (f"{self.of(name):+} {name}" for name in CHARACTERISTICS if self.of(name))
        return ", ".join(changes).replace("-", "−")


def total_changes(changes: Iterable[Changes]) -> Changes:
    sums = map(sum, zip(*map(astuple, changes), strict=True))
    return Changes(**dict(zip(CHARACTERISTICS, sums, strict=False)))


class Profile(Value, frozen=True, kw_only=True):
    """A few creatures have dice for a characteristic, such as "2D6"."""

    M: int | str
    WS: int | str
    BS: int
    S: int | str
    T: int | str
    W: int
    I: int  # noqa: E741
    A: int | str
    Ld: int

    def __post_init__(self) -> None:
        if _FIGURES.issuperset(values := astuple(self)):
            return
        for name, value in zip(CHARACTERISTICS, values, strict=True):
            if isinstance(value, str):
                check_dice(value, name)
                if not (dice := parse_dice(value)).number:
                    force_setattr(self, name, value := dice.plus)
            if isinstance(value, int) and value not in _FIGURES:
                raise ValueError(f"{name} must be from 0 to 999, not {value}")

    def of(self, name: str) -> int | str:
        value: int | str = getattr(self, name)
        return value

    def figure(self, name: str) -> int:
        """A characteristic as a number. Dice count as their average, rounded down."""
        value = self.of(name)
        if isinstance(value, int):
            return value
        dice = parse_dice(value)
        return dice.number * (dice.sides + 1) * dice.times // 2 + dice.plus

    def changed(self, changes: Changes, *, floor: int = 1) -> "Profile":
        """No loss takes a characteristic below the floor."""
        if changes == Changes():
            return self
        fields: dict[str, int | str] = {}
        for name in CHARACTERISTICS:
            if change := changes.of(name):
                value = self.of(name)
                if isinstance(value, int):
                    fields[name] = min(max(value + change, min(value, floor)), 999)
                else:
                    dice = parse_dice(value)
                    plus = f"{dice.plus + change:+}" if dice.plus + change else ""
                    fields[name] = f"{dice.number if dice.number > 1 else ''}D{dice.sides}{plus}"
        return self.but(**fields)

    def __str__(self) -> str:
        return " ".join(str(self.of(name)) for name in CHARACTERISTICS)

    @property
    def labelled(self) -> str:
        """As in "M4 WS3 BS3"."""
        return " ".join(f"{name}{self.of(name)}" for name in CHARACTERISTICS)


def check_dice(value: int | str | None, field: str = "price") -> None:
    """Raise the ValueError by which msgspec names the field that holds bad dice."""
    if isinstance(value, str):
        try:
            parse_dice(value)
        except Refusal as refusal:
            raise ValueError(f"{field} {refusal.reason}") from refusal
