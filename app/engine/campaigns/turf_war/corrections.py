"""The organiser's corrections to the map, the pins, the points and the missions."""

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.corrections import report_correction
from app.engine.campaigns.fights.records import Stake
from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.fights import losers_of
from app.engine.campaigns.turf_war.mission_deck import DECK, targets
from app.engine.campaigns.turf_war.missions import give_mission, plant_flag, review_missions
from app.engine.campaigns.turf_war.razing import burn
from app.engine.campaigns.turf_war.records import (
    BankedPoints,
    Participation,
    Phase,
    Pin,
    PlantedFlag,
    Razed,
    Reward,
    SewerTunnel,
    TurfWarband,
)
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.sewers import grant_tunnel
from app.engine.campaigns.turf_war.streets import (
    forfeit_from_supply,
    held_by,
    holder_of,
    is_contested,
    is_razed,
    phase_of,
    phrase_of,
    playing,
    put_pin,
    require_war,
    restore_pin,
    return_pin,
)
from app.engine.campaigns.turf_war.turn import record_standings
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import NOBODY
from app.engine.wording import counted


def _take_stock(play: Play) -> None:
    """Past turns' standings stay as they were, but a finished campaign's result is put right."""
    if phase_of(play) is Phase.OVER:
        record_standings(play, play.turn)
    else:
        review_missions(play)


def _empty(play: Play, street: str) -> None:
    if is_contested(play, street):
        raise Refusal(f"Settle the fight in {phrase_of(play, street)} before you correct it.")
    for pin in play.where(Pin, street=street):
        return_pin(play, pin)
    play.delete(*play.where(Reward, street=street, rolled=False), *play.where(Razed, id=street))


def correct_holder(play: Play, street: str, warband: str, reason: str) -> None:
    """Give a street to a warband, or to nobody. Pins come from supply and go back to it."""
    where, name = phrase_of(play, street), name_of(play, warband) if warband else "nobody"
    if holder_of(play, street) == warband and not is_razed(play, street):
        raise Refusal(f"As things stand, {name} already holds {where}.")
    report_correction(play, f"{name} holds {where}", reason)
    _empty(play, street)
    if warband:
        play.put(play.get(TurfWarband, warband).but(presence=Participation.PLAYING))
        put_pin(play, warband, street, holds=True)
    _take_stock(play)


def follow_result(
    play: Play, stake: Stake, victor: str, before: BattleResult, after: BattleResult
) -> None:
    """Move a past fight's forfeits and, if its old victor still holds it, its street."""
    street, sides = stake.place, after.setup.sides
    for side in sides:
        playing(play, side)
    fought_again = any(int(s.id) > int(stake.id) for s in play.where(Stake, place=street))
    moved_on = fought_again or is_contested(play, street) or is_razed(play, street)
    changes_hands = holder_of(play, street) == stake.victor != victor and not moved_on
    if changes_hands:
        _empty(play, street)
    for loser in losers_of(before):
        restore_pin(play, loser, stake.victor if before.winners else NOBODY)
    for loser in losers_of(after):
        forfeit_from_supply(play, loser, victor if after.winners else NOBODY)
    if changes_hands and victor:
        put_pin(play, victor, street, holds=True)
    for band in (play.get(TurfWarband, side) for side in sides):
        if min(band.supply, band.lost, band.kept) < 0:
            raise Refusal(f"{name_of(play, band.id)} has no pin left in its tray.", "Pins")
    play.put(stake.but(victor=victor))
    _take_stock(play)


def correct_razed(play: Play, street: str, reason: str) -> None:
    if is_razed(play, street):
        raise Refusal(f"As things stand, {phrase_of(play, street)} is already razed.")
    report_correction(play, f"{phrase_of(play, street)} is razed", reason)
    _empty(play, street)
    burn(play, street)
    _take_stock(play)


