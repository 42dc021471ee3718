"""The plain tests that many rules call for: a characteristic on a D6, Leadership on 2D6."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import product

from app.engine.battle.combat.combatants import ORDINARY, combatant
from app.engine.battle.combat.edges import Feat
from app.engine.battle.effect import hindrances_to
from app.engine.battle.events import Noted
from app.engine.battle.records import Fighter
from app.engine.battle.spent import use_once
from app.engine.content.flags import Flag
from app.engine.play import Play
from app.engine.state import State

_IN_FULL = {"S": "Strength", "T": "Toughness", "I": "Initiative"}
_REROLLS = ((Flag.BLESSED_SIGHT, None), ("rope-and-hook", "climb"), ("sea-legs", "edge"))


def passes_characteristic(face: int, value: int) -> bool:
    return face <= value and face != 6


@dataclass(frozen=True)
class Trial:
    """One model's characteristic test, with all that bears on it."""

    fighter: Fighter
    name: str
    value: int
    tries: int
    counted: tuple[str, ...]

    @property
    def chance(self) -> Fraction:
        passes = sum(passes_characteristic(face, self.value) for face in range(1, 7))
        return 1 - Fraction(6 - passes, 6) ** self.tries

    @property
    def words(self) -> str:
        counted = f" ({', '.join(self.counted)})" if self.counted else ""
        return f"{self.name} {self.value}{counted}"

    def roll(self, play: Play, fatal: int = 0) -> tuple[int, bool]:
        """The last die, and whether it passed. A `fatal` face fails whatever the value."""
        purpose = f"{self.fighter.name} tests {self.name}, {min(5, self.value)} or less"
        for _ in range(self.tries):
            face = play.roll("D6", purpose, by=self.fighter.warband).total
            passed = passes_characteristic(face, self.value) and face != fatal
            _report(play, self.fighter, passed, f"{self.name} test")
            if passed:
                break
        return face, passed


def trial(
    state: State, fighter: Fighter, name: str, feat: Feat | None = None, modifier: int = 0
) -> Trial:
    model = combatant(state, fighter)
    changes = {
        each.name: each.initiative_tests
        for each in hindrances_to(state, fighter)
        if name == "I" and each.initiative_tests and (feat in each.feats or not each.feats)
    }
    if Flag.LOST_HEIRLOOM in model.rules:
        changes[model.rules[Flag.LOST_HEIRLOOM]] = -1
    if feat == "climb":
        changes |= {g.main.name: 1 for g in model.grips if "fighting-claws" in g.main.ids}
    aids = [model.rules[id_] for id_, on in _REROLLS if id_ in model.rules and on in (None, feat)]
    counted = [f"{cause} {'+' if by > 0 else '−'}{abs(by)}" for cause, by in changes.items()]
    counted += [f"a re-roll from {aid}" for aid in aids[:1]]
    value = model.profile.figure(name) + sum(changes.values()) + modifier
    return Trial(fighter, _IN_FULL[name], value, 2 if aids else 1, tuple(counted))


def leadership_of(fighter: Fighter) -> int:
    return (fighter.profile or ORDINARY).Ld - (Flag.LOST_HEIRLOOM in fighter.flags)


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
    leadership = leadership_of(fighter) if leadership is None else leadership
    passed = Flag.AUTO_PASS_LD in fighter.flags or relic_passes(play, fighter)
    if not passed:
        purpose = f"{fighter.name} tests {test}, {leadership} or less"
        passed = throw_for_leadership(play, fighter, purpose) <= leadership
    _report(play, fighter, passed, f"{test} test")
    return passed


def _report(play: Play, fighter: Fighter, passed: bool, test: str) -> None:
    play.report(Noted(text=f"{fighter.name} {'passes' if passed else 'fails'} the {test}."))
