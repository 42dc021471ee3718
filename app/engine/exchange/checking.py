"""Everything that `wyrdtable check` looks for."""

from pathlib import Path

from app.engine.city import map_file
from app.engine.exchange.packs import is_pack, pack_problems
from app.engine.session import Session
from app.engine.store.files import explained
from app.engine.store.invariants import game_problems


def campaign_problems(session: Session) -> list[str]:
    """The game is only examined once the file under it has proved sound."""
    return session.storage_problems() or game_problems(session.state)


def file_problems(path: Path) -> list[str]:
    """Of a pack, a map or a campaign. One that cannot be read at all raises `FileError`."""
    with explained(path):
        if is_pack(path):
            return pack_problems(path)
    if path.suffix.lower() == map_file.SUFFIX:
        from app.engine.city.borders import unsound_outlines

        return list(unsound_outlines(map_file.read_map(path).city))
    with Session.open(path, read_only=True) as session:
        return campaign_problems(session)
