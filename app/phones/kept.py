"""What is too long to go in a page or an address bar stays on the host, under its hash."""

import hashlib
from threading import Lock

_MOST_BYTES = 64 * 1024 * 1024

_kept: dict[str, bytes] = {}
_lock = Lock()


def keep(data: bytes) -> str:
    """Only a phone that is sent the key can ask for it. The least used is forgotten first."""
    key = hashlib.sha256(data).hexdigest()[:32]
    with _lock:
        _kept[key] = _kept.pop(key, data)
        while sum(map(len, _kept.values())) > _MOST_BYTES:
            del _kept[next(iter(_kept))]
    return key


def kept(key: str) -> bytes | None:
    return _kept.get(key)
