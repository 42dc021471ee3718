"""Orders pasted from a chat: "K7F-2QM", "Skaven: 14", "[20:41] Ravens - lift 3, pin Graveyard".

A line without a code counts only if every word after the warband's name is understood, so that
talk such as "Skaven: not 14" is pointed out and never taken for an order.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from functools import cached_property, partial
from typing import Protocol

from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.order_codes import BAD_CODE, CodeBook, OrderList
from app.engine.campaigns.quotations import (
    IF_MEANT,
    MARKED,
    PastedBefore,
    Sent,
    doubt_about,
    stamp_of,
)
from app.engine.campaigns.secrecy import objection
from app.engine.city.records import City
from app.engine.errors import Refusal
from app.engine.events import Edited
from app.engine.play import Calendar, Play
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.wording import counted, folded

MOST_CHARACTERS = 100_000

_Words = tuple[str, ...]

_FILLER = frozenset(
    {"a", "and", "at", "from", "i", "in", "into", "location", "my", "on", "our", "please"}
    | {"st", "street", "the", "then", "to", "we", "will"}
)
_BULLET = re.compile(r"^\s*\d{1,2}[.)]\s+(?=\D)")
_AFTER_A_STAMP = re.compile(r"(?<=[:\]>])|(?<=\s[-–—]\s)")
_ONLY_QUOTED = f"A quotation gives no order. {IF_MEANT}"
_REPEATED = f"It has been pasted before, and changes nothing. {IF_MEANT}"
_MOST_STAMPS = 8
_MOST_QUOTED = 48


@dataclass(frozen=True)
class PastedOrder:
    line: int
    warband: str
    steps: Mapping[str, str]
    """Each verb with its place, or with "" if it takes none."""
    coded: bool = False
    """Codes change only the parts of an order that they name."""
    sent: tuple[Sent, ...] = ()
    """All that the paste said for the warband, oldest first."""


@dataclass(frozen=True)
class Paste:
    orders: tuple[PastedOrder, ...] = ()
    skipped: tuple[str, ...] = ()
    """A sentence about each line that gave no order."""


class Giving(Protocol):
    def __call__(self, play: Play, order: PastedOrder) -> None: ...


@dataclass(frozen=True, kw_only=True)
class Chat:
    """A mode's words for its orders, and how it gives one."""

    words: Mapping[str, str]
    """Each verb, with the words that players use for it, in lower case and spaced."""
    usual: str
    """The verb of a bare place."""
    alone: frozenset[str] = frozenset()
    """The verbs that take no place, such as passing."""
    lasting: frozenset[str] = frozenset()
    """The verbs that a warband's later line adds to, and does not replace."""
    give: Giving
    """It refuses nothing on a secret ground: such an order lapses when all are revealed."""
    legal: Callable[[State, str], Iterable[OrderList]]
    """All that a warband's player may order just now, as far as he can tell."""
    stage: Callable[[State], int] = lambda _: 0
    """Which of the turn's calls for orders this is."""
    examples: Callable[[State], Sequence[str]]
    """Orders such as players might send just now."""
    sealed: Callable[[State, str], bool]
    """Whether a warband has already given a secret order."""
    _kept: list[tuple[State, CodeBook]] = field(default_factory=list)

    def codes(self, state: State) -> CodeBook:
        """Kept for the latest state, since a preview asks again at every key."""
        for earlier, book in tuple(self._kept):
            if earlier is state:
                return book
        lists = {
            band.id: tuple(each for each in self.legal(state, band.id) if each.orders)
            for band in state.where(Warband, npc=False)
        }
        book = CodeBook(state, self.stage(state), lists)
        if not isinstance(state, Play):
            self._kept[:] = [(state, book)]
        return book

    def replaces_sealed(self, state: State, order: PastedOrder) -> bool:
        """Anyone can type plain words, but only a warband's own player has its codes."""
        return not order.coded and self.sealed(state, order.warband)

    def read(self, state: State, text: str) -> Paste:
        """Codes add up. A warband's last line in plain words replaces what came before it."""
        return _read(state, text, self)

    def give_all(self, play: Play, orders: Sequence[PastedOrder]) -> None:
        play.report(Edited(text=f"Orders were pasted for {counted(len(orders), 'warband')}."))
        sealed = [order.warband for order in orders if self.replaces_sealed(play, order)]
        reason = f"This replaces the sealed orders of {names_of(play, sealed)}."
        play.require(not sealed, reason, rule="Sealed orders")
        moment = self.moment(play)
        for order in orders:
            self.give(play, order)
        sent = (*_pasted_before(play, moment), *(each for order in orders for each in order.sent))
        play.put(PastedBefore(sent=sent))

    def moment(self, state: State) -> tuple[int, int]:
        return state.one(Calendar).turn, self.stage(state)


