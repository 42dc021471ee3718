"""Who has come, what each of them owes, and the friendlies for those with no fight."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from app.engine.aftermath.progress import injuries_pending, owed
from app.engine.battle.records import battle_for
from app.engine.campaigns.fights import starting
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.rules import rules_of
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.names import name_of
from app.engine.errors import Refusal
from app.engine.play import Calendar, Play
from app.engine.service.aftermath.steps import hides
from app.engine.service.campaign.parts import Tray
from app.engine.service.campaign.seating import by_player, own_warband
from app.engine.service.commands import command
from app.engine.service.devices.records import has_phone, this_evening
from app.engine.service.offers import Badge, Go, Offer, ScreenId
from app.engine.service.pages import Look
from app.engine.service.roster.kept import kept_problems
from app.engine.state import State, UnderWarbandId, Value
from app.engine.warbands.experience import advances_due
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import rating
from app.engine.wording import counted, listed, opposed


class Attendance(UnderWarbandId, frozen=True, kw_only=True, tag="attendance"):
    """It holds for one evening, and outweighs a joined phone."""

    evening: str
    here: bool

    lasting: ClassVar[bool] = True


class Attendee(Value, frozen=True, kw_only=True):
    badge: Badge
    here: bool
    status: str
    owes: tuple[str, ...]
    tick: Offer | None
    offer: Offer
    """Leads to the first thing that waits for it."""
    carry_over: Offer | None

    @property
    def debts(self) -> str:
        return f"Owes {listed(self.owes)}" if self.owes else ""

    @property
    def line(self) -> str:
        return self.debts or self.status

    @property
    def presence(self) -> str:
        return "Here" if self.here else "Not here"


def is_here(state: State, warband: str) -> bool:
    ticked = state.find(Attendance, warband)
    if ticked and ticked.evening == this_evening():
        return ticked.here
    return has_phone(state, warband)


def orders_are_open(state: State) -> bool:
    """A turn on a map begins with its orders."""
    return state.one(Calendar).phase in mode_of(state).phases[:1]


def mark_attendance(play: Play, warband: str, here: bool) -> None:
    play.put(Attendance(id=warband, evening=this_evening(), here=here))


def _can_be_put_off(state: State, warband: str) -> Iterator[Fight]:
    for fight in state.where(Fight, settled=None, carried=False):
        waits = warband in fight.sides and not battle_for(state, fight.id)
        if waits and not rules_of(state, fight).reason_to_wait(state, fight):
            yield fight


def carry_over_for(play: Play, warband: str) -> None:
    """All of an absent player's fights that have not begun."""
    if not any(_can_be_put_off(play, warband)):
        raise Refusal(f"{name_of(play, warband)} has no fight that can be carried over.")
    while fight := next(_can_be_put_off(play, warband), None):
        starting.carry_over(play, fight.id)


def arrange_friendly(play: Play, warband: str, against: tuple[str, ...]) -> None:
    starting.arrange_fight(play, (warband, *against))


MARK_ATTENDANCE = command(mark_attendance, about=Warband)
CARRY_OVER_FOR = command(carry_over_for, about=Warband, far_reaching=True)
ARRANGE_FRIENDLY = command(arrange_friendly, about=Warband, far_reaching=True)


@dataclass(frozen=True)
class _Moment:
    """A cache's key for a state, which is too large to compare."""

    state: State

    def __hash__(self) -> int:
        return id(self.state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Moment) and other.state is self.state


@lru_cache(maxsize=128)
def _is_illegal(moment: _Moment, warband: str) -> bool:
    """It is most of the board's cost, and every phone asks the same after each move."""
    return bool(kept_problems(moment.state, moment.state.get(Warband, warband)))


def _owes(look: Look, tray: Tray) -> Iterator[str]:
    """Where treasuries are secret, so is all that gold or a trip to market can change."""
    state, warband = look.state, tray.id
    if tray.done is False and orders_are_open(state):
        yield "an order"
    if injuries_pending(state, warband):
        yield "injuries"
    if advances := sum(map(advances_due, state.where(Warrior, warband=warband))):
        yield counted(advances, "advance")
    if not hides(look, warband):
        if owed(state, warband):
            yield "upkeep"
        if _is_illegal(_Moment(state), warband):
            yield "a legal roster"


def attendees(look: Look, trays: tuple[Tray, ...]) -> Iterator[Attendee]:
    state = look.state
    players = {tray.id: is_here(state, tray.id) for tray in trays if not tray.badge.npc}
    for tray in (tray for tray in trays if tray.id in players):
        name, here = tray.badge.name, players[tray.id]
        tick = Offer(
            f"{name}: {'not here' if here else 'here'}", MARK_ATTENDANCE(tray.id, not here)
        )
        absent = not here and any(players.values()) and any(_can_be_put_off(state, tray.id))
        put_off = Offer(f"Carry over for {name}", CARRY_OVER_FOR(tray.id), icon="hourglass")
        roster = Offer(name, Go(ScreenId.ROSTER, tray.id))
        yield Attendee(
            badge=tray.badge,
            here=here,
            status=tray.status,
            owes=tuple(_owes(look, tray)),
            tick=by_player(look, tray.id, tick),
            offer=next(iter(tray.waiting), roster),
            carry_over=by_player(look, tray.id, put_off) if absent else None,
        )


def _pairings(state: State, here: list[str]) -> list[list[str]]:
    """Nearest in rating. An odd one out joins the last pair, or is somebody's second game."""
    fights = [fight for fight in state.all(Fight) if not fight.carried]
    games = {warband: sum(warband in fight.sides for fight in fights) for warband in here}
    idle = sorted((each for each in here if not games[each]), key=lambda each: rating(state, each))
    pairs = [idle[first : first + 2] for first in range(0, len(idle) - 1, 2)]
    if len(idle) % 2 and pairs:
        pairs[-1].append(idle[-1])
    elif len(idle) == 1 and (busy := [each for each in here if games[each]]):
        own = rating(state, idle[0])
        pairs.append([*idle, min(busy, key=lambda b: (games[b], abs(rating(state, b) - own)))])
    return pairs


def friendlies(look: Look, players: tuple[Attendee, ...]) -> Iterator[Offer]:
    """On a map, nobody knows who has no fight until the orders are out."""
    state, own = look.state, own_warband(look)
    if orders_are_open(state) or (mode_of(state).has_map and not state.one(Calendar).phase):
        return
    # In a league every game scores, so none is a friendly.
    game = "friendly" if mode_of(state).has_map else "game"
    for sides in _pairings(state, [each.badge.id for each in players if each.here]):
        first, *others = sorted(sides, key=lambda side: side != own)
        label = opposed([name_of(state, side) for side in sides])
        call = ARRANGE_FRIENDLY(first, tuple(others))
        offer = Offer(label, call, f"Arrange this {game}", "shaking-hands")
        yield by_player(look, first, offer) or Offer(label, None, f"A {game}?", offer.icon)
