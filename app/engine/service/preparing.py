"""Work that can be done before anyone asks for it."""

from collections.abc import Callable, Iterator
from importlib import import_module

from app.engine.exchange.reference.compiled import compiling, reference
from app.engine.service.commands import COMMANDS
from app.engine.service.pages import PAGES, Look
from app.engine.service.registry import service_modules

_LIBRARIES = ("networkx", "icepool")
"""Ways through the city, and exact odds."""


def preparing(look: Callable[[], Look | None]) -> Iterator[object]:
    """Short steps, for a front end to take while it is idle. Each gives something true."""
    yield import_module("app.engine.store.journal")
    yield from map(import_module, _LIBRARIES)
    yield from map(import_module, service_modules())
    yield [each.arguments for each in (*COMMANDS.values(), *PAGES.values())]
    yield from compiling()
    yield [reference(now.state if (now := look()) else None)]
