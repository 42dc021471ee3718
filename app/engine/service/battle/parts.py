"""What the battle's pages share: a side's badge, a model's figures, and a sheet's controls."""

from typing import Any

from app.engine.battle.model_card import Named
from app.engine.battle.records import CREATURES, Battle, Fighter, Side, side_of
from app.engine.content.profile import Profile
from app.engine.dice.questions import Option
from app.engine.service.offers import Address, Badge, Call, Offer
from app.engine.service.reference.pages import rule_page
from app.engine.service.roster.cards import Cell, profile_cells
from app.engine.state import State, Value
from app.engine.wording import signed

NOBODYS = Badge(id=CREATURES, name="Belongs to nobody", colour="#4F5A6B", emblem="bleeding-eye")


class Pick(Value, frozen=True, kw_only=True):
    """One of a list. Choosing another gives its id to `to`, as the argument `name`."""

    title: str
    name: str
    value: str
    options: tuple[Option, ...]
    to: Address[Any] | Call[Any] | None
    """None if it cannot be changed."""

    def taking(self, id_: str) -> Address[Any] | Call[Any] | None:
        return self.to and self.to.given(**{self.name: id_})


class Switch(Value, frozen=True):
    """A tick box, or one of a row of buttons."""

    offer: Offer
    on: bool


class StepperFigure(Value, frozen=True, kw_only=True):
    """A small number between − and +."""

    title: str
    figure: str
    idle: bool = False
    """A modifier that changes nothing."""
    less: Offer | None
    more: Offer | None


def count(
    title: str, to: Address[Any] | Call[Any], name: str, value: int, least: int, most: int
) -> StepperFigure:
    def step(label: str, number: int) -> Offer | None:
        return Offer(label, to.given(**{name: number})) if least <= number <= most else None

    return StepperFigure(
        title=title,
        figure=signed(value) if least < 0 else str(value),
        idle=least < 0 and not value,
        less=step(f"{title}: one less", value - 1),
        more=step(f"{title}: one more", value + 1),
    )


def side_badge(side: Side) -> Badge:
    """As the warband took the field."""
    return Badge(id=side.warband, name=side.name, colour=side.colour, emblem=side.emblem)


def badge_of_model(state: State, fighter: Fighter) -> Badge:
    if not fighter.warband:
        return NOBODYS
    return side_badge(side_of(state, fighter.battle, fighter.warband))


def wounded_cells(fighter: Fighter, profile: Profile | None) -> tuple[Cell, ...]:
    """W is what it has left."""
    return profile_cells(profile and profile.but(W=fighter.wounds_left), profile)


def figures_of(battle: Battle, fighter: Fighter) -> tuple[Cell, ...]:
    """None for a model that is only a name."""
    if not battle.rules.system.counts_damage:
        return wounded_cells(fighter, fighter.profile)
    return (
        Cell("Health", str(fighter.health)),
        Cell("Damage", str(fighter.damage), -fighter.damage),
        Cell("Bravery", f"{fighter.bravery}+"),
    )


def rule_named(rule: Named) -> Offer:
    """It opens the rule's entry in the reference, if it can have one."""
    return Offer(rule.name, rule_page(rule.entry, rule.id) if rule.entry and rule.id else None)


class KeyedOffer(Value, frozen=True):
    """An offer with the key that takes it, wherever there is a keyboard."""

    key: str
    offer: Offer
    aimed: bool = False
    """Its address takes the `model` that is pointed at."""
