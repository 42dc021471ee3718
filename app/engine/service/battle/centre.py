"""The middle of the table: the large card or a notice in its place, the deck, and the trail."""

from collections.abc import Mapping
from enum import StrEnum

from app.engine.battle.deck import (
    CardEffect,
    round_enders,
    special_card,
    undrawn,
)
from app.engine.battle.ending import PlayingOn
from app.engine.battle.model_card import LineKind, model_card
from app.engine.battle.records import (
    Battle,
    Condition,
    Fighter,
    Progress,
    Remark,
    Stage,
    fighters_of,
    side_of,
)
from app.engine.battle.rounds import turns_of
from app.engine.service.battle import moves
from app.engine.service.battle.parts import badge_of_model, figures_of, rule_named
from app.engine.service.offers import Badge, Offer
from app.engine.service.roster.cards import Cell
from app.engine.state import State, Value
from app.engine.wording import counted, listed

TRAIL_LENGTH = 12

_ICONS = {
    LineKind.BLADE: "broadsword",
    LineKind.DAGGER: "plain-dagger",
    LineKind.BOW: "crossbow",
    LineKind.GUN: "pistol-gun",
    LineKind.ARMOUR: "breastplate",
    LineKind.SKILLS: "scroll-quill",
    LineKind.RULES: "scroll-unfurled",
    LineKind.OTHER: "cog",
}
_REMARKS = {
    Remark.STOOD_UP: "Stands up: half move, no charge, strikes last",
    Remark.TURNED_OVER: "Was stunned: now only knocked down",
    Remark.FREE_ACTION: "Free action: no second shot if it reloads",
    Remark.RESUMED: "Carries on: what was declared stands",
}
_MELEE = "In melee, it and the enemies touching it strike by Initiative. Its friends do not."


class NoticeTone(StrEnum):
    PLAIN = "plain"
    GOOD = "good"
    ALARM = "alarm"


class ActingRule(Value, frozen=True):
    icon: str
    rules: tuple[Offer, ...]
    detail: str = ""

    @property
    def name(self) -> str:
        return ", ".join(rule.label for rule in self.rules)


class ActingCard(Value, frozen=True, kw_only=True):
    """The model that is acting."""

    model: str
    name: str
    rank: str
    byline: str
    badge: Badge
    portrait: bytes
    cells: tuple[Cell, ...]
    lines: tuple[ActingRule, ...]
    save: str
    advice: str
    remark: str = ""
    warnings: tuple[str, ...] = ()


class NoticeFace(Value, frozen=True):
    """What lies in the card's place while no model acts."""

    title: str
    text: str
    icon: str
    colour: str = ""
    """A warband's, if it is about one."""
    tone: NoticeTone = NoticeTone.PLAIN


class SpecialFace(Value, frozen=True):
    """A card that is no model's."""

    name: str
    icon: str
    text: str


class DeckPart(Value, frozen=True, kw_only=True):
    """Never its order."""

    under_way: bool
    left: int
    enders: int
    """How many of those left would end the round."""
    chance: str
    real: bool
    """The players shuffle their own, and name each card."""
    specials: tuple[Offer, ...]
    free_actions: bool
    waiting: tuple[SpecialFace, ...]
    holders: tuple[Offer, ...]
    """Each spends a model's free action, and has its name as the detail."""


class TrailCard(Value, frozen=True):
    number: int
    name: str
    icon: str
    colour: str = ""
    tone: NoticeTone = NoticeTone.PLAIN


class TrailPart(Value, frozen=True, kw_only=True):
    heading: str
    count: str
    cards: tuple[TrailCard, ...]
    """The last few."""


def card_face(state: State, battle: Battle, fighter: Fighter) -> ActingCard:
    """What does not change from one draw to the next."""
    card, badge = model_card(state, fighter), badge_of_model(state, fighter)
    tells_more = fighter.nicknamed or fighter.type_name not in fighter.name
    return ActingCard(
        model=fighter.id,
        name=fighter.name,
        rank="Leader" if fighter.leader else fighter.rank.replace("-", " "),
        byline=f"{fighter.caption} · {badge.name}" if tells_more else badge.name,
        badge=badge,
        portrait=card.portrait,
        cells=figures_of(battle, fighter),
        lines=tuple(
            ActingRule(_ICONS[line.kind], tuple(map(rule_named, line.names)), line.detail)
            for line in card.lines
        ),
        save=f"{card.save}+" if card.save else "",
        advice="" if battle.rules.system.counts_damage else _MELEE,
    )


def as_drawn(
    state: State, face: ActingCard, progress: Progress, shards: int, spent: str
) -> ActingCard:
    fighter = state.get(Fighter, face.model)
    burden = f"Carries {counted(shards, 'shard')}" if shards else ""
    warnings = tuple(filter(None, (fighter.reminder, burden, spent)))
    return face.but(remark=_remark(state, progress, fighter), warnings=warnings)


