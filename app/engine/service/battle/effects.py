"""What lies along the foot of the table, and what is due: table effects and the checklist."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from app.engine.battle.checklist import checklist, still_due
from app.engine.battle.effect import EffectCard, TableEffect, effect_cards
from app.engine.battle.effects.alliances import Alliances
from app.engine.battle.effects.scenario import ScenarioRules
from app.engine.battle.records import Battle
from app.engine.errors import Refusal
from app.engine.service.battle import moves
from app.engine.service.battle.alliances import battle_alliances_page
from app.engine.service.battle.brief import brief_page
from app.engine.service.offers import Address, Menu, Offer, Page
from app.engine.service.pages import Look, page
from app.engine.state import State, Value

__all__ = ["DutyLine", "EffectCard", "EffectEntry", "EffectPage"]

_SHEETS: dict[str, tuple[str, Callable[[str], Address[Page]]]] = {
    ScenarioRules.id: ("Brief", brief_page),
    Alliances.id: ("Alliances", battle_alliances_page),
}
"""The effects that have a sheet of their own."""


class EffectEntry(Value, frozen=True):
    card: EffectCard
    offer: Offer | None


class DutyLine(Value, frozen=True, kw_only=True):
    label: str
    detail: str
    """How it went, or until then what its roll counts."""
    done: bool
    offer: Offer | None
    skip: Offer | None
    """For a check that the game does not go on without."""


def duty_lines(state: State, battle: str, *, plays: bool) -> tuple[DutyLine, ...]:
    lines = []
    for duty in checklist(state, battle):
        due = plays and not duty.done
        skip = Offer("Skip it", moves.SKIP_DUTY(duty.id), duty.label)
        line = DutyLine(
            label=duty.label,
            detail=duty.outcome if duty.done else duty.detail,
            done=duty.done,
            offer=Offer(duty.label, moves.DO_DUTY(duty.id)) if due else None,
            skip=skip if due and not duty.optional else None,
        )
        lines.append(line)
    return tuple(lines)


@page(about=Battle)
def checklist_page(look: Look, battle: str) -> Menu:
    due = still_due(look.state, battle)
    offers = [Offer(duty.label, moves.DO_DUTY(duty.id), duty.detail) for duty in due]
    offers += [
        Offer(f"Skip: {duty.label}", moves.SKIP_DUTY(duty.id), danger=True)
        for duty in due
        if not duty.optional
    ]
    note, lane = "" if due else "Nothing is due just now.", look.state.get(Battle, battle).lane
    return Menu(title="Still due", note=note, offers=tuple(offers), lane=lane)


def tiles(
    state: State, battle: Battle, effects: Iterable[TableEffect], *, plays: bool
) -> Iterator[EffectEntry]:
    for effect in effects:
        for place, card in enumerate(effect.cards(state, battle)):
            offer = Offer(card.title, effect_page(battle.id, effect.id, place))
            if effect.id in _SHEETS and not card.offers:
                offer = Offer(card.title, _SHEETS[effect.id][1](battle.id))
            yield EffectEntry(
                replace(card, offers=()) if card.offers else card, offer if plays else None
            )
    # Not for onlookers: under the fog, an older battle's reminders give its place away.
    if plays and battle.setup.notes:
        card = _reminders(battle)
        yield EffectEntry(card, Offer(card.title, reminders_page(battle.id)))


class EffectPage(Page, frozen=True, kw_only=True):
    card: EffectCard
    may_roll: bool = False


@page(about=Battle)
def effect_page(look: Look, battle: str, effect: str, place: int = 0) -> EffectPage:
    state = look.state
    card = dict(enumerate(effect_cards(state, battle, effect))).get(place)
    if card is None:
        raise Refusal("That is no longer on the table.")
    offers = [Offer(each.label, moves.USE_EFFECT(battle, effect, each.id)) for each in card.offers]
    if effect in _SHEETS:
        label, sheet = _SHEETS[effect]
        offers.append(Offer(label, sheet(battle)))
    lane = state.get(Battle, battle).lane
    return EffectPage(
        title=card.title,
        offers=tuple(offers),
        lane=lane,
        card=replace(card, offers=()),
        may_roll=bool(card.offers),
    )


def _reminders(battle: Battle) -> EffectCard:
    notes = battle.setup.notes or ("There is nothing to remember.",)
    return EffectCard(
        kind="Reminder" if len(notes) == 1 else f"{len(notes)} reminders",
        title=battle.setup.place or "Remember",
        line=notes[0],
        detail="\n\n".join(notes),
        icon="scroll-unfurled",
        colour="#6B573C",
    )


@page(about=Battle)
def reminders_page(look: Look, battle: str) -> EffectPage:
    now = look.state.get(Battle, battle)
    card = _reminders(now)
    return EffectPage(title=card.title, lane=now.lane, card=card)
