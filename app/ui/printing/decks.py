"""Which cards each printed deck holds."""

import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from app.engine.battle.deck import INITIATIVE, CardEffect
from app.engine.battle.rules import BattleRules
from app.engine.battle.twists import TWISTS
from app.engine.campaigns.turf_war.mission_deck import DECK
from app.engine.campaigns.turf_war.records import Goal, MissionCard
from app.engine.city.specials import LANDMARKS
from app.engine.content.flags import Flag
from app.engine.content.flavour import FLAVOUR
from app.engine.exchange.rosters import descriptions as words
from app.engine.state import State
from app.engine.warbands.gear import gear_lines
from app.engine.warbands.profiles import model_name, profile_of
from app.engine.warbands.records import Portrait, Rank, Warband, Warrior
from app.engine.warbands.roster import warriors_of
from app.engine.wording import counted, listed
from app.ui import theme
from app.ui.printing.card_faces import ModelCard, RuleCard, paint_back
from app.ui.printing.card_sheets import Card, CardStock
from app.ui.printing.engraving import legible
from app.ui.printing.pages import Document

_TWIST_COLOUR = "#4A48A8"
_MISSION_COLOUR = "#7A4A2B"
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


def initiative_cards(
    state: State, warbands: Sequence[str], stock: CardStock, *, specials: bool = True
) -> Document:
    cards: list[Card] = [card for warband in warbands for card in _model_cards(state, warband)]
    cards += (
        RuleCard(
            name=card.name,
            ribbon="Shuffle" if card.effect is CardEffect.END_ROUND else "Initiative",
            colour=theme.BLOOD if card.effect is CardEffect.END_ROUND else theme.WYRDSTONE_ON_CARD,
            icon=card.icon,
            text=card.text,
        )
        for card in (INITIATIVE.read(state).cards if specials else ())
        for _ in range(card.copies)
    )
    whose = state.get(Warband, warbands[0]).name if len(warbands) == 1 else "Initiative"
    return stock.document(f"{whose} cards", cards, partial(paint_back, "Initiative"))


def _model_cards(state: State, warband: str) -> Iterator[ModelCard]:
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
            yield ModelCard(
                name=model_name(warrior, member),
                number=member.number if warrior.count > 1 or member.number > 1 else None,
                role=" · ".join(filter(None, (warrior.type_name, group))),
                warband=band.name,
                rank=f"{rank} · leader" if warrior.leader else rank,
                colour=legible(band.colour),
                emblem=band.emblem,
                portrait=portrait.picture if portrait else b"",
                profile=profile_of(state, warrior),
                save=words.save_text(state, warrior),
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


def twist_cards(state: State, stock: CardStock) -> Document:
    """With the rules for the campaign's turn system."""
    rules = state.one(BattleRules)
    cards = [
        RuleCard(
            name=twist.name,
            ribbon=f"Twist {number}",
            colour=_TWIST_COLOUR,
            icon=twist.icon,
            line=twist.line,
            text=twist.rule(rules),
        )
        for number, twist in enumerate(TWISTS.read(state).twists, start=1)
    ]
    return stock.document("Twist cards", cards, partial(paint_back, "Twists"))


def mission_cards(state: State, stock: CardStock) -> Document:
    """The whole deck, with blanks for the targets, so that it gives no secret away."""
    cards = [
        RuleCard(
            name=card.name,
            ribbon="Mission",
            colour=_MISSION_COLOUR,
            icon=_GOAL_ICONS[card.goal],
            line=counted(card.vp, "victory point") if card.vp else "Worth the street's value",
            text=_with_blanks(card),
        )
        for card in DECK.read(state).missions
    ]
    return stock.document("Mission cards", cards, partial(paint_back, "Missions"))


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
