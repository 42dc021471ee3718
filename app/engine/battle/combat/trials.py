"""The plain tests that many rules call for: a characteristic on a D6, Leadership on 2D6."""

from fractions import Fraction
from itertools import product

from app.engine.battle.combat.combatants import ORDINARY
from app.engine.battle.combat.spent import use_once
from app.engine.battle.events import Noted
from app.engine.battle.happenings.deck import happening_now
from app.engine.battle.records import Fighter
from app.engine.content.flags import Flag
from app.engine.play import Play
from app.engine.state import State

_IN_FULL = {"S": "Strength", "T": "Toughness", "I": "Initiative"}


def passes_characteristic(face: int, value: int) -> bool:
    return face <= value and face != 6


def characteristic(state: State, fighter: Fighter, name: str) -> int:
    """What a test is taken against, in the present weather."""
    happening = happening_now(state, fighter.battle)
    hindrance = happening.initiative_tests if happening and name == "I" else 0
    return (fighter.profile or ORDINARY).figure(name) + hindrance


def characteristic_chance(value: int) -> Fraction:
    return Fraction(sum(passes_characteristic(face, value) for face in range(1, 7)), 6)


def roll_characteristic(
    play: Play, fighter: Fighter, name: str, *, modifier: int = 0, fatal: int = 0
) -> tuple[int, bool]:
    """The die, and whether it passed. A `fatal` face fails whatever the value."""
    value = characteristic(play, fighter, name) + modifier
    purpose = f"{fighter.name} tests {_IN_FULL[name]}, {min(5, value)} or less"
    face = play.roll("D6", purpose, by=fighter.warband).total
    passed = passes_characteristic(face, value) and face != fatal
    _report(play, fighter, passed, f"{_IN_FULL[name]} test")
    return face, passed


def _leadership_dice(fighter: Fighter) -> int:
    return 3 if Flag.COLD_BLOODED in fighter.flags else 2


def _lowest_two(faces: tuple[int, ...]) -> int:
    return sum(sorted(faces)[:2])


def leadership_chance(fighter: Fighter, leadership: int) -> Fraction:
    if Flag.AUTO_PASS_LD in fighter.flags:
        return Fraction(1)
    throws = list(product(range(1, 7), repeat=_leadership_dice(fighter)))
    return Fraction(sum(_lowest_two(faces) <= leadership for faces in throws), len(throws))


def throw_for_leadership(play: Play, fighter: Fighter, purpose: str) -> int:
    dice = f"{_leadership_dice(fighter)}D6"
    return _lowest_two(play.roll(dice, purpose, by=fighter.warband).faces)


def relic_passes(play: Play, fighter: Fighter) -> bool:
    """Only the players know whether an earlier test was taken without the tracker."""
    prompt = f"{fighter.name} has a holy relic. Is this the model's first Leadership test?"
    return use_once(play, fighter, "holy-relic") and play.confirm(
        prompt, "Yes, it passes", "No, roll", by=fighter.warband
    )


def roll_leadership(play: Play, fighter: Fighter, test: str, leadership: int | None = None) -> bool:
    """Against the model's own Leadership, unless another is given."""
    leadership = (fighter.profile or ORDINARY).Ld if leadership is None else leadership
    passed = Flag.AUTO_PASS_LD in fighter.flags or relic_passes(play, fighter)
    if not passed:
        purpose = f"{fighter.name} tests {test}, {leadership} or less"
        passed = throw_for_leadership(play, fighter, purpose) <= leadership
    _report(play, fighter, passed, f"{test} test")
    return passed


def _report(play: Play, fighter: Fighter, passed: bool, test: str) -> None:
    play.report(Noted(text=f"{fighter.name} {'passes' if passed else 'fails'} the {test}."))
