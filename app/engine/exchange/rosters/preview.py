"""What an import would bring: the warband, how each name was matched, and every warning."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from string import ascii_uppercase

from msgspec import field

from app.engine.content.index import usual
from app.engine.content.items import ItemKind
from app.engine.content.library import RuleCopy
from app.engine.content.lists import Rank, WarbandList, list_file, list_index
from app.engine.exchange.rosters import words
from app.engine.exchange.rosters.armoury import Armoury
from app.engine.exchange.rosters.draft import Carried, Draft, DraftWarrior, Pointing, Unread
from app.engine.exchange.rosters.matching import Glossary, Kind, Match, Matcher
from app.engine.exchange.rosters.phrases import quoted
from app.engine.exchange.rosters.recruits import Finding, Recruiter
from app.engine.exchange.rosters.roster_file import RosterFile, standing_alone
from app.engine.exchange.rosters.totals import Difference, differences_in
from app.engine.state import State, Value
from app.engine.warbands.catching_up import total_paid
from app.engine.warbands.founding import COLOURS, EMBLEMS, emblem_of, next_free
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.profiles import own_profile, type_of
from app.engine.warbands.records import LedgerEntry, Warband, Warrior
from app.engine.wording import listed

FOREIGN = "imported"
"""The key of a warband that came from another tool, which knows no keys."""


def with_beasts_placed(draft: Draft, armoury: Armoury) -> Draft:
    """A mount is its rider's gear, and a dog is a model of its own."""
    warriors: list[DraftWarrior] = []
    mounts: list[tuple[int, DraftWarrior]] = []
    dogs: list[DraftWarrior] = []
    for warrior in draft.warriors:
        kind = warrior.type_name
        item = armoury.item(kind) if kind else None
        if warrior.mount or (
            item and item.kind is ItemKind.MOUNT and not words.is_listed_type(kind)
        ):
            mounts.append((len(warriors), warrior))
            continue
        own = [ln for ln in warrior.gear if (i := armoury.item(ln.name)) and "follower" in i.tags]
        dogs += (
            DraftWarrior(type_name=line.name, count=count, cost=line.paid, rank=Rank.HENCHMAN)
            for line in own
            if (count := line.number * warrior.count)
        )
        gear = tuple(line for line in warrior.gear if line not in own)
        warriors.append(replace(warrior, gear=gear) if own else warrior)
    if not warriors:
        return draft
    stash, warnings = list(draft.stash), list(draft.warnings)
    riding: set[int] = set()
    for place, mount in mounts:
        name, left = mount.type_name or mount.name, mount.count
        order = [*range(place - 1, -1, -1), *range(place, len(warriors))]
        order.sort(key=lambda i: warriors[i].count != mount.count)
        for index in (i for i in order if i not in riding and warriors[i].count <= left):
            rider = warriors[index]
            warriors[index], left = _riding(rider, mount), left - rider.count
            riding.add(index)
            warnings.append(
                f"{mount.name or name} is a mount, so it is given to "
                f"{rider.name or rider.type_name} to ride, and is no model of its own."
            )
        if left:
            stash += [Carried(name, left), *mount.gear]
            warnings.append(
                f"{mount.name or name} is a mount with no rider, so it is in the stash."
            )
    return replace(draft, warriors=(*warriors, *dogs), stash=tuple(stash), warnings=tuple(warnings))


def _riding(rider: DraftWarrior, mount: DraftWarrior) -> DraftWarrior:
    about = [mount.name, str(mount.profile or ""), *mount.rules, *mount.skills, *mount.notes]
    rated = rider.rating is not None and mount.rating is not None
    return replace(
        rider,
        gear=(*rider.gear, Carried(mount.type_name or mount.name, paid=mount.price), *mount.gear),
        rating=(rider.rating or 0) + (mount.rating or 0) + (mount.xp or 0)
        if rated
        else rider.rating,
        # His own entry gave the save on foot.
        save=None,
        notes=(*rider.notes, f"Mount: {', '.join(filter(None, about))}"),
    )


class Choices(Value, frozen=True, kw_only=True):
    """What the player has answered so far."""

    list_id: str | None = None
    """None leaves it to the file, and "" is no list."""
    matches: dict[str, str] = field(default_factory=dict)
    """The id chosen for a doubtful name, by `Match.key`."""
    fixes: frozenset[str] = frozenset()
    """The keys of the corrections taken."""
    pointing: Pointing | None = None
    """None leaves it to the reader to find the warriors in a spreadsheet."""


