"""Entering a warrior's skills, spells, advances and injuries by hand."""

from collections.abc import Callable, Mapping

from PySide6.QtWidgets import QComboBox, QWidget

from app.engine.aftermath.tables import INJURIES
from app.engine.content.effects import Scar, effects_in
from app.engine.content.profile import CHARACTERISTICS
from app.engine.content.spells import LORES
from app.engine.state import State
from app.engine.warbands.experience import learnable_skills
from app.engine.warbands.magic import easier, known
from app.engine.warbands.profiles import skill_table
from app.engine.warbands.records import Advance, Injury, KnownSpell, Learnt, Warrior
from app.ui import theme
from app.ui.kit.buttons import Button
from app.ui.kit.forms import drop_down
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import column, row
from app.ui.roster.tags import Tag, TagButton, TagRow

Mark = Learnt | KnownSpell | Advance | Injury
Change = Callable[[Callable[[Warrior], Warrior]], None]
"""Applies a function to the warrior being edited."""


def _injuries(state: State) -> dict[str, Injury]:
    return {
        f"{scar.name} ({scar.note or scar.changes})": Injury(
            id=scar.id, name=scar.name, text=scar.note, changes=scar.changes, flags=scar.flags
        )
        for scar in effects_in(INJURIES.read(state))
        if isinstance(scar, Scar)
    }


def _skills(state: State, warrior: Warrior) -> dict[str, Learnt]:
    skills = [*learnable_skills(state, warrior), *skill_table(state, warrior).values()]
    return {skill.name: Learnt(id=skill.id, name=skill.name, text=skill.text) for skill in skills}


def _spells(state: State, warrior: Warrior) -> dict[str, KnownSpell]:
    lores = sorted(LORES.read(state).lores, key=lambda lore: lore.id != warrior.lore)
    return {f"{spell.name} ({lore.name})": known(spell) for lore in lores for spell in lore.spells}


def _with(marks: tuple[Mark, ...], new: Mark) -> tuple[Mark, ...]:
    """A spell that is entered again gets easier, as one that is rolled again may."""
    if isinstance(new, KnownSpell) and any(mark.name == new.name for mark in marks):
        return tuple(
            easier(m) if isinstance(m, KnownSpell) and m.name == new.name else m for m in marks
        )
    return (*marks, new)


def _own_spell(typed: str) -> KnownSpell:
    """A closing number is its difficulty."""
    name, _, number = typed.removesuffix("+").rpartition(" ")
    numbered = name and number.isdecimal() and len(number) < 3
    return KnownSpell(name=name, difficulty=int(number)) if numbered else KnownSpell(name=typed)


def _caption(mark: Mark) -> str:
    return str(mark) if isinstance(mark, KnownSpell) else mark.name


class _Section(QWidget):
    """One of the warrior's tuples: its entries, each removed by a click, and a box to add one."""

    def __init__(
        self,
        field: str,
        noun: str,
        choices: Mapping[str, Mark],
        invent: Callable[[str], Mark],
        change: Change,
    ) -> None:
        super().__init__()
        self._field, self._choices, self._invent, self._change = field, choices, invent, change
        self._tags = TagRow(self._remove)
        self.box = drop_down((label, label) for label in choices)
        self.box.setEditable(True)
        self.box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.box.setCurrentIndex(-1)
        self.box.setAccessibleName(f"New {noun}")
        self.box.setFixedWidth(300)
        if line := self.box.lineEdit():
            line.setPlaceholderText("Choose one, or type your own")
        self.box.activated.connect(lambda: self.add())
        add = Button("Add", self.add)
        add.setAccessibleName(f"Add the {noun}")
        self.setLayout(column(row((Heading(field), 1), self.box, add), self._tags, gap=4))

    def show_warrior(self, warrior: Warrior) -> None:
        marks: tuple[Mark, ...] = getattr(warrior, self._field)
        tags = (
            Tag(
                f"{_caption(mark)}  ×",
                ink=theme.TEXT,
                help=f"{getattr(mark, 'text', '')}\nClick to remove.".strip(),
            )
            for mark in marks
        )
        self._tags.show_tags(list(tags))

    def add(self) -> None:
        if typed := " ".join(self.box.currentText().split()):
            same = (
                m
                for k, m in self._choices.items()
                if typed.casefold() in (k.casefold(), m.name.casefold())
            )
            mark = next(same, None) or self._invent(typed)
            self.box.setCurrentIndex(-1)
            self.box.clearEditText()
            self._edit(lambda marks: _with(marks, mark))

    def _remove(self, button: TagButton) -> None:
        place = self._tags.buttons.index(button)
        self._edit(lambda marks: marks[:place] + marks[place + 1 :])

    def _edit(self, edit: Callable[[tuple[Mark, ...]], tuple[Mark, ...]]) -> None:
        self._change(lambda w: w.but(**{self._field: edit(getattr(w, self._field))}))


class HistoryPage(QWidget):
    def __init__(self, state: State, warrior: Warrior, change: Change) -> None:
        super().__init__()
        rises = {
            f"+1 {name}": Advance(name=f"+1 {name}", characteristic=name)
            for name in CHARACTERISTICS
        }
        self._sections = (
            _Section("skills", "skill", _skills(state, warrior), lambda n: Learnt(name=n), change),
            _Section("advances", "advance", rises, lambda n: Advance(name=n), change),
            _Section("injuries", "injury", _injuries(state), lambda n: Injury(name=n), change),
            _Section("spells", "spell", _spells(state, warrior), _own_spell, change),
        )
        self.setLayout(column(*self._sections, None, gap=10))
        self.show_warrior(warrior)

    def show_warrior(self, warrior: Warrior) -> None:
        for section in self._sections:
            section.show_warrior(warrior)

    def add_what_is_typed(self) -> None:
        for section in self._sections:
            section.add()
