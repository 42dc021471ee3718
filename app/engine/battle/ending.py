"""Ending a battle. Its result is all that stays."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from app.engine.battle.deck import Deck
from app.engine.battle.effect import all_effects, effects_in
from app.engine.battle.events import BattleEnded, Noted
from app.engine.battle.fighters import credit_takedown
from app.engine.battle.handover import BattleResult, SideResult, Takedown
from app.engine.battle.moments import last_round
from app.engine.battle.numbering import keep_table_numbers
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
from app.engine.lanes import battle_lane, warband_lane
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warband, Warrior
from app.engine.wording import listed


def victors(state: State, battle: str) -> tuple[str, ...] | None:
    """Who has won, once the battle is decided; () for a draw."""
    for effect, now in effects_in(state, battle):
        if (verdict := effect.victors(state, now)) is not None:
            return verdict
    holding = still_holding(state, battle)
    return holding if len(holding) < 2 else None


class PlayingOn(BattleRecord, frozen=True, kw_only=True, tag="playing-on"):
    """The verdict that the players have set aside. Its id is the battle's."""

    victors: tuple[str, ...] | None
    last_round: int


def verdict_on(state: State, battle: str) -> PlayingOn:
    decided, last = victors(state, battle), last_round(state, battle)
    return PlayingOn(id=battle, battle=battle, victors=decided, last_round=last)


def fight_on(play: Play, battle: str) -> None:
    """Go on with a battle that seems over, until its verdict changes."""
    verdict = verdict_on(play, battle)
    if play.find(PlayingOn, battle) != verdict:
        play.report(Noted(text="The players play on.", battle=battle))
        play.put(verdict)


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
    result = BattleResult(
        id=battle_id,
        setup=battle.setup.but(effects=battle.effects, twist=battle.twist, rules=battle.rules),
        turn=play.turn,
        rounds=battle.round,
        winners=tuple(dict.fromkeys(winners)),
        sides=tuple(_side_result(play, battle_id, band) for band in battle.setup.sides),
        truce=truce,
    )

    def complete(result: BattleResult) -> BattleResult:
        for victim, by in (credits or {}).items():
            credit_takedown(play, victim, by)
        result = result.but(takedowns=tuple(_takedowns(play, battle_id)))
        for effect, now in effects_in(play, battle_id):
            result = effect.battle_end(play, now, result)
        return result

    sitting_out = [id_ for side in sides_of(play, battle_id) for id_ in side.sitting_out]
    result = record_result(play, result, sitting_out, complete)
    _clear_table(play, battle)
    return result


def record_result(
    play: Play,
    result: BattleResult,
    sitting_out: Iterable[str],
    complete: Callable[[BattleResult], BattleResult],
) -> BattleResult:
    """Check, announce and store a result, however it came about. It is a game for all who sat out.

    `complete` adds what has to be asked for or rolled, once the result is known to be sound.
    """
    if not set(result.winners) <= set(result.setup.sides):
        raise Refusal("Only a warband that fought in this battle can win it.")
    if result.truce and result.winners:
        raise Refusal("A truce has no winner.")
    build_on(play, result.id, result.setup.sides)
    won = {s: play.get(Warband, s).name for s in result.setup.sides if s in result.winners}
    ending = "ended in a truce" if result.truce else "ended in a draw"
    if won:
        ending = f"{'went to' if result.unplayed else 'was won by'} {listed(list(won.values()))}"
    with play.scope(battle=result.id):
        play.report(BattleEnded(text=f"“{result.setup.title}” {ending}."))
        for warband, name in won.items():
            routed = result.side(warband).routed
            play.require(not routed, f"{name} routed, and so cannot win.", rule="Rout")
        result = complete(result.but(winners=tuple(won)))
    for id_ in sitting_out:
        if (warrior := play.find(Warrior, id_)) and warrior.misses:
            play.put(warrior.but(misses=warrior.misses - 1))
    return play.put(result)


def build_on(play: Play, battle: str, sides: Iterable[str]) -> None:
    """A battle's start and end belong to its warbands' lanes as well as its own."""
    play.builds_on(battle_lane(battle), *map(warband_lane, sides))


def abandon_battle(play: Play, battle_id: str) -> None:
    """Put a battle away as if it had never begun."""
    battle = play.get(Battle, battle_id)
    play.report(Happened(text=f"“{battle.setup.title}” was called off.", battle=battle_id))
    build_on(play, battle_id, battle.setup.sides)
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


def battle_record_kinds() -> list[type[BattleRecord]]:
    all_effects()  # Loading the effects declares their records.
    kinds = BattleRecord.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
    return [kind for kind in kinds if isinstance(kind.__struct_config__.tag, str)]


def _clear_table(play: Play, battle: Battle) -> None:
    keep_table_numbers(play)
    for kind in battle_record_kinds():
        play.delete(*play.where(kind, battle=battle.id))
    play.delete(battle, play.get(Progress, battle.id), play.get(Deck, battle.id))
    play.forget_dice(battle.id)