@dataclass(frozen=True)
class Preview:
    source: str
    roster: RosterFile
    state: State
    """The warband alone, for working out its figures and for printing it."""
    matches: tuple[Match, ...]
    findings: tuple[Finding, ...]
    differences: tuple[Difference, ...]
    """From the file's own totals."""
    unread: tuple[Unread, ...]

    @property
    def warband(self) -> str:
        return self.roster.warband.id

    @property
    def doubts(self) -> tuple[Match, ...]:
        return tuple(match for match in self.matches if match.candidates)

    def concerns(self) -> list[str]:
        """Where the roster may not be what the file means, as sentences."""
        doubts = (
            f"The {match.kind} {quoted(match.written)} is kept as written. It may be "
            f"{listed([name for _, name in match.candidates], 'or')}."
            for match in self.doubts
            if not match.id
        )
        return [
            *(f"{each.text} {each.cause}" for each in self.differences),
            *(f"Not understood: {u.place} ({quoted(u.text)}). {u.why}" for u in self.unread),
            *doubts,
        ]

    def warnings(self) -> list[str]:
        return [*self.concerns(), *(finding.text for finding in self.findings)]


def preview_of(state: State, found: Draft | RosterFile, choices: Choices | None = None) -> Preview:
    """Changes nothing. `state` supplies the campaign's rules, and may be empty."""
    choices = choices or Choices()
    matcher = Matcher(choices.matches)
    findings: list[Finding] = []
    differences: list[Difference] = []
    if isinstance(found, RosterFile):
        source, roster = "Wyrdtable roster", found
    else:
        source, roster = (
            found.source,
            _interpret(state, found, choices, matcher, findings, differences),
        )
    # A state sorts by id, and the file's order is the player's.
    places = {warrior.id: str(place) for place, warrior in enumerate(roster.warriors)}
    ordered = roster.renamed(roster.warband.id, lambda id_: places.get(id_, f"-{id_}"))
    alone = standing_alone(state, ordered)
    findings += (
        Finding(f"{problem.text} {problem.rule}")
        for problem in roster_problems(alone, roster.warband.id)
        if isinstance(found, RosterFile) or "/group/" not in problem.key
    )
    matches = tuple(matcher.matches.values())
    unread = found.unread if isinstance(found, Draft) else ()
    return Preview(
        source, roster, alone, matches, tuple(dict.fromkeys(findings)), tuple(differences), unread
    )


def known_lists(state: State) -> dict[str, str]:
    """Names by id: the installed lists, and those of which only the campaign has a copy."""
    names = {entry.id: entry.name for entry in list_index()}
    for copy in state.all(RuleCopy):
        folder, _, id_ = copy.id.partition("/")
        if folder == "warbands" and id_ not in names:
            names[id_] = list_file(id_).read(state).name
    return names


def _interpret(
    state: State,
    draft: Draft,
    choices: Choices,
    matcher: Matcher,
    findings: list[Finding],
    differences: list[Difference],
) -> RosterFile:
    """Adds to `findings` and `differences` as it goes."""
    list_id = _list_for(state, draft, findings) if choices.list_id is None else choices.list_id
    rules = list_file(list_id).read(state) if list_id else None
    others = state.all(Warband)
    variants = Glossary((v.id, v.name) for v in (rules.variants if rules else ()))
    fitting = emblem_of(rules) if rules else ""
    band = Warband(
        id=FOREIGN,
        name=draft.name or draft.title or "Imported warband",
        player=draft.player,
        colour=next_free(COLOURS, [other.colour for other in others]),
        emblem=fitting or next_free(EMBLEMS, [other.emblem for other in others]),
        list_id=list_id,
        list_name=rules.name if rules else draft.list_name,
        variant=next(filter(None, map(variants.exact, draft.options)), ""),
        notes="\n".join(draft.notes),
    )
    state = standing_alone(state, RosterFile(warband=band))
    armoury = Armoury(state, rules, matcher, draft, "french" in choices.fixes)
    draft = with_beasts_placed(draft, armoury)
    findings[:0] = map(Finding, draft.warnings)
    if armoury.may_be_french:
        text = "The file has a Lance and no mount. In French, a Lance is a spear."
        findings.append(Finding(text, "french", "Make it a spear"))
    recruiter = Recruiter(state, band.id, rules, matcher, choices.fixes, armoury)
    warriors = [
        warrior
        for number, each in enumerate(_named(draft), start=1)
        for warrior in recruiter.recruit(each, f"w{number}")
    ]
    band = band.but(stash=tuple(armoury.gear(draft.stash)))
    findings += recruiter.findings
    warriors = _led(warriors, rules, findings)
    if draft.shards or any(_is_veteran(state, warrior) for warrior in warriors):
        band = band.but(battles=1)
    findings += (
        Finding(f"The {match.kind} {quoted(match.written)} is not in our lists: kept as custom.")
        for match in matcher.matches.values()
        if not match.id and not match.candidates
        if match.kind is Kind.ITEM or (rules and match.kind is Kind.WARRIOR)
    )
    differences += differences_in(state.having([band, *warriors]), draft, band, warriors)
    for difference in differences:
        if difference.key == "rating" and difference.key in choices.fixes:
            band = band.but(rating_adjustment=difference.stated - difference.found)
    gold = draft.gold or 0
    if draft.spends_budget:
        budget = draft.stated.budget or (rules.starting_gold if rules else 0)
        gold = budget - total_paid(band.but(stash=()), warriors)
        text = f"The file gives no gold in hand. By our prices, {gold} gc are left of {budget}."
        findings.append(Finding(text))
    purse = LedgerEntry(
        id="1",
        warband=band.id,
        turn=1,
        reason="Brought along",
        gold=gold,
        shards=draft.shards,
    )
    ledger = (purse,) if gold or draft.shards else ()
    return RosterFile(warband=band, warriors=tuple(warriors), ledger=ledger)


