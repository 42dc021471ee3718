"""Arranging a battle: a new one between the campaign's warbands, or one that is open."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta

from app.engine.battle.effect import switchable_effects
from app.engine.battle.handover import ROLLED, BattleSetup
from app.engine.battle.rearranging import MOST_ROUNDS, rearrange_table
from app.engine.battle.records import Battle
from app.engine.battle.rules import BattleRules
from app.engine.battle.scenarios.catalogue import scenario_names
from app.engine.battle.twists import TWISTS
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.settling import require_agreement
from app.engine.campaigns.fights.starting import arrange_for_later, begin_battle, call_off_battle
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.campaign.lapsing import lapse_warning, trade_is_open
from app.engine.service.commands import Call, command
from app.engine.service.forms import Ask, Form, fields_of, form
from app.engine.service.offers import Go, Handover, Note, Offer, Page, ScreenId
from app.engine.service.pages import Look, page
from app.engine.service.seats import Organiser
from app.engine.state import NOBODY, State, Value
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import model_count

_WHO, _BATTLE, TABLE, TURNS = "Who fights", "The battle", "On the table", "Turns"
_NONE_OR_ROLLED = Option("", "None"), Option(ROLLED, "Roll for it")


class TableForm(Form, frozen=True, kw_only=True):
    """Of the section `TURNS`, the first field is the turn system, and the rest are card options."""

    with_cards: tuple[str, ...]
    """The turn systems that the card options bear on."""
    later: str = ""
    """The field to tick for a battle that is only arranged now."""
    first: str


class BattlePlan(Value, frozen=True, kw_only=True):
    sides: tuple[str, ...] = ()
    title: Annotated[str, Meta(max_length=200)] = ""
    scenario: str = ""
    defender: str = NOBODY
    twist: str = ""
    effects: tuple[str, ...] = ()
    rules: BattleRules | None = None
    later: bool = False


def set_up_battle(play: Play, plan: BattlePlan) -> Go:
    if len(plan.sides) < 2:
        raise Refusal("Tick at least two warbands.")
    setup = BattleSetup(
        title=plan.title,
        sides=plan.sides,
        defender=plan.defender,
        scenario=plan.scenario,
        effects=plan.effects,
        twist=plan.twist,
        rules=plan.rules and plan.rules.but(id=""),
    )
    if plan.later:
        arrange_for_later(play, setup)
        return Go(ScreenId.CAMPAIGN)
    return Go(ScreenId.BATTLE, begin_battle(play, setup))


def set_up_own_battle(play: Play, warband: str, plan: BattlePlan) -> Go:
    if warband not in plan.sides:
        raise Refusal("Tick your own warband. The organiser sets up other people's battles.")
    return set_up_battle(play, plan)


def change_table(
    play: Play,
    battle: str,
    scenario: str | None = None,
    twist: str | None = None,
    limit: Annotated[int, Meta(ge=0, le=MOST_ROUNDS)] | None = None,
    effects: tuple[str, ...] | None = None,
    rules: dict[str, Any] | None = None,
) -> None:
    """Only what is given changes. `effects` are those of the switchable ones that are on."""
    now, switchable = play.get(Battle, battle), {each.id for each in switchable_effects()}
    try:
        merged = msgspec.to_builtins(now.rules) | (rules or {}) | {"id": now.rules.id}
        changed = msgspec.convert(merged, BattleRules)
    except msgspec.ValidationError as error:
        raise Refusal(f"{BattleRules.title}: {error}") from error
    fixed = (id_ for id_ in now.effects if id_ not in switchable)
    rearrange_table(
        play,
        battle,
        rules=changed,
        effects=now.effects if effects is None else (*fixed, *effects),
        twist=now.twist if twist is None else twist,
        limit=now.limit if limit is None else limit,
        scenario=now.setup.scenario if scenario is None else scenario,
    )


def call_battle_off(play: Play, battle: str) -> None:
    if fight := play.find(Fight, play.get(Battle, battle).setup.fight):
        require_agreement(play, fight, "the battle is called off")
    call_off_battle(play, battle)


SET_UP = command(set_up_battle)
SET_UP_OWN = command(set_up_own_battle, about=Warband, far_reaching=True)
CHANGE_TABLE = command(change_table, about=Battle, occasion=["battle"], far_reaching=True)
CALL_OFF = command(call_battle_off, about=Battle)


def _scenarios(state: State, present: str = "") -> list[Option]:
    options = [*_NONE_OR_ROLLED, *(Option(*each) for each in scenario_names(state))]
    return options + [Option(present, "As it is")] * all(each.id != present for each in options)


def _twists(state: State) -> list[Option]:
    return [*_NONE_OR_ROLLED, *(Option(each.id, each.name) for each in TWISTS.read(state).twists)]


def _effects(name: str, on: tuple[str, ...]) -> Ask:
    options = [Option(each.id, each.title, each.summary) for each in switchable_effects()]
    return Ask(
        name,
        "Tick any that are in play",
        [each.id for each in options if each.id in on],
        options,
        section=TABLE,
    )


def _table_form(made: Form, rules: BattleRules, name: str, first: str) -> TableForm:
    turns = fields_of(rules, name, TURNS)
    systems = (rules.but(turn_system=type(rules.turn_system)(each.id)) for each in turns[0].options)
    with_cards = tuple(each.turn_system for each in systems if each.system.deals_cards)
    return made.into(TableForm, *turns, with_cards=with_cards, first=first)


def may_set_up(look: Look) -> bool:
    able = look.is_organiser or look.shared or bool(look.warband)
    return able and len(look.state.all(Warband)) > 1


@page(anyone=True)
def new_battle_page(look: Look) -> Page:
    state, own, title = look.state, look.warband, "A new battle"
    if not (own or look.is_organiser):
        ask = Offer("Pass it to the organiser", Handover(Organiser(), then=new_battle_page()))
        text = "The organiser sets up a battle, or one of its players does from a phone."
        return Note(title=title, text=text, offers=look.offers([ask]))
    bands = state.all(Warband)
    counted = [Option(band.id, f"{band.name} ({model_count(state, band.id)})") for band in bands]
    ticked = [band.id for band in bands if band.id == own or len(bands) == 2]
    defenders = [Option(NOBODY, "As the scenario says"), *(Option(b.id, b.name) for b in bands)]
    unnamed = "Left empty, it is named after the sides."
    asks = (
        Ask("plan.sides", "Tick two or more", ticked, counted, section=_WHO),
        Ask("plan.title", "Name of the battle", description=unnamed, section=_BATTLE),
        Ask("plan.scenario", "Scenario", options=_scenarios(state), section=_BATTLE),
        Ask("plan.defender", "Defender", options=defenders, section=_BATTLE),
        Ask("plan.twist", "Twist", options=_twists(state), section=_BATTLE),
        Ask("plan.later", "Play it later", section=_BATTLE),
        _effects("plan.effects", ()),
    )
    call: Call[Go] = SET_UP_OWN.begun(warband=own) if own else SET_UP.begun()
    lapsing = lapse_warning(look, ticked) or trade_is_open(look, [band.id for band in bands])
    made = form(call, title, asks, submit="Start the battle", note=lapsing)
    return _table_form(made, state.one(BattleRules), "plan.rules", "plan.sides").but(
        later="plan.later"
    )


@page(about=Battle)
def table_page(look: Look, battle: str) -> TableForm:
    state, now = look.state, look.state.get(Battle, battle)
    scenario = now.setup.scenario
    limit = "0 leaves it to the scenario, whose limit the shuffle card doubles."
    asks = (
        Ask("scenario", "Scenario", scenario, _scenarios(state, scenario), section=_BATTLE),
        Ask("twist", "Twist", now.twist, _twists(state), section=_BATTLE),
        Ask("limit", "Last round", now.limit, description=limit, section=_BATTLE),
        _effects("effects", now.effects),
    )
    made = form(
        CHANGE_TABLE(battle),
        "The table",
        asks,
        note="Card options take hold at the next shuffle, and the campaign remembers them.",
        submit="Apply",
        changes_only=True,
        offers=(Offer("Call the battle off", CALL_OFF(battle), "With no result", danger=True),),
    )
    first = "twist" if now.round or scenario else "scenario"
    return _table_form(made.but(lane=now.lane), now.rules, "rules", first)
