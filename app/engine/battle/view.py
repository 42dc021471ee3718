"""A battle as everyone at the table may see it. The order of the undrawn cards is not here."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from app.engine.battle.checklist import Duty, checklist
from app.engine.battle.deck import (
    Deck,
    NamedCard,
    SpecialCard,
    round_enders,
    special_card,
    trail,
    undrawn,
)
from app.engine.battle.effect import EffectCard, effect_cards
from app.engine.battle.ending import victors
from app.engine.battle.initiative_dice import Pool, pool_of
from app.engine.battle.model_card import ModelCard, model_card
from app.engine.battle.moments import last_round, time_is_up
from app.engine.battle.morale import Morale, morale_of
from app.engine.battle.muster import unmustered
from app.engine.battle.records import (
    Battle,
    Fighter,
    Progress,
    Side,
    Stage,
    fighters_of,
    side_of,
    sides_of,
)
from app.engine.battle.rounds import next_move, turns_of
from app.engine.battle.scenarios.counters import carriers
from app.engine.state import Key, State, tag_of

TRAIL_LENGTH = 12


@dataclass(frozen=True)
class SideView:
    side: Side
    role: str
    fighters: tuple[Fighter, ...]
    morale: Morale
    unmustered: int
    pool: Pool


class TrailCard(NamedTuple):
    number: int
    name: str
    side: Side | None
    special: SpecialCard | None


@dataclass(frozen=True, kw_only=True)
class BattleView:
    battle: Battle
    progress: Progress
    sides: tuple[SideView, ...]
    creatures: tuple[Fighter, ...]
    shards: Mapping[str, int]
    """The wyrdstone counters that models carry, by fighter."""
    acted: frozenset[str]
    playable: frozenset[str]
    """The models that the players may name as the next to act."""
    playable_specials: tuple[tuple[str, SpecialCard], ...]
    card: ModelCard | None
    special: SpecialCard | None
    """The card on top of the trail, if it is no model's."""
    interrupting: str
    """The name of the model that waits for a free action to finish."""
    trail: tuple[TrailCard, ...]
    """The last few."""
    cards_left: int
    round_enders: int
    waiting: tuple[SpecialCard, ...]
    holders: tuple[Fighter, ...]
    duties: tuple[Duty, ...]
    effects: tuple[EffectCard, ...]
    last_round: int
    time_is_up: bool
    victors: tuple[str, ...] | None
    next_move: str

    def side(self, warband: str) -> Side:
        return next(each.side for each in self.sides if each.side.warband == warband)

    @property
    def due(self) -> tuple[Duty, ...]:
        return tuple(duty for duty in self.duties if not duty.done)


def only_cards_moved(changed: Iterable[Key]) -> bool:
    return all(tag in (tag_of(Progress), tag_of(Deck), tag_of(NamedCard)) for tag, _ in changed)


def battle_view(
    state: State, battle_id: str, before: BattleView | None = None, *, public: bool = False
) -> BattleView:
    """`before` is the last view, if `only_cards_moved` since: its sides are then still true.

    A `public` view is for onlookers too, to whom a reminder could give a hidden place away.
    """
    battle, progress = state.get(Battle, battle_id), state.get(Progress, battle_id)
    drawn = trail(state, battle_id)
    active = state.find(Fighter, progress.active)
    playable = _playable(state, battle, progress)
    first = max(0, len(drawn) - TRAIL_LENGTH)
    if before and (before.battle, before.progress.stage) == (battle, progress.stage):
        sides, decided, shards = before.sides, before.victors, before.shards
    else:
        sides = tuple(_side_view(state, battle, side) for side in sides_of(state, battle_id))
        decided, shards = victors(state, battle_id), carriers(state, battle_id)
    return BattleView(
        battle=battle,
        progress=progress,
        sides=sides,
        creatures=fighters_of(state, battle_id, ""),
        shards=shards,
        acted=frozenset(drawn),
        playable=frozenset(playable),
        playable_specials=tuple(
            (card, special) for card in playable if (special := special_card(state, card))
        ),
        card=model_card(state, active) if active else None,
        special=special_card(state, drawn[-1]) if drawn and not active else None,
        interrupting=(
            state.get(Fighter, progress.interrupted[-1]).name if progress.interrupted else ""
        ),
        trail=tuple(
            _trail_card(state, number, card) for number, card in enumerate(drawn[first:], first + 1)
        ),
        cards_left=len(undrawn(state, battle_id)),
        round_enders=round_enders(state, battle_id),
        waiting=tuple(filter(None, (special_card(state, card) for card in progress.waiting))),
        holders=tuple(state.get(Fighter, holder) for _, holder in progress.held),
        duties=checklist(state, battle_id),
        effects=(*effect_cards(state, battle_id), *([] if public else _notes(battle))),
        last_round=last_round(state, battle_id),
        time_is_up=time_is_up(state, battle_id),
        victors=decided,
        next_move=next_move(state, battle_id),
    )


def _playable(state: State, battle: Battle, progress: Progress) -> list[str]:
    between = progress.stage in (Stage.SET_UP, Stage.CLOSING)
    return [] if between else list(turns_of(battle).nameable(state, battle))


def _side_view(state: State, battle: Battle, side: Side) -> SideView:
    role = ""
    if battle.setup.defender:
        role = "Defending" if battle.setup.defender == side.warband else "Attacking"
    return SideView(
        side,
        role,
        fighters_of(state, battle.id, side.warband),
        morale_of(state, battle.id, side.warband),
        unmustered(state, battle.id, side.warband),
        pool_of(state, battle.id, side.warband),
    )


def _trail_card(state: State, number: int, card: str) -> TrailCard:
    if special := special_card(state, card):
        return TrailCard(number, special.name, None, special)
    fighter = state.get(Fighter, card)
    return TrailCard(number, fighter.name, side_of(state, fighter.battle, fighter.warband), None)


def _notes(battle: Battle) -> list[EffectCard]:
    notes = battle.setup.notes
    if not notes:
        return []
    return [
        EffectCard(
            kind="Reminder" if len(notes) == 1 else f"{len(notes)} reminders",
            title=battle.setup.place or "Remember",
            line=notes[0],
            detail="\n\n".join(notes),
            icon="scroll-unfurled",
            colour="#6B573C",
        )
    ]
