"""The orders that players send through a chat between club nights."""

from collections.abc import Mapping
from functools import partial

from app.engine.campaigns.fog_of_war.alliances import answer_proposal, end_alliance, seek_alliance
from app.engine.campaigns.fog_of_war.arrivals import (
    arrival_at_random,
    choose_arrival,
    entry_points,
    settlements,
)
from app.engine.campaigns.fog_of_war.briefings import RANKS
from app.engine.campaigns.fog_of_war.choices import answer_attack, group_attackers
from app.engine.campaigns.fog_of_war.ground import is_first_turn, is_npc, pact_between, phase_of
from app.engine.campaigns.fog_of_war.legal_orders import DEFENCES, PARTING, TERMS, legal_orders
from app.engine.campaigns.fog_of_war.meetings import attackers_of
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.orders import (
    give_order,
    objection_to,
    require_orders_open,
    set_stance,
)
from app.engine.campaigns.fog_of_war.records import (
    STAY,
    Arrival,
    FightStage,
    FogWarband,
    Grouping,
    Matter,
    Order,
    PendingChoice,
    Phase,
    Resolution,
    Work,
)
from app.engine.campaigns.fog_of_war.trips import fit_to_travel
from app.engine.campaigns.names import name_of
from app.engine.campaigns.pasted_orders import Chat, PastedOrder
from app.engine.campaigns.records import NOWHERE
from app.engine.campaigns.secrecy import in_private, objection
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State

_MARCH = frozenset({"move", "open", "close", "shop", "send"})


def _give(play: Play, order: PastedOrder) -> None:
    """Whether it is legal is a secret, so a line is refused only for what anyone could tell."""
    warband, steps = order.warband, dict(order.steps)
    if is_npc(play, warband):
        raise Refusal(f"{name_of(play, warband)} is an NPC warband, and takes no orders.")
    if order.coded:
        _give_coded(play, warband, steps)
        return
    if call := play.find(PendingChoice, warband):
        _answer(play, call, steps)
        return
    require_orders_open(play)
    if play.find(FogWarband, warband) is None:
        _arrive(play, warband, steps)
    else:
        _order(play, warband, steps)


def _answer(play: Play, call: PendingChoice, steps: dict[str, str]) -> None:
    if call.matter is Matter.GROUPING:
        raise Refusal("Its player must answer with a code, or on the map.")
    _only(steps, "defend", "stay")
    place = steps.get("defend", STAY)
    if reason := objection(play, partial(answer_attack, warband=call.id, place=place)):
        text = f"The order that {name_of(play, call.id)} sent came to nothing. {reason}"
        tell(play, Deed.LAPSED, text, call.id)
    answer_attack(play, call.id, STAY if reason else place)


def _arrive(play: Play, warband: str, steps: dict[str, str]) -> None:
    _only(steps, "move", "moor", *RANKS)
    place = steps.get("move", STAY)
    by_road = place in settlements(play)
    ranked = tuple(steps[rank] for rank in RANKS if rank in steps)
    arrival = Arrival(
        id=warband,
        settlement=place if by_road else NOWHERE,
        choices=ranked if by_road or not place else (place,),
        mooring=steps.get("moor", NOWHERE),
    )
    reason = objection(play, partial(choose_arrival, arrival=arrival))
    choose_arrival(play, arrival_at_random(play, warband) if reason else arrival)
    play.put(play.get(Arrival, warband).but(lapsed=reason))


def _order(play: Play, warband: str, steps: dict[str, str]) -> None:
    _only(steps, "move", "stay", "open", "close", "shop")
    if {"move", "stay"} <= steps.keys() or {"open", "close"} <= steps.keys():
        raise Refusal("It gives two orders that exclude each other.")
    works = (Work(to=steps[v], open=v == "open") for v in ("open", "close") if v in steps)
    shoppers = fit_to_travel(play, warband)[:1] if "shop" in steps else ()
    order = Order(
        id=warband,
        move=steps.get("move", STAY),
        work=next(works, None),
        shoppers=tuple(hero.id for hero in shoppers),
        market=steps.get("shop", NOWHERE),
    )
    reason = objection_to(play, order)
    give_order(play, Order(id=warband) if reason else order)
    play.put(play.get(Order, warband).but(lapsed=reason))


