"""The organiser's corrections that every mode shares. Each needs a reason."""

from app.engine.campaigns.modes import mode_of
from app.engine.errors import Refusal
from app.engine.events import Corrected, Happened
from app.engine.play import Play
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.names import checked_reason
from app.engine.warbands.paying import MOST_GOLD
from app.engine.warbands.records import Warband
from app.engine.wording import counted


def report_correction(
    play: Play, what: str, reason: str, *, audience: tuple[str, ...] | None = None
) -> str:
    """Mark a correction in the chronicle, and give back its tidied reason."""
    reason = checked_reason(reason)
    play.report(Corrected(text=f"Correction: {what} ({reason}).", reason=reason, audience=audience))
    return reason


def correct_treasury(play: Play, warband: str, crowns: int, wyrdstone: int, reason: str) -> None:
    """Set a warband's gold and shards. The difference goes in its ledger."""
    name = play.get(Warband, warband).name
    more_gold, more_shards = crowns - gold(play, warband), wyrdstone - shards(play, warband)
    if max(abs(crowns), wyrdstone) > MOST_GOLD:
        raise Refusal(f"Gold and wyrdstone are limited to {MOST_GOLD:,}.")
    if wyrdstone < 0:
        raise Refusal("A warband cannot have fewer than no shards.")
    if not (more_gold or more_shards):
        raise Refusal(f"{name} already has {crowns} gc and {counted(wyrdstone, 'shard')}.")
    what = f"{name} has {crowns} gc and {counted(wyrdstone, 'shard')}"
    audience = None if mode_of(play).open_treasuries else (warband,)
    if audience:
        play.report(Happened(text=f"{play.sender.name} made a correction."))
    reason = report_correction(play, what, reason, audience=audience)
    book(play, warband, f"Correction: {reason}", gold=more_gold, shards=more_shards)


def adjust_treasury(play: Play, warband: str, crowns: int, wyrdstone: int, reason: str) -> None:
    """Add to a hidden treasury or take from it, without learning what it holds."""
    name = play.get(Warband, warband).name
    if not (crowns or wyrdstone):
        raise Refusal("Give a number of gold crowns or shards to add or take away.")
    play.report(Happened(text=f"The organiser corrected the treasury of {name}."))
    what = f"{name} has {crowns:+} gc and {wyrdstone:+} shards"
    reason = report_correction(play, what, reason, audience=(warband,))
    wyrdstone = max(wyrdstone, -shards(play, warband))
    book(play, warband, f"Correction: {reason}", gold=crowns, shards=wyrdstone)
