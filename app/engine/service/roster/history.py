"""Entering a warrior's skills, advances, injuries and spells by hand."""

from enum import StrEnum

from app.engine.aftermath.tables import INJURIES
from app.engine.content.effects import Scar, effects_within
from app.engine.content.profile import CHARACTERISTICS
from app.engine.content.spells import LORES
from app.engine.dice.questions import Option
from app.engine.errors import Refusal
from app.engine.lanes import warband_lane
from app.engine.play import Play
from app.engine.service.commands import command
from app.engine.service.forms import Ask, Form, form
from app.engine.service.offers import Offer, Page
from app.engine.service.pages import Look, page
from app.engine.service.roster.trust import by_hand
from app.engine.state import State, Value
from app.engine.warbands.editing import amend_warrior
from app.engine.warbands.experience import advance_in, learnable_skills, learnt
from app.engine.warbands.magic import easier, known
from app.engine.warbands.names import checked_name
from app.engine.warbands.profiles import skill_table
from app.engine.warbands.records import Advance, Injury, KnownSpell, Learnt, Warrior, injury_from

_Mark = Learnt | KnownSpell | Advance | Injury


class MarkKind(StrEnum):
    SKILL = "skill"
    ADVANCE = "advance"
    INJURY = "injury"
    SPELL = "spell"

    @property
    def field(self) -> str:
        """The warrior's."""
        return "injuries" if self is MarkKind.INJURY else f"{self}s"


def _choices(state: State, warrior: Warrior, kind: MarkKind) -> dict[str, _Mark]:
    match kind:
        case MarkKind.SKILL:
            skills = [*learnable_skills(state, warrior), *skill_table(state, warrior).values()]
            return {s.name: learnt(s) for s in skills}
        case MarkKind.ADVANCE:
            return {each.name: each for each in map(advance_in, CHARACTERISTICS)}
        case MarkKind.INJURY:
            return {
                f"{s.name} ({s.note or s.changes})": injury_from(s)
                for s in effects_within(INJURIES.read(state))
                if isinstance(s, Scar)
            }
        case MarkKind.SPELL:
            lores = sorted(LORES.read(state).lores, key=lambda lore: lore.id != warrior.lore)
            return {f"{s.name} ({lore.name})": known(s) for lore in lores for s in lore.spells}


def _invented(kind: MarkKind, typed: str) -> _Mark:
    """A closing number is a spell's difficulty."""
    if kind is MarkKind.SPELL:
        name, _, number = typed.removesuffix("+").rpartition(" ")
        numbered = name and number.isdecimal() and len(number) < 3
        return KnownSpell(name=name, difficulty=int(number)) if numbered else KnownSpell(name=typed)
    if kind is MarkKind.INJURY:
        return Injury(name=typed)
    return Learnt(name=typed) if kind is MarkKind.SKILL else Advance(name=typed)


def _marks(warrior: Warrior, kind: MarkKind) -> list[_Mark]:
    return list(getattr(warrior, kind.field))


def _mark_id(mark: _Mark) -> str:
    return f"{getattr(mark, 'id', '')}/{mark.name}"


def _amend(play: Play, warrior: Warrior, kind: MarkKind, marks: list[_Mark]) -> None:
    amend_warrior(play, warrior.but(**{kind.field: tuple(marks)}))
    by_hand(play, warrior.warband, f"the {kind.field} of {warrior.name}")


def give_mark(play: Play, warrior: str, kind: MarkKind, typed: str) -> None:
    """A spell that is entered again gets easier, as one that is rolled again may."""
    who, typed = play.get(Warrior, warrior), " ".join(typed.split())
    choices, wanted = _choices(play, who, kind).items(), typed.casefold()
    same = (m for label, m in choices if wanted in (label.casefold(), m.name.casefold()))
    new, marks = next(same, None) or _invented(kind, checked_name(typed, kind)), _marks(who, kind)
    for place, mark in enumerate(marks):
        if isinstance(mark, KnownSpell) and mark.name == new.name:
            marks[place] = easier(mark)
            break
    else:
        marks.append(new)
    _amend(play, who, kind, marks)


def remove_mark(play: Play, warrior: str, kind: MarkKind, mark: str) -> None:
    who = play.get(Warrior, warrior)
    marks = _marks(who, kind)
    places = [place for place, each in enumerate(marks) if _mark_id(each) == mark]
    if not places:
        raise Refusal(f"{who.name} no longer has that {kind}.")
    del marks[places[-1]]
    _amend(play, who, kind, marks)


GIVE_MARK = command(give_mark, about=Warrior)
REMOVE_MARK = command(remove_mark, about=Warrior)


class Marks(Value, frozen=True, kw_only=True):
    title: str
    noun: str
    present: tuple[Offer, ...]
    """Each removes what it names."""
    add: Offer


class HistoryPage(Page, frozen=True, kw_only=True):
    kinds: tuple[Marks, ...]


@page(about=Warrior)
def mark_form(look: Look, warrior: str, kind: MarkKind) -> Form:
    """The window also takes words that are not among its options."""
    who = look.state.get(Warrior, warrior)
    options = [Option(label, label) for label in _choices(look.state, who, kind)]
    call = GIVE_MARK.begun(warrior=warrior, kind=kind)
    return form(call, who.name, [Ask("typed", f"New {kind}", options=options)], submit="Add")


@page(about=Warrior)
def history_page(look: Look, warrior: str) -> HistoryPage:
    who = look.state.get(Warrior, warrior)
    kinds = (
        Marks(
            title=kind.field.capitalize(),
            noun=kind,
            present=tuple(
                Offer(
                    str(mark) if isinstance(mark, KnownSpell) else mark.name,
                    REMOVE_MARK(warrior, kind, _mark_id(mark)),
                    getattr(mark, "text", ""),
                )
                for mark in _marks(who, kind)
            ),
            add=Offer(f"New {kind}", mark_form(warrior, kind)),
        )
        for kind in MarkKind
    )
    return HistoryPage(title=who.name, lane=warband_lane(who.warband), kinds=tuple(kinds))
