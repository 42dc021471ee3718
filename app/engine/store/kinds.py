"""Finds the class of a stored record or event by its tag."""

import pkgutil
import sys
from collections.abc import Iterator
from functools import cache
from importlib import import_module
from typing import TypeVar

from app.engine.state import Record, Value

V = TypeVar("V", bound=Value)

RULE_PACKAGES = ("content", "warbands", "battle", "aftermath", "campaigns", "service", "city")


def _descendants(base: type[V]) -> Iterator[type[V]]:
    for kind in base.__subclasses__():
        yield kind
        yield from _descendants(kind)


@cache
def _rule_modules() -> list[str]:
    """Those likeliest to hold a stored kind come first."""
    packages = (import_module(f"app.engine.{name}") for name in RULE_PACKAGES)
    found = (pkgutil.walk_packages(each.__path__, f"{each.__name__}.") for each in packages)
    names = (module.name for modules in found for module in modules)
    return sorted(names, key=lambda name: not name.endswith((".records", ".events")))


def every_kind(base: type[V]) -> list[type[V]]:
    for name in _rule_modules():
        import_module(name)
    return list(dict.fromkeys(_descendants(base)))


@cache
def kind_named(base: type[V], tag: str) -> type[V] | None:
    """Tries the classes that are loaded, and then imports no more than it must."""

    def loaded() -> type[V] | None:
        kinds = _descendants(base)
        return next((kind for kind in kinds if kind.__struct_config__.tag == tag), None)

    if kind := loaded():
        return kind
    for name in _rule_modules():
        if name not in sys.modules and import_module(name) and (kind := loaded()):
            return kind
    return loaded()


def is_lasting(tag: str) -> bool:
    return (kind_named(Record, tag) or Record).lasting
