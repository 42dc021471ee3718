"""Warbands in one place: who fights whom, and in what order."""

from collections.abc import Sequence
from itertools import combinations

from app.engine.battle.scenarios.choosing import roll_off
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fog_of_war.fights import is_contested, make_fight
from app.engine.campaigns.fog_of_war.ground import (
    bands_playing,
    frozen_places,
    holder_of,
    is_first_turn,
    is_npc,
    march_of,
    pact_between,
    standing_at,
    take,
)
from app.engine.campaigns.fog_of_war.news import Deed, tell
from app.engine.campaigns.fog_of_war.records import (
    Cause,
    FightStage,
    FogWarband,
    Grouping,
    Matter,
    PendingChoice,
    Resolution,
)
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.secrecy import in_private
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.roster import rating

ASSAULTS = ("camp-assault", "unawares")
BRAWL = "bar-room-brawl"
MOST_UNMIXED = 3
RULE = "Several attackers"


def strongest_first(play: Play, warbands: Sequence[str]) -> list[str]:
    """By rating, with ties in a random order."""
    shuffled = play.chance("fog/ties").sample(warbands, len(warbands))
    return sorted(shuffled, key=lambda warband: -rating(play, warband))


def pair_swaps(play: Play) -> None:
    """Two warbands that march on each other fight once, and roll off for the site."""
    frozen = frozen_places(play)
    for one, other in combinations((b for b in bands_playing(play) if b.at not in frozen), 2):
        sides = (one.id, other.id)
        if (one.at, other.at) == (march_of(play, other.id).origin, march_of(play, one.id).origin):
            with play.scope(audience=sides):
                furthest = roll_off(play, sides, "Who gets further before they meet")
            make_fight(play, Cause.SWAP, play.get(FogWarband, furthest).at, sides)


def attackers_of(state: State, defender: str) -> tuple[str, ...]:
    present = standing_at(state, state.get(FogWarband, defender).at)
    return tuple(each for each in present if each != defender) if defender in present else ()


def bring_to_battle(play: Play) -> bool:
    """Make the next fight in each crowded place. Whether there was anything to do."""
    places = dict.fromkeys(band.at for band in bands_playing(play) if band.at)
    crowded = [p for p in places if len(standing_at(play, p)) > 1 and not is_contested(play, p)]
    stirred = [place for place in crowded if _next_fight(play, place)]
    return bool(stirred)


def _next_fight(play: Play, place: str) -> bool:
    present = standing_at(play, place)
    if play.one(Resolution).stage is FightStage.SETTLEMENTS:
        make_fight(play, Cause.BRAWL, place, present, scenario=BRAWL)
        return True
    standing = [each for each in present if march_of(play, each).stands]
    defender = next(iter(standing or [e for e in present if e == holder_of(play, place)]), NOBODY)
    for pair in () if is_first_turn(play) else combinations(present, 2):
        if pact_between(play, *pair):
            host = defender if defender in pair else NOBODY
            make_fight(play, Cause.MEETING, place, pair, defender=host)
            return True
    if not defender:
        make_fight(play, Cause.MEETING, place, present)
        return True
    attackers = attackers_of(play, defender)
    if len(attackers) > 1 and not all(march_of(play, each).wave for each in attackers):
        return _face_several(play, defender, attackers)
    first = min(march_of(play, each).wave for each in attackers)
    wave = [each for each in attackers if march_of(play, each).wave == first]
    sides = (defender, *wave)
    scenario = _assault(play, sides) if is_first_turn(play) else ""
    make_fight(play, Cause.MEETING, place, sides, defender=defender, scenario=scenario)
    return True


def _assault(play: Play, sides: Sequence[str]) -> str:
    """Either scenario, but not the one in which the attacker has just been beaten."""
    played = {fight.scenario for fight in play.all(Fight) if sides[1] in fight.sides}
    if len(fresh := [scenario for scenario in ASSAULTS if scenario not in played]) == 1:
        return fresh[0]
    with play.scope(audience=tuple(sides)):
        return ASSAULTS[play.roll("D6", "Camp Assault on 1-3, or Unawares").total > 3]


def _face_several(play: Play, defender: str, attackers: Sequence[str]) -> bool:
    habit = (
        Grouping.IN_TURN
        if is_npc(play, defender)
        else play.get(FogWarband, defender).stance.grouping
    )
    if habit is Grouping.TOGETHER:
        form_waves(play, defender, [attackers])
    elif habit is Grouping.IN_TURN:
        form_waves(play, defender, [[each] for each in strongest_first(play, attackers)])
    elif play.find(PendingChoice, defender):
        return False
    else:
        play.put(PendingChoice(id=defender, matter=Matter.GROUPING))
    return True


def form_waves(play: Play, defender: str, waves: Sequence[Sequence[str]]) -> None:
    attackers = attackers_of(play, defender)
    if not all(waves) or sorted(each for wave in waves for each in wave) != sorted(attackers):
        raise Refusal("Put each attacker in exactly one of the fights.", RULE)
    with in_private(play, defender):
        play.require(
            len(waves) in (1, len(attackers)) or len(attackers) > MOST_UNMIXED,
            f"Fight up to {MOST_UNMIXED} attackers all together, or one by one.",
            rule=RULE,
        )
    for number, wave in enumerate(waves, start=1):
        play.put_all(march_of(play, each).but(wave=number) for each in wave)
    order = ", then ".join(names_of(play, wave) for wave in waves)
    why = ", the highest rating first" if is_npc(play, defender) else ""
    text = f"{name_of(play, defender)} faced {order}{why}."
    tell(play, Deed.GROUPED, text, defender, *attackers)


def take_empty_ground(play: Play) -> None:
    frozen = frozen_places(play)
    for band in (band for band in bands_playing(play) if band.at not in frozen):
        if band.at and not holder_of(play, band.at) and standing_at(play, band.at) == (band.id,):
            take(play, band.id, band.at)
