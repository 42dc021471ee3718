"""A warband written out line by line: typed, from a forum or a chat, or a tool's text export."""

import re
import unicodedata
from dataclasses import replace

from app.engine.content.lists import Rank
from app.engine.errors import FileError
from app.engine.exchange.rosters import phrases, words
from app.engine.exchange.rosters.columns import profile_runs
from app.engine.exchange.rosters.draft import REMARK, Draft, DraftWarrior
from app.engine.exchange.rosters.facts import BESIDE_THE_FIGURES, Facts, fact_in, fact_named
from app.engine.exchange.rosters.limits import check_entries, check_models
from app.engine.exchange.rosters.phrases import at, folded_key, quoted, rank_named
from app.engine.exchange.rosters.warrior_line import (
    NAME_LABEL,
    OWN_TEXT,
    WrittenWarrior,
    builder_figures,
    drawer_of,
    read_line,
    split,
)
from app.engine.warbands.vocabulary import singular

LONGEST_LINE = 2000
_MOST_LINES = 10_000
_BULLET = re.compile(r"^(?:[-–—•·◦▪>+]+ ?|[*.] |#+ |\d{1,3}[.)] )+")
_EMOJI_BULLET = re.compile("^[\u2190-\u2bff\ufe0f\u200d\U0001f000-\U0001faff]+ (?=\\w)")
_MARKUP = re.compile(
    r"\*\*|__|\[/?(?:b|i|u|\*|list|size|color|spoiler|quote|code)(?:=[^\]]*)?\]", re.I
)
_CHAT_STAMP = re.compile(r"^\[[\d/.,: ]*\d:\d\d[\d/.,: ]*(?: ?[AP]M)?\] [^:]{1,40}: ", re.I)
_QUOTED = re.compile(r'(?:^|(?<=[,;\t]))"((?:[^"]|"")*)"(?=[,;\t]|$)')
_RULE = re.compile(r"[=_-]{3,}")
_WORDS = re.compile(r"[^\W\d_]+(?:['’ .-]+[^\W\d_]+)*")
_TRIMMINGS = re.compile(r"^\d+ ?[x×]? ?| ?[x×] ?\d+\b| ?\(.*\)$|\*$")
_FIGURES = re.compile(r"\b\d+ ?(?:xp|exp|gcs?|pts)\b", re.I)
_COUNTED = re.compile(r"^\d+ ?[x×]? ?\D|[ )][x×] ?\d+\b", re.I)
_STASH, _OPTIONS = "stash", "options"


def read_written_list(text: str) -> Draft:
    reader = _Reader()
    raws = unicodedata.normalize("NFC", text).split("\n")
    if sum(bool(raw.strip()) for raw in raws) > _MOST_LINES:
        raise FileError(
            f"It has over {_MOST_LINES:,} lines, which is the limit for a written list."
        )
    lines = [_plain(raw) for raw in raws]
    title = _title_line(lines, raws)
    for index, (raw, line) in enumerate(zip(raws, lines, strict=True)):
        if not re.search(r"[^\s\-–—=_*#|+:.,;~]", line) or line.startswith("```"):
            continue
        place = f"Line {index + 1}"
        with at(f"{place} ({quoted(line.expandtabs(1))})"):
            if len(line) > LONGEST_LINE:
                raise ValueError(
                    f"it is over {LONGEST_LINE:,} characters; put each warrior on his own line"
                )
            if index == title:
                reader.take_title(line, place)
            else:
                reader.take(line, place, _depth(raw))
    return reader.draft()


def _plain(raw: str) -> str:
    if len(raw) > 2 * LONGEST_LINE:
        return raw
    line = "\t".join(map(phrases.plain, raw.split("\t"))).strip()
    line = _QUOTED.sub(lambda field: field[1].replace('""', '"'), _CHAT_STAMP.sub("", line))
    line = re.sub(r"(?<=\d)\.0+(?=[,;\t]|$)", "", phrases.written_out(line))
    line = _EMOJI_BULLET.sub("", line)
    line = re.sub(r"^\*(\w[^*]*)\*", r"\1", _MARKUP.sub("", line).strip())
    return line if phrases.increase(line.partition(",")[0]) else _BULLET.sub("", line).strip("| ")


