"""How a phone comes by a seat: a password, a private link, or being let in on the laptop."""

import base64
import hmac
from typing import NamedTuple

from app.engine.battle.records import Battle
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import Campaign
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.devices.records import Device, HostingChoice, derived, this_evening
from app.engine.service.offers import Badge, badge_of
from app.engine.service.passwords import ORGANISER, is_password, password_record
from app.engine.service.registry import NOT_YOURS
from app.engine.service.seats import AtTable, Organiser, Player, Public, Seat, warbands_of
from app.engine.service.service import Service
from app.engine.state import State, Value
from app.engine.warbands.founding import found_warband
from app.engine.warbands.records import Warband
from app.engine.wording import opposed

MOST_DEVICES = 256
MOST_WAITING = 24


class OpenSeat(Value, frozen=True, kw_only=True):
    seat: Seat
    name: str
    detail: str = ""
    icon: str = ""
    badge: Badge | None = None

    @property
    def guarded(self) -> bool:
        """Whether a password can open it."""
        return self.seat != Public()

    @property
    def has_password(self) -> bool:
        return isinstance(self.seat, Player | Organiser)


class Door(NamedTuple):
    """What a phone with the evening's key may choose from."""

    campaign: str
    seats: tuple[OpenSeat, ...]


class Joined(NamedTuple):
    """A line of the laptop's list."""

    device: Device
    seat: OpenSeat

    @property
    def detail(self) -> str:
        phone = f"Phone {self.device.code}{' asks to join' * self.device.waiting}"
        return " · ".join(filter(None, (phone, self.device.make, self.seat.detail)))


def _players(state: State) -> list[Warband]:
    return [band for band in state.all(Warband) if not band.npc]


def described(state: State, seat: Seat, founding: str = "") -> OpenSeat:
    match seat:
        case Player(warband) if state.find(Warband, warband):
            badge = badge_of(state, warband)
            return OpenSeat(seat=seat, name=badge.name, detail=badge.player, badge=badge)
        case Player():
            return OpenSeat(seat=seat, name="A warband that has left", icon="flying-flag")
        case AtTable():
            sides = [state.get(Warband, side).name for side in _sides(state, seat)]
            detail = opposed(sides) if sides else "Its battle is over"
            return OpenSeat(seat=seat, name="A table", detail=detail, icon="crossed-swords")
        case Organiser():
            return OpenSeat(seat=seat, name="The organiser", detail="Acts for anyone", icon="gavel")
    if founding:
        return OpenSeat(seat=seat, name=founding, detail="A new warband", icon="flying-flag")
    return OpenSeat(
        seat=seat, name="A spectator", detail="Sees what is public", icon="all-seeing-eye"
    )


def _sides(state: State, seat: Seat) -> list[str]:
    return [side for side in warbands_of(state, seat) if state.find(Warband, side)]


def door_of(state: State) -> Door:
    seats = (
        *(described(state, Player(band.id)) for band in _players(state)),
        *(described(state, AtTable(battle.id)) for battle in state.all(Battle)),
        described(state, Organiser()),
        described(state, Public()),
    )
    return Door(state.one(Campaign).name, seats)


def joined(state: State) -> tuple[Joined, ...]:
    """Those that wait come first."""
    lines = (Joined(d, described(state, d.seat, d.founding)) for d in state.all(Device))
    return tuple(sorted(lines, key=lambda line: (not line.device.waiting, line.seat.name)))


def _owners(state: State) -> dict[str, Seat]:
    return {band.id: Player(band.id) for band in _players(state)} | {ORGANISER: Organiser()}


def unlocks(state: State, seat: Seat, password: str) -> bool:
    """A table is opened by the password of anyone who plays at it."""
    owners = [ORGANISER] if isinstance(seat, Organiser) else _sides(state, seat)
    return any(is_password(state, owner, password) for owner in owners)


def seat_with_password(state: State, password: str) -> Seat | None:
    owners = _owners(state).items()
    return next((seat for owner, seat in owners if is_password(state, owner, password)), None)


def link_keys(state: State) -> dict[Seat, str]:
    """Of each private link. Replacing a password also replaces its link."""
    keys = {}
    for owner, seat in _owners(state).items():
        key = derived(state, f"link/{owner}/{password_record(state, owner).replaced}")
        keys[seat] = base64.urlsafe_b64encode(key).decode().rstrip("=")
    return keys


def same_key(given: str, key: str) -> bool:
    return hmac.compare_digest(given.encode(errors="replace"), key.encode())


def seat_with_link(state: State, given: str) -> Seat | None:
    return next((seat for seat, key in link_keys(state).items() if same_key(given, key)), None)


def _enter(play: Play, device: Device, replacing: Device | None) -> None:
    if replacing:
        play.delete(replacing)
    if device.founding:
        found_warband(Play(play), device.founding)  # Only to refuse a name that will not do.
    if device.waiting and len(play.where(Device, waiting=True)) >= MOST_WAITING:
        raise Refusal("Too many phones are waiting to be let in. Ask the organiser.")
    if len(play.all(Device)) >= MOST_DEVICES:
        raise Refusal(f"{MOST_DEVICES} phones have joined. Ask the organiser to remove some.")
    play.put(device)


def enter(service: Service, device: Device, replacing: Device | None, *, how: str = "") -> None:
    """`how` ends a line in the chronicle, for a warband's seat that no password has opened."""
    service.session.do(_enter, device, replacing)
    if how:
        _mark(service, device.seat, how)


def _mark(service: Service, seat: Seat, how: str) -> None:
    state = service.session.state
    if isinstance(seat, Player) and mode_of(state).has_map:
        service.session.mark(f"A phone joined as {described(state, seat).name}, {how}.")


def _device(service: Service, seat: Seat, id_: str) -> Device | None:
    if not isinstance(seat, Organiser):
        raise Refusal(NOT_YOURS)
    return service.session.state.find(Device, id_)


def _found(play: Play, device: Device) -> None:
    seat = Player(found_warband(play, device.founding).id)
    play.put(device.but(seat=seat, waiting=False, founding=""))


def let_in(service: Service, by: Seat, id_: str) -> None:
    device = _device(service, by, id_)
    if device and device.founding:
        service.session.do(_found, device)
    elif device and device.waiting:
        service.session.do(Play.put, device.but(waiting=False))
        _mark(service, device.seat, "let in on the laptop")


def remove(service: Service, by: Seat, id_: str) -> None:
    if device := _device(service, by, id_):
        leave(service, device)


def leave(service: Service, device: Device) -> None:
    service.session.do(Play.delete, device)


def come_again(service: Service, id_: str) -> None:
    """A phone's first tap of an evening says that its player is here."""
    if device := service.session.state.find(Device, id_):
        service.session.do(Play.put, device.but(evening=this_evening()))


def last_port(service: Service) -> int:
    return service.session.state.one(HostingChoice).port


def begin_hosting(service: Service, port: int) -> None:
    runs = service.session.state.one(HostingChoice).runs
    service.session.do(Play.put, HostingChoice(runs=runs + 1, port=port))
