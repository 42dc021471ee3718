"""The files in which warbands leave the club."""

import hmac
from collections.abc import Callable, Iterable
from functools import partial

from app.engine.aftermath.at_home import is_at_home
from app.engine.errors import Refusal
from app.engine.events import Event
from app.engine.exchange.rosters.going_home import (
    roster_to_take,
)
from app.engine.exchange.rosters.locks import SALT_BYTES, lock_of, locked, salt_in, unlocked
from app.engine.exchange.rosters.reading import Upload
from app.engine.exchange.rosters.roster_file import (
    SUFFIX,
    encode_roster,
    pack_roster,
)
from app.engine.play import Play, Seed
from app.engine.service.aftermath.commands import is_private
from app.engine.service.commands import command
from app.engine.service.pages import Look
from app.engine.service.passwords import password_of, password_record
from app.engine.service.roster.trust import keeps
from app.engine.state import State, Value
from app.engine.warbands.records import Warband
from app.folders import file_name

WHY_LOCKED = "It holds a secret treasury, so only its player's password opens it."


class Parcel(Value, frozen=True):
    """A warband's file."""

    stem: str
    data: bytes

    @property
    def name(self) -> str:
        return self.stem + SUFFIX


def _salt(state: State, warband: str) -> bytes:
    secret = state.one(Seed).secret.encode()
    return hmac.digest(secret, f"lock/{warband}".encode(), "sha256")[:SALT_BYTES]


def _packed(state: State, warband: str, history: Iterable[Event] = ()) -> Parcel:
    """Locked if its treasury is a secret, since files go astray in a folder or a chat."""
    band = state.get(Warband, warband)
    secret = is_private(state, warband) and not band.npc
    lock = lock_of(password_of(state, warband), _salt(state, warband)) if secret else None
    roster = roster_to_take(state, warband, history, lock)
    data, lock = encode_roster(roster), roster.trip.lock if roster.trip else None
    return Parcel(file_name(band.name), locked(data, lock) if lock else data)


def parcel_of(look: Look, warband: str) -> Parcel:
    state = look.state
    # The trip holds the key to the warband's dice, which is no rival's business.
    if not keeps(look, warband):
        name = state.get(Warband, warband).name
        return Parcel(file_name(name), encode_roster(pack_roster(state, warband)))
    history = (entry.event for entry in look.history()) if is_at_home(state, warband) else ()
    return _packed(state, warband, history)


def is_locked(upload: Upload) -> bool:
    return salt_in(upload.data) is not None


def with_password(upload: Upload, password: str) -> Upload:
    if (data := unlocked(upload.data, password)) is None:
        raise Refusal("That password does not open it. If it is right, the file is damaged.")
    return upload.but(data=data)


def opened_by_the_club(state: State, upload: Upload) -> Upload | None:
    """Only to take it back, and with any password that its player has had. None if it cannot."""
    if (salt := salt_in(upload.data)) is None:
        return upload
    for band in (band for band in state.all(Warband) if _salt(state, band.id) == salt):
        record = password_record(state, band.id)
        for replaced in range(record.replaced, -1, -1):
            password = password_of(state.having([record.but(replaced=replaced)]), band.id)
            if data := unlocked(upload.data, password):
                return upload.but(data=data)
    return None


def send_all_home(play: Play) -> tuple[Callable[[], Parcel], ...]:
    """Each player's file, to be packed on any thread."""
    bands = play.where(Warband, npc=False)
    if not bands or any(is_at_home(play, band.id) for band in bands):
        raise Refusal("There are no warbands here to send home.")
    return tuple(partial(_packed, play, band.id) for band in bands)


SEND_ALL_HOME = command(send_all_home)
