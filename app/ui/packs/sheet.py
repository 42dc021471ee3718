"""The packs: where they go, what is wrong with them, and whether this campaign has them."""

from PySide6.QtWidgets import QLayout

from app.engine.content.packs import copy_for_editing, packs_folder, reload_packs, shipped_names
from app.engine.errors import FileError
from app.engine.exchange.packs import PackVerdict, file_title, verdicts
from app.engine.service.house_rules.pages import outdated_rules_form
from app.folders import user_folder
from app.ui import theme
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.fields import Fields
from app.ui.kit.forms import drop_down
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import Part, add, clear, column, row
from app.ui.kit.panels import Chip
from app.ui.kit.sheets import Sheet
from app.ui.window import Window

_NOTE = (
    "Your group's own lists, items, tables and decks are TOML files in one folder. "
    "A campaign keeps the rules that it began with until you update it here."
)


def _muted(text: str) -> Label:
    return Label(text, theme.body(15), theme.MUTED, wrap=True)


def _verdict(verdict: PackVerdict) -> QLayout:
    name = Line(verdict.path.relative_to(user_folder("packs")).as_posix(), theme.bold(16))
    if verdict.fault:
        fault = Label(verdict.fault, theme.body(15), theme.BLOOD_ON_DARK, wrap=True)
        return column(row((name, 1), Chip("Left out", theme.BLOOD_ON_DARK)), fault, gap=0)
    verb = "Changes" if verdict.target in shipped_names() else "Adds"
    does = _muted(f"{verb} {file_title(verdict.target)}.")
    return column(row((name, 1), Chip("In use", theme.WYRDSTONE)), does, gap=0)


class PacksSheet(Sheet):
    def __init__(self, window: Window) -> None:
        super().__init__("Packs", _NOTE, width=700, cancel="Close")
        self._desk = window.frame.desk if window.frame else None
        self._found = column()
        self._shipped = drop_down((name, f"{name}.toml") for name in sorted(shipped_names()))
        self._shipped.setAccessibleName("Built-in file")
        copy = row((self._shipped, 1), Button("Copy it to the folder", self._copy))
        add(self.body, self._found, 4, Heading("Start from a built-in file"), copy)
        self.add_button("Read them again", self._read)
        self.add_button("Open the folder", self._open, Emphasis.GREEN)
        self._read()

    def _read(self) -> None:
        reload_packs()
        clear(self._found)
        files: list[Part] = [_verdict(verdict) for verdict in verdicts()]
        add(self._found, Heading("In the folder"), *(files or [_muted("There are no packs yet.")]))
        desk = self._desk
        if desk is None or not desk.look().may(outdated_rules_form()):
            return
        form = desk.page(outdated_rules_form())
        add(self._found, 4, Heading(form.title))
        if not form.fields:
            add(self._found, _muted("Its rules match what is installed."))
            return
        fields = Fields(form.fields)

        def update() -> None:
            desk.send(form.filled(fields.entered()), then=lambda _: self._read())

        add(self._found, fields, row(Button(form.submit, update), None))

    def _open(self) -> None:
        try:
            pickers.reveal(packs_folder())
        except FileError as error:
            self.complain(str(error))

    def _copy(self) -> None:
        try:
            copy_for_editing(self._shipped.currentData())
        except FileError as error:
            self.complain(str(error))
        else:
            self.complain("")
            self._read()


def open_packs(window: Window) -> None:
    window.sheets.push(PacksSheet(window))
