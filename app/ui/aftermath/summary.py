"""How a sequence began, and the warband before and after it."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.aftermath.progress import battle_of
from app.engine.aftermath.records import Aftermath, Snapshot, Tone
from app.engine.aftermath.summary import Change, added, changes
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.wording import counted, listed
from app.ui import theme
from app.ui.aftermath.looks import INK_ON_CARD
from app.ui.aftermath.trail import card_face
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, holding, row
from app.ui.kit.panels import Medallion, Parchment


def opening_card(state: State, sequence: Aftermath) -> QWidget:
    """The battle, as this warband saw it."""
    band, result = state.get(Warband, sequence.warband), battle_of(state, sequence)
    if result is None:
        text = "Advances, one sale of wyrdstone, upkeep and the market, until the next battle."
        line = Label(text, theme.body(16), theme.CARD_MUTED, wrap=True)
        picture = Medallion(band.colour, "scales", 56)
        return Parchment(card_face(picture, "The market opens", sequence.title, band.colour, line))
    side = result.side(band.id)
    others = (state.find(Warband, id_) for id_ in result.setup.sides if id_ != band.id)
    names = listed([other.name for other in others if other])
    title, icon = ("A draw", "crossed-swords") if not result.truce else ("A truce", "shaking-hands")
    if result.winners:
        lost = ("Routed", "run") if side.routed else ("Defeat", "skull-crossed-bones")
        title, icon = ("Victory", "laurels") if band.id in result.winners else lost
    down = sum(blow.victim.warband == band.id for blow in result.takedowns)
    foes = {side.warband for side in result.sides} - {band.id}
    theirs = sum(blow.victim.warband in foes for blow in result.takedowns)
    text = f"Against {names}: {down} of {len(side.fielded)} out of action, to their {theirs}."
    loot = [
        *([counted(side.shards, "shard")] if side.shards else []),
        *([f"{side.gold} gc"] if side.gold else []),
        *(item.replace("-", " ") for item in side.items),
    ]
    lines = [Label(text, theme.body(16), theme.CARD_MUTED, wrap=True)]
    if loot:
        text = f"Carried off: {listed(loot)}."
        lines.append(Label(text, theme.bold(17), theme.WYRDSTONE_ON_CARD, wrap=True))
    fallen = [
        f"{blow.victim.name}, by {blow.by.name}" if blow.by else blow.victim.name
        for blow in result.takedowns
        if blow.victim.warband == band.id
    ]
    if fallen:
        lines.append(Label(f"Fell: {'; '.join(fallen)}.", theme.body(16), theme.BLOOD, wrap=True))
    picture = Medallion(band.colour, icon, 64)
    return Parchment(card_face(picture, title, sequence.title, band.colour, *lines))


class _Figure(QWidget):
    def __init__(self, caption: str, icon: str, ink: str, before: int, after: int) -> None:
        super().__init__()
        self._caption, self._icon, self._ink = caption, icon, ink
        self._before, self._after = before, after
        self.setAccessibleName(f"{caption}: {before} before, {after} after")
        self.setFixedHeight(78)

    def paintEvent(self, event: QPaintEvent) -> None:
        box, change = QRectF(self.rect()), self._after - self._before
        with brush.painting(self) as painter:
            brush.draw_box(painter, box, theme.PANEL, theme.RULE)
            top = QRectF(12, 7, box.width() - 24, 22)
            brush.draw_text(painter, top, self._caption, theme.capitals(), theme.MUTED)
            if change:
                ink = theme.WYRDSTONE if change > 0 else theme.BLOOD_ON_DARK
                text = f"{change:+}".replace("-", "−")
                brush.draw_text(painter, top, text, theme.bold(16), ink, brush.RIGHT)
            draw_icon(painter, self._icon, QRectF(12, 38, 26, 26), self._ink)
            words, was = QRectF(46, 30, box.width() - 52, 42), f"{self._before}  ›  "
            brush.draw_text(painter, words, was, theme.body(19), theme.MUTED)
            words.setLeft(words.left() + brush.text_width(was, theme.body(19)))
            after = str(self._after)
            brush.draw_text(painter, words, after, theme.figures(32), self._ink, smallest=16)


class _Roll(QWidget):
    """The roster's lines, each with its experience and what befell it."""

    _PITCH = 34

    def __init__(self, lines: list[Change]) -> None:
        super().__init__()
        self._lines = lines
        self.setFixedHeight(len(lines) * self._PITCH + 16)
        self.setAccessibleName("The roster, before and after")
        told = (f"{line.name}: {', '.join(note for note, _ in line.notes)}" for line in lines)
        self.setAccessibleDescription("\n".join(told))

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            brush.draw_parchment(painter, QRectF(self.rect()))
            for place, line in enumerate(self._lines):
                box = QRectF(16, 8 + place * self._PITCH, self.width() - 32, self._PITCH)
                if place:
                    rule = QRectF(box.x(), box.y(), box.width(), 1)
                    painter.fillRect(rule, theme.tint(theme.CARD_MUTED, 0.22))
                self._line(painter, box, line)

    def _line(self, painter: QPainter, box: QRectF, line: Change) -> None:
        gone = line.xp_after is None
        name = QRectF(box.x(), box.y(), box.width() * 0.27, box.height())
        ink = theme.BLOOD if gone else theme.CARD_TEXT
        brush.draw_text(painter, name, line.name, theme.names(20), ink, smallest=14)
        kind = QRectF(name.right() + 8, box.y(), box.width() * 0.18, box.height())
        brush.draw_text(
            painter, kind, line.type_name, theme.body(15), theme.CARD_MUTED, smallest=13
        )
        xp = QRectF(kind.right() + 4, box.y(), 92, box.height())
        if line.xp_after:
            grew = line.xp_before not in (None, line.xp_after)
            text = f"{line.xp_before} › {line.xp_after} XP" if grew else f"{line.xp_after} XP"
            ink = theme.CARD_TEXT if grew else theme.CARD_MUTED
            brush.draw_text(painter, xp, text, theme.bold(16), ink, brush.RIGHT)
        left = xp.right() + 16
        wanted = [brush.chip_width(note) + 1 for note, _ in line.notes]
        squeeze = min(1.0, (box.right() - left) / max(1, sum(wanted) + 5 * len(wanted)))
        for (note, tone), width in zip(line.notes, wanted, strict=True):
            chip, ink = QRectF(left, box.y() + 5, width * squeeze, 24), INK_ON_CARD[tone]
            fill = ink if tone is Tone.FATAL else theme.tint(ink, 0.12)
            words = theme.CARD if tone is Tone.FATAL else ink
            brush.draw_chip(painter, chip, note, fill=fill, edge=theme.tint(ink, 0.5), ink=words)
            left = chip.right() + 5 * squeeze


def before_and_after(
    state: State, warband: str, before: Snapshot, after: Snapshot, *, secret: bool
) -> QWidget:
    """Of a `secret` treasury, only the change is shown."""
    was, now = before.tally, after.tally
    figures = row(
        _Figure("Gold gained", "two-coins", theme.GOLD, 0, now.gold - was.gold)
        if secret
        else _Figure("Treasury", "two-coins", theme.GOLD, was.gold, now.gold),
        _Figure("Wyrdstone", "crystal-growth", theme.WYRDSTONE, was.shards, now.shards),
        _Figure("Rating", "laurels", theme.TEXT, was.rating, now.rating),
        _Figure("Models", "three-friends", theme.TEXT, was.models, now.models),
    )
    page = column(figures)
    if lines := changes(state, warband, before, after):
        page.addWidget(_Roll(lines))
    if gained := added(before.stash, after.stash):
        text = f"New in the stash: {', '.join(gained)}."
        page.addWidget(Label(text, theme.body(16), theme.MUTED, wrap=True))
    page.addStretch()
    return holding(page)
