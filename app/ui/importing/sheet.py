"""The preview of an import: what it brings, what it asks, and every warning."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QWidget

from app.engine.aftermath.progress import unfinished
from app.engine.errors import WyrdtableError
from app.engine.exchange.rosters.descriptions import totals
from app.engine.exchange.rosters.differences import (
    awaiting_roster,
    changed_meanwhile,
    differences,
    likely_original,
)
from app.engine.exchange.rosters.draft import Draft
from app.engine.exchange.rosters.matching import Match
from app.engine.exchange.rosters.phrases import key_of
from app.engine.exchange.rosters.preview import Choices, known_lists, preview_of
from app.engine.exchange.rosters.reading import Found
from app.engine.exchange.rosters.recruits import Finding
from app.engine.exchange.rosters.roster_file import RosterFile
from app.engine.state import State
from app.engine.warbands.records import Warband, Warrior
from app.engine.wording import listed
from app.ui import theme
from app.ui.importing.warrior_list import list_warriors
from app.ui.kit.buttons import Look
from app.ui.kit.forms import drop_down, field, text_box, tick_box
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, clear, column, row, scrolling
from app.ui.kit.panels import Chip, Panel, Shield
from app.ui.kit.sheets import Sheet
from app.ui.roster.choosers import ArmsButton

_MOST_ROWS = 80


@dataclass(frozen=True)
class Decision:
    roster: RosterFile
    name: str
    warband: str
    """The one to update, or "" for a new one."""
    settles: tuple[str, ...]


class ImportSheet(Sheet):
    def __init__(
        self,
        state: State,
        found: Found,
        decide: Callable[["ImportSheet", Decision], object],
        *,
        warband: str = "",
        height: int,
    ) -> None:
        """`warband` is the one to update. `height` is the window's."""
        preview = preview_of(state, found)
        super().__init__("Import a roster", width=1160)
        self._state, self._found, self._choices, self.preview = state, found, Choices(), preview
        self._settles: dict[str, bool] = {}
        band = preview.roster.warband
        original = likely_original(state, preview.roster) or awaiting_roster(state)
        self._name = text_box(band.name)
        lists = sorted(known_lists(preview.state).items(), key=lambda pair: pair[1])
        self._list = drop_down([("", "No list: custom warriors"), *lists], band.list_id)
        self._list.setEnabled(isinstance(found, Draft))
        updates = [
            (other.id, f"{'An update' if self._is_manned(other) else 'The roster'} of {other.name}")
            for other in state.all(Warband)
        ]
        suggested = warband or (original.id if original else "")
        self._target = drop_down([("", "A new warband"), *updates], suggested)
        self._arms = ArmsButton(band.colour, band.emblem, 54)
        self._kept_arms = Shield(band.colour, band.emblem, 54)
        fields = {"Name": self._name, "List": self._list, "Bring it in as": self._target}
        self._figures = row(gap=6)
        self._warriors = column(gap=6, margin=(0, 0, 6, 0))
        self._notes = column(gap=6, margin=(0, 0, 6, 0))
        panes = scrolling(self._warriors), scrolling(self._notes)
        self._notes_pane = panes[1]
        for pane, name in zip(panes, ("Warriors", "Warnings and matches"), strict=True):
            pane.setFixedHeight(max(260, min(700, height - 290)))
            pane.setAccessibleName(name)
            pane.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        add(
            self.body,
            row(
                self._arms, self._kept_arms, *((field(*each), 1) for each in fields.items()), gap=12
            ),
            row((panes[0], 11), (panes[1], 9), gap=12),
        )
        self.buttons.insertLayout(0, self._figures)
        self._accept = self.add_button("Import", lambda: decide(self, self._decision()), Look.GREEN)
        self._list.activated.connect(lambda: self._choose(list_id=self._list.currentData()))
        self._target.activated.connect(self._show)
        self._show()

    def _is_manned(self, band: Warband) -> bool:
        return bool(self._state.where(Warrior, warband=band.id))

    def _decision(self) -> Decision:
        settles = tuple(id_ for id_, ticked in self._settles.items() if ticked)
        roster = self.preview.roster
        band = roster.warband.but(colour=self._arms.colour, emblem=self._arms.emblem)
        return Decision(
            roster.but(warband=band), self._name.text(), self._target.currentData(), settles
        )

    def _choose(self, **answers: Any) -> None:
        choices = replace(self._choices, **answers)
        try:
            self.preview = preview_of(self._state, self._found, choices)
        except WyrdtableError as error:
            self.complain(str(error))
            return
        self._choices = choices
        focus = self.focusWidget()
        key = focus.objectName() if focus else ""
        self._show()
        again = (w for w in self.findChildren(QWidget, key) if w is not focus) if key else iter(())
        if (widget := next(again, None)) is not None:
            widget.show()
            widget.setFocus()

    def _show(self) -> None:
        preview, target = self.preview, self._state.find(Warband, self._target.currentData())
        shown = target or preview.roster.warband
        self._kept_arms.show_as(shown.colour, shown.emblem)
        self._kept_arms.setHidden(target is None)
        self._arms.setHidden(target is not None)
        if bool(target) or not self._name.isEnabled():
            self._name.setText(shown.name)
        self._name.setEnabled(target is None)
        updating = target is not None and self._is_manned(target)
        self._accept.set_caption("Update" if updating else "Import")
        self.complain("")
        scrolled = self._notes_pane.verticalScrollBar().value()
        for layout in (self._figures, self._warriors, self._notes):
            clear(layout)
        add(self._figures, Chip(preview.source, theme.GOLD))
        for what, figure in totals(preview.state, preview.warband).items():
            add(self._figures, Chip(f"{what} {figure}"))
        list_warriors(self._warriors, preview.state, preview.warband)
        if target and updating:
            self._show_update(target)
        self._show_matching()
        if target and not updating:
            self._show_update(target)
        add(self._warriors, None)
        add(self._notes, None)
        QTimer.singleShot(0, self, lambda: self._notes_pane.verticalScrollBar().setValue(scrolled))

    def _show_update(self, target: Warband) -> None:
        state, roster = self._state, self.preview.roster
        if parts := changed_meanwhile(state, roster, target.id):
            text = (
                f"The campaign's copy has changed in the meantime: {listed(parts)}. "
                "Updating replaces those changes with what the file says."
            )
            alarm = column(Label(text, theme.bold(15), theme.WARNING, wrap=True), margin=10)
            add(self._notes, Panel(alarm, edge=theme.WARNING))
        changes = differences(state, roster, target.id)
        if sequences := unfinished(state, target.id):
            add(self._notes, Heading("Post-battle steps"))
            advice = (
                "Tick what the file already includes, loot and all, so that nothing counts twice."
            )
            add(self._notes, Label(advice, theme.body(14), theme.MUTED, wrap=True))
        for sequence in sequences:
            box = tick_box(
                sequence.title,
                self._settles.setdefault(sequence.id, bool(changes and sequence.battle)),
            )
            box.toggled.connect(partial(self._settles.__setitem__, sequence.id))
            add(self._notes, box)
        add(self._notes, Heading("What changes", str(len(changes))))
        self._say(changes or ["Nothing: the campaign's copy is the same."])

    def _show_matching(self) -> None:
        preview = self.preview
        if preview.doubts:
            add(self._notes, Heading("Did you mean", str(len(preview.doubts))))
            add(self._notes, *map(self._question, preview.doubts[:_MOST_ROWS]))
        add(self._notes, Heading("Warnings", str(len(preview.findings))))
        offers = [finding for finding in preview.findings if finding.fix][:_MOST_ROWS]
        add(self._notes, *map(self._offer, offers))
        rest = [finding.text for finding in preview.findings if finding not in offers]
        self._say(rest if preview.findings else ["None: it all agrees with our lists."])
        custom = [match.written for match in preview.matches if not match.id]
        matched = [
            match.name
            if key_of(match.written) == key_of(match.name)
            else f"{match.written} → {match.name}"
            for match in preview.matches
            if match.id
        ]
        for title, names in (("Kept as custom", custom), ("Matched to our lists", matched)):
            if names:
                add(self._notes, Heading(title, str(len(names))))
                add(self._notes, Label(", ".join(names), theme.body(15), theme.MUTED, wrap=True))

    def _say(self, lines: Sequence[str]) -> None:
        texts = [*lines[:_MOST_ROWS], "\n".join(lines[_MOST_ROWS:])]
        add(self._notes, *(Label(text, wrap=True) for text in texts if text))

    def _question(self, match: Match) -> QWidget:
        box = drop_down([("", "Keep as written"), *match.candidates], match.id)
        box.setAccessibleName(f"What is {match.written}?")
        box.setObjectName(match.key)
        box.setFixedWidth(200)
        box.activated.connect(
            lambda: self._choose(matches={**self._choices.matches, match.key: box.currentData()})
        )
        hint = (
            "" if match.id else f" may be {listed([name for _, name in match.candidates], 'or')}."
        )
        words = Label(f"“{match.written}”{hint}", wrap=True)
        return Panel(row((words, 1), box, margin=(10, 5, 6, 5)))

    def _offer(self, finding: Finding) -> QWidget:
        box = tick_box(finding.fix, finding.key in self._choices.fixes)
        box.setObjectName(finding.key)
        box.setAccessibleDescription(finding.text)
        box.clicked.connect(lambda: self._choose(fixes=self._choices.fixes ^ {finding.key}))
        box.setMinimumWidth(124)
        return Panel(row((Label(finding.text, wrap=True), 1), box, margin=(10, 6, 8, 6)))
