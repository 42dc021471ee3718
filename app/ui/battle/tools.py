"""Tools that open from the battle screen. A sub-package offers its own in `tool.TOOLS`."""

import pkgutil
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from importlib import import_module

import app.ui.battle
from app.engine.battle.records import Battle
from app.engine.state import State
from app.ui.desk import Desk


@dataclass(frozen=True, kw_only=True)
class Tool:
    id: str
    """What an effect's `Offer.tool` calls it."""
    label: str
    meaning: str
    key: str
    open: Callable[[Desk, str, str], object]
    """Gets the battle's id, and that of the model pointed at, or ""."""
    available: Callable[[State, Battle], bool] = lambda state, battle: True


@cache
def all_tools() -> tuple[Tool, ...]:
    packages = (found.name for found in pkgutil.iter_modules(app.ui.battle.__path__) if found.ispkg)
    modules = (import_module(f"{app.ui.battle.__name__}.{name}.tool") for name in packages)
    return tuple(tool for module in modules for tool in module.TOOLS)
