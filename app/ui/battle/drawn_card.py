"""The large card of the model that is acting."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from app.engine.battle.model_card import CardLine, LineKind, ModelCard
from app.engine.battle.records import Condition, Fighter, Remark
from app.engine.battle.view import BattleView
from app.engine.wording import counted
from app.ui import theme
from app.ui.battle.card_art import CARD, GLOW, PICTURE, draw_card_face, draw_kept
from app.ui.battle.lettering import draw_title
from app.ui.battle.profile_table import draw_profile, figures_of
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
}
_MELEE = "In melee, it and the enemies touching it strike by Initiative. Its friends do not."
_TABLE = QRectF(16, 234, 288, 64)
_LINE_SIZES = ((19, 25.0), (17, 22.0), (15, 18.0), (13, 15.0))
"""Sizes of type, each with the least height of a row."""


class _Row(NamedTuple):
    kind: LineKind | None
    name: str
    detail: str = ""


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
        self.warnings: tuple[str, ...] = ()
        self._wyrdcry = False

    def sizeHint(self) -> QSize:
        return WITH_GLOW.size().toSize()

    def show_view(self, view: BattleView) -> None:
        if (card := view.card) is None:
            return
        fighter, shards = card.fighter, view.shards.get(card.fighter.id)
        burden = f"Carries {counted(shards, 'shard')}" if shards else ""
        warnings = tuple(filter(None, (fighter.reminder, burden)))
        shown = card, _remark(view, fighter), warnings, view.battle.rules.system.counts_damage
        if shown != (self.card, self.remark, self.warnings, self._wyrdcry):
            self.card, self.remark, self.warnings, self._wyrdcry = shown
            self.setAccessibleName(f"Acting: {fighter.name}")
            self.setAccessibleDescription(". ".join(filter(None, (self.remark, *warnings))))
            lines = [f"{line.name} {line.detail}" for line in card.lines]
            self.setToolTip(tip("\n".join([*lines, *[_MELEE] * (not self._wyrdcry)])))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.card is None or self.card.side is None:
            return
        card, side, fighter = self.card, self.card.side, self.card.fighter
        columns = figures_of(fighter, self._wyrdcry)
        # A model that is only a name gives the room to its picture.
        drop = 0 if card.lines or card.save else 84 if columns else 132
        with brush.painting(self) as painter:
            fit_card(painter, QRectF(self.rect()))
            art = side.colour, side.emblem, card.portrait, PICTURE.height() + drop
            draw_kept(painter, WITH_GLOW, draw_card_face, *art)
            if self.remark:
                _draw_banner(painter, 0, self.remark, theme.GLOW)
            for place, warning in enumerate(self.warnings, bool(self.remark)):
                _draw_banner(painter, place, warning, theme.AMBER)
            painter.translate(0, drop)
            _draw_names(painter, fighter, side.name, side.colour)
            if columns:
                draw_profile(painter, _TABLE, columns, ("W", "Damage") if fighter.damage else ())
            top = _TABLE.bottom() + 6 if columns else _TABLE.top() + 4
            _draw_lines(painter, card.lines, QRectF(18, top, 218 if card.save else 284, 394 - top))
            if card.save:
                _draw_save(painter, card.save)


def _draw_banner(painter: QPainter, place: int, words: str, ink: str) -> None:
    banner = QRectF(PICTURE.x(), PICTURE.y() + 28 * place, PICTURE.width(), 27)
    brush.draw_box(painter, banner, theme.tint(theme.NIGHT, 0.88), radius=5)
    inside = banner.adjusted(6, 0, -6, 0)
    brush.draw_text(painter, inside, words, theme.bold(16), ink, brush.CENTRE, smallest=12)


def _draw_names(painter: QPainter, fighter: Fighter, warband: str, colour: str) -> None:
    rank = "Leader" if fighter.leader else fighter.rank.replace("-", " ")
    width = brush.text_width(rank, theme.capitals()) + 24
    plate = QRectF(160 - width / 2, 140, width, 22)
    brush.draw_box(painter, plate, QColor(colour).darker(460), theme.GILT, radius=3)
    brush.draw_text(painter, plate, rank, theme.capitals(), theme.GILT, brush.CENTRE)
    name, line = QRectF(14, 164, 292, 46), QRectF(14, 208, 292, 22)
    draw_title(painter, name, fighter.name, 42)
    tells_more = fighter.nicknamed or fighter.type_name not in fighter.name
    words = f"{fighter.caption} · {warband}" if tells_more else warband
    ink = QColor(colour).darker(115)
    brush.draw_text(painter, line, words, theme.bold(18), ink, brush.CENTRE, smallest=13)


def _draw_lines(painter: QPainter, lines: tuple[CardLine, ...], box: QRectF) -> None:
    """In the largest type at which everything fits; failing that, with the last rows run on."""
    for size, pitch in _LINE_SIZES:
        rows = [row for line in lines for row in _wrapped(line, size, box.width() - size - 9)]
        if len(rows) * pitch <= box.height():
            break
    else:
        rows = _squeezed(lines, int(box.height() // pitch))
    pitch = min(pitch + 3, box.height() / max(1, len(rows)))
    for index, (kind, name, detail) in enumerate(rows):
        place = QRectF(box.x(), box.y() + index * pitch, box.width(), pitch)
        icon = QRectF(place.x(), place.center().y() - size / 2 - 1, size + 2, size + 2)
        if kind:
            draw_icon(painter, _ICONS[kind], icon, theme.CARD_TEXT)
        place.setLeft(icon.right() + 7)
        brush.draw_text(painter, place, name, theme.bold(size), theme.CARD_TEXT, smallest=13)
        place.setLeft(place.x() + brush.text_width(name, theme.bold(size)) + 8)
        if detail and place.width() > 30:
            font = theme.body(max(13, size - 3))
            brush.draw_text(painter, place, detail, font, theme.CARD_MUTED, smallest=12)


@lru_cache(maxsize=256)
def _wrapped(line: CardLine, size: int, width: float) -> tuple[_Row, ...]:
    """A list of names, broken after its commas. Only the first row has the icon."""
    texts: list[str] = []
    for name in line.name.split(", "):
        if texts and brush.text_width(f"{texts[-1]}, {name}", theme.bold(size)) <= width:
            texts[-1] += f", {name}"
        else:
            texts.append(name)
    return (_Row(line.kind, texts[0], line.detail), *(_Row(None, text) for text in texts[1:]))


def _squeezed(lines: tuple[CardLine, ...], room: int) -> list[_Row]:
    """A row for each line while they last, and the rest on the last row."""
    rows = [_Row(line.kind, line.name, line.detail) for line in lines]
    if len(rows) > room:
        rest = ", ".join(row.name for row in rows[room - 1 :])
        rows[room - 1 :] = [_Row(rows[room - 1].kind, rest)]
    return rows


def _draw_save(painter: QPainter, save: int) -> None:
    shield = QRectF(240, 308, 62, 78)
    painter.fillPath(brush.shield_outline(shield), QColor(theme.CARD_TEXT))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.setPen(QPen(theme.tint(theme.CARD, 0.5), 1))
    painter.drawPath(brush.shield_outline(shield.adjusted(4, 4, -4, -5)))
    label, figure = QRectF(241, 321, 62, 16), QRectF(240, 334, 62, 36)
    brush.draw_text(painter, label, "Save", theme.capitals(11), theme.CARD, brush.CENTRE)
    brush.draw_text(painter, figure, f"{save}+", theme.figures(32), theme.CARD, brush.CENTRE)
