"""Whose eyes the screen is for. Every change of hands goes through a cover."""

from collections.abc import Callable
from functools import partial

from app.engine.campaigns.fog_of_war.briefings import players
from app.engine.campaigns.fog_of_war.news import News
from app.engine.campaigns.fog_of_war.sight import Sight, sight_of
from app.engine.events import GAMES_MASTER, Corrected, Overridden
from app.engine.state import State
from app.engine.store.history import Entry
from app.engine.warbands.records import Warband
from app.ui.campaign.cover import Cover
from app.ui.campaign.errands import Errand, ErrandSheet
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.sheets import Sheet

GAMES_MASTERS_LOOK = "The games master's view was opened."


class Viewing:
    def __init__(self, desk: Desk, changed: Callable[[], object]) -> None:
        self._desk, self._changed = desk, changed
        self.viewer: str | None = None
        self._seen: tuple[State, Sight] | None = None

    @property
    def sight(self) -> Sight:
        state = self._desk.state
        if self.warband and state.find(Warband, self.warband) is None:
            self.viewer = None
        if not self._seen or self._seen[0] is not state or self._seen[1].viewer != self.viewer:
            self._seen = state, sight_of(state, self.viewer)
        return self._seen[1]

    @property
    def warband(self) -> str:
        """Empty for the public and for the games master."""
        return "" if self.viewer in (None, GAMES_MASTER) else str(self.viewer)

    def log(self) -> list[Entry]:
        """What the viewer has heard of the campaign, oldest first."""
        return [
            entry
            for entry in self._desk.session.history()
            if isinstance(entry.event, News | Corrected | Overridden)
            and entry.event.known_to(self.viewer)
        ]

    def _become(self, viewer: str | None) -> None:
        if viewer != self.viewer:
            self._desk.toast.put_away()
            self.viewer = viewer
            self._changed()

    def hide_secrets(self) -> None:
        self._become(None)

    def pass_to(self, warband: str) -> None:
        self.hide_secrets()
        band = self._desk.state.get(Warband, warband)
        self._desk.show_sheet(Cover(band, lambda: self._become(warband), "Show my map"))

    def as_games_master(self, then: Callable[[], object] | None = None) -> None:
        """Asks first, unless the view is open already."""

        def lift_the_fog() -> None:
            if self.viewer != GAMES_MASTER:
                self._desk.note(GAMES_MASTERS_LOOK)
                self._become(GAMES_MASTER)
            if then:
                then()

        if self.viewer == GAMES_MASTER:
            lift_the_fog()
            return
        self.hide_secrets()
        note = (
            "It shows every warband's ground and orders, and why each NPC did what it did. "
            "The chronicle will say that it was opened, and undo will not remove that."
        )
        sheet = Sheet("Open the games master's view?", note, cancel="Keep the fog")
        # Not the green button, so that a stray Enter cannot open it.
        button = sheet.add_button("Lift the fog", sheet.dismiss, Look.DANGER)
        button.clicked.connect(lift_the_fog)
        self._desk.show_sheet(sheet)

    def choose(self) -> None:
        self.hide_secrets()
        state = self._desk.state
        errands = [Errand("Everyone", "Only what the whole table knows", "fog", self.hide_secrets)]
        errands += [self._errand(state.get(Warband, warband)) for warband in players(state)]
        detail = "Everything. The chronicle notes each look."
        errands.append(Errand("The games master", detail, "all-seeing-eye", self.as_games_master))
        errands += [self._errand(band) for band in state.where(Warband, npc=True)]
        self._desk.show_sheet(ErrandSheet("View the map as", errands))

    def _errand(self, band: Warband) -> Errand:
        detail, look = f"For {band.player or 'its player'} alone", partial(self.pass_to, band.id)
        if band.npc:
            detail = "An NPC's map is for the games master"
            look = partial(self.as_games_master, partial(self._become, band.id))
        return Errand(band.name, detail, band.emblem, look, band.colour)
