"""The editor's side panel: the chosen place or the whole map, and what needs attention."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QGridLayout, QLineEdit, QPlainTextEdit, QSpinBox, QWidget

from app.engine.city import drafting, scenery
from app.engine.city.atlas import ruined_city, shrouded_city
from app.engine.city.drafting import MapEdit
from app.engine.city.invariants import remarks
from app.engine.city.records import MOST_VALUE, City, Place, PlaceKind, Prized, Special
from app.engine.city.settlements import with_settlements
from app.engine.city.specials import LANDMARKS, made_special
from app.engine.content.lists import list_index
from app.engine.wording import counted, listed
from app.ui import icons, theme
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.forms import drop_down, field, number_box, text_box, tick_box
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import add, clear, column, holding, row, scrolling
from app.ui.kit.sheets import Sheet, SheetStack
from app.ui.map_editor.draft import MapDraft

_COLUMNS = 4
_KINDS = {
    PlaceKind.STREET: "Street",
    PlaceKind.ENTRY: "Gate or breach",
    PlaceKind.SETTLEMENT: "Settlement",
}


def sort_name(sort: str) -> str:
    """A sort of warband is a list's id, or one of the groups of the Fog of War table."""
    names = (entry.name for entry in list_index() if entry.id == sort)
    return next(names, sort[:1].upper() + sort[1:])


class PrizeSheet(Sheet):
    def __init__(self, place: Place, take: Callable[[Prized | None], object]) -> None:
        note = f"In Fog of War it yields {place.value} CP to any warband that is not ticked."
        super().__init__(f"Who prizes {place.phrase}?", note, width=1000)
        prized = place.prized or Prized(by=(), value=min(place.value + 1, MOST_VALUE))
        value = number_box(prized.value, 0, MOST_VALUE)
        add(self.body, row(field("Its value to them", value), None))
        usual = (sort for p in shrouded_city().places if p.prized for sort in p.prized.by)
        groups = list({*usual, *prized.by}.difference(entry.id for entry in list_index()))
        lists = [e.id for e in list_index() if e.name not in groups or e.id in prized.by]
        ticks = {sort: tick_box(sort_name(sort), sort in prized.by) for sort in groups + lists}
        for title, sorts in (("Sorts of warband", groups), ("Single lists", lists)):
            grid = QGridLayout()
            for index, sort in enumerate(sorted(sorts, key=sort_name)):
                grid.addWidget(ticks[sort], *divmod(index, _COLUMNS))
                grid.setColumnStretch(index % _COLUMNS, 1)
            add(self.body, Heading(title), grid)

        def keep() -> None:
            by = tuple(sorted(sort for sort, tick in ticks.items() if tick.isChecked()))
            self.dismiss()
            take(Prized(by=by, value=value.value()) if by else None)

        self.add_button("Done", keep, Emphasis.GREEN)


def _landmarks() -> list[tuple[str, str]]:
    """Every icon that the shipped maps use."""
    used = {place.icon for city in (ruined_city(), shrouded_city()) for place in city.places}
    return [
        (icon, icon.rstrip("-01").replace("-", " ").capitalize() or "None") for icon in sorted(used)
    ]


def _show(editor: QLineEdit | QSpinBox | QComboBox, value: str | int) -> None:
    with QSignalBlocker(editor):
        if isinstance(editor, QComboBox):
            editor.setCurrentIndex(max(0, editor.findData(value)))
        elif isinstance(editor, QSpinBox):
            editor.setValue(int(value))
        elif editor.text() != value:
            editor.setText(str(value))
            editor.setCursorPosition(0)


class _Paragraph(QPlainTextEdit):
    finished = Signal()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.finished.emit()


