"""What a street adds to a battle, and what the battle's result does to the war."""

from collections.abc import Iterable, Iterator
from itertools import product

from app.engine.aftermath.sequence import AFTER_A_FIGHT, close_trade
from app.engine.battle.handover import BattleResult, BattleSetup
from app.engine.campaigns.fights.records import Fight, Stake
from app.engine.campaigns.fights.rules import FightRules, keep_stake, offer_correction, who_takes
from app.engine.campaigns.names import name_of
from app.engine.campaigns.turf_war.corrections import follow_result
from app.engine.campaigns.turf_war.events import FightCarried
from app.engine.campaigns.turf_war.fights import award_street, losers_of, reopen
from app.engine.campaigns.turf_war.income import trade_if_free
from app.engine.campaigns.turf_war.missions import (
    assassinations_in,
    complete,
    count_pin_taken,
    review_missions,
)
from app.engine.campaigns.turf_war.records import BankedPoints, Mission, Phase
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.scenarios import roll_street_scenario, scenario_name, street_note
from app.engine.campaigns.turf_war.streets import holder_of, phase_of, phrase_of, pins_owned
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.events import Happened, Topic
from app.engine.play import Play
from app.engine.state import NOBODY, State


def _accomplished(state: State, result: BattleResult) -> list[Mission]:
    at_war = phase_of(state) not in (Phase.SET_UP, Phase.OVER)
    return list(assassinations_in(state, result)) if at_war else []


class Friendlies(FightRules):
    terms = AFTER_A_FIGHT

    def settled(self, play: Play, fight: Fight, result: BattleResult) -> None:
        # A mission drawn because of this battle must not be advanced by it too.
        accomplished = _accomplished(play, result)
        if not fight.friendly:
            _decide(play, fight, result)
        for mission in accomplished:
            complete(play, mission)
        super().settled(play, fight, result)
        trade_if_free(play, fight.sides)

    def carried_over(self, play: Play, fight: Fight) -> None:
        super().carried_over(play, fight)
        trade_if_free(play, fight.sides)

    def amended(self, play: Play, before: BattleResult, after: BattleResult) -> Iterator[str]:
        scored = (
            play.where(BankedPoints, warband=side, turn=before.turn) for side in before.setup.sides
        )
        if any(scored):
            yield "Missions that were completed keep their victory points."
        counted = _accomplished(play, before)
        for mission in _accomplished(play, after):
            if mission not in counted and mission.first_turn <= after.turn:
                complete(play, mission)
        if after.winners != before.winners and not after.friendly:
            yield from _decide_again(play, before, after)
        trade_if_free(play, after.setup.sides)


class StreetFights(Friendlies):
    def setup(self, state: State, fight: Fight) -> BattleSetup:
        """With no holder, the scenario's own method finds a defender if it needs one."""
        place = state.one(City).place(fight.place)
        prize = f"the {place.name.removeprefix('The ')}" if place.name else place.phrase
        return (
            super()
            .setup(state, fight)
            .but(
                title=f"The fight for {prize}",
                effects=(place.special.value,)
                if place.special and street_note(state, fight)
                else (),
                place=place.phrase,
                notes=(place.reminder,) if place.reminder and not place.special else (),
            )
        )

    def roll_scenario(self, play: Play, fight: Fight) -> str:
        scenario = roll_street_scenario(play, fight)
        where, name = phrase_of(play, fight.place), scenario_name(play, scenario)
        play.report(Happened(text=f"The fight in {where} is {name}.", topic=Topic.PAPERWORK))
        return scenario

    def reason_to_wait(self, state: State, fight: Fight) -> str:
        return "The campaign is over." if phase_of(state) is Phase.OVER else ""

    def before_battle(self, play: Play, fight: Fight) -> Iterable[str]:
        for warband in fight.sides:
            close_trade(play, warband)
        return ()

    def carried_over(self, play: Play, fight: Fight) -> None:
        text = f"The fight in {phrase_of(play, fight.place)} was carried over to a later turn."
        play.report(FightCarried(text=text, street=fight.place))
        trade_if_free(play, fight.sides)


def _victor(play: Play, result: BattleResult, street: str, defender: str) -> str:
    if result.winners:
        return who_takes(play, result.winners, phrase_of(play, street))
    return NOBODY if defender in losers_of(result) else defender


def _decide(
    play: Play, fight: Fight, result: BattleResult, before: BattleResult | None = None
) -> None:
    losers = losers_of(result)
    fight = fight.but(victor=_victor(play, result, fight.place, fight.defender))
    award_street(play, fight, result.winners, losers)
    keep_stake(play, fight, fight.place)
    counted = set(product(before.winners, losers_of(before))) if before else set()
    for winner, loser in product(result.winners, losers):
        if (winner, loser) not in counted:
            count_pin_taken(play, winner, loser)
    review_missions(play)


def _decide_again(play: Play, before: BattleResult, after: BattleResult) -> Iterator[str]:
    """The street changes hands only while nothing has been built on its old result."""
    fight = play.find(Fight, before.setup.fight)
    if fight is None or not reopen(play, fight, before):
        yield _correct_the_map(play, before, after)
        return
    if before.winners and play.one(TurfWarRules).missions:
        yield "A mission's count of pins taken is not wound back."
    _decide(play, fight, after, before)


def _correct_the_map(play: Play, before: BattleResult, after: BattleResult) -> str:
    """Offer what the new result would have done to the pins. Gives what stays as it was."""
    stays = "The war has moved on, so the pins stay as they are, and so does the street."
    stake = play.find(Stake, before.id)
    if stake is None:
        return f"{stays} The organiser can correct both on the map."
    victor, where = _victor(play, after, stake.place, stake.defender), phrase_of(play, stake.place)
    trial = Play(play)
    try:
        follow_result(trial, stake, victor, before, after)
    except Refusal as refusal:
        return f"{stays} {refusal.reason}"
    changes = [
        f"{name_of(play, side)} {pins_owned(play, side)} → {pins_owned(trial, side)} pins"
        for side in after.setup.sides
        if pins_owned(play, side) != pins_owned(trial, side)
    ]
    if (holder := holder_of(trial, stake.place)) != holder_of(play, stake.place):
        changes.insert(0, f"{name_of(play, holder) if holder else 'Nobody'} holds {where}")
    if changes and not offer_correction(play, f"{'; '.join(changes)}."):
        return stays
    follow_result(play, stake, victor, before, after)
    if changes:
        play.report(Happened(text=f"The map followed the amended result: {'; '.join(changes)}."))
    return "Income and victory points that the street has paid since stay where they went."


FIGHTS = StreetFights()
FRIENDLIES = Friendlies()
