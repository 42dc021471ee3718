"""The organiser's business in a Turf War, and taking over a campaign that was begun on paper."""

import re
from collections.abc import Iterator

from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.turf_war.arrivals import PaperTurf, leave_city, take_over_war
from app.engine.campaigns.turf_war.orders import still_to_order
from app.engine.campaigns.turf_war.records import Phase
from app.engine.campaigns.turf_war.rules import MOST_TURNS, TurfWarRules
from app.engine.campaigns.turf_war.streets import bands_playing, phase_of, require_phase
from app.engine.campaigns.turf_war.turn import play_on
from app.engine.city.records import City
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.campaign.corrections import correction_page
from app.engine.service.campaign.set_up import ADD_WARBAND, chosen_map
from app.engine.service.campaign.turf_war.turn import END_TURN, REVEAL_ORDERS
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Field, FieldKind, Form, form
from app.engine.service.offers import Badge, Offer, Page, badge_of
from app.engine.service.pages import Look, page
from app.engine.service.settings import EDIT_SETTINGS
from app.engine.state import Value, tag_of
from app.engine.warbands.records import Warband

_VISITED, _LOST = "-visited", "-lost"


class PaperLine(Value, frozen=True, kw_only=True):
    """A warband's turf as it is typed in."""

    camp: str = ""
    streets: str = ""
    pins: int = 1
    banked: int = 0
    sewers: str = ""
    flags: str = ""


class PaperPage(Page, frozen=True, kw_only=True):
    """Each warband's fields have its name as their section."""

    form: Form
    warbands: tuple[Badge, ...]


def player_leaves(play: Play) -> None:
    options = [Option(band.id, name_of(play, band.id)) for band in bands_playing(play)]
    leave_city(play, play.choose("Who leaves the campaign?", options))


def resume_the_war(play: Play) -> None:
    play_on(play)


def _numbers(text: str) -> tuple[str, ...]:
    return tuple(word for word in re.split(r"[\s,;&]+|\band\b", text) if word)


def take_over_from_paper(
    play: Play,
    turn: int,
    last_turn: int,
    turfs: dict[str, PaperLine],
    razed: str = "",
    secret_orders: bool = True,
    missions: bool = True,
) -> None:
    camped = []
    for warband, line in turfs.items():
        if not line.camp and _numbers(line.streets):
            raise Refusal(f"{name_of(play, warband)} holds streets, so choose its camp.")
        if line.camp:
            camped.append(_turf(warband, line))
    if last_turn > MOST_TURNS:
        raise Refusal(f"A campaign has at most {MOST_TURNS} turns.")
    rules = play.one(TurfWarRules).but(
        last_turn=last_turn, secret_orders=secret_orders, missions=missions
    )
    take_over_war(play, chosen_map(play), rules, turn, camped, _numbers(razed))


def _turf(warband: str, line: PaperLine) -> PaperTurf:
    return PaperTurf(
        warband=warband,
        camp=line.camp,
        streets=_numbers(line.streets),
        pins=line.pins,
        banked=line.banked,
        tunnel="" if line.sewers in (_VISITED, _LOST) else line.sewers,
        sewers_visited=line.sewers == _VISITED,
        lost=line.sewers == _LOST,
        flags=_numbers(line.flags),
    )


PLAYER_LEAVES = command(player_leaves)
PLAY_ON = command(resume_the_war)
TAKE_OVER = command(take_over_from_paper, occasion=())


def tunnel_options(city: City) -> list[Option]:
    return [Option("", "No tunnel"), *(Option(way, city.place(way).title) for way in city.sewers)]


def _line(band: Warband, city: City, camps: tuple[Option, ...], pins: int) -> Iterator[Field]:
    sewers = tunnel_options(city)
    if city.sewers:
        sewers += [Option(_VISITED, "None, but has been down"), Option(_LOST, "Lost! last turn")]

    def field(name: str, title: str, kind: FieldKind, value: str | int = "") -> Field:
        path = f"turfs.{band.id}.{name}"
        return Field(name=path, kind=kind, title=title, value=value, section=band.name, most=999)

    yield field("camp", "Camp", FieldKind.CHOICE).but(options=camps)
    yield field("streets", "Other streets held", FieldKind.TEXT)
    yield field("pins", "Pins owned", FieldKind.NUMBER, pins).but(least=1)
    yield field("banked", "Mission VP", FieldKind.NUMBER, 0).but(least=-999)
    yield field("sewers", "Tunnel to", FieldKind.CHOICE).but(options=tuple(sewers))
    yield field("flags", "Flags in", FieldKind.TEXT)


@page()
def paper_page(look: Look) -> PaperPage:
    state, rules = look.state, look.state.one(TurfWarRules)
    require_phase(state, Phase.SET_UP)
    asks = (
        Ask("turn", "The turn to play next", 2, least=1, most=MOST_TURNS),
        Ask("last_turn", "Last turn", rules.last_turn, least=1, most=MOST_TURNS),
        Ask("razed", "Razed streets"),
        Ask("secret_orders", "Secret orders", rules.secret_orders),
        Ask("missions", "Missions", rules.missions),
    )
    whole = form(TAKE_OVER.begun(turfs={}), "", asks, submit="Take it over")
    city, bands = chosen_map(state).city, state.all(Warband)
    camps = Option("", "Not on the map"), *(Option(p.id, p.title) for p in city.places)
    lines = (field for band in bands for field in _line(band, city, camps, rules.pins))
    return PaperPage(
        title="Take over a paper campaign",
        note="Enter the map as it stands before the next orders, with streets as “3, 14, 15”. "
        "Missions are dealt afresh; the organiser can then hand back the old ones, and set each "
        "warband's gold.",
        form=whole.but(fields=(*whole.fields, *lines)),
        warbands=tuple(badge_of(state, band.id) for band in bands),
    )


def business(look: Look) -> Iterator[Offer]:
    state, phase = look.state, phase_of(look.state)
    if phase is Phase.SET_UP:
        return
    detail = "A holder, camp, pins, points, gold, mission, tunnel or flag."
    yield Offer("Put something right", correction_page(), detail, "gavel")
    if phase is Phase.OVER:
        yield Offer("Play on", PLAY_ON(), "Take the war up again, for more turns.", "hourglass")
        return
    if phase is Phase.ORDERS:
        if missing := still_to_order(state):
            who = names_of(state, missing) if len(missing) < 3 else f"{len(missing)} warbands"
            yield Offer("Reveal the orders now", REVEAL_ORDERS(), f"{who} will pass.", "card-draw")
        secret = state.one(TurfWarRules).secret_orders
        switch = EDIT_SETTINGS(settings={tag_of(TurfWarRules): {"secret_orders": not secret}})
        if secret:
            detail = "Everyone sees each pin go down. Sealed orders stay sealed."
            yield Offer("Give orders in the open", switch, detail, "hidden")
        else:
            detail = "Each player orders in private, and all are revealed at once."
            yield Offer("Give orders in secret", switch, detail, "hidden")
    detail = "They camp on a free street by the wall, with a full tray of pins."
    yield Offer("A player joins", ADD_WARBAND.to, detail, "camping-tent")
    detail = "Their streets fall empty. Their roster and banked points are kept."
    yield Offer("A player leaves", PLAYER_LEAVES(), detail, "run")
    if phase is Phase.TRADING:
        detail = "Make this the last turn, and count the final points."
        yield Offer("End the campaign now", END_TURN(last=True), detail, "crown")
