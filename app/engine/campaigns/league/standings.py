"""The league's points, its table, and its roll of honour."""

from collections import Counter
from collections.abc import Iterator
from enum import StrEnum
from typing import Annotated, ClassVar, NamedTuple

import msgspec
from msgspec import Meta

from app.engine.battle.handover import BattleResult, enemies_felled
from app.engine.campaigns.fights.records import clear_settled_fights
from app.engine.campaigns.records import ModeId, Standing, TurnEnd, require_mode
from app.engine.content.lists import Rank
from app.engine.events import Happened
from app.engine.play import Calendar, Play
from app.engine.settings import Settings
from app.engine.state import State
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import rating
from app.engine.wording import counted


class LeaguePoints(Settings, frozen=True, kw_only=True, tag="league-points"):
    title: ClassVar[str] = "League points"

    win: Annotated[int, Meta(title="Points for a win", ge=0, le=99)] = 3
    draw: Annotated[int, Meta(title="Points for a draw", ge=0, le=99)] = 1
    loss: Annotated[int, Meta(title="Points for a loss", ge=0, le=99)] = 0


class GameResult(StrEnum):
    WON = "won"
    DREW = "drew"
    LOST = "lost"


class LeaguePlace(msgspec.Struct, frozen=True):
    warband: str
    form: tuple[GameResult, ...]
    """Its battles, oldest first."""
    points: int
    felled: int
    """Enemy models that it took out of action."""


def verdict(result: BattleResult, warband: str) -> GameResult:
    if warband in result.winners:
        return GameResult.WON
    routed = any(side.routed for side in result.sides if side.warband == warband)
    everyone_routed = all(side.routed for side in result.sides)
    return (
        GameResult.LOST if result.winners or (routed and not everyone_routed) else GameResult.DREW
    )


def league_table(state: State) -> tuple[LeaguePlace, ...]:
    """Best first: by points, then wins, then enemies taken out of action."""
    scale = state.one(LeaguePoints)
    worth = {GameResult.WON: scale.win, GameResult.DREW: scale.draw, GameResult.LOST: scale.loss}
    forms: dict[str, list[GameResult]] = {warband.id: [] for warband in state.all(Warband)}
    felled = dict.fromkeys(forms, 0)
    for result in state.all(BattleResult):
        for side in result.sides:
            if side.warband in forms:
                forms[side.warband].append(verdict(result, side.warband))
        for blow in result.takedowns:
            if blow.foe and blow.foe.warband in felled:
                felled[blow.foe.warband] += 1
    placings = [
        LeaguePlace(warband, tuple(form), sum(worth[each] for each in form), felled[warband])
        for warband, form in forms.items()
    ]
    return tuple(
        sorted(placings, key=lambda p: (-p.points, -p.form.count(GameResult.WON), -p.felled))
    )


def standings(state: State) -> tuple[Standing, ...]:
    return tuple(
        Standing(
            warband=row.warband,
            vp=row.points,
            gold=gold(state, row.warband),
            rating=rating(state, row.warband),
        )
        for row in league_table(state)
    )


def close_round(play: Play) -> None:
    """Record the standings, which the chronicle's charts are drawn from, and begin the next."""
    require_mode(play, ModeId.LEAGUE)
    turn = play.turn
    play.report(Happened(text=f"Round {turn} of the league ended."))
    fought = play.where(BattleResult, turn=turn)
    play.require(fought, f"No battle has been fought in round {turn}.", rule="League rounds")
    clear_settled_fights(play)
    play.put(TurnEnd(id=str(turn), turn=turn, standings=standings(play)))
    play.put(play.one(Calendar).but(turn=turn + 1))


class Honour(NamedTuple):
    title: str
    hero: Warrior
    feat: str


def honours(state: State) -> Iterator[Honour]:
    heroes, results = state.where(Warrior, rank=Rank.HERO), state.all(BattleResult)
    kills = sum(map(enemies_felled, results), Counter[str]())
    falls = Counter(blow.victim.warrior for result in results for blow in result.takedowns)
    xp = Counter({hero.id: hero.xp for hero in heroes} if results else {})
    for title, tally, one, many in (
        ("The deadliest", kills, "enemy felled", "enemies felled"),
        ("The most seasoned", xp, "experience", "experience"),
        ("Hardest to kill", falls, "fall survived", "falls survived"),
    ):
        scores = [tally[hero.id] for hero in heroes]
        if best := max(scores, default=0):
            yield Honour(title, heroes[scores.index(best)], counted(best, one, many))
