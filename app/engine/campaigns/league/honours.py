"""The league's roll of honour, among those who are still on a roster."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from app.engine.aftermath.experience import enemies_felled
from app.engine.battle.handover import BattleResult
from app.engine.content.lists import Rank
from app.engine.state import State
from app.engine.warbands.records import Warrior
from app.engine.wording import counted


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
