"""The one interpreter of effects, for the battle and for the post-battle sequence.

It follows whatever only decides what comes next. The rest is carried out by its caller.
"""

from collections.abc import Callable
from typing import Protocol, TypeVar

from app.engine.content import effects as fx
from app.engine.dice.expressions import Roll
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import Warrior
from app.engine.warbands.roster import warband_flags
from app.engine.warbands.trials import Verdict


class EffectScene(Protocol):
    """Whom some effects befall, and where they are told."""

    @property
    def play(self) -> Play: ...
    @property
    def warband(self) -> str: ...
    @property
    def warrior(self) -> Warrior | None: ...
    @property
    def title(self) -> str: ...
    @property
    def name(self) -> str:
        """The model's, or "" if they befall a whole warband."""

    def roll(self, dice: str, purpose: str) -> Roll: ...
    def say(self, text: str) -> None: ...
    def test(self, characteristic: str, modifier: int = 0, fumble_on: int = 0) -> Verdict: ...


S = TypeVar("S", bound=EffectScene)


def interpret(scene: S, effects: fx.Effects, carry_out: Callable[[fx.Effect, S], None]) -> None:
    for effect in effects:
        if isinstance(effect, fx.Branch):
            interpret(scene, _follow(effect, scene), carry_out)
        else:
            carry_out(effect, scene)


def _follow(effect: fx.Branch, scene: EffectScene) -> fx.Effects:
    match effect:
        case fx.Say():
            measured = scene.roll(effect.measure, effect.text.replace("{}", effect.measure)).total
            scene.say(f"{scene.name} {effect.text.replace('{}', str(measured))}.".lstrip())
            return ()
        case fx.RollOn():
            return _roll_on(effect, scene)
        case fx.Chance():
            if scene.roll("D6", f"Is there {effect.of}? {effect.needs}+").total >= effect.needs:
                return effect.then
            scene.say(f"No sign of {effect.of} ({effect.needs}+).")
            return ()
        case fx.Check():
            verdict = scene.test(effect.of, effect.modifier, effect.fumble_on)
            if effect.fumble_on and verdict.total == effect.fumble_on:
                return effect.fumbled
            return effect.passed if verdict.passed else effect.failed
        case fx.Repeat():
            return effect.then * scene.roll(effect.times, f"{scene.title}: how many?").total
        case fx.IfScarred():
            if not scene.warrior:
                return ()
            scarred = any(injury.id == effect.id for injury in scene.warrior.injuries)
            return effect.then if scarred else effect.otherwise
        case fx.IfCarrying():
            return (
                effect.then
                if scene.warrior and scene.warrior.carries(effect.id)
                else effect.otherwise
            )
        case fx.Choose():
            options = [Option(str(place), way.label) for place, way in enumerate(effect.ways)]
            way = effect.ways[int(scene.play.choose(effect.prompt, options, by=scene.warband))]
            if not way.then:
                scene.say(f"{way.label}.")
            return way.then
        case fx.ByWarband():
            flags = warband_flags(scene.play, scene.warband) if scene.warband else frozenset()
            rules = list_of(scene.play, scene.warband) if scene.warband else None
            kinds = {rules.id, *rules.traits} if rules else set()
            cases = (c.then for c in effect.cases if flags & set(c.flags) or kinds & set(c.kinds))
            return next(cases, effect.otherwise)


def _roll_on(effect: fx.RollOn, scene: EffectScene) -> fx.Effects:
    roll = scene.roll(effect.dice, effect.purpose)
    if effect.double and len(set(roll.faces)) == 1:
        return effect.double
    pay = (fx.Gold(dice=str(roll.total * effect.pays)),) if effect.pays else ()
    row = next((row for row in effect.rows if fx.covers(row.on, roll.total)), fx.Row(on="0"))
    if row.text or not (pay or row.then):
        scene.say(row.text or "Nothing comes of it.")
    return (*pay, *row.then)
