"""A simple warband, read from the list that a player types or pastes.

One warrior or group to a line, in any of the ways that people write them:

    Heroes
    Ulrika Voss, Captain (leader) 4 4 4 3 3 1 4 1 8
    Henchmen
    3x Swordsmen (Brandt, Osric, Pim)
    Marksmen x2
"""

import re
import unicodedata
from dataclasses import dataclass, replace

from app.engine.content.profile import CHARACTERISTICS, Profile
from app.engine.errors import Refusal
from app.engine.events import Happened
from app.engine.play import Play
from app.engine.warbands.records import Member, Rank, Warband, Warrior
from app.engine.warbands.roster import leader_of, model_count
from app.engine.warbands.vocabulary import is_gear, is_skill, is_type, names_a_warband

MOST_MODELS = 200
LONGEST_LINE = 400

_RANKS = {
    r"hero(?:es|s|ine|ines)?": Rank.HERO,
    r"hench(?:m[ae]n|wom[ae]n)?(?: groups?)?": Rank.HENCHMAN,
    r"hired[ -]swords?|hirelings?": Rank.HIRED_SWORD,
    r"dramatis personae?|special characters?": Rank.DRAMATIS_PERSONA,
}
_VALUE = r"(?:\d?D\d(?:\+\d)?|\d{1,2}|[-–])"
_BULLET = re.compile(r"^(?:[-–—•·>+]+\s*|\*\s+|\d{1,3}[.)]\s+)")
_LABELLED = re.compile(rf"\b(M|WS|BS|S|T|W|I|A|Ld)\s*[:=]?\s*({_VALUE})(?!\w)", re.I)
_FIGURES = re.compile(rf"(?<![\w+]){_VALUE}(?:[\s,/|;]+{_VALUE}){{4,}}(?![\w+])", re.I)
_HEADER = re.compile(r"\bM\W+WS\W+BS\W+S\W+T\W+W\W+I\W+A\W+Ld\b", re.I)
_XP = re.compile(r"\b(\d{1,3})\s*(?:xp|exp)\b|\b(?:xp|exp|experience)\s*:?\s*(\d{1,3})\b", re.I)
_COST = re.compile(r"\b\d+\s*(?:gcs?|pts|points)\b", re.I)
_COUNTS = (
    re.compile(r"^(\d+)(?:\s*×\s*|\s*x\s+|(?-i:x(?=[A-Z]))|\s*(?:x|models?)?$|\s+)", re.I),
    re.compile(r"(?:(?<!\w)x|×)\s*(\d+)\b", re.I),
    re.compile(r"\s(\d+)\s*[x×]$", re.I),
)
_QUOTED = re.compile(r'(?:^|(?<=[,;\t]))"((?:[^"]|"")*)"(?=[,;\t]|$)')
_DETAIL = re.compile(r"(?:equipment|gear|weapons|armou?r|skills|spells|injuries|notes)\s*:", re.I)
_NO_WARRIOR = re.compile(
    r"#(?!\d)|```|sep="
    r"|total\s*(?:[:,;|\t]|\d)|(?:treasury|gold|rating|wyrdstone|warband(?: \w+)?|player)\s*:",
    re.I,
)
_COLUMNS = re.compile(
    r"[| ]*(?:(?:names?|type|rank|role|count|number|qty)\s*(?:[,;|\t]\s*|$)){2}",
    re.I,
)
_WORDS = re.compile(r"[^\W\d_]+(?:['’ .-]+[^\W\d_]+)*")
_TRIMMINGS = re.compile(r"^\d+\s*[x×]?\s*|\s*[x×]\s*\d+\b|\s*\(.*\)$|\*$")
_SEPARATOR = re.compile(r"[,;|\t()\[\]]|:(?:\s|$)|(?:^|\s)[-–—]+(?:\s|$)")


@dataclass(frozen=True)
class Entry:
    name: str
    rank: Rank
    count: int = 1
    leader: bool = False
    type_name: str = ""
    nicknames: tuple[str, ...] = ()
    profile: Profile | None = None
    xp: int = 0
    notes: str = ""


