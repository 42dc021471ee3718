"""The Help menu: the shortcuts, and who made what."""

from collections.abc import Iterable

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QVBoxLayout

from app import VERSION
from app.folders import bundled
from app.ui import theme
from app.ui.kit import pickers
from app.ui.kit.keys import key_name
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import column, row
from app.ui.kit.sheets import Sheet
from app.ui.window import Window

_CREDITS = {
    "Fan rules": "Turf War II; a Fog of War campaign built on The Mordheimer's Campaign Aid; "
    "Alliances by Nazroth; Wyrdcry; and Alternative Initiative rule for Mordheim.",
    "Data": "The lists are model-compiled from public sources, which the manual names. The Fog of "
    "War city's links and values come from GunnarRolander's MordheimCampaignManager.",
    "Icons": "game-icons.net, by Lorc, Delapouite and contributors, recoloured. CC BY 3.0.",
    "Type": "IM Fell English by Igino Marini, Cinzel by Natanael Gama, and Alegreya Sans by Huerta "
    "Tipográfica. SIL Open Font License 1.1.",
    "Code": "Wyrdtable has the MIT licence. It runs on Qt for Python, which has the LGPL 3.",
}


def show_about(window: Window) -> None:
    note = (
        "An unofficial fan tool, for use with the Mordheim rulebook. Mordheim belongs to Games "
        "Workshop, which has not endorsed it."
    )
    sheet = Sheet(f"Wyrdtable {VERSION}", note, width=600, cancel="Close")
    for title, words in _CREDITS.items():
        sheet.body.addLayout(column(Heading(title), Label(words, wrap=True), gap=2))
    sheet.add_button("Font licences", lambda: pickers.reveal(bundled("fonts")))
    window.sheets.push(sheet)


def _key_list(title: str, keys: Iterable[tuple[str, str]]) -> QVBoxLayout:
    lines = column(Heading(title), gap=3)
    for key, meaning in keys:
        cap = Label(key_name(key), theme.bold(15), theme.WYRDSTONE, wrap=True)
        cap.setFixedWidth(116)
        lines.addLayout(row(cap, (Label(meaning, wrap=True), 1)))
    lines.addStretch()
    return lines


def show_shortcuts(window: Window, actions: Iterable[QAction]) -> None:
    here = window.frame.screen_shown.keys if window.frame else []
    sheet = Sheet("Keyboard shortcuts", width=840 if here else 440, cancel="Close")
    everywhere = [
        (action.shortcut().toString(), action.iconText().partition(":")[0].rstrip("…"))
        for action in actions
        if action.isVisible() and not action.shortcut().isEmpty()
    ]
    lists = row((_key_list("Everywhere", everywhere), 1), gap=28)
    if here:
        lists.insertLayout(0, _key_list("On this screen", here), 1)
    sheet.body.addLayout(lists)
    window.sheets.push(sheet)
