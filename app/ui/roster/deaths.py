"""The sheet on which a death is put right, however long ago the mistake was made."""

from collections.abc import Callable
from functools import partial

from app.engine.aftermath.corrections import record_death
from app.engine.play import Play
from app.engine.warbands.departures import bring_back, departed_name
from app.engine.warbands.profiles import model_name
from app.engine.warbands.records import Departed, Warband
from app.engine.warbands.roster import warriors_of
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.forms import drop_down, field, text_box
from app.ui.kit.sheets import Sheet


class DeathSheet(Sheet):
    def __init__(self, desk: Desk, warband: str, about: str = "") -> None:
        """`about` is the id of the warrior or of the departed one that it opens on."""
        state = desk.state
        note = f"For {state.get(Warband, warband).name}. Everything played since then stands."
        super().__init__("Put a death right", note, width=600)
        self._desk = desk
        self._mistakes: list[tuple[str, str, Callable[..., None]]] = [
            (
                gone.id,
                f"{departed_name(gone)} is alive (turn {gone.turn}, {gone.reason})",
                partial(bring_back, departed_id=gone.id),
            )
            for gone in reversed(state.where(Departed, warband=warband))
        ]
        self._mistakes += [
            (
                warrior.id,
                f"{model_name(warrior, member)} should be dead",
                partial(record_death, warrior_id=warrior.id, number=member.number),
            )
            for warrior in warriors_of(state, warband)
            for member in warrior.members
        ]
        self._which = drop_down(((id_, text) for id_, text, _ in self._mistakes), about)
        self._reason = self.first_focus = text_box(hint="Such as: the dice were read the wrong way")
        self.body.addLayout(field("The mistake", self._which))
        self.body.addLayout(field("Reason, for the chronicle", self._reason))
        self.add_button("Correct it", self._correct, Look.GREEN).setEnabled(bool(self._mistakes))

    def _correct(self) -> None:
        mend, reason = self._mistakes[self._which.currentIndex()][2], self._reason.text()

        def correct(play: Play) -> None:
            mend(play, reason=reason)

        self._desk.act(correct, then=lambda _: self.dismiss())
