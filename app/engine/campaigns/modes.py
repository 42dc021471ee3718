"""What the rest of Wyrdtable needs from a campaign mode."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from importlib import import_module

import msgspec

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.briefings import Briefing
from app.engine.campaigns.fights.records import open_friendlies
from app.engine.campaigns.records import Campaign, ModeId, Standing, TurnEnd
from app.engine.events import Event
from app.engine.play import Calendar, Play
from app.engine.settings import Settings
from app.engine.state import State


class WaitingFight(msgspec.Struct, frozen=True):
    place: str | None
    warbands: tuple[str, ...]
    defender: str | None


class CampaignView(msgspec.Struct, frozen=True):
    """What one viewer knows. Status, exports and the table display draw from this alone."""

    standings: tuple[Standing, ...]
    """Best first. Holdings are as they are now; `vp` is as of the last finished turn."""
    fights: tuple[WaitingFight, ...]


class Buyer(msgspec.Struct, frozen=True):
    """A better use for a warband's one sale of wyrdstone."""

    caption: str
    offer: str
    sell: Callable[[Play], object]


class Mode(ABC):
    """Each mode's package has a module `mode` that holds one of these as `MODE`."""

    title: str
    has_map: bool
    turn: str = "Turn"
    """What the mode calls one of its turns."""
    points: str = "Victory points"
    """What `Standing.vp` counts."""
    places: str = "Streets"
    """What `Standing.holds` lists."""
    phases: tuple[str, ...] = ()
    """The values of `Calendar.phase` in a turn, in order."""
    settings: tuple[type[Settings], ...] = ()
    open_treasuries: bool = True
    """Whether the table may see every warband's gold."""
    open_routes: bool = True
    """Whether the table may see which places are linked."""

    def starting_settings(self) -> tuple[Settings, ...]:
        """What a new campaign has in place of the usual defaults."""
        return ()

    @abstractmethod
    def view(self, state: State, viewer: str | None) -> CampaignView:
        """What a warband knows, or with None what is public."""

    def present(self, state: State, viewer: str | None) -> tuple[Standing, ...]:
        """The standings as a viewer knows them, with the points as they are now."""
        return self.view(state, viewer).standings

    def has_secrets(self, state: State) -> bool:
        """Whether any warband knows something just now that the others do not."""
        return self.has_map and bool(state.one(Calendar).phase)

    def awaits(self, state: State, warband: str) -> bool:
        """Whether the warband has something to do in private, so that a look is in its turn."""
        return True

    def past(self, state: State, turn_end: TurnEnd, viewer: str | None) -> TurnEnd:
        """What a viewer knows of an earlier turn."""
        return turn_end

    def has_heard(self, state: State, event: Event, viewer: str | None) -> bool:
        """Whether a viewer knows of an event by now, though it may have been a secret then."""
        return event.known_to(viewer)

    def battles_known(self, state: State, viewer: str | None) -> tuple[BattleResult, ...]:
        """The finished battles that a viewer knows of, as far as it knows them."""
        return state.all(BattleResult)

    def briefing(self, state: State, warband: str, history: Sequence[Event]) -> Briefing | None:
        """A warband's own. `history` is the last turn's and this one's events, secrets included."""
        return None

    def on_the_map(self, state: State, warband: str) -> bool:
        """Whether the mode's own records name the warband, so that it cannot be disbanded."""
        return False

    def trading_can_begin(self, state: State) -> bool:
        """Whether exploring and trade wait only for the organiser's word."""
        return False

    def has_report(self, state: State, warband: str) -> bool:
        """Whether its player should see his own map before he explores and trades."""
        return False

    def shards_wanted(self, state: State, warband: str) -> int | None:
        """What a secret of the warband's needs it to keep. None if it is known to have none."""
        return None

    def buyer(self, state: State, warband: str) -> Buyer | None:
        return None

    @abstractmethod
    def problems(self, state: State) -> Iterator[str]:
        """Every broken invariant of the mode's own records."""


@cache
def mode_named(mode: ModeId) -> Mode:
    found: Mode = import_module(f"{__package__}.{mode.value}.mode").MODE
    return found


def mode_of(state: State) -> Mode:
    return mode_named(state.one(Campaign).mode)


def friendlies_waiting(state: State) -> tuple[WaitingFight, ...]:
    return tuple(
        WaitingFight(None, fight.sides, fight.defender or None) for fight in open_friendlies(state)
    )