def parse_names(text: str) -> tuple[Entry, ...]:
    """Read a list, or refuse naming the line. Without a marked leader, the first hero leads."""
    entries = _entries(text)
    if not any(entry.leader for entry in entries):
        first = next((i for i, entry in enumerate(entries) if entry.rank is Rank.HERO), None)
        if first is not None:
            entries[first] = replace(entries[first], leader=True)
    return tuple(entries)


def title_in(text: str) -> str:
    """The first line, if it heads the list and is no warrior."""
    lines = [_plain(line) for line in unicodedata.normalize("NFC", text).strip().splitlines()]
    first, *rest = lines or [""]
    following = next(filter(None, rest), "")
    if not following or len(first) > LONGEST_LINE or _heading(first) or _is_noise(first):
        return ""
    try:
        entry = _entry(first, None, [])
    except ValueError:
        return ""
    if entry is None or entry.leader or entry.profile or entry.count > 1 or entry.xp:
        return ""
    if (
        _heading(following) is Rank.HERO
        or _COLUMNS.match(following)
        or re.fullmatch(r"[=_-]{3,}", rest[0])
    ):
        return "" if is_type(entry.type_name) and not names_a_warband(first) else first
    # Alone above a gap, a bare name is a title only if the leader is plainly still to come.
    led = re.search(r"\bleader\b|\*$", "\n".join(rest), re.I | re.M)
    apart = not rest[0] and led and not entry.type_name and not is_type(entry.name)
    return first if apart or names_a_warband(first) else ""


def _heading(line: str) -> Rank | None:
    rank = _rank(re.sub(r"[\W\d_]+", " ", _HEADER.sub("", line)).strip())
    return None if re.match(r"\d", line) or _COUNTS[1].search(line) else rank


def _is_noise(line: str) -> bool:
    wordless = not re.search(r"[^\s\-–—=_*#|+:.,;]", line)
    return bool(
        wordless
        or _HEADER.search(line)
        or _NO_WARRIOR.match(line.lstrip("| "))
        or _COLUMNS.match(line)
    )


def _entries(text: str) -> list[Entry]:
    entries: list[Entry] = []
    section: Rank | None = None
    title = title_in(text)
    lines = [_plain(raw) for raw in unicodedata.normalize("NFC", text).splitlines()]
    # Whatever stands above a table's column names is its title.
    top = next((place for place, line in enumerate(lines[:6]) if _COLUMNS.match(line)), 0)
    for number, line in enumerate(lines, start=1):
        if line == title != "" or (number <= top and not _heading(line)):
            title = ""
        elif heading := _heading(line):
            section = heading
        elif _DETAIL.match(line) and entries:
            entries[-1] = replace(entries[-1], notes=f"{entries[-1].notes}\n{line}".strip())
        elif not _is_noise(line):
            try:
                for one in _warriors_on(line):
                    entries += filter(None, [_entry(one, section, entries)])
                if sum(entry.count for entry in entries) > MOST_MODELS:
                    raise ValueError(f"a warband is limited to {MOST_MODELS} models")
            except ValueError as error:
                shown = line if len(line) <= 40 else f"{line[:40]}…"
                raise Refusal(f"Line {number} (“{shown}”): {error}.") from error
    return entries


def _warriors_on(line: str) -> list[str]:
    """A line such as "Ulf, Bo and Pim" or "Captain, 5 Warriors" as one for each; else itself."""
    label, colon, rest = line.partition(":")
    rank = label.strip() if colon and _rank(label.strip()) else ""
    # A comma inside brackets parts nicknames, not warriors.
    parts = re.split(r"\s*[,;](?![^(]*\))\s*", (rest if rank else line).strip(" ,;."))
    if len(parts) < 2 or len(line) > LONGEST_LINE:
        return [line]
    parts[-1:] = filter(None, re.split(r"(?:^|\s+)(?:and|&)\s+(?![^(]*\))", parts[-1], maxsplit=1))
    plain = [_XP.sub("", _COST.sub("", part)).strip() for part in parts]
    bare = [_TRIMMINGS.sub("", part) for part in plain]
    if any(not _WORDS.fullmatch(w) or _rank(w) or w.casefold() == "leader" for w in bare):
        return [line]
    counts = [any(form.search(part) for form in _COUNTS[:2]) for part in plain]
    singles = [words for words, count in zip(bare, counts, strict=True) if not count]
    names = [words for words in singles if not is_type(words)]
    if any(is_gear(w) or is_skill(w) for w in bare[1:]) or not all(
        name[0].isupper() for name in names
    ):
        return [line]
    named_and_typed = not counts[0] and not is_type(bare[0]) and not counts[1] and is_type(bare[1])
    nicknamed = counts[0] and not any(counts[1:])
    described = len(parts) == 2 and not rank and names and not all(counts)
    if named_and_typed or nicknamed or described:
        return [line]
    return [f"{part}, {rank}" if rank else part for part in parts]


