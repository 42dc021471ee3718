"""A campaign as JSON."""

import msgspec

from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import TurnEnd
from app.engine.events import GAMES_MASTER
from app.engine.exchange.status import status_of
from app.engine.session import Session
from app.engine.store.files import FORMAT


def campaign_json(session: Session, viewer: str | None) -> bytes:
    """Without a viewer: everything, secrets too. With one: only what that warband knows."""
    state, mode, viewer = session.state, mode_of(session.state), viewer or GAMES_MASTER
    known = [entry for entry in session.history() if entry.event.known_to(viewer)]
    document: dict[str, object] = {
        "format": FORMAT,
        "status": status_of(session, None if viewer == GAMES_MASTER else viewer),
        "turns": [mode.past(state, end, viewer) for end in state.all(TurnEnd)],
        "battles": mode.battles_known(state, viewer),
        "chronicle": [{"turn": entry.turn, "text": entry.event.text} for entry in known],
    }
    if viewer == GAMES_MASTER:
        records: dict[str, list[msgspec.Raw]] = {}
        for (kind, _), body in sorted(state.encoded()):
            records.setdefault(kind, []).append(msgspec.Raw(body))
        document["records"] = records
    return msgspec.json.format(msgspec.json.encode(document), indent=1)
