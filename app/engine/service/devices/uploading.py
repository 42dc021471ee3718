"""A new player's first roster, from a file on the phone."""

from app.engine.dice.questions import Option
from app.engine.errors import FileError, Refusal
from app.engine.exchange.rosters.preview import Choices
from app.engine.exchange.rosters.preview_page import Intake, PreviewPage, bring_in, preview_page
from app.engine.exchange.rosters.reading import Upload
from app.engine.lanes import warband_lane
from app.engine.play import Play
from app.engine.service.commands import command
from app.engine.service.offers import Address, Go, Offer, Page, ScreenId
from app.engine.service.pages import Look, page
from app.engine.service.roster.trust import require_leave, whose
from app.engine.state import State, Value
from app.engine.warbands.records import Warband, Warrior

_AS_READ = Choices()


class UploadPage(Page, frozen=True, kw_only=True):
    preview: Address[Page]
    """It lacks the argument `upload`."""


class Doubt(Value, frozen=True):
    """Something that the reader leaves to the player."""

    words: str
    offers: tuple[Offer, ...] = ()


class UploadedPage(Page, frozen=True, kw_only=True):
    roster: PreviewPage
    doubts: tuple[Doubt, ...]
    lists: tuple[Option, ...]
    """For `choices.list_id`. Empty if the file leaves no choice."""


def has_no_warriors(state: State, warband: str) -> bool:
    return not state.where(Warrior, warband=warband)


def _require_no_warriors(state: State, warband: str) -> None:
    if not has_no_warriors(state, warband):
        raise Refusal("This warband has warriors. The laptop can update it from a file.")


def take_first_roster(play: Play, warband: str, upload: Upload, choices: Choices) -> Go:
    _require_no_warriors(play, warband)
    require_leave(play)
    bring_in(play, upload, choices, Intake(warband=warband))
    play.bend(
        "A roster from a file", f"took warriors and a treasury from a file{whose(play, warband)}."
    )
    return Go(ScreenId.ROSTER, warband)


TAKE_FIRST_ROSTER = command(take_first_roster, about=Warband, far_reaching=True)


@page(about=Warband)
def upload_page(look: Look, warband: str) -> UploadPage:
    _require_no_warriors(look.state, warband)
    return UploadPage(
        title="Upload a roster",
        note="A spreadsheet, a text file, or a file from New Recruit, BattleScribe or another "
        "roster tool. You will see how it was read before anything is saved.",
        lane=warband_lane(warband),
        preview=Address(uploaded_page.name, {"warband": warband}),
    )


@page(about=Warband)
def uploaded_page(
    look: Look, warband: str, upload: Upload, choices: Choices = _AS_READ
) -> UploadedPage:
    _require_no_warriors(look.state, warband)
    try:
        roster = preview_page(look.state, upload, choices, warband)
    except FileError as error:
        raise Refusal(str(error)) from error
    if roster.trouble:
        raise Refusal(f"{roster.trouble} On the laptop you can point at its warriors.")

    def again(label: str, **changes: object) -> Offer:
        return Offer(label, uploaded_page(warband, upload, choices.but(**changes)))

    doubts = [Doubt(f"{each.text} {each.cause}") for each in roster.differences]
    for why, lines in roster.unread.items():
        doubts += (Doubt(f"Not understood: “{each.text}”. {why}") for each in lines)
    for match in (each for each in roster.questions if not each.id):
        meant = (
            again(n, matches=choices.matches | {match.key: id_}) for id_, n in match.candidates
        )
        words = f"“{match.written}” is kept as written, unless it is one of these."
        doubts.append(Doubt(words, tuple(meant)))
    for finding in roster.findings:
        mend = again(finding.fix, fixes=choices.fixes | {finding.key})
        open_ = finding.fix and finding.key not in choices.fixes
        doubts.append(Doubt(finding.text, (mend,) if open_ else ()))
    return UploadedPage(
        title=upload.file_name or "The roster",
        offers=(Offer("Take this roster", TAKE_FIRST_ROSTER(warband, upload, choices)),),
        lane=warband_lane(warband),
        roster=roster,
        doubts=tuple(doubts),
        lists=() if roster.list_is_fixed else tuple(Option(*each) for each in roster.lists),
    )