def _depth(raw: str) -> int:
    """How far a line is set in, by spaces or a bullet."""
    bare = raw.expandtabs(4)
    return len(bare) - len(bare.lstrip()) + bool(re.match(r"\s*[-–—•·◦▪>*+.] ", bare))


def _heading(line: str) -> Rank | str | None:
    """The section that a line such as "== HEROES (2) ==" begins."""
    bare = re.sub(r"(?i)[(\[].*|\bM\W+WS\b.*|\d+ ?(?:gc|pts|models)\b", "", line)
    if re.match(r"\d", line) or re.search(r"[x×] ?\d|\w: ?[^\W\d]", bare) or len(bare) > 60:
        return None
    key = folded_key(re.sub(r"\d", "", bare))
    if key in ("stash", "stashstore", "storedequipment", "treasury") and not re.search(r"\d", line):
        return _STASH
    if key in ("configuration", "vehicles", "hiredswordsanddramatispersonae"):
        return _OPTIONS if key == "configuration" else ""
    return rank_named(key) if key != "leader" or line.endswith(":") else None


def _facts_on(line: str) -> list[tuple[str, str]]:
    """Such as those of "Rating 43 · Gold 35". A part that is no fact has "" for its name."""
    if re.fullmatch(r"\d{2,4} ?/ ?\d{3,4}(?: ?gc)?", line):
        return [("cost", line)]
    whole = fact_in(line.replace("\t", " "))
    if whole and whole[0] in ("stash", "warband", "list", "player"):
        return [whole]
    parts = re.split(r" ?[·|;•] ?|, (?!\d{3}\b)| - ", line)
    found = [fact_in(part.strip(" .")) for part in parts]
    if all(found) or sum(map(bool, found)) > 1:
        return [fact or ("", part) for fact, part in zip(found, parts, strict=True)]
    label, *figure = re.split(r"[,;\t]+", line)
    said = len(figure) == 1 and fact_in(f"{label}: {figure[0]}")
    return [whole] if whole else [said] if said else []


def _is_prose(line: str) -> bool:
    """A greeting or a remark, as posts have round their lists."""
    head = re.split(r"[(\[:\t]| [-–—] ", line)[0]
    small = [word for word in head.split()[1:] if word[0].islower() and word not in ("the", "of")]
    ended = bool(re.search(r"[a-z][.!?]+$|https?://", line))
    greeting = re.match(r"(?i)(?:hi|hello|hey|dear|thanks|cheers)\b", line)
    wordy = len(small) >= (2 if ended else 4) or line.endswith(("?", "!")) or "://" in line
    said = [phrases.plain(part) for part in re.split(r"[,;]| with | and ", head)]
    return (
        bool(wordy or greeting)
        and not any(map(words.is_listed_type, said))
        and not all(map(words.is_gear, said[1:] or [""]))
    )


def _title_line(lines: list[str], raws: list[str]) -> int | None:
    """The first line, if it heads the list and is no warrior."""
    filled = [i for i, line in enumerate(lines[:40]) if line and not line.startswith("```")]
    if filled[1:] and re.match(r"Rating -?\d+ · Models", lines[filled[1]]):
        return filled[0]
    filled = [i for i in filled if len(lines[i]) > 400 or not _is_prose(lines[i])]
    if len(filled) < 2 or len(lines[filled[0]]) > 400:
        return None
    index = filled[0]
    first, following = lines[index], lines[filled[1]]
    if _heading(first) is not None or _facts_on(first) or first.startswith("Warband ++"):
        return None
    parts = [part for each in split(first) for part in re.split(r" ?[()] ?", each) if part]
    if any(words.is_list(part) and not words.is_listed_type(part) for part in parts):
        return index
    if re.search(r"(?i)\b(?:warband|roster|mercenaries)\W*(?:\d.*)?$", first):
        return index
    try:
        warrior = read_line(first).warrior
    except ValueError:
        return None
    figures = warrior.leader or warrior.profile or warrior.count > 1 or warrior.xp or warrior.gear
    if figures or words.is_type(warrior.type_name) or words.is_listed_type(warrior.name):
        return None
    marked = raws[index].lstrip().startswith("# ") or _RULE.fullmatch(raws[index + 1].strip())
    # Alone above a gap, a bare name is a title only if the leader is plainly still to come.
    rest = "\n".join(lines[index + 1 : 200])
    led = re.search(r"\bleader\b|\*$", rest, re.I | re.M) or any(
        words.is_listed_type(part) and part.casefold().endswith(("captain", "chief", "boss"))
        for part in split(following)[:2]
    )
    apart = not lines[index + 1] and led
    heads = _heading(following) is Rank.HERO or _facts_on(following) or (warrior.price or 0) >= 400
    return index if marked or apart or heads else None


