"""Carrying out effects during a battle. What concerns a roster waits for the battle's end."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import (
    bring_creatures,
    fighter_options,
    set_presence,
)
from app.engine.battle.handover import Award, Sequel
from app.engine.battle.interpreter import interpret
from app.engine.battle.lasting import OF_A_SPELL, InForce, begin_lasting, end_lasting
from app.engine.battle.records import Condition, Fighter, Presence, fighters_of, in_play, side_of
from app.engine.battle.rollers import roller_of, take_trial
from app.engine.battle.windfalls import Windfall, keep_windfall
from app.engine.battle.wounds import harm, heal
from app.engine.content import effects as fx
from app.engine.content.lists import Rank
from app.engine.dice.expressions import Roll
from app.engine.dice.questions import THE_TABLE
from app.engine.play import Play
from app.engine.state import NOBODY
from app.engine.warbands.gear import found_gear
from app.engine.warbands.records import Warrior
from app.engine.warbands.trials import Verdict, trial
from app.engine.wording import listed

MOST_SUMMONED = 40


@dataclass
class SceneReport:
    """What came of a scene."""

    said: list[str] = field(default_factory=list)
    ended: bool = False
    """An `end` effect was reached."""


@dataclass(frozen=True)
class TableScene:
    play: Play
    battle: str
    title: str
    """The name of the cause: a spell, a happening, an objective."""
    warband: str = NOBODY
    fighter_id: str = NOBODY
    source: str = ""
    """The cause's id, which marks what it leaves in force."""
    by: str = NOBODY
    """The fighter who caused it, and is credited with whom it fells."""
    quiet: bool = False
    """What it says stays out of the battle's highlights."""
    account: SceneReport = field(default_factory=SceneReport)
    wards: Callable[[Sequence[Fighter]], Sequence[Fighter]] | None = None
    """Of some models that it is aimed at, those that have no protection from it."""

    @property
    def causer(self) -> Fighter | None:
        return self.play.find(Fighter, self.by)

    @property
    def asked(self) -> str:
        """The warband that says whom it touches, or `THE_TABLE`."""
        return self.causer.warband if self.causer else THE_TABLE

    def reaches(self, models: Sequence[Fighter]) -> Sequence[Fighter]:
        return self.wards(models) if self.wards else models

    @property
    def fighter(self) -> Fighter | None:
        return self.play.find(Fighter, self.fighter_id)

    @property
    def warrior(self) -> Warrior | None:
        return self.play.find(Warrior, self.fighter.warrior) if self.fighter else None

    @property
    def name(self) -> str:
        return self.fighter.name if self.fighter else ""

    def about(self, fighter: Fighter) -> "TableScene":
        return replace(self, warband=fighter.warband, fighter_id=fighter.id)

    def roll(self, dice: str, purpose: str) -> Roll:
        return self.play.roll(dice, purpose, by=self.warband)

    def say(self, text: str) -> None:
        self.play.report((Noted if self.quiet else Highlight)(text=text, battle=self.battle))
        self.account.said.append(text)

    def test(self, characteristic: str, modifier: int = 0, fumble_on: int = 0) -> Verdict:
        if self.fighter is None:
            return Verdict(passed=False)
        test = trial(roller_of(self.play, self.fighter), characteristic, modifier=modifier)
        return take_trial(self.play, test, fatal=fumble_on)


def resolve_at_table(scene: TableScene, effects: fx.Effects) -> SceneReport:
    with scene.play.scope(battle=scene.battle):
        interpret(scene, effects, _carry_out)
    return scene.account


