"""Casting a spell or saying a prayer: the roll, the targets, their wards, and what befalls them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction

from app.engine.battle.combat.combatants import Combatant
from app.engine.battle.combat.situation import Outlook, QuickTest, Situation, outlook_of
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import on_the_table
from app.engine.battle.lasting import InForce, end_lasting
from app.engine.battle.magic.repertoire import CASTING, Castable, bars_to, spells_of, unlisted
from app.engine.battle.records import Fighter
from app.engine.battle.rollers import roller_of
from app.engine.battle.spent import spend
from app.engine.battle.table_scene import TableScene, resolve_at_table
from app.engine.content import effects as fx
from app.engine.content.conditions import Fact
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE, RollKind, Support
from app.engine.content.spells import Spell
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import KnownSpell
from app.engine.warbands.rollers import Held, tally
from app.engine.warbands.trials import Trial, Verdict, trial_to_reach

_NAMELESS = KnownSpell(name="a spell", difficulty=7)


class Wards:
    """For one cast. However often it comes back to a model or a warband, each rolls once."""

    def __init__(self, play: Play, caster: Fighter, castable: Castable, casting_roll: int) -> None:
        self._play, self._caster, self._roll = play, caster, casting_roll
        self._spell, self._is_spell = castable.spell, castable.lore.kind == "spells"
        self._spared = {caster.id: False}
        self._challenged = {caster.warband}
        self._dispelled = False

    def __call__(self, models: Sequence[Fighter]) -> list[Fighter]:
        """Those of the models whom the spell reaches."""
        for model in models:
            self._dispelled = self._dispelled or self._is_dispelled_for(model)
        if self._dispelled:
            return []
        for model in models:
            if model.id not in self._spared:
                self._spared[model.id] = not self._spell.unstoppable and self._is_spared(model)
        return [model for model in models if not self._spared[model.id]]

    def _defences(self, model: Fighter) -> tuple[list[Held], tuple[str, ...]]:
        """Protection from spells stops no prayer, unless it names prayers."""
        found = tally(
            roller_of(self._play, model),
            RollKind.SPELL_DEFENCE,
            [Fact.SPELL if self._is_spell else Fact.PRAYER],
            roller_of(self._play, self._caster).kinds,
        )
        every = (*found.held, *found.unticked)
        return [h for h in every if self._is_spell or Fact.PRAYER in h.modifier.using], (
            found.not_counted
        )

    def _holds(self, model: Fighter, held: Held) -> bool:
        if (box := held.box) is None:
            return True
        prompt = f"{model.name}, {held.name}: {box.label}?"
        return self._play.confirm(prompt, "Yes", "No", by=model.warband)

    def _is_dispelled_for(self, model: Fighter) -> bool:
        if model.warband in self._challenged or not self._roll:
            return False
        defences, _ = self._defences(model)
        means = next((h for h in defences if h.modifier.dispels and self._holds(model, h)), None)
        if means is None:
            return False
        self._challenged.add(model.warband)
        need = self._roll - sum(h.modifier.bonus for h in defences if not h.box)
        purpose = f"{means.name} against {self._spell.name}, {need} or more"
        if self._play.roll("2D6", purpose, by=model.warband).total < need:
            return False
        self._play.report(Highlight(text=f"{self._spell.name} is dispelled by {means.name}."))
        return True

    def _is_spared(self, model: Fighter) -> bool:
        play, (defences, not_counted) = self._play, self._defences(model)
        if not_counted:
            play.report(Noted(text=f"Not counted for {model.name}: {'; '.join(not_counted)}."))
        for held in sorted(defences, key=lambda held: held.modifier.spared_on):
            need = held.modifier.spared_on
            if need == IMPOSSIBLE or not self._holds(model, held):
                continue
            purpose = f"{model.name}, {held.name}, {need}+"
            if need == AUTOMATIC or play.roll("D6", purpose, by=model.warband).total >= need:
                text = f"{held.name} shields {model.name} from {self._spell.name}."
                play.report(Noted(text=text))
                return True
        return False


def castable(state: State, fighter: Fighter, spell_id: str, difficulty: int | None) -> Castable:
    """One of a model's spells or, with no id, a nameless one. `difficulty` replaces its own."""
    if spell_id:
        found = next((c for c in spells_of(state, fighter) if c.spell.id == spell_id), None)
        if found is None:
            raise Refusal(f"{fighter.name} does not know the spell “{spell_id}”.")
    else:
        found = unlisted(state, fighter, _NAMELESS)
    if difficulty is None:
        return found
    return found._replace(spell=found.spell.but(difficulty=difficulty))


