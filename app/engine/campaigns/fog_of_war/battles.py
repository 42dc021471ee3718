"""What the fog adds to a battle, and what follows from the battle's result."""

from collections.abc import Iterable, Iterator, Sequence

from app.engine.aftermath.records import Step, Terms
from app.engine.aftermath.sequence import open_trading
from app.engine.aftermath.short_form import models_of
from app.engine.battle.handover import BattleResult, BattleSetup, ModelRef
from app.engine.battle.happenings.deck import HAPPENINGS_EFFECT as HAPPENINGS
from app.engine.battle.scenarios.catalogue import find_scenario
from app.engine.battle.scenarios.choosing import roll_off
from app.engine.campaigns.fights.records import Fight, Settled, Stake, put_fight
from app.engine.campaigns.fights.rules import FightRules, offer_correction, who_takes
from app.engine.campaigns.fights.starting import waiting_fight
from app.engine.campaigns.fog_of_war import stones
from app.engine.campaigns.fog_of_war.alliances import bar_to_alliance
from app.engine.campaigns.fog_of_war.amending import follow_result, follow_start
from app.engine.campaigns.fog_of_war.fights import fought_before, give_ground, is_ready, settle
from app.engine.campaigns.fog_of_war.ground import is_first_turn, is_last_turn, is_npc, is_playing
from app.engine.campaigns.fog_of_war.news import Deed, proclaim, tell
from app.engine.campaigns.fog_of_war.npcs import fanatics, pirates
from app.engine.campaigns.fog_of_war.points import add_hatred, book_points
from app.engine.campaigns.fog_of_war.records import Cause, Encounter, FogWarband
from app.engine.campaigns.fog_of_war.resolution import carry_on
from app.engine.campaigns.fog_of_war.settings import FogRules, season_of
from app.engine.campaigns.fog_of_war.spoils import NO_RECRUITS, play_out_npc, tend_wounds
from app.engine.campaigns.fog_of_war.trips import shoppers_of
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.records import NOWHERE
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Edited, Happened
from app.engine.play import Calendar, Play
from app.engine.state import NOBODY, State
from app.engine.warbands.ledger import gold

MOST_AWARDED = 99


class Friendlies(FightRules):
    terms = Terms(searchers=(), no_recruits=NO_RECRUITS)

    def reason_against_alliance(self, state: State, one: str, other: str) -> str:
        return bar_to_alliance(state, one, other)

    def settled(self, play: Play, fight: Fight, result: BattleResult) -> None:
        super().settled(play, fight, result)
        _play_out_npcs(play, result)

    def battle_begun(self, play: Play, battle: str) -> None:
        stones.waken_stones(play, battle)

    def amended(self, play: Play, before: BattleResult, after: BattleResult) -> Iterator[str]:
        _play_out_npcs(play, after)
        if after.winners != before.winners and not after.friendly:
            stake = play.find(Stake, after.id)
            had, won = before.winners, after.winners
            if stake and stake.starts is not None:
                had, won = _first_winners(play, stake, before, after)
            for side in after.setup.sides:
                band = play.get(FogWarband, side)
                play.put(band.but(wins=max(0, band.wins + (side in won) - (side in had))))
            yield _correct_the_map(play, stake, had, won)


class MapFights(Friendlies):
    def setup(self, state: State, fight: Fight) -> BattleSetup:
        """It holds neither the place nor its rule, since the whole room can see a battle."""
        rules, season = state.one(FogRules), season_of(state.one(Calendar).turn)
        wanted = {f"weather-{season}": rules.weather, HAPPENINGS: rules.happenings}
        plain = super().setup(state, fight)
        return plain.but(
            effects=tuple(effect for effect, used in wanted.items() if used),
            absent=tuple(_kept_away(state, fight)),
        )

    def reason_to_wait(self, state: State, fight: Fight) -> str:
        if fight.carried:
            return "This fight was carried over. It is played with the next turn's fights."
        if not is_ready(state, fight):
            return "One of these warbands has an earlier fight. Settle that first."
        return ""

    def reason_against_truce(self, state: State) -> str:
        if is_first_turn(state):
            return "The battles of turn 1 need a winner, so there can be no truce."
        return ""

    def without_rest(self, state: State, fight: Fight) -> Iterable[str]:
        """Between fights for one place there is no time."""
        return (side for earlier in fought_before(state, fight) for side in earlier.sides)

    def before_battle(self, play: Play, fight: Fight) -> Iterable[str]:
        play.put(play.get(Encounter, fight.id).but(outfitted=True))
        return ()

    def carried_over(self, play: Play, fight: Fight) -> None:
        """Turn 1 must give everyone a foothold, and the last has no next: only the game waits."""
        super().carried_over(play, fight)
        if is_first_turn(play) or is_last_turn(play):
            victor = roll_off(play, fight.sides, "Who has the ground")
            text = (
                f"{name_of(play, victor)} won the roll-off for the ground. The game is a friendly."
            )
            proclaim(play, Deed.WON, text)
            give_ground(play, fight, victor, winners=(victor,))
            play.delete(play.get(Encounter, fight.id))
            put_fight(play, fight.but(friendly=True, place=NOWHERE))

    def settled(self, play: Play, fight: Fight, result: BattleResult) -> None:
        scenario = find_scenario(play, result.setup.scenario)
        may_award = scenario and (scenario.name_only or scenario.campaign_awards)
        if may_award and fight.settled in (Settled.TRACKED, Settled.REPORTED):
            _ask_for_special_awards(play, fight)
        fight = settle(play, fight, result)
        if result.truce or not result.unplayed:
            tend_wounds(play, result)
        for side in result.sides:
            if side.fielded:
                stones.after_battle(play, side.warband, (model.warrior for model in side.fielded))
            if is_npc(play, side.warband) and is_playing(play, side.warband):
                fanatics.after_fight(play, fight, side.warband, won=side.warband in result.winners)
        pirates.sink(play, fight)

    def move_on(self, play: Play) -> None:
        carry_on(play)