def _give_coded(play: Play, warband: str, steps: dict[str, str]) -> None:
    verbs = {verb.partition(" ")[0] for verb in steps}
    if verbs & {"defences", "rushes", "attackers"}:
        _change_stance(play, warband, steps)
    for other, terms in _each(steps, "ally").items():
        if terms in TERMS:
            seek_alliance(play, warband, other, maps=TERMS[terms])
        elif terms != PARTING:
            answer_proposal(play, warband, other, agreed=False)
        elif pact_between(play, warband, other):
            end_alliance(play, warband, other)
    if "face" in verbs:
        numbers, foes = _each(steps, "face"), attackers_of(play, warband)
        fights = {foe: int(numbers.get(foe, len(foes) + 1)) for foe in foes}
        waves = ([foe for foe in foes if fights[foe] == n] for n in sorted(set(fights.values())))
        group_attackers(play, warband, list(waves))
    elif "defend" in verbs and (call := play.find(PendingChoice, warband)):
        _answer(play, call, {"defend": steps["defend"]})
    elif "moor" in verbs:
        _arrive(play, warband, _start_of(play, warband, steps))
    elif verbs & _MARCH:
        _amend_order(play, warband, steps)


def _each(steps: Mapping[str, str], verb: str) -> dict[str, str]:
    """The steps of a verb that is given for each of several heroes or warbands, by their ids."""
    parts = ((step.partition(" "), value) for step, value in steps.items())
    return {id_: value for (first, _, id_), value in parts if first == verb}


def _change_stance(play: Play, warband: str, steps: Mapping[str, str]) -> None:
    stance = play.get(FogWarband, warband).stance
    if "defences" in steps:
        stance = stance.but(defend=DEFENCES[steps["defences"]])
    if (budget := steps.get("rushes")) is not None:
        stance = stance.but(rush_budget=int(budget) if budget else None)
    if (grouping := steps.get("attackers")) is not None:
        stance = stance.but(grouping=Grouping(grouping) if grouping else None)
    with in_private(play, warband):
        set_stance(play, warband, stance)


def _start_of(state: State, warband: str, steps: Mapping[str, str]) -> dict[str, str]:
    """Ways in that were ranked earlier stand, unless they lead from another settlement."""
    place, earlier = steps["move"], state.find(Arrival, warband)
    ways = entry_points(state, place) if place in settlements(state) else ()
    ranked = {rank: steps[rank] for rank in RANKS if steps.get(rank) in ways}
    kept = earlier.choices if earlier and earlier.settlement == place else ()
    spare = (way for way in dict.fromkeys((*kept, *ways)) if way not in ranked.values())
    filled = {rank: way for rank in RANKS if (way := ranked.get(rank) or next(spare, NOWHERE))}
    return {"move": place, "moor": steps["moor"], **filled}


def _amend_order(play: Play, warband: str, steps: Mapping[str, str]) -> None:
    """An errand that does not fit the move is dropped alone, and its player is told why."""
    earlier = play.find(Order, warband) or Order(id=warband)
    order = Order(id=warband, move=steps.get("move", earlier.move))
    work = earlier.work if order.move == earlier.move else None
    if "open" in steps:
        to = steps["open"] or steps["close"]
        work = Work(to=to, open=bool(steps["open"])) if to else None
    market, heroes = steps.get("shop", earlier.market), tuple(_each(steps, "send"))
    leader = tuple(hero.id for hero in fit_to_travel(play, warband)[:1])
    going = heroes or earlier.shoppers or leader
    errands: dict[str, dict[str, object]] = {"route work": {"work": work}}
    if market or (heroes and "shop" not in steps):
        errands["shopping trip"] = {"shoppers": going, "market": market}
    for errand, parts in errands.items():
        if reason := objection_to(play, order.but(**parts)):
            text = f"The {errand} that {name_of(play, warband)} sent came to nothing. {reason}"
            tell(play, Deed.LAPSED, text, warband)
        else:
            order = order.but(**parts)
    give_order(play, order)


def _stage(state: State) -> int:
    if phase_of(state) is Phase.ORDERS:
        return 0
    return 1 + list(FightStage).index(state.one(Resolution).stage)


def _has_ordered(state: State, warband: str) -> bool:
    given = state.find(Order, warband) or state.find(Arrival, warband)
    return phase_of(state) is Phase.ORDERS and given is not None


def _examples(state: State) -> tuple[str, ...]:
    if is_first_turn(state):
        return "start Sigmarhaven, first 41, second 48", "start The Rock", "moor 50"
    return "move 17", "stay, close 5, shop Brigandsburg", "defend 24"


def _only(steps: dict[str, str], *verbs: str) -> None:
    if stray := [verb for verb in steps if verb not in verbs]:
        raise Refusal(f"“{stray[0]}” is not an order that the warband can give now.")


CHAT = Chat(
    words={
        "move": "move moves go goes march marches attack attacks start starts",
        "stay": "stay stays hold holds loot loots pass",
        "open": "open opens",
        "close": "close closes barricade barricades",
        "shop": "shop shops recruit recruits",
        "defend": "defend defends rush rushes",
        "first": "first",
        "second": "second",
        "third": "third",
        "moor": "moor moors",
    },
    usual="move",
    alone=frozenset({"stay"}),
    give=_give,
    legal=legal_orders,
    stage=_stage,
    examples=_examples,
    sealed=_has_ordered,
)
