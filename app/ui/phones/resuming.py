"""After a restart, the laptop hosts again the campaign that it was asked to host this evening.

That is remembered on this computer, so that a campaign's file never makes another one listen.
"""

import time
from contextlib import suppress
from pathlib import Path

from app.engine.service.devices.records import cookie_name
from app.folders import user_folder
from app.ui.desk import Desk

_AN_EVENING = 12 * 3600


def _note(desk: Desk) -> Path:
    return user_folder("phones") / cookie_name(desk.look().state)


def remember_hosting(desk: Desk, *, hosting: bool) -> None:
    with suppress(OSError):
        if hosting:
            _note(desk).parent.mkdir(parents=True, exist_ok=True)
            _note(desk).touch()
        else:
            _note(desk).unlink()


def resume_hosting(desk: Desk) -> None:
    try:
        age = time.time() - _note(desk).stat().st_mtime
    except OSError:
        return
    if age < _AN_EVENING:
        from app.ui.phones.hosting import start_hosting

        start_hosting(desk)