def _first_winners(
    play: Play, stake: Stake, before: BattleResult, after: BattleResult
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Of a fight of turn 1, as entered and as amended. A draw is rolled off for the win."""
    with play.scope(audience=after.setup.sides):
        won = after.winners or (roll_off(play, after.setup.sides, "Who has the ground"),)
    return before.winners or (stake.victor,), won


def _correct_the_map(
    play: Play, stake: Stake | None, had: Sequence[str], won: Sequence[str]
) -> str:
    """Offer the ground to the new winner, without naming it. Gives what stays as it was."""
    stays = "Each warband keeps its place and its ground. The organiser can correct them."
    what = "The true victor has the location, and a loser who stands there falls back. Only they "
    what += "are told where it is, or that play has moved on there."
    if stake is None or (stake.victor in won if stake.starts is None else set(had) == set(won)):
        return stays
    if not offer_correction(play, what):
        return stays
    victor = stake.victor
    if victor not in won:
        victor = who_takes(play, won, "the ground") if won else stake.defender
    if stake.starts is not None:
        follow_start(play, stake, (stake.victor, *had), (victor, *won))
    elif victor not in (NOBODY, stake.victor):
        follow_result(play, stake, victor)
    return "Campaign points and finds that the location has given since stay where they went."


def _play_out_npcs(play: Play, result: BattleResult) -> None:
    for side in result.setup.sides:
        if is_npc(play, side):
            play_out_npc(play, side)


def _kept_away(state: State, fight: Fight) -> Iterator[ModelRef]:
    """Those who fell earlier in the fighting for this place, and shoppers from a rush."""
    for earlier in fought_before(state, fight):
        blows = state.get(BattleResult, earlier.result).takedowns
        yield from (blow.victim for blow in blows if blow.victim.warband in fight.sides)
    if state.get(Encounter, fight.id).cause is Cause.RUSH:
        shoppers = shoppers_of(state, fight.defender)
        yield from (m for m in models_of(state, fight.defender) if m.warrior in shoppers)


def purses_to_spend(state: State, fight: Fight) -> tuple[str, ...]:
    """The NPCs whose gold someone may still spend before this fight."""
    sides = () if fight.friendly or state.get(Encounter, fight.id).outfitted else fight.sides
    return tuple(side for side in sides if is_npc(state, side) and gold(state, side) > 0)


def outfit_npcs(play: Play, fight_id: str) -> tuple[str, ...]:
    """Open the market, rare items included, to whoever will play the NPCs, and say which."""
    npcs = purses_to_spend(play, waiting_fight(play, fight_id))
    if not npcs:
        raise Refusal("No NPC in this fight has gold left to spend.")
    play.put(play.get(Encounter, fight_id).but(outfitted=True))
    play.report(Edited(text=f"{names_of(play, npcs)} went to market."))
    for npc in npcs:
        open_trading(play, npc, Terms(steps=(Step.RARE_ITEMS, Step.RECRUITING)))
    return npcs


def _ask_for_special_awards(play: Play, fight: Fight) -> None:
    options = [
        Option("points", "Campaign points", "For a special victory condition"),
        Option("hurt", "Experience for hurting common folk", "The Fanatics will hear of it"),
        Option("helped", "Experience for helping common folk", "The Fanatics will hear of it"),
    ]
    awarded = play.pick("Did the scenario award any of these? Most award none.", options)
    for side in fight.sides:
        name = name_of(play, side)

        def ask(what: str, side: str = side, name: str = name) -> int:
            return play.number(f"{name}: {what}", 0, MOST_AWARDED, by=side)

        if "points" in awarded and (points := ask("campaign points from the scenario")):
            book_points(play, side, points, "A scenario's award")
            play.report(Happened(text=f"{name} won {points} CP in the scenario."))
        if not is_npc(play, side):
            hurt = ask("experience for hurting common folk") if "hurt" in awarded else 0
            helped = ask("experience for helping common folk") if "helped" in awarded else 0
            if hurt != helped:
                add_hatred(play, side, hurt - helped)
                text = f"The Fanatics hate {name} {'more' if hurt > helped else 'less'} for it."
                tell(play, Deed.HUNTED, text, side)


FIGHTS = MapFights()
FRIENDLIES = Friendlies()
