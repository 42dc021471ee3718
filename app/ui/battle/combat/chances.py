"""The rolls that an attack needs, and its five chances."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from app.engine.battle.combat.blows import Attack, Blow, Guard, Outcome
from app.engine.battle.combat.charts import need_in_words
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE
from app.ui import theme
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush

_LOOKS = {
    Outcome.UNHARMED: ("#7F8C7A", "round-shield"),
    Outcome.WOUNDED: ("#C9B37E", "bandage-roll"),
    Outcome.KNOCKED_DOWN: (theme.AMBER, "falling"),
    Outcome.STUNNED: ("#8FB0D4", "star-swirl"),
    Outcome.OUT_OF_ACTION: ("#D43A30", "skull-crossed-bones"),
}


def percentage(chance: Fraction) -> str:
    """To one decimal, but never rounded to a certainty or an impossibility."""
    if chance.denominator == 1:
        return f"{100 * chance}%"
    figure = f"{float(100 * chance):.1f}"
    return {"0.0": "<0.1", "100.0": ">99.9"}.get(figure, figure) + "%"


class Chances(QWidget):
    """Five percentages over one bar. After a roll, the one that came true stands out."""

    def __init__(self, *, low: bool) -> None:
        super().__init__()
        self.odds: Mapping[Outcome, Fraction] = {}
        self.rolled: Outcome | None = None
        self.setAccessibleName("Chances")
        self.setFixedHeight(80 if low else 104)

    def show_odds(self, odds: Mapping[Outcome, Fraction], rolled: Outcome | None = None) -> None:
        self.odds, self.rolled = odds, rolled
        chances = (f"{outcome.words} {percentage(chance)}" for outcome, chance in odds.items())
        self.setAccessibleDescription(", ".join(chances))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() - 4 * 8) / len(Outcome)
        with brush.painting(self) as painter:
            for outcome, chance in self.odds.items():
                tile = QRectF(outcome * (width + 8), 0, width, self.height() - 16)
                self._paint_tile(painter, tile, outcome, chance)
            self._paint_bar(painter, QRectF(0, self.height() - 10, self.width(), 10))

    def _paint_tile(
        self, painter: QPainter, box: QRectF, outcome: Outcome, chance: Fraction
    ) -> None:
        colour, icon = _LOOKS[outcome]
        came_true = outcome is self.rolled
        painter.setOpacity(1 if came_true or (chance and self.rolled is None) else 0.4)
        brush.draw_box(painter, box, theme.INK)
        glow = brush.fading(
            box, theme.tint(colour, 0.04), theme.tint(colour, 0.5 if came_true else 0.2)
        )
        edge = theme.tint(colour, 1 if came_true else 0.5)
        brush.draw_box(painter, box, glow, edge, width=2.5 if came_true else 1)
        figure = box.adjusted(6, 3, -6, -30)
        font = theme.figures(round(box.height() * 0.48))
        brush.draw_text(
            painter, figure, percentage(chance), font, theme.TEXT, brush.CENTRE, smallest=26
        )
        words = outcome.words.capitalize()
        left = box.center().x() - (brush.text_width(words, theme.bold(17)) + 24) / 2
        draw_icon(painter, icon, QRectF(left, box.bottom() - 28, 18, 18), colour)
        label = QRectF(left + 24, box.bottom() - 31, box.right() - left - 24, 24)
        brush.draw_text(painter, label, words, theme.bold(17), theme.TEXT, smallest=13)
        painter.setOpacity(1)

    def _paint_bar(self, painter: QPainter, box: QRectF) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(box, 6, 6)
        painter.setClipPath(outline)
        left = box.x()
        for outcome, chance in self.odds.items():
            part = QRectF(left, box.y(), box.width() * float(chance), box.height())
            base = QColor(_LOOKS[outcome][0])
            painter.fillRect(part, brush.fading(box, base.lighter(110), base.darker(125)))
            left = part.right()


_HEADINGS = ("Attacks", "Strength", "To hit", "Parry", "To wound", "Save", "Stuns", "Out")
_HEAD, _ROW, _TIGHTEST_ROW = 24, 30, 21


def _injury_need(blow: Blow, outcome: Outcome) -> int:
    rows = (blow.injuries[min(6, max(1, face + blow.injury_bonus)) - 1] for face in range(1, 7))
    return next((face for face, row in enumerate(rows, 1) if row >= outcome), IMPOSSIBLE)


def _figure(need: int) -> str:
    return {AUTOMATIC: "sure", IMPOSSIBLE: "–"}.get(need) or need_in_words(need)


def rolls_needed(blow: Blow, guard: Guard) -> tuple[str, ...]:
    """One line under the headings."""
    parried = guard.parries and blow.parryable and blow.to_hit > AUTOMATIC
    stuns, out = _injury_need(blow, Outcome.STUNNED), _injury_need(blow, Outcome.OUT_OF_ACTION)
    saves = [need for need in (blow.save, *guard.wards) if need < IMPOSSIBLE]
    if guard.helpless:
        return str(blow.attacks), str(blow.strength), "sure", "–", "sure", "–", "–", "sure"
    return (
        str(blow.attacks),
        str(blow.strength),
        _figure(blow.to_hit) + (" re-roll" if blow.rerolls_misses and 1 < blow.to_hit < 7 else ""),
        ("re-roll" if guard.rerolls_parries else "yes") if parried else "–",
        _figure(blow.to_wound),
        ", ".join(map(_figure, saves)) or "–",
        "–" if guard.floored or stuns == out or guard.stun_save == AUTOMATIC else _figure(stuns),
        "sure" if guard.floored else _figure(out),
    )


class Needs(QWidget):
    """A line for each weapon, for players who would rather throw and read their own dice."""

    def __init__(self, *, low: bool) -> None:
        super().__init__()
        self._least = 2 * (_TIGHTEST_ROW if low else _ROW)
        self.lines: Sequence[tuple[str, tuple[str, ...]]] = ()
        self.setAccessibleName("Rolls needed")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_attack(self, attack: Attack) -> None:
        blows = (blow for blow in attack.blows if blow.attacks)
        self.lines = [(blow.name, rolls_needed(blow, attack.guard)) for blow in blows]
        spoken = (
            f"{name}: {', '.join(map(' '.join, zip(_HEADINGS, cells, strict=True)))}"
            for name, cells in self.lines
        )
        self.setAccessibleDescription(". ".join(spoken))
        self.updateGeometry()
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(600, _HEAD + max(self._least, _TIGHTEST_ROW * len(self.lines)) + 6)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        first = box.width() * 0.21
        width = (box.width() - first) / len(_HEADINGS)
        height = (box.height() - _HEAD - 6) / max(1, len(self.lines))
        size = 30 if height > _ROW else min(22, int(height) - 2)
        with brush.painting(self) as painter:
            brush.draw_box(painter, box, theme.INK, theme.RULE)
            for place, heading in enumerate(_HEADINGS):
                cell = QRectF(first + place * width, 3, width, _HEAD)
                brush.draw_text(
                    painter, cell, heading, theme.capitals(11), theme.GOLD, brush.CENTRE
                )
            for number, (name, cells) in enumerate(self.lines):
                top = _HEAD + 2 + number * height
                painter.fillRect(QRectF(10, top, box.width() - 20, 1), QColor(theme.RULE))
                line = QRectF(12, top, first - 12, height)
                brush.draw_text(painter, line, name, theme.bold(min(18, size)), smallest=13)
                for place, text in enumerate(cells):
                    font = theme.figures(size) if text[0].isdigit() else theme.bold(17)
                    ink = theme.FAINT if text == "–" else theme.TEXT
                    cell = QRectF(first + place * width, top, width, height)
                    brush.draw_text(painter, cell, text, font, ink, brush.CENTRE, smallest=14)
