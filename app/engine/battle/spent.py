"""What a model has used up in this battle: its frenzy, a parry, a shot, a once-a-battle gift."""

from app.engine.battle.records import Battle, BattleRecord, Fighter, Progress
from app.engine.content.modifiers import Modifier, Once
from app.engine.play import Play
from app.engine.state import NOBODY, State, Value


class LastUse(Value, frozen=True, kw_only=True, omit_defaults=True):
    thing: str
    round: int
    phase: str = ""
    """The card or the player's turn, within the round."""


class Spent(BattleRecord, frozen=True, kw_only=True, omit_defaults=True, tag="spent"):
    """Its id is the fighter's."""

    things: tuple[str, ...] = ()
    """Every rule that it has used in this battle, by id."""
    uses: tuple[LastUse, ...] = ()
    """When each was last used."""
    empty: tuple[tuple[str, int], ...] = ()
    """Each weapon that has been shot, with the last round in which it cannot shoot again."""
    fired_at: str = NOBODY
    """The foe at whom it emptied its pistols in close combat."""


def spent_by(state: State, fighter: Fighter) -> Spent:
    return state.find(Spent, fighter.id) or Spent(id=fighter.id, battle=fighter.battle)


def _now(state: State, fighter: Fighter, thing: str) -> LastUse:
    progress = state.get(Progress, fighter.battle)
    phase = f"{progress.side}/{progress.active}/{progress.drawn}"
    return LastUse(thing=str(thing), round=state.get(Battle, fighter.battle).round, phase=phase)


def spend(play: Play, fighter: Fighter, thing: str) -> None:
    spent = spent_by(play, fighter)
    others = (use for use in spent.uses if use.thing != thing)
    things = tuple(dict.fromkeys((*spent.things, str(thing))))
    play.put(spent.but(things=things, uses=(*others, _now(play, fighter, thing))))


def is_spent(state: State, fighter: Fighter, thing: str) -> bool:
    """At any time in this battle."""
    return thing in spent_by(state, fighter).things


def was_just_spent(state: State, fighter: Fighter, thing: str) -> bool:
    """On this card, or in this player's turn: in one round of close combat."""
    return _now(state, fighter, thing) in spent_by(state, fighter).uses


def empty_weapons(state: State, fighter: Fighter) -> list[str]:
    """The items that cannot shoot yet, once for each that it has emptied."""
    now = state.get(Battle, fighter.battle).round
    return [weapon for weapon, until in spent_by(state, fighter).empty if until >= now]


def is_used_up(state: State, fighter: Fighter, thing: str, modifier: Modifier) -> bool:
    """A bonus, once called on, lasts for the rest of that round."""
    spent = state.find(Spent, fighter.id)
    if spent is None or modifier.once is None or thing not in spent.things:
        return False
    now = state.get(Battle, fighter.battle).round
    this_round = any(use.thing == thing and use.round == now for use in spent.uses)
    if modifier.bonus and this_round:
        return False
    return this_round or modifier.once is Once.BATTLE
