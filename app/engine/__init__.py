"""All rules and storage. Imports no Qt.

The names in `__all__` are the public interface, and are kept in every later version. Every
other name in this package is internal.
"""

from os import PathLike
from pathlib import Path
from typing import Any

from app.engine.errors import WyrdtableError

__all__ = ["WyrdtableError", "check", "status"]


def status(
    campaign: str | PathLike[str], warband: str | None = None, *, secrets: bool = False
) -> dict[str, Any]:
    """What `wyrdtable status --json` prints: what is public, what a warband knows, or all."""
    import msgspec

    from app.engine.service.chronicle.status import read_status

    found: dict[str, Any] = msgspec.json.decode(
        msgspec.json.encode(read_status(Path(campaign), warband, secrets=secrets))
    )
    return found


def check(file: str | PathLike[str]) -> list[str]:
    """What `wyrdtable check` finds wrong with a campaign, a pack or a map; empty if it is sound."""
    from app.engine.exchange.checking import file_problems

    return file_problems(Path(file))
