"""The combat helper: one model's attack on another, with its odds."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from app.engine.battle.combat import engaging
from app.engine.battle.combat.attacking import (
    make_attack,
    roll_to_strike_first,
    use_optional_criticals,
)
from app.engine.battle.combat.blows import Blow, BlowOutcome, Guard, may_parry
from app.engine.battle.combat.charts import need_in_words
from app.engine.battle.combat.grips import Grip
from app.engine.battle.combat.matchup import Engagement, Matchup, with_implied
from app.engine.battle.combat.odds import exact_odds
from app.engine.battle.combat.quick_tests import Quick
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.records import Battle, Condition, Fighter, in_play
from app.engine.content.conditions import Tick
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.battle.parts import Pick, StepperFigure, Switch, count
from app.engine.service.battle.quick_tests import quick_test_page
from app.engine.service.battle.rolls import Chosen, Reckoning, chosen, percentage, reckoning
from app.engine.service.commands import command
from app.engine.service.offers import Address, Offer, Page, Told, told
from app.engine.service.pages import Look, page
from app.engine.state import NOBODY, State, Value

__all__ = [
    "HEADINGS",
    "AttackTold",
    "BlowOutcome",
    "CombatPage",
    "Needed",
    "OutcomeChance",
    "RolledOff",
]

HEADINGS = ("Attacks", "Strength", "To hit", "Parry", "To wound", "Save", "Stuns", "Out")

_OWN = {"to_hit": ("To hit", -3, 3), "strength": ("Strength", -4, 4), "attacks": ("Attacks", -4, 9)}
"""The players' own modifiers."""
_ICONS = ("round-shield", "bandage-roll", "falling", "star-swirl", "skull-crossed-bones")
Ticks = Annotated[tuple[str, ...], Meta(max_length=99)]


class AttackTold(Value, frozen=True):
    outcome: BlowOutcome
    told: tuple[Told, ...]


class RolledOff(Value, frozen=True):
    winner: str
    told: tuple[Told, ...]


def _checked(fight: Engagement) -> Engagement:
    for name, (title, least, most) in _OWN.items():
        if not least <= getattr(fight, name) <= most:
            raise Refusal(f"{title}: give a modifier from {least} to {most}.")
    return fight


def attack_model(play: Play, attacker: str, fight: Engagement) -> AttackTold:
    outcome = make_attack(play, _checked(fight.but(attacker=attacker)))
    return AttackTold(outcome, told(play.events, None))


def roll_off_to_strike(play: Play, one: str, other: str) -> RolledOff:
    if play.get(Fighter, other).battle != play.get(Fighter, one).battle:
        raise Refusal("Choose two models of the same battle.")
    return RolledOff(roll_to_strike_first(play, one, other), told(play.events, None))


def choose_criticals(play: Play, battle: str, optional: bool) -> None:
    """From a battle's sheet, so that undo finds it there."""
    if play.sender.warband:
        raise Refusal("The campaign's critical hits are the organiser's to choose.")
    use_optional_criticals(play, optional)


ATTACK = command(attack_model, about=Fighter)
ROLL_OFF = command(roll_off_to_strike, about=Fighter)
CHOOSE_CRITICALS = command(choose_criticals, about=Battle)


class Needed(Value, frozen=True):
    """One weapon's line under `HEADINGS`."""

    name: str
    cells: tuple[str, ...]


class OutcomeChance(Value, frozen=True):
    outcome: BlowOutcome
    words: str
    icon: str
    figure: str
    share: float


class CombatPage(Page, frozen=True, kw_only=True):
    here: Address["CombatPage"]
    """Its own address, with both models and their weapons settled."""
    attacker: Chosen
    target: Chosen
    boxes: tuple[Switch, ...]
    counts: tuple[StepperFigure, ...]
    advice: str
    headings: tuple[str, ...] = HEADINGS
    needs: tuple[Needed, ...]
    chances: tuple[OutcomeChance, ...]
    reckoning: Reckoning
    criticals: tuple[Switch, ...]
    roll_off: Offer | None
    edge: Offer | None
    """For a target that is down. Its detail is the question to ask."""
    other_arms: Offer | None
    back: Offer


