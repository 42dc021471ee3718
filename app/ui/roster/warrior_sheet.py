"""Editing one warrior or group: every figure, his history, his face and his story."""

import random
from collections.abc import Callable

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QLayout, QPlainTextEdit, QWidget

from app.engine.content.flags import Flag
from app.engine.content.profile import Changes
from app.engine.content.skills import RACES, SKILL_LISTS, SPECIAL_RULES
from app.engine.errors import Refusal, WyrdtableError
from app.engine.play import Play
from app.engine.warbands.editing import amend_warrior, set_portrait
from app.engine.warbands.experience import advances_due
from app.engine.warbands.names import suggest_name
from app.engine.warbands.profiles import base_rating, profile_of, with_profile
from app.engine.warbands.records import Portrait, Rank, Warband, Warrior
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit import brushwork as brush
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Look
from app.ui.kit.forms import drop_down, field, number_box, text_box, tick_box
from app.ui.kit.labels import Heading, Label, tip
from app.ui.kit.layouts import column, row
from app.ui.roster.card_facts import special_rules
from app.ui.roster.choosers import Swatch, icon_caption
from app.ui.roster.history_page import HistoryPage
from app.ui.roster.paged_sheet import RANKS, PagedSheet, ProfileForm
from app.ui.roster.pictures import FACES, draw_face, face_of, read_portrait

_SAVES = (("", "From the gear"), ("0", "None"), *((str(n), f"{n}+") for n in range(6, 0, -1)))
_COMMON_RULES = (
    *(Flag.LARGE, Flag.FEAR, Flag.FRENZY, Flag.STUPIDITY, Flag.IMMUNE_PSYCHOLOGY, Flag.UNLIVING),
    *(Flag.NO_XP, Flag.NO_PAIN, Flag.TWO_PLACES),
)


class _Face(QWidget):
    def __init__(self, colour: str, icon: str, picture: bytes) -> None:
        super().__init__()
        self.colour, self.icon, self.picture = colour, icon, picture
        self.setFixedSize(108, 108)

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            draw_face(painter, QRectF(self.rect()), self.colour, self.icon, self.picture)


