"""A model as every roll of a battle sees it: its own rules, its comrades', and the table's."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from app.engine.battle.effect import effects_in
from app.engine.battle.events import Noted
from app.engine.battle.records import (
    Battle,
    Condition,
    Fighter,
    Mustered,
    fielded_by,
    mustered_id,
    warrior_of,
)
from app.engine.battle.spent import is_spent, is_used_up, spend, was_just_spent
from app.engine.content.conditions import Fact, Tick
from app.engine.content.flags import Flag
from app.engine.content.modifiers import Modifier
from app.engine.content.profile import Changes, total_changes
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.profiles import list_of
from app.engine.warbands.records import Warband
from app.engine.warbands.rollers import ORDINARY, Roller, Source, lent, settled, sources_of_flags
from app.engine.warbands.trials import Trial, Verdict
from app.engine.warbands.warrior_rules import own_roller, own_rollers


def roller_of(state: State, fighter: Fighter, ticks: Iterable[str] | None = None) -> Roller:
    """Without `ticks`, it has those that the tracker remembers."""
    warrior = warrior_of(state, fighter)
    own = own_roller(state, warrior) if warrior else Roller(name=fighter.name)
    gained = sources_of_flags(state, set(fighter.flags) - own.kinds)
    sources = [_as_left(state, fighter, source) for source in (*own.sources, *gained)]
    for effect, now in effects_in(state, fighter.battle):
        sources += (_as_left(state, fighter, s) for s in effect.modifiers(state, now, fighter))
    sources += _from_comrades(state, fighter)
    dosed = [Tick.DOSED] * is_spent(state, fighter, Tick.DOSED)
    roller = replace(
        own,
        name=fighter.name,
        warband=fighter.warband,
        profile=fighter.profile or ORDINARY,
        has_profile=fighter.profile is not None,
        kinds=_kinds(own, fighter),
        sources=tuple(sources),
        ticks=frozenset(dosed if ticks is None else ticks),
        spend=partial(_spend, fighter.id),
    )
    roller = settled(state, roller)
    if ticks is None and _is_frenzied(state, fighter, roller):
        return replace(roller, ticks=roller.ticks | {Tick.FRENZIED})
    return roller


def _kinds(own: Roller, fighter: Fighter) -> frozenset[str]:
    standing = fighter.in_play and fighter.condition is Condition.STANDING
    facts = {Fact.BATTLE, *[Fact.LEADER] * fighter.leader, *[Fact.STANDING] * standing}
    facts.update([Fact.STUNNED] * (fighter.condition is Condition.STUNNED))
    return (own.kinds - {Fact.LEADER}) | {*fighter.flags, *facts}


def _is_frenzied(state: State, fighter: Fighter, roller: Roller) -> bool:
    """One who falls while trading blows has made his own already."""
    if Flag.FRENZY in roller.granted:
        return True
    falling = fighter.condition is not Condition.STANDING
    return Flag.FRENZY in fighter.flags and (
        not is_spent(state, fighter, Flag.FRENZY)
        or (falling and was_just_spent(state, fighter, Flag.FRENZY))
    )


def _as_left(state: State, fighter: Fighter, source: Source) -> Source:
    """Without what is used up, and with the dice that were rolled for it."""
    modifiers = source.rules.modifiers
    if not any(modifier.once or modifier.plus_d3 for modifier in modifiers):
        return source
    left = (m for m in modifiers if not is_used_up(state, fighter, source.id, m))
    rolled = tuple(_rolled(state, fighter, source, modifier) for modifier in left)
    return replace(source, rules=source.rules.but(modifiers=rolled))


def _rolled(state: State, fighter: Fighter, source: Source, modifier: Modifier) -> Modifier:
    if not modifier.plus_d3:
        return modifier
    mustered = state.find(Mustered, mustered_id(fighter.battle, fighter.warrior))
    face = dict(mustered.rolled).get(source.id) if mustered else None
    gains = Changes(**dict.fromkeys(modifier.plus_d3, face or 2))
    says = modifier.says if face else f"{source.name} (its D3 taken as 2)"
    return modifier.but(changes=total_changes([modifier.changes, gains]), plus_d3=(), says=says)


def _from_comrades(state: State, fighter: Fighter) -> Iterator[Source]:
    band = fielded_by(state, fighter.battle, fighter.warband) if fighter.warband else []
    one_each = {model.warrior: model for model in band if model.id != fighter.id}
    warriors = list(filter(None, (warrior_of(state, model) for model in one_each.values())))
    rollers = own_rollers(state, fighter.warband, warriors)
    for warrior, own in zip(warriors, rollers, strict=False):
        for source in own.shared:
            for comrade in (m for m in band if m.warrior == warrior.id and m.id != fighter.id):
                left, kinds = _as_left(state, comrade, source), _kinds(own, comrade)
                if shared := lent(left, comrade.id, kinds, present=comrade.in_play):
                    yield shared


def enemy_kinds(state: State, fighter: Fighter) -> frozenset[str]:
    """The lists and traits of the other warbands in its battle."""
    sides = state.get(Battle, fighter.battle).setup.sides
    others = (side for side in sides if side != fighter.warband and state.find(Warband, side))
    lists = filter(None, (list_of(state, side) for side in others))
    return frozenset(kind for rules in lists for kind in (rules.id, *rules.traits))


def _spend(fighter_id: str, play: Play, source: Source) -> None:
    spend(play, play.get(Fighter, source.lender or fighter_id), source.id)


def take_trial(play: Play, test: Trial, *, fatal: int = 0, ask: bool = True) -> Verdict:
    """Take a model's test, and say in the battle's log how it went."""
    verdict = test.take(play, fatal=fatal, ask=ask)
    how = f", by {verdict.excuse}" if verdict.excuse else ""
    deed = "passes" if verdict.passed else "fails"
    play.report(Noted(text=f"{test.roller.name} {deed} the {test.name} test{how}."))
    return verdict