def _plain(raw: str) -> str:
    visible = (c for c in raw if c == "\t" or unicodedata.category(c) not in ("Cc", "Cs"))
    line = re.sub(r"[^\S\t]", " ", "".join(visible)).strip("\ufeff\u200b \t")
    if len(line) > LONGEST_LINE:
        return line
    line = _QUOTED.sub(lambda field: field[1].replace('""', '"'), line)
    line = re.sub(r"(?<=\d)\.0+(?=[,;\t]|$)", "", line)
    return _BULLET.sub("", line.replace("**", ""))


def _rank(words: str) -> Rank | None:
    return next((r for form, r in _RANKS.items() if re.fullmatch(form, words, re.I)), None)


def _entry(line: str, section: Rank | None, earlier: list[Entry]) -> Entry | None:
    if len(line) > LONGEST_LINE:
        raise ValueError(f"it is over {LONGEST_LINE} characters; put each warrior on his own line")
    line, xp = _take(_XP, _COST.sub(",", line))
    line, profile = _profile(line)
    starred = line.strip(" ,\t").endswith("*") or line.startswith("*")
    parts, count = _counted([" ".join(part.strip(" *").split()) for part in _SEPARATOR.split(line)])
    if count == 0:
        raise ValueError("a group needs at least one model")
    leader = starred or any(part.casefold() == "leader" for part in parts)
    rank = next(filter(None, map(_rank, parts)), None)
    words = [part for part in parts if part.casefold() != "leader" and not _rank(part)] or parts[:1]
    if not words:
        if profile is None or not earlier or earlier[-1].profile:
            raise ValueError("it has no name")
        earlier[-1] = replace(earlier[-1], profile=profile)
        return None
    count = count or 1
    if leader and count > 1:
        raise ValueError("the leader is one model, not a group")
    if leader and (other := next((entry for entry in earlier if entry.leader), None)):
        raise ValueError(f"{other.name} is already the leader")
    rank = rank or (Rank.HERO if leader else section or (Rank.HENCHMAN if count > 1 else Rank.HERO))
    name, *rest = words
    named = count > 1 and len(rest) == count
    if rest and not named and is_type(name) and _is_a_name(rest[0]):
        name, rest[0] = rest[0], name
    return Entry(
        name=name,
        rank=rank,
        count=count,
        leader=leader,
        type_name=rest[0] if rest and not named else "",
        nicknames=tuple(rest) if named else (),
        profile=profile,
        xp=xp or 0,
        notes="" if named else ", ".join(rest[1:]),
    )


def _is_a_name(words: str) -> bool:
    ours = is_type(words) or is_gear(words) or is_skill(words)
    return bool(_WORDS.fullmatch(words)) and words[0].isupper() and not ours


def _counted(parts: list[str]) -> tuple[list[str], int | None]:
    """Take the first count out of a line's parts, and drop those that are then empty."""
    count = None
    kept: list[str] = []
    for part in parts:
        # After the name, "2 swords" is gear.
        for form in _COUNTS if count is None and (not kept or _is_count(part, kept)) else ():
            rest, count = _take(form, part)
            if count is not None:
                part = " ".join(rest.replace(",", " ").split())
                break
        if re.search(r"[^\s\-–—]", part):
            kept.append(part)
    return kept, count


def _is_count(part: str, before: list[str]) -> bool:
    bare = re.fullmatch(r"[x×]?\s*\d+\s*(?:[x×]|models?)?", part, re.I)
    return bool(bare) or all(map(_rank, before)) or (len(before) == 1 and not is_gear(part))


