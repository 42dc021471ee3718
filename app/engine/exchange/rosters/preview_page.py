"""An import from start to end, as plain data: the page that previews it, and its one action.

A front end keeps the `Upload` and the player's `Choices`, asks for the page again after each
answer, and at last hands both to `bring_in`.
"""

from collections.abc import Iterator

from app.engine.aftermath.progress import unfinished
from app.engine.content.profile import CHARACTERISTICS
from app.engine.errors import FileError, Refusal
from app.engine.exchange.rosters import descriptions as words
from app.engine.exchange.rosters.arrivals import import_roster, update_roster
from app.engine.exchange.rosters.columns import CAPTIONS
from app.engine.exchange.rosters.differences import (
    awaiting_roster,
    changed_meanwhile,
    differences,
    likely_original,
)
from app.engine.exchange.rosters.draft import Draft, Pointing, SheetRow, Unread
from app.engine.exchange.rosters.going_home import departure_of, left_from
from app.engine.exchange.rosters.grids import column_letter
from app.engine.exchange.rosters.matching import Match
from app.engine.exchange.rosters.phrases import folded_key
from app.engine.exchange.rosters.preview import Choices, Preview, known_lists, preview_of
from app.engine.exchange.rosters.reading import Upload, read_upload
from app.engine.exchange.rosters.recruits import Finding
from app.engine.exchange.rosters.totals import Difference
from app.engine.play import Play
from app.engine.state import State, Value
from app.engine.warbands.catching_up import total_paid
from app.engine.warbands.gear import gear_lines
from app.engine.warbands.profiles import profile_of
from app.engine.warbands.records import Warband, Warrior
from app.engine.wording import listed

_MOST_ROWS = 300
Options = tuple[tuple[str, str], ...]
"""Ids and captions."""


class PreviewCard(Value, frozen=True, kw_only=True):
    name: str
    role: str
    count: int
    figures: dict[str, str]
    details: dict[str, str]


class Grid(Value, frozen=True, kw_only=True):
    """One sheet's cells, and where the warriors are taken to be."""

    sheets: tuple[str, ...]
    letters: tuple[str, ...]
    rows: tuple[SheetRow, ...]
    last_row: int
    pointing: Pointing
    kinds: Options
    """What a column can be said to hold."""


class Update(Value, frozen=True, kw_only=True):
    """What the file would do to a warband of the campaign."""

    name: str
    colour: str
    emblem: str
    has_warriors: bool
    alarm: str
    changes: tuple[str, ...]
    sequences: tuple[tuple[str, str, bool], ...]
    """Open post-battle steps: the id, the title, and whether the file seems to include them."""


class PreviewPage(Value, frozen=True, kw_only=True):
    source: str
    name: str
    colour: str
    emblem: str
    list_id: str
    lists: Options
    list_is_fixed: bool
    target: str
    targets: Options
    totals: dict[str, float]
    sections: dict[str, tuple[PreviewCard, ...]]
    stash: str
    differences: tuple[Difference, ...]
    unread: dict[str, tuple[Unread, ...]]
    """Under each reason."""
    questions: tuple[Match, ...]
    findings: tuple[Finding, ...]
    custom: tuple[str, ...]
    matched: tuple[str, ...]
    update: Update | None
    grid: Grid | None
    trouble: str
    """Why there is nothing to import until the player points at the warriors in the grid."""


class Intake(Value, frozen=True, kw_only=True):
    """How the roster comes in. What is left empty is as the file has it."""

    warband: str = ""
    """The one to update, or "" for a new one."""
    name: str = ""
    colour: str = ""
    emblem: str = ""
    settles: tuple[str, ...] = ()
    """Open post-battle steps whose results the file already holds."""


