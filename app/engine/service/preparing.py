"""Work that can be done before anyone asks for it."""

from collections.abc import Callable, Iterator
from importlib import import_module

from app.engine.campaigns.records import Campaign, ModeId
from app.engine.exchange.reference.compiled import compiling, reference
from app.engine.service.commands import COMMANDS
from app.engine.service.offers import Go, ScreenId
from app.engine.service.pages import PAGES, Look
from app.engine.service.registry import service_modules
from app.engine.state import State


def preparing(look: Callable[[], Look | None]) -> Iterator[object]:
    """Short steps, for a front end to take while it is idle. Each gives something true."""
    if not look():
        yield import_module("app.engine.store.tables")
    yield import_module("icepool")
    if not (now := look()) or now.state.one(Campaign).mode is ModeId.FOG_OF_WAR:
        yield import_module("networkx")
    yield from map(import_module, service_modules())
    from app.engine.service.roster.custom import reading_of

    yield [each.arguments for each in (*COMMANDS.values(), *PAGES.values())]
    yield from compiling()
    yield [reference(now.state if (now := look()) else None)]
    # The game's words, for the first keystroke of a roster.
    yield [reading_of(now.state if (now := look()) else State(), "Ulf, Captain\nBo")]
    # Pages decode the records that they read, and keep their slow parts.
    for screen in ScreenId:
        yield [now.page(Go(screen).address) if (now := look()) else None]
