"""A drawn page, and how it is put to a phone that has an earlier one."""

from dataclasses import dataclass, field
from functools import cached_property

import msgspec

from app.engine.service.offers import Lane
from app.engine.service.seats import Seat
from app.phones.targets import Trail, as_json

Place = tuple[Seat, str]
Patch = list[str | list[int]]
"""New lines, and the start and end of each run of lines to keep."""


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


@dataclass(frozen=True, eq=False)
class View:
    seat: Seat
    trail: Trail
    html: str
    digest: str
    lane: Lane
    refusal: str = ""
    """Why the page that was asked for is not the one shown."""
    _updates: dict[str | None, bytes] = field(default_factory=dict, init=False)

    @cached_property
    def place(self) -> Place:
        return self.seat, as_json(self.trail)

    @cached_property
    def _lines(self) -> list[str]:
        return self.html.split("\n")

    @property
    def update(self) -> dict[str, object]:
        """As the phone's script takes it."""
        return {"at": self.place[1], "html": self.html, "digest": self.digest}

    def since(self, earlier: "View | None") -> bytes:
        """An update as JSON, with a patch in place of the HTML if there is anything to patch."""
        if (base := earlier.digest if earlier else None) not in self._updates:
            update = self.update
            if earlier:
                del update["html"]
                update["patch"] = patch_between(earlier._lines, self._lines)
            self._updates[base] = msgspec.json.encode(update)
        return self._updates[base]
