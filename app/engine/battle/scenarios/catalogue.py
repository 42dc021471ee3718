"""Finding a scenario, and the tables on which one is rolled.

Packs see one rule file that holds them all. A campaign copies its tables and each scenario apart,
and a shipped scenario is read from its own file, so that neither costs more as the catalogue grows.
"""

from collections.abc import Iterator
from functools import cache
from typing import Annotated

import msgspec
from msgspec import Meta, field

from app.engine.battle.scenarios.scenario import ChestLine, Scenario
from app.engine.content.effect_checks import faults_after_battle, unknown_items
from app.engine.content.index import shipped_index
from app.engine.content.items import ITEMS
from app.engine.content.library import RuleCopy, RuleFile
from app.engine.content.packs import Shelf, installed, shipped_parts
from app.engine.content.skills import SKILLS
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State, Value
from app.folders import bundled

CHOOSE = "choose"
TOTALS = range(2, 13)

_NAME = "tables/scenarios"
_COPIES = "scenarios/"


class ScenarioBook(Value, frozen=True, kw_only=True):
    scenarios: tuple[Scenario, ...] = ()
    setting: str = ""
    two_sided: dict[str, str]
    many_sided: dict[str, str]
    by_trait: dict[str, Annotated[tuple[str, ...], Meta(min_length=2, max_length=6)]] = field(
        default_factory=dict
    )
    """Short tables on which two warbands may roll instead, if either has the trait."""
    chest: tuple[ChestLine, ...]

    def __post_init__(self) -> None:
        ids = [scenario.id for scenario in self.scenarios]
        if len(set(ids)) < len(ids):
            raise ValueError("Two scenarios have the same id")
        for table in (self.two_sided, self.many_sided):
            if not table or not set(table) <= set(map(str, TOTALS)):
                raise ValueError("A scenario table needs rows, numbered from 2 to 12")

    def table(self, *, many: bool) -> dict[str, str]:
        return self.many_sided if many else self.two_sided


def _faults(book: ScenarioBook, shelf: Shelf) -> Iterator[str]:
    rows = {*book.two_sided.values(), *book.many_sided.values()}
    rows.update(*book.by_trait.values())
    for id_ in sorted(rows - {CHOOSE, *(scenario.id for scenario in book.scenarios)}):
        yield f"There is no scenario {id_!r}."
    yield from faults_after_battle(tuple(each.awards for each in book.scenarios), shelf)
    yield from unknown_items(tuple(each.rules for each in book.scenarios), shelf)
    # A creature goes without a built-in item or skill that a pack has removed.
    items = {id_ for each in (shelf, Shelf()) if (t := ITEMS.on(each)) for id_ in t.by_id}
    skills = {id_ for each in (shelf, Shelf()) if (s := SKILLS.on(each)) for id_ in s.by_id}
    for kind in (kind for each in book.scenarios for kind in each.creatures):
        unknown = sorted({*kind.gear} - items | {*kind.skills} - skills)
        yield from (f"{kind.name}: there is no item or skill “{id_}”." for id_ in unknown)


@cache
def _shipped_tables() -> ScenarioBook:
    text = bundled(f"{_NAME}.toml").read_text(encoding="utf-8")
    return msgspec.toml.decode(text, type=ScenarioBook)


@cache
def _shipped_scenario(id_: str) -> Scenario | None:
    path = shipped_parts(_NAME).get(id_)
    if path is None:
        return None
    (row,) = msgspec.toml.decode(path.read_bytes())["scenarios"]
    return msgspec.convert(row, Scenario)


class _Tables(RuleFile[ScenarioBook]):
    """The file without its scenarios."""

    def on(self, shelf: Shelf) -> ScenarioBook:
        whole = super().on(shelf) if shelf.layers(_NAME) else None
        return whole.but(scenarios=()) if whole else _shipped_tables()

    def scenarios_on(self, shelf: Shelf) -> tuple[Scenario, ...]:
        whole = super().on(shelf) if shelf.layers(_NAME) else None
        shipped = map(_shipped_scenario, shipped_parts(_NAME))
        return whole.scenarios if whole else tuple(filter(None, shipped))


SCENARIOS = _Tables(_NAME, ScenarioBook, _faults)


class _OneScenario(RuleFile[Scenario]):
    def on(self, shelf: Shelf) -> Scenario | None:
        id_ = self.name.removeprefix(_COPIES)
        if not shelf.layers(_NAME):
            return _shipped_scenario(id_)
        return next((each for each in SCENARIOS.scenarios_on(shelf) if each.id == id_), None)


@cache
def scenario_file(id_: str) -> RuleFile[Scenario]:
    return _OneScenario(f"{_COPIES}{id_}", Scenario)


def _installed_titles() -> dict[str, str]:
    if installed().layers(_NAME):
        return {each.id: each.name for each in SCENARIOS.scenarios_on(installed())}
    return shipped_index().scenarios


def title_of(state: State, id_: str) -> str:
    """A scenario's name, or the id of an unknown one. A shipped one's file is not read for it."""
    if state.find(RuleCopy, _COPIES + id_):
        return scenario_named(state, id_).name
    return _installed_titles().get(id_, id_)


def scenario_names(state: State) -> list[tuple[str, str]]:
    """The id and name of each that this campaign can play, in the order of their names."""
    copied = (c.id.removeprefix(_COPIES) for c in state.all(RuleCopy) if c.id.startswith(_COPIES))
    names = {id_: title_of(state, id_) for id_ in (*_installed_titles(), *copied)}
    return sorted(names.items(), key=lambda pair: pair[1].removeprefix("The ").casefold())


def scenarios(state: State) -> tuple[Scenario, ...]:
    return tuple(scenario_named(state, id_) for id_, _ in scenario_names(state))


def find_scenario(state: State, id_: str) -> Scenario | None:
    if not id_:
        return None
    file = scenario_file(id_)
    return file.read(state) if state.find(RuleCopy, file.name) else file.on(installed())


def scenario_named(state: State, id_: str) -> Scenario:
    scenario = find_scenario(state, id_)
    if scenario is None:
        raise Refusal(f"This campaign has no scenario {id_!r}.")
    return scenario


def use_scenario(play: Play, id_: str) -> Scenario:
    """As `scenario_named`, for actions: the campaign keeps a copy from now on."""
    scenario_named(play, id_)
    return scenario_file(id_).use(play)
