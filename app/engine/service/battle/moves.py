"""The tracker's commands. Whoever plays at a table may send them, for either side."""

from typing import Annotated

from msgspec import Meta

from app.engine.battle import fighters, initiative_dice, morale, rearranging, rounds
from app.engine.battle.checklist import Duty, checks_due, skip_duty
from app.engine.battle.effect import do_duty, effect_cards, take_offer
from app.engine.battle.ending import fight_on
from app.engine.battle.fighters import teeter
from app.engine.battle.muster import catch_up_with_roster
from app.engine.battle.records import Battle, Condition, Fighter, side_of
from app.engine.battle.turns.cards import reshuffle_undrawn, spend_free_action
from app.engine.battle.turns.wyrdcry import end_round
from app.engine.errors import Refusal
from app.engine.exchange.rosters.typed import read_typed
from app.engine.play import Play
from app.engine.service.commands import command
from app.engine.state import NOBODY, State
from app.engine.warbands.records import Warband


def _checks_are_out_of_the_way(play: Play, battle: str) -> bool:
    """A check that is made now is a step of its own, since it may change what can follow."""
    for check in checks_due(play, battle):
        if play.confirm(f"Still due: {check.label}", "Do it now", "Skip it"):
            do_duty(play, check.id)
            return False
        skip_duty(play, check.id)
    return True


def advance_battle(play: Play, battle: str) -> None:
    if _checks_are_out_of_the_way(play, battle):
        rounds.advance(play, battle)


def name_next_card(play: Play, battle: str, card: str) -> None:
    if _checks_are_out_of_the_way(play, battle):
        rounds.name_next(play, battle, card)


def end_round_early(play: Play, battle: str) -> None:
    if not play.get(Battle, battle).rules.system.rolls_initiative:
        raise Refusal("In this turn system a round ends by itself.")
    if _checks_are_out_of_the_way(play, battle):
        end_round(play, battle)


def reshuffle_deck(play: Play, battle: str) -> None:
    if not play.get(Battle, battle).rules.system.deals_cards:
        raise Refusal("This battle has no deck.")
    reshuffle_undrawn(play, battle)


def mark_model(play: Play, model: str, condition: Condition) -> None:
    """An enemy who is acting gets the credit."""
    by = fighters.likely_culprit(play, play.get(Fighter, model))
    fighters.mark_fighter(play, model, condition, by)


def damage_model(play: Play, model: str, points: Annotated[int, Meta(ge=-99, le=99)]) -> None:
    by = fighters.likely_culprit(play, play.get(Fighter, model))
    fighters.add_damage(play, model, points, by)


def use_table_effect(play: Play, battle: str, effect: str, offer: str) -> None:
    cards = effect_cards(play, battle, effect)
    offers = {each.id: each for card in cards for each in card.offers}
    if offer not in offers:
        raise Refusal("That can no longer be done.")
    with play.rolling_for(effect):
        take_offer(play, battle, offers[offer])


def speaks_for(state: State, own: str, warband: str) -> bool:
    """`own` is a player's warband, or `NOBODY` for the organiser or a whole table."""
    return own in (NOBODY, warband) or state.get(Warband, warband).npc


def require_own_side(play: Play, battle: str, warband: str) -> None:
    name = side_of(play, battle, warband).name
    if not speaks_for(play, play.sender.warband, warband):
        raise Refusal(f"That is for the player of {name} to decide.")


def leave_the_field(play: Play, battle: str, warband: str) -> None:
    require_own_side(play, battle, warband)
    morale.rout_by_choice(play, battle, warband)


def raise_with_wyrd_die(play: Play, battle: str, warband: str) -> None:
    require_own_side(play, battle, warband)
    initiative_dice.use_wyrd_die(play, battle, warband)


def spend_dice_set(play: Play, battle: str, warband: str) -> None:
    require_own_side(play, battle, warband)
    initiative_dice.spend_set(play, battle, warband)


def field_warriors(play: Play, battle: str, warband: str, text: str = "") -> None:
    """Those whom the roster has gained, and any that are typed."""
    require_own_side(play, battle, warband)
    recruits = read_typed(play, text, warband).recruits
    rearranging.reinforce(play, battle, warband, recruits)
    if recruits.warriors and (band := play.get(Warband, warband)).list_id:
        play.bend("Hiring", f"added warriors to {band.name} for nothing, during a battle.")


ADVANCE = command(advance_battle, about=Battle)
NAME_CARD = command(name_next_card, about=Battle)
END_ROUND = command(end_round_early, about=Battle)
RESHUFFLE = command(reshuffle_deck, about=Battle)
SPEND_FREE_ACTION = command(spend_free_action, about=Battle)
PLAY_ON = command(fight_on, about=Battle)
DO_DUTY = command(do_duty, about=Duty)
SKIP_DUTY = command(skip_duty, about=Duty)
USE_EFFECT = command(use_table_effect, about=Battle)

MARK = command(mark_model, about=Fighter)
DAMAGE = command(damage_model, about=Fighter)
ASK_DAMAGE = command(fighters.ask_damage, about=Fighter)
ASK_CULPRIT = command(fighters.ask_for_culprit, about=Fighter)
SET_PRESENCE = command(fighters.set_presence, about=Fighter)
SET_HERO_CARD = command(fighters.set_hero_card, about=Fighter)
TEETER = command(teeter, about=Fighter)

ROUT = command(leave_the_field, about=Battle)
GO_FIRST = command(rearranging.go_first, about=Battle)
BRING_ON_RESERVES = command(fighters.bring_on_reserves, about=Battle)
CATCH_UP = command(catch_up_with_roster, about=Battle)
FIELD_WARRIORS = command(field_warriors, about=Battle)
USE_WYRD_DIE = command(raise_with_wyrd_die, about=Battle)
SPEND_SET = command(spend_dice_set, about=Battle)
