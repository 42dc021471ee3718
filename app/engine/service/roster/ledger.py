"""Every crown and shard that a warband has gained or spent, and putting its treasury right."""

from itertools import accumulate
from typing import Annotated

from msgspec import Meta

from app.engine.campaigns.corrections import correct_treasury
from app.engine.errors import Refusal
from app.engine.events import Corrected
from app.engine.play import Calendar, Play
from app.engine.service.aftermath.commands import is_private
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Page
from app.engine.service.pages import Look, page
from app.engine.service.roster.screenfuls import ON_A_PHONE, turns
from app.engine.service.roster.trust import by_hand, handover, keeps, sees_gold
from app.engine.state import State, Value
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.names import BY_HAND
from app.engine.warbands.paying import MOST_GOLD
from app.engine.warbands.records import LedgerEntry, Warband
from app.engine.wording import LONGEST_NAME, signed

Crowns = Annotated[int, Meta(ge=-MOST_GOLD, le=MOST_GOLD)]
_Shards = Annotated[int, Meta(ge=0, le=MOST_GOLD)]
Reason = Annotated[str, Meta(max_length=2 * LONGEST_NAME, title="Reason, for the chronicle")]


def enter_treasury(
    play: Play,
    warband: str,
    crowns: Crowns | None = None,
    wyrdstone: _Shards | None = None,
    reason: Reason = "",
) -> None:
    now = gold(play, warband), shards(play, warband)
    wanted = now[0] if crowns is None else crowns, now[1] if wyrdstone is None else wyrdstone
    if wanted != now:
        correct_treasury(play, warband, *wanted, reason.strip() or BY_HAND)
        by_hand(play, warband, "the treasury")


def add_to_treasury(play: Play, warband: str, crowns: Crowns, reason: Reason = "") -> None:
    """A correction that needs no sight of the total, and so tells nothing of it."""
    if not crowns:
        raise Refusal("Give the gold to add, or with a minus sign the gold to take away.")
    name, reason = play.get(Warband, warband).name, reason.strip() or BY_HAND
    book(play, warband, reason, gold=crowns)
    play.report(Corrected(text=f"The treasury of {name} was corrected: {reason}", reason=reason))
    by_hand(play, warband, "the treasury")


ENTER_TREASURY = command(enter_treasury, about=Warband, private=is_private)
ADD_TO_TREASURY = command(add_to_treasury, about=Warband)


class Account(Value, frozen=True):
    """A line of the short reckoning beside a roster."""

    reason: str
    figure: str
    gain: bool = False


class LedgerLine(Value, frozen=True, kw_only=True):
    turn: int
    reason: str
    gold: str
    treasury: int
    shards: str
    held: int
    gains: tuple[bool, bool]
    """Of gold, and of wyrdstone."""


class LedgerPage(Page, frozen=True, kw_only=True):
    lines: tuple[LedgerLine, ...]
    """Newest first, and none for a seat that may not see them."""
    form: Form | None


def change_in_words(amount: int) -> str:
    return signed(amount) if amount else ""


def accounts_of(state: State, warband: str, most: int) -> tuple[Account, ...]:
    """This turn's last lines, which add up to the treasury in the last."""
    turn, total = state.one(Calendar).turn, gold(state, warband)
    entries = [e for e in state.where(LedgerEntry, warband=warband, turn=turn) if e.gold]
    lines = [Account(e.reason, change_in_words(e.gold), e.gold > 0) for e in entries[-most:]]
    if carried := total - sum(entry.gold for entry in entries[-most:]):
        before = "Earlier" if len(entries) > most else "Carried over"
        lines.insert(0, Account(before, str(carried).replace("-", "−")))
    return (*lines, Account("Treasury", f"{total} gc".replace("-", "−")))


def _lines(state: State, warband: str) -> list[LedgerLine]:
    entries = state.where(LedgerEntry, warband=warband)
    purses, hoards = accumulate(e.gold for e in entries), accumulate(e.shards for e in entries)
    return [
        LedgerLine(
            turn=entry.turn,
            reason=entry.reason,
            gold=change_in_words(entry.gold),
            treasury=purse,
            shards=change_in_words(entry.shards),
            held=hoard,
            gains=(entry.gold > 0, entry.shards > 0),
        )
        for entry, purse, hoard in zip(entries, purses, hoards, strict=True)
    ][::-1]


@page(about=Warband, anyone=True)
def ledger_page(look: Look, warband: str, skip: int = 0) -> LedgerPage:
    state, band = look.state, look.state.get(Warband, warband)
    shown = LedgerPage(title=f"The ledger of {band.name}", lane=band.lane, lines=(), form=None)
    if not sees_gold(look, warband):
        asks = Ask("crowns", "Gold to add or take away"), Ask("reason")
        blind = form(ADD_TO_TREASURY.begun(warband=warband), "Correct it", asks, submit="Enter it")
        return shown.but(
            note="In this campaign, only a warband's own player sees its gold.",
            form=blind if keeps(look, warband) else None,
            offers=look.offers([handover("Show the ledger", warband, ledger_page(warband))]),
        )
    lines = _lines(state, warband)
    if not look.shared:
        shown = shown.but(offers=turns(ledger_page(warband), skip, len(lines)))
        lines = lines[max(skip, 0) :][:ON_A_PHONE]
    figures = (
        Ask("crowns", "Treasury, gc", gold(state, warband)),
        Ask("wyrdstone", "Wyrdstone", shards(state, warband)),
        Ask("reason"),
    )
    entry = form(
        ENTER_TREASURY(warband), "Set by hand", figures, submit="Enter it", changes_only=True
    )
    return shown.but(lines=tuple(lines), form=entry if keeps(look, warband) else None)
