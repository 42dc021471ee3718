"""Who takes the field: one fighter for each model of a roster."""

from app.engine.battle.events import Noted
from app.engine.battle.fighters import update_fighter
from app.engine.battle.records import (
    Battle,
    Fighter,
    Mustered,
    Presence,
    WyrdcryProfile,
    fielded_by,
    fighters_of,
    mustered_id,
    side_of,
)
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.profiles import flags_of, model_name, profile_of
from app.engine.warbands.records import Member, Warband, Warrior
from app.engine.warbands.roster import absence, warriors_of
from app.engine.warbands.warrior_rules import own_roller


def unmustered(state: State, battle: str, warband: str) -> int:
    """How many models the roster has gained since the battle began."""
    present = {(f.warrior, f.number) for f in fighters_of(state, battle, warband)}
    roster = state.where(Warrior, warband=warband)
    return sum((w.id, member.number) not in present for w in roster for member in w.members)


def field_warband(play: Play, battle: Battle, warband: str) -> None:
    """Bring in the warband's models that are not in the battle yet."""
    present = {(f.warrior, f.number) for f in fighters_of(play, battle.id, warband)}
    kept_away = {(model.warrior, model.number) for model in battle.setup.absent}
    joining = []
    for warrior in warriors_of(play, warband):
        members = [m for m in warrior.members if (warrior.id, m.number) not in present]
        if not members:
            continue
        if len(members) == warrior.count:
            _keep_as_he_is(play, battle.id, warrior)
        first = _fighter(play, battle, warrior)
        for member in members:
            fighter = _as_listed(play, first.but(id=play.new_id()), warrior, member)
            away = (warrior.id, member.number) in kept_away
            joining.append(fighter.but(presence=Presence.ABSENT) if away else fighter)
    play.put_all(joining)
    _settle_command(play, battle.id, warband)


def _keep_as_he_is(play: Play, battle: str, warrior: Warrior) -> None:
    id_ = mustered_id(battle, warrior.id)
    rolled = dict(known.rolled) if (known := play.find(Mustered, id_)) else {}
    for source in own_roller(play, warrior).sources:
        if source.id not in rolled and any(m.plus_d3 for m in source.rules.modifiers):
            purpose = f"{warrior.name}: what {source.name} gives, if it is used"
            rolled[source.id] = play.roll("D3", purpose, by=warrior.warband).total
    play.put(Mustered(id=id_, battle=battle, warrior=warrior, rolled=tuple(rolled.items())))


def _settle_command(play: Play, battle: str, warband: str) -> None:
    """A model that takes command leads in place of the roster's leader."""
    models = fielded_by(play, battle, warband)
    if commander := next((f for f in models if Flag.TAKES_COMMAND in f.flags), None):
        play.put_all(model.but(leader=model is commander) for model in models)


def _as_listed(state: State, fighter: Fighter, warrior: Warrior, member: Member) -> Fighter:
    return fighter.but(
        name=model_name(warrior, member),
        number=member.number,
        nicknamed=bool(member.nickname) and warrior.rank is Rank.HENCHMAN,
        type_name=warrior.type_name,
        rank=warrior.rank,
        leader=warrior.leader,
        profile=profile_of(state, warrior),
        flags=tuple(sorted(flag.value for flag in flags_of(state, warrior))),
    )


def catch_up_with_roster(play: Play, battle: str, warband: str) -> None:
    """Take in what has changed since the battle began: names, gear, deaths and recruits."""
    side, band = side_of(play, battle, warband), play.get(Warband, warband)
    with play.scope(battle=battle):
        play.report(Noted(text=f"{band.name} is as its roster stands."))
        play.put(side.but(name=band.name, colour=band.colour, emblem=band.emblem))
        for fighter in fighters_of(play, battle, warband):
            warrior = play.find(Warrior, fighter.warrior)
            members = [m for m in warrior.members if m.number == fighter.number] if warrior else []
            if warrior and members:
                _keep_as_he_is(play, battle, warrior)
                play.put(_as_listed(play, fighter, warrior, members[0]))
            elif fighter.warrior and not fighter.lost:
                update_fighter(play, fighter.but(presence=Presence.ABSENT, note="Left the warband"))
        if not side.routed:
            field_warband(play, play.get(Battle, battle), warband)


def _fighter(play: Play, battle: Battle, warrior: Warrior) -> Fighter:
    why_absent = absence(play, warrior)
    if warrior.misses:
        more = f" and {warrior.misses - 1} more" if warrior.misses > 1 else ""
        why_absent = f"Misses this game{more}"
        side = side_of(play, battle.id, warrior.warband)
        play.put(side.but(sitting_out=tuple(dict.fromkeys((*side.sitting_out, warrior.id)))))
    if not why_absent and Flag.OLD_BATTLE_WOUND in flags_of(play, warrior):
        why_absent = _old_battle_wound(play, warrior)
    typed = play.find(WyrdcryProfile, warrior.id) or WyrdcryProfile(id=warrior.id)
    return Fighter(
        id="",
        battle=battle.id,
        name=warrior.name,
        warband=warrior.warband,
        warrior=warrior.id,
        hero_card=warrior.rank in (Rank.HERO, Rank.DRAMATIS_PERSONA),
        presence=Presence.ABSENT if why_absent else Presence.ON_TABLE,
        note=why_absent,
        health=typed.health,
        bravery=typed.bravery,
    )


def _old_battle_wound(play: Play, warrior: Warrior) -> str:
    purpose = f"{warrior.name}'s old battle wound: sits out on a 1"
    if play.roll("D6", purpose, by=warrior.warband).total > 1:
        play.report(Noted(text=f"{warrior.name} is fit to fight."))
        return ""
    play.report(Noted(text=f"An old wound keeps {warrior.name} out of this battle."))
    return "Old battle wound"
