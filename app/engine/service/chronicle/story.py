"""A turn's chapter. It leads with the players' deaths, feats and captures, and folds the rest."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import groupby, takewhile

from app.engine.battle.handover import BattleResult, ModelRef
from app.engine.battle.report import battle_report
from app.engine.campaigns.fights.records import GameArranged
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import TurnEnd
from app.engine.campaigns.turf_war.events import MissionCompleted
from app.engine.content.lists import Rank
from app.engine.events import ORGANISER_VIEW, Corrected, Event, Happened, Marked, Overridden, Topic
from app.engine.play import Calendar
from app.engine.service.offers import Address, Badge, Offer, badge_of
from app.engine.service.pages import Look
from app.engine.state import State, Value
from app.engine.warbands.departures import departed_name
from app.engine.warbands.records import Departed, Warband, Warrior
from app.engine.wording import counted

_FEAT_FROM = 2
"""Enemies put out of action by one model in one battle."""


class Notability(StrEnum):
    """Why a line stands out."""

    NONE = ""
    OVERRIDE = "Override"
    CORRECTION = "Correction"
    MARK = "Noted"
    SECRET = "Secret"


class StoryLine(Value, frozen=True, kw_only=True):
    text: str
    title: str = ""
    badge: Badge | None = None
    icon: str = ""
    """Beside a line that has no badge."""
    remark: Notability = Notability.NONE
    offer: Offer | None = None
    """Taken by pressing the line."""


class BattleCard(Value, frozen=True, kw_only=True):
    title: str
    sides: tuple[Badge, ...]
    passages: tuple[tuple[str, str], ...]
    story: str
    """The players' own account."""
    offers: tuple[Offer, ...]


class StorySection(Value, frozen=True, kw_only=True):
    heading: str
    lines: tuple[StoryLine, ...] = ()
    battles: tuple[BattleCard, ...] = ()
    summary: str = ""
    """One line that stands for all of them, until the reader unfolds it."""


class Chapter(Value, frozen=True, kw_only=True):
    turn: int
    title: str
    tally: str
    """Such as "2 battles · 3 fallen"."""
    sections: tuple[StorySection, ...]


_REMARKS = {
    Overridden: Notability.OVERRIDE,
    Corrected: Notability.CORRECTION,
    Marked: Notability.MARK,
}
_HEADLINES = {
    Topic.FEAT: "Feats",
    Topic.FATE: "Captures and other fates",
    Topic.INJURY: "Injuries",
    Topic.ADVANCE: "Advances",
}
_BOOKKEEPING = {
    Topic.HIRING: "hiring",
    Topic.EXPLORATION: "exploration",
    Topic.TAKINGS: "taking",
    Topic.PAPERWORK: "note",
}


def turns_played(state: State) -> range:
    """Turn 0 is the founding."""
    return range(state.one(Calendar).turn + 1)


def turn_title(state: State, turn: int) -> str:
    return f"{mode_of(state).turn} {turn}" if turn else "The start"


def dateline(state: State) -> str:
    """Where a campaign has got to, for the head of a page."""
    turn = state.one(Calendar).turn
    return turn_title(state, turn) + ", the last" * bool(state.find(TurnEnd, str(turn)))


def reader_of(look: Look) -> str:
    """Whose secrets a page holds, or ""."""
    if look.viewer == ORGANISER_VIEW:
        return "the organiser"
    return look.state.get(Warband, look.viewer).name if look.viewer else ""


def remark_on(event: Event) -> Notability:
    plain = Notability.NONE if event.audience is None else Notability.SECRET
    return next((remark for kind, remark in _REMARKS.items() if isinstance(event, kind)), plain)


def topic_of(event: Event) -> Topic:
    if isinstance(event, MissionCompleted):
        return Topic.FEAT
    return event.topic if isinstance(event, Happened) else Topic.OTHER


def career_offer(name: str, id_: str) -> Offer:
    return Offer(name, Address("career_page", {"warrior": id_}), "Career")


