"""What a battle would end of its warbands' open trade."""

from collections.abc import Iterable, Iterator

from app.engine.aftermath.progress import searchers, unfinished
from app.engine.aftermath.records import Job
from app.engine.campaigns.names import name_of, names_of
from app.engine.service.aftermath.steps import hides
from app.engine.service.pages import Look
from app.engine.warbands.ledger import shards
from app.engine.wording import counted, listed


def _would_lapse(look: Look, warband: str) -> Iterator[str]:
    state = look.state
    for sequence in unfinished(state, warband):
        if Job.SALE in sequence.jobs and (held := shards(state, warband)):
            yield f"the sale of {counted(held, 'shard')}"
        if Job.SEARCH in sequence.jobs and (heroes := searchers(state, sequence)):
            yield counted(len(heroes), "rare search", "rare searches")
        if Job.RECRUIT in sequence.jobs:
            yield "shopping"


def lapse_warning(look: Look, sides: Iterable[str]) -> str:
    """A secret treasury's trade is listed for its own player alone."""
    lapsing = {side: list(_would_lapse(look, side)) for side in sides if not hides(look, side)}
    lines = [f"for {name_of(look.state, s)}, {listed(each)}" for s, each in lapsing.items() if each]
    return f"Open trade lapses with this battle: {'; '.join(lines)}." if lines else ""


def trade_is_open(look: Look, warbands: Iterable[str]) -> str:
    """For a battle whose sides have yet to be chosen."""
    trading = [each for each in warbands if not hides(look, each) and any(_would_lapse(look, each))]
    names = names_of(look.state, trading)
    return f"Trade is still open for {names}, and lapses with a battle." if trading else ""
