"""The rule book's table for the roll at hand, with the row that was rolled lit."""

from collections.abc import Sequence

from app.engine.aftermath.advances import row_title
from app.engine.aftermath.exploration import multiple_in
from app.engine.aftermath.progress import next_job
from app.engine.aftermath.records import STEP_OF, Aftermath, Chart, Job, Outcome
from app.engine.aftermath.summary import ledger_of
from app.engine.aftermath.tables import ADVANCES, EXPLORATION, INJURIES, TRADE
from app.engine.aftermath.wyrdstone import wyrdstone_price
from app.engine.content.effects import covers
from app.engine.service.aftermath.steps import OPEN_STEPS
from app.engine.state import State, Value
from app.engine.warbands.roster import mouths_to_feed
from app.engine.wording import counted, signed


class ChartRow(Value, frozen=True):
    roll: str
    result: str
    lit: bool = False


class ChartTable(Value, frozen=True):
    title: str
    dice: str
    rows: tuple[ChartRow, ...]

    @property
    def nearby(self) -> tuple[ChartRow, ...]:
        """The first lit row between its neighbours, for a small screen."""
        lit = next((place for place, row in enumerate(self.rows) if row.lit), None)
        return () if lit is None else self.rows[max(0, lit - 1) : lit + 2]


def tables_for(
    state: State, sequence: Aftermath, fresh: Sequence[Outcome], *, hidden: bool
) -> list[ChartTable]:
    """Those of what was just rolled, or else of what is to be rolled next."""
    last = next((outcome for outcome in reversed(fresh) if outcome.chart), None)
    if (sequence.search and not hidden) or last is None:
        job = next_job(state, sequence)
        secret = hidden and (job is None or STEP_OF[job] not in OPEN_STEPS)
        return _exploration(state, ()) if secret else _coming(state, sequence)
    match last.chart:
        case Chart.HERO_INJURIES | Chart.HENCHMAN_INJURIES:
            return _injuries(state, fresh)
        case Chart.SHARDS:
            return _exploration(state, last.faces)
        case Chart.PRICES:
            return [_prices(state, sequence.warband, last.roll), *_accounts(state, sequence)]
        case _:
            return _advances(state, {o.chart: o.roll for o in fresh if o.chart})


def _coming(state: State, sequence: Aftermath) -> list[ChartTable]:
    match next_job(state, sequence):
        case Job.MUTINY | Job.INJURY | Job.AFTER_EFFECTS | Job.SUSPICION:
            return _injuries(state, ())
        case Job.EXPERIENCE | Job.HEIR:
            return _experience(state)
        case Job.ADVANCE:
            return _advances(state, {})
        case Job.EXPLORE | Job.KEEP_DICE:
            return _exploration(state, ())
        case Job.SALE | Job.RANSOM:
            return [_prices(state, sequence.warband, 0), *_accounts(state, sequence)]
        case _:
            return _accounts(state, sequence)


def _span(text: str) -> str:
    return text.replace("-", "–")


def _injuries(state: State, fresh: Sequence[Outcome]) -> list[ChartTable]:
    table = INJURIES.read(state)
    lost = table.henchman_lost_on

    def rows(own: Chart, spans: list[tuple[str, str]]) -> tuple[ChartRow, ...]:
        lit = [outcome.roll for outcome in fresh if outcome.chart is own]
        return tuple(
            ChartRow(_span(on), name, any(covers(on, r) for r in lit)) for on, name in spans
        )

    heroes = rows(Chart.HERO_INJURIES, [(row.on, row.name) for row in table.heroes])
    spans = [(f"1-{lost}", "Dead"), (f"{lost + 1}-6", "Full Recovery")]
    henchmen = rows(Chart.HENCHMAN_INJURIES, spans)
    return [ChartTable("Heroes' injuries", "D66", heroes), ChartTable("Henchmen", "D6", henchmen)]


def _accounts(state: State, sequence: Aftermath) -> list[ChartTable]:
    entries = ledger_of(state, sequence)
    gold = [ChartRow(signed(e.gold), e.reason) for e in entries if e.gold]
    shards = [ChartRow(signed(e.shards), e.reason) for e in entries if e.shards]
    both = (("Gold", "gc", gold[-10:]), ("Wyrdstone", "shards", shards[-4:]))
    return [
        ChartTable(title, unit, (*rows,) or (ChartRow("", "None in these steps"),))
        for title, unit, rows in both
    ]


def _experience(state: State) -> list[ChartTable]:
    table = ADVANCES.read(state)
    earned = (
        ChartRow(f"+{table.survived}", "Each survivor"),
        ChartRow(f"+{table.winning_leader}", "The winning leader"),
        ChartRow(f"+{table.enemy_felled}", "A hero, for each enemy felled"),
    )
    gaps = (
        ChartRow(f"+{xp}", f"Outrated by {gap} or more") for xp, gap in enumerate(table.underdog, 1)
    )
    return [ChartTable("Experience", "XP", earned), ChartTable("Underdogs", "XP", tuple(gaps))]


def _advances(state: State, rolled: dict[Chart, int]) -> list[ChartTable]:
    table = ADVANCES.read(state)
    both = (
        ("Heroes' advances", table.heroes, rolled.get(Chart.HERO_ADVANCES, 0)),
        ("Henchmen's advances", table.henchmen, rolled.get(Chart.HENCHMAN_ADVANCES, 0)),
    )
    return [
        ChartTable(
            title,
            "2D6",
            tuple(ChartRow(_span(r.on), row_title(r), covers(r.on, roll)) for r in rows),
        )
        for title, rows, roll in both
    ]


def _exploration(state: State, faces: Sequence[int]) -> list[ChartTable]:
    table, multiple = EXPLORATION.read(state), multiple_in(faces)
    ends = [*(f"–{least - 1}" for least in table.shards[1:]), "+"]
    found = table.shards_for(sum(faces))
    shards = (
        ChartRow(f"{least}{end}", counted(number, "shard"), number == found)
        for number, (least, end) in enumerate(zip(table.shards, ends, strict=False), 1)
    )
    size = len(multiple) or 2
    places = (
        ChartRow(p.dice, p.name, p.dice == multiple) for p in table.places if len(p.dice) == size
    )
    return [
        ChartTable("Wyrdstone found", "Total", tuple(shards)),
        ChartTable({2: "Doubles", 3: "Triples"}.get(size, f"{size} of a kind"), "", tuple(places)),
    ]


def _prices(state: State, warband: str, sold: int) -> ChartTable:
    most = len(TRADE.read(state).wyrdstone)
    rows = (
        ChartRow(
            f"{n}{'+' * (n == most)}",
            f"{wyrdstone_price(state, warband, n)} gc",
            n == min(sold, most),
        )
        for n in range(1, most + 1)
    )
    return ChartTable(
        "Wyrdstone prices", counted(mouths_to_feed(state, warband), "warrior"), tuple(rows)
    )