class _PlaceForm(QWidget):
    def __init__(self, draft: MapDraft, sheets: SheetStack) -> None:
        super().__init__()
        self._draft, self._sheets = draft, sheets
        self._heading = Heading("Place")
        self._number, self._value = text_box(), number_box(1, 0, MOST_VALUE)
        self._name = text_box(hint="Known by its number")
        self._reminder = _Paragraph(tabChangesFocus=True)
        self._reminder.setPlaceholderText("Shown to whoever points at it")
        self._reminder.setFixedHeight(74)
        specials = [(special.value, LANDMARKS[special].name) for special in Special]
        self._special = drop_down([("", "None"), *specials])
        self._kind = drop_down((kind.value, caption) for kind, caption in _KINDS.items())
        self._icon = drop_down(_landmarks())
        for index in range(1, self._icon.count()):
            self._icon.setItemIcon(index, icons.icon(self._icon.itemData(index)))
        self._camp, self._sewer = tick_box("Starting camp"), tick_box("Sewer exit")
        self._mooring = tick_box("Mooring")
        for tick, meaning in (
            (self._camp, "Turf War: warbands start here. Camps are used in the order ticked."),
            (self._sewer, "Turf War: one of the three ways out from the Pumphouse."),
            (self._mooring, "Fog of War: a ship may tie up here."),
        ):
            tick.setToolTip(tip(meaning))
        prize = Button("Prized by…", self._ask_who_prizes, height=28)
        back = Button("Back to the map", partial(draft.select, ""), height=28)
        self._facts = Label("", theme.body(14), theme.MUTED, wrap=True)
        remove = Button(
            "Remove", partial(self._apply, drafting.remove_place), Emphasis.DANGER, height=28
        )
        self.setLayout(
            column(
                self._heading,
                field("Name", self._name),
                row((field("Number", self._number), 1), (field("Value", self._value), 1)),
                field("Special rule", self._special),
                row((field("Landmark", self._icon), 1), (field("Kind", self._kind), 1)),
                field("Reminder", self._reminder),
                row((self._camp, 1), (self._sewer, 1)),
                row((self._mooring, 1), (prize, 1)),
                self._facts,
                row((back, 1), (remove, 1)),
                gap=6,
            )
        )
        self._value.setKeyboardTracking(False)
        self._name.editingFinished.connect(lambda: self._set(name=self._name.text().strip()))
        self._reminder.finished.connect(self._set_reminder)
        self._value.valueChanged.connect(lambda value: self._set(value=value))
        self._number.editingFinished.connect(self._renumber)
        self._icon.activated.connect(lambda: self._set(icon=self._icon.currentData()))
        self._kind.activated.connect(lambda: self._set(kind=PlaceKind(self._kind.currentData())))
        self._special.activated.connect(self._set_special)
        self._camp.clicked.connect(lambda: self._apply(drafting.toggle_camp))
        self._sewer.clicked.connect(lambda: self._apply(drafting.toggle_sewer))
        self._mooring.clicked.connect(lambda: self._apply(drafting.toggle_mooring))

    def _apply(self, change: Callable[[City, str], MapEdit]) -> None:
        if self._draft.selected:
            self._draft.edit(change, self._draft.selected)

    def _alter(self, change: Callable[[Place], Place]) -> None:
        self._apply(
            lambda city, id_: MapEdit(drafting.with_places(city, change(city.place(id_))), id_)
        )

    def _set(self, **fields: object) -> None:
        self._alter(lambda place: place.but(**fields))

    def _set_reminder(self) -> None:
        self._set(reminder=self._reminder.toPlainText().strip())

    def _renumber(self) -> None:
        self._apply(lambda city, id_: drafting.renumber(city, id_, self._number.text().strip()))

    def _ask_who_prizes(self) -> None:
        place = self._draft.city.place(self._draft.selected)
        self._sheets.push(PrizeSheet(place, lambda prized: self._set(prized=prized)))

    def _set_special(self) -> None:
        chosen = self._special.currentData()
        self._alter(lambda place: made_special(place, Special(chosen) if chosen else None))

    def show_place(self, city: City, place: Place) -> None:
        self._heading.set_text(f"Place {place.id}", "a street" if place.outline else "a marker")
        _show(self._name, place.name)
        if self._reminder.toPlainText() != place.reminder:
            self._reminder.setPlainText(place.reminder)
        _show(self._number, place.id)
        _show(self._value, place.value)
        _show(self._special, place.special.value if place.special else "")
        _show(self._kind, place.kind.value)
        _show(self._icon, place.icon)
        camp = place.id in city.camps
        self._camp.setChecked(camp)
        order = f" {city.camps.index(place.id) + 1}" if camp else ""
        self._camp.setText(f"Starting camp{order}")
        self._sewer.setChecked(place.id in city.sewers)
        self._mooring.setChecked(place.id in city.moorings)
        facts = [f"Adjacent to {listed(city.neighbours(place.id)) or 'nothing'}."]
        if prized := place.prized:
            facts.append(f"Worth {prized.value} to {listed([*map(sort_name, prized.by)])}.")
        self._facts.setText(" ".join(facts))


