"""One warrior or group: his rules to read, and every figure, his face and his story to edit."""

from functools import partial
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImageReader, QPaintEvent, QPixmap
from PySide6.QtWidgets import QButtonGroup, QComboBox, QGridLayout, QLayout, QLineEdit, QWidget

from app.engine.service.forms import Entered, Form
from app.engine.service.offers import Address
from app.engine.service.outcomes import WyrdtableError
from app.engine.service.roster.cards import Face, TraitKind
from app.engine.service.roster.editing import FIGURES, HISTORY, RULES, STORY, WarriorForm
from app.engine.service.roster.history import HistoryPage, Marks, history_page
from app.engine.service.roster.warriors import WarriorPage
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit import brushwork as brush
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Emphasis
from app.ui.kit.forms import drop_down
from app.ui.kit.labels import Advice, Heading, Label
from app.ui.kit.layouts import add, clear, column, row
from app.ui.kit.panels import Parchment, Picture
from app.ui.kit.warriors import ProfileStrip, draw_face
from app.ui.roster.choosers import Swatch
from app.ui.roster.form_sheet import FieldsSheet
from app.ui.roster.tags import Pill, TagRow
from app.ui.sheets import PageSheet

MOST_PIXELS = 100_000_000
_PORTRAIT_SIDE = 320
_ICON = "looks.icon"