class WarriorSheet(PagedSheet):
    def __init__(self, desk: Desk, warrior: Warrior, page: int = 0) -> None:
        super().__init__(warrior.name, width=700, height=300)
        self._desk, self._warrior = desk, warrior
        self._profile = ProfileForm(profile_of(desk.state, warrior))
        self._history = HistoryPage(desk.state, warrior, self._change)
        self.body.addWidget(self._profile)
        pages = {
            "Name and figures": self._figures_page(),
            "Skills and injuries": column(self._history),
            "Portrait and notes": self._story_page(),
            "Rules": self._rules_page(),
        }
        self.show_pages(pages, page)
        if page == 0:
            self.first_focus = self._name
            self._name.selectAll()
        self.add_button("Apply", self._apply, Look.GREEN)

    def _figures_page(self) -> QLayout:
        warrior = self._warrior
        self._name, self._type = text_box(warrior.name), text_box(warrior.type_name)
        self._rank = drop_down(RANKS, warrior.rank.value)
        self._xp, self._misses = number_box(warrior.xp, 0, 999), number_box(warrior.misses, 0, 99)
        self._rating = number_box(base_rating(warrior), 0, 9999)
        self._upkeep = number_box(warrior.upkeep, 0, 9999)
        saved = "" if warrior.save_override is None else str(warrior.save_override)
        self._save = drop_down(_SAVES, saved)
        self._settled = tick_box(
            "The advances for this experience are already taken", not advances_due(warrior)
        )
        suggest = Button("Suggest", self._suggest, icon="rolling-dices")
        names = row((field("Name", self._name), 2), suggest, (field("Type", self._type), 1))
        names.setAlignment(suggest, Qt.AlignmentFlag.AlignBottom)
        page = column(
            names,
            row(
                (field("Experience", self._xp), 1),
                (field("Games to miss", self._misses), 1),
                (field("Rank", self._rank), 1),
            ),
            self._settled,
            row(
                (field("Rating before XP", self._rating), 1),
                (field("Upkeep, gc", self._upkeep), 1),
                (field("Armour save", self._save), 1),
            ),
        )
        self._nicknames = [text_box(m.nickname, f"Model {m.number}") for m in warrior.members]
        if warrior.rank is Rank.HENCHMAN:
            grid = QGridLayout()
            for place, box in enumerate(self._nicknames):
                grid.addWidget(box, place // 5, place % 5)
            page.addWidget(Label("The models' own names", theme.bold(14), theme.MUTED))
            page.addLayout(grid)
        page.addStretch()
        return page

    def _story_page(self) -> QLayout:
        warrior, state = self._warrior, self._desk.state
        portrait = state.find(Portrait, warrior.id)
        self._picture, self._icon = portrait.picture if portrait else b"", warrior.icon
        colour = state.get(Warband, warrior.warband).colour
        self._face = _Face(colour, face_of(warrior, leader=warrior.leader), self._picture)
        grid, faces = QGridLayout(), QButtonGroup(self)
        grid.setSpacing(4)
        for place, face in enumerate(FACES):
            swatch = Swatch(icon_caption(face), icon=face, side=36)
            swatch.setChecked(face == self._face.icon and not portrait)
            faces.addButton(swatch, place)
            grid.addWidget(swatch, place // 12, place % 12)
        faces.idClicked.connect(lambda place: self._show_face(FACES[place], b""))
        self._flavour = text_box(warrior.flavour, "A line for the printed card")
        self._notes = QPlainTextEdit(warrior.notes, tabChangesFocus=True)
        self._notes.setFixedHeight(84)
        choose = Button("Use a picture of the model…", self._choose_picture, icon="open-folder")
        return column(
            row(self._face, 10, column(grid, row(choose, None), gap=6), None),
            field("Flavour", self._flavour),
            field("Notes", self._notes),
            None,
        )

    def _rules_page(self) -> QLayout:
        warrior, state = self._warrior, self._desk.state
        races = (("", "None"), *((race.id, race.name) for race in RACES.read(state).races))
        self._race = drop_down(races, warrior.race)
        self._lists = {
            name: tick_box(name.capitalize(), name in warrior.skill_lists) for name in SKILL_LISTS
        }
        words, grid = SPECIAL_RULES.read(state).by_id, QGridLayout()
        offered = dict.fromkeys([*warrior.flags, *_COMMON_RULES])
        self._flags = {
            f: tick_box(words[f].name, f in warrior.flags) for f in offered if f in words
        }
        for place, (flag, box) in enumerate(self._flags.items()):
            box.setToolTip(tip(words[flag].text))
            grid.addWidget(box, place // 3, place % 3)
        rules = [Label(rule, wrap=True) for rule in special_rules(state, warrior)]
        return column(
            column(*rules, gap=2),
            Heading("Skill lists"),
            row(*self._lists.values()),
            Heading("Special rules"),
            grid,
            field("Racial maximums", self._race),
            None,
        )

    def _suggest(self) -> None:
        state, warband, chance = self._desk.state, self._warrior.warband, random.Random()
        group = self._warrior.rank is Rank.HENCHMAN
        self._name.setText(suggest_name(state, warband, chance, group=group))

    def _show_face(self, icon: str, picture: bytes) -> None:
        self._icon = icon
        self._face.icon, self._face.picture = icon or self._face.icon, picture
        self._face.update()

    def _choose_picture(self) -> None:
        kinds = "Pictures (*.png *.jpg *.jpeg *.webp *.bmp *.gif)"
        if path := pickers.file_to_open(self, "A portrait", kinds):
            try:
                self._show_face(self._icon, read_portrait(path))
                self.complain("")
            except WyrdtableError as error:
                self.complain(str(error))

    def _with_typed_profile(self) -> Warrior:
        state, warrior, typed = self._desk.state, self._warrior, self._profile.profile()
        if typed == profile_of(state, warrior):
            return warrior
        if typed is None:
            return warrior.but(profile=None, adjustments=Changes())
        return with_profile(state, warrior, typed)

    def _change(self, change: Callable[[Warrior], Warrior]) -> None:
        try:
            self._warrior = change(self._with_typed_profile())
        except Refusal as refusal:
            self.complain(refusal.reason)
        else:
            self._profile.show_profile(profile_of(self._desk.state, self._warrior))
            self._history.show_warrior(self._warrior)

    def _amended(self) -> Warrior:
        warrior, xp, save = self._with_typed_profile(), self._xp.value(), self._save.currentData()
        members = zip(warrior.members, self._nicknames, strict=True)
        lists = [name for name in warrior.skill_lists if name not in self._lists]
        flags = [flag for flag in warrior.flags if flag not in self._flags]
        lists += [name for name, box in self._lists.items() if box.isChecked()]
        flags += [flag for flag, box in self._flags.items() if box.isChecked()]
        amended = warrior.but(
            name=self._name.text(),
            type_name=self._type.text().strip(),
            rank=Rank(self._rank.currentData()),
            members=tuple(m.but(nickname=" ".join(box.text().split())) for m, box in members),
            xp=xp,
            settled_xp=min(warrior.settled_xp, xp),
            misses=self._misses.value(),
            upkeep=self._upkeep.value(),
            save_override=int(save) if save else None,
            race=self._race.currentData(),
            skill_lists=tuple(lists),
            flags=tuple(flags),
            icon=self._icon,
            flavour=self._flavour.text().strip(),
            notes=self._notes.toPlainText().strip(),
        )
        if self._rating.value() != base_rating(warrior):
            amended = amended.but(base_rating=self._rating.value())
        if self._settled.isChecked() and advances_due(amended):
            amended = amended.but(settled_xp=xp, extra_advances=0)
        return amended

    def _apply(self) -> None:
        self._history.add_what_is_typed()
        try:
            amended, picture = self._amended(), self._face.picture
        except Refusal as refusal:
            self.complain(refusal.reason)
            return

        def apply(play: Play) -> None:
            amend_warrior(play, amended)
            if picture != self._picture:
                set_portrait(play, amended.id, picture)

        self._desk.act(apply, then=lambda _: self.dismiss())
