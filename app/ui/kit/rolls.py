"""What an action rolled, and what came of it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QVBoxLayout

from app.engine.events import Event, Rolled
from app.ui import theme
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import DiceFaces


def roll_lines(events: Sequence[Event], most: int = 8) -> QVBoxLayout:
    """Dice beside their purpose, and other events as sentences, for the last `most` events."""
    lines = column(gap=6)
    if len(events) > most:
        lines.addWidget(Label(f"… {len(events) - most} earlier", theme.body(14), theme.MUTED))
    for event in events[-most:]:
        if isinstance(event, Rolled):
            plain = event.total == sum(event.faces) and len(event.faces) not in (2, 3)
            words = event.purpose if plain else f"{event.purpose}  ({event.total})"
            dice = DiceFaces(
                event.faces, sides=event.sides, size=30 if len(event.faces) < 7 else 22
            )
            lines.addLayout(row(dice, (Label(words, theme.body(16), theme.MUTED, wrap=True), 1)))
        else:
            lines.addWidget(Label(event.text, theme.bold(17), wrap=True))
    return lines
