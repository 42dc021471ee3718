"""Changing the parts of a group, which must wait while a battle or its injuries name its models."""

from app.engine.aftermath.progress import is_tied_up
from app.engine.content.flags import Flag
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Play
from app.engine.warbands.gear import gear_at
from app.engine.warbands.groups import one_of, set_apart
from app.engine.warbands.profiles import item_of, model_name
from app.engine.warbands.records import Warband, Warrior


def _require_at_rest(play: Play, warband: str) -> None:
    if is_tied_up(play, warband):
        name = play.get(Warband, warband).name
        raise Refusal(f"{name} must first finish its battle, its injuries and its exploring.")


def arm_apart(play: Play, warrior_id: str) -> Warrior:
    """Give one model a card of his own, so that his gear can differ from his group's."""
    group = play.get(Warrior, warrior_id)
    _require_at_rest(play, group.warband)
    _, member = one_of(play, [group], "Who is armed differently?")
    part = set_apart(play, warrior_id, member.number)
    play.report(Edited(text=f"Gave {model_name(part, member)} a card of his own."))
    play.require(
        Flag.MIXED_GEAR in group.flags,
        f"All of {group.name} carry the same gear.",
        rule="A group is armed alike",
    )
    return part


def bind_familiar(play: Play, warrior_id: str, index: int) -> None:
    """Read a scroll over one animal, which leaves its group and gains experience from now on."""
    reader = play.get(Warrior, warrior_id)
    scroll = item_of(play, gear_at(play, reader.warband, warrior_id, index))
    _require_at_rest(play, reader.warband)
    kin = play.where(Warrior, warband=reader.warband, type_id=scroll.familiar)
    pack = next((group for group in kin if Flag.NO_XP in group.flags), None)
    if pack is None:
        kind = scroll.familiar.replace("-", " ").title()
        raise Refusal(f"The {scroll.name} needs a {kind}, and the warband has none.")
    name = f"{reader.name}'s familiar"
    play.report(Edited(text=f"A {pack.type_name} became {name}."))
    play.require(
        all(Flag.NO_XP in group.flags for group in kin),
        "The warband has a familiar already.",
        rule=scroll.name,
    )
    animal = set_apart(play, pack.id, pack.members[-1].number)
    flags = (*(flag for flag in pack.flags if flag is not Flag.NO_XP), Flag.NO_PROMOTION)
    play.put(
        animal.but(
            name=name,
            group="",
            members=(animal.members[0].but(number=1),),
            flags=(*flags, Flag.NOT_HIRED),
        )
    )
