"""The phones that have joined. Undo takes none of this back, and no export holds it."""

import hashlib
import hmac
from datetime import datetime, timedelta
from typing import ClassVar

from msgspec import field

from app.engine.play import Seed
from app.engine.service.seats import Player, Seat
from app.engine.state import Record, Single, State


def this_evening() -> str:
    """The date of the club night, which goes on until six the next morning."""
    return (datetime.now() - timedelta(hours=6)).date().isoformat()


class Device(Record, frozen=True, kw_only=True, tag="device"):
    """Its id is a hash of its cookie, so that a copy of the file cannot stand in for the phone."""

    seat: Seat
    make: str = ""
    """Such as "iPhone"."""
    waiting: bool = False
    """It has asked for the seat, and has not been let in yet."""
    founding: str = ""
    """The name of a new player's warband, which is founded when the phone is let in."""

    evening: str = field(default_factory=this_evening)
    """When it was last used."""

    lasting: ClassVar[bool] = True

    @property
    def code(self) -> str:
        """Shown on the phone and on the laptop, to tell one that waits from another."""
        return f"{int(self.id[:8], 16) % 1000:03}"


class HostingChoice(Single, frozen=True, kw_only=True, tag="hosting"):
    runs: int = 0
    """How often a host has started. A tap from an earlier run is out of date."""
    port: int = 0

    lasting: ClassVar[bool] = True


def has_phone(state: State, warband: str) -> bool:
    """Whether its player has used one this evening."""
    tonight = state.where(Device, waiting=False, evening=this_evening())
    return any(each.seat == Player(warband) for each in tonight)


def device_id(cookie: str) -> str:
    return hashlib.sha256(cookie.encode(errors="replace")).hexdigest()[:32]


def device_with(state: State, cookie: str) -> Device | None:
    return state.find(Device, device_id(cookie)) if cookie else None


def derived(state: State, purpose: str) -> bytes:
    """128 bits that only this campaign's file can work out, and that tell nothing of its dice."""
    return hmac.digest(state.one(Seed).secret.encode(), purpose.encode(), "sha256")[:16]


def cookie_name(state: State) -> str:
    """One phone may be in several campaigns on the same laptop."""
    return f"wyrdtable-{derived(state, 'cookie').hex()[:8]}"
