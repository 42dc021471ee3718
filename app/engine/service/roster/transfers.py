"""Rosters that come from elsewhere: a file, pasted text, or another campaign."""

from pathlib import Path

from app.engine.campaigns.modes import mode_of
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.exchange.rosters.preview import Choices
from app.engine.exchange.rosters.preview_page import Intake, PreviewPage, bring_in, preview_page
from app.engine.exchange.rosters.reading import Upload
from app.engine.exchange.rosters.roster_file import encode_roster, pack_roster
from app.engine.play import Play
from app.engine.service.aftermath.commands import is_private
from app.engine.service.commands import Call, command
from app.engine.service.offers import Go, ScreenId
from app.engine.service.pages import Look
from app.engine.session import Session
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import rating


def import_new_warband(play: Play, upload: Upload, choices: Choices, name: str = "") -> Go:
    return Go(ScreenId.ROSTER, bring_in(play, upload, choices, Intake(name=name.strip())))


IMPORT_NEW = command(import_new_warband, occasion=())
BRING_IN = command(bring_in, occasion=())


def preview_for(look: Look, upload: Upload, choices: Choices, target: str | None) -> PreviewPage:
    return preview_page(look.state, upload, choices, target)


def warbands_in(path: Path, name: str = "") -> list[tuple[Option, Call[Go]]]:
    """Each warband of another campaign's file, and the call that copies it here under `name`."""
    with Session.open(path, read_only=True) as other:
        state = other.state
    if not state.all(Warband):
        raise Refusal(f"{path.name} holds no warband.")
    found = []
    for band in state.all(Warband):
        roster, secret = pack_roster(state, band.id), is_private(state, band.id)
        about = [band.list_name or "No list", f"rating {rating(state, band.id)}"]
        about += [
            f"its treasury and stash are secrets of {mode_of(state).title}, and stay behind"
        ] * secret
        if secret:
            roster = pack_roster(state.having([band.but(stash=())]), band.id).but(ledger=())
        upload = Upload(data=encode_roster(roster), file_name=path.name)
        option = Option(band.id, band.name, " · ".join(about))
        found.append((option, IMPORT_NEW(upload, Choices(), name)))
    return found
