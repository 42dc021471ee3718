"""What a campaign mode adds to the life of a fight: its set-up and its consequences."""

from collections.abc import Iterable, Sequence
from importlib import import_module

from app.engine.aftermath.records import Terms
from app.engine.aftermath.sequence import begin_aftermath
from app.engine.battle.handover import BattleResult, BattleSetup
from app.engine.battle.scenarios.choosing import roll_off, roll_scenario
from app.engine.campaigns.fights.records import Fight, Stake
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import Campaign
from app.engine.dice.questions import Option
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import State
from app.engine.wording import opposed

_ROLL_OFF = "roll-off"


class FightRules:
    """As it stands, this is a league game.

    A mode with a map has a module `battles` that holds two of these: `FIGHTS` and `FRIENDLIES`.
    """

    terms = Terms()
    """The post-battle steps that follow."""

    def setup(self, state: State, fight: Fight) -> BattleSetup:
        return BattleSetup(
            title=fight_title(state, fight),
            sides=fight.sides,
            defender=fight.defender,
            scenario=fight.scenario,
            fight=fight.id,
        )

    def roll_scenario(self, play: Play, fight: Fight) -> str:
        return roll_scenario(play, fight.sides)

    def reason_to_wait(self, state: State, fight: Fight) -> str:
        """Why it cannot be played or settled now, or ""."""
        return ""

    def reason_against_truce(self, state: State) -> str:
        return ""

    def reason_against_alliance(self, state: State, one: str, other: str) -> str:
        """Why two of its sides would not ally in the battle, or ""."""
        return ""

    def without_rest(self, state: State, fight: Fight) -> Iterable[str]:
        """The sides that fight on without first rolling their injuries."""
        return ()

    def before_battle(self, play: Play, fight: Fight) -> Iterable[str]:
        """As its tracked battle begins. Gives reminders for the table."""
        return ()

    def battle_begun(self, play: Play, battle: str) -> None:
        """Once its models are mustered."""

    def carried_over(self, play: Play, fight: Fight) -> None:
        title = self.setup(play, fight).title
        play.report(Happened(text=f"“{title}” was carried over, to be played later."))

    def settled(self, play: Play, fight: Fight, result: BattleResult) -> None:
        """Take the result into the campaign, and begin what follows the battle."""
        if not result.unplayed:
            begin_aftermath(play, result, self.terms)

    def move_on(self, play: Play) -> None:
        """Do whatever was waiting for a fight to be out of the way."""

    def amended(self, play: Play, before: BattleResult, after: BattleResult) -> Iterable[str]:
        """Follow a change of result. Gives a sentence for each thing that cannot be taken back."""
        return ()


def fight_rules(state: State, *, friendly: bool) -> FightRules:
    if not mode_of(state).has_map:
        return FightRules()
    module = import_module(f"app.engine.campaigns.{state.one(Campaign).mode.value}.battles")
    rules: FightRules = module.FRIENDLIES if friendly else module.FIGHTS
    return rules


def rules_of(state: State, fight: Fight) -> FightRules:
    return fight_rules(state, friendly=fight.friendly)


def battle_setup(state: State, fight: Fight) -> BattleSetup:
    return rules_of(state, fight).setup(state, fight)


def side_options(state: State, warbands: Iterable[str]) -> list[Option]:
    return [Option(each, name_of(state, each)) for each in warbands]


def keep_stake(
    play: Play, fight: Fight, place: str, starts: dict[str, tuple[str, ...]] | None = None
) -> None:
    stake = Stake(id=fight.result, place=place, defender=fight.defender, victor=fight.victor)
    play.put(stake.but(starts=starts))


def offer_correction(play: Play, what: str) -> bool:
    """Whether the organiser wants the map to follow an amended result."""
    options = [Option("yes", "Correct the map", what), Option("no", "Leave the map as it is")]
    return play.choose("Does the map follow the new result?", options) == "yes"


def who_takes(play: Play, winners: Sequence[str], ground: str) -> str:
    """Those who won together agree on who has the ground, or roll off for it."""
    if len(winners) == 1:
        return winners[0]
    options = [*side_options(play, winners), Option(_ROLL_OFF, "Roll off for it")]
    chosen = play.choose(f"The allies won together. Who takes {ground}?", options)
    return roll_off(play, winners, f"Roll-off for {ground}") if chosen == _ROLL_OFF else chosen


def fight_title(state: State, fight: Fight) -> str:
    return fight.title or opposed([name_of(state, side) for side in fight.sides])
