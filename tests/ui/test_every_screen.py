"""What holds on every screen, at the smallest size that the window allows."""

import pytest
from PySide6.QtCore import QEvent, QObject, QPoint, Qt
from PySide6.QtWidgets import QAbstractButton, QLabel

from app.engine.samples.catalogue import SAMPLES
from app.ui.kit.labels import Line
from app.ui.kit.sheets import Sheet
from app.ui.kit.work import work_behind_sheet


def clipped(laptop):
    """A `Line` shortens itself; any other label must have room."""
    return [
        label.text()
        for label in laptop.visible(QLabel)
        if not isinstance(label, Line)
        and (
            label.heightForWidth(label.width()) > label.height() + 3
            if label.wordWrap()
            else label.sizeHint().width() > label.width() + 3
        )
    ]


def nameless(laptop):
    return [
        widget
        for widget in laptop.visible()
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus
        and not (widget.accessibleName() or widget.focusProxy())
        and not (isinstance(widget, QAbstractButton) and widget.text())
    ]


@pytest.mark.parametrize("sample", SAMPLES)
def test_no_label_is_clipped_and_every_control_has_a_name(laptop, sample):
    window = laptop.start_on(SAMPLES[sample]).window
    window.resize(window.minimumSize())
    for screen in window.frame.stops:
        laptop.go(screen)
        assert (clipped(laptop), nameless(laptop)) == ([], []), screen
    for command in ("Settings", "Keyboard shortcuts", "About", "New campaign", "Quick battle"):
        laptop.menu(command)
        assert (clipped(laptop), nameless(laptop)) == ([], []), command
        window.sheets.dismiss_all()


class Flashes(QObject):
    """Notes each window that is shown: a widget shown before it has a parent is one."""

    def __init__(self):
        super().__init__()
        self.seen = set()

    def eventFilter(self, watched, event):
        shown = event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow()
        if shown and not watched.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen):
            self.seen.add(type(watched).__name__)
        return False


@pytest.mark.parametrize("sample", [*SAMPLES, "league"])
def test_no_stray_window_flashes_up_and_takes_the_keys(laptop, qapp, sample):
    qapp.installEventFilter(flashes := Flashes())
    try:
        window = (laptop.start_on(SAMPLES[sample]) if sample in SAMPLES else laptop.begin()).window
        for screen in window.frame.stops:
            laptop.go(screen)
        laptop.menu("Table display")
    finally:
        qapp.removeEventFilter(flashes)
    assert len(flashes.seen) == 2, flashes.seen


def test_a_sheet_of_words_alone_has_room_for_them(laptop):
    laptop.start().window.sheets.push(Sheet("A warning", "Many words, on several lines. " * 8))
    laptop.settle()
    assert clipped(laptop) == []


def test_work_that_outlasts_its_page_is_dropped(laptop):
    window, done = laptop.start().window, []
    work_behind_sheet(window.sheets, "Working", lambda: 1, done.append)
    window.show_welcome()
    laptop.shut()
    assert done == []


def test_undo_stays_in_place_whatever_the_green_button_says(laptop):
    table = laptop.start_on(SAMPLES["fog"]).window.frame
    places, captions = set(), set()
    for screen in table.stops:
        laptop.go(screen)
        places.add(table.top_bar.undo.x())
        captions.add(laptop.next_step)
    assert len(places) == 1 < len(captions)


def test_a_note_leaves_a_tall_sheets_buttons_free(laptop):
    window = laptop.start_on(SAMPLES["turf-war"]).window
    laptop.menu("Print")
    window.toast.say("Saved.")
    close = laptop.find("Close")
    assert window.toast.geometry().bottom() < close.mapTo(window.sheets, QPoint()).y()