class _CityForm(QWidget):
    def __init__(self, draft: MapDraft) -> None:
        super().__init__()
        self._draft = draft
        self._heading = Heading("The map")
        self._name, self._river_name = text_box(), text_box()
        self._credit = text_box(hint="Who drew it; shown when published")
        self._width = number_box(32, 4, 400)
        self._width.setKeyboardTracking(False)
        self._camps = Label("", theme.body(14), theme.MUTED, wrap=True)
        self._river = holding(
            column(
                row((field("River’s name", self._river_name), 2), (field("Width", self._width), 1)),
                Button("Remove the river", lambda: self._set(river=None), height=28),
            )
        )
        self._crater_name = text_box()
        self._crater = holding(
            column(
                field("Crater’s name", self._crater_name),
                Button("Remove the crater", lambda: self._set(crater=None), height=28),
            )
        )
        self._wall = Button("Remove the wall", lambda: draft.edit(scenery.remove_wall), height=28)
        self._settle = Button(
            "Add Fog of War’s settlements",
            lambda: draft.edit(lambda city: MapEdit(with_settlements(city))),
            height=28,
        )
        self._propose = Button(
            "Propose all links afresh", lambda: draft.edit(drafting.propose_links), height=28
        )
        self.setLayout(
            column(
                self._heading,
                field("Map’s name", self._name),
                field("Credit", self._credit),
                self._river,
                self._crater,
                self._wall,
                self._propose,
                self._settle,
                self._camps,
            )
        )
        self._name.editingFinished.connect(lambda: self._set(name=self._name.text().strip()))
        self._credit.editingFinished.connect(lambda: self._set(credit=self._credit.text().strip()))
        self._river_name.editingFinished.connect(self._set_river)
        self._crater_name.editingFinished.connect(self._set_crater)
        self._width.valueChanged.connect(self._set_river)

    def _set(self, **fields: object) -> None:
        self._draft.edit(lambda city: MapEdit(city.but(**fields), self._draft.selected))

    def _set_river(self) -> None:
        if river := self._draft.city.river:
            self._set(
                river=river.but(name=self._river_name.text().strip(), width=self._width.value())
            )

    def _set_crater(self) -> None:
        if crater := self._draft.city.crater:
            self._set(crater=crater.but(name=self._crater_name.text().strip()))

    def show_city(self, city: City) -> None:
        size = f"{counted(len(city.places), 'place')}, {counted(len(city.links), 'link')}"
        self._heading.set_text("The map", size)
        _show(self._name, city.name)
        _show(self._credit, city.credit)
        self._river.setVisible(city.river is not None)
        if city.river:
            _show(self._river_name, city.river.name)
            _show(self._width, round(city.river.width))
        self._crater.setVisible(city.crater is not None)
        _show(self._crater_name, city.crater.name if city.crater else "")
        self._wall.setVisible(bool(city.wall))
        self._propose.setEnabled(bool(city.places))
        self._settle.setEnabled(bool(city.places) and not city.of_kind(PlaceKind.SETTLEMENT))
        self._camps.setText(
            f"Camps, in order of use: {', '.join(city.camps)}."
            if city.camps
            else "No camps are marked, so Turf War will take streets at the edge."
        )


class Particulars(QWidget):
    def __init__(
        self, draft: MapDraft, sheets: SheetStack, show_place: Callable[[str], object]
    ) -> None:
        super().__init__()
        self._draft, self._show_place = draft, show_place
        self._place, self._city = _PlaceForm(draft, sheets), _CityForm(draft)
        self._remarks = column(gap=4)
        self._surveyed: City | None = None
        inside = column(self._place, self._city, Heading("Survey"), self._remarks, None)
        inside.setContentsMargins(0, 0, 4, 0)
        self.setLayout(column(scrolling(inside)))
        self.setFixedWidth(292)
        draft.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        city = self._draft.city
        place = city.by_id.get(self._draft.selected)
        if place:
            self._place.show_place(city, place)
        self._city.show_city(city)
        self._place.setVisible(place is not None)
        self._city.setVisible(place is None)
        if city is not self._surveyed:
            self._surveyed = city
            self._list_remarks(city)

    def _list_remarks(self, city: City) -> None:
        clear(self._remarks)
        for remark in remarks(city):
            line = row((Label(remark.text, theme.body(15), theme.WARNING, wrap=True), 1))
            if remark.places:
                add(line, Button("Show", partial(self._show_place, remark.places[0]), height=26))
            self._remarks.addLayout(line)
        if not self._remarks.count():
            add(self._remarks, Label("Every place can be reached.", colour=theme.WYRDSTONE))
