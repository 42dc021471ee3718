"""Carrying out effects during a battle. What concerns a roster waits for the battle's end."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from app.engine.battle.combat.combatants import ORDINARY
from app.engine.battle.combat.harm import MOST_HITS, MOST_STRENGTH, suffer_hits
from app.engine.battle.combat.trials import leadership_of, roll_leadership, trial
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import credit_takedown, fighter_options, mark_fighter, set_presence
from app.engine.battle.handover import Award, Sequel
from app.engine.battle.interpreter import interpret
from app.engine.battle.lasting import InForce, begin_lasting, end_lasting
from app.engine.battle.records import Condition, Fighter, Presence, in_play, side_of
from app.engine.battle.windfalls import Windfall, keep_windfall
from app.engine.content import effects as fx
from app.engine.dice.expressions import Roll
from app.engine.play import Play
from app.engine.warbands.records import Rank, Warrior


@dataclass
class Account:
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
    warband: str = ""
    fighter_id: str = ""
    source: str = ""
    """The cause's id, which marks what it leaves in force."""
    by: str = ""
    """The fighter who caused it, and is credited with whom it fells."""
    quiet: bool = False
    """What it says stays out of the battle's highlights."""
    account: Account = field(default_factory=Account)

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

    def test(self, characteristic: str, modifier: int = 0, fumble_on: int = 0) -> tuple[int, bool]:
        fighter = self.fighter
        if fighter is None:
            return 0, False
        if characteristic == "Ld":
            needs = leadership_of(fighter) + modifier
            return 0, roll_leadership(self.play, fighter, "Leadership", needs)
        test = trial(self.play, fighter, characteristic, modifier=modifier)
        return test.roll(self.play, fatal=fumble_on)


def resolve_at_table(scene: TableScene, effects: fx.Effects) -> Account:
    with scene.play.scope(battle=scene.battle):
        interpret(scene, effects, _carry_out)
    return scene.account


def _carry_out(effect: fx.Effect, scene: TableScene) -> None:
    play, fighter = scene.play, scene.fighter
    if isinstance(effect, fx.OnModels):
        models = _models(effect, scene)
        if not models:
            play.report(Noted(text="Nobody is affected."))
        for model in models:
            interpret(scene.about(model), effect.then, _carry_out)
    elif isinstance(effect, fx.End):
        scene.account.ended = True
        for held in play.where(InForce, battle=scene.battle, source=scene.source, by=scene.by):
            end_lasting(play, held.id)
    elif isinstance(effect, fx.AtTable):
        if fighter and fighter.in_play:
            _befall(effect, scene, fighter)
    elif scene.warband:
        keep_windfall(play, scene.battle, _windfall(effect, scene))


def _befall(effect: fx.AtTable, scene: TableScene, fighter: Fighter) -> None:
    play, severity = scene.play, list(Condition).index
    match effect:
        case fx.Hits():
            hits = scene.roll(effect.count, f"Hits on {fighter.name}").total
            own = max(1, min(MOST_STRENGTH, (fighter.profile or ORDINARY).figure("S")))
            strength = own if effect.strength == "own" else effect.strength
            if hits > 0:
                hits = min(MOST_HITS, hits)
                suffer_hits(play, fighter.id, hits, strength, armour_saves=effect.saves)
        case fx.Fell() if severity(Condition(effect.condition)) > severity(fighter.condition):
            mark_fighter(play, fighter.id, Condition(effect.condition))
        case fx.LeaveTable():
            set_presence(play, fighter.id, Presence.FLED if effect.lost else Presence.LEFT)
        case fx.Lasting():
            named = effect.but(name=effect.name or scene.title)
            begin_lasting(play, fighter.id, named, source=scene.source, by=scene.by)
    if (
        scene.by not in ("", fighter.id)
        and play.get(Fighter, fighter.id).condition is Condition.OUT
    ):
        credit_takedown(play, fighter.id, scene.by)


def _windfall(effect: fx.Effect, scene: TableScene) -> Windfall:
    """Loot and experience are rolled at once. Anything else is for the post-battle sequence."""
    nothing = Windfall(warband=scene.warband)
    model = scene.fighter.model if scene.fighter and scene.fighter.warrior else None
    match effect:
        case fx.Gold():
            gold = scene.roll(effect.dice, "Gold crowns").total
            scene.say(f"{side_of(scene.play, scene.battle, scene.warband).name} gains {gold} gc.")
            return nothing.but(gold=gold)
        case fx.Shards():
            return nothing.but(shards=scene.roll(effect.dice, "Shards").total, bearer=model)
        case fx.FindItem(upgrade="", unsaleable=False):
            return nothing.but(items=(effect.id,) * scene.roll(effect.count, "How many?").total)
        case fx.Experience() if model:
            xp = scene.roll(effect.dice, "Experience").total
            return nothing.but(awards=(Award(warrior=model.warrior, xp=xp, reason=scene.title),))
    later = effect if isinstance(effect, fx.Afterwards) else fx.Afterwards(then=(effect,))
    sequel = Sequel(title=scene.title, text=later.text, model=model, then=later.then)
    return nothing.but(sequels=(sequel,))


def _models(effect: fx.OnModels, scene: TableScene) -> Sequence[Fighter]:
    play = scene.play
    everyone = (model for model in in_play(play, scene.battle) if model.warband)
    models = [model for model in everyone if set(effect.without).isdisjoint(model.flags)]
    heroes = [model for model in models if model.rank is Rank.HERO]

    def one_of(warband: str, among: list[Fighter]) -> list[Fighter]:
        return _at_random(play, [model for model in among if model.warband == warband], 1)

    match effect.who:
        case "random":
            return one_of(scene.warband, models)
        case "several":
            return _at_random(play, models, play.roll("D6", "How many models").total)
        case "rivals":
            sides = dict.fromkeys(model.warband for model in models)
            return [m for side in sides for m in one_of(side, heroes) or one_of(side, models)]
    models = heroes if effect.who == "hero" else models
    least, most = (0, None) if effect.who == "ticked" else (1, 1)
    chosen = play.pick(effect.ask, fighter_options(play, models), least=least, most=most)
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
