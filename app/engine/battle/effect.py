"""Table effects: street hazards, twists, scenarios, alliances and the like.

An effect is stateless. It hooks the battle's moments, keeps what it must remember in
`BattleRecord`s of its own, and describes itself to the window as an `EffectCard`.
"""

import pkgutil
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module

from app.engine.battle import effects
from app.engine.battle.checklist import Duty, open_duty
from app.engine.battle.events import Noted
from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle, BattleRecord, Fighter
from app.engine.errors import Refusal
from app.engine.events import Rolled
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.rollers import Source
from app.engine.warbands.roster import ROUT_PERCENT


@dataclass(frozen=True)
class EffectOffer:
    """Something that the players may do now."""

    id: str
    """Unique within its effect."""
    label: str
    action: Callable[[Play], object]


@dataclass(frozen=True, kw_only=True)
class EffectCard:
    """How an effect stands. The window shows dice if there are any, else tokens, else a figure."""

    kind: str
    title: str
    line: str
    """The rule in about five words."""
    detail: str = ""
    """The whole rule."""
    icon: str
    colour: str = "#4F5A6B"
    dice: tuple[int, ...] = ()
    marked: tuple[int, ...] = ()
    """The faces among the dice that did the harm."""
    tokens: int = 0
    token_icon: str = ""
    figure: str = ""
    status: str = ""
    hint: str = ""
    alarm: bool = False
    offers: tuple[EffectOffer, ...] = field(default=(), compare=False)


@dataclass(frozen=True)
class RoutRule:
    tests: bool = True
    percent: int = ROUT_PERCENT
    """The losses from which the warband must test, or without tests may leave."""


@dataclass(frozen=True)
class WyrdcryRule:
    initiative_dice: int = 6
    all_waver: bool = False


class TableEffect:
    """Override what you need. Hooks run with their events stamped with the battle."""

    id: str
    title: str = ""
    summary: str = ""
    """One that has a title and a summary can be switched on in any battle."""
    order: int = 50
    """Lower runs, and shows, first."""

    def applies(self, state: State, battle: Battle) -> bool:
        return self.id in battle.effects

    def set_up(self, play: Play, battle: Battle) -> None:
        """The battle begins with its fighters mustered, or the effect is switched on."""

    def switched_off(self, play: Play, battle: Battle) -> None:
        """Clear up. Its creatures and its duties go by themselves."""

    def barred_scenarios(self) -> Iterable[str]:
        """Those that cannot be played on a table with this effect."""
        return ()

    def round_start(self, play: Play, battle: Battle) -> None:
        """Count rounds by `battle.clock`."""

    def turn_start(self, play: Play, battle: Battle, warband: str) -> None:
        """A player's turn, which without classic turns is once a warband as the round opens."""

    def activation(self, play: Play, battle: Battle, fighter: Fighter) -> None:
        """A model's card is drawn, or it is activated. Runs for every card, so keep it quick."""

    def fighter_changed(self, play: Play, battle: Battle, was: Fighter, now: Fighter) -> None:
        """A model's condition, presence or damage changed."""

    def side_routed(self, play: Play, battle: Battle, warband: str) -> None:
        """Runs before the warband's models leave the table."""

    def round_end(self, play: Play, battle: Battle) -> None:
        """The round closes. One in which nobody acted does not count."""

    def battle_end(self, play: Play, battle: Battle, result: BattleResult) -> BattleResult:
        """Ask for awards and loot, and add them to the result."""
        return result

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        """Do what `due` put on the checklist, and say in a few words how it went."""
        return ""

    def cards(self, state: State, battle: Battle) -> Iterable[EffectCard]:
        """Asked after every change, so keep it quick."""
        return ()

    def rout_rule(self, state: State, battle: Battle, warband: str, rule: RoutRule) -> RoutRule:
        return rule

    def wyrdcry_rule(self, state: State, battle: Battle, rule: WyrdcryRule) -> WyrdcryRule:
        return rule

    def modifiers(self, state: State, battle: Battle, fighter: Fighter) -> Iterable[Source]:
        """What every roll of this model counts, or names. `rollers.counting` makes one."""
        return ()

    def uncounted(self, state: State, battle: Battle) -> Iterable[str]:
        """What it may do to an attack that the combat helper leaves to the players."""
        return ()

    def turn_limit(self, state: State, battle: Battle) -> int:
        """The last turn as a scenario prints it, or 0."""
        return 0

    def victors(self, state: State, battle: Battle) -> tuple[str, ...] | None:
        """Who has won, once this effect can tell that the battle is decided; () for a draw."""
        return None

    def problems(self, state: State, battle: Battle) -> Iterable[str]:
        """Every broken invariant of the effect's own records."""
        return ()

    def due(
        self,
        play: Play,
        battle: Battle,
        label: str,
        *,
        task: str = "",
        warband: str = NOBODY,
        value: int = 0,
        detail: str = "",
        optional: bool = False,
    ) -> None:
        """Put something on the checklist. `carry_out` gets the rest back."""
        duty = Duty(id=play.new_id(), battle=battle.id, effect=self.id, label=label, detail=detail)
        play.put(duty.but(task=task, warband=warband, value=value, optional=optional))


