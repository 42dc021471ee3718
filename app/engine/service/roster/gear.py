"""What can be done with a piece of gear, and arming one warrior like another."""

from app.engine.aftermath.regrouping import bind_familiar
from app.engine.play import Play
from app.engine.service.aftermath.commands import is_private
from app.engine.service.commands import command
from app.engine.service.offers import Menu, Offer
from app.engine.service.pages import Look, page
from app.engine.service.roster.cards import TraitKind, rule_offer
from app.engine.service.roster.icons import warrior_icon
from app.engine.service.roster.trading import Deal, deal_call, is_free
from app.engine.service.roster.trust import as_seen, bend, keeps, own_warrior, sees_gold, whose
from app.engine.state import State
from app.engine.warbands import trade
from app.engine.warbands.gear import (
    discard_gear,
    gear_at,
    gear_lines,
    gear_text,
    move_gear,
    place_of,
)
from app.engine.warbands.magic import study_tome
from app.engine.warbands.paying import MOST_GOLD
from app.engine.warbands.prices import sale_price
from app.engine.warbands.profiles import item_of
from app.engine.warbands.records import STASH, Warband, Warrior
from app.engine.warbands.roster import warriors_of


def _place(state: State, warband: str, owner: str, gear: str) -> int:
    """The owner is a warrior or the `STASH`."""
    if owner:
        own_warrior(state, warband, owner)
    return place_of(state, warband, owner, gear)


def hand_gear_over(play: Play, warband: str, owner: str, gear: str, taker: str) -> None:
    move_gear(play, warband, owner, _place(play, warband, owner, gear), taker)


def strike_gear_off(play: Play, warband: str, owner: str, gear: str) -> None:
    with play.scope(audience=(warband,) if is_private(play, warband) and not owner else None):
        discard_gear(play, warband, owner, _place(play, warband, owner, gear))


def sell_gear(play: Play, warband: str, owner: str, gear: str) -> None:
    trade.sell(play, warband, owner, _place(play, warband, owner, gear))


def sell_gear_at_own_price(play: Play, warband: str, owner: str, gear: str) -> None:
    place = _place(play, warband, owner, gear)
    piece = gear_at(play, warband, owner, place)
    usual, prompt = sale_price(play, warband, piece), f"What does the {piece.name} fetch, in gc?"
    price = play.number(prompt, 0, MOST_GOLD, suggested=usual, by=warband)
    trade.sell(play, warband, owner, place, price=price)
    deed = f"sold the {piece.name}{whose(play, warband)} at a typed price of {price} gc."
    bend(play, warband, "A typed price", deed)


def study_a_tome(play: Play, warband: str, owner: str, gear: str) -> None:
    study_tome(play, owner, _place(play, warband, owner, gear))


def make_a_familiar(play: Play, warband: str, owner: str, gear: str) -> None:
    bind_familiar(play, owner, _place(play, warband, owner, gear))


HAND_OVER = command(hand_gear_over, about=Warband)
STRIKE_OFF = command(strike_gear_off, about=Warband)
SELL = command(sell_gear, about=Warband, private=is_private, occasion=("warband", "gear"))
SELL_AT_OWN_PRICE = command(sell_gear_at_own_price, about=Warband, private=is_private)
STUDY = command(study_a_tome, about=Warband, occasion=("owner",))
MAKE_FAMILIAR = command(make_a_familiar, about=Warband)


def _takers(state: State, warband: str, owner: str, gear: str) -> list[Offer]:
    return [
        Offer(
            f"Give to {w.name}", HAND_OVER(warband, owner, gear, w.id), icon=warrior_icon(state, w)
        )
        for w in warriors_of(state, warband)
        if w.id != owner
    ]


@page(about=Warband)
def takers_menu(look: Look, warband: str, owner: str, gear: str) -> Menu:
    state = as_seen(look, warband)
    piece = gear_at(state, warband, owner, _place(state, warband, owner, gear))
    return Menu(title=piece.name, offers=tuple(_takers(state, warband, owner, gear)))


@page(about=Warband, anyone=True)
def gear_menu(look: Look, warband: str, owner: str, gear: str) -> Menu:
    state, band = as_seen(look, warband), look.state.get(Warband, warband)
    which = warband, owner, gear
    piece = gear_at(state, warband, owner, _place(state, *which))
    item, offers = item_of(state, piece), list[Offer | None]()
    if owner and "tome" in item.tags:
        offers.append(Offer("Study it for a spell", STUDY(*which), icon="spell-book"))
    if owner and item.familiar:
        offers.append(Offer("Make a familiar", MAKE_FAMILIAR(*which), icon="rat"))
    if owner:
        offers.append(Offer("Put in the stash", HAND_OVER(*which, STASH), icon="chest"))
        offers.append(Offer("Give to", takers_menu(*which), icon="shaking-hands"))
    else:
        offers += _takers(state, *which)
    if keeps(look, warband) and sees_gold(look, warband):
        each = " each" if owner and state.get(Warrior, owner).count > 1 else ""
        sale = f"{'Sell' if band.battles else 'Return'} for {sale_price(state, warband, piece)} gc"
        offers.append(Offer(f"{sale}{each}", SELL(*which), icon="two-coins"))
        offers.append(Offer("Sell at another price…", SELL_AT_OWN_PRICE(*which), icon="scales"))
    offers.append(Offer("Used up or lost", STRIKE_OFF(*which), icon="broken-wall"))
    offers.append(rule_offer(TraitKind.GEAR, piece.item))
    text = gear_text(state, piece)
    return Menu(title=piece.name, note=text, offers=look.offers(offers), lane=band.lane)


def models_to_copy(state: State, warrior: Warrior) -> list[Warrior]:
    """His own type first."""
    others = (
        w for w in warriors_of(state, warrior.warband) if trade.gear_lacked(state, warrior, w)
    )
    return sorted(others, key=lambda other: other.type_id != warrior.type_id)


@page(about=Warrior)
def same_gear_menu(look: Look, warrior: str, free: bool | None = None) -> Menu:
    state, buyer = look.state, look.state.get(Warrior, warrior)
    warband = buyer.warband
    offers = (
        Offer(
            other.name,
            deal_call(
                warband, Deal.SAME_GEAR, other.id, warrior, free=is_free(state, warband, free)
            ),
            ", ".join(gear_lines(trade.gear_lacked(state, buyer, other))),
            warrior_icon(state, other),
        )
        for other in models_to_copy(state, buyer)
    )
    note = f"What {buyer.name} lacks comes from the stash, or else from the market."
    return Menu(title="Same gear as", note=note, offers=look.offers(offers))
