"""Ending a battle. Its result is all that stays."""

from collections.abc import Iterator, Mapping

from app.engine.battle.deck import Deck
from app.engine.battle.effect import all_effects, effects_in
from app.engine.battle.events import BattleEnded
from app.engine.battle.fighters import credit_takedown
from app.engine.battle.handover import BattleResult, SideResult, Takedown
from app.engine.battle.records import (
    Battle,
    BattleRecord,
    Condition,
    Fighter,
    Progress,
    Side,
    fielded_by,
    fighters_of,
    side_of,
    sides_of,
)
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warrior
from app.engine.wording import listed


def victors(state: State, battle: str) -> tuple[str, ...] | None:
    """Who has won, once the battle is decided; () for a draw."""
    for effect, now in effects_in(state, battle):
        if (verdict := effect.victors(state, now)) is not None:
            return verdict
    holding = still_holding(state, battle)
    return holding if len(holding) < 2 else None


def still_holding(state: State, battle: str) -> tuple[str, ...]:
    """The warbands that have neither routed nor lost every model."""
    return tuple(side.warband for side in sides_of(state, battle) if _holds(state, side))


def _holds(state: State, side: Side) -> bool:
    fielded = fielded_by(state, side.battle, side.warband)
    return not side.routed and not (fielded and all(fighter.lost for fighter in fielded))


def conclude(
    play: Play,
    battle_id: str,
    winners: tuple[str, ...],
    *,
    truce: bool = False,
    credits: Mapping[str, str] | None = None,
) -> BattleResult:
    """Turn a battle into its result, asking for what its scenario awards."""
    battle = play.get(Battle, battle_id)
    if not set(winners) <= set(battle.setup.sides):
        raise Refusal("Only a warband that fought in this battle can win it.")
    if truce and winners:
        raise Refusal("A truce has no winner.")
    with play.scope(battle=battle_id):
        won = [side for side in sides_of(play, battle_id) if side.warband in winners]
        ending = "ended in a truce" if truce else "ended in a draw"
        if won:
            ending = f"was won by {listed([side.name for side in won])}"
        play.report(BattleEnded(text=f"“{battle.setup.title}” {ending}."))
        for victim, by in (credits or {}).items():
            credit_takedown(play, victim, by)
        for side in won:
            play.require(not side.routed, f"{side.name} routed, and so cannot win.", rule="Rout")
        result = BattleResult(
            id=battle_id,
            setup=battle.setup.but(effects=battle.effects, twist=battle.twist, rules=battle.rules),
            turn=play.turn,
            rounds=battle.round,
            winners=tuple(side.warband for side in won),
            sides=tuple(_side_result(play, battle_id, band) for band in battle.setup.sides),
            takedowns=tuple(_takedowns(play, battle_id)),
            truce=truce,
        )
        for effect, now in effects_in(play, battle_id):
            result = effect.battle_end(play, now, result)
    _serve_missed_games(play, battle_id)
    _clear_table(play, battle)
    return play.put(result)


def abandon_battle(play: Play, battle_id: str) -> None:
    """Put a battle away as if it had never begun."""
    battle = play.get(Battle, battle_id)
    play.report(Happened(text=f"“{battle.setup.title}” was called off.", battle=battle_id))
    _clear_table(play, battle)


def _side_result(state: State, battle: str, warband: str) -> SideResult:
    side = side_of(state, battle, warband)
    fielded = tuple(fighter.model for fighter in fielded_by(state, battle, warband))
    return SideResult(warband=warband, rating=side.rating, fielded=fielded, routed=side.routed)


def _takedowns(state: State, battle: str) -> Iterator[Takedown]:
    for fighter in sorted(fighters_of(state, battle), key=lambda f: f.out_in_round):
        if fighter.condition is Condition.OUT:
            by = state.find(Fighter, fighter.taken_by)
            yield Takedown(
                victim=fighter.model, by=by.model if by else None, round=fighter.out_in_round
            )


def _serve_missed_games(play: Play, battle: str) -> None:
    for side in sides_of(play, battle):
        for id_ in side.sitting_out:
            if (warrior := play.find(Warrior, id_)) and warrior.misses:
                play.put(warrior.but(misses=warrior.misses - 1))


def battle_record_kinds() -> list[type[BattleRecord]]:
    all_effects()  # Loading the effects declares their records.
    kinds = BattleRecord.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    return [kind for kind in kinds if isinstance(kind.__struct_config__.tag, str)]


def _clear_table(play: Play, battle: Battle) -> None:
    for kind in battle_record_kinds():
        play.delete(*play.where(kind, battle=battle.id))
    play.delete(battle, play.get(Progress, battle.id), play.get(Deck, battle.id))
    play.forget_dice(battle.id)
