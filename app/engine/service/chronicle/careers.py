"""Each warrior's career, and the roll of honour of the dead."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from app.engine.battle.handover import BattleResult, ModelRef
from app.engine.content.lists import Rank
from app.engine.errors import Refusal
from app.engine.events import Happened, Topic
from app.engine.service.chronicle.story import (
    StoryLine,
    StorySection,
    Teller,
    as_sentence,
    career_offer,
    remark_on,
    turn_title,
)
from app.engine.service.offers import Badge, Page
from app.engine.service.pages import Look, page
from app.engine.service.roster.cards import Face, face_of, role_of
from app.engine.state import State
from app.engine.warbands.departures import departed_name
from app.engine.warbands.groups import group_key, parts_of
from app.engine.warbands.records import Departed, Warrior
from app.engine.wording import counted, listed

_ICONS = {
    Topic.FEAT: "laurels",
    Topic.FATE: "imprisoned",
    Topic.INJURY: "bandage-roll",
    Topic.ADVANCE: "upgrade",
}


class CareerPage(Page, frozen=True, kw_only=True):
    face: Face
    figures: tuple[tuple[str, int], ...]
    sections: tuple[StorySection, ...]
    """One for each turn in which anything befell him."""


class HonourPage(Page, frozen=True, kw_only=True):
    sections: tuple[StorySection, ...]


@dataclass(frozen=True)
class _Life:
    """A warrior or a group, or one model of a group who has left it."""

    warrior: Warrior
    departed: Departed | None
    ids: frozenset[str]
    """A group's models are set apart and rejoined, under several ids."""

    def is_(self, model: ModelRef | None) -> bool:
        if model is None or model.warband != self.warrior.warband or model.warrior not in self.ids:
            return False
        return not self.departed or any(m.number == model.number for m in self.warrior.members)

    def fought_in(self, result: BattleResult) -> bool:
        """A recruit may take the number of a dead man, whose battles end with his life."""
        if self.departed and int(result.id) > int(self.departed.id):
            return False
        return any(map(self.is_, result.side(self.warrior.warband).fielded))

    def befell(self, turn: int, event: Happened) -> bool:
        """What took him off the roster is told by his record."""
        last = self.departed.turn if self.departed else turn + 1
        return event.warrior in self.ids and turn + (event.topic is Topic.FATE) <= last

    def victims(self, result: BattleResult) -> list[str]:
        return [blow.victim.name for blow in result.takedowns if self.is_(blow.by)]


def _life_of(state: State, warrior: Warrior, departed: Departed | None) -> _Life:
    gone = (each.warrior for each in state.where(Departed, warband=warrior.warband))
    kin = (each for each in gone if group_key(each) == group_key(warrior))
    ids = {group_key(warrior), *(each.id for each in (warrior, *parts_of(state, warrior), *kin))}
    return _Life(warrior, departed, frozenset(ids))


