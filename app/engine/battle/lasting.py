"""What holds for one model for a while: a spell in force, a curse, a reminder.

Its changes and flags are written on the fighter, so every card and roll sees them.
"""

from app.engine.battle.events import Noted
from app.engine.battle.records import Battle, BattleRecord, Fighter
from app.engine.content.effects import Lasting
from app.engine.content.profile import Profile, total_changes
from app.engine.play import Play
from app.engine.state import State


class InForce(BattleRecord, frozen=True, kw_only=True, omit_defaults=True, tag="in-force"):
    fighter: str
    effect: Lasting
    source: str = ""
    by: str = ""
    """The fighter who caused it."""
    last_round: int = 0
    """By the battle's clock. 0 is no limit."""
    own_profile: Profile | None = None
    own_flags: tuple[str, ...] = ()
    """The model's, with nothing in force."""


def in_force_on(state: State, fighter_id: str) -> tuple[InForce, ...]:
    return state.where(InForce, fighter=fighter_id)


def begin_lasting(
    play: Play, fighter_id: str, effect: Lasting, *, source: str = "", by: str = ""
) -> InForce:
    """The same thing from the same source starts afresh, and does not add up."""
    fighter, others = play.get(Fighter, fighter_id), in_force_on(play, fighter_id)
    rounds = play.roll(effect.rounds, f"{effect.name}: how many rounds", by=fighter.warband).total
    now = max(1, play.get(Battle, fighter.battle).clock)
    play.delete(*(o for o in others if (o.source, o.effect.name) == (source, effect.name)))
    held = InForce(
        id=play.new_id(),
        battle=fighter.battle,
        fighter=fighter_id,
        effect=effect,
        source=source,
        by=by,
        last_round=now + rounds - 1 if rounds > 0 else 0,
        own_profile=others[0].own_profile if others else fighter.profile,
        own_flags=others[0].own_flags if others else fighter.flags,
    )
    play.report(Noted(text=f"{fighter.name}, {effect.name}: {effect.text}", battle=fighter.battle))
    _refresh(play, play.put(held))
    return held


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