def _injury_need(blow: Blow, outcome: BlowOutcome) -> int:
    rows = enumerate(blow.injuries_with(), 1)
    return next((face for face, row in rows if row >= outcome), IMPOSSIBLE)


def _figure(need: int) -> str:
    return {AUTOMATIC: "sure", IMPOSSIBLE: "–"}.get(need) or need_in_words(need)


def _rolls_needed(blow: Blow, guard: Guard) -> tuple[str, ...]:
    stuns, out = (
        _injury_need(blow, BlowOutcome.STUNNED),
        _injury_need(blow, BlowOutcome.OUT_OF_ACTION),
    )
    saves = [need for need in (blow.save, *guard.wards) if need < IMPOSSIBLE]
    if guard.helpless:
        return str(blow.attacks), str(blow.strength), "sure", "–", "sure", "–", "–", "sure"
    return (
        str(blow.attacks),
        str(blow.strength),
        _figure(blow.to_hit) + (" re-roll" if blow.rerolls_misses and 1 < blow.to_hit < 7 else ""),
        ("re-roll" if guard.rerolls_parries else "yes") if may_parry(blow, guard) else "–",
        _figure(blow.to_wound),
        ", ".join(map(_figure, saves)) or "–",
        "–" if guard.floored or stuns == out or guard.stun_save == AUTOMATIC else _figure(stuns),
        "sure" if guard.floored else _figure(out),
    )


def _said(usual: frozenset[str], fight: Engagement) -> dict[str, tuple[str, ...]]:
    """An address holds only what the players have said, so the rest follows the battle."""
    return {
        "ticked": tuple(sorted(fight.ticks - usual)),
        "cleared": tuple(sorted(usual - fight.ticks)),
    }


def _address(battle: str, fight: Engagement, usual: frozenset[str]) -> Address[CombatPage]:
    own = {name: getattr(fight, name) for name in _OWN if getattr(fight, name)}
    pair = combat_page(battle, attacker=fight.attacker, target=fight.target)
    return pair.given(grip=fight.grip, guard=fight.target_grip, **_said(usual, fight), **own)


def _usual(state: State, fight: Engagement) -> frozenset[str]:
    return engaging.usual_ticks(state, fight.attacker, fight.target, fight.grip)


def _engaged(state: State, battle: str, model: str, attacker: str, target: str) -> Engagement:
    if not attacker:
        if fight := engaging.opening_engagement(state, battle, model):
            return fight
    elif state.get(Fighter, attacker).battle == battle:
        target = NOBODY if target == attacker else target
        if target or engaging.targets_for(state, attacker):
            return engaging.engage(state, attacker, target)
    raise Refusal("A fight takes two models on the table.")


