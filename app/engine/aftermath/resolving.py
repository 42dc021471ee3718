"""Carrying out a table's effects. Those that only decide what follows are here."""

from functools import singledispatch
from importlib import import_module

from app.engine.aftermath import effects as fx
from app.engine.aftermath.progress import fielded, is_fit, side_in
from app.engine.aftermath.records import Aftermath
from app.engine.aftermath.scene import Scene
from app.engine.dice.questions import Option
from app.engine.state import State
from app.engine.warbands.profiles import profile_of
from app.engine.warbands.records import Rank, Warrior
from app.engine.warbands.roster import heroes_of, leader_of, warband_flags, warriors_of

NOBODY = "nobody"
COMMON_LEADERSHIP = 7


def resolve(scene: Scene, effects: fx.Effects) -> None:
    # These two carry out the other effects, and need this module to do so.
    for module in ("finds", "harms"):
        import_module(f"{__package__}.{module}")
    for effect in effects:
        apply(effect, scene)


@singledispatch
def apply(effect: fx.Effect, scene: Scene) -> None:
    raise TypeError(f"Nothing carries out {effect!r}")


def as_option(scene: Scene, warrior: Warrior) -> Option:
    profile = profile_of(scene.play, warrior)
    figures = f" · T{profile.T} I{profile.I} Ld{profile.Ld}" if profile else ""
    return Option(warrior.id, warrior.name, f"{warrior.type_name}{figures} · {warrior.xp} XP")


def characteristic(scene: Scene, name: str, tester: Warrior | None = None) -> int:
    """The warrior's figure. The player gives it for one who has no profile."""
    warrior = tester or scene.warrior
    profile = profile_of(scene.play, warrior) if warrior else None
    if profile:
        return profile.figure(name)
    who = warrior.name if warrior else f"the leader of {scene.band.name}"
    usual = COMMON_LEADERSHIP if name == "Ld" else 3
    prompt = f"What is the {name} of {who}?"
    return scene.play.number(prompt, 1, 10, suggested=usual, by=scene.warband)


def passes(scene: Scene, name: str, *, modifier: int = 0, tester: Warrior | None = None) -> bool:
    """Leadership is tested on 2D6. Anything else is tested on one die, where a 6 always fails."""
    tester = tester or scene.warrior
    needs = characteristic(scene, name, tester) + modifier
    who = tester.name if tester else "The leader"
    total = scene.roll("2D6" if name == "Ld" else "D6", f"{who}: {name} test on {needs}").total
    passed = total <= needs and (name == "Ld" or total < 6)
    verdict = "passes" if passed else "fails"
    scene.say(f"{who} {verdict} the {name} test: {total} against {needs}.")
    return passed


def led(scene: Scene) -> Scene:
    """The scene about the leader, or about whoever stands first on a roster that has none."""
    first = leader_of(scene.play, scene.warband) or next(
        iter(warriors_of(scene.play, scene.warband)), None
    )
    return scene.about(first) if first else scene.on_behalf_of(scene.warband)


def explorers(state: State, sequence: Aftermath) -> list[Warrior]:
    """The heroes who go out into the ruins. After a truce without a fight, that is all the fit."""
    side = side_in(state, sequence)
    present = fielded(state, side) if side.fielded else heroes_of(state, sequence.warband)
    return [
        hero
        for hero in present
        if hero.rank is Rank.HERO and is_fit(sequence, hero) and hero.id not in sequence.terms.away
    ]


def _at_hand(scene: Scene) -> list[Warrior]:
    sequence = scene.sequence
    if sequence is None or sequence.warband != scene.warband:
        return [hero for hero in heroes_of(scene.play, scene.warband) if not hero.misses]
    return explorers(scene.play, sequence)


@apply.register
def _roll(effect: fx.RollOn, scene: Scene) -> None:
    roll = scene.roll(effect.dice, effect.purpose)
    if effect.double and len(set(roll.faces)) == 1:
        resolve(scene, effect.double)
        return
    if effect.pays:
        scene.gain_gold(roll.total * effect.pays)
    row = next((row for row in effect.rows if fx.covers(row.on, roll.total)), None)
    if row and row.text:
        scene.say(row.text)
    if row and row.then:
        resolve(scene, row.then)
    elif not effect.pays and not (row and row.text):
        scene.say("Nothing comes of it.")


@apply.register
def _chance(effect: fx.Chance, scene: Scene) -> None:
    if scene.roll("D6", f"Is there {effect.of}? {effect.needs}+").total >= effect.needs:
        resolve(scene, effect.then)
    else:
        scene.say(f"No sign of {effect.of} ({effect.needs}+).")


@apply.register
def _check(effect: fx.Check, scene: Scene) -> None:
    resolve(scene, effect.passed if passes(scene, effect.of) else effect.failed)


@apply.register
def _repeat(effect: fx.Repeat, scene: Scene) -> None:
    for _ in range(scene.roll(effect.times, f"{scene.title}: how many?").total):
        resolve(scene, effect.then)


@apply.register
def _if_scarred(effect: fx.IfScarred, scene: Scene) -> None:
    if warrior := scene.warrior:
        scarred = any(injury.id == effect.id for injury in warrior.injuries)
        resolve(scene, effect.then if scarred else effect.otherwise)


@apply.register
def _choose(effect: fx.Choose, scene: Scene) -> None:
    options = [Option(str(place), way.label) for place, way in enumerate(effect.ways)]
    way = effect.ways[int(scene.play.choose(effect.prompt, options, by=scene.warband))]
    if not way.then:
        scene.say(f"{way.label}.")
    resolve(scene, way.then)


@apply.register
def _by_warband(effect: fx.ByWarband, scene: Scene) -> None:
    flags = warband_flags(scene.play, scene.warband)
    case = next((case for case in effect.cases if not flags.isdisjoint(case.flags)), None)
    resolve(scene, case.then if case else effect.otherwise)


@apply.register
def _on_hero(effect: fx.OnHero, scene: Scene) -> None:
    heroes = list(heroes_of(scene.play, scene.warband)) if effect.anyone else _at_hand(scene)
    options = [as_option(scene, hero) for hero in heroes]
    if effect.optional or not options:
        options.insert(0, Option(NOBODY, "Nobody"))
    chosen = scene.play.choose(effect.prompt, options, by=scene.warband)
    if chosen == NOBODY:
        scene.say(f"{effect.prompt} Nobody.")
    else:
        resolve(scene.about(scene.play.get(Warrior, chosen)), effect.then)


@apply.register
def _on_leader(effect: fx.OnLeader, scene: Scene) -> None:
    resolve(led(scene), effect.then)
