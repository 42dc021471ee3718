"""Choosing a scenario, and who defends in it."""

from collections.abc import Callable, Collection, Iterator, Sequence

from app.engine.battle.scenarios.catalogue import CHOOSE, SCENARIOS, DefenderRule, scenario_named
from app.engine.dice.questions import Option
from app.engine.events import Happened
from app.engine.play import Play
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


def _stands(play: Play, row: str, barred: Collection[str]) -> bool:
    if not row or row in barred:
        return False
    if row == CHOOSE or not (scenario := scenario_named(play, row)).name_only:
        return True
    prompt = f"The dice give {scenario.name}, whose rules Wyrdtable does not hold."
    return not play.confirm(prompt, "Roll again", "Play it from our own copy")


def roll_scenario(play: Play, warbands: Sequence[str], barred: Collection[str] = ()) -> str:
    """Roll on the rulebook's table for two warbands, or on the one for more."""
    book = SCENARIOS.use(play)
    many = len(warbands) > 2
    table = book.many_sided if many else book.two_sided
    while not _stands(
        play, row := table.get(str(play.roll("2D6", "The scenario").total), ""), barred
    ):
        play.report(Happened(text="That scenario is not played, so it is rolled again."))
    if row == CHOOSE:
        chooser = _underdog(play, warbands)
        fitting = (s for s in book.scenarios if s.many_sided == many and s.id not in barred)
        options = [Option(s.id, s.name, s.brief) for s in fitting]
        prompt = f"{play.get(Warband, chooser).name} chooses the scenario."
        row = play.choose(prompt, options, by=chooser)
    play.report(Happened(text=f"The scenario is {scenario_named(play, row).name}."))
    return row


def find_defender(play: Play, scenario_id: str, warbands: Sequence[str]) -> str:
    """Who defends where nobody holds the ground; "" if the scenario has no defender."""
    scenario = scenario_named(play, scenario_id)
    match scenario.defender:
        case DefenderRule.NOBODY:
            return ""
        case DefenderRule.FEWEST_MODELS:
            fewest = _highest(warbands, lambda band: -model_count(play, band))
            defender = roll_off(play, fewest, "Who defends")
        case DefenderRule.HIGHEST_RATING:
            best = _highest(warbands, lambda band: rating(play, band))
            largest = _highest(best, lambda band: model_count(play, band))
            defender = roll_off(play, largest, "Who defends")
        case DefenderRule.LOWER_RATING_CHOOSES:
            chooser = _underdog(play, warbands)
            options = [Option(band, play.get(Warband, band).name) for band in warbands]
            prompt = f"{play.get(Warband, chooser).name} chooses: who defends in {scenario.name}?"
            defender = play.choose(prompt, options, by=chooser)
    play.report(Happened(text=f"{play.get(Warband, defender).name} defends in {scenario.name}."))
    return defender
