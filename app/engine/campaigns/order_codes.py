"""A code such as K7F-2QM stands for one order of one warband, at one moment of the campaign.

Four characters come from the campaign's secret, the warband, the turn and the order. The other
two make a Reed-Solomon check that depends on the moment. So two codes of one moment differ in at
least three places, and no code belongs to two moments unless they are 29 turns apart.
"""

import hmac
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from app.engine.errors import Refusal
from app.engine.play import Calendar, Seed
from app.engine.state import State
from app.engine.wording import unaccented

ALPHABET = "0123456789ACDEFGHJKMNPQRTVWXY"
"""No two look alike, and their number is prime, which the check needs."""
BAD_CODE = "A code is mistyped or out of date. Ask for it again, from the latest briefing."

_LENGTH = 6
_LOOK_ALIKES = str.maketrans(
    "OILSBZU" + "АВЕЗІЈКМНОРСТУХЅ" + "ΑΒΕΖΗΙΚΜΝΟΡΤΥΧ" + "×Ø",
    "011582V" + "A8E31JKMH0PCTYX5" + "A8E2H1KMN0PTYX" + "X0",
)
_SHAPE = re.compile(r"\b([A-Za-z0-9]{3})[-‐-―−]([A-Za-z0-9]{3})\b")
_STAMP = re.compile(r".*(?::\s|[\]>])")


@dataclass(frozen=True)
class LegalOrder:
    """An order, or a part of one. Two that give one verb different values exclude each other."""

    words: str
    steps: Mapping[str, str]
    detail: str = ""


@dataclass(frozen=True)
class OrderList:
    heading: str
    note: str
    orders: Sequence[LegalOrder]


@dataclass(frozen=True)
class Meaning:
    warband: str
    steps: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, warband: str, order: LegalOrder) -> "Meaning":
        return cls(warband, tuple(sorted(order.steps.items())))


class CodeBook:
    """Every warband's codes just now. `stage` counts the turn's calls for orders, from 0."""

    def __init__(self, state: State, stage: int, lists: Mapping[str, Sequence[OrderList]]) -> None:
        self.lists = lists
        self._secret = state.one(Seed).secret.encode()
        self._turn, self._stage = state.one(Calendar).turn, stage
        self._codes: dict[Meaning, str] = {}
        waiting = {
            Meaning.of(warband, order)
            for warband, own in lists.items()
            for each in own
            for order in each.orders
        }
        drawn: Counter[str] = Counter()
        attempt = 0
        # A code that two orders draw goes to neither, so that it can never be the wrong one.
        while waiting:
            codes = {meaning: self._draw(meaning, attempt) for meaning in waiting}
            drawn.update(codes.values())
            self._codes |= {m: c for m, c in codes.items() if drawn[c] == 1 and _is_mixed(c)}
            waiting -= self._codes.keys()
            attempt += 1
        self.meanings = {code: meaning for meaning, code in self._codes.items()}
        self._near = {near for code in self.meanings for near in (code, *_blanked(code, 1))}

    def _draw(self, meaning: Meaning, attempt: int) -> str:
        about = ascii(("order", meaning.warband, self._turn, self._stage, meaning.steps, attempt))
        number = int.from_bytes(hmac.digest(self._secret, about.encode(), "sha256"))
        base = len(ALPHABET)
        digits = [number // base**place % base for place in range(_LENGTH - 2)]
        # The digits must add up to the stage and, weighted by their places, to the turn.
        plain = self._stage - sum(digits)
        weighted = self._turn - sum(place * digit for place, digit in enumerate(digits, 1))
        last = weighted - (_LENGTH - 1) * plain
        return "".join(ALPHABET[digit % base] for digit in (*digits, plain - last, last))

    def code_of(self, warband: str, order: LegalOrder) -> str:
        code = self._codes[Meaning.of(warband, order)]
        return f"{code[:3]}-{code[3:]}"

    def read(self, line: str) -> list[Meaning]:
        """What the line's codes mean. Half an order is no order, so one bad code refuses all."""
        found = [code for code in _runs(line, _LENGTH) if code in self.meanings]
        if found and self.has_bad_code(line):
            raise Refusal(BAD_CODE)
        return [self.meanings[code] for code in found]

    def is_only_codes(self, line: str) -> bool:
        codes = re.findall(f".{{1,{_LENGTH}}}", "".join(_pieces(line)))
        return bool(codes) and all(code in self.meanings for code in codes)

    def has_bad_code(self, line: str) -> bool:
        """Whether something has a code's shape, or is a slip from one, and is no sender's name."""
        line = unicodedata.normalize("NFKC", line)
        said = _STAMP.sub("", line, count=1)
        if any(each.isupper() or _is_mixed(each) for each in self._unknown(said)):
            return True
        rest = " ".join(_pieces(said))
        for code in _runs(said, _LENGTH):
            if code in self.meanings:
                rest = re.sub(" ?".join(code), "?", rest)
        runs = (run for n in (5, 6, 7) for part in rest.split("?") for run in _runs(part, n))
        return any(map(self._is_a_slip, (*runs, *map(_folded, self._unknown(line)))))

    def _unknown(self, text: str) -> list[str]:
        shaped = ("".join(halves) for halves in _SHAPE.findall(text))
        return [each for each in shaped if _folded(each) not in self.meanings]

    def _is_a_slip(self, typed: str) -> bool:
        """One character is wrong, missing or extra, or two have changed places."""
        swaps = (
            typed[:a] + typed[b] + typed[a + 1 : b] + typed[a] + typed[b + 1 :]
            for a, b in combinations(range(len(typed)), 2)
        )
        near = (*swaps, *_shortened(typed), *_blanked(typed, 1), *_blanked(typed, 0))
        return not self._near.isdisjoint(near)


def _shortened(code: str) -> Iterator[str]:
    return (code[:at] + code[at + 1 :] for at in range(len(code)))


def _blanked(code: str, width: int) -> Iterator[str]:
    """With a blank in place of each character in turn or, with no width, in each gap."""
    return (f"{code[:at]}?{code[at + width :]}" for at in range(len(code) + 1 - width))


def _is_mixed(code: str) -> bool:
    """With both letters and digits, it is neither a word nor a time of day."""
    return not (code.isalpha() or code.isdigit())


def _folded(text: str) -> str:
    return unaccented(text).upper().translate(_LOOK_ALIKES)


def _pieces(line: str) -> list[str]:
    return re.findall(r"[^\W_]+", _folded(line))


def _runs(line: str, length: int) -> Iterator[str]:
    """Each way that neighbouring pieces make so many characters, or a row of codes does."""
    pieces = _pieces(line)
    if length == _LENGTH:
        thirds = (re.findall("...", p) if len(p) % 3 == 0 else [p] for p in pieces)
        pieces = [part for each in thirds for part in each]
    for start in range(len(pieces)):
        run = ""
        for piece in pieces[start : start + length]:
            run += piece
            if len(run) == length:
                yield run
