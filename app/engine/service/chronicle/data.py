"""A campaign as JSON, as one seat knows it."""

import msgspec

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import TurnEnd
from app.engine.events import ORGANISER_VIEW
from app.engine.play import Seed, Stream
from app.engine.service.chronicle.reading import Reading
from app.engine.service.chronicle.status import status_of
from app.engine.state import Record
from app.engine.store.files import FORMAT
from app.engine.store.kinds import kind_named


def campaign_json(read: Reading) -> bytes:
    state, viewer, mode = read.look.state, read.look.viewer, mode_of(read.look.state)
    known = [entry for entry in read.look.history() if mode.has_heard(state, entry.event, viewer)]
    document: dict[str, object] = {
        "format": FORMAT,
        "status": status_of(read),
        "turns": [mode.past(state, end, viewer) for end in state.all(TurnEnd)],
        "battles": mode.battles_known(state, viewer),
        "chronicle": [{"turn": entry.turn, "text": entry.event.text} for entry in known],
    }
    if viewer == ORGANISER_VIEW:
        records: dict[str, list[msgspec.Raw]] = {}
        for (kind, _), body in sorted(state.encoded()):
            if _may_leave(kind):
                records.setdefault(kind, []).append(msgspec.Raw(body))
        document["records"] = records
    return msgspec.json.format(msgspec.json.encode(document), indent=1)


def _may_leave(tag: str) -> bool:
    """The seed foretells every roll, and lasting records hold passwords and devices."""
    kind = kind_named(Record, tag)
    return kind is not None and not kind.lasting and kind not in (Seed, Stream)
