"""Ending a battle: who won, and who felled the models that nobody was credited with."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QGridLayout

from app.engine.aftermath.records import Aftermath
from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Condition
from app.engine.battle.view import BattleView, SideView
from app.engine.campaigns.fights.settling import end_battle
from app.engine.dice.questions import Option
from app.engine.wording import listed
from app.ui.asking import OptionButton
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.forms import drop_down, field, tick_box
from app.ui.kit.labels import Heading
from app.ui.kit.sheets import Sheet


def _standing(view: SideView) -> str:
    losses = f"{view.morale.lost:g} of {view.morale.fielded} out" if view.fighters else ""
    return " · ".join(filter(None, ("Routed" if view.side.routed else view.role, losses)))


class EndSheet(Sheet):
    def __init__(self, desk: Desk, view: BattleView) -> None:
        note = "Tick the winner. Allies may share a victory, and no tick is a draw."
        super().__init__("Who won?", note, width=680, cancel="Keep fighting")
        self._desk, self._battle = desk, view.battle.id
        self.winners: list[OptionButton] = []
        grid = QGridLayout()
        grid.setSpacing(6)
        for index, each in enumerate(view.sides):
            option = Option(each.side.warband, each.side.name, _standing(each))
            button = OptionButton(option, str(index + 1) if index < 9 else "", 310)
            button.setCheckable(True)
            button.setChecked(each.side.warband in (view.victors or ()))
            button.toggled.connect(self._name_outcome)
            grid.addWidget(button, *divmod(index, 2))
            self.winners.append(button)
        self.numbered = self.winners
        self.body.addLayout(grid)
        self.truce = tick_box("Everyone agreed to a truce")
        self.truce.toggled.connect(self._name_outcome)
        self.body.addWidget(self.truce)
        self.culprits: dict[str, QComboBox] = {}
        self._ask_for_culprits(view)
        self._end = self.add_button("", self._finish, Look.GREEN)
        self._name_outcome()

    def _ask_for_culprits(self, view: BattleView) -> None:
        models = [fighter for side in view.sides for fighter in side.fighters if fighter.took_part]
        grid = QGridLayout()
        for victim in models:
            heroes = [f for f in models if f.hero_card and f.warband != victim.warband]
            if victim.condition is Condition.OUT and not victim.taken_by and heroes:
                names = [(f.id, f"{f.name} ({view.side(f.warband).name})") for f in heroes]
                box = drop_down([("", "No hero"), *names])
                grid.addLayout(
                    field(f"Who felled {victim.name}?", box), *divmod(len(self.culprits), 2)
                )
                self.culprits[victim.id] = box
        if self.culprits:
            self.body.addWidget(Heading("Not yet credited", "a hero earns experience for each"))
            self.body.addLayout(grid)

    def _ticked(self) -> list[Option]:
        return [b.option for b in self.winners if b.isChecked() and not self.truce.isChecked()]

    def _name_outcome(self) -> None:
        for button in self.winners:
            button.setEnabled(not self.truce.isChecked())
        names = listed([option.label for option in self._ticked()])
        caption = "End in a truce" if self.truce.isChecked() else "End in a draw"
        if names:
            caption = f"Victory to {names}" if len(names) < 40 else "End in victory"
        self._end.set_caption(caption)
        self._end.updateGeometry()

    def _finish(self) -> None:
        credits = {victim: box.currentData() for victim, box in self.culprits.items()}
        action = partial(end_battle, truce=self.truce.isChecked(), credits=credits)
        winners = tuple(option.id for option in self._ticked())
        self._desk.act(action, self._battle, winners, then=self._ended)

    def _ended(self, result: BattleResult) -> None:
        self.dismiss()
        sequences = [s for s in self._desk.state.where(Aftermath, battle=result.id) if s.jobs]
        if sequences:
            self._desk.go("aftermath", sequences[0].warband)
        else:
            self._desk.go("campaign")