def _warriors_on(line: str) -> list[str]:
    """A line such as "Ulf, Bo and Pim" or "Captain, 5 Warriors" as one for each; else itself."""
    label, colon, rest = line.partition(":")
    rank = label.strip() if colon and rank_named(label) else ""
    # A comma inside brackets parts nicknames, not warriors.
    parts = re.split(r" ?[,;](?![^(]*\)) ?", (rest if rank else line).strip(" ,;."))
    if len(parts) < 2:
        return [line]
    parts[-1:] = filter(None, re.split(r"(?:^| )(?:and|&) (?![^(]*\))", parts[-1], maxsplit=1))
    plain = [_FIGURES.sub("", part).strip() for part in parts]
    bare = [_TRIMMINGS.sub("", part) for part in plain]
    if any(not _WORDS.fullmatch(each) or rank_named(each) for each in bare):
        return [line]
    counts = [bool(_COUNTED.search(part)) for part in plain]
    singles = [each for each, count in zip(bare, counts, strict=True) if not count]
    names = [each for each in singles if not words.is_type(each)]
    known = (
        words.is_gear(w) or words.is_ability(w) for w in bare[1:] if not words.is_listed_type(w)
    )
    if any(known) or not all(name[0].isupper() for name in names):
        return [line]
    typed = (
        not counts[0] and not words.is_type(bare[0]) and not counts[1] and words.is_type(bare[1])
    )
    nicknamed = counts[0] and not any(counts[1:]) and len(names) == len(singles)
    described = len(parts) == 2 and not rank and names and not all(counts)
    if typed or nicknamed or described:
        return [line]
    return [f"{part}, {rank}" if rank else part for part in parts]


