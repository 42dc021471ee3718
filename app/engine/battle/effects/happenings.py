"""Random Happenings."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from app.engine.battle.checklist import Duty, still_due
from app.engine.battle.effect import EffectCard, EffectOffer, TableEffect, duty_dice
from app.engine.battle.fighters import recover
from app.engine.battle.handover import BattleResult
from app.engine.battle.happenings.deck import HAPPENINGS_EFFECT, Befallen, happening_now
from app.engine.battle.happenings.scenes import (
    befall,
    end_happening,
    leave_for_afterwards,
    play_scene,
)
from app.engine.battle.lasting import InForce, end_lasting
from app.engine.battle.records import CREATURES, Battle, Fighter, in_play, side_of
from app.engine.content.modifiers import Modifier, RollKind
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.rollers import Source, counting

_TRIGGER = "trigger"


class RandomHappenings(TableEffect):
    id = HAPPENINGS_EFFECT
    title = "Random Happenings"
    summary = "Each player's turn, a 1 on a D6 brings something unforeseen. Once a battle."
    order = 70

    def turn_start(self, play: Play, battle: Battle, warband: str) -> None:
        if play.find(Befallen, battle.id) is None:
            label = f"Random Happening: {side_of(play, battle.id, warband).name}"
            self.due(play, battle, label, task=_TRIGGER, warband=warband)

    def round_start(self, play: Play, battle: Battle) -> None:
        if happening := happening_now(play, battle.id):
            for place, scene in enumerate(happening.scenes):
                if scene.when == "each-round":
                    self.due(play, battle, happening.name, value=place)

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        if duty.task != _TRIGGER:
            self._play(play, battle.id, duty.value)
            return play.get(Befallen, battle.id).status
        if play.roll("D6", "A Random Happening, on a 1", by=duty.warband).total > 1:
            return "all quiet"
        waiting = (other for other in still_due(play, battle.id) if other.effect == self.id)
        play.put_all(other.but(done=True, outcome="one is enough") for other in waiting)
        return befall(play, battle, duty.warband)

    def _play(self, play: Play, battle: str, place: int) -> None:
        if happening := happening_now(play, battle):
            with duty_dice(play, self.id, value=place):
                play_scene(play, battle, happening.scenes[place])

    def round_end(self, play: Play, battle: Battle) -> None:
        for creature in in_play(play, battle.id, CREATURES):
            if creature.source == self.id:
                recover(play, creature)
        if (
            happening_now(play, battle.id)
            and 0 < play.get(Befallen, battle.id).until <= battle.clock
        ):
            end_happening(play, battle.id)

    def switched_off(self, play: Play, battle: Battle) -> None:
        if befallen := play.find(Befallen, battle.id):
            play.delete(befallen)
        for held in play.where(InForce, battle=battle.id, source=self.id):
            end_lasting(play, held.id)

    def battle_end(self, play: Play, battle: Battle, result: BattleResult) -> BattleResult:
        if befallen := play.find(Befallen, battle.id):
            leave_for_afterwards(play, befallen, result.winners)
        return result

    def modifiers(self, state: State, battle: Battle, fighter: Fighter) -> Iterator[Source]:
        if now := happening_now(state, battle.id):
            modifiers = (
                Modifier(rolls=(RollKind.ATTACK,), hit=now.to_hit),
                Modifier(rolls=(RollKind.INITIATIVE,), bonus=now.initiative_tests),
            )
            yield counting(self.id, now.name, *(each for each in modifiers if each.figures))

    def uncounted(self, state: State, battle: Battle) -> Iterator[str]:
        happening = happening_now(state, battle.id)
        if happening and happening.lasts and not (happening.to_hit or happening.creatures):
            yield f"{happening.name} ({happening.line})"

    def cards(self, state: State, battle: Battle) -> Iterator[EffectCard]:
        happening = happening_now(state, battle.id)
        if happening is None:
            return
        befallen = state.get(Befallen, battle.id)
        card = EffectCard(
            kind="Random Happening",
            title=happening.name,
            line=befallen.status or happening.line,
            detail=happening.text,
            icon="whirlwind",
            colour="#4A48A8",
            offers=tuple(
                EffectOffer(
                    str(place), scene.label, partial(self._play, battle=battle.id, place=place)
                )
                for place, scene in enumerate(happening.scenes)
                if scene.label
            ),
        )
        if befallen.until:
            left = befallen.until - battle.clock + 1
            card = replace(
                card, figure=str(left), status="round left" if left == 1 else "rounds left"
            )
        elif happening.creatures:
            alive = sum(fighter.source == self.id for fighter in in_play(state, battle.id))
            card = replace(card, figure=str(alive), status="on the table")
        else:
            card = replace(card, dice=divmod(befallen.roll, 10))
        yield card


EFFECTS = (RandomHappenings(),)