def _carry_out(effect: fx.Effect, scene: TableScene) -> None:
    play, fighter = scene.play, scene.fighter
    if isinstance(effect, fx.OnModels):
        models = _models(effect, scene)
        if not models:
            play.report(Noted(text="Nobody is affected."))
        # No protection from spells holds a model up.
        falling = all(isinstance(each, fx.Fall) for each in effect.then)
        kindly = falling or effect.among == "friends" or effect.who == "causer"
        for model in models if kindly else scene.reaches(models):
            interpret(scene.about(model), effect.then, _carry_out)
    elif isinstance(effect, fx.End):
        scene.account.ended |= not effect.name
        for held in play.where(InForce, battle=scene.battle, source=scene.source, by=scene.by):
            named = not effect.name or effect.name == held.effect.name
            if named and (held.fighter == scene.fighter_id or not effect.here):
                end_lasting(play, held.id)
    elif isinstance(effect, fx.Dispel):
        for held in play.where(InForce, battle=scene.battle):
            if held.source.startswith(OF_A_SPELL):
                end_lasting(play, held.id)
    elif isinstance(effect, fx.InBattle):
        if fighter and (fighter.in_play or (isinstance(effect, fx.Heal) and effect.stands)):
            _befall(effect, scene, fighter)
    elif scene.warband and not (
        fighter and fighter.condition is Condition.OUT and _is_loot(effect)
    ):
        keep_windfall(play, scene.battle, _windfall(effect, scene))


def _is_loot(effect: fx.Effect) -> bool:
    """A model that is out of action picks nothing up."""
    return isinstance(effect, fx.Gold | fx.Shards | fx.FindItem)


def _befall(effect: fx.InBattle, scene: TableScene, fighter: Fighter) -> None:
    play = scene.play
    match effect:
        case _ if isinstance(effect, fx.Harming):
            _harm(effect, scene, fighter)
        case fx.Heal():
            heal(play, effect, fighter)
        case fx.LeaveTable():
            set_presence(play, fighter.id, Presence.FLED if effect.lost else Presence.LEFT)
        case fx.Lasting(wastes=True) if (
            roller_of(play, fighter).profile.figure("T") <= -effect.changes.T
        ):
            _harm(fx.Fell(condition="out of action"), scene, fighter)
        case fx.Lasting():
            named = effect.but(name=effect.name or scene.title)
            begin_lasting(play, fighter.id, named, source=scene.source, by=scene.by)
        case fx.IfKind():
            fits = not roller_of(play, fighter).kinds.isdisjoint(effect.kinds)
            interpret(scene, effect.then if fits else effect.otherwise, _carry_out)
        case fx.Contest():
            interpret(scene, effect.then if _overcome(effect, scene, fighter) else (), _carry_out)
        case fx.Summon():
            _summon(effect, scene)


def _harm(
    effect: fx.Harming, scene: TableScene, victim: Fighter, struck: tuple[str, ...] = ()
) -> None:
    if not harm(scene.play, effect, victim, scene.causer, spell=scene.wards is not None):
        return
    if isinstance(effect, fx.Wound):
        interpret(scene, effect.then, _carry_out)
    elif isinstance(effect, fx.Hits) and effect.leaps and isinstance(effect.strength, int):
        struck, weaker = (*struck, victim.id), effect.but(strength=effect.strength - 1)
        left = [m for m in in_play(scene.play, scene.battle) if m.id not in struck]
        ask = f'{scene.title}: who is nearest to {victim.name}, if within {effect.leaps}"?'
        for model in _ticked(scene, ask, left, 0, 1) if effect.strength > 1 else ():
            leaps = scene.play.roll("D6", f"Does it leap to {model.name}? 4+", by=scene.asked)
            if leaps.total >= 4 and scene.reaches([model]):
                _harm(weaker, scene.about(model), model, struck)


def _overcome(effect: fx.Contest, scene: TableScene, fighter: Fighter) -> bool:
    play, causer = scene.play, scene.causer or fighter
    own, theirs = (roller_of(play, model).profile.Ld for model in (causer, fighter))
    purpose = f"{causer.name} against the Leadership of {fighter.name}"
    score = play.roll(effect.dice, purpose, by=causer.warband).total
    if effect.opposed:
        score += own
        theirs += scene.roll(effect.dice, f"{fighter.name} resists").total
    won = score > theirs or (score == theirs and not effect.opposed)
    verdict = "is overcome" if won else "resists"
    play.report(Noted(text=f"{fighter.name} {verdict}: {score} against {theirs}."))
    return won