def correct_camp(play: Play, warband: str, street: str, reason: str) -> None:
    name, where = name_of(play, warband), phrase_of(play, street)
    if street not in held_by(play, warband):
        raise Refusal(f"{name} does not hold {where}. Correct the street's holder first.")
    report_correction(play, f"{name} camps in {where}", reason)
    play.put(play.get(TurfWarband, warband).but(camp=street))
    _take_stock(play)


def correct_tunnel(play: Play, warband: str, way_out: str, reason: str) -> None:
    """Give a warband a way through the sewers, or with "" take its tunnel away."""
    name, tunnel = name_of(play, play.get(TurfWarband, warband).id), play.find(SewerTunnel, warband)
    if way_out:
        report_correction(play, f"the tunnel of {name} leads to {phrase_of(play, way_out)}", reason)
        grant_tunnel(play, warband, way_out)
    elif tunnel:
        report_correction(play, f"the tunnel of {name} is gone", reason)
        play.delete(tunnel)
    else:
        raise Refusal(f"There is no tunnel of {name} to take away.")


def correct_flag(play: Play, warband: str, street: str, planted: bool, reason: str) -> None:
    name, where = name_of(play, play.get(TurfWarband, warband).id), phrase_of(play, street)
    flags = play.where(PlantedFlag, warband=warband, street=street)
    fact = f"{'a' if planted else 'no'} flag of {name} stands in {where}"
    if planted == bool(flags):
        raise Refusal(f"As things stand, {fact}.")
    report_correction(play, fact, reason)
    play.delete(*flags)
    if planted:
        plant_flag(play, warband, street)
    _take_stock(play)


def correct_pins(play: Play, warband: str, owned: int, reason: str) -> None:
    """Set how many pins a warband owns, on the map and off it."""
    band, name = play.get(TurfWarband, warband), name_of(play, warband)
    on_map = len(play.where(Pin, warband=warband))
    if owned < on_map:
        raise Refusal(f"{name} has {counted(on_map, 'pin')} on the map, so it owns at least that.")
    more = owned - on_map - band.supply
    if not more:
        raise Refusal(f"{name} already owns {counted(owned, 'pin')}.")
    report_correction(play, f"{name} owns {counted(owned, 'pin')}", reason)
    play.put(band.but(given=band.given + more, supply=band.supply + more))
    _take_stock(play)


def award_points(play: Play, warband: str, vp: int, reason: str) -> None:
    """Bank victory points, or with a negative figure take them away."""
    band = play.get(TurfWarband, warband)
    if not vp:
        raise Refusal("Give a number of victory points to add or take away.")
    change = f"gains {vp}" if vp > 0 else f"loses {-vp}"
    reason = report_correction(play, f"{name_of(play, band.id)} {change} VP", reason)
    play.put(BankedPoints(id=play.new_id(), warband=warband, turn=play.turn, vp=vp, reason=reason))
    _take_stock(play)


def correct_mission(
    play: Play, warband: str, card_id: str, reason: str, *, target: str = "", progress: int = 0
) -> None:
    """Hand a warband a mission. `target` is a rival or a street; without one it is drawn."""
    require_war(play)
    playing(play, warband)
    name = name_of(play, warband)
    if not play.one(TurfWarRules).missions:
        raise Refusal("This campaign plays without missions. Switch them on in its settings.")
    card = next((card for card in DECK.use(play).missions if card.id == card_id), None)
    if card is None:
        raise Refusal(f"The mission deck has no card “{card_id}”.")
    if not 0 <= progress < card.count:
        raise Refusal(f"Progress in {card.name} runs from 0 to {card.count - 1}.")
    found = [
        mission
        for mission in targets(play, warband, card, progress)
        if not target or target == (mission.rival or "".join(mission.streets[:1]))
    ]
    if not found:
        raise Refusal(f"{name} could not complete that mission as the map stands.")
    report_correction(play, f"{name} has another mission", reason)
    give_mission(play, play.chance(f"missions/{warband}").choice(found))
