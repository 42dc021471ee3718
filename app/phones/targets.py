"""Where a phone is, and what it can tap besides the service's own offers."""

from typing import Any, TypeVar

import msgspec

from app.engine.service.frame import TONIGHT
from app.engine.service.offers import Address, Call, Go, Lane, ScreenId
from app.phones.kept import keep, kept

T = TypeVar("T")

_DEEPEST = 8
_LONGEST_ARGUMENTS = 1500
_KEPT = "@"
_SCREENS = {TONIGHT.page, *(Go(screen).address.page for screen in ScreenId)}


class Back(msgspec.Struct, frozen=True, tag="back"):
    pass


class Travel(msgspec.Struct, frozen=True, tag="travel"):
    lane: Lane
    redo: bool = False


class Answer(msgspec.Struct, frozen=True, tag="answer"):
    question: str
    key: str
    lane: Lane
    app_dice: bool = False


class PutAside(msgspec.Struct, frozen=True, tag="aside"):
    question: str


Tapped = Call[Any] | Address[Any] | Go | Back | Travel | Answer | PutAside

Trail = tuple[Address[Any], ...]
"""A main screen, and the sheets that lie over it. The phone keeps it in its address bar."""


def _shortened(target: T) -> T:
    """Arguments may hold a whole uploaded roster."""
    if not isinstance(target, (Call, Address)):
        return target
    whole = msgspec.json.encode(target.args)
    if len(whole) <= _LONGEST_ARGUMENTS:
        return target
    return msgspec.structs.replace(target, args={_KEPT: keep(whole)})


def _restored(target: T) -> T:
    """If they have been forgotten, the service will refuse the request as incomplete."""
    if isinstance(target, Call | Address) and (whole := kept(str(target.args.get(_KEPT)))):
        return msgspec.structs.replace(target, args=msgspec.json.decode(whole, type=dict))
    return target


def as_json(value: object) -> str:
    if isinstance(value, tuple | list):
        return msgspec.json.encode(list(map(_shortened, value))).decode()
    return msgspec.json.encode(_shortened(value)).decode()


def read_target(text: str) -> Tapped:
    target: Tapped = msgspec.json.decode(text, type=Tapped)
    return _restored(target)


def read_trail(text: str) -> Trail:
    return tuple(map(_restored, msgspec.json.decode(text or "[]", type=Trail)[-_DEEPEST:]))


def closed(trail: Trail) -> Trail:
    return trail[:-1] or trail


def led_to(trail: Trail, target: Go | Address[Any]) -> Trail:
    address = target.address if isinstance(target, Go) else target
    if address.page in _SCREENS:
        return (address,)
    names = [each.page for each in trail]
    depth = names.index(address.page) if address.page in names else _DEEPEST - 1
    return (*trail[:depth], address)
