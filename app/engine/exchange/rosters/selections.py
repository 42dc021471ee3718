"""The trees that roster tools write as JSON or XML."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from xml.etree.ElementTree import Element

from app.engine.errors import FileError
from app.engine.exchange.rosters.phrases import as_name, at, plain, quoted, whole_number

_LARGEST = 10**9


class Part:
    """A roster, force, selection, profile or cost, from either format, with keys in any case."""

    def __init__(self, source: object) -> None:
        self._fields: dict[str, object] = {}
        self._source = source
        if isinstance(source, Element):
            self._fields = {key.casefold(): value for key, value in source.attrib.items()}
            self._fields["$text"] = source.text or ""
            for child in source:
                self._fields[element_name(child)] = list(child) or child.text or ""
        elif isinstance(source, dict):
            self._fields = {_key(key): value for key, value in source.items()}
        else:
            raise FileError(f"It is damaged: {quoted(str(source))} stands where an entry belongs.")

    def has(self, key: str) -> bool:
        return _key(key) in self._fields

    def holds(self, key: str) -> bool:
        """Whether it has the key, with something other than nothing, 0 or false."""
        return self._fields.get(_key(key)) not in (None, "", 0, [], {}, "false", "0")

    def names(self) -> list[str]:
        """Its keys as written."""
        return list(self._source) if isinstance(self._source, dict) else []

    def part(self, key: str) -> "Part":
        return Part(self._fields.get(_key(key)) or {})

    def texts(self, key: str) -> list[str]:
        value = self._fields.get(_key(key)) or []
        return [
            Part({key: each}).text(key) for each in (value if isinstance(value, list) else [value])
        ]

    def number(self, key: str, most: int, least: int = 0) -> int:
        """0 where there is none."""
        with at(quoted(self.name()) if self.holds("name") else "The save"):
            return whole_number(self.text(key), quoted(key), most, least=least) or 0

    def text(self, key: str) -> str:
        value = self._fields.get(_key(key))
        if isinstance(value, dict | list):
            raise FileError(f"It is damaged: the {key} of an entry is not text.")
        return "" if value is None else plain(str(value))

    def name(self, key: str = "name") -> str:
        with at("An entry's name"):
            return as_name(self.text(key))

    def figure(self, key: str, default: float) -> float:
        text = self.text(key)
        try:
            value = float(text) if text else default
        except ValueError:
            value = _LARGEST
        if not abs(value) < _LARGEST:
            raise FileError(f"{quoted(self.name())} has {quoted(text)} as its {key}.")
        return value

    def parts(self, key: str) -> list["Part"]:
        value = self._fields.get(_key(key))
        if value is None or (isinstance(value, str) and not value.strip()):
            return []
        return [Part(each) for each in (value if isinstance(value, list) else [value])]

    def cost(self, type_id: str, *names: str, key: str = "costs") -> float | None:
        costs = [
            cost.figure("value", 0)
            for cost in self.parts(key)
            if cost.text("typeId") == type_id or cost.name().casefold() in names
        ]
        return sum(costs) if costs else None

    def gold(self, key: str = "costs") -> float | None:
        return self.cost("points", "gc", "gold", "pts", "co", key=key)

    def rating(self) -> float | None:
        return self.cost("wb-rating", "warband rating", "rating")


@lru_cache(maxsize=1024)
def _key(key: str) -> str:
    return key.strip().casefold().replace("_", "").replace(" ", "").replace("-", "")


def element_name(element: Element) -> str:
    return element.tag.rpartition("}")[2].casefold()


@dataclass(frozen=True)
class Selection:
    part: Part
    name: str
    entry: str
    kind: str
    number: int
    profiles: tuple[Part, ...]
    children: tuple["Selection", ...]

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()


def selections_of(part: Part) -> tuple[Selection, ...]:
    return tuple(map(_selection, part.parts("selections")))


def _selection(part: Part) -> Selection:
    number = part.figure("number", 1)
    if number < 0 or not float(number).is_integer():
        raise FileError(f"{quoted(part.name())} has {number:g} as its number.")
    return Selection(
        part=part,
        name=part.name(),
        entry=part.text("entryId"),
        kind=part.text("type").casefold(),
        number=int(number),
        profiles=tuple(part.parts("profiles")),
        children=selections_of(part),
    )