def _summon(effect: fx.Summon, scene: TableScene) -> None:
    count = min(MOST_SUMMONED, scene.roll(effect.count, f"How many: {effect.name}").total)
    brought = bring_creatures(
        scene.play,
        scene.battle,
        effect.name,
        count,
        effect.profile,
        source=scene.source,
        flags=tuple(map(str, effect.flags)),
        warband=scene.warband,
    )
    scene.say(f"{scene.name} is joined by {listed([model.name for model in brought]) or 'nobody'}.")


def _windfall(effect: fx.Effect, scene: TableScene) -> Windfall:
    """Loot and experience are rolled at once. Anything else is for the post-battle sequence."""
    nothing = Windfall(warband=scene.warband)
    model = scene.fighter.model if scene.fighter and scene.fighter.warrior else None
    gainer = side_of(scene.play, scene.battle, scene.warband).name
    match effect:
        case fx.Gold():
            gold = scene.roll(effect.dice, "Gold crowns").total
            scene.say(f"{gainer} gains {gold} gc.")
            return nothing.but(gold=gold)
        case fx.Shards():
            return nothing.but(shards=scene.roll(effect.dice, "Shards").total, bearer=model)
        case fx.FindItem(upgrade="", unsaleable=False):
            name, count = (
                found_gear(scene.play, effect.id).name,
                scene.roll(effect.count, "How many?").total,
            )
            scene.say(f"{gainer} gains {count} × {name}.")
            return nothing.but(items=(effect.id,) * count)
        case fx.Experience() if model:
            xp = scene.roll(effect.dice, "Experience").total
            return nothing.but(awards=(Award(warrior=model.warrior, xp=xp, reason=scene.title),))
    later = effect if isinstance(effect, fx.Afterwards) else fx.Afterwards(then=(effect,))
    sequel = Sequel(title=scene.title, text=later.text, model=model, then=later.then)
    return nothing.but(sequels=(sequel,))


def _models(effect: fx.OnModels, scene: TableScene) -> Sequence[Fighter]:
    play = scene.play
    if effect.who == "causer":
        return [scene.causer] if scene.causer else []
    models = [m for m in fighters_of(play, scene.battle) if _is_among(effect, scene, m)]
    heroes = [model for model in models if model.rank is Rank.HERO]

    def one_of(warband: str, among: list[Fighter]) -> list[Fighter]:
        return _at_random(play, [model for model in among if model.warband == warband], 1)

    match effect.who:
        case "all":
            return models
        case "random":
            return one_of(scene.warband, models)
        case "several":
            return _at_random(play, models, play.roll("D6", "How many models").total)
        case "rivals":
            sides = dict.fromkeys(model.warband for model in models)
            return [m for side in sides for m in one_of(side, heroes) or one_of(side, models)]
    models = heroes if effect.who == "hero" else models
    least, most = (0, None) if effect.who == "ticked" else (1, 1)
    return _ticked(scene, effect.ask, models, least, most)


def _is_among(effect: fx.OnModels, scene: TableScene, model: Fighter) -> bool:
    friend = model.warband == (scene.asked or scene.warband)
    sides = {"warbands": bool(model.warband), "friends": friend, "enemies": not friend}
    there = model.condition is Condition.OUT if effect.fallen else model.in_play
    if not (there and sides.get(effect.among, True)):
        return False
    kinds = roller_of(scene.play, model).kinds if effect.only or effect.without else frozenset()
    return (
        not (effect.others and model.id == scene.fighter_id)
        and kinds.isdisjoint(effect.without)
        and not (effect.only and kinds.isdisjoint(effect.only))
    )


def _ticked(
    scene: TableScene, ask: str, models: list[Fighter], least: int, most: int | None
) -> list[Fighter]:
    options = fighter_options(scene.play, models)
    chosen = scene.play.pick(ask, options, least=least, most=most, by=scene.asked)
    return [model for model in models if model.id in chosen]


def _at_random(play: Play, models: list[Fighter], number: int) -> list[Fighter]:
    if len(models) <= number:
        return models
    chosen = []
    for _ in range(number):
        roll = play.roll(f"D{len(models)}", "Which model, counting down the lists").total
        # Sixty-six models would be read as tens and units.
        chosen.append(models.pop((roll - 1) % len(models)))
    return chosen
