"""The menu bar. What a command opens is imported only when it is chosen."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from app.engine.service.frame import TONIGHT
from app.engine.service.offers import Address, Page
from app.engine.service.trust import seats_page
from app.ui.desk import Desk
from app.ui.frame import Frame
from app.ui.kit.keys import FULL_SCREEN
from app.ui.kit.labels import literal
from app.ui.window import WaysIn, Window


class _Later:
    """A module that is imported when one of its commands is first chosen."""

    def __init__(self, name: str) -> None:
        self._name = f"app.{name}"

    def __getattr__(self, name: str) -> object:
        return getattr(import_module(self._name), name)


if TYPE_CHECKING:
    from app.engine.service.battle import alliances
    from app.engine.service.house_rules import pages as house_rules
    from app.ui import about, cover, recovery, rewind, settings
    from app.ui.chronicle import publishing
    from app.ui.display import table_display
    from app.ui.importing import commands as importing
    from app.ui.manual import sheet as manual
    from app.ui.map_editor import opening as editor
    from app.ui.packs import sheet as packs
    from app.ui.phones import inviting
    from app.ui.printing import sheets as printing
    from app.ui.roster import founding
    from app.ui.welcome import mustering, opening
else:
    mustering = _Later("ui.welcome.mustering")
    founding = _Later("ui.roster.founding")
    opening = _Later("ui.welcome.opening")
    importing = _Later("ui.importing.commands")
    editor = _Later("ui.map_editor.opening")
    recovery = _Later("ui.recovery")
    printing = _Later("ui.printing.sheets")
    publishing = _Later("ui.chronicle.publishing")
    rewind = _Later("ui.rewind")
    alliances = _Later("engine.service.battle.alliances")
    house_rules = _Later("engine.service.house_rules.pages")
    packs = _Later("ui.packs.sheet")
    settings = _Later("ui.settings")
    cover = _Later("ui.cover")
    inviting = _Later("ui.phones.inviting")
    table_display = _Later("ui.display.table_display")
    manual = _Later("ui.manual.sheet")
    about = _Later("ui.about")

T = TypeVar("T")
_Standard = QKeySequence.StandardKey
_LONGEST_LABEL = 60


MenuEntry = Callable[[], Callable[[T], object]]
"""Gives a command, without importing it until then."""


class Menus:
    def __init__(self, window: Window) -> None:
        self._window = window
        self.actions: list[QAction] = []
        self._need_campaign: list[QAction] = []
        self._tabs: list[QAction] = []
        bar = window.menuBar()
        self._file(bar.addMenu("&File"))
        self._edit(bar.addMenu("&Edit"))
        self._view(bar.addMenu("&View"))
        self._help(bar.addMenu("&Help"))
        window.sheets.top_changed.connect(self.refresh)

    def _file(self, menu: QMenu) -> None:
        new = self._anywhere(menu, "&New campaign…", lambda: mustering.new_campaign, _Standard.New)
        quick = self._anywhere(menu, "&Quick battle…", lambda: mustering.quick_battle, "Ctrl+B")
        lone = self._anywhere(menu, "Build a &warband…", lambda: founding.lone_warband)
        self._anywhere(menu, "&Open…", lambda: opening.choose_campaign, _Standard.Open)
        self._recent = menu.addMenu("Open &recent")
        self._recent.aboutToShow.connect(self._list_recent)
        menu.addSeparator()
        roster = self._anywhere(
            menu, "&Import a roster…", lambda: importing.choose_roster, "Ctrl+I"
        )
        self._anywhere(menu, "Pa&ste a roster", lambda: importing.paste_into_window, "Ctrl+Shift+V")
        maps = self._anywhere(menu, "&Map editor…", lambda: editor.open_editor)
        menu.addSeparator()
        copy = self._anywhere(menu, "Save a &copy…", lambda: recovery.save_copy, "Ctrl+Shift+S")
        self._anywhere(menu, "&Backups…", lambda: recovery.browse_backups)
        menu.addSeparator()
        self._at_desk(menu, "&Print…", lambda: printing.open_print, "Ctrl+P")
        self._at_desk(menu, "Publis&h…", lambda: publishing.publish, "Ctrl+E")
        menu.addSeparator()
        close = self._add(menu, "C&lose campaign", self._window.show_welcome, "Ctrl+W")
        self._need_campaign += [copy, close]
        leave = self._add(menu, "Q&uit", self._window.close, "Ctrl+Q")
        leave.setMenuRole(QAction.MenuRole.QuitRole)
        self.actions.remove(leave)
        self.ways_in = WaysIn(*(each.trigger for each in (new, quick, lone, roster, maps)))

    def _edit(self, menu: QMenu) -> None:
        self.undo = self._on_frame(menu, "Undo", lambda frame: frame.desk.undo(), "Ctrl+Z")
        self.redo = self._on_frame(menu, "Redo", lambda frame: frame.desk.redo())
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self._at_desk(menu, "Re&wind the campaign…", lambda: rewind.rewind)
        menu.addSeparator()
        step = self._on_frame(menu, "Take the &next step", lambda t: t.top_bar.take_next_step())
        step.setShortcuts([QKeySequence("Ctrl+Return"), QKeySequence("Ctrl+Enter")])
        self._real_dice = self._on_frame(
            menu, "Real &dice for the next roll", lambda t: t.top_bar.dice.toggle(), "Ctrl+R"
        )
        menu.addSeparator()
        self._page(menu, "&Alliance table…", lambda: alliances.alliance_table_page())
        self._page(menu, "&House rules…", lambda: house_rules.house_rules_page())
        self._anywhere(menu, "&Packs…", lambda: packs.open_packs)
        self._settings = self._anywhere(
            menu, "&Settings…", lambda: settings.open_settings, "Ctrl+,"
        )

    def _view(self, menu: QMenu) -> None:
        for index in range(5):
            self._tabs.append(
                self._on_frame(menu, "", partial(_go_to_stop, index), f"Ctrl+{index + 1}")
            )
        menu.addSeparator()
        self._page(menu, "To&night’s board…", lambda: TONIGHT, "Ctrl+G")
        self._page(menu, "&Pass the laptop…", seats_page, "Ctrl+U")
        self._hide = self._on_frame(menu, "&Hide the secrets", lambda t: t.desk.rest(), "Ctrl+L")
        self._at_desk(menu, "My pass&word…", lambda: cover.show_own_password)
        menu.addSeparator()
        self._at_desk(menu, "&Invite phones…", lambda: inviting.invite_phones, "Ctrl+J")
        self._at_desk(menu, "&Table display", lambda: table_display.open_display, "Ctrl+T")
        self._add(menu, "&Full screen", self._toggle_full_screen, FULL_SCREEN)

    def _help(self, menu: QMenu) -> None:
        self._manual = self._anywhere(menu, "&Manual", lambda: manual.open_manual, "Shift+F1")
        self._rules = self._add(menu, "&Rules reference", self._open_reference, "F2")
        self._add(menu, "&Keyboard shortcuts", self._show_shortcuts, "F1")
        self._anywhere(menu, "&About Wyrdtable", lambda: about.show_about)

    def _add(
        self, menu: QMenu, text: str, run: Callable[[], object], key: str | _Standard = ""
    ) -> QAction:
        action = menu.addAction(text)
        action.setShortcut(QKeySequence(key))
        action.triggered.connect(lambda: run())
        self.actions.append(action)
        return action

    def _anywhere(
        self, menu: QMenu, text: str, entry: MenuEntry[Window], key: str | _Standard = ""
    ) -> QAction:
        """A command that is a function of the window."""
        return self._add(menu, text, lambda: entry()(self._window), key)

    def _on_frame(
        self, menu: QMenu, text: str, run: Callable[[Frame], object], key: str = ""
    ) -> QAction:
        action = self._add(menu, text, lambda: self._window.frame and run(self._window.frame), key)
        self._need_campaign.append(action)
        return action

    def _at_desk(self, menu: QMenu, text: str, entry: MenuEntry[Desk], key: str = "") -> QAction:
        """A command that is a function of the desk."""
        return self._on_frame(menu, text, lambda frame: entry()(frame.desk), key)

    def _page(
        self, menu: QMenu, text: str, address: Callable[[], Address[Page]], key: str = ""
    ) -> QAction:
        return self._on_frame(menu, text, lambda frame: frame.desk.open(address()), key)

    def _open_reference(self) -> None:
        from app.engine.service.reference.pages import look_without_a_campaign
        from app.ui.reference.sheets import ReferenceSheet

        frame, sheets = self._window.frame, self._window.sheets
        if not isinstance(sheets.top, ReferenceSheet):
            sheets.push(ReferenceSheet(frame.desk.look if frame else look_without_a_campaign))

    def _show_shortcuts(self) -> None:
        about.show_shortcuts(self._window, self.actions)

    def open_settings(self) -> None:
        self._settings.trigger()

    def refresh(self) -> None:
        frame, sheet = self._window.frame, self._window.sheets.top
        for action in self.actions:
            action.setEnabled(not sheet and (bool(frame) or action not in self._need_campaign))
        self._recent.setEnabled(not sheet and bool(self._window.preferences.recent))
        self._real_dice.setEnabled(bool(frame))
        self._manual.setEnabled(True)
        self._rules.setEnabled(True)
        stops = list(frame.stops.values()) if frame else []
        for index, action in enumerate(self._tabs):
            action.setVisible(index < len(stops))
            action.setText(stops[index].caption if index < len(stops) else "")
        self.refresh_undo()

    def refresh_undo(self) -> None:
        frame, sheet = self._window.frame, self._window.sheets.top
        self._hide.setEnabled(bool(frame and frame.desk.in_private))
        for action, verb, label in (
            (self.undo, "&Undo", frame.undo_label if frame else None),
            (self.redo, "&Redo", frame.redo_label if frame else None),
        ):
            action.setEnabled(label is not None and (sheet is None or sheet.live))
            if label and len(label) > _LONGEST_LABEL:
                label = f"{label[:_LONGEST_LABEL].rstrip()}…"
            action.setText(f"{verb}: {literal(label)}" if label else verb)

    def _list_recent(self) -> None:
        self._recent.clear()
        for recent in self._window.preferences.still_there():
            action = self._recent.addAction(literal(f"{recent.name}  ({Path(recent.path).name})"))
            action.triggered.connect(lambda *_, p=Path(recent.path): self._window.open_campaign(p))

    def _toggle_full_screen(self) -> None:
        window = self._window
        if window.isFullScreen():
            window.showNormal()
        else:
            window.showFullScreen()


def _go_to_stop(index: int, frame: Frame) -> None:
    frame.desk.go(list(frame.stops)[index])
