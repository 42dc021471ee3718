import struct
import zlib

import pytest
from PySide6.QtGui import QImage

from app.engine.city.atlas import CityMap, ruined_city
from app.engine.city.map_file import map_bytes
from app.engine.city.records import City, Place
from app.engine.errors import FileError
from app.engine.service.campaign.overlay import Overlay
from app.ui.map.picture import map_image
from app.ui.map_editor.sources import map_from_file, map_from_picture
from tests.ui.map_editor.drawing import paint_picture

pytestmark = pytest.mark.usefixtures("qapp")


def red_corner(drawn):
    image = map_image(drawn.city, Overlay(), drawn.picture, width=90)
    corners = {"top left": (9, 9), "top right": (80, 9)}
    return [name for name, at in corners.items() if image.pixelColor(*at).green() < 90]


@pytest.mark.parametrize("ending", ["png", "jpg", "webp"])
def test_each_kind_of_picture_becomes_a_map_of_its_shape(tmp_path, ending):
    drawn = map_from_picture(paint_picture(tmp_path / f"Our town.{ending}"))
    assert drawn.city.name == "Our town"
    assert drawn.city.width / drawn.city.height == pytest.approx(1.5, abs=0.01)
    assert red_corner(drawn) == ["top left"]


def test_a_photograph_is_turned_upright_and_loses_its_camera_s_notes(tmp_path):
    path = paint_picture(tmp_path / "photo.jpg")
    turn_right = b"Exif\0\0MM\0*" + struct.pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    jpeg = path.read_bytes()
    path.write_bytes(
        b"\xff\xd8\xff\xe1" + struct.pack(">H", len(turn_right) + 2) + turn_right + jpeg[2:]
    )
    drawn = map_from_picture(path)
    assert drawn.city.height > drawn.city.width
    assert red_corner(drawn) == ["top right"]
    assert b"Exif" not in drawn.picture


def test_a_large_picture_is_kept_scaled_down(tmp_path):
    drawn = map_from_picture(paint_picture(tmp_path / "wide.jpg", 8192, 1000))
    assert QImage.fromData(drawn.picture).size().toTuple() == (4096, 500)


def test_a_picture_over_100_megapixels_is_refused_before_it_is_decoded(tmp_path):
    path = paint_picture(tmp_path / "vast.png")
    png = path.read_bytes()
    header = b"IHDR" + struct.pack(">II", 12_000, 9_000) + png[24:29]
    path.write_bytes(png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:])
    with pytest.raises(FileError, match=r"108\.0 megapixels, and the limit is 100"):
        map_from_picture(path)


@pytest.mark.qt_log_ignore("libpng|Corrupt JPEG|QWebpHandler", extend=True)
@pytest.mark.parametrize("ending", ["png", "jpg", "webp"])
def test_a_picture_that_is_cut_short_is_refused(tmp_path, ending):
    path = paint_picture(tmp_path / f"half.{ending}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 2 // 3])
    with pytest.raises(FileError, match=f"“half.{ending}” is damaged or cut short"):
        map_from_picture(path)


def test_a_map_file_with_a_damaged_picture_is_refused(tmp_path):
    path = tmp_path / "ours.wyrdmap"
    path.write_bytes(map_bytes(CityMap(ruined_city(), b"no picture")))
    with pytest.raises(FileError, match=r"The picture in “ours\.wyrdmap” is not a PNG"):
        map_from_file(path)


def test_a_self_crossing_outline_in_a_map_file_is_repaired(tmp_path):
    knot = Place(id="1", at=(50, 140), outline=((0, 0), (300, 150), (300, 0), (0, 300)))
    path = tmp_path / "knot.wyrdmap"
    path.write_bytes(map_bytes(CityMap(City(places=(knot,)))))
    mended, lost = map_from_file(path)
    assert set(mended.city.place("1").outline) == {(0, 0), (200, 100), (0, 300)}
    assert "street 1 crossed itself" in lost
