"""A new warband: in the open campaign, from another campaign's file, or by itself."""

from collections.abc import Callable

from app.engine.service.forms import Entered
from app.engine.service.offers import Address, Call, Go, Offer, ScreenId
from app.engine.service.outcomes import Refused, WyrdtableError
from app.engine.service.pages import Look
from app.engine.service.roster.founding import (
    FILTER,
    NO_CAMPAIGN,
    NewWarbandPage,
    file_for_a_lone_warband,
    lone_warbands_folder,
    new_warband_page,
)
from app.engine.service.roster.lists import STARTS
from app.ui import theme
from app.ui.desk import Desk, opens
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Emphasis, Segments
from app.ui.kit.forms import field
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, holding
from app.ui.kit.sheets import Sheet
from app.ui.roster.choosers import IdentityBox
from app.ui.roster.lists import ListChooser
from app.ui.roster.pasting import NamesBox
from app.ui.sheets import OfferRow
from app.ui.window import Window


class FoundingSheet(Sheet):
    """`found` is given the filled form's call. It needs no open campaign."""

    def __init__(
        self, look: Look, page: NewWarbandPage, found: Callable[[Call[object]], object]
    ) -> None:
        super().__init__(page.title, page.note, width=640)
        self.identity = IdentityBox(page.fields, "plan")
        usual = next(each.value for each in page.fields if each.name == "plan.list_id")
        self.lists = ListChooser(look, str(usual))
        self._starts = Segments([caption for caption, _ in STARTS.values()])
        self._plays = Label("", theme.body(15), wrap=True)
        self._advice = Label("", theme.body(15), theme.MUTED, wrap=True)
        self._listed = holding(column(self._plays, self._starts, self._advice, gap=6))
        self._names = NamesBox(130, look)
        self.body.addWidget(self.identity)
        self.body.addLayout(field("Warband list", self.lists))
        self.body.addWidget(self._listed)
        self.body.addWidget(self._names)
        self.first_focus = self.identity.name
        self.lists.currentIndexChanged.connect(self._explain)
        self._starts.chosen.connect(self._explain)
        self._explain()
        self.add_button(page.submit, lambda: found(page.filled(self._entered())), Emphasis.GREEN)

    def _explain(self) -> None:
        chosen = self.lists.rows.get(self.lists.list_id)
        self._listed.setVisible(chosen is not None)
        self._names.setVisible(chosen is None)
        if chosen:
            _, advice = list(STARTS.values())[self._starts.current]
            self._plays.setText(chosen.plays)
            self._advice.setText(advice.format(gold=f"{chosen.gold} gc"))
            self.identity.arms.suggest(chosen.emblem)

    def _entered(self) -> dict[str, Entered]:
        return self.identity.entered() | {
            "plan.list_id": self.lists.list_id,
            "plan.start": list(STARTS)[self._starts.current],
            "plan.warriors": self._names.text,
        }


@opens(NewWarbandPage)
def new_warband(desk: Desk, _: Address[NewWarbandPage], page: NewWarbandPage) -> Sheet:
    def refused(refusal: Refused) -> None:
        sheet.complain(refusal.reason)
        if not refusal.overrides:
            desk.toast.put_away()

    def found(call: Call[object]) -> None:
        desk.send(call, then=lambda _: sheet.dismiss(), refused=refused)

    def bring() -> None:
        bring_from_file(desk, sheet.identity.name.text(), sheet.dismiss)

    def import_() -> None:
        # The roster readers are slow to load.
        from app.ui.importing.commands import import_file

        sheet.dismiss()
        import_file(desk)

    sheet = FoundingSheet(desk.look(), page, found)
    sheet.buttons.insertWidget(0, Button("From a file…", import_, height=34))
    sheet.buttons.insertWidget(0, Button("From another campaign…", bring, height=34))
    return sheet


def bring_from_file(desk: Desk, name: str = "", then: Callable[[], object] = lambda: None) -> None:
    """Copy a warband out of a campaign file, under a new `name` if one is given."""
    # The roster readers are slow to load.
    from app.engine.service.roster.transfers import warbands_in

    start = lone_warbands_folder() if lone_warbands_folder().is_dir() else None
    path = pickers.file_to_open(desk.sheets, "Bring a warband from", FILTER, start)
    if path is None:
        return
    try:
        found = warbands_in(path, name)
    except WyrdtableError as error:
        desk.toast.refuse(Refused(str(error)))
        return
    sheet = Sheet("Which warband?", width=620)

    def bring(call: Call[Go]) -> None:
        sheet.dismiss()
        desk.send(call, then=lambda _: then())

    for option, call in found:
        line = OfferRow(Offer(option.label, call, option.detail))
        line.clicked.connect(lambda *_, chosen=call: bring(chosen))
        sheet.body.addWidget(line)
    if len(found) > 1:
        desk.show_sheet(sheet)
    else:
        bring(found[0][1])


def lone_warband(window: Window) -> None:
    def found(call: Call[object]) -> None:
        try:
            path = file_for_a_lone_warband(sheet.identity.name.text())
        except WyrdtableError as error:
            sheet.complain(str(error))
            return
        if window.open_campaign(path, ScreenId.ROSTER) and window.frame:
            window.frame.desk.send(call)

    note = "It gets a file of its own, and can join any campaign later."
    sheet = FoundingSheet(NO_CAMPAIGN, NO_CAMPAIGN.page(new_warband_page()).but(note=note), found)
    window.sheets.push(sheet)