def preview_page(
    state: State, upload: Upload, choices: Choices, target: str | None = None
) -> PreviewPage:
    """`target` is the warband to update: "" for none, and None for the likeliest.

    Raises `FileError` where the roster cannot be read at all.
    """
    found = read_upload(upload, choices.pointing)
    preview = preview_of(state, found, choices)
    band, draft = preview.roster.warband, found if isinstance(found, Draft) else None
    trip, findings = preview.roster.trip, preview.findings
    if trip and trip.stay and not left_from(state, trip):
        left = f"This warband left another campaign, “{departure_of(trip).campaign[:60]}”"
        findings = (Finding(f"{left}, so it cannot be merged with one here."), *findings)
        target = target or ""
    if target is None:
        likely = likely_original(state, preview.roster) or awaiting_roster(state)
        target = likely.id if likely else ""
    updates = (
        (
            other.id,
            f"{'An update' if _has_warriors(state, other) else 'The roster'} of {other.name}",
        )
        for other in state.all(Warband)
    )
    unread: dict[str, list[Unread]] = {}
    for each in preview.unread:
        unread.setdefault(each.why, []).append(each)
    lists = sorted(known_lists(preview.state).items(), key=lambda pair: pair[1])
    old = state.find(Warband, target)
    return PreviewPage(
        source=preview.source,
        name=band.name,
        colour=band.colour,
        emblem=band.emblem,
        list_id=band.list_id,
        lists=(("", "No list: custom warriors"), *lists),
        list_is_fixed=draft is None,
        target=target,
        targets=(("", "A new warband"), *updates),
        totals=words.totals(preview.state, band.id)
        | {"Cost": total_paid(band, preview.roster.warriors)},
        sections={
            title: tuple(_card(preview.state, warrior) for warrior in warriors)
            for title, warriors in words.sections(preview.state, band.id).items()
        },
        stash=", ".join(gear_lines(band.stash)),
        differences=preview.differences,
        unread={why: tuple(those) for why, those in unread.items()},
        questions=preview.doubts,
        findings=findings,
        custom=tuple(match.written for match in preview.matches if not match.id),
        matched=tuple(dict.fromkeys(_matched(preview))),
        update=_update(state, preview, old) if old else None,
        grid=_grid(draft) if draft and draft.sheets else None,
        trouble=draft.trouble if draft else "",
    )


def bring_in(play: Play, upload: Upload, choices: Choices, arrival: Intake) -> str:
    """Import the roster as its page showed it. Gives the warband's id."""
    try:
        found = read_upload(upload, choices.pointing)
        if isinstance(found, Draft) and found.trouble:
            raise FileError(found.trouble)
        roster = preview_of(play, found, choices).roster
    except FileError as error:
        raise Refusal(str(error)) from error
    if arrival.warband:
        update_roster(play, roster, arrival.warband, arrival.settles)
        return arrival.warband
    band = roster.warband
    band = band.but(colour=arrival.colour or band.colour, emblem=arrival.emblem or band.emblem)
    return import_roster(play, roster.but(warband=band), arrival.name).id


def _has_warriors(state: State, band: Warband) -> bool:
    return bool(state.where(Warrior, warband=band.id))


def _card(state: State, warrior: Warrior) -> PreviewCard:
    custom = " (custom)" if warrior.type_name and not warrior.type_id else ""
    figures = {}
    if profile := profile_of(state, warrior):
        figures = {name: str(profile.of(name)) for name in CHARACTERISTICS}
        figures["Sv"] = words.save_text(state, warrior)
    notes = {"Notes": warrior.notes.replace("\n", "; ")[:300]} if warrior.notes else {}
    return PreviewCard(
        name=warrior.name,
        role=f"{words.role_in_words(warrior)}{custom} · {warrior.xp} XP",
        count=warrior.count,
        figures=figures,
        details=words.details(state, warrior) | notes,
    )


def _matched(preview: Preview) -> Iterator[str]:
    for match in preview.matches:
        if match.id:
            same = folded_key(match.written) == folded_key(match.name)
            yield match.name if same else f"{match.written} → {match.name}"


def _update(state: State, preview: Preview, old: Warband) -> Update:
    parts = changed_meanwhile(state, preview.roster, old.id)
    changes = differences(state, preview.roster, old.id)
    alarm = parts and (
        f"The campaign's copy has changed in the meantime: {listed(parts)}. "
        "Updating replaces those changes with what the file says."
    )
    return Update(
        name=old.name,
        colour=old.colour,
        emblem=old.emblem,
        has_warriors=_has_warriors(state, old),
        alarm=alarm or "",
        changes=tuple(changes),
        sequences=tuple(
            (each.id, each.title, bool(changes and each.battle))
            for each in unfinished(state, old.id)
        ),
    )


def _grid(draft: Draft) -> Grid:
    pointing = draft.pointing
    index = pointing.sheet if 0 <= pointing.sheet < len(draft.sheets) else 0
    rows = draft.sheets[index].rows
    width = max(len(row.cells) for row in rows)
    columns = (*pointing.columns, *[""] * width)[:width]
    return Grid(
        sheets=tuple(sheet.name for sheet in draft.sheets),
        letters=tuple(map(column_letter, range(width))),
        rows=rows[:_MOST_ROWS],
        last_row=rows[-1].number,
        pointing=pointing.but(sheet=index, columns=columns),
        kinds=(("", "Leave out"), *CAPTIONS.items()),
    )
