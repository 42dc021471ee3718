"""The free defence of a Defendable location, and the Rush to the Defense of a Controlled one."""

from collections.abc import Iterable

from app.engine.campaigns.fog_of_war.fights import is_contested, make_fight
from app.engine.campaigns.fog_of_war.ground import (
    are_friends,
    bands_playing,
    beside,
    dearest,
    has_battle,
    held_by,
    is_npc,
    march_of,
    place_name,
    stand,
    standing_at,
    take,
)
from app.engine.campaigns.fog_of_war.known_maps import known_map
from app.engine.campaigns.fog_of_war.meetings import strongest_first
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.npcs.fanatics import gather_followers
from app.engine.campaigns.fog_of_war.points import points_of, spend_points
from app.engine.campaigns.fog_of_war.records import Cause, FogWarband, Matter, PendingChoice, Threat
from app.engine.campaigns.names import name_of
from app.engine.campaigns.records import NOWHERE
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.roster import rating
from app.engine.wording import listed


def _enemies_at(state: State, place: str, warband: str) -> list[str]:
    return [each for each in standing_at(state, place) if not are_friends(state, each, warband)]


def threats_to(state: State, warband: str) -> list[Threat]:
    entered = {
        place: enemies[0]
        for place in held_by(state, warband)
        if (enemies := _enemies_at(state, place, warband)) and not is_contested(state, place)
    }
    if not entered:
        return []
    chart = known_map(state, warband)
    blocked = [place for place in chart.ground if _enemies_at(state, place, warband)]
    threats = []
    for place, attacker in entered.items():
        if place in beside(chart.routes, chart.at):
            threats.append(Threat(place=place, attacker=attacker, path=(chart.at, place), price=0))
        else:
            path = chart.way_to(place, avoiding=blocked) or ()
            threats.append(Threat(place=place, attacker=attacker, path=path, price=len(path[1:])))
    return threats


def defences_open(state: State, warband: str) -> list[Threat]:
    return [threat for threat in threats_to(state, warband) if threat.path and not threat.price]


def rushes_open(state: State, warband: str) -> list[Threat]:
    """Those that it can pay for in full. There are none after a battle."""
    if has_battle(state, warband):
        return []
    points = points_of(state, warband)
    return [threat for threat in threats_to(state, warband) if 0 < threat.price <= points]


def _gravest(play: Play, warband: str, threats: list[Threat]) -> Threat:
    """An NPC goes for the highest rating, and a standing order for the most valuable place."""
    if is_npc(play, warband):
        attacker = strongest_first(play, [threat.attacker for threat in threats])[0]
        return next(threat for threat in threats if threat.attacker == attacker)
    place = dearest(play, [threat.place for threat in threats], warband)
    return next(threat for threat in threats if threat.place == place)


def weigh_defences(play: Play) -> None:
    """Everyone with a Defendable location under attack answers, or is asked to."""
    for band in bands_playing(play):
        threats = defences_open(play, band.id)
        if not threats:
            continue
        if is_npc(play, band.id):
            gravest = _gravest(play, band.id, threats + rushes_open(play, band.id))
            if not gravest.price:
                defend(play, band.id, gravest)
        elif band.stance.defend is None:
            play.put(PendingChoice(id=band.id, matter=Matter.DEFENCE))
        elif band.stance.defend:
            defend(play, band.id, _gravest(play, band.id, threats))
    if play.all(PendingChoice):
        _ask_the_others(play, (b for b in bands_playing(play) if b.stance.defend is None))


def _ask_the_others(play: Play, plausible: Iterable[FogWarband]) -> None:
    """Every player who might have been attacked, for all that the table knows, is asked too."""
    for band in plausible:
        if not (is_npc(play, band.id) or play.find(PendingChoice, band.id)):
            play.put(PendingChoice(id=band.id, matter=Matter.NOTHING))


def _why(state: State, warband: str, threat: Threat) -> str:
    if not is_npc(state, warband):
        return ""
    strength = rating(state, threat.attacker)
    return (
        f": of the attackers in reach, {name_of(state, threat.attacker)} rates highest ({strength})"
    )


def defend(play: Play, warband: str, threat: Threat) -> None:
    text = f"{name_of(play, warband)} made its free defence at {place_name(play, threat.place)}"
    tell(play, Deed.DEFENDED, f"{text}{_why(play, warband, threat)}.", warband)
    make_fight(play, Cause.DEFENCE, threat.place, (warband, threat.attacker), defender=warband)


def weigh_rushes(play: Play) -> bool:
    """One warband at a time, since a rush can draw another into battle. Whether one answered."""
    if play.all(PendingChoice):
        return False
    able = [
        band
        for band in bands_playing(play)
        if not march_of(play, band.id).weighed_rush and rushes_open(play, band.id)
    ]
    for band in bands_playing(play):
        if band not in able:
            _give_up(play, band.id)
    if able:
        _weigh_rush(play, able[0])
    return bool(able)


def _weigh_rush(play: Play, band: FogWarband) -> None:
    play.put(march_of(play, band.id).but(weighed_rush=True))
    threats, budget = rushes_open(play, band.id), band.stance.rush_budget
    if not is_npc(play, band.id):
        if budget is None:
            play.put(PendingChoice(id=band.id, matter=Matter.RUSH))
            free = (each for each in bands_playing(play) if not has_battle(play, each.id))
            _ask_the_others(play, (each for each in free if each.stance.rush_budget is None))
            return
        threats = [threat for threat in threats if threat.price <= budget]
    if threats:
        rush(play, band.id, _gravest(play, band.id, threats))


def rush(play: Play, warband: str, threat: Threat) -> None:
    where = place_name(play, threat.place)
    spend_points(play, warband, threat.price, f"Rush to {where}")
    through = listed([place_name(play, place) for place in threat.path[1:-1]])
    text = f"{name_of(play, warband)} rushed through {through} to {where} for {threat.price} CP"
    tell(play, Deed.RUSHED, f"{text}{_why(play, warband, threat)}.", warband)
    stand(play, warband, threat.place)
    play.put(march_of(play, warband).but(origin=NOWHERE, stands=True))
    gather_followers(play, warband, places=threat.price)
    make_fight(play, Cause.RUSH, threat.place, (warband, threat.attacker), defender=warband)


def _give_up(play: Play, warband: str) -> None:
    """Whatever is left undefended falls without a fight."""
    for threat in threats_to(play, warband):
        if has_battle(play, warband):
            why = "it had a battle of its own"
        elif not threat.path:
            why = "no path led there"
        elif threat.price > points_of(play, warband):
            why = f"it could not pay {threat.price} CP for the rush"
        else:
            why = "it chose to stay away"
        text = f"{name_of(play, warband)} left {place_name(play, threat.place)} undefended: {why}."
        tell(play, Deed.YIELDED, text, warband)
        take(play, threat.attacker, threat.place)


def answers_open(state: State, warband: str, matter: Matter) -> list[Threat]:
    """The attacks that it can meet: with the free defence, or else with a rush."""
    return (defences_open if matter is Matter.DEFENCE else rushes_open)(state, warband)
