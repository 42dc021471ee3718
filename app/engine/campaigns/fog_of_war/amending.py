"""The map following an amended result. Only the warbands concerned learn whether it could."""

from collections.abc import Sequence

from app.engine.battle.records import battle_for
from app.engine.campaigns.fights.records import Stake, drop_fight, open_fights
from app.engine.campaigns.fog_of_war.corrections import drop_order
from app.engine.campaigns.fog_of_war.fights import is_contested
from app.engine.campaigns.fog_of_war.ground import (
    held_by,
    holder_of,
    is_engaged,
    is_fighting,
    is_first_turn,
    is_playing,
    march_of,
    phase_of,
    place_name,
    stand,
    standing_at,
)
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.records import FogWarband, Holding, Phase
from app.engine.campaigns.fog_of_war.resolution import carry_on
from app.engine.campaigns.fog_of_war.retreats import retreat, unowned_refuge, withdraw
from app.engine.campaigns.fog_of_war.start import try_again
from app.engine.campaigns.names import name_of
from app.engine.play import Calendar, Play
from app.engine.state import NOBODY, State


def follow_result(play: Play, stake: Stake, victor: str) -> None:
    """Give a past fight's location to its true victor."""
    place, ousted = stake.place, stake.victor
    if not _is_as_it_was_left(play, stake, place, ousted, victor):
        _too_late(play, place, ousted, victor)
        return
    play.put(stake.but(victor=victor))
    _lose(play, ousted, place)
    _gain(play, victor, place)
    _fall_back(play, ousted, place)
    carry_on(play)


def follow_start(play: Play, stake: Stake, had: Sequence[str], won: Sequence[str]) -> None:
    """The same for a fight of turn 1, where each of those who `won` may have a place of its own.

    Until the first move, a true winner also leaves the start that it made do with.
    """
    starts = stake.starts or {}
    were, are = _takers(starts, had), _takers(starts, won)
    places = [place for place in {**were, **are} if were.get(place) != are.get(place)]
    if unmoved := _is_unmoved(play):
        _call_off_fights(play, places, [t[p] for t in (were, are) for p in places if p in t])
    ousted, risen = {}, {}
    for place in places:
        pair = were.get(place), are.get(place)
        if not _is_as_it_was_left(play, stake, place, *pair):
            _too_late(play, place, *filter(None, pair))
            continue
        if place in were:
            ousted[were[place]] = place
            _lose(play, were[place], place)
        if place in are:
            risen[are[place]] = place
    for side, place in risen.items():
        if unmoved:
            play.delete(*(play.get(Holding, each) for each in held_by(play, side)))
            stand(play, side, place)
            play.put(march_of(play, side).but(beaten=False, stands=True, wave=0))
            drop_order(play, side)
        _gain(play, side, place)
    for side, place in ousted.items():
        if not unmoved:
            _fall_back(play, side, place)
        elif is_fighting(play):
            try_again(play, side)
        else:
            spare = next((p for p in starts[side][1:] if not holder_of(play, p)), None)
            withdraw(play, side, spare or unowned_refuge(play, side, place))
            drop_order(play, side)
    play.put(stake.but(victor=won[0]))
    carry_on(play)


def _takers(starts: dict[str, tuple[str, ...]], winners: Sequence[str]) -> dict[str, str]:
    """Who has each place: of the winners who claim it, the first."""
    return {starts[side][0]: side for side in reversed(winners) if side in starts}


def _call_off_fights(play: Play, places: Sequence[str], sides: Sequence[str]) -> None:
    """Those that the wrong result led to. `carry_on` makes again any that are still due."""
    for fight in open_fights(play):
        follows = fight.place in places or not set(sides).isdisjoint(fight.sides)
        if follows and not battle_for(play, fight.id):
            drop_fight(play, fight)
            play.put_all(march_of(play, side).but(wave=0) for side in fight.sides)


def _is_as_it_was_left(
    state: State, stake: Stake, place: str, ousted: str | None, victor: str | None
) -> bool:
    """The old victor still has it, or it is still empty, and nobody else has won it since."""
    pair, present = set(filter(None, (ousted, victor))), set(standing_at(state, place))
    seeking = is_first_turn(state) and is_fighting(state)
    # In turn 1, whoever has come to try for it will meet the true victor instead.
    rivals = {side for side in present - pair if not seeking or march_of(state, side).stands}
    holder = holder_of(state, place)
    return (
        all(is_playing(state, side) for side in pair)
        and (ousted in (holder, *present) if ousted else holder in (NOBODY, victor))
        and not rivals
        and not any(is_engaged(state, s) for s in pair if seeking or (s == ousted and s in present))
        and not is_contested(state, place)
        and (_is_unmoved(state) or not _fought_for_since(state, stake, place))
    )


def _is_unmoved(state: State) -> bool:
    turn = state.one(Calendar).turn
    return turn == 1 or (turn == 2 and phase_of(state) is Phase.ORDERS)


def _fought_for_since(state: State, stake: Stake, place: str) -> bool:
    return any(int(each.id) > int(stake.id) for each in state.where(Stake, place=place))


def _too_late(play: Play, place: str, *concerned: str) -> None:
    where = place_name(play, place)
    text = f"A result was amended, but too much has happened since for {where} to change hands."
    tell(play, Deed.LAPSED, text, *concerned)


def _lose(play: Play, warband: str, place: str) -> None:
    play.delete(*play.where(Holding, id=place))
    text = f"By an amended result, {name_of(play, warband)} lost {place_name(play, place)}."
    tell(play, Deed.LOST, text, warband)
    if play.get(FogWarband, warband).at == place:
        play.put(march_of(play, warband).but(beaten=True, stands=False))


def _gain(play: Play, warband: str, place: str) -> None:
    play.put(Holding(id=place, warband=warband))
    text = f"By an amended result, {name_of(play, warband)} holds {place_name(play, place)}."
    tell(play, Deed.TOOK, text, warband)
    if play.get(FogWarband, warband).at == place and march_of(play, warband).beaten:
        play.put(march_of(play, warband).but(beaten=False, stands=True))


def _fall_back(play: Play, warband: str, place: str) -> None:
    """While the fights go on, it retreats with the other losers."""
    if play.get(FogWarband, warband).at == place and not is_fighting(play):
        retreat(play, warband)
        drop_order(play, warband)
