"""When a file will not open or save, and the copies and backups that get a game going again."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.engine.campaigns.records import Campaign
from app.engine.dice.questions import Option
from app.engine.errors import FileError, WyrdtableError
from app.engine.exchange.rescue import good_backups, restore
from app.engine.lanes import EVERY_LANE
from app.engine.play import Calendar
from app.engine.session import Session
from app.engine.store import backups, files
from app.engine.store.backups import Backup
from app.engine.wording import counted
from app.folders import file_name
from app.ui import theme
from app.ui.asking import OptionButton
from app.ui.kit import pickers
from app.ui.kit.labels import Label
from app.ui.kit.notes import NoteSheet
from app.ui.kit.sheets import Sheet
from app.ui.kit.toast import Offer
from app.ui.window import MainWindow

_WHEN_MADE = "One is made when a campaign opens and closes, and after each turn and battle."


def explain_failed_open(window: MainWindow, path: Path, error: FileError) -> None:
    text, offers = str(error), list[Offer]()
    if isinstance(error, files.Damaged | files.NoCampaign):
        good, state = next(good_backups(path), (None, None))
        if good and state:
            text += (
                f"\n\nThe newest good backup of “{state.one(Campaign).name}” is from "
                f"{_when(good)}. It opens as a new file."
            )
            offers.append(("Other backups…", partial(_list_backups, window, path)))
            offers.append(("Open the backup", partial(_restore, window, good)))
        elif isinstance(error, files.Damaged):
            text += "\n\nThis computer has no good backup of a file in that place."
            if backups.latest_of_each_campaign():
                text += " If it was moved or renamed, look among the others."
                offers.append(("All backups…", partial(_list_backups, window, None)))
    window.sheets.push(NoteSheet("That campaign did not open", text, *offers))


def explain_failed_write(window: MainWindow, cause: str) -> None:
    text = (
        f"{cause}\n\nThe last move was not made. Put the cause right and try again, or go on in a "
        "copy somewhere else: it will hold the game just as you see it."
    )
    offer = ("Go on in a copy…", partial(_go_on_in_a_copy, window))
    window.sheets.push(NoteSheet("That move was not saved", text, offer))


def explain_failed_backup(window: MainWindow, error: WyrdtableError) -> None:
    if isinstance(error, files.Damaged):
        _offer_a_sound_copy(window, error)
    else:
        window.toast.say(f"No backup was made. {error}")


def _offer_a_sound_copy(window: MainWindow, error: files.Damaged) -> None:
    text = f"{error}\n\nThe game as you see it is whole. Go on in a sound copy of it."
    offer = ("Go on in a copy…", partial(_go_on_in_a_copy, window))
    window.sheets.push(NoteSheet("This campaign's file is damaged", text, offer))


def save_copy(window: MainWindow) -> None:
    if path := _copy(window, Session.save_copy, save_copy):
        window.toast.say(f"Saved a copy as {path.name}.")


def _go_on_in_a_copy(window: MainWindow) -> None:
    path = _copy(window, Session.rescue, _go_on_in_a_copy)
    if path and window.table:
        screen, subject = window.table.showing, window.table.screen_shown.subject
        # Closed first, because the copy may have been given the name of the file that vanished.
        window.show_welcome()
        if window.open_campaign(path, screen):
            window.table.desk.go(screen, subject)
            window.toast.say(f"You are now playing in {path}.")


def _copy(
    window: MainWindow, write: Callable[[Session, Path], None], again: Callable[[MainWindow], None]
) -> Path | None:
    if window.table is None:
        return None
    session = window.table.desk.session
    name = f"{file_name(session.state.one(Campaign).name)} copy{files.SUFFIX}"
    path = pickers.file_to_save(window, "Save a copy", files.FILTER, name)
    if path is None:
        return None
    try:
        write(session, path)
    except files.Damaged as error:
        _offer_a_sound_copy(window, error)
    except FileError as error:
        offer = ("Choose another name or place…", partial(again, window))
        window.sheets.push(NoteSheet("The copy was not saved", str(error), offer))
    else:
        return path
    return None


def browse_backups(window: MainWindow) -> None:
    _list_backups(window, window.table.desk.session.path if window.table else None)


def _list_backups(window: MainWindow, campaign: Path | None) -> None:
    """One campaign's backups, or with None the newest of each campaign."""
    found = backups.backups_of(campaign) if campaign else backups.latest_of_each_campaign()
    title = f"Backups of {campaign.name}" if campaign else "The newest backup of each campaign"
    sheet = Sheet(title, "A backup opens as a new file, and nothing is overwritten.", width=560)
    for backup in found:
        if described := _describe(backup):
            label, detail = _when(backup), described
            if campaign is None:
                label, detail = backup.stem, f"{label}\n{detail}"
            button = OptionButton(Option(backup.path.name, label, detail))
            button.clicked.connect(lambda *_, b=backup: _restore(window, b))
            sheet.body.addWidget(button)
    if not sheet.body.count():
        sheet.body.addWidget(Label(f"None yet. {_WHEN_MADE}", theme.body(17), wrap=True))
    if campaign:
        others = sheet.add_button("Other campaigns…", sheet.dismiss)
        others.clicked.connect(lambda: _list_backups(window, None))
    window.sheets.push(sheet)


def _when(backup: Backup) -> str:
    return f"{backup.made:%A} {backup.made.day} {backup.made:%B %Y, %H:%M}"


def _describe(backup: Backup) -> str:
    """Where the campaign stood, or "" if the backup does not open."""
    try:
        with Session.open(backup.path, read_only=True) as session:
            turn, moves = session.state.one(Calendar).turn, counted(session.steps - 1, "move")
            last = session.last_step(EVERY_LANE)
            return f"Turn {turn}, after {moves}. {last.label if last else ''}".strip()
    except FileError:
        return ""


def _restore(window: MainWindow, backup: Backup) -> None:
    try:
        restored = files.new_campaign_path(f"{backup.stem} restored")
        restore(backup, restored)
    except FileError as error:
        window.sheets.push(NoteSheet("The backup was not restored", str(error)))
        return
    if window.open_campaign(restored):
        window.toast.say(f"You are now playing in {restored}.")