@page(about=Battle)
def combat_page(
    look: Look,
    battle: str,
    model: str = NOBODY,
    attacker: str = NOBODY,
    target: str = NOBODY,
    grip: str | None = None,
    guard: str | None = None,
    ticked: Ticks = (),
    cleared: Ticks = (),
    to_hit: int = 0,
    strength: int = 0,
    attacks: int = 0,
) -> CombatPage:
    """With no attacker, the model that is acting attacks `model`, or else `model` attacks."""
    state = look.state
    fight = _engaged(state, battle, model, attacker, target)
    usual = fight.ticks if grip in (None, fight.grip) else _usual(state, fight.but(grip=grip))
    fight = fight.but(
        grip=fight.grip if grip is None else grip,
        target_grip=fight.target_grip if guard is None else guard,
        ticks=(usual - {*cleared}) | {*ticked},
        to_hit=to_hit,
        strength=strength,
        attacks=attacks,
    )
    matchup, here = engaging.size_up(state, _checked(fight)), _address(battle, fight, usual)
    attack, order = matchup.attack, engaging.strike_order(state, fight, matchup)
    on, back = with_implied(fight.ticks), engaging.riposte(state, fight)
    uncounted = " For ".join(matchup.not_counted)
    one, other = matchup.attacker.fighter, matchup.target.fighter
    gone = "" if other.in_play else f"{other.name} is not on the table."
    edge = quick_test_page(battle, other.id, Quick.EDGE)
    down = other.in_play and other.condition is not Condition.STANDING
    striker, struck = _pair(state, matchup, here)
    return CombatPage(
        title="Shooting" if matchup.grip.shooting else "Close combat",
        offers=(Offer("Roll", ATTACK(one.id, fight), why_not=gone),),
        lane=one.lane,
        here=here,
        attacker=striker,
        target=struck,
        boxes=tuple(
            Switch(
                Offer(box.label, here.given(**_said(usual, engaging.toggled(fight, box.id)))),
                box.id in on,
            )
            for box in matchup.boxes
        ),
        counts=tuple(
            count(title, here, name, getattr(fight, name), least, most)
            for name, (title, least, most) in _OWN.items()
        ),
        advice=engaging.advice_on(state, matchup, order),
        needs=tuple(
            Needed(blow.name, _rolls_needed(blow, attack.guard))
            for blow in attack.blows
            if blow.attacks
        ),
        chances=tuple(
            OutcomeChance(
                each, each.words.capitalize(), _ICONS[each], percentage(odds), float(odds)
            )
            for each, odds in exact_odds(attack).items()
        ),
        reckoning=reckoning(matchup.counted, uncounted and f"Not counted for {uncounted}"),
        criticals=tuple(_criticals(look, battle)),
        roll_off=Offer("Roll off", ROLL_OFF(one.id, other.id)) if order.roll_off else None,
        edge=Offer("Edge test", edge, engaging.edge_question(state)) if down else None,
        other_arms=_other_arms(matchup, here),
        back=Offer("Strike back", _address(battle, back, _usual(state, back))),
    )


def _rearmed(here: Address[CombatPage]) -> Address[CombatPage]:
    """What was said of one weapon's reloading is not said of the next."""
    said = ((name, here.args[name]) for name in ("ticked", "cleared"))
    return here.given(**{name: tuple(t for t in own if t != Tick.RELOADING) for name, own in said})


def _pair(state: State, fight: Matchup, here: Address[CombatPage]) -> tuple[Chosen, Chosen]:
    def grips(role: str, name: str, among: list[Grip], held: Grip) -> Pick:
        options = tuple(Option(each.name, each.name) for each in among)
        return Pick(title=f"{role}'s weapons", name=name, value=held.name, options=options, to=here)

    one, afresh = fight.attacker.fighter, here.given(guard=None, cleared=())
    attackers, targets = in_play(state, one.battle), engaging.targets_for(state, one.id)
    anew = _rearmed(afresh).given(grip=None)
    held = grips("Attacker", "grip", list(fight.attacker.grips), fight.grip).but(to=_rearmed(here))
    guards = [each for each in fight.target.grips if not each.shooting]
    guard = grips("Target", "guard", guards, fight.target_grip)
    return (
        chosen(state, "Attacker", fight.attacker, attackers, anew, "attacker").but(grip=held),
        chosen(state, "Target", fight.target, targets, afresh, "target").but(
            grip=guard.but(to=None) if fight.grip.shooting else guard
        ),
    )


def _other_arms(fight: Matchup, here: Address[CombatPage]) -> Offer | None:
    shooting = fight.grip.shooting
    other = next((each for each in fight.attacker.grips if each.shooting != shooting), None)
    label = "Fight instead" if shooting else "Shoot instead"
    return Offer(label, _rearmed(here).given(grip=other.name)) if other else None


def _criticals(look: Look, battle: str) -> Iterator[Switch]:
    now = look.state.one(CombatSettings).optional_criticals
    for optional, label in ((False, "Standard criticals"), (True, "Optional criticals")):
        call = CHOOSE_CRITICALS(battle, optional) if look.is_organiser else None
        yield Switch(Offer(label, call), optional == now)
