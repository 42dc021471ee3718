"""The form that puts a battle's result right."""

from PySide6.QtWidgets import QGridLayout

from app.engine.battle.handover import BattleResult
from app.engine.campaigns.fights.amending import Amended, Amendment, amend_result
from app.engine.errors import Refusal
from app.engine.warbands.records import Warband
from app.ui import theme
from app.ui.aftermath.short_form import SidePanel
from app.ui.desk import Desk
from app.ui.kit.buttons import Look, Segments
from app.ui.kit.forms import field, text_box
from app.ui.kit.labels import Label
from app.ui.kit.sheets import Sheet


class AmendSheet(Sheet):
    def __init__(self, desk: Desk, result: BattleResult) -> None:
        note = "What has been played since then stands. New injuries wait under After the battle."
        super().__init__(f"Amend: {result.setup.title}", note, width=980)
        self._desk, self._result = desk, result
        self._reason = self.first_focus = text_box(hint="It goes in the chronicle")
        self.body.addLayout(field("Reason", self._reason))
        self._panels, grid = list[SidePanel](), QGridLayout()
        for place, side in enumerate(result.sides):
            verdict = Segments(["Won", "Did not win"], side.warband not in result.winners)
            panel = SidePanel(
                desk.state, desk.state.get(Warband, side.warband), side.fielded, verdict
            )
            enemies = [m for other in result.sides if other is not side for m in other.fielded]
            for line in panel.rows:
                line.absent.hide()
                line.face(enemies)
                if blow := result.casualties.get(line.model.key):
                    line.show_takedown(blow)
            verdict.chosen.connect(lambda index, panel=panel: self._fared(panel, index))
            self._panels.append(panel)
            grid.addWidget(panel, *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        self.body.addLayout(grid)
        self.add_button("Amend the result", self._amend, Look.GREEN)

    def _fared(self, panel: SidePanel, verdict: int) -> None:
        others = [other for other in self._panels if other is not panel]
        if len(others) == 1 and not verdict:
            others[0].verdict.set_current(1)

    def _amend(self) -> None:
        rows, were = [row for panel in self._panels for row in panel.rows], self._result.casualties
        standing = {row.model.key for row in rows if not row.out.isChecked()}
        amendment = Amendment(
            winners=tuple(panel.warband for panel in self._panels if not panel.verdict.current),
            fell=tuple(row.takedown() for row in rows if row.out.isChecked()),
            stood=tuple(blow for key, blow in were.items() if key in standing),
        )
        details = self._result.id, amendment, self._reason.text()
        self._desk.act(amend_result, *details, then=self._amended, refused=self._refused)

    def _refused(self, refusal: Refusal) -> None:
        self.complain(refusal.reason)
        self._desk.toast.put_away()

    def _amended(self, amended: Amended) -> None:
        self.dismiss()
        if amended.stands:
            sheet = Sheet("The result is amended", "These were not taken back.", cancel="Close")
            for sentence in amended.stands:
                sheet.body.addWidget(Label(sentence, theme.body(17), wrap=True))
            self._desk.show_sheet(sheet)
