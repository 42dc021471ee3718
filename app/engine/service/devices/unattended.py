"""A campaign that is open with no window, and backed up as the window would."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.records import TurnEnd
from app.engine.errors import FileError
from app.engine.exchange.rescue import put_away
from app.engine.service.service import Notice, Service
from app.engine.session import Session
from app.engine.store.backups import back_up, further_on


@contextmanager
def unattended(path: Path, warn: Callable[[str], object]) -> Iterator[Service]:
    session = Session.open(path)

    def try_backup() -> None:
        try:
            back_up(session.path)
        except FileError as error:
            warn(f"No backup was made. {error}")

    def noticed(notice: Notice) -> None:
        if notice.about(TurnEnd, BattleResult):
            backups.submit(try_backup)

    try:
        if later := further_on(session.path):
            warn(f"A backup is further on than this file: {later.backup.path}")
        with ThreadPoolExecutor(1) as backups:
            backups.submit(try_backup)
            session.listen(noticed)
            yield Service(session)
    finally:
        if saved := put_away(session):
            warn(f"{path.name} was deleted, damaged or replaced. The game is saved as {saved}.")
