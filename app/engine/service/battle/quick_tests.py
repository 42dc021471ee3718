"""Quick tests for one model, casting among them."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from app.engine.battle.combat.combatants import combatant
from app.engine.battle.combat.harm import MOST_HITS, MOST_STRENGTH
from app.engine.battle.combat.quick_tests import QUICK_TESTS, Quick, outlook, take_test
from app.engine.battle.combat.situation import Situation
from app.engine.battle.magic.casting import castable
from app.engine.battle.magic.repertoire import spells_of
from app.engine.battle.records import Battle, Fighter, Progress, in_play
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.battle.parts import Pick, StepperFigure, Switch, count
from app.engine.service.battle.rolls import Chosen, Reckoning, chosen, percentage, reckoning
from app.engine.service.commands import command
from app.engine.service.offers import Address, Offer, Page, Told, told
from app.engine.service.pages import Look, page
from app.engine.state import NOBODY, State
from app.engine.warbands.rollers import not_counted_words

_SWITCHES = {"leader_near": "The leader is near", "by_window": "By a window", "upwards": "Going up"}
_COUNTS = {
    "difficulty": ("Difficulty", 0, 15),
    "inches": ("Inches", 1, 24),
    "hits": ("Hits", 1, MOST_HITS),
    "strength": ("Strength", 1, MOST_STRENGTH),
    "modifier": ("Modifier", -6, 6),
}


def _checked(situation: Situation) -> Situation:
    for name, (title, least, most) in _COUNTS.items():
        if not least <= getattr(situation, name) <= most:
            raise Refusal(f"{title}: give a number from {least} to {most}.")
    return situation


def take_quick_test(play: Play, model: str, test: Quick, situation: Situation) -> tuple[Told, ...]:
    take_test(play, test, _checked(situation.but(fighter=model)))
    return told(play.events, None)


TAKE_TEST = command(take_quick_test, about=Fighter)


class QuickTestPage(Page, frozen=True, kw_only=True):
    here: Address["QuickTestPage"]
    """Its own address, with the model settled."""
    model: Chosen
    kinds: tuple[Switch, ...]
    spell: Pick | None
    switches: tuple[Switch, ...]
    counts: tuple[StepperFigure, ...]
    boxes: tuple[Switch, ...]
    """Those of the model's own rules."""
    chance: str
    of_what: str
    rule: str
    reckoning: Reckoning


def _tested(state: State, battle: str, model: str) -> Fighter:
    if (fighter := state.find(Fighter, model)) and fighter.battle == battle:
        return fighter
    here, active = in_play(state, battle), state.get(Progress, battle).active
    if not here:
        raise Refusal("No model is on the table to take a test.")
    return next((each for each in here if each.id == active), here[0])


@page(about=Battle)
def quick_test_page(
    look: Look,
    battle: str,
    model: str = NOBODY,
    test: Quick = Quick.LEADERSHIP,
    spell: str = "",
    ticks: Annotated[tuple[str, ...], Meta(max_length=99)] | None = None,
    leader_near: bool = False,
    by_window: bool = False,
    upwards: bool = False,
    difficulty: int | None = None,
    inches: int = 3,
    hits: int = 1,
    strength: int = 3,
    modifier: int = 0,
) -> QuickTestPage:
    state, fighter = look.state, _tested(look.state, battle, model)
    asks, spells = QUICK_TESTS[test].asks, [each.spell for each in spells_of(state, fighter)]
    known = [each.id for each in spells]
    spell = spell if spell in known else next(iter(known), "")
    situation = Situation(
        fighter=fighter.id,
        ticks=None if ticks is None else frozenset(ticks),
        leader_near=leader_near,
        by_window=by_window,
        upwards=upwards,
        spell=spell,
        difficulty=castable(state, fighter, spell, difficulty).spell.difficulty,
        inches=inches,
        hits=hits,
        strength=strength,
        modifier=modifier,
    )
    prospect = outlook(state, test, _checked(situation))
    said = {name: getattr(situation, name) for name in (*_SWITCHES, *_COUNTS) if name in asks}
    kept = quick_test_page(battle, fighter.id, test).given(**said).given(difficulty=None)
    here = kept.given(spell=spell, ticks=ticks, difficulty=difficulty)
    spell_pick = Pick(
        title="Spell",
        name="spell",
        value=spell,
        options=tuple(Option(each.id, each.name) for each in spells),
        to=kept.given(ticks=ticks),
    )
    label = "Cast it" if test is Quick.CASTING else "Take the test"
    model_now = combatant(state, fighter)
    return QuickTestPage(
        title="Quick tests",
        offers=(Offer(label, TAKE_TEST(fighter.id, test, situation)),),
        lane=fighter.lane,
        here=here,
        model=chosen(state, "Model", model_now, in_play(state, battle), kept, "model"),
        kinds=tuple(_kinds(here, test)),
        spell=spell_pick if spells and "spell" in asks else None,
        switches=tuple(
            Switch(Offer(words, here.given(**{name: not said[name]})), said[name])
            for name, words in _SWITCHES.items()
            if name in asks
        ),
        counts=tuple(
            count(title, here, name, said[name], least, most)
            for name, (title, least, most) in _COUNTS.items()
            if name in asks
        ),
        boxes=tuple(
            Switch(
                Offer(box.label, here.given(ticks=tuple(sorted(prospect.ticked ^ {box.id})))),
                box.id in prospect.ticked,
            )
            for box in prospect.boxes
        ),
        chance=percentage(prospect.chance),
        of_what=prospect.of_what,
        rule=prospect.rule,
        reckoning=reckoning(prospect.counted, not_counted_words(prospect.not_counted)),
    )


def _kinds(here: Address[QuickTestPage], present: Quick) -> Iterator[Switch]:
    for test, kind in QUICK_TESTS.items():
        yield Switch(Offer(kind.name, here.given(test=test, modifier=0)), test is present)
