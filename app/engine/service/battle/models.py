"""A model: its line in its side's list, its sheet, and Wyrdcry's Health and Bravery."""

from collections.abc import Iterator
from enum import StrEnum
from functools import lru_cache

from app.engine.battle.combat.quick_tests import Quick
from app.engine.battle.fighters import MOST_HEALTH, set_health_and_bravery
from app.engine.battle.magic.repertoire import spells_of
from app.engine.battle.model_card import model_card, rules_in_full
from app.engine.battle.records import CREATURES, Battle, Condition, Fighter, Presence, fighters_of
from app.engine.battle.rules import Traits
from app.engine.battle.spent import Spent, empty_weapons, was_just_spent
from app.engine.content.conditions import Tick
from app.engine.play import Play
from app.engine.service.battle import moves
from app.engine.service.battle.parts import badge_of_model, figures_of, rule_named
from app.engine.service.battle.quick_tests import quick_test_page
from app.engine.service.commands import command
from app.engine.service.forms import Field, FieldKind, Form
from app.engine.service.offers import Badge, Offer, Page
from app.engine.service.pages import Look, page
from app.engine.service.roster.cards import Cell, save_cell
from app.engine.state import NOBODY, State, Value
from app.engine.warbands.records import Warrior

__all__ = [
    "MARKED",
    "Cell",
    "HealthForm",
    "Mark",
    "ModelLine",
    "ModelPage",
    "ModelStatus",
    "RuleLine",
]


class Mark(StrEnum):
    """What one click, tap or key does to a model."""

    UP = "up"
    DOWN = "down"
    STUNNED = "stunned"
    OUT = "out"
    HURT = "hurt"
    HEAL = "heal"

    @property
    def key(self) -> str:
        return {Mark.DOWN: "K", Mark.HURT: "W"}.get(self, self.name[0])

    @property
    def has_news(self) -> bool:
        """Whether more can come of it than the model's line shows, such as a rout test."""
        return self is Mark.OUT


class ModelStatus(Value, frozen=True):
    """Anything but standing on the table."""

    words: str
    icon: str
    mark: Mark | None = None
    """The mark whose colours it wears."""


MARKED = {
    Mark.DOWN: ModelStatus("Knocked down", "falling", Mark.DOWN),
    Mark.STUNNED: ModelStatus("Stunned", "star-swirl", Mark.STUNNED),
    Mark.OUT: ModelStatus("Out of action", "skull-crossed-bones", Mark.OUT),
}
_CONDITIONS = dict(zip(Condition, Mark, strict=False))
_AWAY = {
    Presence.RESERVE: ModelStatus("In reserve", "hourglass"),
    Presence.ABSENT: ModelStatus("Absent", "bandage-roll"),
    Presence.LEFT: ModelStatus("Gone", "run"),
    Presence.FLED: ModelStatus("Fled", "run", Mark.OUT),
}
_MOVES = {
    Presence.ON_TABLE: ("Bring it onto the table", "Its card joins the next shuffle."),
    Presence.RESERVE: ("Hold it in reserve", "It counts towards the warband's size."),
    Presence.LEFT: ("It leaves the table", "Unharmed, as some scenarios ask."),
    Presence.FLED: ("It flees the table", "A loss for the rout test, with no injury roll."),
    Presence.ABSENT: ("It sits this battle out", "It counts for nothing, and earns nothing."),
}


class ModelLine(Value, frozen=True, kw_only=True):
    id: str
    name: str
    kind: str
    caption: str
    """Its kind or rank, with the number that a nickname would hide."""
    leader: bool
    on_table: bool
    in_play: bool
    lost: bool
    marked: Mark
    status: ModelStatus | None
    vigour: str
    """Such as "2/3 W", for a model that can take more than one blow."""
    vigour_left: int | None
    """Once it is hurt."""
    reminder: str
    trouble: str
    """Its reminder's name, or why it is absent."""
    shards: int
    marks: dict[Mark, Offer]
    sheet: Offer | None
    credit: Offer | None
    """For one that is out of action. Its detail says who has the credit now."""

    def aside(self, spent: str, *, holds: bool, acted: bool) -> str:
        """The one thing to say beside its name."""
        doing = "holds a free action" if holds else "acted" if acted else ""
        return self.trouble or spent or doing or ("" if self.kind in self.name else self.kind)


def marks_of(system: Traits) -> tuple[Mark, ...]:
    """Those that have buttons."""
    if system.counts_damage:
        return Mark.HEAL, Mark.HURT, Mark.OUT
    return Mark.UP, Mark.DOWN, Mark.STUNNED, Mark.OUT


