"""The map as ready-made images, so that a frame of zoom, pan or drag only copies pixels.

There are two: an overview of the whole city, and a sharp detail of what was last looked at. Both
are painted in short slices on the window's own thread. A worker thread would be no kinder: it
would hold the interpreter's lock against every frame.
"""

import math
import time
from collections.abc import Generator
from weakref import WeakValueDictionary

import msgspec
from PySide6.QtCore import QObject, QRect, QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QImage, QPainter, QRegion, QTransform

from app import VERSION
from app.engine.service.campaign.overlay import Overlay
from app.ui import theme
from app.ui.map import shelf
from app.ui.map.art.artwork import Artwork
from app.ui.map.art.inks import sharpen
from app.ui.map.markings import Markings

_SLICE_SECONDS = 0.008

Work = Generator[None, None, None]


class Framing(msgspec.Struct, frozen=True):
    """A part of the map at a zoom, on a screen of some density."""

    area: QRectF
    zoom: float
    density: float

    def pixels(self) -> QSize:
        size = self.area.size() * self.zoom * self.density
        return QSize(*(max(1, math.ceil(side - 1e-6)) for side in (size.width(), size.height())))

    def blank(self) -> QImage:
        image = QImage(self.pixels(), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.black)
        return image

    def to_pixels(self) -> QTransform:
        scale = self.zoom * self.density
        return QTransform.fromScale(scale, scale).translate(-self.area.x(), -self.area.y())


class _Sheet:
    def __init__(self, artwork: Artwork, framing: Framing) -> None:
        self.artwork = artwork
        self.framing = framing
        self.art = QImage()
        self.shown = QImage()
        """The artwork with `overlay` on it."""
        self.overlay = Overlay()
        self.draft = False

    def illustrate(self, *, draft: bool = False) -> Work:
        self.art, self.draft = self.framing.blank(), draft
        with QPainter(self.art) as painter:
            sharpen(painter)
            painter.setTransform(self.framing.to_pixels())
            yield from self.artwork.strokes(painter, self.framing.area, draft=draft)

    def copy_from(self, other: "_Sheet") -> None:
        """Another screen's overview makes the best draft, and the quickest."""
        size, smoothly = self.framing.pixels(), Qt.TransformationMode.SmoothTransformation
        self.art = other.art.scaled(size, mode=smoothly)
        # An enlarged label would reach beyond what `mark` paints over, and it may be a secret.
        if other.framing.zoom >= self.framing.zoom and not other.shown.isNull():
            self.shown, self.overlay = other.shown.scaled(size, mode=smoothly), other.overlay

    def mark(self, overlay: Overlay) -> Work:
        """Bring `shown` up to date, painting only what differs from the last overlay."""
        markings = Markings(self.artwork, overlay, self.framing.zoom)
        to_pixels = self.framing.to_pixels()
        boxes = [self.framing.area] if self.shown.isNull() else markings.changes_from(self.overlay)
        self.overlay = overlay
        pixels, seen = QRegion(), QRegion()
        pixels += self.art.rect() if self.shown.isNull() else QRect()
        for box in boxes:
            pixels += to_pixels.mapRect(box).toAlignedRect() & self.art.rect()
            seen += box.intersected(self.framing.area).toAlignedRect()
        if pixels.isEmpty():
            return
        # Qt can let a polygon's fill slip past a clip of several rectangles, so the painting is
        # done on a copy, and only the copying back is clipped.
        corner = pixels.boundingRect().topLeft()
        fresh = self.art.copy(pixels.boundingRect())
        with QPainter(fresh) as painter:
            sharpen(painter)
            painter.setTransform(to_pixels * QTransform.fromTranslate(-corner.x(), -corner.y()))
            yield from markings.strokes(painter, seen)
        if self.shown.isNull():
            self.shown = fresh
            return
        with QPainter(self.shown) as painter:
            painter.setClipRegion(pixels)
            painter.drawImage(corner, fresh)

    def depicts(self, overlay: Overlay) -> object:
        """All that decides how it looks under an overlay."""
        return self.artwork.source, overlay, self.framing.density, theme.LIGHT, VERSION

    def on_screen(self, view: QTransform) -> QRectF:
        return view.mapRect(self.framing.to_pixels().inverted()[0].mapRect(QRectF(self.art.rect())))


