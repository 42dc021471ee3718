"""Writing a campaign out as a page, a picture or JSON. It needs Qt, but no window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter

from app.engine.city.records import City, CityPicture
from app.engine.errors import FileError, Refusal
from app.engine.exchange.chronicle import chapters
from app.engine.exchange.everything import campaign_json
from app.engine.exchange.page import Maps, page_maker
from app.engine.service.campaign.maps import overlay_of
from app.engine.session import Session
from app.engine.store.files import write_export
from app.ui.chronicle.poster import with_key
from app.ui.map.picture import legible_width, map_image, map_images

_NARROWEST_POSTER = 800
_WEBP_QUALITY = 60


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
    city = state.one(City)
    if not city.places:
        raise Refusal("This campaign has no map to draw.")

    def make() -> bytes:
        width = max(legible_width(city, 2, 3200), _NARROWEST_POSTER)
        image = map_image(city, overlay_of(state, viewer), state.one(CityPicture).data, width)
        return _encoded(with_key(image, state, viewer), b"png")

    return make


def _page(session: Session, viewer: str | None) -> Callable[[], bytes]:
    state, story = session.state, chapters(session, viewer)
    city, write = state.one(City), page_maker(session, story, viewer)
    # A map on which the reader knows of nobody would be the same picture again.
    ends = [c.end for c in story if c.end and any(row.holds for row in c.end.standings)]

    def make() -> bytes:
        if not city.places:
            return write(None).encode()
        overlays = (overlay_of(state, viewer, end) for end in (None, *ends))
        width = legible_width(city, 1.35, 2000)
        now, *after = (
            _encoded(image, b"webp", _WEBP_QUALITY)
            for image in map_images(city, overlays, state.one(CityPicture).data, width)
        )
        return write(Maps(now, dict(zip((end.turn for end in ends), after, strict=True)))).encode()

    return make


def _encoded(image: QImage, kind: bytes, quality: int = -1) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, kind)
    writer.setQuality(quality)
    if not writer.write(image):
        raise FileError(f"The map could not be made into a picture: {writer.errorString()}.")
    return bytes(buffer.data().data())
