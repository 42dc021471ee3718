"""What stands between a spell and its targets: a rival's dispel, then each model's own ward."""

from collections.abc import Sequence

from app.engine.battle.events import Highlight, Noted
from app.engine.battle.magic.repertoire import Castable
from app.engine.battle.records import Fighter
from app.engine.battle.rollers import roller_of
from app.engine.content.conditions import Fact
from app.engine.content.modifiers import AUTOMATIC, IMPOSSIBLE, RollKind
from app.engine.play import Play
from app.engine.warbands.rollers import Held, tally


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
