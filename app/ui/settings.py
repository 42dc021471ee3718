"""The settings sheet: this campaign's rules, its dice, and this computer's text size."""

from app.engine.service.forms import Form
from app.engine.service.seats import Public
from app.engine.service.settings import settings_form
from app.ui.cover import show_password
from app.ui.kit.buttons import Emphasis
from app.ui.kit.forms import drop_down, field, tick_box
from app.ui.kit.labels import Advice
from app.ui.kit.layouts import column, holding
from app.ui.kit.sheets import Sheet
from app.ui.preferences import TEXT_SIZES
from app.ui.restart import can_restart
from app.ui.sheets import Tabs, entered_in
from app.ui.window import Window


class SettingsSheet(Sheet):
    def __init__(self, window: Window) -> None:
        super().__init__("Settings", width=820)
        self._window = window
        self._desk = desk = window.frame.desk if window.frame else None
        self._form: Form | None = None
        tabs = Tabs()
        if desk and desk.look().may(settings_form()):
            self._form = desk.page(settings_form())
            self.parts = tabs.add_form(self._form)
        now = window.preferences.text_size
        sizes = [size for size in TEXT_SIZES if size <= max(100, now) or window.has_room_for(size)]
        self._text_size = drop_down(((str(size), f"{size}%") for size in sizes), str(now))
        self._light = tick_box("Light theme, for bright rooms", window.preferences.light_theme)
        advice = "Only sizes that fit this screen are offered. " + (
            "After a change, the window closes for a moment and comes back where it was."
            if can_restart(window)
            else "A change waits until you have finished setting up."
        )
        size = field("Size of text and controls", self._text_size)
        tabs.add_page("This computer", holding(column(self._light, size, Advice(advice))))
        self.body.addWidget(tabs)
        self.add_button("Apply", self._apply, Emphasis.GREEN)

    def _apply(self) -> None:
        self._window.preferences.text_size = int(self._text_size.currentData())
        self._window.preferences.light_theme = self._light.isChecked()
        self._window.preferences.save()
        desk, form = self._desk, self._form
        if not (desk and form):
            self.dismiss()
            return
        seat, was_open = desk.seat, desk.service.resting_seat != Public()

        def applied(_: object) -> None:
            self.dismiss()
            if was_open and desk.service.resting_seat == Public():
                show_password(desk, seat)

        desk.send(form.filled(entered_in(self.parts)), then=applied)


def open_settings(window: Window) -> None:
    window.sheets.push(SettingsSheet(window))
