"""What holds for one model for a while: a spell in force, a curse, a reminder.

Its changes and flags are written on the fighter, so every card and roll sees them.
"""

from app.engine.battle.events import Noted
from app.engine.battle.records import Battle, BattleRecord, Condition, Fighter
from app.engine.content.effects import Ending, Lasting
from app.engine.content.profile import CHARACTERISTICS, Changes, Profile, total_changes
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.state import NOBODY, State
from app.engine.warbands.records import Warrior
from app.engine.warbands.rollers import ORDINARY
from app.engine.warbands.trials import IN_FULL

OF_A_SPELL = "spells/"
"""How the source of whatever can be dispelled begins."""


class InForce(BattleRecord, frozen=True, kw_only=True, omit_defaults=True, tag="in-force"):
    fighter: str
    effect: Lasting
    source: str = ""
    by: str = NOBODY
    """The fighter who caused it."""
    last_round: int = 0
    """By the battle's clock. 0 is no limit."""
    last_turn: bool = False
    """It ends with the turn that is under way."""
    own_profile: Profile | None = None
    own_flags: tuple[str, ...] = ()
    """The model's, with nothing in force."""


def in_force_on(state: State, fighter_id: str) -> tuple[InForce, ...]:
    return state.where(InForce, fighter=fighter_id)


def begin_lasting(
    play: Play, fighter_id: str, effect: Lasting, *, source: str = "", by: str = NOBODY
) -> InForce:
    """The same thing from the same source starts afresh, and does not add up."""
    for held in play.where(InForce, by=by, source=source) if by else ():
        again = held.fighter == fighter_id and held.effect.name == effect.name
        if effect.sole or (again and not effect.stacks):
            end_lasting(play, held.id)
    fighter, others = play.get(Fighter, fighter_id), in_force_on(play, fighter_id)
    effect = effect.but(changes=_changes(play, fighter, effect, by))
    rounds = play.roll(effect.rounds, f"{effect.name}: how many rounds", by=fighter.warband).total
    now = max(1, play.get(Battle, fighter.battle).clock)
    if not effect.stacks:
        play.delete(*(o for o in others if (o.source, o.effect.name) == (source, effect.name)))
    held = InForce(
        id=play.new_id(),
        battle=fighter.battle,
        fighter=fighter_id,
        effect=effect,
        source=source,
        by=by,
        last_round=now + rounds - 1 if rounds > 0 else 0,
        last_turn=effect.until == "this-turn",
        own_profile=others[0].own_profile if others else fighter.profile,
        own_flags=others[0].own_flags if others else fighter.flags,
    )
    play.report(Noted(text=f"{fighter.name}, {effect.name}: {effect.text}", battle=fighter.battle))
    _refresh(play, play.put(held))
    return held


def _changes(play: Play, fighter: Fighter, effect: Lasting, by: str) -> Changes:
    """What it does to the profile that the model has now, as plain gains and losses."""
    warrior = play.find(Warrior, fighter.warrior)
    earned = warrior.xp // effect.raises_per_xp if warrior and effect.raises_per_xp else 0
    count = min(len(CHARACTERISTICS), effect.raises + earned)
    options = [Option(name, f"+1 {IN_FULL[name]}") for name in CHARACTERISTICS] if count else []
    chooser = (play.find(Fighter, by) or fighter).warband
    prompt = f"{effect.name}: what does {fighter.name} gain?"
    raised = play.pick(prompt, options, least=count, most=count, by=chooser)

    def change(name: str) -> int:
        old = (fighter.profile or ORDINARY).figure(name)
        new = -(-old // 2) if name in effect.halves else old * (1 + (name in effect.doubles))
        new = effect.sets.of(name) or new + effect.changes.of(name) + (name in raised)
        return (max(new, least) if (least := effect.at_least.of(name)) else new) - old

    return Changes(**{name: change(name) for name in CHARACTERISTICS})


def endings(was: Fighter, now: Fighter) -> set[Ending]:
    """Which ends a change in a model brings to what it caused."""
    out, severity = not now.in_play, list(Condition).index
    felled = severity(now.condition) > severity(was.condition)
    met: dict[Ending, bool] = {
        "causer-down": felled,
        "causer-stunned": now.condition is Condition.STUNNED,
        "causer-wounded": now.damage > was.damage or (felled and not now.wounds_left),
        "causer-out": out,
        "causer-casts": out,
    }
    return {ending for ending, holds in met.items() if holds or out}


def end_lasting(play: Play, in_force_id: str) -> None:
    held = play.get(InForce, in_force_id)
    name = play.get(Fighter, held.fighter).name
    play.report(Noted(text=f"{held.effect.name} ends for {name}.", battle=held.battle))
    play.delete(held)
    _refresh(play, held)


def _refresh(play: Play, held: InForce) -> None:
    effects = [each.effect for each in in_force_on(play, held.fighter)]
    changes = total_changes(effect.changes for effect in effects)
    profile = held.own_profile and held.own_profile.changed(changes)
    flags = dict.fromkeys([*held.own_flags, *(str(flag) for e in effects for flag in e.flags)])
    play.put(play.get(Fighter, held.fighter).but(profile=profile, flags=tuple(flags)))