def read_portrait(path: Path) -> bytes:
    """A picture file, cut square and small enough to travel in the campaign file."""
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    reader.setDecideFormatFromContent(True)
    size = reader.size()
    if size.width() * size.height() > MOST_PIXELS:
        raise WyrdtableError(f"{path.name} is over the limit of 100 megapixels.")
    side = _PORTRAIT_SIDE
    if min(size.width(), size.height()) > side:
        reader.setScaledSize(size.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatioByExpanding))
    image = reader.read()
    if image.isNull():
        raise WyrdtableError(f"{path.name} cannot be read as a picture. Try a PNG or a JPEG.")
    side = min(image.width(), image.height())
    # Faces are mostly in the upper part of a tall photograph.
    image = image.copy((image.width() - side) // 2, (image.height() - side) // 4, side, side)
    buffer = QBuffer()
    QPixmap.fromImage(image).save(buffer, "PNG" if image.hasAlphaChannel() else "JPG", 85)
    return bytes(buffer.data().data())


class _Section(QWidget):
    """Its entries, each removed by a click, and a box to add one."""

    def __init__(self, desk: Desk, marks: Marks) -> None:
        super().__init__()
        assert isinstance(marks.add.to, Address)
        self._desk = desk
        self._form: Form = desk.page(marks.add.to)
        (self._field,) = self._form.fields
        self._tags = TagRow(lambda button: desk.take(button.pill.offer))
        self.box = drop_down((option.id, option.label) for option in self._field.options)
        self.box.setEditable(True)
        self.box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.box.setCurrentIndex(-1)
        self.box.setAccessibleName(self._field.title)
        self.box.setFixedWidth(300)
        if line := self.box.lineEdit():
            line.setPlaceholderText("Choose one, or type your own")
        self.box.activated.connect(lambda: self.add())
        add = Button(self._form.submit, self.add)
        add.setAccessibleName(f"Add the {marks.noun}")
        self.setLayout(column(row((Heading(marks.title), 1), self.box, add), self._tags, gap=4))

    def show_marks(self, marks: Marks) -> None:
        pills = [
            Pill(f"{o.label}  ×", "", theme.TEXT, f"{o.detail}\nClick to remove.".strip(), o)
            for o in marks.present
        ]
        self._tags.show_pills(pills)

    def add(self) -> None:
        if typed := self.box.currentText().strip():
            self.box.setCurrentIndex(-1)
            self.box.clearEditText()
            self._desk.send(self._form.filled({self._field.name: typed}))


class HistoryBox(QWidget):
    def __init__(self, desk: Desk, address: Address[HistoryPage]) -> None:
        super().__init__()
        self._desk, self._address = desk, address
        self._sections = [_Section(desk, marks) for marks in desk.page(address).kinds]
        self.setLayout(column(*self._sections, None, gap=10))
        self.refresh()

    def refresh(self) -> None:
        for section, marks in zip(
            self._sections, self._desk.page(self._address).kinds, strict=True
        ):
            section.show_marks(marks)

    def add_what_is_typed(self) -> None:
        for section in self._sections:
            section.add()


class _Face(QWidget):
    def __init__(self, face: Face, side: int) -> None:
        super().__init__()
        self.face = face
        self.setFixedSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            draw_face(painter, QRectF(self.rect()), self.face)


@opens(WarriorPage)
class WarriorRulesSheet(PageSheet[WarriorPage]):
    def __init__(self, desk: Desk, address: Address[WarriorPage], page: WarriorPage) -> None:
        super().__init__(desk, address, page, width=660)
        self.add_offers(page.offers, green=False)
        self.show_page()

    def show_page(self) -> None:
        clear(self.body)
        who = self.page.card.likeness
        role = Label(f"{who.role} · {who.xp} XP", theme.bold(16), theme.CARD_TEXT, wrap=True)
        figures = column(role, *([ProfileStrip(who.cells, 52)] if who.cells else []), gap=4)
        self.body.addWidget(Parchment(row(_Face(who.face, 78), (figures, 1), gap=12, margin=12)))
        for tag in sorted(self.page.card.tags, key=lambda tag: tag.trait.kind is TraitKind.GEAR):
            trait, words = tag.trait, column(gap=0)
            if trait.name:
                add(words, Label(trait.name, theme.bold(16), wrap=True))
            if trait.text:
                add(words, Label(trait.text, theme.body(15), theme.MUTED, wrap=True))
            line = row(Picture(theme.GOLD, trait.icon, 22), (words, 1), gap=10)
            if tag.rule:
                look_up = Button(
                    "Look up", partial(self.desk.take, tag.rule), Emphasis.QUIET, height=26
                )
                look_up.setAccessibleName(f"Look up {trait.name}")
                line.addWidget(look_up)
            self.body.addLayout(line)


@opens(WarriorForm)
class WarriorSheet(FieldsSheet[WarriorForm]):
    def __init__(self, desk: Desk, address: Address[WarriorForm], page: WarriorForm) -> None:
        super().__init__(desk, address, page, width=700)
        self._history: HistoryBox | None = None
        self._face = _Face(page.face, 108)
        pages = {
            FIGURES: self._figures,
            HISTORY: self._marks,
            STORY: self._story,
            RULES: self._rules,
        }
        self.body.addWidget(self.profile)
        self.add_tabs(pages, page.tab, 300)
        if page.tab == FIGURES:
            self.first_focus = self._name
            self._name.selectAll()

    def refresh(self) -> None:
        super().refresh()
        if not self.gone:
            self.profile.show_figures(self.page.fields)
            if self._history:
                self._history.refresh()

    def _marks(self) -> QLayout:
        self._history = HistoryBox(self.desk, history_page(self.form.warrior))
        return column(self._history, Advice("Each of these is saved at once, and can be undone."))

    def _rules(self) -> QLayout:
        rules = column(*(Label(rule, wrap=True) for rule in self.form.rules), gap=2)
        return column(rules, self.controls(self.section(RULES)), None)

    def _figures(self) -> QLayout:
        name, kind, *others = self.section(FIGURES)
        named = self.controls([name], 1)
        box = named.editors[name.name]
        assert isinstance(box, QLineEdit)
        self._name, names = box, cycle(self.page.names)
        suggest = Button("Suggest", lambda: box.setText(next(names)), icon="rolling-dices")
        top = row((named, 2), suggest, (self.controls([kind], 1), 1))
        top.setAlignment(suggest, Qt.AlignmentFlag.AlignBottom)
        return column(top, self.controls(others), None)

    def _story(self) -> QLayout:
        options = next(each.options for each in self.form.fields if each.name == _ICON)
        grid, faces, face = QGridLayout(), QButtonGroup(self), self._face.face
        grid.setSpacing(4)
        for place, option in enumerate(options):
            swatch = Swatch(option.label, icon=option.id, side=34)
            swatch.setChecked(option.id == face.icon and not face.portrait)
            faces.addButton(swatch, place)
            grid.addWidget(swatch, *divmod(place, 13))
        faces.idClicked.connect(lambda place: self._show_face(options[place].id, b""))
        choose = Button("Use a picture of the model…", self._choose_picture, icon="open-folder")
        return column(
            row(self._face, 10, column(grid, row(choose, None), gap=6), None),
            self.controls(self.section(STORY, without=_ICON), 1),
            None,
        )

    def _show_face(self, icon: str, portrait: bytes) -> None:
        self._face.face = self._face.face.but(icon=icon, portrait=portrait)
        self._face.update()

    def _choose_picture(self) -> None:
        kinds = "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif)"
        if path := pickers.file_to_open(self, "A portrait", kinds):
            try:
                self._show_face(self._face.face.icon, read_portrait(path))
                self.complain("")
            except WyrdtableError as error:
                self.complain(str(error))

    def entered(self) -> dict[str, Entered]:
        return super().entered() | {_ICON: self._face.face.icon}

    def send(self) -> None:
        if self._history:
            self._history.add_what_is_typed()
        call, portrait = self.form.filled(self.entered()), self._face.face.portrait
        self.submit(call if portrait == self.form.face.portrait else call.given(portrait=portrait))
