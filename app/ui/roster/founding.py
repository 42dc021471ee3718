"""A new warband: in the open campaign, from another campaign's file, or by itself."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.dice.questions import Option
from app.engine.errors import FileError, Refusal, WyrdtableError
from app.engine.play import Play
from app.engine.session import Session
from app.engine.state import State
from app.engine.warbands.founding import COLOURS, EMBLEMS, bring_warband, next_free
from app.engine.warbands.house_rules import RosterSettings, allowed_lists
from app.engine.warbands.mustering import Muster, Recruits, Start, muster
from app.engine.warbands.names import checked_name
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import rating
from app.folders import unused_path, user_folder
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit import pickers
from app.ui.kit.buttons import Button, Look, Segments
from app.ui.kit.forms import field, text_box
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, holding, row
from app.ui.kit.panels import Shield
from app.ui.kit.sheets import Sheet
from app.ui.roster.choosers import ArmsPicker, ListChooser
from app.ui.roster.pasting import NamesBox

if TYPE_CHECKING:
    from app.ui.window import MainWindow

_STARTS = {
    Start.EMPTY: ("Hire my own", "It starts with {gold} gc to spend in the market."),
    Start.STARTER: ("Ready-made", "A legal warband for {gold} gc, which you can change."),
    Start.VETERAN: ("From paper", "Enter them as they stand. Nothing is paid or rolled."),
}


class IdentityForm(QWidget):
    """A warband's name, player and arms."""

    def __init__(self, name: str, player: str, colour: str, emblem: str) -> None:
        super().__init__()
        self.name, self.player = text_box(name), text_box(player, "Optional")
        self.arms, shield = ArmsPicker(colour, emblem), Shield(colour, emblem, 104)
        self.arms.changed.connect(lambda: shield.show_as(self.arms.colour, self.arms.emblem))
        names = row((field("Warband name", self.name), 3), (field("Player", self.player), 2))
        self.setLayout(column(names, row(self.arms, None, shield, None), gap=10))


class MusterSheet(Sheet):
    def __init__(self, state: State, note: str = "") -> None:
        super().__init__("A new warband", note, width=640)
        self._state, others = state, state.all(Warband)
        colour = next_free(COLOURS, [other.colour for other in others])
        emblem = next_free(EMBLEMS, [other.emblem for other in others])
        self.identity = IdentityForm("", "", colour, emblem)
        usual = "reikland" if not others or any(other.list_id for other in others) else ""
        self.lists = ListChooser(usual, allowed_lists(state))
        self._starts = Segments([caption for caption, _ in _STARTS.values()])
        self._advice = Label("", theme.body(15), theme.MUTED, wrap=True)
        self._listed = holding(column(self._starts, self._advice, gap=6))
        self._names = NamesBox(130)
        self.body.addWidget(self.identity)
        self.body.addLayout(field("Warband list", self.lists))
        self.body.addWidget(self._listed)
        self.body.addWidget(self._names)
        self.first_focus = self.identity.name
        self.lists.currentIndexChanged.connect(self._explain)
        self._starts.chosen.connect(self._explain)
        self._explain()
        self.add_button("Found the warband", self._check, Look.GREEN)

    def _explain(self) -> None:
        entry = next((e for e in allowed_lists(self._state) if e.id == self.lists.list_id), None)
        self._listed.setVisible(entry is not None)
        self._names.setVisible(entry is None)
        if entry:
            _, advice = list(_STARTS.values())[self._starts.current]
            self._advice.setText(
                advice.format(gold=self._state.one(RosterSettings).gold_for(entry))
            )

    def _check(self) -> None:
        identity = self.identity
        try:
            plan = Muster(
                name=checked_name(identity.name.text(), "warband"),
                player=identity.player.text(),
                colour=identity.arms.colour,
                emblem=identity.arms.emblem,
                list_id=self.lists.list_id,
                start=list(_STARTS)[self._starts.current],
                recruits=Recruits() if self.lists.list_id else self._names.recruits(),
            )
            self.found(plan)
        except WyrdtableError as error:
            self.complain(str(error))

    def found(self, plan: Muster) -> None:
        raise NotImplementedError


class NewWarbandSheet(MusterSheet):
    def __init__(self, desk: Desk, founded: Callable[[Warband], object]) -> None:
        super().__init__(desk.state)
        self._desk, self._founded = desk, founded
        bring = Button("From another campaign…", self._bring, height=34)
        self.buttons.insertWidget(0, bring)

    def found(self, plan: Muster) -> None:
        self._desk.act(muster, plan, then=self._done)

    def _bring(self) -> None:
        bring_from_file(self._desk, self, self._done, self.identity.name.text())

    def _done(self, band: Warband) -> None:
        self.dismiss()
        self._founded(band)


def bring_from_file(
    desk: Desk, parent: QWidget, then: Callable[[Warband], object], name: str = ""
) -> None:
    """Copy a warband out of a campaign file, under a new `name` if one is given."""
    start = user_folder("warbands") if user_folder("warbands").is_dir() else None
    path = pickers.file_to_open(parent, "Bring a warband from", "Campaigns (*.wyrd)", start)
    if path is None:
        return

    def bring(play: Play) -> Warband:
        try:
            with Session.open(path, read_only=True) as other:
                source = other.state
            options = [
                Option(b.id, b.name, f"{b.list_name or 'No list'} · rating {rating(source, b.id)}")
                for b in source.all(Warband)
            ]
            if not options:
                raise Refusal(f"{path.name} holds no warband.")
            return bring_warband(play, source, play.choose("Which warband?", options), name.strip())
        except FileError as error:
            # The trouble is with the other file; the desk would take it for a failed write.
            raise Refusal(str(error)) from error

    desk.act(bring, then=then)


class _LoneWarbandSheet(MusterSheet):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(State(), "It gets a file of its own, and can join any campaign later.")
        self._window = window

    def found(self, plan: Muster) -> None:
        folder, window = user_folder("warbands"), self._window
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(f"The folder {folder} cannot be made: {error.strerror}.") from error
        path = unused_path(folder, plan.name, ".wyrd")
        Session.create(path, lambda session: session.do(begin_campaign, plan.name, ModeId.LEAGUE))
        if window.open_campaign(path, "roster") and window.table:
            window.table.desk.act(muster, plan)


def lone_warband(window: "MainWindow") -> None:
    window.sheets.push(_LoneWarbandSheet(window))
