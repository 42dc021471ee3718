"""A campaign as JSON."""

import msgspec

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import TurnEnd
from app.engine.exchange.status import status_of
from app.engine.session import Session
from app.engine.store.files import FORMAT


def campaign_json(session: Session, viewer: str | None) -> bytes:
    """Without a viewer: everything, secrets too. With one: only what that warband knows."""
    state, mode = session.state, mode_of(session.state)
    ends, battles = state.all(TurnEnd), mode.battles_known(state, viewer)
    known = [e for e in session.history() if viewer is None or e.event.known_to(viewer)]
    document: dict[str, object] = {
        "format": FORMAT,
        "status": status_of(session, viewer),
        "turns": ends if viewer is None else [mode.past(state, end, viewer) for end in ends],
        "battles": state.all(BattleResult) if viewer is None else battles,
        "chronicle": [{"turn": entry.turn, "text": entry.event.text} for entry in known],
    }
    if viewer is None:
        records: dict[str, list[msgspec.Raw]] = {}
        for (kind, _), body in sorted(state.encoded()):
            records.setdefault(kind, []).append(msgspec.Raw(body))
        document["records"] = records
    return msgspec.json.format(msgspec.json.encode(document), indent=1)
