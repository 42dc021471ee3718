"""When a warband breaks: rout tests in Mordheim, and wavering in Wyrdcry."""

from dataclasses import dataclass, replace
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
from app.engine.battle.rollers import enemy_kinds, roller_of
from app.engine.content.flags import Flag
from app.engine.content.lists import HIRED
from app.engine.content.modifiers import RollKind
from app.engine.errors import Refusal
from app.engine.house_rules import HouseRules
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.warbands.rollers import counted_words, not_counted_words
from app.engine.warbands.roster import ROUT_PERCENT, breaking_point, rout_weight
from app.engine.warbands.trials import Trial, trial

LOSSES_TO_LEAVE = 2
"""Where a campaign does not ask for a quarter."""


@dataclass(frozen=True)
class Morale:
    fielded: int
    lost: float
    threshold: float
    tests: bool = False
    """Whether reaching the threshold calls for rout tests."""
    leadership: int | None = None
    """What a test is taken on, modifiers included. None without a profile."""
    counted: tuple[str, ...] = ()
    not_counted: tuple[str, ...] = ()
    tester: Fighter | None = None
    wavering: bool = False
    may_leave: bool = False

    @property
    def broken(self) -> bool:
        return self.fielded > 0 and self.lost >= self.threshold

    @property
    def reckoning(self) -> str:
        """What a rout test counts, and what it does not."""
        return f"{counted_words(self.counted)} {not_counted_words(self.not_counted)}".strip()

    @property
    def test_due(self) -> bool:
        return self.tests and self.broken


def morale_of(state: State, battle_id: str, warband: str) -> Morale:
    battle = state.get(Battle, battle_id)
    fielded = fielded_by(state, battle_id, warband)
    if battle.rules.system.wavers:
        return _wavering(state, battle, fielded)
    rule = RoutRule()
    for effect, now in effects_in(state, battle_id):
        rule = effect.rout_rule(state, now, warband, rule)
    weights = [rout_weight(fighter.flags) for fighter in fielded]
    lost = sum(weight for weight, f in zip(weights, fielded, strict=True) if f.lost)
    threshold = breaking_point(state.find(Warband, warband), weights, rule.percent)
    tester = _tester(fielded)
    test = rout_trial(state, tester) if tester and tester.profile else None
    early = rule.percent == ROUT_PERCENT and not state.one(HouseRules).voluntary_rout
    return Morale(
        fielded=sum(map(bool, weights)),
        lost=lost,
        threshold=threshold or 1,
        tests=rule.tests,
        leadership=test.value if test else None,
        counted=test.counted if test else (),
        not_counted=test.not_counted if test else (),
        tester=tester,
        may_leave=lost >= (min(threshold, LOSSES_TO_LEAVE) if early else threshold),
    )


def rout_trial(state: State, tester: Fighter, leadership: int | None = None) -> Trial:
    """`leadership` is for a model that has no profile."""
    roller, foe = roller_of(state, tester), enemy_kinds(state, tester)
    return replace(trial(roller, "Ld", RollKind.ROUT, value=leadership, foe=foe), name="Rout")


def _tester(fielded: list[Fighter]) -> Fighter | None:
    """The leader; or else the best Leadership of those not stunned, the hired last of all."""

    def fitness(fighter: Fighter) -> tuple[bool, bool, bool, int]:
        return (
            fighter.condition is not Condition.STUNNED,
            fighter.leader or not (fighter.rank in HIRED or Flag.NO_ROUT_LD in fighter.flags),
            fighter.leader,
            fighter.profile.Ld if fighter.profile else 0,
        )

    return max((fighter for fighter in fielded if fighter.in_play), key=fitness, default=None)


def _wavering(state: State, battle: Battle, fielded: list[Fighter]) -> Morale:
    stage = state.get(Progress, battle.id).stage
    lost = [fighter for fighter in fielded if fighter.lost and fighter.rank not in HIRED]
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
    if play.get(Battle, battle_id).rules.system.wavers:
        reason = "Only a wavering warband may withdraw, and only between rounds."
        play.require(morale.may_leave, reason, rule="Withdrawal")
    else:
        reason = f"{side.name} has lost too few models to rout by choice."
        play.require(morale.may_leave, reason, rule="Voluntary rout")
    rout(play, battle_id, warband, f"{side.name} chose to leave the field.")
