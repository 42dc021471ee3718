"""The organiser's Turf War corrections."""

from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war import corrections
from app.engine.campaigns.turf_war.mission_deck import AT_A_RIVAL, AT_A_STREET, DECK
from app.engine.campaigns.turf_war.records import SewerTunnel, TurfWarband
from app.engine.campaigns.turf_war.streets import held_by, holder_of, is_razed, pins_owned
from app.engine.city.records import City
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.service.campaign.corrections import CORRECT_GOLD, Asks, Correction, place_options
from app.engine.service.campaign.turf_war.organiser import tunnel_options
from app.engine.service.commands import command
from app.engine.service.forms import Ask
from app.engine.state import NOBODY, State

_RAZED = "razed"


def correct_street(play: Play, street: str, holder: str, reason: str) -> None:
    if holder == _RAZED:
        corrections.correct_razed(play, street, reason)
    else:
        corrections.correct_holder(play, street, holder, reason)


def hand_out_mission(
    play: Play, warband: str, card: str, rival: str, street: str, progress: int, reason: str
) -> None:
    goal = next((each.goal for each in DECK.read(play).missions if each.id == card), None)
    target = rival if goal in AT_A_RIVAL else street if goal in AT_A_STREET else ""
    corrections.correct_mission(play, warband, card, reason, target=target, progress=progress)


CORRECT_STREET = command(correct_street)
CORRECT_CAMP = command(corrections.correct_camp)
CORRECT_PINS = command(corrections.correct_pins)
AWARD_POINTS = command(corrections.award_points)
HAND_OUT_MISSION = command(hand_out_mission)
CORRECT_TUNNEL = command(corrections.correct_tunnel)
CORRECT_FLAG = command(corrections.correct_flag)


def _bands(state: State) -> list[Option]:
    return [Option(band.id, name_of(state, band.id)) for band in state.all(TurfWarband)]


def _holders(state: State) -> list[Option]:
    return [option for option in _bands(state) if held_by(state, option.id)]


def _holder(state: State, street: str) -> Asks:
    options = [*_bands(state), Option(NOBODY, "Nobody"), Option(_RAZED, "Nobody: it is razed")]
    now = _RAZED if is_razed(state, street) else holder_of(state, street)
    return CORRECT_STREET.begun(street=street), [Ask("holder", "Held by", now, options)]


def _camp(state: State, warband: str) -> Asks:
    held = [Option(id_, state.one(City).place(id_).title) for id_ in held_by(state, warband)]
    camp = state.get(TurfWarband, warband).camp
    return CORRECT_CAMP.begun(warband=warband), [Ask("street", "Camps in", camp, held)]


def _pins(state: State, warband: str) -> Asks:
    owned = Ask("owned", "Pins owned, on the map and off it", pins_owned(state, warband), most=999)
    return CORRECT_PINS.begun(warband=warband), [owned]


def _points(_: State, warband: str) -> Asks:
    vp = Ask("vp", "VP to add, or below 0 to take away", 1, least=-999, most=999)
    return AWARD_POINTS.begun(warband=warband), [vp]


def _mission(state: State, warband: str) -> Asks:
    """It starts blank: showing the present mission would give it away."""
    cards, drawn = DECK.read(state).missions, Option("", "At random")
    most = max((card.count for card in cards), default=1) - 1
    return HAND_OUT_MISSION.begun(warband=warband), [
        Ask("card", "New mission", options=[Option(card.id, card.name) for card in cards]),
        Ask("rival", "Its rival, if it names one", options=[drawn, *_bands(state)]),
        Ask("street", "Its street, if it names one", options=[drawn, *place_options(state)]),
        Ask("progress", "Progress so far", most=most),
    ]


def _tunnel(state: State, warband: str) -> Asks:
    tunnel, ways = state.find(SewerTunnel, warband), tunnel_options(state.one(City))
    way_out = Ask("way_out", "Tunnel to", tunnel.exits[0] if tunnel else "", ways)
    return CORRECT_TUNNEL.begun(warband=warband), [way_out]


def _flag(state: State, warband: str) -> Asks:
    return CORRECT_FLAG.begun(warband=warband), [
        Ask("street", "Street", options=place_options(state)),
        Ask("planted", "Their flag stands there", True),
    ]


CORRECTIONS = (
    Correction("holder", "Holder", "Street", place_options, _holder),
    Correction("camp", "Camp", "Warband", _holders, _camp),
    Correction("pins", "Pins", "Warband", _bands, _pins),
    Correction("points", "Points", "Warband", _bands, _points),
    CORRECT_GOLD,
    Correction("mission", "Mission", "Warband", _bands, _mission),
    Correction("tunnel", "Tunnel", "Warband", _bands, _tunnel),
    Correction("flag", "Flag", "Warband", _bands, _flag),
)
