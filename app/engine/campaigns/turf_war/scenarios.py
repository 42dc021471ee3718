"""The four tables from which a fight's scenario is rolled, and what its street adds."""

from itertools import groupby
from typing import Annotated

from msgspec import Meta

from app.engine.battle.scenarios.catalogue import title_of
from app.engine.battle.scenarios.scenario import Scenario
from app.engine.campaigns.fights.records import Fight
from app.engine.city.records import City, Special
from app.engine.content.library import RuleFile
from app.engine.errors import Refusal
from app.engine.events import Happened, Topic
from app.engine.play import Play
from app.engine.state import State, Value

D6Table = Annotated[tuple[str, ...], Meta(min_length=6, max_length=6)]


class ScenarioTables(Value, frozen=True, kw_only=True):
    empty_two: D6Table
    empty_more: D6Table
    held_two: D6Table
    held_more: D6Table
    not_in_the_commons: tuple[str, ...] = ()


TABLES = RuleFile("tables/turf-war", ScenarioTables)
TABLE_NAMES = {
    "empty_two": "Free street, two",
    "empty_more": "Free street, more",
    "held_two": "Held street, two",
    "held_more": "Held street, more",
}


_EFFECTS = {
    Special.GRAVEYARD: "D6 Zombies join the fight",
    Special.INFESTED: "Vermin lurk in every building",
    Special.DERELICT_HOUSES: "Crowded buildings may collapse",
    Special.CLOCK_TOWER: "The defender has the tower",
    Special.COMMONS: "Open ground in the middle",
}


def street_note(state: State, fight: Fight) -> str:
    """What the street does to this fight, in a few words."""
    special = state.one(City).place(fight.place).special
    if special is None or (special is Special.CLOCK_TOWER and not fight.defender):
        return ""
    return _EFFECTS.get(special, "")


def scenario_name(state: State, scenario: str) -> str:
    return title_of(state, scenario) or "No scenario yet"


def table_for(state: State, fight: Fight) -> tuple[str, ...]:
    tables, two = TABLES.read(state), len(fight.sides) == 2
    if fight.defender:
        return tables.held_two if two else tables.held_more
    return tables.empty_two if two else tables.empty_more


def table_in_words(state: State, fight: Fight) -> str:
    """Such as "1–2 Skirmish · 3 Street Fight"."""
    rows = []
    for scenario, group in groupby(enumerate(table_for(state, fight), 1), lambda row: row[1]):
        first, *more = (face for face, _ in group)
        rows.append(f"{first}{f'–{more[-1]}' if more else ''} {scenario_name(state, scenario)}")
    return " · ".join(rows)


def set_street_table_row(play: Play, table: str, roll: int, scenario: Scenario) -> None:
    """Change what one face gives in this campaign. `table` is a key of `TABLE_NAMES`."""
    tables = TABLES.use(play)
    rows = list(getattr(tables, table))
    if not 1 <= roll <= len(rows):
        raise Refusal(f"One die gives 1 to 6, never {roll}.")
    if rows[roll - 1] != scenario.id:
        rows[roll - 1] = scenario.id
        TABLES.replace(play, tables.but(**{table: tuple(rows)}))
        text = f"The scenario table “{TABLE_NAMES[table]}” has a new {roll}: {scenario.name}."
        play.report(Happened(text=text))


def roll_street_scenario(play: Play, fight: Fight) -> str:
    place, tables = play.one(City).place(fight.place), TABLES.use(play)
    table = table_for(play, fight)
    barred = set(tables.not_in_the_commons) if place.special is Special.COMMONS else set()
    while True:
        scenario = table[play.roll("D6", f"Scenario in {place.phrase}").total - 1]
        if scenario not in barred or barred >= set(table):
            return scenario
        name = scenario_name(play, scenario)
        play.report(
            Happened(
                text=f"{place.title} is too open for {name}: roll again.", topic=Topic.PAPERWORK
            )
        )
