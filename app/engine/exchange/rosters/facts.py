"""What a list or a table says about the whole warband, such as "Gold: 35"."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from app.engine.exchange.rosters import phrases
from app.engine.exchange.rosters.columns import FACTS, column_of
from app.engine.exchange.rosters.draft import Draft, SheetRow, Totals, Unread
from app.engine.exchange.rosters.phrases import at, folded_key, is_blank, plain, quoted
from app.engine.warbands.paying import MOST_GOLD

BESIDE_THE_FIGURES = "It stands beside the warband's figures, but is none of them."
_TOTALS = {
    "rating": r"(?:warband|total)?rating|valeurdebande|bandenwert|wr",
    "models": r"(?:total|numberof|noof)?(?:models|members|warriorsinall)|totalwarriors|warbandsize",
    "cost": r"(?:grand|sub)?totals?(?:cost|spent|gc|gold|points|value)?|(?:gold)?spent|summe?"
    r"|warbandcost|gesamt",
    "budget": r"budget|starting(?:gold|gc|treasury)|startgold",
    "rout": r"rout(?:test)?(?:at|limit)?",
}
_NAMES = ("warband", "list", "player", "stash")
_UNLABELLED = re.compile(r"([^\d:]+?)[ =–-]+(\d[\d,. ]*(?: ?[a-z]+)*(?: ?/ ?\d+\D*)?)", re.I)
_FIGURE_FIRST = re.compile(r"(\d[\d,.]*) ?[x×]? ?([^\d:]+)", re.I)


def fact_named(label: str) -> str:
    """On a line of its own a rating is the warband's. As a column it would be each warrior's."""
    key = folded_key(label)
    total = next((name for name, form in _TOTALS.items() if re.fullmatch(form, key)), "")
    return total or (column_of(label) if column_of(label) in FACTS else "")


def fact_in(text: str) -> tuple[str, str] | None:
    """The fact and its value in "Gold: 35", "Rating 120" or "3 shards"."""
    label, colon, value = text.partition(":")
    if colon:
        fact = fact_named(label)
        fits = fact in _NAMES or is_blank(value) or re.match(r"\W*\d", value)
        return (fact, value.strip()) if fact and fits else None
    if len(text) > 60:
        return None
    if (said := _UNLABELLED.fullmatch(text)) and fact_named(said[1]) not in ("", *_NAMES):
        return fact_named(said[1]), said[2]
    if said := _FIGURE_FIRST.fullmatch(text):
        fact = fact_named(re.sub(r"(?i)^(?:gcs?|pts|points) (?:in (?:the )?)?", "", said[2]))
        if fact not in ("", *_NAMES) and folded_key(said[2]) != "gc":
            return fact, said[1]
    return None


def with_values_beside(rows: Sequence[SheetRow]) -> list[SheetRow]:
    """The rows, with labels such as "Treasury" joined to the values that stand under them."""
    joined: list[SheetRow] = []
    for row in rows:
        above = joined[-1].cells if joined and joined[-1].number == row.number - 1 else ()
        labels = {i: cell.strip(": ") for i, cell in enumerate(above) if cell.strip()}
        values = {i: cell for i, cell in enumerate(row.cells) if cell.strip()}
        if (
            values.keys() <= labels.keys()
            and all(fact_named(label) not in ("", "stash", "cost") for label in labels.values())
            and not any(fact_named(value) or phrases.rank_named(value) for value in values.values())
            and (len(labels) > 1 or all(value.strip()[0].isdigit() for value in values.values()))
        ):
            cells = (f"{labels[i]}: {values[i]}" if i in values else "" for i in range(len(above)))
            joined[-1] = joined[-1].but(cells=tuple(cells))
        else:
            joined.append(row)
    return joined


class Facts:
    """The facts met so far, with the warnings and whatever could not be placed."""

    def __init__(self) -> None:
        self.title = ""
        self.unread: list[Unread] = []
        self._warnings: dict[str, None] = {}
        self._said: dict[str, tuple[str, str]] = {}
        self._stash: list[tuple[str, str]] = []
        self._sums: dict[str, list[int]] = {}

    def warn(self, warning: str) -> None:
        self._warnings[warning] = None

    def leave(self, place: str, cells: Iterable[str], why: str) -> None:
        if text := ", ".join(filter(None, map(plain, cells))):
            self.unread.append(Unread(place, text[:300], why))

    def take(self, fact: str, value: str, place: str) -> None:
        """Raises ValueError where it contradicts an earlier one."""
        # The rout threshold follows from the models, which are checked.
        if is_blank(value) or fact == "rout":
            return
        if fact == "stash":
            self._stash.append((value, place))
        elif fact in _TOTALS:
            self._take_total(fact, value, place)
        else:
            earlier, where = self._said.setdefault(fact, (value, place))
            if plain(earlier).casefold() != plain(value).casefold():
                raise ValueError(
                    f"the {fact} is {quoted(plain(value))} here but {quoted(plain(earlier))} on "
                    f"{where[0].lower()}{where[1:]}, and a roster holds one warband"
                    + (". A column of prices must be named Cost" if fact == "gold" else "")
                )

    def _take_total(self, fact: str, value: str, place: str) -> None:
        figure, _, limit = value.partition("/")
        if fact == "cost" and re.search(r"(?i)models|warriors", figure):
            fact, figure = "models", figure.split()[0]
        try:
            number = phrases.whole_number(figure, fact, MOST_GOLD)
        except ValueError:
            self.leave(place, [value], "It is a total, but not a number.")
            return
        if number:
            self._sums.setdefault(fact, []).append(number)
        if fact == "cost":
            self.take("budget", limit, place)

    def take_cells(self, cells: Iterable[str], place: str) -> bool:
        """Take "Gold: 35" or "Gold", "35", and say whether the row began with such a fact."""
        rest, took = [cell for cell in cells if cell.strip()], False
        while rest:
            label = rest[0].rstrip(": ")
            fact, value = fact_in(plain(label)) or ("" if ":" in label else fact_named(label), "")
            if not fact:
                break
            del rest[0]
            if not value and rest and not fact_named(rest[0].partition(":")[0]):
                value = rest.pop(0)
            if fact == "stash":
                value, rest = ", ".join([value, *rest]), []
            with at(place):
                self.take(fact, value, place)
            took = True
        if took:
            self.leave(place, rest, BESIDE_THE_FIGURES)
        return took

    def _total(self, fact: str) -> int | None:
        """Several are subtotals, unless one of them is the sum of the rest."""
        sums = self._sums.get(fact)
        if not sums or len(set(sums)) == 1 or fact == "budget":
            return sums[-1] if sums else None
        return max(sums) if 2 * max(sums) == sum(sums) else sum(sums)

    def added_to(self, draft: Draft) -> Draft:
        def name(of: str) -> str:
            value, place = self._said.get(of, ("", ""))
            with at(place):
                return phrases.as_name(value)

        def number(of: str, least: int) -> int | None:
            value, place = self._said.get(of, ("", ""))
            with at(place):
                return phrases.whole_number(value, of, MOST_GOLD, least=least)

        stash = list(draft.stash)
        for value, place in dict(self._stash).items() if draft.sheets else self._stash:
            with at(place):
                stash += phrases.carried(value)
        return replace(
            draft,
            name=name("warband") or draft.name,
            title=self.title,
            list_name=name("list") or draft.list_name,
            player=name("player") or draft.player,
            gold=number("gold", -MOST_GOLD),
            shards=number("shards", 0) or 0,
            stated=Totals(*map(self._total, ("models", "rating", "cost", "budget"))),
            stash=tuple(stash),
            warnings=(*draft.warnings, *self._warnings),
            unread=(*draft.unread, *self.unread),
        )
