"""What the side panel says about each warband, fight and reward."""

from app.engine.aftermath.progress import injuries_pending, unfinished
from app.engine.battle.records import battle_for
from app.engine.campaigns.fights.records import Fight, open_fights, open_friendlies
from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.arrivals import may_enter
from app.engine.campaigns.turf_war.events import Outcome
from app.engine.campaigns.turf_war.fights import outcome_of
from app.engine.campaigns.turf_war.orders import needs_camp, order_in_words
from app.engine.campaigns.turf_war.records import Order, Phase, Presence, TurfWarband
from app.engine.campaigns.turf_war.rewards import DEEDS, rewards_due
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.scenarios import scenario_name, street_note
from app.engine.campaigns.turf_war.scoring import breakdown, places, standings_now
from app.engine.campaigns.turf_war.streets import is_playing, phase_of
from app.engine.campaigns.turf_war.turn import income_of
from app.engine.city.records import City
from app.engine.play import Calendar
from app.engine.service.campaign.turf_war.overlay import orders_seen
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import model_count
from app.engine.wording import listed, opposed
from app.ui import theme
from app.ui.campaign.banners import banner_of
from app.ui.campaign.fight_cards import FightFace
from app.ui.campaign.standings import StandingFace
from app.ui.campaign.trays import TrayFace

ROOMY = 5
"""The most warbands whose trays fit at full height."""

_ENDINGS = {
    Outcome.WON: "Fought and won",
    Outcome.SHARED: "A shared win",
    Outcome.DRAWN: "A draw",
    Outcome.AWARDED: "Awarded without a fight",
    Outcome.ROLLED_OFF: "Rolled off",
}


def tray_faces(state: State, viewer: str | None, active: str, doing: str) -> list[TrayFace]:
    """`doing` is what the active warband has in hand. A private viewer sees only its own tray."""
    phase, warbands = phase_of(state), [viewer] if viewer else [w.id for w in state.all(Warband)]
    crowded = len(warbands) > ROOMY or bool(_fights_shown(state)) or phase is Phase.SET_UP
    compact = crowded and not viewer
    seen = {order.id: order for order in orders_seen(state, viewer)}
    faces = []
    for warband in warbands:
        band = state.find(TurfWarband, warband)
        on_map = is_playing(state, warband)
        status = _status(state, warband, seen.get(warband)) if on_map else _absence(state, warband)
        faces.append(
            TrayFace(
                badge=banner_of(state, warband),
                status=doing if warband == active and doing else status,
                pins=band.supply if band else state.one(TurfWarRules).pins,
                done=_done(state, warband) if on_map else None,
                active=warband == active,
                compact=compact,
                tight=len(warbands) > ROOMY,
                out=band is not None and not on_map,
            )
        )
    return faces


def _done(state: State, warband: str) -> bool | None:
    if phase_of(state) is Phase.ORDERS:
        return state.find(Order, warband) is not None
    return False if work_waiting(state, warband) else None


def work_waiting(state: State, warband: str) -> str:
    """What the warband has to do on the aftermath screen at this point of the turn."""
    sequences = unfinished(state, warband)
    if any(sequence.battle for sequence in sequences):
        return "injuries to roll" if injuries_pending(state, warband) else "the ruins to explore"
    return "trade is open" if sequences and phase_of(state) is Phase.TRADING else ""


def next_at_work(state: State) -> str:
    """The first warband with something to do on the aftermath screen."""
    return next((each.id for each in state.all(Warband) if work_waiting(state, each.id)), "")


def _status(state: State, warband: str, seen: Order | None) -> str:
    phase, order = phase_of(state), state.find(Order, warband)
    work = work_waiting(state, warband)
    if phase is Phase.TRADING:
        return f"+{income_of(state, warband)} gc{f', {work}' if work else ' from their streets'}"
    if phase is Phase.FIGHTS:
        return work.capitalize() or order_in_words(state, (order or Order(id=warband)).but(raze=""))
    if needs_camp(state, warband):
        return "Must name a new camp"
    if order:
        return order_in_words(state, seen) if seen else "Orders sealed"
    lost = state.get(TurfWarband, warband).astray == state.one(Calendar).turn
    return "Lost in the sewers" if lost else "No orders yet"


