"""The Battle screen: a whole table at a glance, and what its green button does."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from app.engine.battle.combat.quick_tests import Quick
from app.engine.battle.deck import Deck, NamedCard, trail
from app.engine.battle.effect import TableEffect, effects_in
from app.engine.battle.ending import PlayingOn, verdict_on
from app.engine.battle.events import Drew
from app.engine.battle.magic.repertoire import spells_of
from app.engine.battle.moments import time_is_up
from app.engine.battle.numbering import table_numbers
from app.engine.battle.records import CREATURES, Battle, Fighter, Progress, Stage, sides_of
from app.engine.battle.rounds import turns_of
from app.engine.battle.scenarios.catalogue import find_scenario
from app.engine.battle.scenarios.counters import carriers
from app.engine.play import Stream
from app.engine.service.battle import centre, moves
from app.engine.service.battle.alliances import battle_alliances_page
from app.engine.service.battle.brief import brief_page
from app.engine.service.battle.centre import ActingCard, DeckPart, NoticeFace, TrailPart
from app.engine.service.battle.combat import combat_page
from app.engine.service.battle.effects import (
    DutyLine,
    EffectEntry,
    checklist_page,
    duty_lines,
    tiles,
)
from app.engine.service.battle.ending import end_battle_page
from app.engine.service.battle.models import (
    Mark,
    ModelLine,
    health_page,
    marks_of,
    model_lines,
    spent_words,
)
from app.engine.service.battle.parts import KeyedOffer
from app.engine.service.battle.quick_tests import quick_test_page
from app.engine.service.battle.rolls import tray_page
from app.engine.service.battle.set_up import table_page
from app.engine.service.battle.sides import SidePart, side_part, sides_page
from app.engine.service.battle.tables import NoBattlePage, no_battle, other_battles
from app.engine.service.offers import Offer, Page
from app.engine.service.pages import Look, page
from app.engine.service.seats import AtTable
from app.engine.state import NOBODY, State
from app.engine.wording import counted

__all__ = ["PHASES", "BattlePage", "Drew", "KeyedOffer", "NoBattlePage", "battle_page"]

PHASES = (
    ("Rout test", "if it is due"),
    ("Recovery", "done for you"),
    ("Movement", "charges first"),
    ("Shooting", "and spells"),
    ("Close combat", "both sides fight"),
)
"""Of a classic turn."""
_CREATURES_TAB = "creatures"


class BattlePage(Page, frozen=True, kw_only=True):
    """Its title is the round, and its note the battle's name."""

    battle: str
    table: int
    place: str
    sides: tuple[SidePart, ...]
    creatures: tuple[ModelLine, ...]
    marks: tuple[Mark, ...]
    """Those that have buttons."""
    card: ActingCard | None
    card_offers: tuple[Offer, ...]
    notice: NoticeFace | None
    notice_key: KeyedOffer | None
    duties: tuple[DutyLine, ...]
    lists_duties: bool
    """Whether the checklist belongs on the notice."""
    passed_over: Offer | None
    """Leads to whatever is due but not on the notice."""
    deck: DeckPart | None
    turn_order: tuple[str, ...]
    """The warbands, where they take whole turns."""
    trail: TrailPart | None
    tiles: tuple[EffectEntry, ...]
    acting: str
    acted: frozenset[str]
    holders: frozenset[str]
    nameable: dict[str, Offer]
    """For each card that may be named as the next, by its id."""
    draws: bool
    """Whether the green button only turns a card over."""
    spent: dict[str, str]
    tools: tuple[KeyedOffer, ...]
    table_keys: tuple[KeyedOffer, ...]
    passing_keys: tuple[KeyedOffer, ...]
    """Those whose offers are elsewhere on the page too, or are seldom wanted."""
    chosen: ModelLine | None
    chosen_card: ActingCard | None
    chosen_offers: tuple[Offer, ...]
    aimed_at: ModelLine | None
    """The chosen model, or else the one that is acting."""
    open_side: str
    """The warband to list where there is room for only one, or `_CREATURES_TAB`."""

    @property
    def subtitle(self) -> str:
        """For a small screen, which does not show the deck."""
        deck = self.deck
        words = f"{counted(deck.left, 'card')} left" if deck and deck.under_way else self.note
        return f"Table {self.table} · {words}"

    @property
    def may_roll(self) -> bool:
        """Whether the next move can call for dice. Turning a card over never does."""
        return bool(self.offers) and (not self.draws or any(duty.offer for duty in self.duties))