def _take(form: re.Pattern[str], line: str) -> tuple[str, int | None]:
    """Cut a number out of the line."""
    match = form.search(line)
    if match is None:
        return line, None
    return f"{line[: match.start()]},{line[match.end() :]}", int(match[match.lastindex or 1])


def _profile(line: str) -> tuple[str, Profile | None]:
    labelled = list(_LABELLED.finditer(line))
    if len(labelled) >= 3:
        given = {match[1].casefold(): match[2] for match in labelled}
        if missing := [name for name in CHARACTERISTICS if name.casefold() not in given]:
            raise ValueError(f"the profile lacks {', '.join(missing)}")
        values = [given[name.casefold()] for name in CHARACTERISTICS]
        rest = _LABELLED.sub(",", line)
    elif run := _FIGURES.search(line):
        values = re.findall(_VALUE, run[0], re.I)
        if len(values) > len(CHARACTERISTICS) and values[0] in "-–":
            del values[0]
        # A spreadsheet's row has the count just before the profile.
        count = f"x{values.pop(0)}" if len(values) == len(CHARACTERISTICS) + 1 else ""
        if len(values) != len(CHARACTERISTICS) or (count and "\t" not in line):
            found = len(values) + bool(count)
            raise ValueError(f"a profile has 9 figures (M WS BS S T W I A Ld), not {found}")
        rest = f"{line[: run.start()]},{count},{line[run.end() :]}"
    else:
        return line, None
    return rest, profile_from(values)


def profile_from(values: list[str]) -> Profile:
    """A profile from its nine figures as typed. Raises ValueError, naming the bad one."""
    figures: dict[str, int | str] = {}
    for name, value in zip(CHARACTERISTICS, values, strict=True):
        value = value.strip().upper()
        if not re.fullmatch(_VALUE, value):
            raise ValueError(f"{name} must be a number up to 99, not “{value}”")
        if "D" in value and name in ("BS", "W", "I", "Ld"):
            raise ValueError(f"{name} must be a number, not dice")
        figures[name] = value if "D" in value else 0 if value in "-–" else int(value)
    return Profile(**figures)  # type: ignore[arg-type]


def enlist_names(play: Play, warband_id: str, text: str) -> tuple[Warrior, ...]:
    """Add the warriors of a typed list. Several heroes on one line become one record each."""
    warband = play.get(Warband, warband_id)
    leader = leader_of(play, warband_id)
    entries = _entries(text) if leader else parse_names(text)
    if not entries:
        return ()
    models = sum(entry.count for entry in entries)
    if models + model_count(play, warband_id) > MOST_MODELS:
        raise Refusal(f"A warband is limited to {MOST_MODELS} models.")
    if leader and any(entry.leader for entry in entries):
        play.put(leader.but(leader=False))
    joined = [warrior for entry in entries for warrior in _warriors(play, warband, entry)]
    play.put_all(joined)
    who = joined[0].name if models == 1 else f"{models} warriors"
    play.report(Happened(warband=warband_id, text=f"{who} joined {warband.name}."))
    return tuple(joined)


def _warriors(play: Play, warband: Warband, entry: Entry) -> list[Warrior]:
    numbers = range(1, entry.count + 1)
    nicknames = entry.nicknames or ("",) * entry.count
    members = tuple(Member(number=n, nickname=nicknames[n - 1]) for n in numbers)
    if entry.rank is Rank.HENCHMAN or entry.count == 1:
        rows = [(entry.name, entry.type_name, members)]
    else:
        type_name = entry.type_name or entry.name
        rows = [(m.nickname or f"{entry.name} {m.number}", type_name, (Member(),)) for m in members]
    return [
        Warrior(
            id=play.new_id(),
            warband=warband.id,
            name=name,
            rank=entry.rank,
            type_name=type_name,
            members=models,
            leader=entry.leader,
            profile=entry.profile,
            xp=entry.xp,
            settled_xp=entry.xp,
            notes=entry.notes,
            hired_after=warband.battles,
        )
        for name, type_name, models in rows
    ]
