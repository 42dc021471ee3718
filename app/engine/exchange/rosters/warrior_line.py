"""One line of a written list: a warrior or group, or more about the one above.

Ulrika Voss, Captain (leader) 4 4 4 3 3 1 4 1 8
Champion (35) - axe (5), dagger
3x Swordsmen (Brandt, Osric, Pim)
Skills: Dodge, Sprint

What cannot be understood raises ValueError, and the reader adds the line.
"""

import re
from dataclasses import dataclass, field, replace

from app.engine.content.lists import Rank
from app.engine.content.profile import CHARACTERISTICS, Profile
from app.engine.exchange.rosters import phrases, words
from app.engine.exchange.rosters.armoury import JOINED
from app.engine.exchange.rosters.columns import column_of
from app.engine.exchange.rosters.draft import DraftWarrior
from app.engine.exchange.rosters.limits import MOST_IN_A_FILE, MOST_XP
from app.engine.exchange.rosters.phrases import as_name, rank_named
from app.engine.warbands.paying import MOST_GOLD
from app.engine.warbands.profiles import FIGURE, profile_from
from app.engine.warbands.vocabulary import singular

_INCHES = r"""(?:"|”|″|''|in\b)"""
_MARKED = rf"{FIGURE}(?:{_INCHES}|\+|\*|/\d(?![\d/])(?=\s+\d)| ?\(\d+\))?"
_LABELLED = re.compile(
    rf"\b(M|WS|BS|S|T|W|I|A|Ld|Sv|Save)\s*[:=]?\s*({FIGURE}){_INCHES}?\+?(?:\(\d+\))?(?!\w)", re.I
)
_FIGURES = re.compile(
    rf"(?<![\w+]){_MARKED}(?:[\s,/|;]+{_MARKED}(?![\w+])){{4,}}(?:[\s,|;]+\d{{3,4}}\b)?", re.I
)
_XP = re.compile(
    r"(?<![\w+])(\d+) ?[x×]? ?(?:xp|exp|experience)\b(?! ?[:=]? ?\d)"
    r"|\b(?:xp|exp|experience)\b\.? ?[:=]? ?(\d+)\b",
    re.I,
)
_PRICE = re.compile(
    r"(?:cost:? ?|[=@] ?)?(\d+) ?(?:gcs?|g|gold(?: crowns)?|pts|points)\b( each| ea\b)?", re.I
)
_FIGURES_OF_A_BUILDER = re.compile(r" ?\[([^\[\]]*\b(?:gc|rating|pts|rarity)\b[^\[\]]*)\]", re.I)
_COUNTS = (
    re.compile(r"^(\d+)(?: ?× ?| ?x |(?-i:x(?=[A-Z]))| ?(?:x|×|models?)$| )", re.I),
    re.compile(r"(?:(?<!\w)x|×) ?(\d+)\b", re.I),
    re.compile(r" (\d+) ?[x×]$", re.I),
)
_GAP = r"[,;|\t]|:(?: |$)|(?:^| )[-–—]+(?: |$)| w/ ?| = "
OWN_TEXT = re.compile(r"(.+) \((?:(\d+) × )?((?:[^()]|\([^()]*\))+?)(, leader)?\), (\d+) XP")
"""A warrior's line in our own Copy as text, where a name may be anything at all."""
NAME_LABEL = re.compile(r"(?i)^name ?: ?")
_BRACKETED = re.compile(r"[(\[{]([^()\[\]{}]*(?:\([^()]*\)[^()\[\]{}]*)*)[)\]}]")
_NICKNAME = re.compile(r" „(.+)“")
_MOST_DETAILS = 500
_CHEAPEST_WARRIOR = 10
_DEAREST_COUNT = 14
"""A bare figure above this is a price, as few groups are so big."""
_PLAUSIBLE = ((2, 12), (0, 10), (0, 10), (1, 10), (2, 10), (1, 6), (0, 10), (0, 6), (3, 10))