def _absence(state: State, warband: str) -> str:
    band, phase = state.find(TurfWarband, warband), phase_of(state)
    if phase is Phase.SET_UP:
        each = state.get(Warband, warband)
        if each.list_id and not model_count(state, warband):
            return "Click to hire its warriors"
        return " · ".join(filter(None, (each.player, each.list_name))) or "At the gates"
    if may_enter(state, warband):
        return "May camp by the wall" if phase is Phase.ORDERS else "May camp next turn"
    return "Left the campaign" if band and band.presence is Presence.LEFT else "Out of the campaign"


def _fights_shown(state: State) -> list[Fight]:
    fights = open_fights(state) if phase_of(state) is Phase.TRADING else state.all(Fight)
    fights = *(fight for fight in fights if not fight.friendly), *open_friendlies(state)
    return sorted(fights, key=lambda f: (f.settled is not None, f.friendly, f.carried))


def fight_faces(state: State) -> list[FightFace]:
    return [_fight_face(state, fight) for fight in _fights_shown(state)]


def who_fights(state: State, fight: Fight) -> str:
    others = [name_of(state, each) for each in fight.sides if each != fight.defender]
    if fight.defender:
        return f"{listed(others)} attack {name_of(state, fight.defender)}"
    return opposed(others)


def _result(state: State, fight: Fight) -> str:
    if not fight.victor:
        return "Left empty"
    return (
        f"{'Held' if fight.victor == fight.defender else 'Taken'} by {name_of(state, fight.victor)}"
    )


def _fight_face(state: State, fight: Fight) -> FightFace:
    sides = fight.sides
    if fight.settled:
        title = _result(state, fight)
        headline, detail = who_fights(state, fight), _ENDINGS[outcome_of(state, fight)]
        sides = (fight.victor,) if fight.victor else ()
    else:
        title, stage = "A friendly", ""
        if not fight.friendly:
            name, stage = state.one(City).place(fight.place).name, street_note(state, fight)
            title = name or ("Under attack" if fight.defender else "Unclaimed")
        stage = "Carried over" if fight.carried else stage
        stage = "The battle is on" if battle_for(state, fight.id) else stage
        scenario = scenario_name(state, fight.scenario)
        headline, detail = who_fights(state, fight), " · ".join(filter(None, (scenario, stage)))
    return FightFace(
        id=fight.id,
        place=fight.place or "–",
        title=title,
        sides=tuple(banner_of(state, each) for each in sides),
        headline=headline,
        detail=detail,
        colour=theme.CARD_MUTED if fight.settled or fight.carried else theme.BLOOD,
        done=fight.settled is not None,
        slim=fight.settled is not None,
    )


def reward_faces(state: State) -> list[FightFace]:
    return [
        FightFace(
            id=reward.id,
            place=place.id,
            title=place.name or place.title,
            sides=(banner_of(state, reward.warband),),
            headline=DEEDS[reward.special],
            detail=f"For {name_of(state, reward.warband)}",
            colour=theme.WYRDSTONE_ON_CARD,
        )
        for reward in rewards_due(state)
        for place in [state.one(City).place(reward.street)]
    ]


def standing_faces(state: State) -> list[StandingFace]:
    standings = standings_now(state)
    best = max([1, *(standing.vp or 0 for standing in standings)])
    return [
        StandingFace(
            badge=banner_of(state, standing.warband),
            place=place,
            held=len(standing.holds or ()),
            points=standing.vp,
            share=(standing.vp or 0) / best,
            notes=tuple(f"{s.reason}: {s.vp} VP" for s in breakdown(state, standing.warband)),
            out=not is_playing(state, standing.warband),
        )
        for standing, place in zip(standings, places(state, standings), strict=True)
    ]
