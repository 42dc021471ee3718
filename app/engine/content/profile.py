"""A warrior's characteristics."""

from app.engine.state import Value

CHARACTERISTICS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")


class Profile(Value, frozen=True, kw_only=True):
    """A few creatures have dice for a characteristic, such as "2D6"."""

    M: int | str
    WS: int
    BS: int
    S: int
    T: int
    W: int
    I: int  # noqa: E741
    A: int | str
    Ld: int
