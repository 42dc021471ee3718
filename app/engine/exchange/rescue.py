"""Getting a game going again from whatever is left of its file."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from app.engine.errors import FileError
from app.engine.events import Happened
from app.engine.play import Play, Seed
from app.engine.session import Session
from app.engine.state import Record, State
from app.engine.store.audit import storage_problems
from app.engine.store.backups import Backup, backups_of
from app.engine.store.kinds import kind_named


def good_backups(campaign: Path) -> Iterator[tuple[Backup, State]]:
    """Those whose whole history is sound, newest first, each with its state."""
    for backup in backups_of(campaign):
        try:
            with Session.open(backup.path, read_only=True) as session:
                sound = _is_sound(session)
        except FileError:
            continue
        if sound:
            yield backup, session.state


def rescue(session: Session, to: Path) -> None:
    """Write a new file that stands just where the session does, even if its own is unreadable.

    The history comes from its own file if that is sound, or else from the newest good backup.
    """
    state = session.state

    def catch_up(path: Path) -> None:
        with Session.open(path) as copy:
            copy.do(_catch_up, state)

    if _is_sound(session):
        session.save_copy(to, catch_up)
        return
    for backup, earlier in good_backups(session.path):
        if earlier.one(Seed) == state.one(Seed):
            with Session.open(backup.path, read_only=True) as source:
                source.save_copy(to, catch_up)
            return
    Session.create(to, lambda new: new.do(_catch_up, state))


def _is_sound(session: Session) -> bool:
    try:
        return not storage_problems(session.journal)
    except FileError:
        return False


def _catch_up(play: Play, state: State) -> None:
    there, wanted = dict(play.encoded()), dict(state.encoded())
    play.delete(*(_decoded(key[0], body) for key, body in there.items() if key not in wanted))
    play.put_all([_decoded(key[0], body) for key, body in wanted.items() if there.get(key) != body])
    if play.changes:
        lost = "Some earlier moves are in force but missing from the chronicle."
        play.report(Happened(text=f"The campaign was rescued from a failed file. {lost}"))


def _decoded(tag: str, body: bytes) -> Record:
    return msgspec.json.decode(body, type=kind_named(Record, tag) or Record)
