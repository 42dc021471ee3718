"""The settings sheet: this campaign's rules, its dice, and this computer's text size."""

from PySide6.QtWidgets import QStackedWidget, QWidget

from app.engine.aftermath.records import AftermathSettings
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.rules import BattleRules
from app.engine.campaigns.beginning import rename_campaign
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.house_rules import HouseRules
from app.engine.play import Play, RealDice
from app.engine.settings import Settings, change_settings, set_real_dice
from app.engine.state import State
from app.engine.warbands.house_rules import RosterSettings
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.kit.buttons import Button, Look
from app.ui.kit.forms import SettingsForm, drop_down, field, text_box, tick_box
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import Part, column, row, scrolling
from app.ui.kit.sheets import Sheet
from app.ui.preferences import TEXT_SIZES
from app.ui.roster.allowed_lists import RosterSettingsForm
from app.ui.window import MainWindow

_SHARED: tuple[type[Settings], ...] = (BattleRules, HouseRules, CombatSettings, AftermathSettings)


def _advice(text: str) -> Label:
    return Label(text, theme.body(14), theme.MUTED, wrap=True)


class SettingsSheet(Sheet):
    def __init__(self, window: MainWindow) -> None:
        super().__init__("Settings", width=820)
        self._window = window
        self._tabs = column(gap=4)
        self._pages = QStackedWidget()
        self._pages.setFixedHeight(420)
        self._forms: list[SettingsForm[Settings] | RosterSettingsForm] = []
        if window.table:
            self._campaign_pages(window.table.desk.state)
        now = window.preferences.text_size
        sizes = [size for size in TEXT_SIZES if size <= max(100, now) or window.has_room_for(size)]
        self._text_size = drop_down(((str(size), f"{size}%") for size in sizes), str(now))
        self._light = tick_box("Light theme, for bright rooms", window.preferences.light_theme)
        self._add_page(
            "This computer",
            self._light,
            field("Size of text and controls", self._text_size),
            _advice("Both apply from the next start. Only sizes that fit this screen are offered."),
        )
        self.body.addLayout(row(column(self._tabs, None), (self._pages, 1), gap=22))
        self.add_button("Apply", self._apply, Look.GREEN)

    def _campaign_pages(self, state: State) -> None:
        self._name = text_box(state.one(Campaign).name)
        names = {w.id: w.name for w in state.all(Warband)} | {"": "Rolls for the whole table"}
        throwers = state.one(RealDice).throwers
        self._throwers = {id_: tick_box(name, id_ in throwers) for id_, name in names.items()}
        self._add_page(
            "Name and dice",
            field("Campaign name", self._name),
            6,
            Heading("Real dice"),
            _advice("Tick whoever always throws their own dice. The app asks what they rolled."),
            *self._throwers.values(),
        )
        for kind in (*mode_of(state).settings, *_SHARED):
            self._forms.append(SettingsForm(state.one(kind)))
            self._add_page(kind.title, self._forms[-1])
        self._forms.append(RosterSettingsForm(state.one(RosterSettings)))
        self._add_page(RosterSettings.title, self._forms[-1])

    def _add_page(self, title: str, *parts: Part) -> None:
        page: QWidget = scrolling(column(*parts, None, margin=(0, 0, 8, 0)))
        tab = Button(title, lambda: self._pages.setCurrentWidget(page), Look.QUIET)
        tab.setCheckable(True)
        tab.setAutoExclusive(True)
        tab.setChecked(self._pages.addWidget(page) == 0)
        tab.setMinimumWidth(150)
        self._tabs.addWidget(tab)

    def _apply(self) -> None:
        self._window.preferences.text_size = int(self._text_size.currentData())
        self._window.preferences.light_theme = self._light.isChecked()
        self._window.preferences.save()
        if self._window.table is None:
            self.dismiss()
            return
        name, pages = self._name.text(), [form.value() for form in self._forms]
        throwers = tuple(id_ for id_, box in self._throwers.items() if box.isChecked())

        def apply(play: Play) -> None:
            rename_campaign(play, name)
            set_real_dice(play, throwers)
            for settings in pages:
                change_settings(play, settings)

        self._window.table.desk.act(apply, then=lambda _: self.dismiss())


def open_settings(window: MainWindow) -> None:
    window.sheets.push(SettingsSheet(window))
