"""A fight's sheet, with every way to settle it. A map campaign adds what its ground brings."""

from collections.abc import Callable
from functools import partial
from importlib import import_module

from app.engine.aftermath.progress import has_roster
from app.engine.battle.records import battle_for
from app.engine.battle.rules import BattleRules, TurnSystem
from app.engine.battle.scenarios.catalogue import find_scenario, scenario_names
from app.engine.campaigns.fights import settling, starting
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.rules import battle_setup, rules_of, side_options
from app.engine.campaigns.names import names_of
from app.engine.campaigns.records import Campaign
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.service.campaign.fight_cards import to_battle
from app.engine.service.campaign.lapsing import lapse_warning
from app.engine.service.campaign.seating import by_organiser, own_lane, present, sheet
from app.engine.service.commands import command
from app.engine.service.offers import Badge, Go, Menu, Offer, Page, ScreenId, badge_of
from app.engine.service.pages import Look, page
from app.engine.state import State, Value
from app.engine.warbands.roster import model_count, rating


class ScenarioCard(Value, frozen=True, kw_only=True):
    name: str
    icon: str
    brief: str
    rule: str = ""
    """What the ground adds."""
    offers: tuple[Offer, ...] = ()


class SideCard(Value, frozen=True, kw_only=True):
    badge: Badge
    line: str
    won: Offer | None


class FightPage(Page, frozen=True, kw_only=True):
    scenario: ScenarioCard
    warning: str = ""
    heading: str
    sides: tuple[SideCard, ...]
    played: tuple[Offer, ...]
    unplayed: tuple[Offer, ...]
    turns: Offer | None
    """Names the turn system that its battle would have, and leads to the others."""
    obvious: bool = True
    """Whether its first offer deserves the green button."""


def _sides(play: Play, fight: str) -> list[Option]:
    return side_options(play, starting.waiting_fight(play, fight).sides)


def begin_fight(play: Play, fight: str, turns: TurnSystem | None = None) -> Go:
    return Go(ScreenId.BATTLE, starting.start_fight(play, fight, turns=turns))


def begin_with_stand_in(play: Play, fight: str) -> Go:
    absent = play.choose("Whose warband does a stand-in play?", _sides(play, fight))
    return Go(ScreenId.BATTLE, starting.start_fight(play, fight, absent))


def roll_fight_scenario(play: Play, fight: str) -> None:
    starting.set_scenario(play, fight)


def choose_fight_scenario(play: Play, fight: str) -> None:
    options = [Option(*each) for each in scenario_names(play)]
    starting.set_scenario(play, fight, play.choose("Which scenario?", options))


def share_victory(play: Play, fight: str) -> None:
    winners = play.pick("Who won together?", _sides(play, fight), least=2)
    settling.enter_result(play, fight, winners)


def award_unplayed_fight(play: Play, fight: str) -> None:
    settling.award_fight(play, fight, play.choose("Who is awarded the fight?", _sides(play, fight)))


BEGIN_FIGHT = command(begin_fight, about=Fight, far_reaching=True, occasion=["fight"])
BEGIN_WITH_STAND_IN = command(begin_with_stand_in)
ROLL_SCENARIO = command(roll_fight_scenario, about=Fight, far_reaching=True)
CHOOSE_SCENARIO = command(choose_fight_scenario, about=Fight, far_reaching=True)
ENTER_RESULT = command(settling.enter_result, about=Fight, far_reaching=True)
SHARE_VICTORY = command(share_victory, about=Fight, far_reaching=True)
SETTLE_BY_DICE = command(settling.settle_by_dice, about=Fight, far_reaching=True)
DECLARE_TRUCE = command(settling.declare_truce, about=Fight, far_reaching=True)
AWARD_FIGHT = command(award_unplayed_fight, about=Fight, far_reaching=True)
ROLL_OFF_FIGHT = command(settling.roll_off_fight, about=Fight, far_reaching=True)
CARRY_OVER = command(starting.carry_over, about=Fight, far_reaching=True)
CALL_OFF_FIGHT = command(starting.call_off_fight, about=Fight, far_reaching=True)


def _usual_turns(state: State, fight: Fight) -> TurnSystem:
    return (fight.rules or state.one(BattleRules)).turn_system


def _turns_name(turns: TurnSystem) -> str:
    return turns.name.replace("_", " ").capitalize()


@page(anyone=True)
def fight_page(look: Look, fight: str) -> FightPage:
    """Anyone may read it. Its sides and the organiser may settle it."""
    state = look.state
    found = starting.waiting_fight(state, fight)
    shown = _plain(look, found)
    if not found.friendly:
        mode = import_module(f"{__package__}.{state.one(Campaign).mode.value}.fight_sheet")
        on_its_ground: Callable[[Look, Fight, FightPage], FightPage] = mode.on_its_ground
        shown = on_its_ground(look, found, shown)
    if not (shown.warning or battle_for(state, fight)):
        shown = shown.but(warning=lapse_warning(look, found.sides))
    if hurt := () if battle_for(state, fight) else starting.injured_sides(state, found):
        shown = shown.but(
            warning=f"Roll the injuries of {names_of(state, hurt)} first: some may miss it.",
            offers=(Offer("Roll the injuries", Go(ScreenId.AFTERMATH, hurt[0])), *shown.offers),
            obvious=True,
        )
    return shown if look.may(BEGIN_FIGHT(fight)) else _to_read(look, found, shown)