def _pasted_before(state: State, moment: tuple[int, int]) -> list[Sent]:
    return [s for s in state.one(PastedBefore).sent if s.moment == moment or not s.coded]


def _read(state: State, text: str, chat: Chat) -> Paste:
    if len(text) > MOST_CHARACTERS:
        return Paste(skipped=(f"That is over {MOST_CHARACTERS:,} characters. Paste less.",))
    reader, lines = _Reader(state, chat), text.splitlines()
    written = [(number, line) for number, line in enumerate(lines, start=1) if _words(line)]
    thread = _Thread(state, chat, trusted=reader.are_bare([line for _, line in written]))
    notes = thread.notes
    for number, line in written:
        try:
            for order in reader.orders(number, line):
                thread.add(order)
        except Refusal as refusal:
            notes[number] = refusal.reason
    given = []
    for order in thread.certain():
        if reason := objection(state, partial(chat.give, order=order)):
            notes[order.line] = "Its codes make no whole order." if order.coded else reason
        else:
            given.append(order)
    return Paste(
        orders=tuple(given),
        skipped=tuple(f"Line {n}, “{_quoted(lines[n - 1])}”: {notes[n]}" for n in sorted(notes)),
    )


class _Thread:
    """A paste's orders, line after line. It is `trusted` if it holds nothing else."""

    def __init__(self, state: State, chat: Chat, *, trusted: bool) -> None:
        self._state, self._lasting, self._trusted = state, chat.lasting, trusted
        self._before = _pasted_before(state, chat.moment(state))
        self._latest: dict[str, PastedOrder] = {}
        self._doubtful: list[PastedOrder] = []
        self.notes: dict[int, str] = {}

    def add(self, order: PastedOrder) -> None:
        earlier = self._latest.get(order.warband)
        heard = (*self._before, *(earlier.sent if earlier else ()))
        doubts = (doubt_about(each, heard, self._lasting) for each in order.sent)
        if not self._trusted and (doubt := next(filter(None, doubts), None)):
            self.notes[order.line] = f"{doubt} {IF_MEANT}"
            self._doubtful.append(order)
            return
        for settled in [each for each in self._doubtful if self._replaces(order, each)]:
            self.notes[settled.line] = f"Line {order.line} replaces it."
            self._doubtful.remove(settled)
        if not (self._trusted or earlier) and all(map(self._was_pasted, order.sent)):
            self.notes[order.line] = _REPEATED
            return
        if earlier:
            adds = order.coded and earlier.coded
            kept = {v: at for v, at in earlier.steps.items() if adds or v in self._lasting}
            if kept != earlier.steps:
                self.notes[earlier.line] = f"Line {order.line} replaces it."
            order = replace(order, steps=kept | dict(order.steps), sent=earlier.sent + order.sent)
        self._latest[order.warband] = order

    def certain(self) -> Iterator[PastedOrder]:
        for order in self._latest.values():
            if rival := next((d for d in self._doubtful if self._replaces(d, order)), None):
                name = name_of(self._state, order.warband)
                self.notes[order.line] = (
                    f"Line {rival.line} puts it in doubt, so {name} gets no order from this text. "
                    "Ask its player, and delete the wrong line."
                )
            else:
                yield order

    def _replaces(self, later: PastedOrder, earlier: PastedOrder) -> bool:
        return any(new.replaces(old, self._lasting) for new in later.sent for old in earlier.sent)

    def _was_pasted(self, sent: Sent) -> bool:
        return any(old.moment == sent.moment and old.says_the_same(sent) for old in self._before)


