"""Choosing a scenario, the tables that it is rolled on, and who defends in it."""

from collections.abc import Callable, Collection, Iterator, Sequence

from app.engine.battle.scenarios.catalogue import (
    CHOOSE,
    SCENARIOS,
    TOTALS,
    find_scenario,
    scenario_named,
    scenarios,
    use_scenario,
)
from app.engine.battle.scenarios.scenario import DefenderRule
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Happened, Topic
from app.engine.play import Play
from app.engine.state import NOBODY, State, Value
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import model_count, rating


def ranked_by_roll_off(play: Play, contenders: Sequence[str], purpose: str) -> Iterator[str]:
    """From the highest D6 down. Those who tie roll again, once their place is asked for."""
    if len(contenders) < 2:
        yield from contenders
        return
    rolls = {
        band: play.roll("D6", f"{purpose}: {play.get(Warband, band).name}", by=band).total
        for band in contenders
    }
    for face in sorted(set(rolls.values()), reverse=True):
        yield from ranked_by_roll_off(play, [b for b in contenders if rolls[b] == face], purpose)


def roll_off(play: Play, contenders: Sequence[str], purpose: str) -> str:
    return next(ranked_by_roll_off(play, contenders, purpose))


def _highest(warbands: Sequence[str], measure: Callable[[str], int]) -> list[str]:
    best = max(map(measure, warbands))
    return [band for band in warbands if measure(band) == best]


def _underdog(play: Play, warbands: Sequence[str]) -> str:
    return roll_off(play, _highest(warbands, lambda band: -rating(play, band)), "Who chooses")


class TableRow(Value, frozen=True, kw_only=True):
    total: int
    scenario: str
    """Its id, `CHOOSE`, or "" for a roll that is made again."""
    name: str


def _row_name(state: State, row: str) -> str:
    if row == CHOOSE:
        return "The lowest rating chooses"
    scenario = find_scenario(state, row)
    return scenario.name if scenario else "Roll again"


def scenario_table(state: State, many: bool) -> tuple[TableRow, ...]:
    """The 2D6 table for two warbands, or the one for more."""
    table = SCENARIOS.read(state).table(many=many)
    rows = ((total, table.get(str(total), "")) for total in TOTALS)
    return tuple(TableRow(total=n, scenario=row, name=_row_name(state, row)) for n, row in rows)


def set_table_row(play: Play, many: bool, total: int, scenario: str) -> None:
    """Change what one roll gives in this campaign. `scenario` is as in `TableRow`."""
    if total not in TOTALS:
        raise Refusal(f"Two dice give 2 to 12, never {total}.")
    if scenario not in ("", CHOOSE):
        use_scenario(play, scenario)
    book = SCENARIOS.use(play)
    table = {n: row for n, row in (book.table(many=many) | {str(total): scenario}).items() if row}
    if not table:
        raise Refusal("A scenario table needs at least one result that is not rolled again.")
    if table != book.table(many=many):
        SCENARIOS.replace(play, book.but(many_sided=table) if many else book.but(two_sided=table))
        which = "three or more warbands" if many else "two warbands"
        text = f"The scenario table for {which} has a new {total}: {_row_name(play, scenario)}."
        play.report(Happened(text=text))


def _playable(state: State, row: str, barred: Collection[str]) -> bool:
    return row == CHOOSE or (row not in barred and find_scenario(state, row) is not None)


def _stands(play: Play, row: str, barred: Collection[str]) -> bool:
    if not _playable(play, row, barred):
        return False
    if row == CHOOSE or not (scenario := scenario_named(play, row)).name_only:
        return True
    prompt = f"The dice give {scenario.name}, whose rules Wyrdtable does not hold."
    return not play.confirm(prompt, "Roll again", "Play it from our own copy")


def _short_table(play: Play, warbands: Sequence[str], barred: Collection[str]) -> tuple[str, ...]:
    """The table of either warband's trait, if the players would rather roll on it."""
    for trait, rows in SCENARIOS.read(play).by_trait.items() if len(warbands) == 2 else ():
        lists = (list_of(play, band) for band in warbands if play.find(Warband, band))
        open_ = any(_playable(play, row, barred) for row in rows)
        if open_ and any(rules and trait in rules.traits for rules in lists):
            whose = trait.replace("-", " ").title()
            if play.confirm("Which table gives the scenario?", f"{whose} scenarios", "The usual"):
                return rows
    return ()


def roll_scenario(play: Play, warbands: Sequence[str], barred: Collection[str] = ()) -> str:
    """Roll on the rulebook's table for two warbands, or on the one for more."""
    book = SCENARIOS.use(play)
    table = book.table(many=len(warbands) > 2)
    if not any(_playable(play, row, barred) for row in table.values()):
        raise Refusal("Nothing on the scenario table can be played here. Choose a scenario.")
    dice = "2D6"
    if short := _short_table(play, warbands, barred):
        dice, table = f"D{len(short)}", {str(n): row for n, row in enumerate(short, 1)}
    while not _stands(
        play, row := table.get(str(play.roll(dice, "The scenario").total), ""), barred
    ):
        play.report(
            Happened(
                text="That scenario is not played, so it is rolled again.", topic=Topic.PAPERWORK
            )
        )
    if row == CHOOSE:
        chooser = _underdog(play, warbands)
        here = (s for s in scenarios(play) if not s.setting or s.setting == book.setting)
        fitting = [s for s in here if s.suits(len(warbands)) and s.id not in barred]
        fitting.sort(key=lambda s: s.id not in table.values())
        options = [Option(s.id, s.name, s.goal) for s in fitting]
        prompt = f"{play.get(Warband, chooser).name} chooses the scenario."
        row = play.choose(prompt, options, by=chooser)
    play.report(
        Happened(
            text=f"The scenario is {use_scenario(play, row).name}.",
            topic=Topic.PAPERWORK,
        )
    )
    return row


def find_defender(play: Play, scenario_id: str, warbands: Sequence[str]) -> str:
    """Who defends where nobody holds the ground. Some scenarios have `NOBODY`."""
    scenario = scenario_named(play, scenario_id)
    options = [Option(band, play.get(Warband, band).name) for band in warbands]
    match scenario.defender:
        case DefenderRule.NOBODY:
            return NOBODY
        case DefenderRule.FEWEST_MODELS:
            fewest = _highest(warbands, lambda band: -model_count(play, band))
            defender = roll_off(play, fewest, "Who defends")
        case DefenderRule.HIGHEST_RATING:
            best = _highest(warbands, lambda band: rating(play, band))
            largest = _highest(best, lambda band: model_count(play, band))
            defender = roll_off(play, largest, "Who defends")
        case DefenderRule.LOWEST_RATING:
            lowest = _highest(warbands, lambda band: -rating(play, band))
            smallest = _highest(lowest, lambda band: -model_count(play, band))
            defender = roll_off(play, smallest, "Who defends")
        case DefenderRule.AGREED:
            defender = play.choose(f"Who defends in {scenario.name}?", options)
        case DefenderRule.LOWER_RATING_CHOOSES | DefenderRule.ROLL_OFF:
            rolled = scenario.defender is DefenderRule.ROLL_OFF
            chooser = (
                roll_off(play, warbands, "Who chooses") if rolled else _underdog(play, warbands)
            )
            prompt = f"{play.get(Warband, chooser).name} chooses: who defends in {scenario.name}?"
            defender = play.choose(prompt, options, by=chooser)
    play.report(
        Happened(
            text=f"{play.get(Warband, defender).name} defends in {scenario.name}.",
            topic=Topic.PAPERWORK,
        )
    )
    return defender
