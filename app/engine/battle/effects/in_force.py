"""What the effects of spells, scenarios and happenings leave: on models, and for afterwards."""

from collections.abc import Iterator
from functools import partial

from app.engine.battle.checklist import Duty
from app.engine.battle.effect import EffectCard, EffectOffer, TableEffect
from app.engine.battle.handover import BattleResult
from app.engine.battle.lasting import InForce, end_lasting, endings
from app.engine.battle.records import Battle, Condition, Fighter, Progress, fighters_of
from app.engine.battle.table_scene import TableScene, resolve_at_table
from app.engine.battle.windfalls import Windfalls, add_windfalls
from app.engine.content.modifiers import RuleEntry, Support
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.rollers import Source, lent
from app.engine.wording import listed


class LastingEffects(TableEffect):
    id = "lasting"
    order = 80

    def applies(self, state: State, battle: Battle) -> bool:
        return bool(state.where(InForce, battle=battle.id))

    def modifiers(self, state: State, battle: Battle, fighter: Fighter) -> Iterator[Source]:
        """One that is only words may bear on any roll, and is named beside each."""
        for held in state.where(InForce, battle=battle.id):
            effect = held.effect
            counts = effect.modifiers or effect.flags or str(effect.changes) or effect.each_round
            support = Support.APPLIED if counts else None
            rules = RuleEntry(support=support, modifiers=effect.modifiers)
            source = Source(
                held.source or effect.name, effect.name, rules, effect.text, changed=effect.changes
            )
            if held.fighter == fighter.id:
                yield source
            elif (shared := lent(source, held.fighter, frozenset())) and (
                state.get(Fighter, held.fighter).warband == fighter.warband
            ):
                yield shared

    def round_start(self, play: Play, battle: Battle) -> None:
        for held in play.where(InForce, battle=battle.id):
            if held.effect.each_round:
                label = f"{held.effect.name}: {play.get(Fighter, held.fighter).name}"
                self.due(play, battle, label, task=held.id)

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        held = play.find(InForce, duty.task)
        if held is None:
            return "it is over"
        scene = TableScene(
            play, battle.id, held.effect.name, source=held.source, by=held.by, quiet=True
        )
        scene = scene.about(play.get(Fighter, held.fighter))
        return " ".join(resolve_at_table(scene, held.effect.each_round).said).rstrip(".")

    def turn_start(self, play: Play, battle: Battle, warband: str) -> None:
        if battle.rules.system.whole_turns:
            self._new_turn(play, battle, {f.id for f in fighters_of(play, battle.id, warband)})

    def activation(self, play: Play, battle: Battle, fighter: Fighter) -> None:
        self._new_turn(play, battle, {fighter.id})

    def _new_turn(self, play: Play, battle: Battle, acting: set[str]) -> None:
        interrupting = bool(play.get(Progress, battle.id).interrupted)
        for held in play.where(InForce, battle=battle.id):
            waits_for = {"next-turn": held.fighter, "causers-next-turn": held.by or held.fighter}
            if waits_for.get(held.effect.until) in acting or (held.last_turn and not interrupting):
                end_lasting(play, held.id)
            elif held.effect.until == "after-next-turn" and held.fighter in acting:
                play.put(held.but(last_turn=True))

    def fighter_changed(self, play: Play, battle: Battle, was: Fighter, now: Fighter) -> None:
        met, gone = endings(was, now), not now.in_play
        for held in play.where(InForce, battle=battle.id):
            ends_if = held.effect.ends_if
            own = gone or ("stunned" in ends_if and now.condition is Condition.STUNNED)
            awaited = gone and held.effect.until == "causers-next-turn"
            caused = awaited or not met.isdisjoint(ends_if)
            if (own and held.fighter == now.id) or (caused and held.by == now.id):
                end_lasting(play, held.id)

    def round_end(self, play: Play, battle: Battle) -> None:
        for held in play.where(InForce, battle=battle.id):
            if held.last_turn or 0 < held.last_round <= battle.clock:
                end_lasting(play, held.id)

    def cards(self, state: State, battle: Battle) -> Iterator[EffectCard]:
        """What one cause left on several models alike is one card."""
        alike: dict[tuple[object, ...], list[InForce]] = {}
        for held in state.where(InForce, battle=battle.id):
            alike.setdefault((held.effect, held.by, held.last_round), []).append(held)
        for held, *others in alike.values():
            ids = tuple(each.id for each in (held, *others))
            names = [*dict.fromkeys(state.get(Fighter, h.fighter).name for h in (held, *others))]
            left = held.last_round - max(1, battle.clock) + 1 if held.last_round else 0
            yield EffectCard(
                kind=held.effect.name,
                title=f"{len(names)} models" if names[1:] else names[0],
                line=str(held.effect.changes) or held.effect.text,
                detail=f"{listed(names)}: {held.effect.text}" if names[1:] else held.effect.text,
                icon="whirlwind",
                colour="#4A48A8",
                figure=str(left or ""),
                status={0: "", 1: "round left"}.get(left, "rounds left"),
                offers=(
                    EffectOffer(held.id, "End it", partial(_end_all, ids=ids)),
                    *[EffectOffer(f"{held.id}/some", "Lift from some", partial(_lift, ids=ids))]
                    * bool(others),
                ),
            )


def _end_all(play: Play, ids: tuple[str, ...]) -> None:
    for id_ in ids:
        end_lasting(play, id_)


def _lift(play: Play, ids: tuple[str, ...]) -> None:
    held = [play.get(InForce, id_) for id_ in ids]
    options = [Option(each.id, play.get(Fighter, each.fighter).name) for each in held]
    _end_all(play, play.pick(f"{held[0].effect.name}: for whom does it end?", options, least=1))


class HandOver(TableEffect):
    id = "windfalls"
    order = 99

    def applies(self, state: State, battle: Battle) -> bool:
        return state.find(Windfalls, battle.id) is not None

    def battle_end(self, play: Play, battle: Battle, result: BattleResult) -> BattleResult:
        return add_windfalls(play, result)


EFFECTS = (LastingEffects(), HandOver())
