"""Where a map can come from: a picture, a map file, or the generator."""

import random
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QImageWriter, QPainter

from app.engine.city.atlas import CityMap
from app.engine.city.map_file import SUFFIX, read_map
from app.engine.city.records import FEWEST_STREETS, MOST_PLACES, City, picture_digest
from app.engine.errors import FileError, Refusal
from app.engine.wording import LONGEST_NAME
from app.ui import theme
from app.ui.kit import pickers
from app.ui.kit.buttons import Emphasis
from app.ui.kit.forms import field, number_box, text_box
from app.ui.kit.layouts import row
from app.ui.kit.sheets import NoteSheet, Sheet, SheetStack
from app.ui.kit.work import work_behind_sheet

MAP_FILES = f"Wyrdtable maps (*{SUFFIX})"
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_PICTURES = f"Pictures ({' '.join(f'*{suffix}' for suffix in _PICTURE_SUFFIXES)})"
DROPPED = (SUFFIX, *_PICTURE_SUFFIXES)
"""The endings of the files that are the map editor's when dropped on the window."""
_MOST_MEGAPIXELS = 100
_MOST_MEGABYTES = 400
_LONGEST_SIDE = 4096
_THINNEST = 10
_LARGEST_PNG = 3_000_000

Taker = Callable[[CityMap], object]


def _jpeg_is_whole(data: bytes) -> bool:
    """Qt paints the missing end of a JPEG grey and reports nothing, so look for its end marker."""
    at = 2
    while data[at : at + 1] == b"\xff" and data[at + 1 : at + 2] not in (b"\xda", b""):
        padding = data[at + 1] == 0xFF
        at += 1 if padding else 2 + int.from_bytes(data[at + 2 : at + 4])
    return data.find(b"\xff\xd9", at) > 0


def _decoded(data: bytes, name: str) -> QImage:
    """A picture, upright and no larger than a screen can use."""
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)
    kind = bytes(reader.format().data())
    if kind not in (b"png", b"jpeg", b"webp"):
        raise FileError(f"{name} is not a PNG, JPEG or WebP picture.")
    size = reader.size()
    if (megapixels := size.width() * size.height() / 1e6) > _MOST_MEGAPIXELS:
        raise FileError(
            f"{name} has {megapixels:,.1f} megapixels, and the limit is {_MOST_MEGAPIXELS}."
        )
    if max(size.width(), size.height()) > _LONGEST_SIDE:
        smaller = size.scaled(_LONGEST_SIDE, _LONGEST_SIDE, Qt.AspectRatioMode.KeepAspectRatio)
        reader.setScaledSize(smaller.expandedTo(QSize(1, 1)))
    # Qt's own limit would call a sound PNG of 70 megapixels unreadable.
    QImageReader.setAllocationLimit(8 * _MOST_MEGAPIXELS)
    image = reader.read()
    if image.isNull() or (kind == b"jpeg" and not _jpeg_is_whole(data)):
        raise FileError(f"{name} is damaged or cut short.")
    if max(image.width(), image.height()) > _THINNEST * min(image.width(), image.height()):
        raise FileError(f"{name} is too thin for a map: {size.width()} by {size.height()} pixels.")
    return image


def _encoded(image: QImage, *, photograph: bool) -> bytes:
    """The pixels alone, so that a shared map does not carry where the photograph was taken."""
    flat = QImage(image.size(), QImage.Format.Format_RGB32)
    flat.fill(QColor(theme.MAP))
    with QPainter(flat) as painter:
        painter.drawImage(flat.rect(), image)
    for kind in (b"jpeg",) if photograph else (b"png", b"jpeg"):
        buffer = QBuffer()
        writer = QImageWriter(buffer, kind)
        writer.setQuality(88 if kind == b"jpeg" else -1)
        writer.write(flat)
        if buffer.size() < _LARGEST_PNG:
            break
    return bytes(buffer.data().data())


def map_from_picture(path: Path) -> CityMap:
    """An empty map on a picture."""
    name = f"“{path.name}”"
    try:
        if path.stat().st_size > _MOST_MEGABYTES * 1_000_000:
            raise FileError(f"{name} is over the limit of {_MOST_MEGABYTES} MB for a picture.")
        data = path.read_bytes()
    except OSError as error:
        raise FileError(f"{name} could not be read: {error.strerror}.") from error
    image = _decoded(data, name)
    picture = _encoded(image, photograph=not data.startswith(b"\x89PNG"))
    page = image.size().toSizeF().scaled(1040, 1040, Qt.AspectRatioMode.KeepAspectRatio)
    city = City(
        name=path.stem.encode(errors="replace").decode()[:LONGEST_NAME],
        width=round(page.width(), 1),
        height=round(page.height(), 1),
        picture=picture_digest(picture),
    )
    return CityMap(city, picture)


def map_from_file(path: Path) -> tuple[CityMap, str]:
    """A map file, with its picture tried and its outlines repaired, and what the repair lost."""
    from app.engine.city.drafting import mend_outlines

    found = read_map(path)
    picture = found.picture
    if picture:
        image = _decoded(picture, f"The picture in “{path.name}”")
        if max(image.width(), image.height()) == _LONGEST_SIDE and len(picture) > 4 * _LARGEST_PNG:
            picture = _encoded(image, photograph=True)
    try:
        mended = mend_outlines(found.city)
    except Refusal as refusal:
        raise FileError(f"“{path.name}” cannot be used. {refusal.reason}") from refusal
    return CityMap(mended.city.but(picture=picture_digest(picture)), picture), mended.remark


def read(sheets: SheetStack, path: Path, take: Taker) -> None:
    """A picture or a map file, by its ending."""

    def take_and_tell(found: tuple[CityMap, str]) -> None:
        drawn, lost = found
        take(drawn)
        if lost:
            sheets.push(NoteSheet("The map was repaired", lost))

    if path.suffix.lower() in _PICTURE_SUFFIXES:
        work_behind_sheet(sheets, "Reading the picture…", lambda: map_from_picture(path), take)
    else:
        work_behind_sheet(sheets, "Reading the map…", lambda: map_from_file(path), take_and_tell)


def ask_for_picture(sheets: SheetStack, take: Taker) -> None:
    if path := pickers.file_to_open(sheets, "A picture of your map", _PICTURES):
        work_behind_sheet(sheets, "Reading the picture…", lambda: map_from_picture(path), take)


def ask_for_file(sheets: SheetStack, take: Taker) -> None:
    if path := pickers.file_to_open(sheets, "Open a map", MAP_FILES):
        read(sheets, path, take)


def ask_for_new_city(sheets: SheetStack, take: Taker) -> None:
    sheet = Sheet(
        "Generate a city",
        "It comes with a wall, a river, camps and special streets. About eight streets for each "
        "warband make a good war. The same size and seed always give the same city.",
    )
    name = text_box(hint="The Nameless City")
    name.setMaxLength(LONGEST_NAME)
    streets = number_box(32, FEWEST_STREETS, MOST_PLACES)
    seed = number_box(random.randint(1, 9999), 1, 999_999)
    sheet.body.addLayout(
        row((field("Name", name), 2), field("Streets", streets), field("Seed", seed))
    )
    sheet.first_focus = streets
    streets.selectAll()

    def generate() -> None:
        from app.engine.city.generator import generate_city

        wanted = streets.value(), seed.value(), name.text().strip()
        sheet.dismiss()
        work_behind_sheet(
            sheets, "Raising the city…", lambda: CityMap(generate_city(*wanted)), take
        )

    sheet.add_button("Generate", generate, Emphasis.GREEN)
    sheets.push(sheet)
