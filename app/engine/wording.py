"""Small turns of phrase that sentences for players share, and typed words made comparable."""

import re
import unicodedata
from collections.abc import Sequence

LONGEST_NAME = 200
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
