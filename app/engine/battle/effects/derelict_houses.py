"""The Derelict Houses, which may fall under the weight of those inside."""

from collections.abc import Iterable, Sequence
from functools import partial

from app.engine.battle.checklist import Duty
from app.engine.battle.combat.harm import fall
from app.engine.battle.effect import EffectCard, EffectOffer, TableEffect, duty_dice, show, showing
from app.engine.battle.events import Highlight, Noted
from app.engine.battle.fighters import fighter_options
from app.engine.battle.records import Battle, BattleRecord, Fighter, in_play, side_of
from app.engine.dice.questions import THE_TABLE, Option
from app.engine.play import Play
from app.engine.state import State
from app.engine.wording import listed

HIGHEST_FALL = 24
_SAME, _MORE, _AFRESH = "same", "more", "afresh"


class Occupants(BattleRecord, frozen=True, kw_only=True, tag="occupants"):
    """Who was in each building when it was last tested. Its id is the battle's."""

    buildings: tuple[tuple[str, ...], ...] = ()


def _occupants(state: State, battle: str) -> Occupants:
    return state.find(Occupants, battle) or Occupants(id=battle, battle=battle)


def _last_tested(state: State, battle: str, warband: str | None = None) -> list[list[Fighter]]:
    """The buildings that would be tested again. With no warband, all of them."""
    here = {fighter.id: fighter for fighter in in_play(state, battle)}
    still = ([here[i] for i in ids if i in here] for ids in _occupants(state, battle).buildings)
    return [each for each in still if each[1:] and warband in (None, *(f.warband for f in each))]


def _remember(play: Play, battle: str, inside: Sequence[Fighter], *, gone: bool = False) -> None:
    known, ids = _occupants(play, battle), tuple(fighter.id for fighter in inside)
    if gone or ids not in known.buildings:
        others = (tuple(id_ for id_ in each if id_ not in ids) for each in known.buildings)
        play.put(known.but(buildings=tuple(filter(None, (*others, () if gone else ids)))))


def _names(fighters: Iterable[Fighter]) -> str:
    return listed([fighter.name for fighter in fighters])


def pairs(faces: Sequence[int]) -> set[int]:
    """The faces that came up more than once. Any of them brings the building down."""
    return {face for face in faces if faces.count(face) > 1}


class DerelictHouses(TableEffect):
    id = "derelict-houses"
    title = "Derelict Houses"
    summary = "A building with two or more models inside may collapse."
    order = 62

    def turn_start(self, play: Play, battle: Battle, warband: str) -> None:
        if in_play(play, battle.id, warband):
            name = side_of(play, battle.id, warband).name
            self.due(play, battle, f"Collapse tests: {name}", warband=warband)

    def carry_out(self, play: Play, battle: Battle, duty: Duty) -> str:
        name = side_of(play, battle.id, duty.warband).name
        known = _last_tested(play, battle.id, duty.warband)
        answer = _ask_if_same(play, known, duty.warband) if known else _AFRESH
        tested: list[Fighter] = []
        fell = []
        for inside in known:
            if answer == _AFRESH:
                _remember(play, battle.id, inside, gone=True)
            else:
                tested += inside
                fell.append(self._test(play, battle.id, inside, duty.warband))
        while answer != _SAME:
            done = {fighter.id for fighter in tested}
            others = [fighter for fighter in in_play(play, battle.id) if fighter.id not in done]
            if len(others) < 2 or all(fighter.warband != duty.warband for fighter in others):
                break
            which = "another" if tested else "a"
            prompt = (
                f"Tick everyone, friend or foe, in {which} building that holds a model of {name}. "
                "If there is none, tick nobody."
            )
            inside = _ask_inside(play, prompt, others, duty.warband)
            if not inside:
                break
            tested += inside
            if any(fighter.warband == duty.warband for fighter in inside):
                fell.append(self._test(play, battle.id, inside, duty.warband))
            else:
                play.report(Noted(text=f"No model of {name} is inside, so there is no test."))
        return f"{sum(fell)} of {len(fell)} fell" if fell else "No test"

    def cards(self, state: State, battle: Battle) -> Iterable[EffectCard]:
        last = showing(state, battle.id, self.id)
        again = (
            EffectOffer(
                inside[0].id,
                f"Test again: {_names(inside)}",
                partial(self._test_unasked, battle=battle.id, inside=inside),
            )
            for inside in _last_tested(state, battle.id)
        )
        yield EffectCard(
            kind="Street",
            title=self.title,
            line="A die each: any pair falls",
            detail="At the start of its turn a warband tests each building that it has a model in. "
            "Roll a die for everyone inside, friend or foe: any pair brings it down, and those "
            "above the ground floor fall. The building stays, and can collapse again. With 2 to 7 "
            "inside it falls 17, 44, 72, 91, 98 and 100 times in a hundred.",
            icon="broken-wall",
            colour="#7A2E28",
            dice=last.dice,
            marked=last.marked,
            status=last.status or "Not yet tested",
            alarm=bool(last.marked),
            offers=(
                *again,
                EffectOffer("any", "Test a building…", partial(self._test_one, battle=battle.id)),
            ),
        )

    def _test_one(self, play: Play, battle: str) -> None:
        prompt = "Tick everyone in the building, friend or foe."
        if inside := _ask_inside(play, prompt, in_play(play, battle), THE_TABLE):
            self._test_unasked(play, battle, inside)

    def _test_unasked(self, play: Play, battle: str, inside: list[Fighter]) -> None:
        """Off the checklist, a building is tested by a warband that is in it."""
        by = min((fighter.warband for fighter in inside if fighter.warband), default=THE_TABLE)
        with duty_dice(play, self.id, by):
            self._test(play, battle, inside, by)

    def _test(self, play: Play, battle: str, inside: list[Fighter], by: str) -> bool:
        names = _names(inside)
        _remember(play, battle, inside)
        if len(inside) < 2:
            play.report(Noted(text=f"{names} alone cannot bring a building down."))
            return False
        faces = play.roll(f"{len(inside)}D6", "Does the building hold?", by=by).faces
        if not pairs(faces):
            play.report(Noted(text="No pair: the building holds."))
            show(play, battle, self.id, sorted(faces), "It holds")
            return False
        play.report(Highlight(text=f"A building collapsed around {names}."))
        show(play, battle, self.id, sorted(faces), "A pair: it falls!", sorted(pairs(faces)))
        prompt = "A pair: it collapses! Who is above the ground floor?"
        inches = 2
        for id_ in play.pick(prompt, fighter_options(play, inside), by=by):
            prompt = f"How many inches does {play.get(Fighter, id_).name} fall?"
            inches = play.number(prompt, 1, HIGHEST_FALL, suggested=inches, by=by)
            fall(play, id_, inches)
        return True


def _ask_if_same(play: Play, known: list[list[Fighter]], by: str) -> str:
    options = (
        Option(_SAME, "The same as last time", "; ".join(map(_names, known))),
        Option(_MORE, "The same, and another building…"),
        Option(_AFRESH, "They have moved…"),
    )
    return play.choose("Who shares a building?", options, by=by)


def _ask_inside(play: Play, prompt: str, among: Iterable[Fighter], by: str) -> list[Fighter]:
    own_first = sorted(among, key=lambda fighter: fighter.warband != by) if by else among
    return [
        play.get(Fighter, i) for i in play.pick(prompt, fighter_options(play, own_first), by=by)
    ]


EFFECTS = (DerelictHouses(),)
