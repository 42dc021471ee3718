"""All that a table needs to play a fight on paper, and to bring its result to the short form."""

from collections.abc import Iterator

from app.engine.aftermath.short_form import models_of
from app.engine.battle.effect import RoutRule, effect_named
from app.engine.battle.effects.scenario import routing_rule
from app.engine.battle.handover import ROLLED, BattleSetup
from app.engine.battle.rules import BattleRules
from app.engine.battle.scenarios.briefing import particulars, setting_up
from app.engine.battle.scenarios.catalogue import find_scenario
from app.engine.battle.scenarios.diagram import Drawing, drawing_of
from app.engine.battle.scenarios.scenario import (
    CarriedAward,
    DeedAward,
    Inside,
    RewardAward,
    Routing,
    Scenario,
    Spoils,
)
from app.engine.battle.twists import find_twist
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.tables import sittings
from app.engine.campaigns.modes import mode_of
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.service.offers import Badge, badge_of
from app.engine.service.pages import Look, page
from app.engine.service.printing.printouts import Printout, fights_to_play, stamp_of
from app.engine.service.roster.cards import Cell, cells_of
from app.engine.state import State, Value
from app.engine.warbands.gear import gear_lines
from app.engine.warbands.profiles import flags_of
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import breaking_point, rating, rout_weight
from app.engine.wording import counted

__all__ = ["Drawing"]

HeadedLines = tuple[tuple[str, str], ...]
"""Headings, each with its words."""


class PaperModel(Value, frozen=True):
    name: str
    cells: tuple[Cell, ...]
    gear: str


class PaperSide(Value, frozen=True, kw_only=True):
    badge: Badge
    about: str
    rout: str
    models: tuple[PaperModel, ...]


class PrintedFight(Value, frozen=True, kw_only=True):
    title: str
    where: str
    scenario: str
    diagram: Drawing | None
    set_up: HeadedLines
    rules: HeadedLines
    sides: tuple[PaperSide, ...]
    outcomes: tuple[str, ...]
    """A box for each, on every side."""
    questions: tuple[str, ...]
    """What the short form will ask beyond its boxes."""


class FightSheets(Printout, frozen=True, kw_only=True):
    fight: str
    sheets: tuple[PrintedFight, ...]


@page(anyone=True)
def fight_sheets_page(look: Look, fight: str = "") -> FightSheets:
    """With no fight, one for each that is waiting to be played."""
    state = look.state
    fights = [state.get(Fight, fight)] if fight else fights_to_play(state)
    if any(each.settled for each in fights):
        raise Refusal("That fight is already settled.")
    tables = {each.fight.id: each.table for each in sittings(state) if not each.fight.carried}
    sheets = tuple(_sheet(look, each, tables.get(each.id)) for each in fights)
    return FightSheets(
        title=sheets[0].title if fight else "Fight sheets",
        note="" if sheets else "No fight is waiting.",
        stamp=stamp_of(look, secret=not mode_of(state).open_routes),
        fight=fight,
        sheets=sheets,
    )


def _sheet(look: Look, fight: Fight, number: int | None) -> PrintedFight:
    state, setup = look.state, battle_setup(look.state, fight)
    scenario, rules = find_scenario(state, fight.scenario), fight.rules or state.one(BattleRules)
    where, ground = _ground(look, fight)
    table = [*ground, *_table_rules(state, fight, setup, rules)]
    if scenario:
        set_up = ("To win", scenario.victory), *setting_up(scenario)
        if rounds := rules.rounds_for(scenario.turn_limit):
            why = ", doubled for the shuffle card" * rules.has_short_rounds
            table.append(("Time", f"{counted(rounds, 'round')}{why}."))
        table += particulars(scenario)
    else:
        set_up = (("Scenario", "None is chosen yet. Roll or choose one, and note it here."),)
    return PrintedFight(
        title=setup.title,
        where=" · ".join(filter(None, (f"Table {number}" if number else "", where))),
        scenario=scenario.name if scenario else "",
        diagram=drawing_of(scenario.diagram) if scenario and scenario.diagram else None,
        set_up=set_up,
        rules=tuple(table),
        sides=tuple(_side(state, setup, scenario, rules, side) for side in fight.sides),
        outcomes=("Won", "Did not win", "Routed"),
        questions=(*_questions(scenario), *["Who ended as allies?"] * (len(fight.sides) > 2)),
    )


def _ground(look: Look, fight: Fight) -> tuple[str, HeadedLines]:
    """Where places are secret, only the seats that fight there are told."""
    if not fight.place:
        return "", ()
    seen = mode_of(look.state).view(look.state, look.viewer).fights
    if not any((each.place, each.warbands) == (fight.place, fight.sides) for each in seen):
        return "", (("The place", "If it has a rule, its players can read it on their own maps."),)
    place = look.state.one(City).place(fight.place)
    return place.title, ((place.name or place.title, place.reminder),) * bool(place.reminder)


def _table_rules(
    state: State, fight: Fight, setup: BattleSetup, rules: BattleRules
) -> Iterator[tuple[str, str]]:
    place = state.one(City).by_id.get(fight.place)
    for id_ in dict.fromkeys((*setup.effects, *fight.effects)):
        effect = effect_named(id_)
        if effect.summary and not (place and place.special == id_ and place.reminder):
            yield effect.title, effect.summary
    if fight.twist == ROLLED:
        yield "Twist", "Draw one."
    elif twist := find_twist(state, fight.twist):
        yield twist.name, twist.rule(rules)


def _side(
    state: State, setup: BattleSetup, scenario: Scenario | None, rules: BattleRules, warband: str
) -> PaperSide:
    models = [(m, state.get(Warrior, m.warrior)) for m in models_of(state, warband, setup.absent)]
    about = [counted(len(models), "model"), f"rating {rating(state, warband)}"] if models else []
    about += ["defending"] * (warband == setup.defender)
    routing = scenario.rout if scenario else Routing.STANDARD
    weights = [rout_weight(flags_of(state, warrior)) for _, warrior in models]
    as_attacker, as_defender = (
        _rout(state.get(Warband, warband), weights, routing_rule(routing, RoutRule(), defends=role))
        for role in (False, True)
    )
    rout = as_defender if warband == setup.defender else as_attacker
    if not setup.defender and as_attacker != as_defender:
        rout = f"{as_attacker}. If defending: {as_defender.lower()}"
    return PaperSide(
        badge=badge_of(state, warband),
        about=" · ".join(about),
        rout="Wavers in place of rout tests" if rules.system.wavers else rout * bool(models),
        models=tuple(
            PaperModel(model.name, cells_of(state, warrior), ", ".join(gear_lines(warrior.gear)))
            for model, warrior in models
        ),
    )


def _rout(band: Warband, weights: list[float], rule: RoutRule) -> str:
    if not rule.tests:
        return "No rout tests"
    return f"Rout tests from {breaking_point(band, weights, rule.percent) or 1:g} out of action"


def _questions(scenario: Scenario | None) -> Iterator[str]:
    for prize in scenario.awards if scenario else ():
        match prize:
            case CarriedAward():
                yield "Who held counters at the end, and how many?"
            case Inside():
                yield "How many heroes of each side were inside at the end?"
            case Spoils():
                yield "How many shards did each side begin with?"
            case DeedAward(question=question) | RewardAward(ask=question) if question:
                yield question