class _Reader:
    def __init__(self) -> None:
        self._facts = Facts()
        self._entries: list[WrittenWarrior] = []
        self._options: list[str] = []
        self._section: Rank | str = ""
        self._above: WrittenWarrior | None = None
        self._depth = 0
        self._drawer = ""
        """A label on a line of its own, such as "Skills:", holds for the lines under it."""
        self._gear_lines = False
        self._all_typed = True
        self._models = self._listed = self._totalled = 0

    def take_title(self, line: str, place: str) -> None:
        line, cost, rating = builder_figures(line)
        line, _, player = line.partition(", played by ")
        price = re.search(r"(?i)[ (\[,–-]*(\d+) ?(?:gcs?|pts)[)\]]?$", line)
        line = line[: price.start()] if price else line
        name, list_name = line.strip(" -–—:=+"), ""
        parts = re.split(r" [-–—] |: ", name)
        own = re.fullmatch(r"(.+) \(([^()]+)\)", name) or re.fullmatch(r"(.+?) \((.+)\)", name)
        if own and (player or words.is_list(own[2]) or not any(map(words.is_list, parts))):
            name, list_name = own[1], own[2]
        elif listed := next((part for part in parts if words.is_list(part)), ""):
            name, list_name = " - ".join(part for part in parts if part is not listed), listed
        name = "" if name == "Warband" else name
        self._facts.title = name[:200]
        said = {"list": list_name, "player": player, "rating": rating, "cost": cost}
        for fact, value in (said | {"budget": price and price[1]}).items():
            self._facts.take(fact, str(value or ""), place)
        if list_name:
            self._facts.take("warband", name, place)

    def take(self, line: str, place: str, depth: int) -> None:
        if OWN_TEXT.fullmatch(line):
            self._take_warrior(line, place, depth)
        elif (heading := _heading(line)) is not None:
            self._section, self._above = heading, None
        elif line.startswith("Warband ++") or line.endswith("++"):
            _, cost, rating = builder_figures(line)
            self._facts.take("cost", str(cost or ""), place)
            self._facts.take("rating", str(rating or ""), place)
        elif profile_runs(re.split(r"[\s,;|/]+", line)) and not re.search(r"\d", line):
            self._take_profile_heading(line, place, depth)
        elif not self._is_his_count(line, depth) and (facts := _facts_on(line)):
            self._take_facts(facts, place)
        elif self._section in (_STASH, _OPTIONS) or re.match(r"Stash \[", line):
            self._take_stored(line, place)
        elif self._above and self._is_detail(line, depth):
            self._take_detail(self._above, line, place)
        elif _is_prose(line) or (line.startswith("#") and not line[1:2].isdigit()):
            self._facts.leave(place, [line], REMARK)
        else:
            for one in _warriors_on(line):
                self._take_warrior(one, place, depth)

    def _is_his_count(self, line: str, depth: int) -> bool:
        return (
            bool(self._above) and depth > self._depth and line.startswith(("Models:", "Members:"))
        )

    def _take_profile_heading(self, line: str, place: str, depth: int) -> None:
        """A warrior's name may stand before the headings, with his figures on the next line."""
        name = re.split(r"[\s,;|/]+(?:M|B|Sz)\b", f" {line}")[0].strip()
        if name and not re.fullmatch(r"(?i)(?:(?:name|type|unit|profile|stats|#+)\W*)+", name):
            self._take_warrior(name, place, depth)

    def _take_facts(self, facts: list[tuple[str, str]], place: str) -> None:
        (fact, value), *others = facts
        if fact == "cost":
            # A total that follows just one warrior is his own.
            his_own, self._totalled = len(self._entries) == self._totalled + 1, len(self._entries)
            figure = re.fullmatch(r"(?i)(\d{1,6})(?: ?[gp]\w*)?", value)
            if self._above and his_own and figure and not others:
                self._above.change(whole_price=int(figure[1]))
                self._above = None
                return
        for fact, value in facts:
            if fact:
                self._facts.take(fact, value, place)
            else:
                self._facts.leave(place, [value], BESIDE_THE_FIGURES)

    def _take_stored(self, line: str, place: str) -> None:
        if line.startswith("Stash") and ":" in line:
            line, stored = line.partition(":")[2], True
        else:
            stored = self._section == _STASH
        for part in split(line):
            bare = builder_figures(part)[0].rstrip(":")
            name, figure = phrases.numbered(bare)
            if figure and fact_named(name) in ("gold", "shards"):
                self._facts.take(fact_named(name), figure, place)
            elif not stored:
                self._options.append(bare)
            elif not words.heading_of(bare):
                self._facts.take("stash", bare, place)

    def _is_detail(self, line: str, depth: int) -> bool:
        """Whether a line says more about the warrior above."""
        first = next(iter(split(line)), "")
        label = builder_figures(first)[0]
        if label.endswith(":") and drawer_of(label[:-1]):
            return True
        rest = split(
            WrittenWarrior(DraftWarrior()).take_figures(
                re.sub(r"(?i)^(?:profile|stats):", "", line)
            )
        )
        if not rest or re.fullmatch(r"(?i)\(?(?:leader|\d+ ?gc)\)?", rest[0]):
            return True
        first, deeper = rest[0].rstrip(":"), depth > self._depth
        if NAME_LABEL.match(line):
            return False
        if words.is_listed_type(first) and not (self._drawer and words.is_ability(first)):
            return False
        if words.is_gear(first) or words.is_ability(first) or words.heading_of(label):
            return not any(map(words.is_listed_type, rest[1:2]))
        typed = any(map(words.is_type, rest[:2])) or words.begins_with_a_type(first)
        if typed or _COUNTED.search(first):
            return False
        return bool(self._drawer) or (self._all_typed and (deeper or self._gear_lines))

    def _take_detail(self, entry: WrittenWarrior, line: str, place: str) -> None:
        before = entry.warrior
        if not line.casefold().startswith("notes:"):
            line = entry.take_figures(re.sub(r"(?i)^(?:profile|stats):", "", line))
        parts = split(line)
        if parts and parts[0].endswith(":"):
            self._drawer = drawer_of(builder_figures(parts[0])[0][:-1]) if len(parts) == 1 else ""
        elif len(entry.warrior.gear) == len(before.gear) and parts and words.is_gear(parts[0]):
            self._gear_lines = True
        entry.take_details(parts, self._drawer)
        self._account_for(entry, place, before.entries)

    def _take_warrior(self, line: str, place: str, depth: int) -> None:
        entry = read_line(line)
        warrior, above = entry.warrior, self._above
        if not warrior.name:
            if warrior.rank is None and not warrior.leader:
                raise ValueError("it has no name")
            entry.change(name="Leader" if warrior.leader else split(line)[0].rstrip(":"))
        elif self._is_stray_gear(warrior):
            self._facts.leave(place, [line], "It is gear, with no warrior above it.")
            return
        if above and depth > self._depth and self._is_its_models(above, entry):
            self._take_models(above, entry, place)
            return
        if warrior.leader and warrior.count > 1:
            raise ValueError("the leader is one model, not a group")
        if warrior.leader and (led := next((e for e in self._entries if e.warrior.leader), None)):
            raise ValueError(f"{led.warrior.name} is already the leader")
        section = self._section if isinstance(self._section, Rank) else None
        entry.change(rank=warrior.rank or (Rank.HERO if warrior.leader else section))
        if entry.bracketed_price and not entry.counted and singular(warrior.name) != warrior.name:
            self._facts.warn(
                f"{place}: the {warrior.price} after {warrior.name} is taken for a price. If it "
                f"counts the models, write {warrior.name} x{warrior.price}."
            )
        self._entries.append(entry)
        self._above, self._depth, self._drawer, self._gear_lines = entry, depth, "", False
        self._all_typed = self._all_typed and words.is_type(warrior.type_name or warrior.name)
        check_models(self._models + warrior.count)
        self._models += warrior.count
        self._account_for(entry, place, 0)

    @staticmethod
    def _is_stray_gear(warrior: DraftWarrior) -> bool:
        """With a capital and no price, "Hammer" may be what somebody is called."""
        unlike_a_name = not warrior.type_name and (warrior.price or warrior.name[0].islower())
        return (
            bool(unlike_a_name)
            and words.is_gear(warrior.name)
            and not words.is_listed_type(warrior.name)
        )

    @staticmethod
    def _is_its_models(unit: WrittenWarrior, entry: WrittenWarrior) -> bool:
        """A builder gives a group a line, and its models another under it."""
        kinds = (singular(e.warrior.type_name or e.warrior.name).casefold() for e in (unit, entry))
        return len(set(kinds)) == 1 and unit.whole_rating is not None and not unit.counted

    def _take_models(self, unit: WrittenWarrior, models: WrittenWarrior, place: str) -> None:
        group = unit.warrior
        unit.warrior = replace(
            models.warrior,
            name=group.name,
            type_name=group.type_name,
            rank=group.rank,
            whole_price=group.whole_price,
            xp=group.xp or models.warrior.xp,
            gear=group.gear + models.warrior.gear,
            rules=group.rules + models.warrior.rules,
            skills=group.skills + models.warrior.skills,
        )
        unit.counted, unit.unplaced = True, models.unplaced
        self._models += models.warrior.count - 1
        self._account_for(unit, place, group.entries)

    def _account_for(self, entry: WrittenWarrior, place: str, entries_before: int) -> None:
        figures = [part for part in entry.unplaced if not any(map(str.isalpha, part))]
        why = "Nothing says what the figure is. Write it like 20 XP, 35 gc or x3."
        self._facts.leave(place, figures, why)
        why = "It is no warrior type, gear or skill that we know. Put Gear: or Skills: before it."
        self._facts.leave(place, (part for part in entry.unplaced if part not in figures), why)
        entry.unplaced = []
        self._listed += entry.warrior.entries - entries_before
        check_entries(self._listed)

    def draft(self) -> Draft:
        warriors = tuple(map(_rated, self._entries))
        return self._facts.added_to(
            Draft(source="Written list", warriors=warriors, options=tuple(self._options))
        )


def _rated(entry: WrittenWarrior) -> DraftWarrior:
    """A builder's rating for a line takes in the experience, which it leaves out at 0."""
    warrior = entry.warrior
    if entry.whole_rating is None:
        return warrior
    each, odd = divmod(entry.whole_rating, warrior.count)
    xp = warrior.xp or 0
    return replace(warrior, xp=xp, rating=each - xp if each > xp and not odd else None)