def model_lines(
    state: State, battle: Battle, warband: str, shards: dict[str, int], *, plays: bool
) -> tuple[ModelLine, ...]:
    lines = []
    for fighter in fighters_of(state, battle.id, warband):
        culprit = state.find(Fighter, fighter.taken_by)
        by, held = culprit.name if culprit else "", shards.get(fighter.id, 0)
        lines.append(_line(fighter, battle.rules.system.counts_damage, by, held, plays))
    return tuple(lines)


@lru_cache(maxsize=2048)
def _line(fighter: Fighter, damaging: bool, culprit: str, shards: int, plays: bool) -> ModelLine:
    marked, out = _CONDITIONS[fighter.condition], fighter.condition is Condition.OUT
    most = fighter.health if damaging else fighter.wounds
    sturdy = fighter.in_play and (damaging or most > 1)
    left = max(0, most - fighter.damage)
    return ModelLine(
        id=fighter.id,
        name=fighter.name,
        kind=fighter.type_name,
        caption=fighter.caption,
        leader=fighter.leader,
        on_table=fighter.presence is Presence.ON_TABLE,
        in_play=fighter.in_play,
        lost=fighter.lost,
        marked=marked,
        status=MARKED[marked] if out else _AWAY.get(fighter.presence) or MARKED.get(marked),
        vigour=f"{left}/{most}{'' if damaging else ' W'}" if sturdy else "",
        vigour_left=left if sturdy and fighter.damage else None,
        reminder=fighter.reminder,
        trouble=fighter.note or fighter.reminder.partition(":")[0],
        shards=shards,
        marks=_marks(fighter.id, damaging) if plays and fighter.took_part else {},
        sheet=Offer("More", model_page(fighter.id)) if plays else None,
        credit=_credit(fighter, culprit) if plays and out else None,
    )


def _marks(id_: str, damaging: bool) -> dict[Mark, Offer]:
    point = "a damage point" if damaging else "a wound"
    return {
        Mark.UP: Offer("Up", moves.MARK(id_, Condition.STANDING), "Stand up"),
        Mark.DOWN: Offer("Down", moves.MARK(id_, Condition.KNOCKED_DOWN), "Knocked down"),
        Mark.STUNNED: Offer("Stunned", moves.MARK(id_, Condition.STUNNED), "Stunned"),
        Mark.OUT: Offer("Out", moves.MARK(id_, Condition.OUT), "Out of action"),
        Mark.HURT: Offer("−1", moves.DAMAGE(id_, 1), f"Deal {point}"),
        Mark.HEAL: Offer("+1", moves.DAMAGE(id_, -1), f"Heal {point}"),
    }


def _credit(victim: Fighter, culprit: str) -> Offer:
    ask = moves.ASK_CULPRIT(victim.id)
    if culprit:
        return Offer("Someone else", ask, f"{culprit} puts {victim.name} out of action.")
    return Offer("Who did it?", ask, f"{victim.name} is out of action.")


def spent_words(state: State, battle: str) -> dict[str, str]:
    """What each model cannot do just now, if anything."""
    words: dict[str, str] = {}
    for spent in state.where(Spent, battle=battle):
        if (fighter := state.find(Fighter, spent.id)) and fighter.in_play:
            parts = ["Parry spent"] * was_just_spent(state, fighter, Tick.PARRIED)
            parts += ["Reloading"] * bool(empty_weapons(state, fighter))
            words |= {fighter.id: " · ".join(parts)} if parts else {}
    return words


class RuleLine(Value, frozen=True):
    offer: Offer
    """Labelled with the rule's name, if it has one."""
    text: str


class ModelPage(Page, frozen=True, kw_only=True):
    badge: Badge
    cells: tuple[Cell, ...]
    gear: str
    rules: tuple[RuleLine, ...]


@page(about=Fighter)
def model_page(look: Look, model: str) -> ModelPage:
    state, fighter = look.state, look.state.get(Fighter, model)
    battle, card = state.get(Battle, fighter.battle), model_card(state, fighter)
    culprit, cells = state.find(Fighter, fighter.taken_by), figures_of(battle, fighter)
    now = f"{fighter.state}, by {culprit.name}" if culprit else fighter.state
    spent = spent_words(state, battle.id).get(model, "")
    gear = (f"{line.name} {line.detail}".strip() for line in card.lines if line.is_gear)
    rules = [] if battle.rules.system.counts_damage else rules_in_full(state, fighter)
    return ModelPage(
        title=fighter.name,
        note=" · ".join(
            filter(None, (fighter.caption, now, fighter.note, fighter.reminder, spent))
        ),
        offers=tuple(_model_offers(state, battle, fighter)),
        lane=battle.lane,
        badge=badge_of_model(state, fighter),
        cells=(*cells, save_cell(card.save)) if cells and card.save else cells,
        gear="; ".join(gear),
        rules=tuple(RuleLine(rule_named(name), text) for name, text in rules),
    )


