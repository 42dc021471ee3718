"""What lies along the foot of the table, and what is due: table effects and the checklist."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from app.engine.battle.checklist import checklist, still_due
from app.engine.battle.effect import Effect, EffectCard, effects_in
from app.engine.battle.effects.alliances import Alliances
from app.engine.battle.effects.scenario import ScenarioRules
from app.engine.battle.records import Battle, sides_of
from app.engine.campaigns.modes import mode_of
from app.engine.errors import Refusal
from app.engine.service.battle import moves
from app.engine.service.battle.alliances import battle_alliances_page
from app.engine.service.battle.brief import brief_page
from app.engine.service.offers import Address, Handover, Menu, Offer, Page
from app.engine.service.pages import Look, page
from app.engine.service.seats import AtTable, Player
from app.engine.service.trust import resting_seat
from app.engine.state import State, Value
from app.engine.warbands.records import Warband

__all__ = ["DutyLine", "EffectCard", "EffectPage", "Tile"]

_SHEETS: dict[str, tuple[str, Callable[[str], Address[Page]]]] = {
    ScenarioRules.id: ("Brief", brief_page),
    Alliances.id: ("Alliances", battle_alliances_page),
}
"""The effects that have a sheet of their own."""


class Tile(Value, frozen=True):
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


def tiles(look: Look, battle: Battle, effects: Iterable[Effect], *, plays: bool) -> Iterator[Tile]:
    for effect in effects:
        for place, card in enumerate(effect.cards(look.state, battle)):
            offer = Offer(card.title, effect_page(battle.id, effect.id, place))
            if effect.id in _SHEETS and not card.offers:
                offer = Offer(card.title, _SHEETS[effect.id][1](battle.id))
            yield Tile(replace(card, offers=()) if card.offers else card, offer if plays else None)
    if plays and (reminders := _reminders(look, battle)):
        yield Tile(reminders[0], Offer(reminders[0].title, reminders_page(battle.id)))


class EffectPage(Page, frozen=True, kw_only=True):
    card: EffectCard


@page(about=Battle)
def effect_page(look: Look, battle: str, effect: str, place: int = 0) -> EffectPage:
    state = look.state
    own = (each.cards(state, now) for each, now in effects_in(state, battle) if each.id == effect)
    card = dict(enumerate(card for cards in own for card in cards)).get(place)
    if card is None:
        raise Refusal("That is no longer on the table.")
    offers = [Offer(each.label, moves.USE_EFFECT(battle, effect, each.id)) for each in card.offers]
    if effect in _SHEETS:
        label, sheet = _SHEETS[effect]
        offers.append(Offer(label, sheet(battle)))
    lane = state.get(Battle, battle).lane
    return EffectPage(
        title=card.title, offers=tuple(offers), lane=lane, card=replace(card, offers=())
    )


def _reminders(look: Look, battle: Battle) -> tuple[EffectCard, tuple[Offer, ...]] | None:
    """Under the fog they give the place away, so they are not for whoever plays an NPC."""
    state, notes, offers = look.state, battle.setup.notes, list[Offer]()
    if mode_of(state).has_secrets(state):
        sides = sides_of(state, battle.id)
        players = [side for side in sides if not state.get(Warband, side.warband).npc]
        if any(look.knows(side.warband) for side in sides):
            offers = [Offer("Hide it", Handover(resting_seat(state)))]
        elif len(players) < len(sides) and look.shared:
            notes = ("For the players' eyes alone",)
            offers = [
                Offer(f"Show {s.name}", Handover(Player(s.warband), then=reminders_page(battle.id)))
                for s in players
            ]
        elif len(players) < len(sides) or not (look.shared or look.seat == AtTable(battle.id)):
            notes = ()
    if not notes:
        return None
    card = EffectCard(
        kind="Reminder" if len(notes) == 1 else f"{len(notes)} reminders",
        title=battle.setup.place or "Remember",
        line=notes[0],
        detail="\n\n".join(notes),
        icon="scroll-unfurled",
        colour="#6B573C",
    )
    return card, look.offers(offers)


@page(about=Battle)
def reminders_page(look: Look, battle: str) -> EffectPage:
    now = look.state.get(Battle, battle)
    nothing = EffectCard(
        kind="", title="Remember", line="There is nothing.", icon="scroll-unfurled"
    )
    card, offers = _reminders(look, now) or (nothing, ())
    return EffectPage(title=card.title, offers=offers, lane=now.lane, card=card)
