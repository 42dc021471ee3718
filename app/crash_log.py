"""Where unexpected errors are written down."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

from app.folders import user_folder

_MOST_BYTES = 1_000_000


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
