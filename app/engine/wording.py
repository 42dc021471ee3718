"""Turns of phrase that sentences for players share, and players' own text made readable."""

import re
import unicodedata
from collections.abc import Sequence

LONGEST_NAME = 200
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1250", "cp1251", "cp1253", "mac-roman", "cp932", "gb18030", "cp949"),
)
"""What editors and spreadsheets save. A few names are too little text to choose among more."""
_BEYOND_ASCII = re.compile(r"[^\x00-\x7f]")


def listed(names: Sequence[str], last: str = "and") -> str:
    """Names as a sentence lists them: "A, B and C"."""
    return f" {last} ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def opposed(names: Sequence[str]) -> str:
    """The sides of a battle: "A against B and C"."""
    return " against ".join(filter(None, (*names[:1], listed(names[1:]))))


def counted(number: int, one: str, many: str = "") -> str:
    """A number with its noun: "1 shard", "3 shards"."""
    return f"{number} {one if number == 1 else many or f'{one}s'}"


def signed(number: int) -> str:
    """With its sign, and a true minus: "+1", "−2"."""
    return f"{number:+}".replace("-", "−")


def unaccented(text: str) -> str:
    """Without accents, ligatures, or the unseen marks that come with pasted text."""
    return _BEYOND_ASCII.sub(
        lambda found: "" if unicodedata.category(found[0]) in ("Mn", "Cf") else found[0],
        unicodedata.normalize("NFKD", text),
    )


def folded(text: str) -> str:
    """The same whatever its case, accents and apostrophes."""
    return re.sub("['’]", "", unaccented(text).casefold())


def decoded(data: bytes) -> tuple[str, str]:
    """The text, and the name of its encoding. Raises ValueError with a sentence for the player."""
    import chardet

    found = chardet.detect(data, max_bytes=len(data) + 1, include_encodings=_ENCODINGS)["encoding"]
    if found is None:
        raise ValueError("It is not text.")
    try:
        return data.decode(found), found
    except UnicodeDecodeError as error:
        raise ValueError(f"Its {found.upper()} text is cut short or damaged.") from error


def password_letters(typed: str) -> bytes:
    """Capitals, spaces and dashes make no difference."""
    return "".join(filter(str.isalnum, typed.casefold())).encode()
