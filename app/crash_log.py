"""Where unexpected errors are written down, and how they are told with no window."""

import ctypes
import platform
import subprocess
import sys
import traceback
from datetime import datetime
from pathlib import Path

from app.folders import user_folder

_MOST_BYTES = 1_000_000
_ERROR_ICON = 0x10
_ALERT = 'on run {said}\ndisplay alert "Wyrdtable" message said as critical\nend run'


def log_crash(error: BaseException) -> Path | None:
    """Append the error to the log, and return the log's path if that worked."""
    log = user_folder() / "errors.log"
    heading = f"{datetime.now():%Y-%m-%d %H:%M:%S} on {platform.platform()}"
    try:
        log.parent.mkdir(parents=True, exist_ok=True)
        if log.exists() and log.stat().st_size > _MOST_BYTES:
            log.replace(log.with_suffix(".old.log"))
        with log.open("a", encoding="utf-8", errors="replace") as file:
            file.write(f"{heading}\n{''.join(traceback.format_exception(error))}\n")
    except OSError:
        return None
    return log


def show_if_no_console(message: str) -> None:
    """Use the system's own message box, since Qt may be the thing that failed."""
    if sys.platform == "win32" and sys.stderr is None:
        ctypes.windll.user32.MessageBoxW(None, message, "Wyrdtable", _ERROR_ICON)
    elif sys.platform == "darwin" and hasattr(sys, "frozen") and not sys.argv[1:]:
        subprocess.run(["osascript", "-e", _ALERT, message], check=False)