_SHARP = WeakValueDictionary[Artwork, _Sheet]()
"""The latest finished overview of each city, for as long as some view holds it."""


def _finish(work: Work) -> None:
    for _ in work:
        pass


def illustration(artwork: Artwork, framing: Framing) -> QImage:
    """The artwork alone, painted in one go."""
    sheet = _Sheet(artwork, framing)
    _finish(sheet.illustrate())
    return sheet.art


class Sheets(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._overview: _Sheet | None = None
        self._detail: _Sheet | None = None
        self._overlay = Overlay()
        self._work: Work | None = None
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._work_a_little)

    @property
    def busy(self) -> bool:
        return self._work is not None

    @property
    def empty(self) -> bool:
        return self._overview is None

    def clear(self) -> None:
        self.pause()
        self._overview = self._detail = None

    def pause(self) -> None:
        """Drop the work in hand, as when the view has moved on."""
        self._timer.stop()
        if self._work:
            self._work.close()
        self._work = None

    def set_overlay(self, overlay: Overlay) -> None:
        self._overlay = overlay

    def begin(self, artwork: Artwork, whole: Framing) -> None:
        """Make a first overview at once: the one kept on disk, or else a draft."""
        sheet, size = _Sheet(artwork, whole), whole.pixels()
        sheet.art = shelf.take(artwork.city, size)
        if sheet.art.isNull():
            sheet.draft = True
            if other := _SHARP.get(artwork):
                sheet.copy_from(other)
            else:
                sheet.art = shelf.take_draft(artwork, size)
        else:
            sheet.shown = shelf.take(sheet.depicts(self._overlay), size)
            sheet.overlay, _SHARP[artwork] = self._overlay, sheet
        if sheet.art.isNull():
            _finish(sheet.illustrate(draft=True))
        self._overview = sheet

    def keep(self) -> None:
        """Put the overview on the shelf, overlay and all, for the next start."""
        self.pause()
        if (sheet := self._overview) and not sheet.draft:
            _finish(sheet.mark(self._overlay))
            shelf.keep(sheet.depicts(self._overlay), sheet.shown)

    def sharpen(self, artwork: Artwork, whole: Framing, part: Framing | None) -> None:
        """Start on whichever images are missing for this view."""
        self.pause()
        self._work = self._sharpened(artwork, whole, part)
        self._timer.start()

    def finish(self) -> None:
        if self._work:
            _finish(self._work)
        self.pause()

    def _sharpened(self, artwork: Artwork, whole: Framing, part: Framing | None) -> Work:
        if part is None:
            self._detail = None
        elif not self._detail or (self._detail.framing, self._detail.artwork) != (part, artwork):
            sheet = _Sheet(artwork, part)
            yield from sheet.illustrate()
            yield from sheet.mark(self._overlay)
            self._detail = sheet
        self.changed.emit()
        old = self._overview
        if not old or old.draft or (old.framing, old.artwork) != (whole, artwork):
            sheet = _Sheet(artwork, whole)
            sheet.art = shelf.take(artwork.city, whole.pixels())
            if sheet.art.isNull():
                yield from sheet.illustrate()
                if not artwork.passing:
                    shelf.keep(artwork.city, sheet.art)
            yield from sheet.mark(self._overlay)
            self._overview = _SHARP[artwork] = sheet
            self.changed.emit()

    def _work_a_little(self) -> None:
        until = time.perf_counter() + _SLICE_SECONDS
        for _ in self._work or ():
            if time.perf_counter() > until:
                return
        self.pause()

    def paint(self, painter: QPainter, artwork: Artwork, view: QTransform, wanted: QRegion) -> None:
        """Copy the images to the screen. An image is brought up to date only once it is needed."""
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        if self._detail:
            box = self._detail.on_screen(view)
            rest = wanted - QRegion(box.adjusted(0.49, 0.49, -0.49, -0.49).toRect())
        else:
            rest = wanted
        for sheet, region in ((self._overview, rest), (self._detail, wanted)):
            if sheet and not region.isEmpty():
                stale = sheet.artwork is artwork and sheet.overlay is not self._overlay
                if stale or sheet.shown.isNull():
                    _finish(sheet.mark(self._overlay))
                painter.setClipRegion(region)
                painter.drawImage(sheet.on_screen(view), sheet.shown)
        painter.restore()
