"""Writing a campaign out as a page, a picture or JSON. It needs Qt, but no window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer

from app.engine.campaigns.records import TurnEnd
from app.engine.city.records import City, CityPicture
from app.engine.errors import Refusal
from app.engine.exchange.chronicle import chapters
from app.engine.exchange.everything import campaign_json
from app.engine.exchange.page import Maps, page_maker
from app.engine.session import Session
from app.engine.state import State
from app.engine.store.files import write_export
from app.ui.chronicle.maps import overlay_of
from app.ui.map.picture import map_image

_PAGE_MAP_WIDTH = 1400
_JPEG_QUALITY = 72


def prepare_export(session: Session, out: Path, viewer: str | None) -> Callable[[], None]:
    """Read what is needed from the session. The slow part is returned, for any thread to run."""
    makers = {".html": _page, ".htm": _page, ".png": _picture, ".json": _json}
    if out.suffix.lower() not in makers:
        raise Refusal(f"Cannot tell what to write to {out.name}: end it in .html, .png or .json.")
    make = makers[out.suffix.lower()](session, viewer)
    return lambda: write_export(out, make())


def _json(session: Session, viewer: str | None) -> Callable[[], bytes]:
    document = campaign_json(session, viewer)
    return lambda: document


def _picture(session: Session, viewer: str | None) -> Callable[[], bytes]:
    state = session.state
    if not state.one(City).places:
        raise Refusal("This campaign has no map to draw.")
    return lambda: _drawn(state, viewer, None, "PNG", 2080)


def _page(session: Session, viewer: str | None) -> Callable[[], bytes]:
    state, story = session.state, chapters(session, viewer)
    write = page_maker(session, story, viewer)

    def jpeg(end: TurnEnd | None) -> bytes:
        return _drawn(state, viewer, end, "JPEG", _PAGE_MAP_WIDTH)

    def make() -> bytes:
        if not state.one(City).places:
            return write(None).encode()
        return write(Maps(jpeg(None), {c.turn: jpeg(c.end) for c in story if c.end})).encode()

    return make


def _drawn(state: State, viewer: str | None, end: TurnEnd | None, kind: str, width: int) -> bytes:
    overlay = overlay_of(state, viewer, end)
    image = map_image(state.one(City), overlay, state.one(CityPicture).data, width)
    buffer = QBuffer()
    image.save(buffer, kind, _JPEG_QUALITY if kind == "JPEG" else -1)  # type: ignore[call-overload]
    return bytes(buffer.data().data())
