"""The sheets on which an action's questions are answered."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QGridLayout, QLineEdit, QSizePolicy

from app.engine.service.offers import Told
from app.engine.service.outcomes import Refusal
from app.engine.service.questions import (
    ChoiceQuestion,
    DiceQuestion,
    NumberQuestion,
    Option,
    Question,
    Reply,
)
from app.engine.service.roster.cards import Likeness
from app.ui import theme
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Emphasis, Pressable
from app.ui.kit.forms import number_box, text_box
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import Panel, Parchment
from app.ui.kit.sheets import Sheet
from app.ui.kit.toast import roll_lines
from app.ui.kit.warriors import draw_face, draw_profile

_WRAPPED = Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
_NO_REAL_LIMIT = 100_000
_GROUP_ACROSS = 5


Answer = Callable[[Reply], object]


class QuestionSheet(Sheet):
    """Takes one answer, closes, and passes it on."""

    def __init__(self, prompt: str, note: str, go_on: Answer, width: int = 540) -> None:
        super().__init__(prompt, note, width=width)
        self.title.setFont(theme.bold(22))
        self._go_on = go_on
        self.answered = False
        self.guarded = False
        """It follows a roll, so Enter does not take its answer as it stands, untouched."""

    def _answer(self, read: Callable[[], Reply]) -> None:
        try:
            reply = read()
        except Refusal as refusal:
            self.complain(refusal.reason)
            return
        self.answered = True
        self.dismiss()
        self._go_on(reply)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The next step's key, held or pressed once too often, must not answer."""
        if event.isAutoRepeat() or event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            return
        if self.guarded and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.complain("Give an answer first, or press Done to leave it as it is.")
        else:
            super().keyPressEvent(event)

    def _touched(self, *_: object) -> None:
        self.guarded = False
        self.complain("")


class _DieButton(Pressable):
    def __init__(self, face: int, sides: int, run: Callable[[], object]) -> None:
        super().__init__(str(face), run)
        self._face, self._sides = face, sides
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedSize(*[56 if sides <= 6 else 34] * 2)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        brush.draw_die(painter, box, self._face, sides=self._sides)


class DiceSheet(QuestionSheet):
    def __init__(self, question: DiceQuestion, who: str, go_on: Answer) -> None:
        throw = f"{who}: throw" if who else "Throw"
        note = f"{throw} {question.dice}, then type or click what you rolled."
        super().__init__(question.prompt, note, go_on)
        self.question = question
        example = " ".join(str(i * 2 % question.sides + 1) for i in range(1, question.number + 1))
        self.typed = self.first_focus = text_box(hint=f"such as {example}")
        self.typed.setFont(theme.figures(24))
        self.typed.setAccessibleName("The dice as they fell")
        if question.sides <= 12:
            faces = [
                _DieButton(face, question.sides, partial(self._click, face))
                for face in range(1, question.sides + 1)
            ]
            self.body.addLayout(row(None, *faces, None, gap=10 if question.sides <= 6 else 4))
        self.body.addWidget(self.typed)
        self.add_button("Roll it for me", lambda: self._answer(self._leave_to_app))
        self.add_button("Use these dice", lambda: self._answer(self._take_typed), Emphasis.GREEN)

    def _click(self, face: int) -> None:
        self.typed.setText(f"{self.typed.text().strip()} {face}".strip())
        if len(self.typed.text().split()) >= self.question.number:
            self._answer(self._take_typed)

    def _take_typed(self) -> Reply:
        self.typed.selectAll()
        return Reply(key=self.question.key, faces=self.question.typed(self.typed.text()))

    def _leave_to_app(self) -> Reply:
        return Reply(key=self.question.key)


