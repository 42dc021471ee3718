"""Telling an order from a quotation of one, in a chat's text.

Some chats mark a quotation. The rest give it away only by who sent it, or by its having been
sent before, so the campaign remembers what was pasted. That is no secret: the chat has read it.
"""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from app.engine.state import Single, Value

MARKED = re.compile(
    r"""
    (?: ^[^\w<>]* | [:\]>]\s+ | \]) > .*
    | \b(?: in\ reply\ to | replying\ to | replied\ to | quoting )\b
      (?: [^“"\])]* [“"] [^”"]* [”"]? | [^\])]* )
    | \b(?: liked | loved | laughed\ at | reacted\ \S+\ to | wrote: )\ [“"] [^”"]* [”"]?
    """,
    re.VERBOSE | re.IGNORECASE,
)
IF_MEANT = "If it is meant, paste the order by itself."

_STAMP = re.compile(
    r"""
    (?P<time> .{0,40}? \b\d\d?:\d\d\b (?::\d\d)? (?:\s*[ap]\.?m\b)? )?
    (?: (?P<sender> [^:>]{1,60} ) [:>] )?
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Stamp(NamedTuple):
    """What a chat puts before a message."""

    time: str | None
    sender: str | None


def stamp_of(line: str) -> Stamp:
    found = _STAMP.match(line)
    return Stamp(*found.groups()) if found else Stamp(None, None)


class Sent(Value, frozen=True, kw_only=True, omit_defaults=True):
    """One code, or one line in plain words."""

    warband: str
    steps: dict[str, str]
    coded: bool
    moment: tuple[int, int]
    """The turn, and which of its calls for orders."""
    sender: str | None = None
    time: str | None = None

    def says_the_same(self, other: "Sent") -> bool:
        return (self.warband, self.steps, self.coded) == (other.warband, other.steps, other.coded)

    def replaces(self, earlier: "Sent", lasting: Collection[str]) -> bool:
        """Codes add up, but plain words keep only the `lasting` verbs."""
        adds = self.coded and earlier.coded
        return (self.warband, self.moment) == (earlier.warband, earlier.moment) and any(
            self.steps.get(verb) != value
            for verb, value in earlier.steps.items()
            if verb in self.steps or not (adds or verb in lasting)
        )


class PastedBefore(Single, frozen=True, kw_only=True, tag="pasted-before"):
    """Oldest first. An old code refuses itself, so of earlier moments only plain words are kept."""

    sent: tuple[Sent, ...] = ()


def doubt_about(new: Sent, before: Sequence[Sent], lasting: Collection[str]) -> str | None:
    """Why it could as well be a quotation as a change of mind."""
    own = [each for each in before if each.warband == new.warband]
    now = [each for each in own if each.moment == new.moment]
    if repeats := [at for at, each in enumerate(now) if each.says_the_same(new)]:
        if any(later.replaces(new, lasting) for later in now[repeats[-1] :]):
            return "It was sent before and then replaced, so it may be a quotation."
        return None
    if new.coded:
        return None
    if (old := [each for each in own if each.says_the_same(new)]) and not _is_fresh(new, old):
        return "It was an earlier order too, so it may be a quotation."
    replaced = (each for each in now if new.replaces(each, lasting))
    if new.sender != new.warband and any(new.sender != each.sender for each in replaced):
        return "Someone else sent this warband's order, so it may be a quotation."
    return None


def _is_fresh(new: Sent, old: Sequence[Sent]) -> bool:
    """The same sender has written it again, in a message of its own."""
    times = {None, *(each.time for each in old)}
    return new.time not in times and any(each.sender == new.sender for each in old)
