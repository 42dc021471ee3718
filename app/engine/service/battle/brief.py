"""A scenario's brief, with its counters."""

from collections.abc import Iterator

from app.engine.battle.records import Battle, Fighter, fighters_of, sides_of
from app.engine.battle.scenarios import counters
from app.engine.battle.scenarios.briefing import briefing, particulars, setting_up
from app.engine.battle.scenarios.diagram import Drawing, drawing_of
from app.engine.battle.scenarios.scenario import Scenario
from app.engine.battle.scenarios.special_rules import SCENARIO_EFFECT, bring_on
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.battle.parts import StepperFigure, badge_of_model, count, side_badge
from app.engine.service.commands import command
from app.engine.service.offers import Badge, Offer, Page
from app.engine.service.pages import Look, page
from app.engine.state import Value
from app.engine.wording import counted

__all__ = ["BriefPage", "Drawing"]


def search_the_pool(play: Play, battle: str) -> None:
    if not counters.scenario_of(play, battle).fishing:
        raise Refusal("This scenario has no pool to search.")
    with play.rolling_for(SCENARIO_EFFECT):
        counters.fish(play, battle)


def search_a_building(play: Play, battle: str, last: bool = False) -> None:
    if not counters.scenario_of(play, battle).search:
        raise Refusal("This scenario has nothing hidden in its buildings.")
    with play.rolling_for(SCENARIO_EFFECT):
        counters.search_building(play, battle, last=last)


def bring_on_creatures(play: Play, battle: str) -> None:
    bring_on(play, battle)


def drop_a_shard(play: Play, model: str) -> None:
    counters.drop_shards(play, model, 1)


PICK_UP = command(counters.pick_up_shard, about=Battle)
FISH = command(search_the_pool, about=Battle)
SEARCH = command(search_a_building, about=Battle)
BRING_ON = command(bring_on_creatures, about=Battle)
DROP = command(drop_a_shard, about=Fighter)
SET_SCORE = command(counters.set_score, about=Battle)


class SideScore(Value, frozen=True):
    badge: Badge
    count: StepperFigure


class Carrier(Value, frozen=True):
    badge: Badge
    name: str
    shards: str
    drop: Offer


class BriefPage(Page, frozen=True, kw_only=True):
    story: str
    icon: str
    drawing: Drawing | None
    facts: tuple[tuple[str, str], ...]
    """Headed lines on how this battle stands, and how its table is set."""
    rules: tuple[tuple[str, str], ...]
    loose: str
    """How many counters are unclaimed, if there are any at all."""
    carriers: tuple[Carrier, ...]
    scores: tuple[SideScore, ...]


def _offers(scenario: Scenario, battle: str, has_counters: bool) -> Iterator[Offer]:
    if scenario.search:
        yield Offer("Search a building", SEARCH(battle))
        yield Offer("It is the last building", SEARCH(battle, True))
    if scenario.fishing:
        yield Offer("Search the pool", FISH(battle))
    if has_counters:
        yield Offer("Pick up a shard", PICK_UP(battle))
    if scenario.waiting_creatures:
        yield Offer("Bring on creatures", BRING_ON(battle))


@page(about=Battle)
def brief_page(look: Look, battle: str) -> BriefPage:
    state = look.state
    scenario, tally = counters.scenario_of(state, battle), counters.scoreboard(state, battle).tally
    held, most = counters.carriers(state, battle), sum(each.number for each in tally.counts)
    scores = []
    for side in sides_of(state, battle) if scenario.score else ():
        call = SET_SCORE.begun(battle=battle, warband=side.warband)
        now = tally.score_of(side.warband)
        scored = count(scenario.score.capitalize(), call, "number", now, 0, most)
        scores.append(SideScore(side_badge(side), scored))
    return BriefPage(
        title=scenario.name,
        offers=tuple(_offers(scenario, battle, bool(tally.counters))),
        lane=state.get(Battle, battle).lane,
        story=scenario.brief,
        icon=scenario.icon,
        drawing=drawing_of(scenario.diagram) if scenario.diagram else None,
        facts=(*briefing(state, battle), *setting_up(scenario)),
        rules=tuple(particulars(scenario)),
        loose=f"{tally.loose} of {tally.counters} unclaimed" if tally.counters else "",
        carriers=tuple(
            Carrier(
                badge_of_model(state, each),
                each.name,
                counted(held[each.id], "shard"),
                Offer("Drop one", DROP(each.id)),
            )
            for each in fighters_of(state, battle)
            if each.id in held
        ),
        scores=tuple(scores),
    )