class OptionButton(Pressable):
    """One choice: a label over a line or two of detail, with the key that takes it."""

    def __init__(self, option: Option, key: str | None = None, width: int = 490) -> None:
        """With "" it has no key, but lines up with those that have."""
        super().__init__(option.label)
        self.option, self._key = option, key
        self.setAccessibleDescription(option.detail)
        metrics = QFontMetrics(theme.body(14))
        detail = metrics.boundingRect(
            0, 0, width - (54 if key is None else 80), 0, _WRAPPED, option.detail
        ).height()
        self._height = 38 + (detail if option.detail else 0)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Minimum)

    def sizeHint(self) -> QSize:
        return QSize(120, self._height)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.isCheckable() and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()  # Space ticks, and Enter is left to finish the sheet.
        else:
            super().keyPressEvent(event)

    def paint(self, painter: QPainter, box: QRectF) -> None:
        on = self.isChecked()
        fill, edge = (theme.CHOSEN, theme.WYRDSTONE) if on else (theme.RAISED, theme.RULE)
        brush.draw_box(painter, box, fill, edge)
        if self.isCheckable():
            mark = QRectF(box.right() - 29, 10, 18, 18)
            brush.draw_box(
                painter, mark, theme.WYRDSTONE if on else theme.INK, theme.FAINT, radius=4
            )
            if on:
                brush.draw_tick(painter, mark.adjusted(4, 4, -4, -4), theme.INK)
        if self._key:
            brush.draw_keycap(painter, QRectF(9, 9, 22, 20), self._key, theme.MUTED)
        left = 14 if self._key is None else 40
        words = QRectF(left, 6, box.width() - left - 34, 26)
        brush.draw_text(painter, words, self.option.label, theme.bold(17), smallest=13)
        painter.setFont(theme.body(14))
        painter.setPen(theme.MUTED)
        painter.drawText(words.adjusted(0, 24, 0, box.height()), _WRAPPED, self.option.detail)


class _WarriorStrip(Parchment):
    """Whom a choice is about: his profile, and all that he carries and knows."""

    def __init__(self, warrior: Likeness) -> None:
        self._warrior = warrior
        traits = " · ".join(trait.name for trait in warrior.traits if trait.name)
        words = Label(
            traits or "He has no gear or skills.", theme.body(15), theme.CARD_TEXT, wrap=True
        )
        super().__init__(column(words, margin=(14, 62, 14, 10)))
        self.setAccessibleName(" ".join(f"{cell.name} {cell.value}" for cell in warrior.cells))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        warrior, table = self._warrior, QRectF(self.width() - 314, 10, 300, 46)
        name = QRectF(66, 9, table.left() - 72, 26)
        with brush.painting(self) as painter:
            draw_face(painter, QRectF(14, 10, 46, 46), warrior.face)
            brush.draw_text(
                painter, name, warrior.name, theme.names(22), theme.CARD_TEXT, smallest=14
            )
            role = name.translated(0, 22)
            brush.draw_text(painter, role, warrior.role, theme.body(14), theme.CARD_MUTED)
            if warrior.cells:
                draw_profile(painter, table, warrior.cells)


