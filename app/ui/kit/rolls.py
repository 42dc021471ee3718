"""What an action rolled, and what came of it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QVBoxLayout

from app.engine.service.offers import Told
from app.ui import theme
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import DiceFaces


def roll_lines(told: Sequence[Told], most: int = 8) -> QVBoxLayout:
    """Dice beside their purpose, and the rest as sentences, for the last `most` lines."""
    lines = column(gap=6)
    if len(told) > most:
        lines.addWidget(Label(f"… {len(told) - most} earlier", theme.body(14), theme.MUTED))
    for line in told[-most:]:
        if line.faces:
            dice = DiceFaces(line.faces, sides=line.sides, size=30 if len(line.faces) < 7 else 22)
            words = Label(line.text, theme.body(16), theme.MUTED, wrap=True)
            lines.addLayout(row(dice, (words, 1)))
        else:
            lines.addWidget(Label(line.text, theme.bold(17), wrap=True))
    return lines
