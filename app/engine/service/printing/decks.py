"""Which cards each printed deck holds."""

import zlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import accumulate, chain, islice
from typing import Annotated

import msgspec

from app.engine.battle.deck import INITIATIVE, CardEffect
from app.engine.battle.rules import BattleRules
from app.engine.battle.twists import TWISTS
from app.engine.campaigns.turf_war.mission_deck import DECK
from app.engine.campaigns.turf_war.records import Goal, MissionCard
from app.engine.city.specials import LANDMARKS
from app.engine.content.flags import Flag
from app.engine.content.flavour import FLAVOUR
from app.engine.content.lists import Rank
from app.engine.exchange.rosters import descriptions as words
from app.engine.service.pages import Look, page
from app.engine.service.printing.printouts import Printout, stamp_of, warbands_chosen
from app.engine.service.roster.cards import Cell, cells_of
from app.engine.state import State, Value
from app.engine.warbands.gear import gear_lines
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Portrait, Warband, Warrior
from app.engine.warbands.roster import warriors_of
from app.engine.wording import counted, listed

_Count = Annotated[int, msgspec.Meta(ge=0, le=1_000_000)]
_BLANK = "_" * 12
_GOAL_ICONS = {
    Goal.ASSASSINATE: "cloak-dagger",
    Goal.TAKE_PINS: "crossed-swords",
    Goal.PLANT_FLAG: "flying-flag",
    Goal.DELIVER: "wooden-crate",
    Goal.RAZE: "flame",
    Goal.HOLD: "crown",
    Goal.FEAT: "laurels",
}


class Suit(Enum):
    INITIATIVE = auto()
    SHUFFLE = auto()
    TWIST = auto()
    MISSION = auto()


class PrintedModel(Value, frozen=True, kw_only=True):
    name: str
    number: int | None
    """His number in a group."""
    role: str
    warband: str
    rank: str
    colour: str
    emblem: str
    portrait: bytes
    cells: tuple[Cell, ...]
    gear: str
    talents: str
    flavour: str


class PrintedRule(Value, frozen=True, kw_only=True):
    name: str
    ribbon: str
    suit: Suit
    icon: str
    text: str
    line: str = ""


class PrintedDeck(Printout, frozen=True, kw_only=True):
    cards: tuple[PrintedModel | PrintedRule, ...]
    back: str
    left_out: int = 0
    """How many more the whole deck has."""


@page(anyone=True)
def initiative_cards_page(
    look: Look,
    warband: str = "",
    specials: bool = True,
    start: _Count = 0,
    most: _Count | None = None,
) -> PrintedDeck:
    """With `most`, only so many from the `start`, as for one sheet of paper."""
    state, bands = look.state, warbands_chosen(look.state, warband)
    others = [
        PrintedRule(
            name=card.name,
            ribbon="Shuffle" if card.effect is CardEffect.END_ROUND else "Initiative",
            suit=Suit.SHUFFLE if card.effect is CardEffect.END_ROUND else Suit.INITIATIVE,
            icon=card.icon,
            text=card.text,
        )
        for card in (INITIATIVE.read(state).cards if specials else ())
        for _ in range(card.copies)
    ]
    sizes = [sum(warrior.count for warrior in warriors_of(state, band.id)) for band in bands]
    starts = list(accumulate(sizes, initial=0))
    first = bisect_right(starts, start) - 1
    models = (card for band in bands[first:] for card in _model_cards(state, band.id))
    deck: Iterable[PrintedModel | PrintedRule] = chain(models, others)
    cards = tuple(islice(islice(deck, start - starts[first], None), most))
    title = f"{bands[0].name if len(bands) == 1 else 'Initiative'} cards"
    left_out = starts[-1] + len(others) - len(cards)
    return PrintedDeck(
        title=title, stamp=stamp_of(look), cards=cards, back="Initiative", left_out=left_out
    )


def _model_cards(state: State, warband: str) -> Iterator[PrintedModel]:
    band = state.get(Warband, warband)
    dealt: Counter[tuple[str, ...]] = Counter()
    for warrior in warriors_of(state, warband):
        portrait, details = state.find(Portrait, warrior.id), words.details(state, warrior)
        talents = [details.get(what) for what in ("Skills", "Spells", "Rules", "Injuries")]
        rank, lines = words.RANK_NAMES[warrior.rank], _stock_lines(warrior)
        for member in warrior.members:
            dealt[lines] += 1
            line = lines[(zlib.crc32(band.name.encode()) + dealt[lines]) % len(lines)]
            group = warrior.name if member.nickname and warrior.name != warrior.type_name else ""
            yield PrintedModel(
                name=model_name(warrior, member),
                number=member.number if warrior.count > 1 or member.number > 1 else None,
                role=" · ".join(filter(None, (warrior.type_name, group))),
                warband=band.name,
                rank=f"{rank} · leader" if warrior.leader else rank,
                colour=band.colour,
                emblem=band.emblem,
                portrait=portrait.picture if portrait else b"",
                cells=cells_of(state, warrior),
                gear=", ".join(gear_lines(warrior.gear)),
                talents=", ".join(filter(None, talents)),
                flavour=warrior.flavour or line,
            )


def _stock_lines(warrior: Warrior) -> tuple[str, ...]:
    lines = FLAVOUR.latest()
    if warrior.leader:
        return lines.leaders
    if warrior.is_hireling:
        return lines.hirelings
    if warrior.rank is Rank.HERO:
        return lines.heroes
    return lines.creatures if Flag.NO_XP in warrior.flags else lines.henchmen


@page(anyone=True)
def twist_cards_page(look: Look) -> PrintedDeck:
    """With the rules for the campaign's turn system."""
    rules = look.state.one(BattleRules)
    cards = [
        PrintedRule(
            name=twist.name,
            ribbon=f"Twist {number}",
            suit=Suit.TWIST,
            icon=twist.icon,
            line=twist.line,
            text=twist.rule(rules),
        )
        for number, twist in enumerate(TWISTS.read(look.state).twists, start=1)
    ]
    return PrintedDeck(title="Twist cards", stamp=stamp_of(look), cards=tuple(cards), back="Twists")


@page(anyone=True)
def mission_cards_page(look: Look) -> PrintedDeck:
    """The whole deck, with blanks for the targets, so that it gives no secret away."""
    cards = [
        PrintedRule(
            name=card.name,
            ribbon="Mission",
            suit=Suit.MISSION,
            icon=_GOAL_ICONS[card.goal],
            line=counted(card.vp, "victory point") if card.vp else "Worth the street's value",
            text=_with_blanks(card),
        )
        for card in DECK.read(look.state).missions
    ]
    return PrintedDeck(
        title="Mission cards", stamp=stamp_of(look), cards=tuple(cards), back="Missions"
    )


def _with_blanks(card: MissionCard) -> str:
    streets = listed([f"the {LANDMARKS[street].name}" for street in card.streets])
    blanks = {
        "count": card.count,
        "shards": card.shards,
        "rival": _BLANK,
        "streets": streets or _BLANK,
    }
    text = card.text
    for blank, filling in blanks.items():
        text = text.replace(f"{{{blank}}}", str(filling))
    return text
