"""What can be written out for others to read. A file holds what the seat knows, and no more."""

from collections.abc import Callable
from enum import StrEnum
from pathlib import Path

import msgspec

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign, TurnEnd
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.events import ORGANISER_VIEW
from app.engine.play import Seed, Stream
from app.engine.service.campaign.maps import city_view
from app.engine.service.campaign.overlay import CityView
from app.engine.service.chronicle.reading import Reading
from app.engine.service.chronicle.status import status_of
from app.engine.service.chronicle.story import dateline, reader_of
from app.engine.service.offers import Address, Badge, Handover, Menu, Offer, Page, badge_of
from app.engine.service.pages import Look, page
from app.engine.service.seats import Organiser, Player
from app.engine.service.trust import resting_seat
from app.engine.state import Record, Value
from app.engine.store.files import FORMAT, write_export
from app.engine.store.kinds import kind_named
from app.engine.warbands.records import Warband
from app.folders import file_name

__all__ = ["write_export"]

OnProgress = Callable[[float], object]
"""Is told the share of the work that is done, and may raise to stop it."""


def campaign_json(read: Reading) -> bytes:
    state, viewer, mode = read.look.state, read.look.viewer, mode_of(read.look.state)
    known = [entry for entry in read.look.history() if mode.has_heard(state, entry.event, viewer)]
    document: dict[str, object] = {
        "format": FORMAT,
        "status": status_of(read),
        "turns": [mode.past(state, end, viewer) for end in state.all(TurnEnd)],
        "battles": mode.battles_known(state, viewer),
        "chronicle": [{"turn": entry.turn, "text": entry.event.text} for entry in known],
    }
    if viewer == ORGANISER_VIEW:
        records: dict[str, list[msgspec.Raw]] = {}
        for (kind, _), body in sorted(state.encoded()):
            if _may_leave(kind):
                records.setdefault(kind, []).append(msgspec.Raw(body))
        document["records"] = records
    return msgspec.json.format(msgspec.json.encode(document), indent=1)


def _may_leave(tag: str) -> bool:
    """The seed foretells every roll, and lasting records hold passwords and devices."""
    kind = kind_named(Record, tag)
    return kind is not None and not kind.lasting and kind not in (Seed, Stream)


class Format(StrEnum):
    """By a file's ending."""

    WEB_PAGE = ".html"
    PICTURE = ".png"
    DATA = ".json"


class FileOffer(Value, frozen=True):
    format: Format
    label: str
    detail: str
    icon: str


class PublishPage(Page, frozen=True, kw_only=True):
    files: tuple[FileOffer, ...]
    stem: str
    """Of the file's name."""


class PosterPage(Page, frozen=True, kw_only=True):
    city: CityView
    key: tuple[tuple[Badge, int | None], ...]


_FILES = (
    FileOffer(
        Format.WEB_PAGE,
        "Web page",
        "Standings, maps, the story and the rosters in one file.",
        "scroll-unfurled",
    ),
    FileOffer(
        Format.PICTURE,
        "Map picture",
        "The city as it stands, for the group's chat.",
        "treasure-map",
    ),
    FileOffer(
        Format.DATA, "Data", "Standings, battles and the chronicle as JSON, for scripts.", "gears"
    ),
)


def export_format(out: Path) -> Format:
    ending = out.suffix.lower()
    if ending not in (*Format, ".htm"):
        raise Refusal(f"Cannot tell what to write to {out.name}: end it in .html, .png or .json.")
    return Format.WEB_PAGE if ending == ".htm" else Format(ending)


def write_data(read: Reading, out: Path) -> None:
    write_export(out, campaign_json(read))


def whose_secrets(look: Look) -> str:
    """For whoever is about to write or print something."""
    if reader := reader_of(look):
        return f"For the eyes of {reader} alone: it will hold their secrets."
    return "For everyone: it will hold only what is public."


def change_of_reader(look: Look, then: Address[Page]) -> tuple[Offer, ...]:
    """Secrets are reached through a cover, like any other look at them."""
    if look.viewer:
        return look.offers([Offer("For everyone", Handover(resting_seat(look.state), then=then))])
    return (Offer("With secrets…", readers_page(then), icon="hidden"),) * look.shared


@page(anyone=True)
def readers_page(look: Look, then: Address[Page]) -> Menu:
    offers = [
        Offer(
            band.name,
            Handover(Player(band.id), then=then),
            f"What {band.player or 'its player'} knows",
            band.emblem,
            band.colour,
        )
        for band in look.state.where(Warband, npc=False)
    ]
    everything = Handover(Organiser(secrets=True), "Show every secret", then)
    offers.append(
        Offer("Every secret", everything, "For the organiser", "all-seeing-eye", danger=True)
    )
    return Menu(title="With whose secrets?", offers=look.offers(offers))


@page(anyone=True)
def publish_page(look: Look) -> PublishPage:
    state, reader = look.state, reader_of(look)
    name = f"{state.one(Campaign).name}, {dateline(state).lower()}"
    return PublishPage(
        title="Publish",
        note=whose_secrets(look),
        offers=change_of_reader(look, Address("publish_page", {})),
        files=tuple(f for f in _FILES if f.format is not Format.PICTURE or state.one(City).places),
        stem=file_name(f"{name} for {reader}" if reader else name),
    )


def poster_of(look: Look) -> PosterPage:
    state, mode, city = look.state, mode_of(look.state), city_view(look)
    if city is None:
        raise Refusal("This campaign has no map to draw.")
    standings = mode.present(state, look.viewer)
    about = [dateline(state), mode.points * any(row.vp for row in standings)]
    about += [f"For {reader_of(look)} alone"] if look.viewer else []
    return PosterPage(
        title=state.one(Campaign).name,
        note=" · ".join(filter(None, about)),
        city=city,
        key=tuple((badge_of(state, row.warband), row.vp) for row in standings),
    )