@dataclass(frozen=True)
class _Steady:
    """All that drawing a card leaves as it was. Equal ones are one in the cache."""

    battle_id: str
    plays: bool
    stage: Stage
    to_move: str
    version: tuple[object, ...]
    state: State = field(compare=False)
    faces: dict[str, tuple[ActingCard, tuple[Offer, ...]]] = field(
        compare=False, default_factory=dict
    )

    @cached_property
    def battle(self) -> Battle:
        return self.state.get(Battle, self.battle_id)

    @cached_property
    def table(self) -> int:
        return table_numbers(self.state)[self.battle_id]

    @cached_property
    def shards(self) -> dict[str, int]:
        return carriers(self.state, self.battle_id)

    @cached_property
    def sides(self) -> tuple[SidePart, ...]:
        sides = sides_of(self.state, self.battle_id)
        return tuple(
            side_part(self.state, self.battle, each, self.shards, plays=self.plays)
            for each in sides
        )

    @cached_property
    def creatures(self) -> tuple[ModelLine, ...]:
        return model_lines(self.state, self.battle, CREATURES, self.shards, plays=self.plays)

    @cached_property
    def models(self) -> dict[str, tuple[ModelLine, str]]:
        """Each with the side that lists it."""
        lists = [(side.models, side.badge.id) for side in self.sides]
        lists.append((self.creatures, _CREATURES_TAB))
        return {model.id: (model, side) for models, side in lists for model in models}

    @cached_property
    def effects(self) -> tuple[TableEffect, ...]:
        return tuple(effect for effect, _ in effects_in(self.state, self.battle_id))

    @cached_property
    def duties(self) -> tuple[DutyLine, ...]:
        return duty_lines(self.state, self.battle_id, plays=self.plays)

    @cached_property
    def verdict(self) -> PlayingOn:
        return verdict_on(self.state, self.battle_id)

    @cached_property
    def undecided(self) -> bool:
        """Whether neither a victory nor the clock has ended it, or the players play on."""
        ended = self.verdict.victors is not None or time_is_up(self.state, self.battle_id)
        return not ended or self.state.find(PlayingOn, self.battle_id) == self.verdict

    @cached_property
    def over(self) -> bool:
        """What is still due as time runs out comes before the verdict."""
        due = any(not duty.done for duty in self.duties)
        return not (self.undecided or (due and time_is_up(self.state, self.battle_id)))

    @cached_property
    def tools(self) -> tuple[KeyedOffer, ...]:
        return tuple(_tools(self.state, self.battle)) if self.plays else ()

    @cached_property
    def table_keys(self) -> tuple[KeyedOffer, ...]:
        table = KeyedOffer("T", Offer("Table", table_page(self.battle_id), icon="cog"))
        end = KeyedOffer("E", Offer("End battle", end_battle_page(self.battle_id), icon="podium"))
        return (table, end) if self.plays else ()

    @cached_property
    def first(self) -> Offer | None:
        """What comes before the next card."""
        checks = (duty.offer for duty in self.duties if duty.skip)
        if not self.over and (check := next(checks, None)):
            return check
        if not self.undecided:
            return Offer("End battle", end_battle_page(self.battle_id))
        empty = (side.add_warriors for side in self.sides if side.add_warriors)
        return next(empty, None) if self.stage is Stage.SET_UP else None

    def face(self, model: str) -> tuple[ActingCard, tuple[Offer, ...]]:
        if model not in self.faces:
            fighter = self.state.get(Fighter, model)
            offers = tuple(_card_offers(self.state, self.battle, fighter)) if self.plays else ()
            self.faces[model] = centre.card_face(self.state, self.battle, fighter), offers
        return self.faces[model]


