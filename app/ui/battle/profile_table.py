"""A model's characteristics as a small table on parchment."""

from collections.abc import Collection, Mapping

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from app.engine.battle.records import Fighter
from app.engine.content.profile import CHARACTERISTICS
from app.ui import theme
from app.ui.battle.card_art import draw_kept
from app.ui.kit import brushwork as brush

_HEAD = 0.36
"""The headings' share of the height."""


def figures_of(fighter: Fighter, wyrdcry: bool) -> dict[str, int | str]:
    """By heading, and none for a model that is only a name. W is what it has left."""
    if wyrdcry:
        return {
            "Health": fighter.health,
            "Damage": fighter.damage,
            "Bravery": f"{fighter.bravery}+",
        }
    profile = fighter.profile.but(W=fighter.wounds_left) if fighter.profile else None
    return {name: profile.of(name) for name in CHARACTERISTICS} if profile else {}


def draw_profile(
    painter: QPainter, box: QRectF, figures: Mapping[str, object], hurt: Collection[str] = ()
) -> None:
    """`figures` are by heading. Those under the `hurt` headings are red."""
    cells = tuple((heading, str(figure), heading in hurt) for heading, figure in figures.items())
    draw_kept(painter, box, _draw_table, cells)


def _draw_table(painter: QPainter, box: QRectF, cells: tuple[tuple[str, str, bool], ...]) -> None:
    head = QRectF(0, 0, box.width(), round(box.height() * _HEAD))
    brush.draw_box(painter, box, "#FBF5E4", theme.CARD_TEXT, radius=4)
    brush.draw_box(painter, head, theme.CARD_TEXT, radius=4)
    painter.fillRect(head.adjusted(0, 10, 0, 0), QColor(theme.CARD_TEXT))
    width, font = box.width() / len(cells), theme.figures(round(box.height() / 2))
    for place, (heading, figure, hurt) in enumerate(cells):
        title = QRectF(place * width, 0, width, head.height())
        brush.draw_text(painter, title, heading, theme.bold(15), theme.CARD, brush.CENTRE)
        cell = QRectF(title.x() + 1, head.bottom(), width - 2, box.height() - head.height())
        ink = theme.BLOOD if hurt else theme.CARD_TEXT
        brush.draw_text(painter, cell, figure, font, ink, brush.CENTRE, smallest=10)
        if place:
            rule = QRectF(title.x(), cell.y(), 1, cell.height() - 1)
            painter.fillRect(rule, theme.tint(theme.CARD_MUTED, 0.4))