def split(text: str) -> list[str]:
    """At commas, dashes and the like, but not inside brackets."""
    parts, depth, start = [], 0, 0
    for mark in re.finditer(rf"[(\[{{]|[)\]}}]|{_GAP}", text):
        if mark[0] in "([{":
            depth += 1
        elif mark[0] in ")]}":
            depth = max(0, depth - 1)
        elif depth == 0:
            parts.append(text[start : mark.start()] + ":" * mark[0].startswith(":"))
            start = mark.end()
    parts = [phrases.plain(part).strip(" *") for part in (*parts, text[start:])]
    return [part for part in parts if re.search(r"[^\s\-–—:.()\[\]]", part)]


def builder_figures(text: str) -> tuple[str, int | None, int | None]:
    """The text without its first "[85 gc, 28 Warband Rating]", and that cost and rating."""
    match = _FIGURES_OF_A_BUILDER.search(text)
    if match is None:
        return text, None, None
    cost, rating = (
        re.search(rf"(\d+) ?{unit}", match[1], re.I)
        for unit in ("(?:gc|pts)", "(?:warband )?rating")
    )
    rest = text[: match.start()] + text[match.end() :]
    return rest, int(cost[1]) if cost else None, int(rating[1]) if rating else None


def _is_folder(name: str) -> bool:
    return bool(words.heading_of(name)) and not words.is_gear(name) and not words.is_ability(name)


def drawer_of(label: str) -> str:
    """What follows a label such as "Weapons:"; else ""."""
    column = column_of(label)
    special = {"count": "nicknames", "nicknames": "nicknames", "equipment": "gear"}
    own = {"advancesdue": "due", "upkeep": "upkeep", "out": "rules"}.get(phrases.folded_key(label))
    known = ("skills", "spells", "injuries", "rules", "notes", "skilllists", "cost", "type", "save")
    known_as = special.get(column) or (
        "rules" if column == "misses" else column * (column in known)
    )
    return own or known_as or words.heading_of(label)