def _model_offers(state: State, battle: Battle, fighter: Fighter) -> Iterator[Offer]:
    id_, system = fighter.id, battle.rules.system
    if fighter.condition is Condition.OUT:
        yield Offer("Say who did it…", moves.ASK_CULPRIT(id_))
        yield Offer("It is not out after all", moves.MARK(id_, Condition.STANDING))
        return
    if fighter.in_play and not system.counts_damage and spells_of(state, fighter):
        yield Offer("Cast a spell…", quick_test_page(battle.id, id_, Quick.CASTING))
    if system.counts_damage:
        yield Offer("Deal damage…", moves.ASK_DAMAGE(id_))
        if fighter.damage and fighter.in_play:
            edge = "After damage within ½\" of a platform's edge, it falls on a 1."
            yield Offer("Test at an edge", moves.TEETER(id_), edge)
        yield Offer("Set Health and Bravery…", health_page(battle.id, id_))
    elif fighter.wounds > 1 and fighter.wounds_left:
        left = f"{fighter.wounds_left} of {fighter.wounds} left."
        yield Offer("It loses a wound", moves.DAMAGE(id_, 1), left)
    if fighter.damage:
        healed = "damage point" if system.counts_damage else "wound"
        yield Offer(f"Heal a {healed}", moves.DAMAGE(id_, -1))
    for presence, (label, detail) in _MOVES.items():
        if presence is not fighter.presence:
            yield Offer(label, moves.SET_PRESENCE(id_, presence), detail)
    if system.deals_cards and fighter.warband:
        label = f"Count its card as a {'henchman' if fighter.hero_card else 'hero'}"
        switch = moves.SET_HERO_CARD(id_, not fighter.hero_card)
        yield Offer(label, switch, "For the free action cards.")


def _groups(state: State, battle: str) -> dict[str, list[Fighter]]:
    """The models that share their figures, under the id of the first."""
    groups: dict[tuple[str, str], list[Fighter]] = {}
    for warband in (*state.get(Battle, battle).setup.sides, CREATURES):
        for each in fighters_of(state, battle, warband):
            groups.setdefault((warband, each.warrior or f"*{each.type_name}"), []).append(each)
    return {models[0].id: models for models in groups.values()}


def edit_health_and_bravery(
    play: Play,
    battle: str,
    health: dict[str, int] | None = None,
    bravery: dict[str, int] | None = None,
) -> None:
    """Only the figures that are given change."""
    figures = {
        each.id: ((health or {}).get(first, each.health), (bravery or {}).get(first, each.bravery))
        for first, models in _groups(play, battle).items()
        for each in models
    }
    set_health_and_bravery(play, figures)


EDIT_HEALTH = command(edit_health_and_bravery, about=Battle)


class HealthForm(Form, frozen=True, kw_only=True):
    """Its fields come in pairs, a pair for each of `names`."""

    names: tuple[str, ...]
    first: int
    """The pair to begin at."""


@page(about=Battle)
def health_page(look: Look, battle: str, model: str = NOBODY) -> HealthForm:
    state, names, first = look.state, list[str](), 0
    fields = []
    for id_, models in _groups(state, battle).items():
        one, warrior = models[0], state.find(Warrior, models[0].warrior)
        first = len(names) if any(each.id == model for each in models) else first
        names.append(warrior.name if warrior else one.type_name)
        section = badge_of_model(state, one).name if one.warband else "Creatures"
        fields += [
            Field(
                name=f"{what.lower()}.{id_}",
                kind=FieldKind.NUMBER,
                title=f"{what} of {names[-1]}",
                value=value,
                section=section,
                least=1,
                most=most,
            )
            for what, value, most in (
                ("Health", one.health, MOST_HEALTH),
                ("Bravery", one.bravery, 6),
            )
        ]
    return HealthForm(
        title="Health and Bravery",
        note="Bravery is the D6 roll that passes a test. Both are kept for the next battle.",
        lane=state.get(Battle, battle).lane,
        call=EDIT_HEALTH(battle),
        fields=tuple(fields),
        submit="Done",
        changes_only=True,
        names=tuple(names),
        first=first,
    )