@cache
def all_effects() -> tuple[TableEffect, ...]:
    found: list[TableEffect] = []
    for module in pkgutil.iter_modules(effects.__path__):
        found += import_module(f"{effects.__name__}.{module.name}").EFFECTS
    return tuple(sorted(found, key=lambda effect: (effect.order, effect.id)))


def effect_named(id_: str) -> TableEffect:
    for effect in all_effects():
        if effect.id == id_:
            return effect
    raise Refusal(f"There is no table effect called {id_!r}.")


def switchable_effects() -> tuple[TableEffect, ...]:
    return tuple(effect for effect in all_effects() if effect.title and effect.summary)


def effects_in(
    state: State, battle: str, only: str | None = None
) -> Iterator[tuple[TableEffect, Battle]]:
    """Each effect in force, with the battle as it stands after the hooks before it."""
    current = state.get(Battle, battle)
    for effect in all_effects():
        if only in (None, effect.id) and effect.applies(state, current):
            yield effect, current
            current = state.get(Battle, battle)


def effect_cards(state: State, battle: str, only: str | None = None) -> tuple[EffectCard, ...]:
    """Every effect's, or `only` those of the effect with that id."""
    wanted = effects_in(state, battle, only)
    return tuple(card for effect, now in wanted for card in effect.cards(state, now))


def take_offer(play: Play, battle: str, offer: EffectOffer) -> None:
    with play.scope(battle=battle):
        offer.action(play)


def duty_dice(
    play: Play, effect: str, warband: str = NOBODY, value: int = 0
) -> AbstractContextManager[None]:
    """The dice of a line of the checklist, which a tile that offers the same roll must use too."""
    # A duty's own id is new each time that its round is undone and played again.
    return play.rolling_for(effect, warband, str(value))


def do_duty(play: Play, duty_id: str) -> None:
    """Carry out one line of the checklist."""
    duty = open_duty(play, duty_id)
    with play.scope(battle=duty.battle), duty_dice(play, duty.effect, duty.warband, duty.value):
        before = len(play.events)
        outcome = effect_named(duty.effect).carry_out(play, play.get(Battle, duty.battle), duty)
        if all(isinstance(event, Rolled) for event in play.events[before:]):
            play.report(Noted(text=f"{duty.label} – {outcome or 'done'}."))
    play.put(duty.but(done=True, outcome=outcome))


class Showing(BattleRecord, frozen=True, kw_only=True, tag="showing"):
    effect: str
    dice: tuple[int, ...] = ()
    marked: tuple[int, ...] = ()
    status: str = ""


def show(
    play: Play,
    battle: str,
    effect: str,
    dice: Iterable[int],
    status: str,
    marked: Iterable[int] = (),
) -> None:
    blank = showing(play, battle, effect)
    play.put(blank.but(dice=tuple(dice), marked=tuple(marked), status=status))


def showing(state: State, battle: str, effect: str) -> Showing:
    id_ = f"{battle}/{effect}"
    return state.find(Showing, id_) or Showing(id=id_, battle=battle, effect=effect)