@lru_cache(maxsize=24)
def _kept(steady: _Steady) -> _Steady:
    return steady


def _tools(state: State, battle: Battle) -> Iterator[KeyedOffer]:
    id_, scenario = battle.id, battle.setup.scenario
    if battle.rules.system.counts_damage:
        yield KeyedOffer(
            "V", Offer("Health and Bravery", health_page(id_), icon="bandage-roll"), True
        )
    yield KeyedOffer("R", Offer("Warband", sides_page(id_), icon="flying-flag"))
    if len(battle.setup.sides) > 2:
        yield KeyedOffer("A", Offer("Allies", battle_alliances_page(id_), icon="shaking-hands"))
    if not battle.rules.system.counts_damage:
        yield KeyedOffer("C", Offer("Combat", combat_page(id_), icon="crossed-swords"), True)
        yield KeyedOffer("Q", Offer("Tests", quick_test_page(id_), icon="scales"), True)
    yield KeyedOffer("D", Offer("Dice", tray_page(id_), icon="rolling-dices"))
    if scenario and find_scenario(state, scenario):
        yield KeyedOffer("G", Offer("Goal", brief_page(id_), icon="scroll-unfurled"))


def _card_offers(state: State, battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    if fighter.in_play and not battle.rules.system.counts_damage:
        ids = battle.id, fighter.id
        yield Offer("Attack", combat_page(*ids), icon="broadsword")
        if spells_of(state, fighter):
            yield Offer("Cast", quick_test_page(*ids, Quick.CASTING), icon="spell-book")
        yield Offer("Test", quick_test_page(*ids), icon="rolling-dices")


def _passing_keys(steady: _Steady, progress: Progress) -> Iterator[KeyedOffer]:
    id_, rules = steady.battle_id, steady.battle.rules
    if skip := next((duty.skip for duty in steady.duties if duty.skip), None):
        yield KeyedOffer("I", skip)
    if progress.held:
        yield KeyedOffer(
            "F", Offer("Spend a free action", moves.SPEND_FREE_ACTION(id_), icon="electric")
        )
    if not steady.undecided:
        yield KeyedOffer("P", Offer("Play on", moves.PLAY_ON(id_), icon="crossed-swords"))
    yield KeyedOffer("L", Offer("What is due", checklist_page(id_), icon="hourglass"))
    if rules.system.deals_cards and not rules.real_cards:
        label = "Reshuffle the undrawn cards"
        yield KeyedOffer("X", Offer(label, moves.RESHUFFLE(id_), icon="card-draw"))


def _resolved(look: Look, subject: str) -> Battle | None:
    """With no subject, a player's or a table's own battle, and for anyone else the newest."""
    state, own = look.state, look.warband
    if subject := subject or (look.seat.battle if isinstance(look.seat, AtTable) else ""):
        return state.find(Battle, subject)
    battles = reversed(state.all(Battle))
    return next((battle for battle in battles if own in (NOBODY, *battle.setup.sides)), None)


def _nameable(state: State, battle: Battle) -> dict[str, Offer]:
    turns, offers = turns_of(battle), {}
    for card in turns.nameable(state, battle):
        model = state.find(Fighter, card)
        label = f"{turns.NAMING} {model.name if model else 'it'}"
        offers[card] = Offer(label, moves.NAME_CARD(battle.id, card))
    return offers


def _notice_key(steady: _Steady) -> KeyedOffer | None:
    if steady.over:
        return KeyedOffer("P", Offer("Play on", moves.PLAY_ON(steady.battle_id)))
    if steady.stage is Stage.SET_UP and not steady.duties:
        return KeyedOffer("T", Offer("Table options", table_page(steady.battle_id)))
    return None


@page(anyone=True)
def battle_page(
    look: Look, subject: str = "", model: str = NOBODY, side: str = NOBODY
) -> BattlePage | NoBattlePage:
    """`model` is the one that has been chosen, and `side` the list that has been opened."""
    state, battle = look.state, _resolved(look, subject)
    if battle is None:
        return no_battle(look, subject)
    shared = state.once(_as_shared, battle.id, model, look.may(moves.ADVANCE(battle.id)))
    lists = (*battle.setup.sides, *[_CREATURES_TAB] * bool(shared.creatures))
    wanted = shared.open_side, side, look.warband, *lists
    return shared.but(
        table_keys=(*other_battles(look, battle.id), *shared.table_keys),
        open_side=next(each for each in wanted if each in lists),
    )


def _as_shared(state: State, id_: str, model: str, plays: bool) -> BattlePage:
    """What is the same for every seat at the table, or for every onlooker."""
    battle = state.get(Battle, id_)
    progress, drawn, advance = state.get(Progress, id_), trail(state, id_), moves.ADVANCE(id_)
    system, version = battle.rules.system, state.version(Progress, Deck, NamedCard, Stream)
    to_move = progress.side if system.whole_turns else NOBODY
    steady = _kept(_Steady(id_, plays, progress.stage, to_move, version, state))
    nameable, deck = _nameable(state, battle) if plays else {}, None
    if system.deals_cards:
        deck = centre.deck_part(state, battle, progress, nameable, plays=plays)
    spent, card, notice = spent_words(state, id_), None, None
    card_offers: tuple[Offer, ...] = ()
    if steady.over:
        notice = centre.verdict_notice(state, steady.verdict)
    elif active := progress.active:
        face, card_offers = steady.face(active)
        shards = steady.shards.get(active, 0)
        card = centre.as_drawn(state, face, progress, shards, spent.get(active, ""))
    else:
        notice = centre.notice_of(state, battle, progress, drawn[-1] if drawn else "")
    first = steady.first or (None if progress.interrupted else nameable.get(model))
    draws = bool(deck and deck.under_way and deck.left and not (deck.real or first))
    odds = f"{deck.chance} ends the round" if deck and deck.chance and draws else ""
    green = first or Offer(turns_of(battle).next_move(state, battle), advance, odds)
    last = steady.verdict.last_round
    limit = f" of {last}" if last >= battle.round else ""
    between = progress.stage is not Stage.PLAYING or bool(to_move)
    listing = bool(notice and steady.duties) and between and not steady.over
    due = 0 if listing else sum(duty.offer is not None for duty in steady.duties)
    chosen, its_side = steady.models.get(model, (None, NOBODY))
    return BattlePage(
        title=f"Round {battle.round}{limit}" if battle.round else "Set-up",
        note=battle.setup.title,
        offers=(green,) if plays else (),
        lane=battle.lane,
        battle=id_,
        table=steady.table,
        place="" if battle.setup.place in battle.setup.title else battle.setup.place,
        sides=steady.sides,
        creatures=steady.creatures,
        marks=marks_of(system),
        card=card,
        card_offers=card_offers,
        notice=notice,
        notice_key=_notice_key(steady) if plays and notice else None,
        duties=steady.duties,
        lists_duties=listing,
        passed_over=Offer(f"{due} due", checklist_page(id_)) if due else None,
        deck=deck,
        turn_order=battle.order if system.whole_turns else (),
        trail=centre.trail_part(state, battle, drawn, deck),
        tiles=tuple(tiles(state, battle, steady.effects, plays=plays)),
        acting=progress.active,
        acted=frozenset(drawn),
        holders=frozenset(holder for _, holder in progress.held),
        nameable=nameable,
        draws=draws,
        spent=spent,
        tools=steady.tools,
        table_keys=steady.table_keys,
        passing_keys=tuple(_passing_keys(steady, progress)) if plays else (),
        chosen=chosen,
        chosen_card=steady.face(chosen.id)[0] if chosen else None,
        chosen_offers=steady.face(chosen.id)[1] if chosen else (),
        aimed_at=chosen or steady.models.get(progress.active, (None, NOBODY))[0],
        open_side=its_side,
    )
