"""A warband's gold and wyrdstone. Both are always the sum of its ledger."""

from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Gear, LedgerEntry


def gold(state: State, warband: str) -> int:
    return sum(entry.gold for entry in state.where(LedgerEntry, warband=warband))


def shards(state: State, warband: str) -> int:
    return sum(entry.shards for entry in state.where(LedgerEntry, warband=warband))


def book(
    play: Play,
    warband: str,
    reason: str,
    *,
    gold: int = 0,
    shards: int = 0,
    item_price: int = 0,
    item: str | None = None,
    sold: Gear | None = None,
    pieces: int = 0,
    dismissed: tuple[str, ...] = (),
) -> None:
    """Enter a gain, or with negative figures a cost."""
    if gold or shards:
        play.put(
            LedgerEntry(
                id=play.new_id(secret=True),
                warband=warband,
                turn=play.turn,
                reason=reason,
                gold=gold,
                shards=shards,
                item_price=item_price,
                item=item,
                sold=sold,
                pieces=pieces,
                dismissed=dismissed,
            )
        )
