"""What bears on the rolls between battles: the search for a rare item, and exploration.

Each entry's `bonus` figures for these rolls are counted here with its modifiers, so a caller
adds neither `bonus_of` nor `warband_bonus` to them. Only extra shards are left to those.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace

from app.engine.content.modifiers import Modifier, RollKind
from app.engine.state import State
from app.engine.warbands.records import Warrior
from app.engine.warbands.rollers import Held, Roller, RollTally, Source, counting, tally
from app.engine.warbands.trials import Trial, trial_to_reach
from app.engine.warbands.warrior_rules import list_sources, own_rollers, roller_for

_EXPLORING = Modifier(rolls=(RollKind.EXPLORATION,))


def rarity_trial(
    state: State, hero: Warrior, rarity: int, *, modifier: int = 0, sought: Collection[str] = ()
) -> Trial:
    """A hero's search. `modifier` is what the item or the market adds; `sought` is its ids."""
    searcher = state.once(_searcher, hero)
    return trial_to_reach(searcher, RollKind.RARITY, rarity, modifier=modifier, facts=sought)


def _searcher(state: State, hero: Warrior) -> Roller:
    roller = roller_for(state, hero)
    everyone = own_rollers(state, hero.warband, state.where(Warrior, warband=hero.warband))
    guides = [source for other in everyone for source in other.sources if not source.of_the_list]
    best = max(guides, key=lambda source: source.bonus.warband_rarity)
    figures = [(s, s.bonus.rarity) for s in {s.id: s for s in roller.sources[::-1]}.values()]
    figures += [(s, s.bonus.warband_rarity) for s in (best, *list_sources(state, hero.warband))]
    bonuses = (
        counting(f"rarity-{place}", source.name, Modifier(rolls=(RollKind.RARITY,), bonus=bonus))
        for place, (source, bonus) in enumerate(figures)
        if bonus
    )
    return replace(roller, sources=(*roller.sources, *bonuses))


def exploration_tally(state: State, warband: str, *, without: Collection[str] = ()) -> RollTally:
    """The `extra_dice`, `rerolls` and `shifts` of a warband, `without` some of its warriors."""
    found = [_exploring(Roller(name=""), list(list_sources(state, warband)))]
    present = [w for w in state.where(Warrior, warband=warband) if w.id not in without]
    for warrior, roller in zip(present, own_rollers(state, warband, present), strict=True):
        own = {s.id or s.detail: s for s in roller.sources if not s.of_the_list}
        found += [_exploring(roller, list(own.values()))] * warrior.count
    return RollTally(
        held=tuple(held for each in found for held in each.held),
        not_counted=tuple(dict.fromkeys(name for each in found for name in each.not_counted)),
    )


def not_counted_for(state: State, warband: str, roll: RollKind) -> tuple[str, ...]:
    """What the list, or anybody on the roster, leaves to the players."""
    of_the_list = Roller(name="", sources=tuple(list_sources(state, warband)))
    rollers = of_the_list, *own_rollers(state, warband, state.where(Warrior, warband=warband))
    return tuple(dict.fromkeys(name for each in rollers for name in tally(each, roll).not_counted))


def _exploring(roller: Roller, sources: list[Source]) -> RollTally:
    found = tally(roller, RollKind.EXPLORATION, sources=sources)
    held = (*found.held, *(h for s in sources for h in _by_bonus(s)))
    return RollTally(held=held, not_counted=found.not_counted)


def _by_bonus(source: Source) -> Iterator[Held]:
    bonus = source.bonus
    if bonus.exploration_dice or bonus.exploration_shifts:
        dice = _EXPLORING.but(extra_dice=bonus.exploration_dice, shifts=bonus.exploration_shifts)
        yield Held(source, dice)
    yield from [Held(source, _EXPLORING.but(reroll=True))] * bonus.exploration_rerolls