class Careers:
    """Any number of them, from one reading of what a seat knows."""

    def __init__(self, look: Look) -> None:
        self._look, self._state, self._teller = look, look.state, Teller(look)
        self._battles: defaultdict[str, list[BattleResult]] = defaultdict(list)
        for result in self._teller.battles:
            for warband in result.setup.sides:
                self._battles[warband].append(result)

    @cached_property
    def _events(self) -> defaultdict[str, list[tuple[int, Happened]]]:
        """With their turns, by warband."""
        found = defaultdict[str, list[tuple[int, Happened]]](list)
        for entry in self._look.history():
            if isinstance(event := entry.event, Happened) and event.topic in _ICONS:
                found[event.warband] += [(entry.turn, event)] * event.known_to(self._look.viewer)
        return found

    def of(self, id_: str) -> CareerPage:
        state, departed = self._state, self._state.find(Departed, id_)
        found = departed.warrior if departed else state.find(Warrior, id_)
        if found is None or (departed and not self._teller.knows_of(departed)):
            raise Refusal("The chronicle knows of no such warrior.")
        life, badge = _life_of(state, found, departed), self._teller.badges[found.warband]
        battles = list(filter(life.fought_in, self._battles[found.warband]))
        turns: defaultdict[int, list[StoryLine]] = defaultdict(list)
        for result in battles:
            turns[result.turn].append(_in_battle(life, result))
        for turn, event in self._events[found.warband]:
            if life.befell(turn, event):
                icon, remark = _ICONS[event.topic], remark_on(event)
                turns[turn].append(StoryLine(text=event.text, icon=icon, remark=remark))
        if departed:
            icon = "tombstone" if departed.dead else "boot-prints"
            turns[departed.turn].append(StoryLine(text=as_sentence(departed.reason), icon=icon))
        sections = [
            StorySection(heading=turn_title(state, turn), lines=tuple(turns[turn]))
            for turn in sorted(turns)
        ]
        sections.append(
            StorySection(heading="All told", lines=tuple(_all_told(found, bool(turns))))
        )
        return CareerPage(
            title=departed_name(departed) if departed else found.name,
            note=f"{role_of(state, found)} · {badge.name}",
            face=face_of(state, found),
            figures=(
                ("Battles", len(battles)),
                ("Kills", sum(len(life.victims(result)) for result in battles)),
                ("Injuries", len(found.injuries)),
                ("Advances", len(found.advances)),
                ("Experience", found.xp),
            ),
            sections=tuple(section for section in sections if section.lines),
        )

    def roll_of_honour(self) -> HonourPage:
        """By warband, NPCs last, with heroes first and then the most experienced."""
        sections = []
        for warband, badge in sorted(self._teller.badges.items(), key=lambda each: each[1].npc):
            gone = self._state.where(Departed, warband=warband, dead=True)
            dead = sorted(
                filter(self._teller.knows_of, gone),
                key=lambda each: (each.warrior.rank is Rank.HENCHMAN, -each.warrior.xp),
            )
            if lines := tuple(self._honoured(each, badge) for each in dead):
                sections.append(StorySection(heading=badge.name, lines=lines))
        count = sum(len(section.lines) for section in sections)
        note = (
            f"{counted(count, 'warrior')} never left the city." if count else "Nobody has died yet."
        )
        return HonourPage(title="Roll of honour", note=note, sections=tuple(sections))

    def _honoured(self, dead: Departed, badge: Badge) -> StoryLine:
        life, name = _life_of(self._state, dead.warrior, dead), departed_name(dead)
        battles = list(filter(life.fought_in, self._battles[dead.warband]))
        kills = sum(len(life.victims(result)) for result in battles)
        deeds = [dead.warrior.type_name, counted(len(battles), "battle")]
        deeds += [counted(kills, "kill")] * bool(kills)
        end = as_sentence(f"{turn_title(self._state, dead.turn)}: {dead.reason}")
        text = f"{', '.join(filter(None, deeds))}. {end}"
        return StoryLine(title=name, text=text, badge=badge, offer=career_offer(name, dead.id))


def _in_battle(life: _Life, result: BattleResult) -> StoryLine:
    won = life.warrior.warband in result.winners
    sentences = ["Won." if won else "Lost." if result.winners else "Drawn."]
    if victims := life.victims(result):
        sentences.append(f"Put {listed(victims)} out of action.")
    for blow in result.takedowns:
        if life.is_(blow.victim):
            who = f"{blow.victim.name} fell" if life.warrior.count > 1 else "Fell"
            sentences.append(f"{who} to {blow.by.name}." if blow.by else f"{who}.")
    return StoryLine(title=result.setup.title, text=" ".join(sentences), icon="crossed-swords")


def _all_told(warrior: Warrior, has_a_past: bool) -> Iterator[StoryLine]:
    """These also cover what he brought with him, or gained before his lines named him."""
    for topic, title, names in (
        (Topic.ADVANCE, "Advances", [advance.name for advance in warrior.advances]),
        (Topic.INJURY, "Injuries", [injury.name for injury in warrior.injuries]),
    ):
        if names:
            yield StoryLine(text=f"{title}: {', '.join(names)}.", icon=_ICONS[topic])
    if not has_a_past:
        yield StoryLine(text="No battle yet in this campaign.", icon="hourglass")


@page(anyone=True)
def career_page(look: Look, warrior: str) -> CareerPage:
    """`warrior` is the id of a warrior on a roster, or of his `Departed` record."""
    return Careers(look).of(warrior)


@page(anyone=True)
def honour_page(look: Look) -> HonourPage:
    return Careers(look).roll_of_honour()
