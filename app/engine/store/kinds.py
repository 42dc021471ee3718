"""Finds the class of a stored record or event by its tag."""

import pkgutil
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import TypeVar

from app.engine.state import Record, Value

V = TypeVar("V", bound=Value)

RULE_PACKAGES = ("content", "city", "warbands", "battle", "aftermath", "campaigns", "service")


def _descendants(base: type[V]) -> Iterator[type[V]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _descendants(kind)


@cache
def _import_every_rule() -> None:
    for name in RULE_PACKAGES:
        package = import_module(f"app.engine.{name}")
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            import_module(module.name)


def every_kind(base: type[V]) -> list[type[V]]:
    _import_every_rule()
    return list(dict.fromkeys(_descendants(base)))


@cache
def kind_named(base: type[V], tag: str) -> type[V] | None:
    """Tries the classes that are loaded before importing the rest."""

    def among(kinds: Iterator[type[V]] | list[type[V]]) -> type[V] | None:
        return next((kind for kind in kinds if kind.__struct_config__.tag == tag), None)

    return among(_descendants(base)) or among(every_kind(base))


def is_lasting(tag: str) -> bool:
    return (kind_named(Record, tag) or Record).lasting
