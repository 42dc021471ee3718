"""Making and ending alliances, in front of the whole table."""

from app.engine.campaigns.fog_of_war.alliances import bar_to_alliance, end_alliance, form_alliance
from app.engine.campaigns.fog_of_war.ground import bands_playing, pact_between
from app.engine.campaigns.fog_of_war.records import Pact
from app.engine.campaigns.names import names_of
from app.engine.play import Play
from app.ui import theme
from app.ui.campaign.acting import ActingSheet
from app.ui.campaign.corrections import follow, warband_box
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.forms import field, tick_box
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, row


class AllianceSheet(ActingSheet):
    def __init__(self, desk: Desk) -> None:
        note = "Allies who meet make a truce, and neither takes the other's locations."
        super().__init__(desk, "Alliances", note, width=600)
        state = desk.state
        bands = [band.id for band in bands_playing(state)]
        if len(bands) < 2:
            self.complain("Alliances can be made once two warbands are in the city.")
            return
        for pact in state.all(Pact):
            self._show(pact)
        self._one, self._other = warband_box(state, bands), warband_box(state, bands, bands[1])
        self._maps = tick_box(
            "They share their maps, and may pass through each other's ground", True
        )
        self._verdict = Label("", theme.bold(15), theme.WARNING, wrap=True)
        both = row((field("One warband", self._one), 1), (field("The other", self._other), 1))
        add(self.body, Heading("A new alliance"), both, self._maps, self._verdict)
        for box in (self._one, self._other):
            follow(box, lambda _: self._judge())
        self.add_button("Shake hands", lambda: self.act(self._form), Look.GREEN)

    def _show(self, pact: Pact) -> None:
        names = names_of(self.desk.state, pact.allies)
        words = Label(f"{names}{', sharing maps' if pact.maps else ''}", theme.bold(16), wrap=True)
        end = Button("End it", lambda: self.act(lambda play: end_alliance(play, *pact.allies)))
        end.setAccessibleName(f"End the alliance of {names}")
        self.body.addLayout(row((words, 1), end))

    def _judge(self) -> None:
        state, one, other = self.desk.state, self._one.currentData(), self._other.currentData()
        verdict = bar_to_alliance(state, one, other) if one != other else ""
        if pact_between(state, one, other):
            verdict = "They are allies already. Shake hands again to change what they share."
        self._verdict.setText(verdict)
        self.complain("")

    def _form(self, play: Play) -> None:
        one, other = self._one.currentData(), self._other.currentData()
        form_alliance(play, one, other, maps=self._maps.isChecked())
