"""Choosing among the warband lists, and giving one to a warband that has none."""

from enum import StrEnum

from app.engine.content.lists import ListEntry, Rank, list_file, list_index
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.service.commands import command
from app.engine.service.offers import Address, Go, Offer, Page, ScreenId
from app.engine.service.pages import Look, page
from app.engine.service.roster.screenfuls import ON_A_PHONE, turns
from app.engine.service.roster.trust import require_leave
from app.engine.state import NOBODY, State, Value
from app.engine.warbands.founding import EMBLEMS, choose_list, emblem_of, next_free
from app.engine.warbands.house_rules import RosterSettings, allowed_lists
from app.engine.warbands.mustering import Start
from app.engine.warbands.records import Warband, Warrior
from app.engine.warbands.roster import may_change_list
from app.engine.warbands.starters import muster_starter

STARTS = {
    Start.EMPTY: ("Hire my own", "It starts with {gold} to spend in the market."),
    Start.STARTER: ("Ready-made", "A legal warband for {gold}, which you can change."),
    Start.VETERAN: ("From paper", "Enter them as they stand. Nothing is paid or rolled."),
}
NO_LIST = "No list: names only"


class ListRow(Value, frozen=True, kw_only=True):
    id: str
    name: str
    grade: str
    emblem: str
    """Empty for a list that suggests none."""
    plays: str
    gold: int
    offer: Offer


class ListsPage(Page, frozen=True, kw_only=True):
    """It reads only the head of each list's file."""

    words: str
    rows: tuple[ListRow, ...]
    """By grade and name."""


class ListSection(StrEnum):
    HEROES = "Heroes"
    HENCHMEN = "Henchmen"
    RULES = "Its own rules"
    SOURCES = "Sources"
    DISPUTES = "Open disputes"


class ListPage(Page, frozen=True, kw_only=True):
    """Its note has the grade, the gold and the size."""

    id: str
    emblem: str
    plays: str
    facts: tuple[tuple[ListSection, str], ...]


def mark_from_paper(play: Play, band: Warband) -> None:
    play.bend("From paper", f"is entering {band.name} from paper, without paying.")


def take_list(play: Play, warband: str, list_id: str, start: Start = Start.EMPTY) -> Go:
    band = play.get(Warband, warband)
    choose_list(play, warband, list_id, veteran=start is Start.VETERAN)
    if start is Start.STARTER:
        muster_starter(play, warband)
    if start is Start.VETERAN:
        require_leave(play)
        mark_from_paper(play, band)
    older = play.all(Warband)[: [each.id for each in play.all(Warband)].index(warband)]
    never_chosen = band.emblem == next_free(EMBLEMS, [each.emblem for each in older])
    if never_chosen and not band.battles and (emblem := emblem_of(list_file(list_id).read(play))):
        play.put(play.get(Warband, warband).but(emblem=emblem))
    return Go(ScreenId.ROSTER, warband)


def take_starter(play: Play, warband: str) -> None:
    muster_starter(play, warband)


TAKE_LIST = command(take_list, about=Warband, far_reaching=True)
TAKE_STARTER = command(take_starter, about=Warband)


def _emblem(entry: ListEntry) -> str:
    return emblem_of(entry) or "flying-flag"


def _matching(entries: tuple[ListEntry, ...], search: str) -> list[ListEntry]:
    def text(entry: ListEntry) -> str:
        return " ".join((entry.name, entry.id, *entry.traits, entry.plays)).casefold()

    words = search.casefold().split()
    found = [e for e in entries if all(w in text(e) or w == e.grade for w in words)]
    return sorted(found, key=lambda entry: not all(w in entry.name.casefold() for w in words))


@page(anyone=True)
def lists_page(look: Look, warband: str = NOBODY, words: str = "", skip: int = 0) -> ListsPage:
    """For that warband, or for a new one. Lists that have the words in their names come first."""
    settings = look.state.one(RosterSettings)
    rows = tuple(
        ListRow(
            id=entry.id,
            name=entry.name,
            grade=entry.grade.capitalize(),
            emblem=emblem_of(entry),
            plays=entry.plays,
            gold=settings.gold_for(entry),
            offer=Offer(entry.name, list_page(entry.id, warband), entry.plays, _emblem(entry)),
        )
        for entry in _matching(allowed_lists(look.state), words)
    )
    note = "" if rows else f"No list that this campaign allows matches “{words[:40]}”."
    shown = ListsPage(title="Choose a list", note=note, words=words, rows=rows)
    if look.shared:
        return shown
    others = turns(lists_page(warband, words), skip, len(rows))
    return shown.but(rows=rows[max(skip, 0) :][:ON_A_PHONE], offers=others)


def _ways_to_start(state: State, warband: str, list_id: str, gold: int) -> list[Offer]:
    band = state.find(Warband, warband)
    if band is None:
        return [Offer("Take this list", Address("new_warband_page", {"list_id": list_id}))]
    if not may_change_list(state, warband):
        return []
    ways = {start: (label, why.format(gold=f"{gold} gc")) for start, (label, why) in STARTS.items()}
    if band.battles or state.where(Warrior, warband=warband):
        del ways[Start.STARTER]
        ways[Start.EMPTY] = "Take this list", "Its warriors are matched to the list by their names."
    if band.battles:
        del ways[Start.VETERAN]
    return [Offer(label, TAKE_LIST(warband, list_id, s), why) for s, (label, why) in ways.items()]


@page(anyone=True)
def list_page(look: Look, list_id: str, warband: str = NOBODY) -> ListPage:
    entry = next((each for each in list_index() if each.id == list_id), None)
    if entry is None:
        raise Refusal("No such list is installed.")
    rules = list_file(list_id).read(look.state)
    gold = look.state.one(RosterSettings).gold_for(rules)
    facts = {
        topic: ", ".join(kind.name for kind in rules.warriors if kind.rank is rank)
        for topic, rank in ((ListSection.HEROES, Rank.HERO), (ListSection.HENCHMEN, Rank.HENCHMAN))
    }
    facts[ListSection.RULES] = " ".join(rules.reminders)
    facts[ListSection.SOURCES] = "; ".join(entry.sources)
    facts[ListSection.DISPUTES] = "\n".join(entry.disputes)
    size = f"{rules.min_models} to {rules.max_models} models"
    return ListPage(
        title=rules.name,
        note=f"{rules.grade.capitalize()} · {gold} gc · {size}",
        offers=look.offers(_ways_to_start(look.state, warband, list_id, gold)),
        id=list_id,
        emblem=_emblem(entry),
        plays=entry.plays,
        facts=tuple((topic, text) for topic, text in facts.items() if text),
    )
