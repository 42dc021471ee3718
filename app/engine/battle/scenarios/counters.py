"""A scenario's counters during the battle: shards carried, buildings held, and the chest."""

from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import fighter_options
from app.engine.battle.records import Battle, BattleRecord, Fighter, fighters_of, in_play, side_of
from app.engine.battle.scenarios.catalogue import scenario_named
from app.engine.battle.scenarios.scenario import Scenario
from app.engine.battle.scenarios.tally import Burden, Counted, Tally
from app.engine.content.lists import Rank
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.wording import counted


class Scoreboard(BattleRecord, frozen=True, kw_only=True, tag="scoreboard"):
    """Its id is the battle's."""

    tally: Tally = Tally()
    arrive_on: int = 0
    """The roll on which reserves arrive."""
    caught_out: tuple[str, ...] = ()
    """The fighters who cannot act in the first turn."""
    searched: int = 0
    named_defender: bool = False
    """Whether the scenario found the defender, rather than the campaign or the players."""


def scoreboard(state: State, battle: str) -> Scoreboard:
    return state.find(Scoreboard, battle) or Scoreboard(id=battle, battle=battle)


def scenario_of(state: State, battle: str) -> Scenario:
    return scenario_named(state, state.get(Battle, battle).setup.scenario)


def shards_of(state: State, fighter: Fighter) -> int:
    burdens = scoreboard(state, fighter.battle).tally.burdens
    return sum(burden.shards for burden in burdens if burden.model == fighter.model)


def carriers(state: State, battle: str) -> dict[str, int]:
    """The shards held, by fighter."""
    held = {burden.model: burden.shards for burden in scoreboard(state, battle).tally.burdens}
    models = fighters_of(state, battle) if held else ()
    return {fighter.id: held[fighter.model] for fighter in models if fighter.model in held}


def _load(play: Play, fighter: Fighter, shards: int) -> None:
    board = scoreboard(play, fighter.battle)
    burdens = [burden for burden in board.tally.burdens if burden.model != fighter.model]
    burdens += [Burden(model=fighter.model, shards=shards)] if shards else []
    play.put(board.but(tally=board.tally.but(burdens=tuple(burdens))))


def _whoever(play: Play, battle: str, fighter_id: str, prompt: str, *, hero: bool) -> Fighter:
    """The given model, or the one that the players name."""
    able = [f for f in in_play(play, battle) if f.warrior and (f.rank is Rank.HERO or not hero)]
    fighter = play.get(Fighter, fighter_id or play.choose(prompt, fighter_options(play, able)))
    if fighter not in able:
        who = "a hero" if hero else "a warband's own model"
        raise Refusal(f"{fighter.name} cannot do that. It takes {who} who is on the table.")
    return fighter


def pick_up_shard(play: Play, battle: str, fighter_id: str = NOBODY) -> None:
    if scoreboard(play, battle).tally.loose < 1:
        raise Refusal("No counter is lying loose. Have its carrier drop it first.")
    fighter = _whoever(play, battle, fighter_id, "Who picks up a shard?", hero=False)
    _load(play, fighter, shards_of(play, fighter) + 1)
    play.report(Highlight(text=f"{fighter.name} picks up a shard of wyrdstone.", battle=battle))


def drop_shards(play: Play, fighter_id: str, most: int | None = None) -> None:
    fighter = play.get(Fighter, fighter_id)
    held = shards_of(play, fighter)
    dropped = held if most is None else min(most, held)
    if dropped:
        _load(play, fighter, held - dropped)
        text = f"{fighter.name} drops {counted(dropped, 'shard')} of wyrdstone."
        play.report(Highlight(text=text, battle=fighter.battle))


def fish(play: Play, battle: str, fighter_id: str = NOBODY) -> None:
    if scoreboard(play, battle).tally.loose < 1:
        raise Refusal("The pool is empty.")
    hero = _whoever(play, battle, fighter_id, "Which hero searches the pool?", hero=True)
    highest = scenario_of(play, battle).fishing
    with play.scope(battle=battle):
        purpose = f"{hero.name} searches the pool, {highest} or less"
        if play.roll("D6", purpose, by=hero.warband).total > highest:
            play.report(Noted(text=f"{hero.name} finds only slime."))
            return
        _load(play, hero, shards_of(play, hero) + 1)
        play.report(Highlight(text=f"{hero.name} fishes a shard out of the pool."))


def search_building(
    play: Play, battle: str, fighter_id: str = NOBODY, *, last: bool = False
) -> None:
    """If no other building held the chest, the last one does."""
    board = scoreboard(play, battle)
    if board.tally.finder:
        raise Refusal(f"{board.tally.finder.name} has already found it.")
    fighter = _whoever(play, battle, fighter_id, "Who searches the building?", hero=False)
    need = scenario_of(play, battle).search
    board = board.but(searched=board.searched + 1)
    with play.scope(battle=battle):
        purpose = f"{fighter.name} searches, {need} needed"
        if last or play.roll("2D6", purpose, by=fighter.warband).total >= need:
            board = board.but(tally=board.tally.but(finder=fighter.model))
            play.report(Highlight(text=f"{fighter.name} finds the treasure."))
        else:
            play.report(Noted(text=f"{fighter.name} finds nothing there."))
    play.put(board)


def set_score(play: Play, battle: str, warband: str, number: int) -> None:
    board, what = scoreboard(play, battle), scenario_of(play, battle).score
    others = [score for score in board.tally.scores if score.warband != warband]
    spare = sum(c.number for c in board.tally.counts) - sum(score.number for score in others)
    if not 0 <= number <= spare:
        raise Refusal(f"Give a number from 0 to {spare}. Take one from another warband first.")
    if number != board.tally.score_of(warband):
        scores = (*others, Counted(what=what, number=number, warband=warband))
        play.put(board.but(tally=board.tally.but(scores=scores)))
        name = side_of(play, battle, warband).name
        play.report(Noted(text=f"{what.capitalize()} by {name}: {number}.", battle=battle))
