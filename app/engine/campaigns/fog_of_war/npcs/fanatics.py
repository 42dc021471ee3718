"""The Fanatics: their hatred, their swelling ranks, and the fall and rise of their Prophets."""

from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fog_of_war.departures import leave_city
from app.engine.campaigns.fog_of_war.ground import (
    bands_playing,
    holder_of,
    is_playing,
    place_name,
    places_named,
    standing_at,
    take,
)
from app.engine.campaigns.fog_of_war.meetings import strongest_first
from app.engine.campaigns.fog_of_war.news import Deed, proclaim, tell
from app.engine.campaigns.fog_of_war.npcs.plans import NpcMove, step_towards
from app.engine.campaigns.fog_of_war.npcs.ranks import join_for_nothing
from app.engine.campaigns.fog_of_war.records import STAY, FogWarband, Hunt, Replacement, Status
from app.engine.campaigns.fog_of_war.sorts import FOG_TABLE, is_npc_of
from app.engine.campaigns.names import name_of
from app.engine.city.records import City, PlaceKind
from app.engine.content.lists import list_file
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.departures import remove_warrior
from app.engine.warbands.ledger import book, gold, shards
from app.engine.warbands.records import Departed, Market, Warband
from app.engine.warbands.roster import count_of, warriors_of
from app.engine.warbands.starters import muster_starter
from app.engine.wording import counted, listed

PROPHET = "prophet"
FOLLOWERS = ("city-folk", "maimed")
CONVERTS = ("orphan", "orphan", "orphan", "lunatic", "lunatic", "bleak-one")


def are_fanatics(state: State, warband: str) -> bool:
    return is_npc_of(state, warband, "fanatics")


def has_lost_its_prophet(state: State, warband: str) -> bool:
    return are_fanatics(state, warband) and not count_of(state, warband, PROPHET)


def fanatics_plan(play: Play, band: FogWarband) -> NpcMove:
    hunt = play.find(Hunt, band.id) or Hunt(id=band.id)
    if not is_playing(play, hunt.quarry):
        hunt = play.put(Hunt(id=band.id, quarry=_most_hated(play, hunt.spared)))
        if not hunt.quarry:
            return NpcMove(STAY, "nobody has earned their hatred")
        text = f"{name_of(play, band.id)} set out after {name_of(play, hunt.quarry)}."
        tell(play, Deed.HUNTED, text, band.id)
    quarry = play.get(FogWarband, hunt.quarry)
    hatred = counted(quarry.hatred, "Hatred Point")
    return step_towards(play, band, quarry.at, f"they hunt {name_of(play, quarry.id)} ({hatred})")


def _most_hated(play: Play, spared: str) -> str:
    """Ties go to the higher rating. The last victim is passed over if anyone else has points."""
    hated = [band for band in bands_playing(play) if band.hatred]
    hated = [band for band in hated if band.id != spared] or hated
    most = max((band.hatred for band in hated), default=0)
    return next(
        iter(strongest_first(play, [band.id for band in hated if band.hatred == most])), NOBODY
    )


def _swell(play: Play, warband: str, types: tuple[str, ...], why: str) -> None:
    kinds = list_file(play.get(Warband, warband).list_id).read(play).types
    known = (kinds[id_] for id_ in types if id_ in kinds)
    if joined := [kind.name for kind in known if join_for_nothing(play, warband, kind)]:
        tell(play, Deed.GREW, f"{name_of(play, warband)} gained {listed(joined)} {why}.", warband)


def gather_followers(play: Play, warband: str, places: int = 1) -> None:
    if are_fanatics(play, warband):
        _swell(play, warband, FOLLOWERS * places, "on the way")


def after_fight(play: Play, fight: Fight, warband: str, *, won: bool) -> None:
    """Call it once the injuries are rolled."""
    if not are_fanatics(play, warband):
        return
    hunt = play.find(Hunt, warband)
    if hunt and hunt.quarry in fight.sides and fight.defender != warband:
        play.put(Hunt(id=warband, spared=hunt.quarry))
    if has_lost_its_prophet(play, warband):
        disperse(play, warband)
    elif won:
        with play.scope(audience=(warband,)):
            roll = play.roll("D6", "Who joins the Fanatics", by=warband).total
        _swell(play, warband, (CONVERTS[roll - 1],), "by its victory")


def disperse(play: Play, warband: str) -> None:
    leave_city(play, warband, Status.SCATTERED)
    play.delete(*play.where(Hunt, id=warband))
    for warrior in warriors_of(play, warband):
        remove_warrior(play, warrior.id, "Scattered when the Prophet fell", dead=False)
    play.put_all(Replacement(id=gone.id) for gone in play.where(Departed, warband=warband))
    proclaim(play, Deed.SCATTERED, f"{name_of(play, warband)} lost its Prophet, and fell apart.")


def raise_prophets(play: Play) -> None:
    """Scattered Fanatics begin again in one of their haunts, or wait until one is free.

    On a map that has none of their haunts, any street will do.
    """
    streets = (place.id for place in play.one(City).of_kind(PlaceKind.STREET))
    haunts = places_named(play, FOG_TABLE.read(play).fanatic_haunts) or tuple(streets)
    for band in play.where(FogWarband, status=Status.SCATTERED):
        if free := [p for p in haunts if not holder_of(play, p) and not standing_at(play, p)]:
            _begin_again(play, band, play.chance("fog/haunts").choice(free))


def _begin_again(play: Play, band: FogWarband, place: str) -> None:
    warband = play.get(Warband, band.id)
    purse = list_file(warband.list_id).read(play).starting_gold
    proclaim(play, Deed.RESTARTED, f"A new Prophet has gathered {warband.name} again.")
    more, lost = purse - gold(play, band.id), shards(play, band.id)
    book(play, band.id, "A new Prophet", gold=more, shards=-lost)
    # The new warband shops as a founding one does, and may hire a leader.
    play.put_all([warband.but(battles=0, stash=()), Market(id=band.id)])
    play.delete(*(d for d in play.where(Departed, warband=band.id) if d.warrior.type_id == PROPHET))
    with play.scope(audience=(band.id,)):
        muster_starter(play, band.id)
    play.put(band.but(at=place, status=Status.ACTIVE))
    tell(play, Deed.ARRIVED, f"The new Prophet arose in {place_name(play, place)}.", band.id)
    take(play, band.id, place)
