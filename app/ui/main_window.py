"""The main window: the welcome screen, or one open campaign."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QSize, Qt, QThread, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, TurnEnd
from app.engine.errors import FileError, WyrdtableError
from app.engine.exchange.rescue import put_away
from app.engine.service.service import Service
from app.engine.session import Notice, Session
from app.engine.store import files
from app.engine.store.backups import back_up, further_on
from app.engine.warbands.records import Warband
from app.engine.wording import counted
from app.ui import theme
from app.ui.desk import Desk
from app.ui.frame import Frame
from app.ui.icons import icon
from app.ui.kit.layouts import clear
from app.ui.kit.work import BackgroundJob
from app.ui.menus import Menus
from app.ui.preferences import Preferences, Recent
from app.ui.window import Window

_SMALLEST = QSize(1240, 630)
_USUAL = QSize(1366, 768)
_TITLE_BAR = QSize(0, 32)
_WARM_UP_MS = 600
_AFTER_FIRST_PAINT_MS = 1500


class MainWindow(Window):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__(preferences)
        self._text_size = preferences.text_size
        self.menus = Menus(self)
        self._backup_timer = QTimer(self, singleShot=True, interval=_AFTER_FIRST_PAINT_MS)
        self._backup_timer.timeout.connect(self._back_up)
        QTimer.singleShot(_AFTER_FIRST_PAINT_MS, self, self._look_at_packs)
        self.setWindowIcon(icon("crystal-growth", theme.WYRDSTONE))
        self.setAcceptDrops(True)
        self.setMinimumSize(_SMALLEST)
        if not self.restoreGeometry(QByteArray(preferences.geometry)):
            self._fit_the_screen()

    def _room(self) -> QSize:
        return self.screen().availableSize() - _TITLE_BAR

    def _fit_the_screen(self) -> None:
        size = _USUAL.boundedTo(self._room())
        self.resize(size)
        if size != _USUAL and self.has_room_for(self.preferences.text_size):
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def has_room_for(self, text_size: int) -> bool:
        room = self._room() * (self._text_size / text_size)
        return room.expandedTo(_SMALLEST) == room

    def resume(self, path: Path | None) -> None:
        """Show a campaign; without one, the campaign that was last open, or the welcome."""
        path = path or self.preferences.left_open()
        if path is None:
            self.show_welcome()
        else:
            self.open_campaign(path)

    def show_page(self, page: QWidget) -> None:
        self._put_campaign_away()
        clear(self._pages)
        self.page = page
        self._pages.addWidget(page)
        page.lower()
        page.show()
        # A sheet that leads to another screen hands the keys back through this.
        self._stage.setFocusProxy(page)
        page.setFocus()
        self.setWindowTitle("Wyrdtable")
        self.menus.refresh()

    def show_welcome(self) -> None:
        from app.ui.welcome.page import WelcomePage

        self._put_campaign_away()
        self.show_page(WelcomePage(self, self.menus.ways_in))

    def open_campaign(self, path: Path, screen: str = "", *, chosen: bool = False) -> bool:
        if self.frame and self.frame.desk.service.session.path == path.resolve():
            from app.ui.recovery import explain_lost_file

            return not explain_lost_file(self)
        try:
            session = Session.open(path)
        except FileError as error:
            from app.ui.recovery import explain_failed_open

            if self.page is None:
                self.show_welcome()
            explain_failed_open(self, path, error)
            return False
        self.play(session, screen)
        if not chosen and (later := further_on(session.path)):
            from app.ui.recovery import offer_later_backup

            offer_later_backup(self, session.path, later)
        return True

    def play(self, session: Session, screen: str = "") -> None:
        desk = Desk(Service(session), self.sheets, self.toast)
        frame = Frame(desk, self.menus.open_settings)
        desk.setParent(frame)
        self.show_page(frame)
        self.frame = frame
        desk.changed.connect(self._noticed)
        desk.write_failed.connect(self._write_failed)
        frame.labels_changed.connect(self.menus.refresh_undo)
        self.menus.refresh()
        self._retitle()
        desk.go(*((screen, "") if screen else self._where_left(frame)))
        self._remember(reopen=True)
        self._backup_timer.start()
        QTimer.singleShot(_WARM_UP_MS, frame, self._warm_up)

    def _warm_up(self) -> None:
        """Phones can wait until the screen is painted."""
        if self.frame:
            from app.ui.phones.resuming import resume_hosting

            resume_hosting(self.frame.desk)

    def _where_left(self, frame: Frame) -> tuple[str, str]:
        session = frame.desk.service.session
        visit = self.preferences.about(session.path)
        if visit and visit.steps == session.steps and visit.screen in frame.stops:
            return visit.screen, visit.subject
        return "battle" if session.state.all(Battle) else "campaign", ""

    def _remember(self, *, reopen: bool) -> None:
        if self.frame and self.frame.showing:
            session = self.frame.desk.service.session
            state = session.state
            count = len(state.all(Warband))
            self.preferences.remember(
                Recent(
                    path=str(session.path),
                    name=_title_of(session),
                    summary=f"{mode_of(state).title} · {counted(count, 'warband')}",
                    screen=self.frame.showing,
                    subject=self.frame.screen_shown.subject,
                    steps=session.steps,
                )
            )
        self.preferences.reopen = reopen
        self.preferences.save()

    def _put_campaign_away(self, *, reopen: bool = False) -> bool:
        """False if its file had lost moves, which a sheet is about to tell."""
        self.sheets.dismiss_all()
        self.toast.put_away()
        if self.frame is None:
            return True
        self._remember(reopen=reopen)
        self.frame.desk.closing.emit()
        self._backup_timer.stop()
        self._wait_for_jobs()
        session, self.frame = self.frame.desk.service.session, None
        outcome: Path | FileError | None
        try:
            outcome = put_away(session)
        except FileError as error:
            outcome = error
        if outcome:
            from app.ui.recovery import explain_rescue

            # Showing the next page dismisses every sheet.
            QTimer.singleShot(0, self, partial(explain_rescue, self, session, outcome))
        return outcome is None

    def _wait_for_jobs(self) -> None:
        for job in self.findChildren(QThread):
            job.wait()

    def _retitle(self) -> None:
        if self.frame:
            # Qt reads "[*]" in a title as a marker, unless it is doubled.
            name = _title_of(self.frame.desk.service.session).replace("[*]", "[*][*]")
            self.setWindowTitle(f"{name} – Wyrdtable")

    def _noticed(self, notice: Notice) -> None:
        if notice.about(Campaign):
            self._retitle()
        if notice.about(TurnEnd, BattleResult):
            self._backup_timer.start()

    def _look_at_packs(self) -> None:
        from app.ui.packs.warning import warn_of_bad_packs

        warn_of_bad_packs(self)

    def _back_up(self) -> None:
        if self.frame:
            path = self.frame.desk.service.session.path
            BackgroundJob(self, lambda: back_up(path), lambda _: None, self._backup_failed)

    def _backup_failed(self, error: WyrdtableError) -> None:
        from app.ui.recovery import explain_failed_backup

        explain_failed_backup(self, error)

    def _write_failed(self, cause: str) -> None:
        from app.ui.recovery import explain_failed_write

        explain_failed_write(self, cause)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        urls = event.mimeData().urls()
        event.setAccepted(self.sheets.top is None and len(urls) == 1 and urls[0].isLocalFile())

    def dropEvent(self, event: QDropEvent) -> None:
        """A campaign, a map or a picture opens; any other file is taken for a roster."""
        from app.ui.importing.commands import open_roster
        from app.ui.map_editor.sources import DROPPED

        event.acceptProposedAction()
        path = Path(event.mimeData().urls()[0].toLocalFile())
        if path.suffix.lower() == files.SUFFIX:
            self.open_campaign(path)
        elif path.suffix.lower() in DROPPED:
            from app.ui.map_editor.opening import edit_file

            edit_file(self, path)
        else:
            open_roster(self, path)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.geometry = bytes(self.saveGeometry().data())
        if not self._put_campaign_away(reopen=True):
            event.ignore()
            self.show_welcome()
        self._wait_for_jobs()
        self.preferences.save()


def _title_of(session: Session) -> str:
    name = session.state.one(Campaign).name
    return f"{name} ({session.copy_note})" if session.copy_note else name