class ChoiceSheet(QuestionSheet):
    """No option has the focus at first, so that the key that rolled cannot also choose."""

    def __init__(self, question: ChoiceQuestion, who: str, go_on: Answer) -> None:
        self.question = question
        several = (question.least, question.most) != (1, 1)
        groups = _groups(question.options)
        count = len(question.options)
        across = 1 if count <= 7 else 2 if count <= (8 if question.about else 18) else 4
        width = 1100 if groups else {1: 540, 2: 760, 4: 1210}[across]
        note = [_for(who, question), question.how_many]
        super().__init__(question.prompt, " ".join(note).strip(), go_on, width)
        self.options: list[OptionButton] = []
        searched = bool(question.about) and across > 1 and not groups
        for title, options in (groups or {"": question.options}).items():
            grid = QGridLayout()
            grid.setSpacing(4 if groups else 6)
            for place, option in enumerate(options):
                key = str(len(self.options) + 1) if len(self.options) < 9 else ""
                shown = Option(option.id, option.label) if groups else option
                button = OptionButton(
                    shown, None if searched or (groups and not key) else key, (width - 60) // across
                )
                button.setAccessibleDescription(option.detail)
                button.setCheckable(several)
                button.toggled.connect(self._touched)
                if not several:
                    button.clicked.connect(partial(self._choose, [option.id]))
                grid.addWidget(button, *divmod(place, _GROUP_ACROSS if groups else across))
                self.options.append(button)
            if groups:
                self.body.addWidget(Heading(title or "Others"))
                for place in range(_GROUP_ACROSS):
                    grid.setColumnStretch(place, 1)
            self.body.addLayout(grid)
        self.numbered = self.options
        if several:
            self.add_button("Done", self._choose_ticked, Emphasis.GREEN)
        if searched:
            self.search = self.first_focus = text_box(hint="Search by name, list or effect")
            self.search.textChanged.connect(partial(self._narrow, grid, across))
            self.search.returnPressed.connect(self._take_only)
            down = QShortcut(Qt.Key.Key_Down, self.search, self._focus_first)
            down.setContext(Qt.ShortcutContext.WidgetShortcut)
            self.body.insertWidget(0, self.search)
            self.body.addStretch(1)

    def _narrow(self, grid: QGridLayout, across: int, words: str) -> None:
        wanted = words.strip().casefold()
        for button in self.options:
            grid.removeWidget(button)
            button.setVisible(wanted in f"{button.caption} {button.option.detail}".casefold())
        for place, button in enumerate(each for each in self.options if not each.isHidden()):
            grid.addWidget(button, *divmod(place, across))

    def _focus_first(self) -> None:
        next((each for each in self.options if not each.isHidden()), self).setFocus()

    def _take_only(self) -> None:
        shown = [button for button in self.options if not button.isHidden()]
        named = [
            each
            for each in shown
            if each.caption.casefold() == self.search.text().strip().casefold()
        ]
        if len(named or shown) == 1:
            (named or shown)[0].click()

    def _choose_ticked(self) -> None:
        self._choose([button.option.id for button in self.options if button.isChecked()])

    def _choose(self, ids: Sequence[str], *_: object) -> None:
        question = self.question
        self._answer(lambda: Reply(key=question.key, chosen=question.checked(ids)))

    def _seek(self, letter: str) -> None:
        """Go to the next option that starts with a letter."""
        start = next((place for place, each in enumerate(self.options, 1) if each.hasFocus()), 0)
        for button in self.options[start:] + self.options[:start]:
            if button.caption.casefold().startswith(letter.casefold()):
                button.setFocus()
                self._scroll.ensureWidgetVisible(button)
                return

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Right):
            self._focus_first()
        elif event.text().isalpha():
            self._seek(event.text())
        else:
            super().keyPressEvent(event)


def _groups(options: Sequence[Option]) -> dict[str, Sequence[Option]]:
    """A long list whose details repeat, as models' warbands do, is sorted under them."""
    details = dict.fromkeys(option.detail for option in options)
    if len(options) <= 14 or len(details) * 3 > len(options) or not any(details):
        return {}
    return {detail: [each for each in options if each.detail == detail] for detail in details}


def _for(who: str, question: Question) -> str:
    return "" if who in question.prompt else f"For {who}."


class NumberSheet(QuestionSheet):
    def __init__(self, question: NumberQuestion, who: str, go_on: Answer) -> None:
        limits = f"From {question.least} to {question.most}." * (question.most < _NO_REAL_LIMIT)
        note = f"{_for(who, question)} {limits}".strip()
        super().__init__(question.prompt, note, go_on)
        self.question = question
        self.number = number_box(question.suggested, question.least, question.most)
        self.number.setFont(theme.figures(24))
        self.number.setAccessibleName(question.prompt)
        self.number.selectAll()
        (typed,) = self.number.findChildren(QLineEdit)
        typed.textChanged.connect(self._touched)
        typed.textEdited.connect(self._touched)
        self.first_focus = self.number
        self.body.addWidget(self.number)

        def read() -> Reply:
            return Reply(key=question.key, number=question.checked(self.number.value()))

        self.add_button("Done", lambda: self._answer(read), Emphasis.GREEN)


def question_sheet(
    question: Question,
    who: str,
    so_far: Sequence[Told],
    go_on: Answer,
    about: Likeness | None = None,
) -> QuestionSheet:
    sheet: QuestionSheet
    if isinstance(question, DiceQuestion):
        sheet = DiceSheet(question, who, go_on)
    elif isinstance(question, ChoiceQuestion):
        sheet = ChoiceSheet(question, who, go_on)
    else:
        sheet = NumberSheet(question, who, go_on)
    if about:
        sheet.body.insertWidget(0, _WarriorStrip(about))
    if so_far:
        sheet.guarded = not isinstance(question, DiceQuestion) and sheet.has_green
        lines = roll_lines(so_far, most=4)
        lines.setContentsMargins(12, 10, 12, 10)
        sheet.body.insertWidget(0, Panel(lines, theme.INK))
    return sheet