def _plain(look: Look, fight: Fight) -> FightPage:
    state, id_ = look.state, fight.id
    battle, scenario = battle_for(state, id_), find_scenario(state, fight.scenario)
    changes = Offer("Roll", ROLL_SCENARIO(id_)), Offer("Choose", CHOOSE_SCENARIO(id_))
    played = [Offer("A draw", ENTER_RESULT(id_, ()))]
    if len(fight.sides) > 2:
        played.append(Offer("A shared win", SHARE_VICTORY(id_)))
    if any(has_roster(state, side) for side in fight.sides):
        played.append(Offer("Enter it with casualties", sheet("short_form_page", fight=id_)))
    unplayed = [Offer("Settle it with dice", SETTLE_BY_DICE(id_))]
    if not rules_of(state, fight).reason_against_truce(state):
        unplayed.append(Offer("A truce", DECLARE_TRUCE(id_)))
    unplayed.append(Offer("It was not played", unplayed_fight_page(id_)))
    on_paper = [Offer("Print its sheet", sheet("fight_sheets_page", fight=id_))] * look.shared
    has_models = any(model_count(state, side) for side in fight.sides)
    turns = Offer(f"{_turns_name(_usual_turns(state, fight))}…", fight_turns_page(id_))
    return FightPage(
        title=battle_setup(state, fight).title,
        lane=own_lane(look),
        offers=(to_battle(battle),)
        if battle
        else (Offer("Start the battle", BEGIN_FIGHT(id_)), *on_paper),
        scenario=ScenarioCard(
            name=scenario.name if scenario else fight.scenario or "Scenario not rolled yet",
            icon=scenario.icon if scenario else "crossed-swords",
            brief=scenario.brief if scenario else "",
            offers=() if battle else changes,
        ),
        heading="Played without the tracker?" if has_models else "Who won?",
        sides=tuple(map(partial(_side, state, fight), fight.sides)),
        played=tuple(played),
        unplayed=tuple(unplayed),
        turns=None if battle else turns,
        obvious=has_models or battle is not None,
    )


def _side(state: State, fight: Fight, warband: str) -> SideCard:
    badge = badge_of(state, warband)
    role = ("Defends" if warband == fight.defender else "Attacks") if fight.defender else ""
    strength = f"Rating {rating(state, warband)}" if badge.kind else ""
    return SideCard(
        badge=badge,
        line=" · ".join(filter(None, ("NPC" * badge.npc, role, strength))),
        won=Offer(f"{badge.name} won", ENTER_RESULT(fight.id, (warband,))),
    )


def _to_read(look: Look, fight: Fight, shown: FightPage) -> FightPage:
    battle = battle_for(look.state, fight.id)
    offers = (
        Offer("Watch the battle", Go(ScreenId.BATTLE, battle.id)) if battle else None,
        by_organiser(look, Offer("Start it or settle it", fight_page(fight.id))),
    )
    return shown.but(
        offers=present(offers),
        scenario=shown.scenario.but(offers=()),
        heading="Who fights",
        sides=tuple(side.but(won=None) for side in shown.sides),
        played=(),
        unplayed=(),
        turns=None,
    )


@page(about=Fight)
def fight_turns_page(look: Look, fight: str) -> Menu:
    usual = _usual_turns(look.state, look.state.get(Fight, fight))
    offers = (
        Offer(
            _turns_name(turns),
            BEGIN_FIGHT(fight, turns),
            "As it was arranged" if turns is usual else "For this battle only",
            "card-draw" if turns is TurnSystem.INITIATIVE_CARDS else "hourglass",
        )
        for turns in TurnSystem
    )
    return Menu(title="Start the battle with", offers=tuple(offers))


@page(about=Fight)
def unplayed_fight_page(look: Look, fight: str) -> Menu:
    found = starting.waiting_fight(look.state, fight)
    stand_in = "Someone else plays the absent player's warband."
    offers = [
        Offer("Award it", AWARD_FIGHT(fight), "One side wins without a battle.", "gavel"),
        Offer(
            "Roll off",
            ROLL_OFF_FIGHT(fight),
            "The highest D6 wins without a battle.",
            "rolling-dices",
        ),
        Offer("Use a stand-in", BEGIN_WITH_STAND_IN(fight), stand_in, "crossed-swords"),
    ]
    if not found.carried:
        detail = "The campaign goes on, and any ground at stake is frozen until it is played."
        offers.append(Offer("Carry it over", CARRY_OVER(fight), detail, "hourglass"))
    if found.friendly:
        nothing = "It counts for nothing."
        offers.append(Offer("Call it off", CALL_OFF_FIGHT(fight), nothing, "flying-flag"))
    return Menu(title="An unplayed fight", offers=look.offers(offers))
