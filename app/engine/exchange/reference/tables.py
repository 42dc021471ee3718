"""The tables and decks as entries: one for each named row, or one for a table of figures."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

from app.engine.aftermath.tables import ADVANCES, EXPLORATION, INJURIES, TRADE, AdvanceRow
from app.engine.battle.alliances.levels import ALLIANCES, TERMS, Level
from app.engine.battle.combat.charts import (
    CRITICALS,
    Critical,
    melee_need,
    need_in_words,
    shooting_need,
    wound_need,
)
from app.engine.battle.effects.weather import WEATHER
from app.engine.battle.happenings.deck import HAPPENINGS
from app.engine.battle.scenarios.catalogue import SCENARIOS, scenario_names
from app.engine.battle.twists import TWISTS
from app.engine.campaigns.fog_of_war.stones import STONES
from app.engine.campaigns.turf_war.mission_deck import DECK
from app.engine.content.items import ITEMS
from app.engine.content.modifiers import Support
from app.engine.exchange.reference.search import EntryKind, ReferenceEntry
from app.engine.state import State
from app.engine.wording import counted, listed

_FIGURES = range(1, 11)


def _row(
    table: str, name: str, *lines: str, support: Support | None = Support.APPLIED
) -> ReferenceEntry:
    id_ = "/".join("-".join(re.findall(r"\w+", part.casefold())) for part in (table, name))
    text, support = "\n".join(filter(None, lines)), support or Support.SHOWN
    return ReferenceEntry(
        kind=EntryKind.TABLE, id=id_, name=name, text=text, support=support, found_in=(table,)
    )


def _spans(tops: Sequence[int]) -> Iterator[str]:
    """The rolls of rows that each give only their highest."""
    for below, top in zip((0, *tops), tops, strict=False):
        yield f"{below + 1}-{top}" if top > below + 1 else str(top)


def _injuries(state: State) -> Iterator[ReferenceEntry]:
    table, title = INJURIES.read(state), "Serious injuries"
    lost = f"A henchman or Hired Sword is lost on a D6 of {table.henchman_lost_on} or less."
    yield _row(
        title, title, "A hero rolls D66.", *(f"{r.on}: {r.name}" for r in table.heroes), lost
    )
    for row in table.heroes:
        yield _row(title, row.name, row.text, f"Rolled on {row.on}.")


def _advance(row: AdvanceRow) -> str:
    gains = {
        "skill": "A skill",
        "talent": "The Lad's Got Talent",
        "choose": f"+1 {listed(row.of, 'or')}",
        "roll": f"+1 {listed(row.of, 'or')}, by a D6",
    }
    return f"{row.on}: {gains[row.gain]}"


def _advances(state: State) -> Iterator[ReferenceEntry]:
    table, title = ADVANCES.read(state), "Experience and advances"
    yield _row(title, "Heroes' advances", "Roll 2D6.", *map(_advance, table.heroes))
    yield _row(title, "Henchmen's advances", "Roll 2D6.", *map(_advance, table.henchmen))
    yield _row(
        title,
        "Experience",
        f"Surviving a battle: +{table.survived}",
        f"Leading the winners: +{table.winning_leader}",
        f"Each enemy that a hero puts out of action: +{table.enemy_felled}",
    )
    gaps = enumerate(table.underdog, start=1)
    yield _row(title, "Underdogs", *(f"A rating {gap} or more lower: +{xp}" for xp, gap in gaps))


def _exploration(state: State) -> Iterator[ReferenceEntry]:
    table = EXPLORATION.read(state)
    totals = enumerate(table.shards, start=1)
    shards = (f"A total of {total} or more: {counted(n, 'shard')}" for n, total in totals)
    yield _row("Exploration", "Wyrdstone found", *shards)
    for place in table.places:
        yield _row("Exploration", place.name, place.text, f"Found on {' '.join(place.dice)}.")
    items = ITEMS.read(state).by_id
    for artefact in (each for each in table.artefacts if each.id not in items):
        yield ReferenceEntry(
            kind=EntryKind.ITEM,
            id=artefact.id,
            name=artefact.name,
            text=artefact.text,
            support=Support.SHOWN,
            found_in=("Artefacts",),
        )


def _trade(state: State) -> Iterator[ReferenceEntry]:
    table = TRADE.read(state)
    head = f"Gold for the lot, for a warband of {', '.join(_spans(table.sizes))} or more models."
    rows = enumerate(table.wyrdstone, start=1)
    prices = (f"{counted(n, 'shard')}: {', '.join(map(str, row))}" for n, row in rows)
    yield _row("Trade", "Selling wyrdstone", head, *prices)


def _criticals(rows: Sequence[Critical]) -> Iterator[str]:
    spans = _spans([row.up_to for row in rows])
    return (f"{span}: {row.text}" for span, row in zip(spans, rows, strict=True))


def _chart(row_name: str, need: Callable[[int, int], int]) -> Iterator[str]:
    for own in _FIGURES:
        yield f"{row_name} {own}: {', '.join(need_in_words(need(own, foe)) for foe in _FIGURES)}"


def _combat(state: State) -> Iterator[ReferenceEntry]:
    table, title = CRITICALS.read(state), "Combat"
    against = "Against Weapon Skill 1 to 10."
    yield _row(title, "To hit in close combat", against, *_chart("WS", melee_need))
    shots = (f"BS {skill}: {need_in_words(shooting_need(skill))}" for skill in range(1, 6))
    yield _row(title, "To hit with a shot", *shots)
    yield _row(title, "To wound", "Against Toughness 1 to 10.", *_chart("S", wound_need))
    yield _row(title, "Critical hits", *_criticals(table.standard))
    for family, rows in table.optional.items():
        yield _row(title, f"Optional critical hits: {family}", *_criticals(rows))
    misfires = (f"{face}: {text}" for face, text in enumerate(table.misfires, start=1))
    yield _row(title, "Misfires", *misfires, support=Support.SHOWN)


def _alliances(state: State) -> Iterator[ReferenceEntry]:
    table, title = ALLIANCES.read(state), "Alliances"
    for level in Level:
        terms = (f"{term.subject}: {term.at_level[level]}" for term in TERMS)
        pairs = (
            f"{one.name} with {listed(others)}"
            for one in table.columns
            if (others := [c.name for c in table.columns if table.level(one.id, c.id) is level])
        )
        yield _row(title, level.label, *terms, *pairs, support=Support.SHOWN)


def _happenings(state: State) -> Iterator[ReferenceEntry]:
    for each in HAPPENINGS.read(state).happenings:
        rolled = f"Rolled on {listed([str(roll) for roll in each.rolls], 'or')}."
        yield _row("Random Happenings", each.name, each.text, rolled, support=Support.SHOWN)


def _twists(state: State) -> Iterator[ReferenceEntry]:
    for twist in TWISTS.read(state).twists:
        games = (("Mordheim", twist.mordheim), ("Wyrdcry", twist.wyrdcry))
        rules = (f"In {game}: {rule}" for game, rule in games if rule)
        yield _row("Twists", twist.name, *rules, support=twist.support)


def _scenario_tables(state: State) -> Iterator[ReferenceEntry]:
    book, names = SCENARIOS.read(state), dict(scenario_names(state))
    for title, many in (("two warbands", False), ("three or more warbands", True)):
        rows = book.table(many=many).items()
        lines = (f"{roll}: {names.get(id_, 'The lower rating chooses')}" for roll, id_ in rows)
        yield _row("Scenario tables", f"Scenarios for {title}", "Roll 2D6.", *lines)
    finds = (f"{need_in_words(line.need)}: {line.amount} × {line.name}" for line in book.chest)
    yield _row("Scenario tables", "The chest", "Roll a D6 for each.", *finds)


def _weather(state: State) -> Iterator[ReferenceEntry]:
    tables = WEATHER.read(state)
    for season in tables.__struct_fields__:
        for row in getattr(tables, season):
            yield _row(f"Weather in {season}", row.name, row.text, support=row.support)


def _missions(state: State) -> Iterator[ReferenceEntry]:
    for card in DECK.read(state).missions:
        text = card.text.replace("{rival}", "a rival").replace("{streets}", "the card's streets")
        text = text.replace("{count}", str(card.count)).replace("{shards}", str(card.shards))
        worth = f"Worth {counted(card.vp, 'victory point')}." if card.vp else ""
        yield _row("Turf War missions", card.name, text, worth)


def _stones(state: State) -> Iterator[ReferenceEntry]:
    table = STONES.read(state)
    for stone in table.stone:
        yield ReferenceEntry(
            kind=EntryKind.ITEM,
            id=stone.id,
            name=stone.name,
            text=f"{stone.text}\nFound by an appraisal of {stone.roll}.",
            support=stone.support or Support.SHOWN,
            found_in=("Power in the Stones",),
        )
    for mutation in table.mutations:
        support = (ITEMS.read(state).by_id.get(mutation.like) or mutation).support
        lines = (mutation.text, f"Rolled on {mutation.on}.")
        yield _row("Random mutations", mutation.name, *lines, support=support)


TABLE_CHAPTERS: dict[str, Callable[[State], Iterable[ReferenceEntry]]] = {
    INJURIES.name: _injuries,
    ADVANCES.name: _advances,
    EXPLORATION.name: _exploration,
    TRADE.name: _trade,
    CRITICALS.name: _combat,
    ALLIANCES.name: _alliances,
    HAPPENINGS.name: _happenings,
    TWISTS.name: _twists,
    SCENARIOS.name: _scenario_tables,
    WEATHER.name: _weather,
    DECK.name: _missions,
    STONES.name: _stones,
}
