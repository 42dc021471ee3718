"""The end of the fights, the trading phase, and the end of the turn and the campaign."""

from app.engine.campaigns.fights.records import clear_settled_fights, fights_due, open_fights
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.records import Standing, TurnEnd
from app.engine.campaigns.turf_war.camps import name_obvious_camps
from app.engine.campaigns.turf_war.income import pay_and_trade
from app.engine.campaigns.turf_war.missions import (
    count_streets_held,
    review_missions,
)
from app.engine.campaigns.turf_war.razing import attempt_razing
from app.engine.campaigns.turf_war.records import (
    Order,
    Participation,
    PastMap,
    Phase,
    Pin,
    PlantedFlag,
    Razed,
    SewerTunnel,
    TurfWarband,
)
from app.engine.campaigns.turf_war.rewards import earn_rewards, rewards_due
from app.engine.campaigns.turf_war.rules import MOST_TURNS, TurfWarRules
from app.engine.campaigns.turf_war.scoring import champions, standings_now, victory_points
from app.engine.campaigns.turf_war.sewers import settle_tunnels
from app.engine.campaigns.turf_war.streets import (
    bands_playing,
    phase_of,
    phrase_of,
    require_phase,
)
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Calendar, Play
from app.engine.state import State
from app.engine.warbands.ledger import gold
from app.engine.warbands.roster import rating
from app.engine.wording import listed


def begin_trading(play: Play) -> None:
    """Raze, eliminate, count missions, and pay each street's income."""
    require_phase(play, Phase.FIGHTS)
    if due := [phrase_of(play, fight.place) for fight in fights_due(play)]:
        raise Refusal(
            f"There is still a fight in {listed(due)}. Settle it, or carry it over.",
            "The campaign turn",
        )
    play.put(play.one(Calendar).but(phase=Phase.TRADING))
    play.report(Happened(text=f"The streets paid for turn {play.turn}, and trading began."))
    for order in play.all(Order):
        if order.raze:
            attempt_razing(play, order)
    play.delete(*play.all(Order))
    _eliminate(play)
    settle_tunnels(play)
    count_streets_held(play)
    review_missions(play)
    earn_rewards(play)
    for band in bands_playing(play):
        pay_and_trade(play, band.id)


def _eliminate(play: Play) -> None:
    for band in bands_playing(play):
        if not play.where(Pin, warband=band.id):
            play.put(band.but(presence=Participation.ELIMINATED))
            play.delete(*play.where(SewerTunnel, id=band.id))
            play.report(
                Happened(text=f"With no street left, {name_of(play, band.id)} fled the city.")
            )


def is_last_turn(state: State) -> bool:
    rules = state.one(TurfWarRules)
    contenders = [
        band
        for band in state.all(TurfWarband)
        if state.where(Pin, warband=band.id)
        or (rules.re_entry and band.supply and band.presence is not Participation.LEFT)
    ]
    return state.one(Calendar).turn >= rules.last_turn or len(contenders) < 2


def end_turn(play: Play, *, last: bool = False) -> None:
    """Record the standings, then begin the next turn or end the campaign. `last` ends it early."""
    require_phase(play, Phase.TRADING)
    if due := [phrase_of(play, reward.street) for reward in rewards_due(play)]:
        raise Refusal(f"Roll for {listed(due)} before the turn ends.", "Special streets")
    if (last or is_last_turn(play)) and (left := open_fights(play)):
        where = listed([phrase_of(play, fight.place) for fight in left])
        reason = f"The campaign ends with this turn, and the fight in {where} is still unplayed."
        play.require(False, reason, rule="Unplayed fights")
    play.report(Happened(text=f"Turn {play.turn} ended."))
    play.publish_overrides()
    _eliminate(play)
    clear_settled_fights(play)
    if last or is_last_turn(play):
        _end_campaign(play)
        return
    _next_turn(play)


def _next_turn(play: Play) -> None:
    record_standings(play, play.turn)
    play.put(Calendar(turn=play.turn + 1, phase=Phase.ORDERS))
    name_obvious_camps(play)
    review_missions(play)


def play_on(play: Play) -> None:
    """Take a finished campaign up again. Its flags wait for the new end."""
    if phase_of(play) is not Phase.OVER:
        raise Refusal("The campaign has not ended.")
    rules, turn = play.one(TurfWarRules), play.turn
    if turn >= MOST_TURNS:
        raise Refusal(f"A campaign has at most {MOST_TURNS} turns.")
    suggested = max(rules.last_turn, turn + 1)
    last = play.number("Which is the new last turn?", turn + 1, MOST_TURNS, suggested=suggested)
    play.report(Happened(text=f"The war was not over after all, and goes on until turn {last}."))
    play.put_all([rules.but(last_turn=last), Calendar(turn=turn, phase=Phase.TRADING)])
    _next_turn(play)


def _end_campaign(play: Play) -> None:
    play.put(play.one(Calendar).but(phase=Phase.OVER))
    record_standings(play, play.turn)
    winners = champions(play)
    names, vp = names_of(play, winners), victory_points(play, winners[0])
    won = "won the campaign" if len(winners) == 1 else "shared the campaign"
    play.report(Happened(text=f"{names} {won} with {vp} VP."))


def with_wealth(state: State, standing: Standing) -> Standing:
    return standing.but(gold=gold(state, standing.warband), rating=rating(state, standing.warband))


def record_standings(play: Play, turn: int) -> None:
    """Turn 0 is the start of the war."""
    standings = tuple(with_wealth(play, standing) for standing in standings_now(play))
    razed = tuple(street.id for street in play.all(Razed))
    play.put(TurnEnd(id=str(turn), turn=turn, standings=standings, razed=razed))
    play.put(PastMap(id=str(turn), tunnels=play.all(SewerTunnel), flags=play.all(PlantedFlag)))