def _named(draft: Draft) -> list[DraftWarrior]:
    """Nameless warriors take their type's name, lettered where it repeats."""
    repeats = Counter(w.type_name for w in draft.warriors if not w.name)
    seen: Counter[str] = Counter()
    named = []
    for warrior in draft.warriors:
        if not warrior.name and repeats[warrior.type_name] > 1:
            rounds, letter = divmod(seen[warrior.type_name], 26)
            seen[warrior.type_name] += 1
            mark = f"{ascii_uppercase[letter]}{rounds + 1 if rounds else ''}"
            warrior = replace(warrior, name=f"{warrior.type_name} {mark}")
        named.append(warrior)
    return named


def _is_veteran(state: State, warrior: Warrior) -> bool:
    kind = type_of(state, warrior)
    return bool(warrior.injuries) or warrior.xp > (kind.starting_xp if kind else 0)


def _led(
    warriors: list[Warrior], rules: WarbandList | None, findings: list[Finding]
) -> list[Warrior]:
    """With one leader: whom the file marks, else the list's kind, else the best Leadership."""
    marked = [warrior for warrior in warriors if warrior.leader]
    heroes = [warrior for warrior in warriors if warrior.rank is Rank.HERO]
    by_kind = [hero for hero in heroes if rules and hero.type_id == rules.leader]
    leader = next((w for w in (*marked, *by_kind) if w.count == 1), None)
    if leader is None and heroes:
        best = max(heroes, key=lambda w: profile.Ld if (profile := own_profile(w)) else 0)
        leader = best if rules or all(hero.profile for hero in heroes) else heroes[0]
        if rules:
            findings.append(Finding(f"The file names no leader, so {leader.name} leads."))
    if leader and marked and marked != [leader]:
        text = f"{len(marked)} are marked as leader, which one model must be: {leader.name} leads."
        findings.append(Finding(text))
    return [warrior.but(leader=warrior is leader) for warrior in warriors]


def named_list(state: State, draft: Draft) -> str:
    """The list that the file names for certain, or ""."""
    if not draft.list_name:
        return ""
    glossary = Glossary(known_lists(state).items(), "lists")
    longer = glossary.containing(draft.list_name)
    chosen = [id_ for id_ in map(glossary.exact, draft.options) if id_ in longer]
    bare = re.sub(r"(?i) (?:warband|mercenaries|\(\w+\))$", "", draft.list_name)
    return (
        glossary.exact(draft.list_name)
        or glossary.exact(bare)
        or (chosen[0] if len(chosen) == 1 else "")
    )


def _list_for(state: State, draft: Draft, findings: list[Finding]) -> str:
    """The list that the file names, or else the one that its warriors' types point to."""
    if (found := named_list(state, draft)) or not draft.warriors:
        return found
    names = known_lists(state)
    glossary = Glossary(names.items(), "lists")
    longer = glossary.containing(draft.list_name)
    hinted = glossary.candidates(draft.list_name or f"{draft.title} {draft.name}")
    fitting = _fitting(state, draft, longer or hinted)
    fitting = fitting or _fitting(state, draft, list(names))
    said = f"The file's list, {quoted(draft.list_name)}, is not one of ours"
    said = said if draft.list_name else "The file names no list"
    if not fitting:
        findings.append(
            Finding(f"{said}, so its warriors are custom. Choose a list to match them.")
        )
        return ""
    also = f" They fit {', '.join(names[id_] for id_ in fitting[1:4])} too." if fitting[1:] else ""
    findings.append(Finding(f"{said}. By its warriors it is taken as {names[fitting[0]]}.{also}"))
    return fitting[0]


def _fitting(state: State, draft: Draft, among: list[str]) -> list[str]:
    """The lists that know the most of its types, if that is over half of them."""
    own = (w for w in draft.warriors if w.rank in (None, Rank.HERO, Rank.HENCHMAN))
    types = list(dict.fromkeys(warrior.type_name or warrior.name for warrior in own))[:30]
    scores = {}
    for id_ in among:
        kinds = Glossary(((k.id, k.name) for k in list_file(id_).read(state).warriors), "warriors")
        # A list that we lack has types that are near ours without being them.
        near = kinds.containing if draft.list_name else kinds.candidates
        found = [(bool(kinds.exact(name)), len(near(name)) == 1) for name in types]
        scores[id_] = sum(map(any, found)), sum(sure for sure, _ in found)
    best = max(scores.values(), default=(0, 0))
    fitting = [id_ for id_ in among if scores[id_] == best and 2 * best[0] > len(types)]
    return sorted(fitting, key=lambda id_: id_ != usual().list_id)
