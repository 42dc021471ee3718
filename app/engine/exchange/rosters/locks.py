"""A roster file that only its player's password opens, so that it can go through a group's chat."""

import hashlib
from functools import lru_cache

from app.engine.campaigns.trips import Lock
from app.engine.wording import password_letters

LOCKED = b"Wyrdtable locked roster 1\n"
"""How such a file begins. Its lock's salt follows, and then the roster under AES-SIV."""
SALT_BYTES = 16


@lru_cache(maxsize=128)
def lock_of(password: str, salt: bytes) -> Lock:
    letters = password_letters(password)
    return Lock(salt=salt, key=hashlib.scrypt(letters, salt=salt, n=2**11, r=8, p=1, dklen=64))


def salt_in(data: bytes) -> bytes | None:
    """None if the file is not locked."""
    return data[len(LOCKED) :][:SALT_BYTES] if data.startswith(LOCKED) else None


def locked(data: bytes, lock: Lock) -> bytes:
    from cryptography.hazmat.primitives.ciphers.aead import AESSIV

    return LOCKED + lock.salt + AESSIV(lock.key).encrypt(data, None)


def unlocked(data: bytes, password: str) -> bytes | None:
    """None if the password is wrong or the file is damaged, which cannot be told apart."""
    from cryptography.exceptions import InvalidTag
    from cryptography.hazmat.primitives.ciphers.aead import AESSIV

    lock = lock_of(password, salt_in(data) or b"")
    try:
        return AESSIV(lock.key).decrypt(data[len(LOCKED) + SALT_BYTES :], None)
    except (InvalidTag, ValueError):
        return None