class Teller:
    """Tells one seat any number of chapters, from one reading of what it knows."""

    def __init__(self, look: Look) -> None:
        self._look, self._state = look, look.state
        self.badges = {band.id: badge_of(look.state, band.id) for band in look.state.all(Warband)}
        self.battles = mode_of(look.state).battles_known(look.state, look.viewer)
        known = {result.id for result in self.battles}
        self._unheard_of = {result.id for result in look.state.all(BattleResult)} - known

    def knows_of(self, departed: Departed) -> bool:
        """A cause of death names its battle, so the dead of an unknown battle stay unknown."""
        return departed.warband in self.badges and departed.battle not in self._unheard_of

    def has_news(self, turn: int) -> bool:
        """Bookkeeping alone is none."""
        if self._state.find(TurnEnd, str(turn)) or any(b.turn == turn for b in self.battles):
            return True
        return any(topic_of(event) not in _BOOKKEEPING for event in self._events(turn))

    def chapter(self, turn: int, followed: str = "") -> Chapter:
        """With `followed`, other warbands' battles, dead and business are left out."""

        def wanted(*warbands: str) -> bool:
            return not followed or followed in warbands

        battles = [b for b in self.battles if b.turn == turn and wanted(*b.setup.sides)]
        npcs = {id_ for id_, badge in self.badges.items() if badge.npc and id_ != followed}
        battles.sort(key=lambda result: npcs.issuperset(result.setup.sides))
        dead = [
            each
            for each in self._state.where(Departed, turn=turn, dead=True)
            if self.knows_of(each) and wanted(each.warband)
        ]
        dead.sort(key=lambda each: each.warrior.rank is Rank.HENCHMAN)
        told: defaultdict[Topic, list[Event]] = defaultdict(list)
        for event in self._events(turn):
            if not (own := self._owner(event)) or wanted(own.id):
                told[topic_of(event)].append(event)
        headlines = {topic: list(map(self._headline, told[topic])) for topic in _HEADLINES}
        headlines[Topic.FEAT] += [
            self._feat(model, kills, result)
            for result in battles
            for model, kills in Counter(blow.by for blow in result.takedowns).items()
            if model and kills >= _FEAT_FROM and model.warrior and wanted(model.warband)
        ]
        leading = {"The fallen": list(map(self._epitaph, dead))}
        leading |= {heading: headlines[topic] for topic, heading in _HEADLINES.items()}
        leading["Around the campfires"] = list(self._by_warband(told[Topic.OTHER]))
        theirs = [line for lines in leading.values() for line in lines if _is_of(line, npcs)]
        *headed, campfires = (
            StorySection(heading=h, lines=tuple(line for line in lines if not _is_of(line, npcs)))
            for h, lines in leading.items()
        )
        lost = sum(each.warband in npcs for each in dead)
        rest = [counted(len(theirs) - lost, "other line" if lost else "line")] * (
            len(theirs) > lost
        )
        summary = ", ".join([f"{lost} fallen"] * bool(lost) + rest)
        war: list[Event] = []
        elsewhere: list[Event] = []
        for event in told[Topic.OTHER]:
            if not self._owner(event):
                near = wanted(getattr(event, "warband", ""), *event.audience or ())
                (war if near or isinstance(event, tuple(_REMARKS)) else elsewhere).append(event)
        sections = (
            *headed,
            StorySection(heading="Battles", battles=tuple(map(self._card, battles))),
            StorySection(heading="What happened", lines=tuple(_lines(war))),
            campfires,
            StorySection(
                heading="In the city",
                lines=tuple(_lines(elsewhere)),
                summary="Every warband's moves and fights",
            ),
            StorySection(heading="Among the NPCs", lines=tuple(theirs), summary=summary),
            self._bookkeeping(told),
        )
        tally = [counted(len(battles), "battle")] * bool(battles)
        return Chapter(
            turn=turn,
            title=turn_title(self._state, turn),
            tally=" · ".join(tally + [f"{len(dead)} fallen"] * bool(dead)),
            sections=tuple(each for each in sections if each.lines or each.battles),
        )

    def _events(self, turn: int) -> list[Event]:
        """A battle's own events are told in its report. The founding is stored under turn 1."""
        stored = max(turn, 1)
        entries = takewhile(lambda e: e.turn == stored, self._look.history(since_turn=stored))
        mode, viewer = mode_of(self._state), self._look.viewer
        events = [e.event for e in entries if mode.has_heard(self._state, e.event, viewer)]
        if turn <= 1:
            founding = len(list(takewhile(_comes_before_play, events)))
            events = events[founding:] if turn else events[:founding]
        return [e for e in events if not e.battle or remark_on(e) is not Notability.NONE]

    def _owner(self, event: Event) -> Badge | None:
        own = isinstance(event, Happened | MissionCompleted)
        return self.badges.get(getattr(event, "warband", "")) if own else None

    def _career(self, warrior: str) -> Offer | None:
        living = self._state.find(Warrior, warrior)
        return career_offer(living.name, warrior) if living else None

    def _headline(self, event: Event) -> StoryLine:
        offer = self._career(event.warrior) if isinstance(event, Happened) else None
        badge, remark = self._owner(event), remark_on(event)
        return StoryLine(text=event.text, badge=badge, remark=remark, offer=offer)

    def _feat(self, model: ModelRef, kills: int, result: BattleResult) -> StoryLine:
        return StoryLine(
            text=f"{model.name} put {kills} out of action in “{result.setup.title}”.",
            badge=self.badges.get(model.warband),
            offer=self._career(model.warrior),
        )

    def _epitaph(self, departed: Departed) -> StoryLine:
        name = departed_name(departed)
        return StoryLine(
            title=name,
            text=as_sentence(departed.reason),
            badge=self.badges[departed.warband],
            offer=career_offer(name, departed.id),
        )

    def _card(self, result: BattleResult) -> BattleCard:
        events = (entry.event for entry in self._look.history(result.id))
        passages = battle_report(self._state, result, events)
        caption = "Change your story" if result.story else "Add your own story"
        offers = (
            Offer("Amend", Address("amend_page", {"battle": result.id})),
            Offer(caption, Address("story_form", {"battle": result.id}), icon="quill-ink"),
        )
        return BattleCard(
            title=result.setup.title,
            sides=tuple(self.badges[s] for s in result.setup.sides if s in self.badges),
            passages=tuple((passage.heading, passage.text) for passage in passages),
            story=result.story,
            # Asking `look.offers` would load every screen's pages in order to find these two.
            offers=offers if self._look.is_organiser else (),
        )

    def _by_warband(self, events: Iterable[Event]) -> tuple[StoryLine, ...]:
        own: defaultdict[Badge, list[Event]] = defaultdict(list)
        for event in events:
            if badge := self._owner(event):
                own[badge].append(event)
        return tuple(
            StoryLine(title=badge.name, badge=badge, text=" ".join(_once_each(its)))
            for badge, its in own.items()
        )

    def _bookkeeping(self, told: Mapping[Topic, Sequence[Event]]) -> StorySection:
        events = [event for topic in _BOOKKEEPING for event in told[topic]]
        counts = (counted(len(told[t]), noun) for t, noun in _BOOKKEEPING.items() if told[t])
        lines = *self._by_warband(events), *_lines(e for e in events if not self._owner(e))
        return StorySection(heading="Bookkeeping", lines=lines, summary=", ".join(counts))


def as_sentence(phrase: str) -> str:
    return phrase[:1].upper() + phrase[1:] + "." * (phrase[-1:] not in ".!?")


def _is_of(line: StoryLine, warbands: set[str]) -> bool:
    """An override or a correction is never folded away."""
    plain = line.remark in (Notability.NONE, Notability.SECRET)
    return plain and line.badge is not None and line.badge.id in warbands


def _comes_before_play(event: Event) -> bool:
    told = isinstance(event, (Happened, *_REMARKS)) and not isinstance(event, GameArranged)
    return told and not event.battle


def _once_each(events: Iterable[Event]) -> Iterator[str]:
    for text, times in Counter(event.text for event in events).items():
        yield text if times == 1 else f"{text.removesuffix('.')} ({times} times)."


def _lines(events: Iterable[Event]) -> Iterator[StoryLine]:
    """An event that comes twice running is told once."""
    for event, run in groupby(events):
        yield StoryLine(text=next(_once_each(run)), remark=remark_on(event))