def _quoted(line: str) -> str:
    line = " ".join(line.split())
    return line if len(line) <= _MOST_QUOTED else f"{line[:_MOST_QUOTED]}…"


def _words(text: str) -> _Words:
    kept = folded(text)
    found = re.findall(r"[^\W\d_]+|\d+|[^\w\s]", kept)
    words = (w for w in found if w.isalnum() or w == "?" or unicodedata.category(w[0]) == "So")
    return tuple(word.lstrip("0") or "0" if word.isdigit() else word for word in words)


def _without_the(words: _Words) -> _Words:
    return words[1:] if len(words) > 1 and words[0] == "the" else words


def _singular(words: _Words) -> _Words:
    """People drop and add the "s" of a plural or a possessive."""
    return tuple(word.removesuffix("s") if len(word) > 3 else word for word in words)


def _loosely(names: dict[_Words, str]) -> dict[_Words, str]:
    return _unique((_singular(words), id_) for words, id_ in names.items()) | names


def _unique(pairs: Iterable[tuple[_Words, str]]) -> dict[_Words, str]:
    """The names that stand for one thing only."""
    found: dict[_Words, set[str]] = {}
    for words, id_ in pairs:
        found.setdefault(_without_the(words), set()).add(id_)
    return {words: min(ids) for words, ids in found.items() if words and len(ids) == 1}


def _single_words(names: Iterable[tuple[_Words, str]]) -> Iterator[tuple[_Words, str]]:
    for words, id_ in names:
        yield from (((w,), id_) for w in words if len(w) > 2 and w.isalpha() and w not in _FILLER)


def _leading(names: Mapping[_Words, str], words: _Words) -> tuple[str, _Words] | None:
    """What the longest name at the front stands for, and the words after it."""
    for length in range(min(len(words), max(map(len, names), default=0)), 0, -1):
        if found := names.get(words[:length]) or names.get(_singular(words[:length])):
            return found, words[length:]
    return None


def _perhaps(typed: str, known: Mapping[str, str]) -> str:
    close = get_close_matches(typed[:_MOST_QUOTED], known, n=1, cutoff=0.75)
    return f" Did they mean {known[close[0]]}?" if close else ""


