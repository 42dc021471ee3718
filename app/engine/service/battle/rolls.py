"""What the sheets that roll share, and the simplest of them: the dice tray."""

from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import Any

from app.engine.battle.combat.combatants import Combatant
from app.engine.battle.events import Noted
from app.engine.battle.records import Battle, Condition, Fighter
from app.engine.dice.expressions import parse_dice
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.events import Rolled
from app.engine.play import Play
from app.engine.service.battle.parts import Pick, badge_of_model, wounded_cells
from app.engine.service.commands import Call, command
from app.engine.service.offers import Address, Badge, Offer, Page
from app.engine.service.pages import Look, page
from app.engine.service.roster.cards import Cell
from app.engine.state import State, Value
from app.engine.warbands.rollers import counted_words

_USUAL = ("D3", "D6", "2D6", "3D6", "D66")


def percentage(chance: Fraction) -> str:
    """To one decimal, but never rounded to a certainty or an impossibility."""
    if chance.denominator == 1:
        return f"{100 * chance}%"
    figure = f"{float(100 * chance):.1f}"
    return {"0.0": "<0.1", "100.0": ">99.9"}.get(figure, figure) + "%"


class Reckoning(Value, frozen=True):
    """What a roll counts, and what it leaves to the players."""

    counted: str
    uncounted: str
    complete: bool


def reckoning(counted: Sequence[str], uncounted: str) -> Reckoning:
    return Reckoning(
        counted_words(counted), uncounted or "Nothing is left uncounted.", not uncounted
    )


class Chosen(Value, frozen=True, kw_only=True):
    """A model that rolls or is rolled against."""

    role: str
    badge: Badge
    cells: tuple[Cell, ...]
    who: Pick
    grip: Pick | None = None


def chosen(
    state: State, role: str, model: Combatant, among: Iterable[Fighter], to: Address[Any], name: str
) -> Chosen:
    """A model that has just fallen stays on the list until another is chosen."""
    fighter, among = model.fighter, list(among)
    among = among if fighter in among else [fighter, *among]
    sides_with = Counter(called for called, _ in {(each.name, each.warband) for each in among})

    def option(each: Fighter) -> Option:
        side, twin = badge_of_model(state, each).name, sides_with[each.name] > 1
        return Option(each.id, f"{each.name} ({side})" if twin else each.name, side)

    standing = fighter.condition is Condition.STANDING
    return Chosen(
        role=role if standing else f"{role} · {fighter.condition}",
        badge=badge_of_model(state, fighter),
        cells=wounded_cells(fighter, model.profile)[1:],
        who=Pick(title=role, name=name, value=fighter.id, options=tuple(map(option, among)), to=to),
    )


class Throw(Value, frozen=True, kw_only=True):
    """What lies in the tray."""

    faces: tuple[int, ...]
    sides: int
    total: int
    name: str
    is_direction: bool = False


def _last_throw(play: Play) -> Throw:
    roll = next(event for event in reversed(play.events) if isinstance(event, Rolled))
    return Throw(faces=roll.faces, sides=roll.sides, total=roll.total, name=roll.purpose)


def roll_in_tray(play: Play, battle: str, dice: str) -> Throw:
    if not parse_dice(dice).number:
        raise Refusal(f"{dice!r} has no dice in it. Write it like D6, 2D6+3 or D6x10.")
    name = dice.replace(" ", "").upper()
    with play.scope(battle=battle):
        play.report(Noted(text=f"{name} comes to {play.roll(dice, name).total}."))
    return _last_throw(play)


def roll_scatter(play: Play, battle: str) -> Throw:
    """One of twelve directions, with 12 towards the first player's far edge."""
    with play.scope(battle=battle):
        hour = play.roll("D12", "Scatter").total
        play.report(Noted(text=f"It scatters towards {hour} o'clock."))
    return _last_throw(play).but(name="o'clock", is_direction=True)


ROLL = command(roll_in_tray, about=Battle, occasion=["battle"])
SCATTER = command(roll_scatter, about=Battle)


class TrayPage(Page, frozen=True, kw_only=True):
    usual: tuple[Offer, ...]
    typed: Call[Throw]
    """It lacks its `dice`."""


@page(about=Battle)
def tray_page(look: Look, battle: str) -> TrayPage:
    usual = (Offer(dice, ROLL(battle, dice)) for dice in _USUAL)
    return TrayPage(
        title="Dice tray",
        note="Type any roll, such as 5D6 or D3+2. Scatter's 12 is the first player's far edge.",
        lane=look.state.get(Battle, battle).lane,
        usual=(*usual, Offer("Scatter", SCATTER(battle))),
        typed=ROLL.begun(battle=battle),
    )
