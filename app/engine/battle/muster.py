"""Who takes the field: one fighter for each model of a roster."""

from app.engine.battle.records import Battle, Fighter, Presence, fighters_of
from app.engine.play import Play
from app.engine.warbands.records import Member, Rank, Warrior


def muster(play: Play, battle: Battle, warband: str) -> list[Fighter]:
    """Bring in the warband's models that are not in the battle yet."""
    present = {(f.warrior, f.number) for f in fighters_of(play, battle.id, warband)}
    kept_away = {(model.warrior, model.number) for model in battle.setup.absent}
    warriors = sorted(
        play.where(Warrior, warband=warband), key=lambda w: (not w.leader, not _is_hero(w))
    )
    joined = []
    for warrior in warriors:
        for member in warrior.members:
            model = warrior.id, member.number
            if model not in present:
                fighter = _fighter(play, battle, warrior, member)
                away = model in kept_away
                joined.append(fighter.but(presence=Presence.ABSENT) if away else fighter)
    play.put_all(joined)
    return joined


def _is_hero(warrior: Warrior) -> bool:
    return warrior.rank in (Rank.HERO, Rank.DRAMATIS_PERSONA)


def _fighter(play: Play, battle: Battle, warrior: Warrior, member: Member) -> Fighter:
    name = warrior.name
    if len(warrior.members) > 1 or member.number > 1:
        name += f" {member.number}"
    if member.nickname:
        name += f" ({member.nickname})"
    return Fighter(
        id=play.new_id(),
        battle=battle.id,
        name=name,
        warband=warrior.warband,
        warrior=warrior.id,
        number=member.number,
        type_name=warrior.type_name,
        rank=warrior.rank,
        hero_card=_is_hero(warrior),
        leader=warrior.leader,
        profile=warrior.profile,
    )
