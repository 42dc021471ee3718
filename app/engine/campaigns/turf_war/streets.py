"""Who is in the war, and whose pins stand where. Every pin moves through this module."""

from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE, ModeId, require_mode
from app.engine.campaigns.turf_war.records import Participation, Phase, Pin, Razed, TurfWarband
from app.engine.campaigns.turf_war.rules import LostPins, TurfWarRules
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.play import Calendar, Play
from app.engine.state import NOBODY, State, in_order

_NOT_NOW = {
    Phase.SET_UP: "The warbands have not made camp yet.",
    Phase.ORDERS: "The warbands are still giving their orders.",
    Phase.FIGHTS: "This turn's orders are revealed, and its fights are on.",
    Phase.TRADING: "This turn's fights are over, and the warbands are trading.",
    Phase.OVER: "The campaign is over.",
}


def phase_of(state: State) -> Phase:
    require_mode(state, ModeId.TURF_WAR)
    return Phase(state.one(Calendar).phase)


def require_phase(state: State, *allowed: Phase) -> None:
    if (phase := phase_of(state)) not in allowed:
        raise Refusal(f"That cannot be done now. {_NOT_NOW[phase]}", "The campaign turn")


def require_war(state: State) -> None:
    require_phase(state, Phase.ORDERS, Phase.FIGHTS, Phase.TRADING)


def phrase_of(state: State, street: str) -> str:
    return state.one(City).place(street).phrase


def bands_playing(state: State) -> tuple[TurfWarband, ...]:
    return state.where(TurfWarband, presence=Participation.PLAYING)


def is_playing(state: State, warband: str) -> bool:
    band = state.find(TurfWarband, warband)
    return band is not None and band.presence is Participation.PLAYING


def playing(state: State, warband: str) -> TurfWarband:
    """The warband's record, or a refusal if it is not on the map."""
    if not is_playing(state, warband):
        raise Refusal(f"{name_of(state, warband)} is not on the map.")
    return state.get(TurfWarband, warband)


def held_by(state: State, warband: str) -> tuple[str, ...]:
    return state.once(_held_by, warband)


def _held_by(state: State, warband: str) -> tuple[str, ...]:
    pins = state.where(Pin, warband=warband, holds=True)
    return tuple(sorted((pin.street for pin in pins), key=in_order))


def holder_of(state: State, street: str) -> str:
    return next((pin.warband for pin in state.where(Pin, street=street, holds=True)), NOBODY)


def pin_in(state: State, street: str, warband: str) -> Pin | None:
    return state.find(Pin, _pin_id(street, warband))


def pins_owned(state: State, warband: str) -> int:
    return state.get(TurfWarband, warband).supply + len(state.where(Pin, warband=warband))


def is_razed(state: State, street: str) -> bool:
    return state.find(Razed, street) is not None


def standing_streets(state: State) -> tuple[str, ...]:
    return tuple(place.id for place in state.one(City).places if not is_razed(state, place.id))


def is_contested(state: State, street: str) -> bool:
    return len(state.where(Pin, street=street)) > 1


def _pin_id(street: str, warband: str) -> str:
    return f"{street}/{warband}"


def put_pin(play: Play, warband: str, street: str, *, holds: bool, since: int = 0) -> Pin:
    band = play.get(TurfWarband, warband)
    if band.supply < 1:
        raise Refusal(f"{name_of(play, warband)} has no pin left in its tray.", "Pins")
    play.put(band.but(supply=band.supply - 1))
    id_ = _pin_id(street, warband)
    return play.put(
        Pin(id=id_, warband=warband, street=street, holds=holds, since=since or play.turn)
    )


def return_pin(play: Play, pin: Pin) -> None:
    """Back to its owner's supply."""
    band = _remove(play, pin)
    play.put(band.but(supply=band.supply + 1))


def forfeit_pin(play: Play, pin: Pin, victor: str) -> None:
    """Lost in a fight, to a victor or (after a rout in a draw) to nobody."""
    return_pin(play, pin)
    forfeit_from_supply(play, pin.warband, victor)


def restore_pin(play: Play, warband: str, victor: str) -> None:
    """Take back a forfeit, so that the pin is in its owner's supply."""
    forfeit_from_supply(play, warband, victor, -1)


def forfeit_from_supply(play: Play, warband: str, victor: str, pins: int = 1) -> None:
    fate = play.one(TurfWarRules).lost_pins
    if fate is not LostPins.RETURNS_TO_ITS_OWNER:
        band = play.get(TurfWarband, warband)
        play.put(band.but(lost=band.lost + pins, supply=band.supply - pins))
    if victor:
        band = play.get(TurfWarband, victor)
        kept = pins * (fate is LostPins.THE_WINNER_KEEPS_IT)
        play.put(
            band.but(taken=band.taken + pins, kept=band.kept + kept, supply=band.supply + kept)
        )


def _remove(play: Play, pin: Pin) -> TurfWarband:
    play.delete(pin)
    band = play.get(TurfWarband, pin.warband)
    return band.but(camp=NOWHERE) if band.camp == pin.street else band