def _remark(state: State, progress: Progress, fighter: Fighter) -> str:
    remark = progress.remark
    if not fighter.in_play:
        return fighter.state.capitalize()
    if fighter.condition is not Condition.STANDING and remark is not Remark.TURNED_OVER:
        return f"{fighter.condition.capitalize()}: the activation is over"
    if progress.interrupted and remark in (Remark.FREE_ACTION, Remark.RESUMED):
        return f"Free action: interrupts {state.get(Fighter, progress.interrupted[-1]).name}"
    if remark is Remark.NONE and any(holder == fighter.id for _, holder in progress.held):
        return "Takes the free action"
    return _REMARKS.get(remark, "")


def verdict_notice(state: State, verdict: PlayingOn) -> NoticeFace:
    if verdict.victors:
        won = [side_of(state, verdict.battle, warband) for warband in verdict.victors]
        text = f"The field belongs to {listed([side.name for side in won])}."
        return NoticeFace("Victory", text, won[0].emblem, won[0].colour)
    if verdict.victors is not None:
        return NoticeFace("A draw", "No warband has the better of it.", "scales")
    return NoticeFace("Time is up", f"Round {verdict.last_round} was the last.", "hourglass")


def notice_of(state: State, battle: Battle, progress: Progress, top: str) -> NoticeFace:
    """`top` is the card that was drawn last, if any was."""
    special = special_card(state, top)
    if progress.stage is Stage.SET_UP:
        return NoticeFace("To arms", _before_the_battle(state, battle), "crossed-swords")
    if progress.remark is Remark.LAST_CALL:
        return NoticeFace("Last call", "Spend free actions now, or lose them.", "hourglass")
    if progress.stage is Stage.CLOSING:
        if special and special.effect is CardEffect.END_ROUND:
            return NoticeFace(special.name, special.text, special.icon, tone=NoticeTone.ALARM)
        return NoticeFace(f"End of round {battle.round}", "Nothing more is due.", "hourglass")
    if special:
        return NoticeFace(special.name, special.text, special.icon, tone=NoticeTone.GOOD)
    title, (text, warband) = f"Round {battle.round}", turns_of(battle).opening_words(state, battle)
    if not warband:
        return NoticeFace(title, text, "card-draw")
    side = side_of(state, battle.id, warband)
    return NoticeFace(side.name if progress.side else title, text, side.emblem, side.colour)


def _before_the_battle(state: State, battle: Battle) -> str:
    if not all(fighters_of(state, battle.id, warband) for warband in battle.setup.sides):
        return "Add each warband's warriors, or end the battle by naming its winner."
    if battle.setup.scenario:
        return "Set the table and deploy, as the scenario says."
    return "Deploy the warbands. A scenario and a twist are optional."


def deck_part(
    state: State, battle: Battle, progress: Progress, nameable: Mapping[str, Offer], *, plays: bool
) -> DeckPart:
    under_way = not progress.stage.between_rounds
    left, enders = len(undrawn(state, battle.id)), round_enders(state, battle.id)
    waiting = filter(None, (special_card(state, card) for card in progress.waiting))
    holders = (state.get(Fighter, holder) for _, holder in progress.held)
    chance = f"{enders / max(1, left):.0%}" if enders * 100 >= left else "<1%"
    return DeckPart(
        under_way=under_way,
        left=left,
        enders=enders,
        chance=chance if under_way and enders else "",
        real=battle.rules.real_cards,
        specials=tuple(
            Offer(special.short_name, offer.to, "Say that this card was drawn")
            for card, offer in nameable.items()
            if (special := special_card(state, card))
        ),
        free_actions=battle.rules.free_actions,
        waiting=tuple(SpecialFace(card.name, card.icon, card.text) for card in waiting),
        holders=tuple(
            Offer(
                f"Spend the free action of {each.name}",
                moves.SPEND_FREE_ACTION(battle.id, each.id) if plays else None,
                each.name,
                "electric",
            )
            for each in holders
        ),
    )


def trail_part(
    state: State, battle: Battle, drawn: tuple[str, ...], deck: DeckPart | None
) -> TrailPart | None:
    if not (heading := turns_of(battle).TRAIL):
        return None
    first = max(0, len(drawn) - TRAIL_LENGTH)
    count = f"{len(drawn)} of {len(drawn) + deck.left}" if deck else str(len(drawn) or "")
    cards = (_trail_card(state, n, card) for n, card in enumerate(drawn[first:], first + 1))
    return TrailPart(heading=heading, count=count if battle.round else "", cards=tuple(cards))


def _trail_card(state: State, number: int, card: str) -> TrailCard:
    special = special_card(state, card)
    if special:
        tone = NoticeTone.GOOD if special.is_free_action else NoticeTone.ALARM
        return TrailCard(number, special.short_name, special.icon, tone=tone)
    fighter = state.get(Fighter, card)
    side = side_of(state, fighter.battle, fighter.warband)
    return TrailCard(number, fighter.name, side.emblem, side.colour)
