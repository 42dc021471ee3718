"""A side: its banner, its nerve and its initiative dice, and the sheets that they open."""

from collections.abc import Iterator
from math import ceil

from app.engine.battle.checklist import still_due
from app.engine.battle.effects.rout import RoutTests
from app.engine.battle.initiative_dice import Pool, pool_of
from app.engine.battle.morale import Morale, morale_of
from app.engine.battle.muster import unmustered
from app.engine.battle.records import (
    Battle,
    Progress,
    Side,
    Stage,
    reserves,
    side_of,
    sides_of,
)
from app.engine.service.battle import moves
from app.engine.service.battle.models import ModelLine, model_lines
from app.engine.service.battle.parts import side_badge
from app.engine.service.offers import Badge, Menu, Offer
from app.engine.service.pages import Look, page
from app.engine.service.roster.custom import NamesForm, names_form
from app.engine.state import State, Value
from app.engine.wording import counted, listed


class Gauge(Value, frozen=True, kw_only=True):
    """How near a side is to breaking."""

    heading: str
    count: str
    words: str
    alarm: bool
    fielded: int
    lost: float
    threshold: float


class DicePool(Value, frozen=True, kw_only=True):
    """A side's initiative dice."""

    counts: str
    groups: tuple[tuple[int, ...], ...]
    """Each single alone, and each set together."""
    offer: Offer | None


class SidePart(Value, frozen=True, kw_only=True):
    badge: Badge
    routed: bool
    to_move: bool
    line: str
    """Its role and its strength."""
    tally: str
    """Its losses, for a banner that has no room for the gauge."""
    gauge: Gauge
    pool: DicePool | None
    models: tuple[ModelLine, ...]
    sheet: Offer | None
    add_warriors: Offer | None
    """While it has none."""


def side_role(battle: Battle, warband: str) -> str:
    if not battle.setup.defender:
        return ""
    return "Defending" if battle.setup.defender == warband else "Attacking"


def losses_of(morale: Morale) -> str:
    return f"{morale.lost:g} of {morale.fielded} out"


def side_part(
    state: State, battle: Battle, side: Side, shards: dict[str, int], *, plays: bool
) -> SidePart:
    warband, system = side.warband, battle.rules.system
    models = model_lines(state, battle, warband, shards, plays=plays)
    gauge = _gauge(state, battle, side)
    to_move = system.whole_turns and state.get(Progress, battle.id).side == warband
    strength = "Routed" if side.routed else f"{sum(m.in_play for m in models)} still fighting"
    role = "Their turn" if to_move and not side.routed else side_role(battle, warband)
    warning = " · wavers" if system.wavers else " · rout tests"
    pool = pool_of(state, battle.id, warband)
    return SidePart(
        badge=side_badge(side),
        routed=side.routed,
        to_move=to_move and not side.routed,
        line=" · ".join(filter(None, (role, strength if models else ""))),
        tally="Routed" if side.routed else (gauge.count + warning * gauge.alarm) * bool(models),
        gauge=gauge,
        pool=_dice_pool(pool, plays) if system.rolls_initiative else None,
        models=models,
        sheet=Offer(side.name, side_page(battle.id, warband)) if plays else None,
        add_warriors=_add_warriors(state, side) if plays and not models else None,
    )


def _add_warriors(state: State, side: Side) -> Offer:
    ids = side.battle, side.warband
    to = moves.FIELD_WARRIORS(*ids) if unmustered(state, *ids) else add_warriors_page(*ids)
    return Offer("Add warriors", to, icon="quill-ink")


def _gauge(state: State, battle: Battle, side: Side) -> Gauge:
    morale = morale_of(state, battle.id, side.warband)
    words, alarm = _nerve(state, battle, side, morale)
    return Gauge(
        heading="Morale" if battle.rules.system.wavers else "Rout",
        count=losses_of(morale),
        words=words,
        alarm=alarm,
        fielded=morale.fielded,
        lost=morale.lost,
        threshold=morale.threshold,
    )


def _nerve(state: State, battle: Battle, side: Side, morale: Morale) -> tuple[str, bool]:
    short = ceil(morale.threshold - morale.lost)
    losses = "One more loss" if short == 1 else f"{short} more losses"
    if side.routed:
        return "Has left the field", True
    if battle.rules.system.wavers:
        if morale.wavering or morale.broken:
            return "Wavering: Bravery tests" if morale.wavering else "Wavers at round end", True
        return f"{losses} and it wavers", False
    if morale.test_due:
        on = "" if morale.leadership is None else f": Ld {morale.leadership}"
        return f"Rout test {_next_rout_test(state, battle, side.warband)}{on}", True
    if not morale.tests:
        return "Routs only by choice", False
    return f"{losses} force{'s' if short == 1 else ''} rout tests", False


