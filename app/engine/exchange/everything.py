"""A campaign as JSON."""

import msgspec

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import TurnEnd
from app.engine.events import GAMES_MASTER
from app.engine.exchange.status import status_of
from app.engine.play import Seed, Stream
from app.engine.session import Session
from app.engine.state import Record
from app.engine.store.files import FORMAT
from app.engine.store.kinds import kind_named


def campaign_json(session: Session, viewer: str | None) -> bytes:
    """What a warband or the games master knows, or with None what is public."""
    state, mode = session.state, mode_of(session.state)
    known = [entry for entry in session.history() if entry.event.known_to(viewer)]
    document: dict[str, object] = {
        "format": FORMAT,
        "status": status_of(session, viewer),
        "turns": [mode.past(state, end, viewer) for end in state.all(TurnEnd)],
        "battles": mode.battles_known(state, viewer),
        "chronicle": [{"turn": entry.turn, "text": entry.event.text} for entry in known],
    }
    if viewer == GAMES_MASTER:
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
