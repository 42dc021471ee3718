"""The sheet that says which warbands value a place above its usual worth."""

from collections.abc import Callable

from PySide6.QtWidgets import QGridLayout

from app.engine.city.atlas import shrouded_city
from app.engine.city.records import MOST_VALUE, Place, Prized
from app.engine.content.lists import list_index
from app.ui.kit.buttons import Emphasis
from app.ui.kit.forms import field, number_box, tick_box
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import add, row
from app.ui.kit.sheets import Sheet

_COLUMNS = 4


def sort_name(sort: str) -> str:
    """A sort of warband is a list's id, or one of the groups of the Fog of War table."""
    names = (entry.name for entry in list_index() if entry.id == sort)
    return next(names, sort[:1].upper() + sort[1:])


class PrizeSheet(Sheet):
    def __init__(self, place: Place, take: Callable[[Prized | None], object]) -> None:
        note = f"In Fog of War it yields {place.value} CP to any warband that is not ticked."
        super().__init__(f"Who prizes {place.phrase}?", note, width=1000)
        prized = place.prized or Prized(by=(), value=min(place.value + 1, MOST_VALUE))
        value = number_box(prized.value, 0, MOST_VALUE)
        add(self.body, row(field("Its value to them", value), None))
        usual = (sort for p in shrouded_city().places if p.prized for sort in p.prized.by)
        groups = list({*usual, *prized.by}.difference(entry.id for entry in list_index()))
        lists = [e.id for e in list_index() if e.name not in groups or e.id in prized.by]
        ticks = {sort: tick_box(sort_name(sort), sort in prized.by) for sort in groups + lists}
        for title, sorts in (("Sorts of warband", groups), ("Single lists", lists)):
            grid = QGridLayout()
            for index, sort in enumerate(sorted(sorts, key=sort_name)):
                grid.addWidget(ticks[sort], *divmod(index, _COLUMNS))
                grid.setColumnStretch(index % _COLUMNS, 1)
            add(self.body, Heading(title), grid)

        def keep() -> None:
            by = tuple(sorted(sort for sort, tick in ticks.items() if tick.isChecked()))
            self.dismiss()
            take(Prized(by=by, value=value.value()) if by else None)

        self.add_button("Done", keep, Emphasis.GREEN)
