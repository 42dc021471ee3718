"""What each player is told in private between club nights."""

from collections.abc import Iterable, Iterator, Sequence

from app.engine.campaigns.briefings import Briefing, PrivateSection
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.turf_war.events import OrderLapsed
from app.engine.campaigns.turf_war.mission_deck import task_of
from app.engine.campaigns.turf_war.missions import prize_of, progress_of
from app.engine.campaigns.turf_war.orders import needs_camp, order_in_words
from app.engine.campaigns.turf_war.razing import street_to_raze
from app.engine.campaigns.turf_war.records import Mission, Order, Phase, TurfWarband
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.scenarios import scenario_name, street_note
from app.engine.campaigns.turf_war.scoring import places, standings_now
from app.engine.campaigns.turf_war.streets import (
    held_by,
    holder_of,
    phase_of,
    phrase_of,
)
from app.engine.campaigns.turf_war.supply import cut_off, legal_streets, objection_to_placing
from app.engine.events import Event
from app.engine.state import State, in_order
from app.engine.wording import counted, listed


def briefing_for(state: State, warband: str, lately: Sequence[Event] = ()) -> Briefing:
    """`lately` may hold anyone's secrets. Only the warband's own are passed on."""
    lapses = [e.text for e in lately if isinstance(e, OrderLapsed) and e.known_to(warband)]
    order = state.find(Order, warband) if phase_of(state) is Phase.ORDERS else None
    return Briefing(
        warband,
        [
            PrivateSection("Your turf", list(_turf(state, warband))),
            PrivateSection("Your mission", list(_mission(state, warband))),
            PrivateSection("Lately", lapses),
            PrivateSection("Given so far", [order_in_words(state, order)] if order else []),
            PrivateSection("Your orders", list(_orders(state, warband)), lists_orders=True),
            PrivateSection("Your fights", list(_fights(state, warband))),
            PrivateSection("Standings", list(_standings(state))),
        ],
    )


def _streets(state: State, streets: Iterable[str]) -> str:
    return listed([phrase_of(state, street) for street in sorted(streets, key=in_order)])


def _turf(state: State, warband: str) -> Iterator[str]:
    band = state.get(TurfWarband, warband)
    yield f"Camp: {phrase_of(state, band.camp) if band.camp else 'none'}"
    yield f"Held: {_streets(state, held_by(state, warband)) or 'nothing'}"
    if stranded := cut_off(state, warband):
        yield f"Cut off: {_streets(state, stranded)}"
    yield f"{counted(band.supply, 'pin')} in your tray"


def _mission(state: State, warband: str) -> Iterator[str]:
    if mission := state.find(Mission, warband):
        yield f"{mission.card.name} ({prize_of(state, mission)})"
        yield task_of(state, mission)
        yield from filter(None, [progress_of(state, mission)])


def _orders(state: State, warband: str) -> Iterator[str]:
    if phase_of(state) is not Phase.ORDERS:
        return
    name, legal = name_of(state, warband), sorted(legal_streets(state, warband), key=in_order)
    if needs_camp(state, warband):
        example = held_by(state, warband)[0]
        yield f"Name a new camp before you pin, with a line such as “{name}: camp {example}”."
        return
    if objection := objection_to_placing(state, warband):
        yield objection.reason
    for street in legal:
        holder = holder_of(state, street)
        held = f", held by {name_of(state, holder)}" if holder else ""
        yield f"You may pin {phrase_of(state, street)}{held}"
    if street := street_to_raze(state, warband):
        yield f"You may raze {phrase_of(state, street)}, with “{name}: raze {street}”"
    yield f"Reply with a line such as “{name}: {legal[0] if legal else 'pass'}”."


def _standings(state: State) -> Iterator[str]:
    standings = standings_now(state)
    for place, row in zip(places(state, standings), standings, strict=True):
        streets = counted(len(row.holds or ()), "street")
        yield f"{place}. {name_of(state, row.warband)}: {row.vp} VP, {streets}"
    yield f"The campaign ends with turn {state.one(TurfWarRules).last_turn}."


def _fights(state: State, warband: str) -> Iterator[str]:
    for fight in open_fights(state):
        if warband in fight.sides:
            foes = names_of(state, (each for each in fight.sides if each != warband))
            role = "Defend" if fight.defender == warband else "Fight for"
            scenario, note = scenario_name(state, fight.scenario), street_note(state, fight)
            where = phrase_of(state, fight.place)
            yield f"{role} {where} against {foes}: {scenario}. {note}".strip()