def casting_roll(
    state: State,
    fighter: Fighter,
    difficulty: int,
    modifier: int = 0,
    ticks: Iterable[str] | None = None,
) -> Trial:
    roller = roller_of(state, fighter, ticks)
    return trial_to_reach(roller, RollKind.CASTING, difficulty, modifier=modifier)


def cast(
    play: Play,
    fighter_id: str,
    spell_id: str = "",
    difficulty: int | None = None,
    modifier: int = 0,
    ticks: tuple[str, ...] | None = None,
) -> bool:
    """Roll to cast, and carry the spell out. Without `ticks`, each is asked when it matters."""
    caster = on_the_table(play, fighter_id)
    chosen = castable(play, caster, spell_id, difficulty)
    spell = chosen.spell
    with play.scope(battle=caster.battle):
        for reason, rule in list(bars_to(play, caster, chosen)):
            play.require(False, reason, rule=rule)
        if spell.when != "after-battle":
            spend(play, caster, CASTING)
        test = casting_roll(play, caster, spell.difficulty, modifier, ticks)
        verdict = Verdict(passed=True)
        if spell.difficulty:
            verdict = test.take(play, f"{caster.name} casts {spell.name}", ask=ticks is None)
        if verdict.passed:
            play.report(Highlight(text=f"{caster.name} casts {spell.name}."))
        else:
            play.report(Noted(text=f"{caster.name} fails to cast {spell.name}."))
        if verdict.total == 2 and chosen.lore.mishap:
            play.report(Highlight(text=chosen.lore.mishap))
        for held in play.where(InForce, by=caster.id):
            if "causer-casts" in held.effect.ends_if:
                end_lasting(play, held.id)
        if verdict.passed:
            _take_effect(play, caster, chosen, verdict.total)
    return verdict.passed


def _by_hand(spell: Spell) -> fx.Effects:
    """A spell that is only words is named beside the rolls of the models that it stays on."""
    if spell.id == _NAMELESS.name:
        return ()
    ask = f"{spell.name} is yours to carry out. Does it stay on anyone?"
    reminder = fx.Lasting(text=spell.text or "Carried out by hand.")
    return (fx.OnModels(who="ticked", among="anyone", ask=ask, then=(reminder,)),)


def _take_effect(play: Play, caster: Fighter, chosen: Castable, rolled: int) -> None:
    spell = chosen.spell
    if spell.once:
        spend(play, caster, chosen.source)
    scene = TableScene(
        play,
        caster.battle,
        spell.name,
        source=chosen.source,
        by=caster.id,
        quiet=True,
        wards=Wards(play, caster, chosen, rolled),
    )
    resolve_at_table(scene.about(caster), spell.effects or _by_hand(spell))
    if not spell.effects and spell.text:
        play.report(Noted(text=f"Carry it out by hand. {spell.text}"))
    elif spell.effects and spell.support is not Support.APPLIED:
        play.report(Noted(text=f"Some of it is left to the players. {spell.text}"))


class Casting(QuickTest):
    name = "Cast"
    asks = ("spell", "difficulty", "modifier")

    def outlook(self, state: State, model: Combatant, situation: Situation) -> Outlook:
        caster, difficulty = model.fighter, situation.difficulty
        chosen = castable(state, caster, situation.spell, difficulty)
        test = casting_roll(state, caster, difficulty, situation.modifier, model.roller.ticks)
        bar = next(bars_to(state, caster, chosen), None)
        roll = f"{test.words}." if difficulty else "It needs no roll."
        words = (bar.reason if bar else roll, chosen.spell.text, chosen.spell.terms)
        prospect = outlook_of(test, "to cast", " ".join(filter(None, words)))
        return prospect if difficulty else replace(prospect, chance=Fraction(1))

    def take(self, play: Play, model: Combatant, situation: Situation) -> None:
        figures = situation.difficulty, situation.modifier
        cast(play, model.fighter.id, situation.spell, *figures, tuple(model.roller.ticks))