def _next_rout_test(state: State, battle: Battle, warband: str) -> str:
    if any((d.effect, d.warband) == (RoutTests.id, warband) for d in still_due(state, battle.id)):
        return "due now"
    if battle.rules.system.whole_turns:
        return "next turn"
    return "to come" if battle.rules.rounds_a_tick > 1 else "next round"


def _dice_pool(pool: Pool, plays: bool) -> DicePool:
    coming = f"+{pool.wyrd_coming}" if pool.wyrd_coming else ""
    return DicePool(
        counts=f"Singles {pool.score} · Wyrd {pool.wyrd}{coming}",
        groups=(*((face,) for face in pool.singles), *((s.face,) * s.size for s in pool.sets)),
        offer=Offer("Initiative dice", pool_page(pool.battle, pool.warband)) if plays else None,
    )


@page(about=Battle)
def sides_page(look: Look, battle: str) -> Menu:
    offers = (
        Offer(side.name, side_page(battle, side.warband), icon=side.emblem, colour=side.colour)
        for side in sides_of(look.state, battle)
    )
    lane = look.state.get(Battle, battle).lane
    return Menu(title="Which warband?", offers=tuple(offers), lane=lane)


@page(about=Battle)
def side_page(look: Look, battle: str, warband: str) -> Menu:
    side, morale = side_of(look.state, battle, warband), morale_of(look.state, battle, warband)
    note = f"{morale.lost:g} of {morale.fielded} lost."
    if morale.tests:
        on = f", on the Leadership of {morale.tester.name}" if morale.tester else ""
        note += f" Rout tests begin at {morale.threshold:g}{on}. {morale.reckoning}"
    offers = () if side.routed else tuple(_side_offers(look, side))
    return Menu(title=side.name, note=note.strip(), offers=offers, lane=side.lane)


def _side_offers(look: Look, side: Side) -> Iterator[Offer]:
    state, ids = look.state, (side.battle, side.warband)
    system, stage = state.get(Battle, side.battle).rules.system, state.get(Progress, ids[0]).stage
    own = moves.speaks_for(state, look.warband, side.warband)
    if own:
        label = "Withdraw" if system.wavers else "Rout by choice"
        yield Offer(label, moves.ROUT(*ids), "It leaves, and loses.", danger=True)
    if system.rolls_initiative:
        yield from _pool_offers(look, side)
    if system.whole_turns and stage.between_rounds:
        yield Offer("Go first", moves.GO_FIRST(*ids))
    if reserves(state, *ids):
        yield Offer("Bring on reserves…", moves.BRING_ON_RESERVES(*ids))
    joining = unmustered(state, *ids)
    detail = f"{counted(joining, 'model')} to field. " * bool(joining)
    detail += "Takes in names, gear and losses changed since the battle began."
    yield Offer("Catch up with the roster", moves.CATCH_UP(*ids), detail)
    if own:
        yield Offer("Add warriors…", add_warriors_page(*ids), "They join the roster too.")


@page(about=Battle)
def pool_page(look: Look, battle: str, warband: str) -> Menu:
    side, pool = side_of(look.state, battle, warband), pool_of(look.state, battle, warband)
    dice = [counted(pool.score, "single"), *map(str, pool.sets)]
    note = f"{listed([*dice, counted(pool.wyrd, 'wyrd die', 'wyrd dice')])}."
    return Menu(title=side.name, note=note, offers=tuple(_pool_offers(look, side)), lane=side.lane)


def _pool_offers(look: Look, side: Side) -> Iterator[Offer]:
    ids, stage = (side.battle, side.warband), look.state.get(Progress, side.battle).stage
    pool = pool_of(look.state, *ids)
    if moves.speaks_for(look.state, look.warband, side.warband):
        if pool.wyrd and stage is Stage.OPENING:
            yield Offer("Use a wyrd die…", moves.USE_WYRD_DIE(*ids))
        if pool.sets:
            yield Offer("Spend a set on an ability…", moves.SPEND_SET(*ids))
    if not stage.between_rounds:
        detail = "For everyone, whoever has yet to activate."
        yield Offer("End the round", moves.END_ROUND(side.battle), detail)


@page(about=Battle)
def add_warriors_page(look: Look, battle: str, warband: str) -> NamesForm:
    side, typing = side_of(look.state, battle, warband), names_form.build(look, warband)
    call, note = moves.FIELD_WARRIORS(battle, warband), "They join the roster and the battle."
    return typing.but(call=call, note=note, lane=side.lane)
