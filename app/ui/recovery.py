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
from app.engine.store.backups import Backup, FurtherOn
from app.engine.wording import counted
from app.folders import file_name
from app.ui import theme
from app.ui.asking import OptionButton
from app.ui.kit import pickers
from app.ui.kit.labels import Label
from app.ui.kit.sheets import NoteSheet, Sheet
from app.ui.kit.toast import NoteButton
from app.ui.window import Window

_WHEN_MADE = "One is made when a campaign opens and closes, and after each turn and battle."
_REPLACED = "Another copy has taken this file's place"
_DAMAGED = "This campaign's file is damaged"
_GONE = "This campaign's file is gone"


def explain_failed_open(window: Window, path: Path, error: FileError) -> None:
    text, offers = str(error), list[NoteButton]()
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
                text += " If it was moved or renamed since it was last open, look among the others."
                offers.append(("All backups…", partial(_list_backups, window, None)))
    window.sheets.push(NoteSheet("That campaign did not open", text, *offers))


def offer_later_backup(window: Window, path: Path, later: FurtherOn) -> None:
    text = (
        f"An older copy may have taken the place of {path.name}. The backup is from "
        f"{_when(later.backup)}. It opens as a new file, and this one is left as it is."
    )
    title = f"A backup is {counted(later.moves, 'move')} further on"
    offer = ("Open the backup", partial(_restore, window, later.backup))
    window.sheets.push(NoteSheet(title, text, offer, cancel="Go on with this file"))


def explain_lost_file(window: Window, error: BaseException | None = None) -> bool:
    """If the open campaign's file is not what it was, say so and offer a way on."""
    if window.frame is None:
        return False
    session = window.frame.desk.service.session
    lost = _loss(session) or error
    if not isinstance(lost, files.Lost):
        return False
    # A screen that cannot be read fails again each time that it is drawn.
    if window.sheets.top and window.sheets.top.title.text() in (_REPLACED, _DAMAGED, _GONE):
        return True
    if isinstance(lost, files.Replaced):
        _offer_reload(window, session)
    else:
        _offer_a_sound_copy(window, lost)
    return True


def _loss(session: Session) -> FileError | None:
    try:
        session.check_file()
    except FileError as error:
        return error
    return None


def _offer_reload(window: Window, session: Session, first: str = "") -> None:
    name, load = session.path.name, ("Load the file", partial(_reload, window))
    if session.is_in_file():
        text = f"{first}{name} now holds all of the game on the screen, and what was played since."
        window.sheets.push(NoteSheet(_REPLACED, text, load))
        return
    text = (
        f"{first}{name} no longer holds the game on the screen.\n\nBoth are kept, whichever you "
        "choose. If you load the file, the game on the screen is first saved as a copy."
    )
    go_on = ("Go on in a copy…", partial(_go_on_in_a_copy, window))
    window.sheets.push(NoteSheet(_REPLACED, text, load, go_on))


def _reload(window: Window) -> None:
    if window.frame is None:
        return
    session, kept = window.frame.desk.service.session, None
    try:
        if not session.is_in_file():
            kept = files.new_campaign_path(f"{session.path.stem} set aside")
            session.branch(kept, "copy set aside")
    except FileError as error:
        window.sheets.push(NoteSheet("The copy was not saved", str(error)))
        return
    window.show_welcome()
    if window.open_campaign(session.path, chosen=True) and kept:
        window.toast.say(f"The game that was on the screen is kept in {kept}.")


def explain_rescue(window: Window, session: Session, outcome: Path | FileError) -> None:
    """After closing a campaign whose file had lost moves."""
    lost = f"{session.path.name} was deleted, damaged or replaced while it was open."
    if isinstance(outcome, Path):
        text = f"{lost} The game is whole, and has been saved as:\n\n{outcome}"
        offer = ("Open it", lambda: window.open_campaign(outcome))
        window.sheets.push(NoteSheet("Your game was saved in a new file", text, offer))
        return

    def give_up() -> None:
        session.give_up()
        window.show_welcome()

    window.play(session)
    text = f"{lost} {outcome}\n\nUnless you go on in a copy, its latest moves will be lost."
    go_on = ("Go on in a copy…", partial(_go_on_in_a_copy, window))
    window.sheets.push(NoteSheet("Your game is not saved", text, ("Give it up", give_up), go_on))


def explain_failed_write(window: Window, cause: str) -> None:
    if window.frame and isinstance(_loss(window.frame.desk.service.session), files.Replaced):
        _offer_reload(window, window.frame.desk.service.session, "The last move was not made. ")
        return
    text = (
        f"{cause}\n\nThe last move was not made. Put the cause right and try again, or go on in a "
        "copy somewhere else: it will hold the game just as you see it."
    )
    offer = ("Go on in a copy…", partial(_go_on_in_a_copy, window))
    window.sheets.push(NoteSheet("That move was not saved", text, offer))


def explain_failed_backup(window: Window, error: WyrdtableError) -> None:
    if not explain_lost_file(window, error):
        window.toast.say(f"No backup was made. {error}")


def _offer_a_sound_copy(window: Window, error: files.Lost) -> None:
    text = f"{error}\n\nThe game as you see it is whole. Go on in a sound copy of it."
    offer = ("Go on in a copy…", partial(_go_on_in_a_copy, window))
    title = _DAMAGED if isinstance(error, files.Damaged) else _GONE
    window.sheets.push(NoteSheet(title, text, offer))


def save_copy(window: Window) -> None:
    if path := _copy(window, Session.save_copy, save_copy):
        window.toast.say(f"Saved a copy as {path.name}.")


def _go_on_in_a_copy(window: Window) -> None:
    path = _copy(window, Session.rescue, _go_on_in_a_copy)
    if path and window.frame:
        screen, subject = window.frame.showing, window.frame.screen_shown.subject
        # Closed first, because the copy may have been given the name of the file that vanished.
        window.show_welcome()
        if window.open_campaign(path, screen, chosen=True):
            window.frame.desk.go(screen, subject)
            window.toast.say(f"You are now playing in {path}.")


def _copy(
    window: Window, write: Callable[[Session, Path], None], again: Callable[[Window], None]
) -> Path | None:
    if window.frame is None:
        return None
    session = window.frame.desk.service.session
    name = f"{file_name(session.state.one(Campaign).name)} copy{files.SUFFIX}"
    path = pickers.file_to_save(window, "Save a copy", files.FILTER, name)
    if path is None:
        return None
    try:
        write(session, path)
    except files.Lost as error:
        explain_lost_file(window, error)
    except FileError as error:
        offer = ("Choose another name or place…", partial(again, window))
        window.sheets.push(NoteSheet("The copy was not saved", str(error), offer))
    else:
        return path
    return None


def browse_backups(window: Window) -> None:
    _list_backups(window, window.frame.desk.service.session.path if window.frame else None)


def _list_backups(window: Window, campaign: Path | None) -> None:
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


def _restore(window: Window, backup: Backup) -> None:
    try:
        restored = files.new_campaign_path(f"{backup.stem} restored")
        restore(backup, restored)
    except FileError as error:
        window.sheets.push(NoteSheet("The backup was not restored", str(error)))
        return
    if window.open_campaign(restored):
        window.toast.say(f"You are now playing in {restored}.")
