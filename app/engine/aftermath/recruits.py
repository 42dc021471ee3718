"""Warriors who join a warband without being hired."""

from app.engine.aftermath.records import Tone
from app.engine.aftermath.scene import Scene
from app.engine.aftermath.special_rules import RULES
from app.engine.content.lists import HIRELINGS, Rank, WarriorType, list_file
from app.engine.errors import Refusal
from app.engine.state import State
from app.engine.warbands.groups import group_size
from app.engine.warbands.hiring import add_member, enrol
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import Warrior
from app.engine.warbands.roster import MOST_IN_GROUP, warriors_of


def warrior_type(scene: Scene, type_id: str) -> WarriorType:
    """From its own list, or the hirelings. The dead rise for any master, so a Zombie needs none."""
    own = list_of(scene.play, scene.warband)
    kind = own.types.get(type_id) if own else None
    cast = RULES.read(scene.play).cast
    if kind is None and type_id == cast.zombie:
        kind = list_file(cast.zombie_list).read(scene.play).types.get(type_id)
    kind = kind or HIRELINGS.read(scene.play).by_id.get(type_id)
    if kind is None:
        raise Refusal(f"The list of {scene.band.name} has no warrior {type_id!r}.")
    return kind


def gain_warriors(scene: Scene, type_id: str, number: int, *, name: str = "") -> None:
    """Each joins a raw, unarmed group of his type that has room, or begins one."""
    kind = warrior_type(scene, type_id)
    for _ in range(number):
        groups = warriors_of(scene.play, scene.warband)
        group = next((g for g in groups if _has_room(scene.play, g, kind) and not name), None)
        if group:
            add_member(scene.play, group.id)
        else:
            enrol(scene.play, scene.warband, kind, name=name)
    scene.say(f"{scene.band.name} gained {number} × {kind.name}.", Tone.GOOD, news=True)


def _has_room(state: State, group: Warrior, kind: WarriorType) -> bool:
    return (
        (group.type_id, group.rank, group.profile) == (kind.id, Rank.HENCHMAN, kind.profile)
        and group_size(state, group) < MOST_IN_GROUP
        and not (group.xp or group.injuries or group.misses)
        and all(gear.fixed for gear in group.gear)
    )
