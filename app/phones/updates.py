"""A drawn page, and how it is put to a phone that has an earlier one.

A page is a few parts of HTML. The large ones are the same for every seat at a table, so each is
hashed, compared and packed once, however many phones show it.
"""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import chain, repeat

import msgspec

from app.engine.service.offers import Lane
from app.engine.service.seats import Seat
from app.phones.targets import Trail, as_json

Place = tuple[Seat, str]
Patch = list[str | list[int]]
"""New lines, and the start and end of each run of lines to keep."""

_PARTS_KEPT = 256


def patch_between(old: list[str], new: list[str]) -> Patch:
    found = {line: number for number, line in enumerate(old)}
    padded, after = [*old, None], len(old)
    patch: Patch = []
    run = [0, 0]
    for line in new:
        if padded[after] == line:
            run[1] = after = after + 1
        elif line in found:
            patch.append(run := [found[line], after := found[line] + 1])
        else:
            patch.append(line)
            after = len(old)
    return patch


@lru_cache(maxsize=_PARTS_KEPT)
def _patch(old: str, new: str) -> bytes:
    # Markup's own `split` would wrap every line.
    before, after = str.split(old, "\n") if old else [], str.split(new, "\n")
    return msgspec.json.encode(patch_between(before, after))


@lru_cache(maxsize=_PARTS_KEPT)
def _hashed(part: str) -> bytes:
    return hashlib.sha256(part.encode()).digest()


def digest_of(parts: tuple[str, ...]) -> str:
    return hashlib.sha256(b"".join(map(_hashed, parts))).hexdigest()[:16]


@dataclass(frozen=True, eq=False)
class View:
    seat: Seat
    trail: Trail
    parts: tuple[str, ...]
    digest: str
    lane: Lane
    refusal: str = ""
    """Why the page that was asked for is not the one shown."""
    _patches: dict[str | None, bytes] = field(default_factory=dict, init=False)

    @cached_property
    def place(self) -> Place:
        return self.seat, as_json(self.trail)

    @property
    def html(self) -> str:
        return "".join(self.parts)

    def since(self, earlier: "View | None", **more: object) -> tuple[bytes, bytes]:
        """An update as JSON, in two pieces: what is this seat's own, and then its patches.

        There is a patch for each part, against the same part of the earlier page, or null if
        that has not changed.
        """
        if (base := earlier.digest if earlier else None) not in self._patches:
            before = chain(earlier.parts if earlier else (), repeat(None))
            pairs = zip(before, self.parts, strict=False)
            patches = (b"null" if old == new else _patch(old or "", new) for old, new in pairs)
            self._patches[base] = b',"parts":[%s]}' % b",".join(patches)
        own = msgspec.json.encode({"at": self.place[1], "digest": self.digest, **more})
        return own.removesuffix(b"}"), self._patches[base]
