"""Animosity: a greenskin's by nature, and any henchman's in an uneasy alliance."""

from app.engine.battle.alliances.levels import Level
from app.engine.battle.alliances.pacts import allies_of, attack_ally, level_of
from app.engine.battle.combat.rolling import roll_for_each
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import fighter_options, remind
from app.engine.battle.records import Condition, Fighter, in_play, side_of
from app.engine.content.flags import Flag
from app.engine.content.lists import Rank
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.profiles import type_of
from app.engine.warbands.records import Warrior

_FRIEND, _NOBODY = "friend", "nobody"


def quarrelsome(state: State, battle: str, warband: str) -> list[Fighter]:
    """The models who may have to test."""
    uneasy = level_of(state, battle, warband) in (Level.WARY, Level.NEVER)
    return [
        fighter
        for fighter in in_play(state, battle, warband)
        if fighter.condition is Condition.STANDING
        if (uneasy and fighter.rank is Rank.HENCHMAN) or _by_nature(state, fighter)
    ]


def _by_nature(state: State, fighter: Fighter) -> bool:
    """A promoted henchman is above it, but some types of hero are not."""
    if Flag.ANIMOSITY not in fighter.flags:
        return False
    warrior = state.find(Warrior, fighter.warrior)
    kind = type_of(state, warrior) if warrior else None
    return fighter.rank is Rank.HENCHMAN or (kind is not None and kind.rank is Rank.HERO)


def roll_animosity(play: Play, battle: str, warband: str) -> str:
    """One die each, however many reasons a model has. Returns how it went, in a few words."""
    testers = quarrelsome(play, battle, warband)
    if level_of(play, battle, warband) is Level.WARY:
        others = [fighter for fighter in testers if Flag.ANIMOSITY not in fighter.flags]
        prompt = 'Animosity: who starts the turn within 8" of an ally?'
        near = play.pick(prompt, fighter_options(play, others), by=warband)
        testers = [fighter for fighter in testers if fighter not in others or fighter.id in near]
    faces = roll_for_each(play, "Animosity, on a 1", [f.name for f in testers], by=warband)
    failed = [
        fighter
        for fighter, face in zip(testers, faces, strict=True)
        if face == 1 and not _engaged(play, fighter)
    ]
    for fighter in failed:
        _lose_temper(play, fighter)
    return f"{len(failed)} failed" if failed else "no trouble"


def _engaged(play: Play, fighter: Fighter) -> bool:
    prompt = f"{fighter.name} rolled a 1 for Animosity. Is the model in close combat?"
    return not play.confirm(prompt, "No, roll on", "Yes, no test", by=fighter.warband)


def _lose_temper(play: Play, fighter: Fighter) -> None:
    battle, warband = fighter.battle, fighter.warband
    roll = play.roll("D6", f"What {fighter.name} does", by=warband).total
    if roll == 6:
        play.report(Noted(text=f"{fighter.name} rushes at the nearest enemy, and charges if able."))
        remind(play, fighter.id, "Rushes at the nearest enemy")
        return
    victim = _NOBODY
    allies = allies_of(play, battle, warband)
    if roll == 1:
        options = [
            *(Option(band, f"An ally from {side_of(play, battle, band).name}") for band in allies),
            Option(_FRIEND, "One of the same warband"),
            Option(_NOBODY, "Nobody is in reach", "Or the nearest friend is an Orc hero"),
        ]
        prompt = (
            f"{fighter.name} charges, or failing that shoots, the nearest friendly greenskin "
            "henchman, Hired Sword or ally. Who is it?"
        )
        victim = play.choose(prompt, options, by=warband)
    if victim == _NOBODY:
        play.report(Noted(text=f"{fighter.name} squabbles, and does nothing this turn but defend."))
        remind(play, fighter.id, "Squabbles: only defends")
        return
    whom = "an ally" if victim in allies else "a comrade"
    play.report(Highlight(text=f"{fighter.name} turns on {whom}."))
    remind(play, fighter.id, f"Turns on {whom}")
    if victim in allies:
        attack_ally(play, battle, warband, victim)
