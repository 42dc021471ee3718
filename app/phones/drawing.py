"""Pages as HTML, and the files that go with them."""

import hashlib
import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, lru_cache
from itertools import chain, groupby
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template
from markupsafe import Markup

from app.engine.service.devices.moments import LaneKind, Moment
from app.engine.service.offers import Call, Lane, Offer, Page, safe_colour
from app.engine.service.seats import Seat
from app.folders import bundled
from app.phones.kept import keep
from app.phones.targets import Answer, Back, PutAside, Travel, as_json

STATIC = Path(__file__).parent / "static"
_TEMPLATES = Path(__file__).parent / "templates"
_SERVICE = "app.engine.service."
_SCRIPTS = ("libraries/idiomorph.min.js", "libraries/panzoom.min.js", "phone.js")
_GAP = Markup("<!--gap-->")
_IN_QUOTES = str.maketrans({"&": "&amp;", "'": "&#39;", "<": "&lt;", ">": "&gt;"})


@dataclass
class Stamps:
    """The tokens that one drawing hands out."""

    moment: Moment
    seat: Seat
    city: str = ""
    given: dict[Lane, str] = field(default_factory=dict)
    handed: list[tuple[object, str]] = field(default_factory=list)
    """Each move that was drawn, with its token."""
    apart: list[str] = field(default_factory=list)
    """What belongs at each `_GAP` of the drawing."""

    def token(self, target: object) -> str:
        if isinstance(target, Call):
            lane = self.moment.lane_of(self.seat, target)
        elif isinstance(target, (Travel, Answer)):
            lane = target.lane
        else:
            return ""
        if lane and lane not in self.given:
            self.given[lane] = self.moment.token(self.seat, lane)
        # A battle's moves are in its lane for every seat, so one check serves for them all.
        checked = Travel(lane) if lane and lane.kind is LaneKind.BATTLE else target
        self.handed.append((checked, token := self.given[lane] if lane else ""))
        return token


_stamps: ContextVar[Stamps] = ContextVar("stamps")


@lru_cache(maxsize=4096)
def _attribute(name: str, value: str) -> str:
    # Single quotes spare JSON's many double ones an escape.
    return f" data-{name}='{value.translate(_IN_QUOTES)}'" if value else ""


def to(
    offer: object,
    *,
    close: bool = False,
    key: str = "",
    real_dice: bool = False,
    quiet: bool = False,
) -> Markup:
    """The attributes of whatever takes an offer, or a bare target."""
    if offer is None or (isinstance(offer, Offer) and not offer.open):
        why_not = offer.why_not if isinstance(offer, Offer) else ""
        return Markup(f'aria-disabled="true"{_attribute("why-not", why_not)}')
    target = offer.to if isinstance(offer, Offer) else offer
    how = {"close": close, "real_dice": real_dice, "quiet": quiet}
    return Markup(
        _attribute("to", as_json(target)).lstrip()
        + _attribute("token", _stamps.get().token(target))
        + _attribute("how", " ".join(name for name, on in how.items() if on))
        + _attribute("key", key)
    )


class _Fragment(NamedTuple):
    arguments: object = None
    handed: Sequence[tuple[object, str]] = ()
    html: str = ""


@lru_cache(maxsize=4096)
def _last_drawn(macro: Callable[..., str], name: object) -> deque[_Fragment]:
    return deque([_Fragment()], maxlen=1)


def remembered(name: object, macro: Callable[..., str], *arguments: object) -> str:
    """An imported macro's HTML. Any seat is given the last, if its arguments and tokens agree."""
    kept, stamps = _last_drawn(macro, name), _stamps.get()
    last, earlier = kept[0], len(stamps.handed)
    if last.arguments == arguments and all(stamps.token(at) == its for at, its in last.handed):
        return last.html
    del stamps.handed[earlier:]
    html = macro(*arguments)
    handed = stamps.handed[earlier:]
    kept.append(_Fragment(arguments, [each for each, _ in groupby(handed)], html))
    return html


def apart(html: str) -> Markup:
    """Make a part of its own of what many seats share. Use it outside any macro."""
    _stamps.get().apart.append(html)
    return _GAP


def _slug(value: object) -> str:
    return hashlib.sha256(str(value).encode()).hexdigest()[:8]


def _ids(things: Iterable[Any]) -> dict[str, None]:
    return dict.fromkeys([each.id for each in things])


def _among(found: Collection[str], ids: dict[str, None]) -> Collection[str]:
    """The part of a set, or of a dictionary, that is about those ids."""
    common = ids.keys() & found
    return {id_: found[id_] for id_ in common} if isinstance(found, dict) else common


@cache
def styles() -> bytes:
    files = sorted(STATIC.glob("*.css"), key=lambda file: (file.stem != "shell", file.stem))
    return b"\n".join(file.read_bytes() for file in (*files, bundled("page/city.css")))


@cache
def scripts() -> bytes:
    return b"\n;".join((STATIC / name).read_bytes() for name in _SCRIPTS)


class _Environment(Environment):
    def make_globals(self, d: object) -> dict[str, Any]:
        """Jinja's own chain of them takes a tenth of each drawing to flatten."""
        return self.globals


@cache
def _environment() -> Environment:
    environment = _Environment(
        loader=FileSystemLoader([_TEMPLATES, bundled("page")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.filters |= {"colour": safe_colour, "json": as_json, "slug": _slug}
    environment.filters |= {"ids": _ids, "among": _among}
    environment.globals |= {kind.__name__: kind for kind in (Answer, Back, PutAside, Travel)}
    environment.globals |= {
        "to": to,
        "remembered": remembered,
        "apart": apart,
        "city_picture": lambda: f"/city?edition={_stamps.get().city}",
        "outlines_url": lambda: f"/city/outlines?edition={_stamps.get().city}",
        "memoised": lru_cache(maxsize=4096),
        "file_url": lambda data: f"/file/{keep(data)}",
        "picture_url": lambda data: f"/picture/{keep(data)}",
        "edition": hashlib.sha256(styles() + scripts()).hexdigest()[:10],
    }
    environment.globals["ui"] = environment.get_template("macros.html").module
    return environment


def compiling() -> Iterator[Template]:
    """Each template in turn, so that no phone is the first to need it."""
    names = FileSystemLoader(_TEMPLATES).list_templates()
    return map(_environment().get_template, (*names, "city.svg"))


def _template_name(kind: type) -> str:
    area = kind.__module__.removeprefix(_SERVICE).split(".")[:-1][:1]
    return "/".join((*area, re.sub(r"(?<=.)(?=[A-Z])", "_", kind.__name__).lower() + ".html"))


@cache
def _template_of(kind: type) -> Template:
    return _environment().select_template([_template_name(each) for each in kind.__mro__])


def draw(what: Page | str, stamps: Stamps | None = None, /, **given: Any) -> str:
    """A page, or a template by its name."""
    if isinstance(what, str):
        template = _environment().get_template(what)
    else:
        template, given["page"] = _template_of(type(what)), what
    if stamps is None:
        return template.render(given)
    earlier = _stamps.set(stamps)
    try:
        return template.render(given, seat=stamps.seat)
    finally:
        _stamps.reset(earlier)


def draw_parts(page: Page, stamps: Stamps, /, **given: Any) -> tuple[str, ...]:
    first, *between = draw(page, stamps, **given).split(_GAP)
    return first, *chain.from_iterable(zip(stamps.apart, between, strict=True))
