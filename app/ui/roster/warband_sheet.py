"""Editing a warband: who it is, its list, the figures that can be overridden, and its dead."""

from functools import partial

from PySide6.QtWidgets import QLayout, QPlainTextEdit

from app.engine.campaigns.disbanding import disband
from app.engine.play import Play
from app.engine.warbands.departures import departed_name
from app.engine.warbands.founding import amend_warband, choose_list
from app.engine.warbands.house_rules import allowed_lists
from app.engine.warbands.records import Departed, Warband, Warrior
from app.engine.warbands.roster import rating, size_limit
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.forms import field, number_box, tick_box
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import Picture
from app.ui.roster.choosers import ListChooser
from app.ui.roster.deaths import DeathSheet
from app.ui.roster.founding import IdentityForm
from app.ui.roster.paged_sheet import PagedSheet, advice


class WarbandSheet(PagedSheet):
    def __init__(self, desk: Desk, warband: str, page: int = 0) -> None:
        self._desk, self._band = desk, desk.state.get(Warband, warband)
        super().__init__(self._band.name, width=660, height=340)
        pages = {
            "Name and list": self._identity_page(),
            "Figures": self._figures_page(),
            "Notes": self._notes_page(),
            "The fallen": self._fallen_page(),
        }
        self.show_pages(pages, page)
        leave = partial(desk.act, disband, warband, then=lambda _: self.dismiss())
        self.buttons.insertWidget(0, Button("Disband", leave, Look.DANGER, height=34))
        self.add_button("Apply", self._apply, Look.GREEN)

    def _identity_page(self) -> QLayout:
        band, state = self._band, self._desk.state
        self._identity = IdentityForm(band.name, band.player, band.colour, band.emblem)
        self._lists = ListChooser(band.list_id, allowed_lists(state))
        self._veteran = tick_box("They are veterans: no starting gold, and nobody is paid for")
        words = "With a list, its warriors are matched to the list's types by their names."
        if band.list_id:
            self._lists.removeItem(0)
            if self._lists.list_id != band.list_id:
                self._lists.insertItem(0, band.list_name, band.list_id)
                self._lists.setCurrentIndex(0)
            manned = any(w.type_id for w in state.where(Warrior, warband=band.id))
            self._lists.setEnabled(not manned)
            words = "The list can be changed only while none of its warriors is hired."
        page = column(self._identity, field("Warband list", self._lists), advice(words), gap=6)
        if not band.list_id and not band.battles:
            page.addWidget(self._veteran)
        page.addStretch()
        return page

    def _figures_page(self) -> QLayout:
        band, state = self._band, self._desk.state
        self._rating = number_box(rating(state, band.id), 0, 999_999)
        self._size = number_box(size_limit(state, band.id) or 0, 0, 999)
        self._size.setEnabled(bool(band.list_id))
        self._rout = number_box(band.rout_at or 0, 0, 999)
        self._rout.setSpecialValueText("A quarter of those fielded")
        self._battles = number_box(band.battles, 0, 9999)
        self._as_opened = (self._rating.value(), self._size.value())
        self._forget = tick_box(f"Warn again of the allowed problems ({len(band.allowed)})")
        self._forget.setEnabled(bool(band.allowed))
        self._reset = tick_box(
            f"Drop the changes (rating {band.rating_adjustment:+}, size {band.size_adjustment:+})"
        )
        self._reset.setEnabled(bool(band.rating_adjustment or band.size_adjustment))
        return column(
            row((field("Rating", self._rating), 1), (field("Size limit", self._size), 1)),
            advice("A change is kept as a difference, so both go on following the roster."),
            row(
                (field("Rout tests from", self._rout), 1),
                (field("Battles fought", self._battles), 1),
            ),
            advice(
                "Before the first battle, purchases can be returned and nothing listed is rare."
            ),
            self._reset,
            self._forget,
            None,
        )

    def _notes_page(self) -> QLayout:
        self._notes = QPlainTextEdit(self._band.notes, tabChangesFocus=True)
        return field("Notes", self._notes)

    def _fallen_page(self) -> QLayout:
        departed = self._desk.state.where(Departed, warband=self._band.id)
        if not departed:
            return column(advice("Nobody has died or left."), None)
        page = column(gap=6)
        for one in reversed(departed):
            mark = Picture(theme.MUTED, "tombstone" if one.dead else "knapsack", 24)
            fate = Label(f"Turn {one.turn} · {one.reason}", theme.body(14), theme.MUTED, wrap=True)
            back = Button("Bring back…", partial(self._bring_back, one.id), height=26)
            page.addLayout(
                row(mark, (Line(departed_name(one), theme.names(19)), 1), (fate, 1), back)
            )
        page.addStretch()
        return page

    def _bring_back(self, departed: str) -> None:
        self.dismiss()
        self._desk.show_sheet(DeathSheet(self._desk, self._band.id, departed))

    def _apply(self) -> None:
        band, identity, kept = self._band, self._identity, not self._reset.isChecked()
        old_rating, old_size = self._as_opened
        amended = band.but(
            name=identity.name.text(),
            player=identity.player.text().strip(),
            colour=identity.arms.colour,
            emblem=identity.arms.emblem,
            notes=self._notes.toPlainText().strip(),
            rating_adjustment=kept * (band.rating_adjustment + self._rating.value() - old_rating),
            size_adjustment=kept * (band.size_adjustment + self._size.value() - old_size),
            rout_at=self._rout.value() or None,
            battles=self._battles.value(),
            allowed=() if self._forget.isChecked() else band.allowed,
        )
        list_id, veteran = self._lists.list_id, self._veteran.isChecked()

        def apply(play: Play) -> None:
            amend_warband(play, amended)
            if list_id != band.list_id:
                choose_list(play, band.id, list_id, veteran=veteran)

        self._desk.act(apply, then=lambda _: self.dismiss())
