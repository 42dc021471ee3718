"""The conditions that every purchase must meet."""

from app.engine.content.flags import Flag
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import count_of, market_of

MOST_GOLD = 1_000_000


def require_open_market(play: Play, warband: str) -> None:
    closed = market_of(play, warband).closed
    play.require(not closed, closed, rule="Trading")


def require_hiring(play: Play, warband: str) -> None:
    require_open_market(play, warband)
    closed = market_of(play, warband).hiring_closed
    play.require(not closed, closed, rule="Recruiting")


def require_leader_first(play: Play, warband: str) -> None:
    rules = list_of(play, warband)
    if rules and Flag.LEADER_FIRST in rules.flags and play.get(Warband, warband).battles:
        play.require(
            count_of(play, warband, rules.leader),
            f"Hire a new {rules.types[rules.leader].name} before buying anything else.",
            rule="Leader first",
        )


def require_places_filled(play: Play, warband: str, type_id: str) -> None:
    """Some types must be made up to their number before anybody else is hired."""
    rules = list_of(play, warband)
    kinds = rules.warriors if rules and play.get(Warband, warband).battles else ()
    short = {k.id: k for k in kinds if k.hired_first and count_of(play, warband, k.id) < k.least}
    for kind in () if type_id in short else short.values():
        reason = f"Hire another {kind.name} first: the warband must have {kind.least}."
        play.require(False, reason, rule="Hired first")


def check_price(price: int) -> None:
    if not 0 <= price <= MOST_GOLD:
        raise Refusal(f"A price is between 0 and {MOST_GOLD:,} gc, not {price}.")


def pay(
    play: Play,
    warband: str,
    cost: int,
    reason: str,
    *,
    item_price: int = 0,
    item: str | None = None,
) -> None:
    check_price(cost)
    purse = gold(play, warband)
    play.require(
        cost <= purse or not cost,
        f"{reason} costs {cost} gc, and the treasury holds {purse}.",
        rule="The treasury",
    )
    book(play, warband, reason, gold=-cost, item_price=item_price, item=item)


def claim_find(play: Play, warband: str, *names: str) -> bool:
    """Use up what a search turned up, if it turned up one of these."""
    market = market_of(play, warband)
    found = list(market.found)
    claimed = next((find for name in names for find in found if find.id == name), None)
    if claimed:
        found.remove(claimed)
        play.put(market.but(found=tuple(found)))
    return claimed is not None
