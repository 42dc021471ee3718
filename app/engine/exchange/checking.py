"""Everything that `wyrdtable check` looks for in a campaign."""

from app.engine.aftermath import invariants as aftermath
from app.engine.battle import invariants as battle
from app.engine.campaigns.modes import mode_of
from app.engine.city import invariants as city
from app.engine.errors import WyrdtableError
from app.engine.session import Session
from app.engine.state import State
from app.engine.store.audit import storage_problems
from app.engine.warbands import invariants as warbands


def game_problems(state: State) -> list[str]:
    """The broken invariants of the game as it stands."""
    found: list[str] = []
    for part in (warbands, city, battle, aftermath, mode_of(state)):
        try:
            found.extend(part.problems(state))
        except WyrdtableError as error:
            found.append(str(error))
    return found


def campaign_problems(session: Session) -> list[str]:
    """The game is only examined once the file under it has proved sound."""
    return storage_problems(session.journal) or game_problems(session.state)
