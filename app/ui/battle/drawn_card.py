"""The large card of the model that is acting."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.engine.battle.model_card import CardLine, LineKind, ModelCard
from app.engine.battle.records import Condition, Fighter, Remark
from app.engine.battle.view import BattleView
from app.engine.content.profile import CHARACTERISTICS
from app.ui import theme
from app.ui.battle.card_art import CARD, GLOW, PICTURE, draw_card_face, draw_kept
from app.ui.battle.lettering import draw_title
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import tip

WITH_GLOW = CARD.adjusted(-GLOW, -GLOW, GLOW, GLOW)

_ICONS = {
    LineKind.BLADE: "broadsword",
    LineKind.DAGGER: "plain-dagger",
    LineKind.BOW: "crossbow",
    LineKind.GUN: "pistol-gun",
    LineKind.ARMOUR: "breastplate",
    LineKind.SKILLS: "scroll-quill",
    LineKind.RULES: "scroll-unfurled",
    LineKind.OTHER: "cog",
}
_REMARKS = {
    Remark.STOOD_UP: "Stands up: half move, no charge, strikes last",
    Remark.TURNED_OVER: "Was stunned: now only knocked down",
    Remark.FREE_ACTION: "Free action: no second shot if it reloads",
    Remark.RESUMED: "Carries on: what was declared stands",
    Remark.PANICKED: "Panics: −1 Fight and Shoot this round",
}
_MELEE = "In melee, it and the enemies touching it strike by Initiative. Its friends do not."
_TABLE = QRectF(16, 234, 288, 64)


def fit_card(painter: QPainter, area: QRectF) -> None:
    """Go over to the large card's own coordinates, as large as the area allows."""
    zoom = min(area.width() / WITH_GLOW.width(), area.height() / WITH_GLOW.height())
    painter.translate(area.center())
    painter.scale(zoom, zoom)
    painter.translate(-CARD.center())


def _remark(view: BattleView, fighter: Fighter) -> str:
    remark = view.progress.remark
    if not fighter.in_play:
        return fighter.state.capitalize()
    if fighter.condition is not Condition.STANDING and remark is not Remark.TURNED_OVER:
        return f"{fighter.condition.capitalize()}: the activation is over"
    if view.interrupting and remark in (Remark.FREE_ACTION, Remark.RESUMED):
        return f"Free action: interrupts {view.interrupting}"
    if remark is Remark.NONE and fighter in view.holders:
        return "Takes the free action"
    return _REMARKS.get(remark, "")


class DrawnCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.card: ModelCard | None = None
        self.remark = ""
        self._wyrdcry = False

    def sizeHint(self) -> QSize:
        return WITH_GLOW.size().toSize()

    def show_view(self, view: BattleView) -> None:
        card = view.card
        shown = card, _remark(view, card.fighter) if card else "", view.battle.rules.is_wyrdcry
        if card and shown != (self.card, self.remark, self._wyrdcry):
            self.card, self.remark, self._wyrdcry = shown
            self.setAccessibleName(f"Acting: {card.fighter.name}")
            lines = [f"{line.name} {line.detail}" for line in card.lines]
            self.setToolTip(tip("\n".join([*lines, *[_MELEE] * (not self._wyrdcry)])))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.card is None or self.card.side is None:
            return
        card, side, fighter = self.card, self.card.side, self.card.fighter
        columns = self._columns(fighter)
        # A model that is only a name gives the room to its picture.
        drop = 0 if card.lines or card.save else 84 if columns else 132
        with brush.painting(self) as painter:
            fit_card(painter, QRectF(self.rect()))
            art = side.colour, side.emblem, card.portrait, PICTURE.height() + drop
            draw_kept(painter, WITH_GLOW, draw_card_face, *art)
            if self.remark:
                banner = QRectF(PICTURE.x(), PICTURE.y(), PICTURE.width(), 27)
                brush.draw_box(painter, banner, theme.tint(theme.NIGHT, 0.88), radius=5)
                words, font = banner.adjusted(6, 0, -6, 0), theme.bold(16)
                brush.draw_text(
                    painter, words, self.remark, font, theme.GLOW, brush.CENTRE, smallest=12
                )
            painter.translate(0, drop)
            _draw_names(painter, fighter, side.name, side.colour)
            if columns:
                _draw_profile(painter, columns)
            top = _TABLE.bottom() + 6 if columns else _TABLE.top() + 4
            _draw_lines(painter, card.lines, QRectF(18, top, 218 if card.save else 284, 394 - top))
            if card.save:
                _draw_save(painter, card.save)

    def _columns(self, fighter: Fighter) -> list[tuple[str, str]]:
        if self._wyrdcry:
            figures = str(fighter.health), str(fighter.damage), f"{fighter.bravery}+"
            return list(zip(("Health", "Damage", "Bravery"), figures, strict=True))
        profile = fighter.profile.but(W=fighter.wounds_left) if fighter.profile else None
        return [(name, str(profile.of(name))) for name in CHARACTERISTICS] if profile else []


