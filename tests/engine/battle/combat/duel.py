"""Two models with chosen gear, face to face."""

from functools import cache

from app.engine.battle.beginning import start_battle
from app.engine.battle.combat.engaging import size_up
from app.engine.battle.combat.matchup import Engagement
from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import fighters_of
from app.engine.content.flags import Flag
from app.engine.content.lists import HIRELINGS, Rank, list_file, list_index
from app.engine.content.skills import SKILLS, Skills
from app.engine.warbands.founding import found_warband
from app.engine.warbands.gear import make_gear
from app.engine.warbands.records import Learnt, Warrior
from tests.engine.battle.table import HUMAN


def model(gear="", skills="", flags="", **profile):
    """Gear, skills and flags are ids between spaces. "sword+gromril-weapon" has an upgrade."""
    return gear.split(), skills.split(), flags.split(), HUMAN.but(**profile)


@cache
def _every_skill():
    lists = [list_file(entry.id).latest() for entry in list_index()]
    special = [skill for rules in lists for skill in rules.skills]
    special += [skill for kind in HIRELINGS.latest().hirelings for skill in kind.special_skills]
    common = SKILLS.latest().skills
    return tuple({skill.id: skill for skill in (*reversed(special), *common)}.values())


def teach_every_skill(play):
    """So that a warrior with no list can have any warband's special skill."""
    SKILLS.replace(play, Skills(skills=_every_skill()))


def face_off(play, *models):
    if any(skill not in SKILLS.read(play).by_id for _, skills, _, _ in models for skill in skills):
        teach_every_skill(play)
    sides = []
    for name, (gear, skills, flags, profile) in zip(("Ann", "Bo"), models, strict=True):
        sides.append(found_warband(play, f"{name}'s band {play.new_id()}").id)
        parts = (line.split("+") for line in gear)
        play.put(
            Warrior(
                id=play.new_id(),
                warband=sides[-1],
                name=name,
                rank=Rank.HERO,
                type_id="duellist",
                leader=True,
                profile=profile,
                gear=tuple(make_gear(play, item, upgrades=extras) for item, *extras in parts),
                skills=tuple(Learnt(id=s, name=s.replace("-", " ").title()) for s in skills),
                flags=tuple(map(Flag, flags)),
            )
        )
    return start_battle(play, BattleSetup(title="Duel", sides=tuple(sides)))


def duel(game, attacker, target, ticks="", **engagement):
    """Ann attacks Bo."""
    battle = game.do(face_off, attacker, target)
    ann, bo = fighters_of(game.state, battle)
    ticked = frozenset(ticks.split())
    return Engagement(attacker=ann.id, target=bo.id, ticks=ticked, **engagement)


def sized(game, *models, **engagement):
    fight = duel(game, *models, **engagement)
    return size_up(game.state, fight)