@dataclass
class WrittenWarrior:
    """A warrior or group, as the lines read so far give it."""

    warrior: DraftWarrior
    unplaced: list[str] = field(default_factory=list)
    counted: bool = False
    whole_rating: int | None = None
    bracketed_price: bool = False
    """Its price stood alone in brackets, so the figures after its gear are prices too."""

    def change(self, **changes: object) -> None:
        self.warrior = replace(self.warrior, **changes)  # type: ignore[arg-type]

    def _extend(self, what: str, *more: object) -> None:
        self.change(**{what: (*getattr(self.warrior, what), *more)})
        if len(getattr(self.warrior, what)) > _MOST_DETAILS:
            raise ValueError(f"one warrior has over {_MOST_DETAILS} entries, which is the limit")

    def take_figures(self, text: str) -> str:
        """Take a profile and experience from anywhere in the text, and give the rest."""
        while match := _XP.search(text):
            self.change(xp=phrases.whole_number(match[1] or match[2], "XP", MOST_XP))
            after = _FIGURES_OF_A_BUILDER.match(text, match.end()) or match
            text = f"{text[: match.start()]},{text[after.end() :]}"
        labelled = list(_LABELLED.finditer(text))
        if len(labelled) >= 3 and not re.search(r"\+\d (?:[MSTWIA]|WS|BS|Ld)\b", text):
            given = {match[1].casefold(): match[2] for match in labelled}
            if missing := [name for name in CHARACTERISTICS if name.casefold() not in given]:
                raise ValueError(f"the profile lacks {', '.join(missing)}")
            self._take_profile(profile_from([given[name.casefold()] for name in CHARACTERISTICS]))
            self.change(save=phrases.read_save(given.get("sv") or given.get("save", ""))[0])
            return _LABELLED.sub(",", text)
        if run := _FIGURES.search(text):
            return f"{text[: run.start()]},{self._take_run(run[0])},{text[run.end() :]}"
        return text

    def _take_profile(self, profile: Profile | None) -> None:
        if self.warrior.profile is None:
            self.change(profile=profile)
        else:
            self.unplaced.append(str(profile))

    def _take_run(self, run: str) -> str:
        """Nine figures, perhaps after a count and before a save and a price, as in a table."""
        slashed = run.count("/") > 2
        values = re.split(r"[\s,|;/]+" if slashed else r"[\s,|;]+(?![(])", run)
        if len(values) > 9 and values[0] in "-–":
            del values[0]

        def plausible(start: int) -> bool:
            figures = [re.match(r"\d+(?![\dD+])", value) for value in values[start : start + 9]]
            pairs = zip(figures, _PLAUSIBLE, strict=True)
            return all(low <= int(f[0]) <= high for f, (low, high) in pairs if f) and bool(
                figures[8]
            )

        windows = range(len(values) - 8)
        starts = [start for start in windows if re.search(_INCHES, values[start])]
        starts = starts or [start for start in windows if len(values) == 9 or plausible(start)]
        if len(starts) != 1:
            raise ValueError(f"a profile has 9 figures (M WS BS S T W I A Ld), not {len(values)}")
        start = starts[0]
        profile, notes = phrases.read_profile(
            dict(zip(CHARACTERISTICS, values[start:], strict=False))
        )
        self._take_profile(profile)
        self._extend("notes", *notes)
        after = values[start + 9 :]
        if after and re.fullmatch(r"[-–]|\d\+", after[0]):
            self.change(save=phrases.read_save(after.pop(0))[0])
            after[-1:] = [f"{figure} gc" for figure in after[-1:]]
        self.unplaced += [figure for figure in after if not figure.endswith("gc")]
        return ",".join([*values[:start], *(figure for figure in after if figure.endswith("gc"))])

    def take_details(self, parts: list[str], drawer: str = "") -> None:
        """Gear, skills and the like. A label such as "Skills:" holds until the next."""
        gear_last = False
        for index, part in enumerate(parts):
            bare = _FIGURES_OF_A_BUILDER.sub("", part)
            folder = re.fullmatch(r"([^()]+?(?: \([^()]*\))?) \((.*)\):?", bare)
            if part.endswith(":") and (named := drawer_of(bare[:-1])):
                drawer, gear_last = named, False
                if drawer == "notes":
                    self._extend("notes", ", ".join(parts[index + 1 :]).replace(":,", ":"))
                    return
            elif folder and _is_folder(folder[1]):
                inside = split(part[part.index(" (", len(folder[1])) + 2 : part.rindex(")")])
                # "Starting Equipment (Undead)" is a folder's whole name.
                if not re.fullmatch(r"Starting Equipment \([^(),]*\):?", bare):
                    self.take_details(inside, words.heading_of(folder[1]))
            elif gear_last and (price := _PRICE.fullmatch(part)):
                *others, last = self.warrior.gear
                self.change(gear=(*others, replace(last, paid=int(price[1]))))
                gear_last = False
            else:
                gear_last = self._take_detail(part.rstrip(":"), drawer)

    def _take_detail(self, part: str, drawer: str) -> bool:
        """Whether it was gear."""
        part = re.sub(r"(?i)^(?:and|with|armed with|&) |\.$", "", part)
        bare, cost, _ = builder_figures(part)
        price = _PRICE.fullmatch(bare.strip("()[]"))
        if phrases.is_blank(bare) or drawer == "upkeep":
            pass
        elif bare.casefold().strip("()") == "leader":
            self.change(leader=True)
        elif bare.casefold() == "promoted":
            self.change(rank=Rank.HERO)
        elif price or drawer == "cost":
            figure = phrases.whole_number(price[1] if price else bare, "the cost", MOST_GOLD)
            self.change(**{"cost" if price and price[2] else "price": figure})
        elif drawer == "due":
            self.change(advances_due=phrases.whole_number(bare, "advances due", 99) or 0)
        elif drawer == "save":
            self.change(save=phrases.read_save(bare)[0])
        elif drawer == "type":
            self.change(type_name=as_name(bare))
        elif drawer == "nicknames" and bare.isdecimal() and not self.counted:
            self.take_count(int(bare))
        elif drawer == "nicknames":
            self._extend("nicknames", as_name(re.sub(r"^\d+ ?", "", bare)))
        elif drawer == "skilllists":
            self._extend("skill_lists", as_name(bare))
        elif drawer in ("skills", "spells", "injuries"):
            self._extend(drawer, as_name(bare))
        elif drawer == "gear" and not phrases.increase(bare):
            return self._take_gear(bare, cost)
        elif drawer or words.is_ability(bare):
            self._extend("rules", as_name(bare))
        elif words.is_gear(bare) or words.is_like_gear(bare) or phrases.without_price(bare)[1]:
            return self._take_gear(bare, cost)
        elif not words.heading_of(bare):
            self.unplaced.append(part)
        return False

    def _take_gear(self, text: str, whole_cost: int | None) -> bool:
        for line in phrases.carried(text):
            if line.bracketed and self.bracketed_price:
                line = replace(line, number=1, paid=line.number, bracketed=False)
            if whole_cost is not None:
                line = replace(line, paid=whole_cost // max(line.number, 1))
            self._extend("gear", line)
        return bool(self.warrior.gear)

    def take_count(self, count: int) -> None:
        if count == 0:
            raise ValueError("a group needs at least one model")
        if count > MOST_IN_A_FILE:
            raise ValueError(f"a warband is limited to {MOST_IN_A_FILE:,} models")
        self.change(count=count)
        self.counted = True


def read_line(line: str) -> WrittenWarrior:
    """The warrior or group that a line begins. Its name is empty if the line gives none."""
    entry = WrittenWarrior(DraftWarrior())
    if own := OWN_TEXT.fullmatch(line):
        kind = "" if rank_named(own[3]) else as_name(own[3])
        xp = phrases.whole_number(own[5], "XP", MOST_XP)
        entry.change(name=as_name(own[1]), type_name=kind, leader=bool(own[4]), xp=xp)
        entry.take_count(int(own[2] or 1))
        return entry
    line = re.sub(r"\b(\d{2,3}) (?=each\b)", r"\1 gc ", NAME_LABEL.sub("", line))
    line = re.sub(r"(\(\d+\)) (?=[^\W\dx])", r"\1, ", re.sub(r"\[(\d+)\]", r"(\1)", line))
    nickname = _NICKNAME.search(line)
    line = _NICKNAME.sub("", line)
    if "rating" in (found[1] if (found := _FIGURES_OF_A_BUILDER.search(line)) else "").casefold():
        line, cost, entry.whole_rating = builder_figures(line)
        entry.change(whole_price=cost)
    entry.change(leader=line.strip(" ,\t").endswith("*") or line.startswith("*"))
    line = entry.take_figures(line)
    armed = re.search(r" (?:armed )?with (?:an? )?([\w' -]+)", line)
    if armed and words.is_gear(armed[1].strip()):
        line = f"{line[: armed.start()]},{line[armed.start(1) :]}"
    parts = split(line)
    names, details = _take_head(entry, parts)
    entry.take_details(details)
    _take_last_price(entry, details)
    _name(entry, [nickname[1], *names] if nickname else names)
    return entry


def _take_last_price(entry: WrittenWarrior, details: list[str]) -> None:
    """A sum that ends the line is the whole line's, unless it is what the last item costs."""
    warrior = entry.warrior
    if warrior.price is not None or warrior.whole_price is not None or not warrior.gear:
        return
    *others, last = warrior.gear
    if entry.unplaced[-1:] == details[-1:] and re.fullmatch(r"[1-9]\d{1,3}", details[-1]):
        entry.change(price=int(entry.unplaced.pop()))
    elif last.paid and not any(line.paid for line in others):
        item = words.item_called(JOINED.split(last.name)[-1]) or words.item_called(last.name)
        usual = item.price if item and isinstance(item.price, int) else last.paid
        material = words.MATERIAL.match(last.name)
        if not material and last.paid >= usual * last.number * warrior.count + _CHEAPEST_WARRIOR:
            entry.change(price=last.paid, gear=(*others, replace(last, paid=None)))


def _take_head(entry: WrittenWarrior, parts: list[str]) -> tuple[list[str], list[str]]:
    """Take the count, rank and price from a line's first parts. Gives its names and the rest."""
    names: list[str] = []
    details: list[str] = []
    figures: list[tuple[int, bool]] = []
    for index, whole in enumerate(parts):
        if names and _begins_details(whole):
            details += parts[index:]
            break
        outside, inner = _unbracketed(whole)
        for place, part in enumerate([outside, *inner]):
            part = phrases.plain(part).strip(" :*")
            if place and names and _begins_details(part):
                details.append(part)
            elif part.isdecimal():
                figures.append((int(part[:9]), place > 0))
            elif name := _without_figures(entry, part, first=not names):
                bare, _, last = name.rpartition(" ")
                if last.isdecimal() and _ends_in_its_figure(bare, int(last[:9]), entry.counted):
                    figures.append((int(last[:9]), False))
                    name = bare
                names.append(name)
    for figure, in_brackets in figures:
        dear = figure > _DEAREST_COUNT or (figure >= _CHEAPEST_WARRIOR and not _is_plural(names))
        if not entry.counted and not dear:
            entry.take_count(figure)
        elif (
            figure >= _CHEAPEST_WARRIOR
            and entry.warrior.price is None
            and (in_brackets or len(figures) == 1 or figures[0][1])
        ):
            entry.change(price=figure)
            entry.bracketed_price = in_brackets
        else:
            entry.unplaced.append(str(figure))
    return names, details


def _unbracketed(text: str) -> tuple[str, list[str]]:
    """What stands before the first bracket, and the parts in and after the brackets."""
    match = _BRACKETED.search(text)
    if match is None:
        return text, []
    after = text[match.end() :].strip(" :")
    # In "Captain (60) sword (10)" the sword keeps its own bracket.
    between, more = (after, []) if words.is_gear(after) else _unbracketed(after)
    return text[: match.start()], [*split(match[1]), *split(between), *more]


def _ends_in_its_figure(name: str, figure: int, counted: bool) -> bool:
    """As "Captain 60" and "Warriors 3" do, where "Rex 2" and "Champion 2" are only names."""
    return words.is_type(name) and (
        figure >= _CHEAPEST_WARRIOR or (_is_plural([name]) and not counted)
    )


def _is_plural(names: list[str]) -> bool:
    return any(name.endswith("s") or singular(name) != name for name in names)


def _begins_details(part: str) -> bool:
    if part.endswith(":") and drawer_of(_FIGURES_OF_A_BUILDER.sub("", part[:-1])):
        return True
    if part.casefold() == "leader" or words.is_listed_type(part):
        return False
    return words.is_gear(part) or words.is_ability(part) or bool(words.heading_of(part))


def _without_figures(entry: WrittenWarrior, part: str, *, first: bool) -> str:
    """Take a price, a count or a rank out of a part, and give what is left of it."""
    if price := _PRICE.search(part):
        figure = phrases.whole_number(price[1], "the cost", MOST_GOLD)
        entry.change(**{"cost" if price[2] else "price": figure})
        part = phrases.plain(part[: price.start()] + part[price.end() :])
    for form in () if entry.counted else _COUNTS:
        if match := form.search(part):
            entry.take_count(int(match[1][:9]))
            part = phrases.plain(f"{part[: match.start()]} {part[match.end() :]}")
            break
    if part.casefold() == "leader":
        entry.change(leader=True)
    elif rank := rank_named(part):
        entry.change(rank=rank)
    elif promoted := re.fullmatch(r"(?i)(?:hero|promoted) (.+)", part):
        is_type = words.is_listed_type(promoted[1])
        entry.change(rank=Rank.HERO if is_type else entry.warrior.rank)
        return promoted[1] if is_type else part
    elif first or not re.fullmatch(r"(?i)core|[12][abc]", part):
        return part
    return ""


def _name(entry: WrittenWarrior, names: list[str]) -> None:
    """Tell a name from a type and from the nicknames of a group's models."""
    warrior = entry.warrior
    if not names:
        return
    name, *rest = map(as_name, names)
    if warrior.count > 1 and len(rest) == warrior.count and not words.is_listed_type(rest[0]):
        entry.change(name=name, nicknames=tuple(rest))
        return
    if rest and words.is_type(name) and not words.is_type(rest[0]) and rest[0][0].isupper():
        name, rest[0] = rest[0], name
    typed = next((each for each in rest if words.is_type(each)), rest[0] if rest else "")
    if typed[:1].islower() and not words.is_type(typed) and words.is_type(name):
        typed = ""
    others = [each for each in rest if each is not typed]
    entry.change(name=name, type_name=warrior.type_name or typed)
    entry.take_details(others)
