"""When a warband breaks: rout tests in Mordheim, and wavering in Wyrdcry."""

from dataclasses import dataclass
from math import ceil

from app.engine.battle.checklist import Duty
from app.engine.battle.effect import RoutRule, effects_in
from app.engine.battle.events import Highlight
from app.engine.battle.fighters import update_fighter
from app.engine.battle.initiative_dice import wyrdcry_rule
from app.engine.battle.records import (
    Battle,
    Condition,
    Fighter,
    Presence,
    Progress,
    Stage,
    fielded_by,
    fighters_of,
    side_of,
)
from app.engine.content.flags import Flag
from app.engine.errors import Refusal
from app.engine.house_rules import HouseRules
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Rank, Warband

LOSSES_TO_LEAVE = 2
"""Without the house rule on voluntary routs."""

_HIRED = (Rank.HIRED_SWORD, Rank.DRAMATIS_PERSONA)


@dataclass(frozen=True)
class Morale:
    fielded: int
    lost: float
    threshold: float
    tests: bool = False
    """Whether reaching the threshold calls for rout tests."""
    leadership: int | None = None
    """What a test is taken on, modifiers included. None without a profile."""
    modifier: int = 0
    tester: Fighter | None = None
    wavering: bool = False
    may_leave: bool = False

    @property
    def broken(self) -> bool:
        return self.fielded > 0 and self.lost >= self.threshold

    @property
    def test_due(self) -> bool:
        return self.tests and self.broken


def morale_of(state: State, battle_id: str, warband: str) -> Morale:
    battle = state.get(Battle, battle_id)
    fielded = fielded_by(state, battle_id, warband)
    if battle.rules.is_wyrdcry:
        return _wavering(state, battle, fielded)
    rule = RoutRule()
    for effect, now in effects_in(state, battle_id):
        rule = effect.rout_rule(state, now, warband, rule)
    counted = [fighter for fighter in fielded if Flag.IGNORED_FOR_ROUT not in fighter.flags]
    lost = sum(0.5 if Flag.HALF_FOR_ROUT in f.flags else 1 for f in counted if f.lost)
    share = len(counted) * rule.percent / 100
    threshold: float = ceil(share)
    if threshold - 0.5 >= share > 0 and any(Flag.HALF_FOR_ROUT in f.flags for f in counted):
        threshold -= 0.5
    usual = rule.percent == RoutRule.percent
    if usual and (band := state.find(Warband, warband)) and band.rout_at is not None:
        threshold = band.rout_at
    tester = _tester(fielded)
    modifier = rule.modifier - bool(tester and Flag.LOST_HEIRLOOM in tester.flags)
    early = usual and not state.one(HouseRules).voluntary_rout
    return Morale(
        fielded=len(counted),
        lost=lost,
        threshold=threshold or 1,
        tests=rule.tests,
        leadership=tester.profile.Ld + modifier if tester and tester.profile else None,
        modifier=modifier,
        tester=tester,
        may_leave=lost >= (min(threshold, LOSSES_TO_LEAVE) if early else threshold),
    )


def _tester(fielded: list[Fighter]) -> Fighter | None:
    """The leader; or else the best Leadership of those not stunned, the hired last of all."""

    def fitness(fighter: Fighter) -> tuple[bool, bool, bool, int]:
        return (
            fighter.condition is not Condition.STUNNED,
            fighter.leader or not (fighter.rank in _HIRED or Flag.NO_ROUT_LD in fighter.flags),
            fighter.leader,
            fighter.profile.Ld if fighter.profile else 0,
        )

    return max((fighter for fighter in fielded if fighter.in_play), key=fitness, default=None)


def _wavering(state: State, battle: Battle, fielded: list[Fighter]) -> Morale:
    stage = state.get(Progress, battle.id).stage
    lost = [fighter for fighter in fielded if fighter.lost and fighter.rank not in _HIRED]
    checked = [f for f in lost if stage is Stage.CLOSING or f.out_in_round < battle.round]
    threshold = max(1, ceil(len(fielded) / 2))
    wavering = len(checked) >= threshold or wyrdcry_rule(state, battle.id).all_waver
    between_rounds = stage is Stage.CLOSING or (stage is Stage.OPENING and battle.round > 1)
    return Morale(
        fielded=len(fielded),
        lost=len(lost),
        threshold=threshold,
        wavering=wavering,
        may_leave=wavering and between_rounds,
    )


def rout(play: Play, battle_id: str, warband: str, text: str) -> None:
    """Take a warband off the table."""
    with play.scope(battle=battle_id):
        play.report(Highlight(text=text))
        play.put(side_of(play, battle_id, warband).but(routed=True))
        for effect, now in effects_in(play, battle_id):
            effect.side_routed(play, now, warband)
        for fighter in fighters_of(play, battle_id, warband):
            if fighter.in_play or fighter.presence is Presence.RESERVE:
                update_fighter(play, play.get(Fighter, fighter.id).but(presence=Presence.LEFT))
        duties = play.where(Duty, battle=battle_id, warband=warband, done=False)
        play.put_all(duty.but(done=True, outcome="Routed") for duty in duties)


def rout_by_choice(play: Play, battle_id: str, warband: str) -> None:
    side, morale = side_of(play, battle_id, warband), morale_of(play, battle_id, warband)
    if side.routed:
        raise Refusal(f"{side.name} has already left the field.")
    if play.get(Battle, battle_id).rules.is_wyrdcry:
        reason = "Only a wavering warband may withdraw, and only between rounds."
        play.require(morale.may_leave, reason, rule="Withdrawal")
    else:
        reason = f"{side.name} has lost too few models to rout by choice."
        play.require(morale.may_leave, reason, rule="Voluntary rout")
    rout(play, battle_id, warband, f"{side.name} chose to leave the field.")