def _draw_names(painter: QPainter, fighter: Fighter, warband: str, colour: str) -> None:
    rank = "Leader" if fighter.leader else fighter.rank.replace("-", " ")
    width = brush.text_width(rank, theme.capitals()) + 24
    plate = QRectF(160 - width / 2, 140, width, 22)
    brush.draw_box(painter, plate, QColor(colour).darker(460), theme.GILT, radius=3)
    brush.draw_text(painter, plate, rank, theme.capitals(), theme.GILT, brush.CENTRE)
    name, line = QRectF(14, 164, 292, 46), QRectF(14, 208, 292, 22)
    draw_title(painter, name, fighter.name, 42)
    words = f"{fighter.caption} of {warband}"
    ink = QColor(colour).darker(115)
    brush.draw_text(painter, line, words, theme.bold(18), ink, brush.CENTRE, smallest=13)


def _draw_table(painter: QPainter, box: QRectF, headings: tuple[str, ...]) -> None:
    brush.draw_box(painter, box, "#FBF5E4", theme.CARD_TEXT, radius=4)
    brush.draw_box(painter, QRectF(0, 0, box.width(), 23), theme.CARD_TEXT, radius=4)
    painter.fillRect(QRectF(0, 12, box.width(), 11), QColor(theme.CARD_TEXT))
    width = box.width() / len(headings)
    for index, heading in enumerate(headings):
        cell = QRectF(index * width, 0, width, 23)
        brush.draw_text(painter, cell, heading, theme.bold(15), theme.CARD, brush.CENTRE)
        if index:
            painter.setPen(QPen(theme.tint(theme.CARD_MUTED, 0.4), 1))
            painter.drawLine(cell.bottomLeft(), QPointF(cell.x(), box.bottom() - 1))


def _draw_profile(painter: QPainter, columns: list[tuple[str, str]]) -> None:
    draw_kept(painter, _TABLE, _draw_table, tuple(heading for heading, _ in columns))
    width, font = _TABLE.width() / len(columns), theme.figures(32)
    for index, (_, figure) in enumerate(columns):
        cell = QRectF(_TABLE.x() + index * width + 1, _TABLE.y() + 23, width - 2, 41)
        brush.draw_text(painter, cell, figure, font, theme.CARD_TEXT, brush.CENTRE, smallest=10)


def _draw_lines(painter: QPainter, lines: tuple[CardLine, ...], box: QRectF) -> None:
    room = int(box.height() // 18)
    if len(lines) > room:
        rest = ", ".join(line.name for line in lines[room - 1 :])
        lines = (*lines[: room - 1], CardLine(lines[room - 1].kind, rest))
    pitch = min(28.0, box.height() / max(1, len(lines)))
    size = 19 if pitch > 26 else 17 if pitch > 21 else 15
    for index, line in enumerate(lines):
        place = QRectF(box.x(), box.y() + index * pitch, box.width(), pitch)
        icon = QRectF(place.x(), place.center().y() - size / 2 - 1, size + 2, size + 2)
        draw_icon(painter, _ICONS[line.kind], icon, theme.CARD_TEXT)
        place.setLeft(icon.right() + 7)
        brush.draw_text(painter, place, line.name, theme.bold(size), theme.CARD_TEXT, smallest=13)
        place.setLeft(place.x() + brush.text_width(line.name, theme.bold(size)) + 8)
        if line.detail and place.width() > 30:
            font = theme.body(size - 3 if size > 16 else 13)
            brush.draw_text(painter, place, line.detail, font, theme.CARD_MUTED, smallest=12)


def _draw_save(painter: QPainter, save: int) -> None:
    shield = QRectF(240, 308, 62, 78)
    painter.fillPath(brush.shield_outline(shield), QColor(theme.CARD_TEXT))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(theme.tint(theme.CARD, 0.5), 1))
    painter.drawPath(brush.shield_outline(shield.adjusted(4, 4, -4, -5)))
    label, figure = QRectF(241, 321, 62, 16), QRectF(240, 334, 62, 36)
    brush.draw_text(painter, label, "Save", theme.capitals(11), theme.CARD, brush.CENTRE)
    brush.draw_text(painter, figure, f"{save}+", theme.figures(32), theme.CARD, brush.CENTRE)
