"""The map as a picture for a group's chat, over a key to its warbands. It needs no window."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage, QPainter

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, Standing
from app.engine.exchange.chronicle import dateline, reader_of
from app.engine.service.campaign.overlay import Pin, PinStyle
from app.engine.service.offers import Badge, badge_of
from app.engine.state import State
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.map.art.inks import sharpen
from app.ui.map.pins import paint_pin

_WIDTH, _MARGIN, _TITLE, _ROW, _ACROSS = 1040, 20, 56, 40, 4
"""The key is laid out this wide, and scaled to the map."""


def with_key(city: QImage, state: State, viewer: str | None) -> QImage:
    mode, scale = mode_of(state), city.width() / _WIDTH
    standings = mode.present(state, viewer)
    height = _TITLE + _ROW * -(-len(standings) // _ACROSS) + _MARGIN / 2
    poster = QImage(city.width(), city.height() + round(height * scale), city.format())
    poster.fill(QColor(theme.NIGHT))
    with QPainter(poster) as painter:
        painter.drawImage(0, 0, city)
        sharpen(painter)
        painter.translate(0, city.height())
        painter.scale(scale, scale)
        half = QRectF(_MARGIN, 0, _WIDTH / 2 - _MARGIN, _TITLE)
        name = state.one(Campaign).name
        brush.draw_text(painter, half, name, theme.names(30), theme.CARD, smallest=18)
        about = (
            [dateline(state), mode.points] if any(s.vp for s in standings) else [dateline(state)]
        )
        about += [f"For {reader_of(state, viewer)} alone"] if viewer else []
        half.moveLeft(_WIDTH / 2)
        brush.draw_text(painter, half, " · ".join(about), theme.body(18), theme.GILT, brush.RIGHT)
        pitch = (_WIDTH - _MARGIN) / _ACROSS
        for index, standing in enumerate(standings):
            down, across = divmod(index, _ACROSS)
            box = QRectF(_MARGIN + across * pitch, _TITLE + down * _ROW, pitch - _MARGIN, _ROW)
            _entry(painter, box, badge_of(state, standing.warband), standing)
    return poster


def _entry(painter: QPainter, box: QRectF, warband: Badge, standing: Standing) -> None:
    brush.draw_box(painter, box.adjusted(-6, 2, 8, -2), theme.tint(theme.CARD, 0.07))
    painter.save()
    painter.translate(box.left() + 15, box.center().y())
    painter.scale(0.9, 0.9)
    paint_pin(painter, Pin(warband, PinStyle.DEFENDABLE))
    painter.restore()
    points, figures = "" if standing.vp is None else str(standing.vp), theme.figures(22)
    brush.draw_text(painter, box, points, figures, theme.GILT, brush.RIGHT)
    name = box.adjusted(38, 0, -brush.text_width(points, figures) - 8, 0)
    brush.draw_text(painter, name, warband.name, theme.names(21), theme.CARD, smallest=15)
