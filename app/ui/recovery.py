"""When a file will not open or save, and the copies and backups that get a game going again."""

from functools import partial
from pathlib import Path

from app.engine.campaigns.records import Campaign
from app.engine.dice.questions import Option
from app.engine.errors import FileError
from app.engine.play import Calendar
from app.engine.session import Session
from app.engine.store import backups, files
from app.engine.store.backups import Backup
from app.folders import file_name
from app.ui import theme
from app.ui.asking import OptionButton
from app.ui.kit import pickers
from app.ui.kit.labels import Label
from app.ui.kit.notes import NoteSheet
from app.ui.kit.sheets import Sheet
from app.ui.kit.toast import Offer
from app.ui.window import MainWindow


def explain_failed_open(window: MainWindow, path: Path, error: FileError) -> None:
    text, offers = str(error), list[Offer]()
    if isinstance(error, files.Damaged):
        good = next((backup for backup in backups.backups_of(path) if _describe(backup)), None)
        if good:
            text += f"\n\nIts newest good backup is from {_when(good)}. It opens as a new file."
            offers.append(("Open the backup", partial(_restore, window, path, good)))
    window.sheets.push(NoteSheet("That campaign did not open", text, *offers))


def explain_failed_write(window: MainWindow, cause: str) -> None:
    text = (
        f"{cause}\n\nThe last move was not made, and everything before it is safe. Put the cause "
        "right and try again, or go on in a copy somewhere else."
    )
    offer = ("Go on in a copy…", partial(_go_on_in_a_copy, window))
    window.sheets.push(NoteSheet("That move was not saved", text, offer))


def save_copy(window: MainWindow) -> Path | None:
    if window.table is None:
        return None
    session = window.table.desk.session
    name = f"{file_name(session.state.one(Campaign).name)} copy{files.SUFFIX}"
    path = pickers.file_to_save(window, "Save a copy", files.FILTER, name)
    if path is None:
        return None
    try:
        session.save_copy(path)
    except FileError as error:
        window.sheets.push(NoteSheet("The copy was not saved", str(error)))
        return None
    window.toast.say(f"Saved a copy as {path.name}.")
    return path


def _go_on_in_a_copy(window: MainWindow) -> None:
    screen = window.table.showing if window.table else ""
    if (path := save_copy(window)) and window.open_campaign(path, screen):
        window.toast.say(f"You are now playing in {path}.")


def browse_backups(window: MainWindow) -> None:
    if window.table is None:
        return
    path = window.table.desk.session.path
    sheet = Sheet("Backups", "A backup opens as a new file; this campaign stays as it is.")
    for backup in backups.backups_of(path):
        if described := _describe(backup):
            button = OptionButton(Option(backup.path.name, _when(backup), described))
            button.clicked.connect(lambda *_, b=backup: _restore(window, path, b))
            sheet.body.addWidget(button)
    if not sheet.body.count():
        advice = "None yet. One is made whenever a campaign opens, and at the end of each turn."
        sheet.body.addWidget(Label(advice, theme.body(17), wrap=True))
    window.sheets.push(sheet)


def _when(backup: Backup) -> str:
    return f"{backup.made:%A} {backup.made.day} {backup.made:%B %Y, %H:%M}"


def _describe(backup: Backup) -> str:
    """Where the campaign stood, or "" if the backup does not open."""
    try:
        with Session.open(backup.path, read_only=True) as session:
            turn = session.state.one(Calendar).turn
            return f"Turn {turn}. {session.undo_label or 'Nothing played yet.'}"
    except FileError:
        return ""


def _restore(window: MainWindow, original: Path, backup: Backup) -> None:
    try:
        restored = files.new_campaign_path(f"{original.stem} restored")
        backups.restore(backup, restored)
    except FileError as error:
        window.sheets.push(NoteSheet("The backup was not restored", str(error)))
        return
    if window.open_campaign(restored):
        window.toast.say(f"You are now playing in {restored}.")
