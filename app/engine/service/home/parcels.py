"""The files in which warbands leave the club."""

from collections.abc import Callable
from functools import partial

from app.engine.aftermath.at_home import is_at_home
from app.engine.errors import Refusal
from app.engine.exchange.rosters.going_home import (
    roster_to_take,
)
from app.engine.exchange.rosters.roster_file import (
    SUFFIX,
    encode_roster,
    pack_roster,
)
from app.engine.play import Play
from app.engine.service.aftermath.commands import is_private
from app.engine.service.commands import command
from app.engine.service.pages import Look
from app.engine.service.roster.trust import keeps
from app.engine.settings import SecretShown
from app.engine.state import Value
from app.engine.warbands.records import Warband
from app.folders import file_name


class Parcel(Value, frozen=True):
    """A warband's file."""

    stem: str
    data: bytes

    @property
    def name(self) -> str:
        return self.stem + SUFFIX


def parcel_of(look: Look, warband: str) -> Parcel:
    state = look.state
    history = (entry.event for entry in look.history()) if is_at_home(state, warband) else ()
    # The trip holds the key to the warband's dice, which is no rival's business.
    own = keeps(look, warband)
    data = encode_roster(
        roster_to_take(state, warband, history) if own else pack_roster(state, warband)
    )
    return Parcel(file_name(state.get(Warband, warband).name), data)


def send_all_home(play: Play) -> tuple[Callable[[], Parcel], ...]:
    """Each player's file, to be packed on any thread. They show the treasuries, so it is marked."""
    bands = play.where(Warband, npc=False)
    if not bands or any(is_at_home(play, band.id) for band in bands):
        raise Refusal("There are no warbands here to send home.")
    if any(is_private(play, band.id) for band in bands):
        text = "The organiser saved every warband's file. Each holds its warband's treasury."
        play.report(SecretShown(text=text))

    def packed(band: Warband) -> Parcel:
        return Parcel(file_name(band.name), encode_roster(roster_to_take(play, band.id)))

    return tuple(partial(packed, band) for band in bands)


SEND_ALL_HOME = command(send_all_home)
