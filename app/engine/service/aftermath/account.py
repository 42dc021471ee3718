"""The account of a sequence: its battle, a card for each roll, and the warband before and after."""

from collections.abc import Sequence

from app.engine.aftermath.progress import battle_of
from app.engine.aftermath.records import Aftermath, Outcome, OutcomeLine, RosterSnapshot, Tone
from app.engine.aftermath.summary import Change, added, changes
from app.engine.content.profile import CHARACTERISTICS
from app.engine.service.aftermath.steps import STEP_ICONS
from app.engine.service.roster.cards import Cell, cells_of
from app.engine.state import State, Value
from app.engine.warbands.records import Warband, Warrior
from app.engine.wording import counted, listed

__all__ = ["Change", "Comparison", "FigureChange", "OutcomeLine", "RollCard", "Tone"]


class RollCard(Value, frozen=True, kw_only=True):
    """A roll and what came of it, or the battle that a sequence follows."""

    title: str
    subject: str
    icon: str
    """Shown where it has no dice."""
    text: str = ""
    faces: tuple[int, ...] = ()
    lines: tuple[OutcomeLine, ...] = ()
    fresh: bool = False
    """Made by the last action."""
    opening: bool = False
    role: str = ""
    cells: tuple[Cell, ...] = ()
    """On a fresh card, the profile of the warrior whom it befell."""

    @property
    def characteristics(self) -> tuple[Cell, ...]:
        return tuple(cell for cell in self.cells if cell.name in CHARACTERISTICS)

    @property
    def fatal(self) -> bool:
        return any(line.tone is Tone.FATAL for line in self.lines)


class FigureChange(Value, frozen=True):
    name: str
    icon: str
    before: int
    after: int
    ink: str = ""
    """Its material, if it has one: "gold" or "wyrdstone"."""


class Comparison(Value, frozen=True, kw_only=True):
    """The warband before and after."""

    figures: tuple[FigureChange, ...]
    roster: tuple[Change, ...]
    stash: str


def opening_card(state: State, sequence: Aftermath) -> RollCard:
    """The battle, as this warband saw it."""
    card = RollCard(
        title="The market opens",
        subject=sequence.title,
        icon="scales",
        text="Advances, one sale of wyrdstone, upkeep and the market, until the next battle.",
        opening=True,
    )
    result, warband = battle_of(state, sequence), sequence.warband
    if result is None:
        return card
    side = result.side(warband)
    foes = [id_ for id_ in result.setup.sides if id_ != warband]
    names = listed([band.name for id_ in foes if (band := state.find(Warband, id_))])
    title, icon = ("A truce", "shaking-hands") if result.truce else ("A draw", "crossed-swords")
    if result.winners:
        lost = ("Routed", "run") if side.routed else ("Defeat", "skull-crossed-bones")
        title, icon = ("Victory", "laurels") if warband in result.winners else lost
    down = [blow for blow in result.takedowns if blow.victim.warband == warband]
    theirs = sum(blow.victim.warband in foes for blow in result.takedowns)
    text = f"Against {names}: {len(down)} of {len(side.fielded)} out of action, to their {theirs}."
    loot = [
        *([counted(side.shards, "shard")] if side.shards else []),
        *([f"{side.gold} gc"] if side.gold else []),
        *(item.replace("-", " ") for item in side.items),
    ]
    lines = [OutcomeLine(text=f"Carried off: {listed(loot)}.", tone=Tone.GOOD)] if loot else []
    if down:
        fallen = (f"{b.victim.name}, by {b.by.name}" if b.by else b.victim.name for b in down)
        lines.append(OutcomeLine(text=f"Fell: {'; '.join(fallen)}.", tone=Tone.BAD))
    return card.but(title=title, icon=icon, text=text, lines=tuple(lines))


def last_action(outcomes: Sequence[Outcome]) -> Sequence[Outcome]:
    starts = [place for place, outcome in enumerate(outcomes) if not outcome.follows]
    return outcomes[starts[-1] if starts else 0 :]


def outcome_card(state: State, outcome: Outcome, *, fresh: bool) -> RollCard:
    warrior = state.find(Warrior, outcome.warrior) if fresh else None
    own = outcome.subject == state.get(Warband, outcome.warband).name
    return RollCard(
        title=outcome.title,
        subject="" if own else outcome.subject,
        icon=STEP_ICONS[outcome.step],
        text=outcome.text,
        faces=outcome.faces,
        lines=outcome.lines,
        fresh=fresh,
        role=warrior.type_name if warrior and not own else "",
        cells=cells_of(state, warrior) if warrior and not own else (),
    )


def comparison(
    state: State, warband: str, before: RosterSnapshot, after: RosterSnapshot, *, hidden: bool
) -> Comparison:
    was, now = before.tally, after.tally
    figures = (
        FigureChange("Treasury", "two-coins", was.gold, now.gold, "gold"),
        FigureChange("Wyrdstone", "crystal-growth", was.shards, now.shards, "wyrdstone"),
        FigureChange("Rating", "laurels", was.rating, now.rating),
        FigureChange("Models", "three-friends", was.models, now.models),
    )
    gained = added(before.stash, after.stash)
    return Comparison(
        figures=figures[2:] if hidden else figures,
        roster=tuple(changes(state, warband, before, after)),
        stash=f"New in the stash: {', '.join(gained)}." if gained and not hidden else "",
    )