class _Reader:
    def __init__(self, state: State, chat: Chat) -> None:
        self._chat, self._state, self._moment = chat, state, chat.moment(state)
        self._author: str | None = None
        """Who sent the message that has been reached, in a chat that stamps its messages."""
        self._verbs = {word: verb for verb, words in chat.words.items() for word in words.split()}
        warbands, places = state.all(Warband), state.one(City).places
        names = [(_words(warband.name), warband.id) for warband in warbands]
        others = [(_words(text), w.id) for w in warbands for text in (w.player, w.list_name)]
        self._warbands = _loosely(
            _unique([*_single_words([*names, *others]), *others]) | _unique(names)
        )
        self._names = {" ".join(_words(each.name)): each.name for each in warbands}
        named = [(_words(place.name), place.id) for place in places]
        numbered = [(_words(place.id), place.id) for place in places]
        self._places = _loosely(_unique(_single_words(named)) | _unique(named) | _unique(numbered))
        self._titles = {word: place.title for place in places for word in _words(place.name)}

    @cached_property
    def _codes(self) -> CodeBook:
        return self._chat.codes(self._state)

    def are_bare(self, lines: Sequence[str]) -> bool:
        """Whether they are one row of codes, or one order a warband, with no sender or talk."""
        if len(lines) == 1 and self._codes.is_only_codes(lines[0]):
            return True
        named = (_leading(self._warbands, _without_the(_words(line))) for line in lines)
        try:
            return len({found[0] for found in named if found and self._steps(found[1])}) == len(
                lines
            )
        except Refusal:
            return False

    def orders(self, number: int, line: str) -> list[PastedOrder]:
        stamp = stamp_of(unicodedata.normalize("NFKC", line))
        sender = self._sender(stamp.sender) if stamp.sender else None
        if stamp.time:
            self._author = sender
        sender, orders = self._author or sender, self._unmarked(number, line)
        band = self._state.find(Warband, sender) if sender else None
        if band and any(order.warband != band.id for order in orders):
            raise Refusal(f"It came from {band.name}, and is another's order. {IF_MEANT}")
        return [
            replace(o, sent=tuple(each.but(sender=sender, time=stamp.time) for each in o.sent))
            for o in orders
        ]

    def _sender(self, name: str) -> str:
        """A warband's id, or for a name that is not known something that no id can be."""
        known = _leading(self._warbands, _without_the(_words(name)))
        return known[0] if known else f"@{' '.join(_words(name))}"

    def _order(self, line: int, warband: str, *parts: dict[str, str], coded: bool) -> PastedOrder:
        steps: dict[str, str] = {}
        for verb, value in (step for part in parts for step in part.items()):
            if steps.setdefault(verb, value) != value:
                raise Refusal("Two of its codes exclude each other. Ask which one is meant.")
        sent = (Sent(warband=warband, steps=p, coded=coded, moment=self._moment) for p in parts)
        return PastedOrder(line, warband, steps, coded, tuple(sent))

    def _unmarked(self, number: int, line: str) -> list[PastedOrder]:
        """A quotation never counts, so that the preview cannot tell of orders already given."""
        said, quotations = MARKED.subn(" ", unicodedata.normalize("NFKC", line))
        try:
            return self._in_codes_or_words(number, said if quotations else line)
        except Refusal:
            if quotations and not (self._codes.has_bad_code(said) or self._codes.read(said)):
                raise Refusal(_ONLY_QUOTED) from None
            raise

    def _in_codes_or_words(self, number: int, line: str) -> list[PastedOrder]:
        found: dict[str, list[dict[str, str]]] = {}
        for meaning in self._codes.read(line):
            found.setdefault(meaning.warband, []).append(dict(meaning.steps))
        if found:
            return [self._order(number, band, *parts, coded=True) for band, parts in found.items()]
        try:
            return [self._in_words(number, line)]
        except Refusal:
            if self._codes.has_bad_code(line):
                raise Refusal(BAD_CODE) from None
            raise

    def _in_words(self, number: int, line: str) -> PastedOrder:
        """A chat may put a time and a sender first, so each later start is tried too."""
        line = _BULLET.sub("", unicodedata.normalize("NFKC", line))
        hint = _perhaps(" ".join(_words(line.partition(":")[0])), self._names)
        refusal = Refusal(f"It has no code, and does not begin with a warband's name.{hint}")
        starts = [0, *(match.end() for match in _AFTER_A_STAMP.finditer(line))]
        for start in starts[:_MOST_STAMPS]:
            if found := _leading(self._warbands, _without_the(_words(line[start:]))):
                try:
                    return self._order(number, found[0], self._steps(found[1]), coded=False)
                except Refusal as this:
                    refusal = this
        raise refusal

    def _steps(self, words: _Words) -> dict[str, str]:
        verbs, steps, verb, latest = self._verbs, dict[str, str](), "", ""
        while words:
            word, place = words[0], _leading(self._places, words)
            if place and not (word in verbs and len(place[1]) == len(words) - 1):
                id_, words = place
                # "11: Graveyard" names one place twice.
                if verb or id_ != latest:
                    verb = verb or self._chat.usual
                    if steps.setdefault(verb, id_) != id_:
                        raise Refusal(f"It names two places to {verb}. Give one.")
                verb, latest = "", id_
                continue
            words = words[1:]
            if verbs.get(word) in self._chat.alone:
                steps[verbs[word]] = ""
            elif word in verbs:
                # In "lift pin 3" the second word is a noun.
                verb = verb if verb and verbs[word] == self._chat.usual else verbs[word]
            elif word.isdigit():
                raise Refusal(f"The map has no place {word[:20]}.")
            elif word not in _FILLER and unicodedata.category(word[0]) != "So":
                hint = _perhaps(word, self._titles)
                raise Refusal(f"“{word[:40]}” is neither a place nor an order.{hint}")
        if verb or not steps:
            raise Refusal(f"It names no place to {verb or self._chat.usual}.")
        return steps
