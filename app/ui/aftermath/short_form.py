"""The short form for a battle that was played without the tracker. Any screen can open it."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGridLayout, QWidget

from app.engine.aftermath.progress import on_view
from app.engine.aftermath.short_form import BattleReport, models_of
from app.engine.battle.alliances.levels import Level
from app.engine.battle.handover import BattleResult, BattleSetup, ModelRef, Takedown
from app.engine.battle.scenarios.catalogue import scenario_names
from app.engine.campaigns.fights.settling import report_battle
from app.engine.content.flags import Flag
from app.engine.state import State
from app.engine.warbands.profiles import flags_of
from app.engine.warbands.records import Warband, Warrior
from app.engine.wording import listed
from app.ui import theme
from app.ui.desk import Desk
from app.ui.icons import draw_icon
from app.ui.kit import brushwork as brush
from app.ui.kit.buttons import Button, Look, Pressable, Segments
from app.ui.kit.forms import drop_down, field, text_box, tick_box
from app.ui.kit.labels import Label, Line
from app.ui.kit.layouts import column, holding, row
from app.ui.kit.panels import Panel, Shield
from app.ui.kit.sheets import Sheet

_WON, _HELD, _ROUTED = range(3)


class _ModelButton(Pressable):
    def __init__(self, model: ModelRef, type_name: str) -> None:
        super().__init__(model.name)
        self._type_name = type_name
        self.setCheckable(True)
        self.setFixedHeight(28)
        self.setAccessibleDescription("Checked if out of action")

    def paint(self, painter: QPainter, box: QRectF) -> None:
        out = self.isChecked()
        fill = theme.tint(theme.BLOOD, 0.35) if out else theme.RAISED
        brush.draw_box(painter, box, fill, theme.BLOOD if out else None, radius=4)
        ink = theme.BLOOD_ON_DARK if out else theme.EDGE
        draw_icon(painter, "skull-crossed-bones", QRectF(6, 5, 18, 18), ink)
        words = box.adjusted(31, 0, -8, 0)
        brush.draw_text(painter, words, self.caption, theme.bold(16), smallest=13)
        words.setLeft(words.left() + brush.text_width(self.caption, theme.bold(16)) + 10)
        if not out and words.width() > 40:
            brush.draw_text(
                painter, words, self._type_name, theme.body(14), theme.MUTED, brush.RIGHT
            )


class _ModelRow(QWidget):
    def __init__(self, state: State, model: ModelRef) -> None:
        super().__init__()
        warrior = state.find(Warrior, model.warrior)
        self.model, self._enemies = model, list[ModelRef]()
        self.out = _ModelButton(model, warrior.type_name if warrior else "")
        self._by = drop_down([("", "by someone unknown")])
        self._by.setAccessibleName(f"Who felled {model.name}")
        self._by.setFixedHeight(28)
        self.absent = tick_box("Old wound: sat out")
        self.setLayout(row((self.out, 1), (self._by, 1), self.absent, gap=6))
        self._by.hide()
        self.absent.setVisible(bool(warrior and Flag.OLD_BATTLE_WOUND in flags_of(state, warrior)))
        self.out.toggled.connect(self._by.setVisible)
        self.out.toggled.connect(self.absent.setDisabled)
        self.absent.toggled.connect(self.out.setDisabled)

    def face(self, enemies: list[ModelRef]) -> None:
        by, self._enemies = self.takedown().by, enemies
        self._by.clear()
        self._by.addItems(["by someone unknown", *(f"by {enemy.name}" for enemy in enemies)])
        self._by.setCurrentIndex(enemies.index(by) + 1 if by in enemies else 0)

    def show_takedown(self, blow: Takedown) -> None:
        """Its killer may be a friend, or a creature of no warband."""
        self.out.setChecked(True)
        if blow.by:
            self.face([blow.by, *(enemy for enemy in self._enemies if enemy.key != blow.by.key)])
            self._by.setCurrentIndex(1)

    def takedown(self) -> Takedown:
        place = self._by.currentIndex()
        return Takedown(victim=self.model, by=self._enemies[place - 1] if place > 0 else None)


class SidePanel(Panel):
    def __init__(
        self, state: State, band: Warband, models: Sequence[ModelRef], verdict: Segments
    ) -> None:
        self.warband = band.id
        self.rows = [_ModelRow(state, m) for m in models]
        self.verdict = verdict
        self.verdict.setAccessibleName(f"How {band.name} fared")
        head = row(Shield(band.colour, band.emblem, 34), (Line(band.name, theme.names(22)), 1))
        advice = (
            "Click those who went out of action." if self.rows else "It has no warriors listed."
        )
        hint = Label(advice, theme.body(14), theme.MUTED)
        self.ally = drop_down([])
        self.ally.setAccessibleName(f"The ally of {band.name}")
        self.ally.hide()
        layout = column(head, self.verdict, self.ally, 2, hint, *self.rows, None, gap=3, margin=10)
        super().__init__(layout, theme.INK)
        self.setAccessibleName(band.name)


class ShortForm(Sheet):
    """With a set-up, its sides are fixed; without one, the players pick them.

    Afterwards it calls `then`, or else opens the post-battle sequence if there is one.
    """

    def __init__(
        self,
        desk: Desk,
        setup: BattleSetup | None = None,
        then: Callable[[BattleResult], object] | None = None,
    ) -> None:
        super().__init__(setup.title if setup else "Record a battle", width=980)
        self._desk, self._then = desk, then
        bands = desk.state.all(Warband)
        self._setup = setup or BattleSetup(title="", sides=tuple(band.id for band in bands[:2]))
        self._title = text_box(self._setup.title, "Named after its sides, if left empty")
        known = scenario_names(desk.state)
        self._scenario = drop_down([("", "None"), *known], self._setup.scenario)
        self._story = text_box(hint="A line for the chronicle, if you like")
        self._alliance = drop_down(
            [("", "As the table says"), *((e.value, e.label) for e in Level)]
        )
        self._allied = holding(field("The alliance", self._alliance))
        fields = [] if setup else [(field("Name of the battle", self._title), 2)]
        fields += [(field("Scenario", self._scenario), 2), (field("The story", self._story), 3)]
        self.body.addLayout(row(*fields, (self._allied, 2)))
        self._allied.hide()
        if setup is None and len(bands) > 2:
            self.body.addLayout(self._side_chooser(bands))
        self._outcome = Line("", theme.bold(17), theme.GOLD)
        self.buttons.insertWidget(0, self._outcome, 9)
        self._panels: list[SidePanel] = []
        self._made: dict[str, SidePanel] = {}
        self._grid = QGridLayout()
        self.body.addLayout(self._grid)
        self._show_sides()
        self.add_button("Record the result", self._record, Look.GREEN)

    def _side_chooser(self, bands: tuple[Warband, ...]) -> QGridLayout:
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, band in enumerate(bands):
            button = Button(band.name, partial(self._toggle, band.id), icon=band.emblem, height=28)
            button.setCheckable(True)
            button.setChecked(band.id in self._setup.sides)
            grid.addWidget(button, *divmod(place, 4))
        return grid

    def _toggle(self, warband: str) -> None:
        sides = self._setup.sides
        sides = tuple(s for s in sides if s != warband) if warband in sides else (*sides, warband)
        self._setup = self._setup.but(sides=sides)
        self._show_sides()

    def _show_sides(self) -> None:
        state = self._desk.state
        for panel in self._panels:
            self._grid.removeWidget(panel)
            panel.hide()
        for side in self._setup.sides:
            if side not in self._made:
                models = models_of(state, side, self._setup.absent)
                verdict = Segments(["Won", "Did not win", "Routed"], _HELD)
                panel = self._made[side] = SidePanel(
                    state, state.get(Warband, side), models, verdict
                )
                panel.ally.activated.connect(self._sum_up)
                panel.verdict.chosen.connect(partial(self._fared, panel))
        self._panels = [self._made[side] for side in self._setup.sides]
        for place, panel in enumerate(self._panels):
            self._grid.addWidget(panel, *divmod(place, 2))
            self._grid.setColumnStretch(place % 2, 1)
            panel.show()
            enemies = [r.model for other in self._panels if other is not panel for r in other.rows]
            panel.ally.clear()
            panel.ally.addItem("Ended with no ally, or with its fellow winners", "")
            for other in (side for side in self._setup.sides if side != panel.warband):
                panel.ally.addItem(f"Ended allied with {state.get(Warband, other).name}", other)
            panel.ally.setVisible(len(self._panels) > 2)
            for line in panel.rows:
                line.face(enemies)
        self._sum_up()

    def _fared(self, panel: SidePanel, verdict: int) -> None:
        """Between two sides, one's rout is the other's win."""
        others = [other for other in self._panels if other is not panel]
        if len(others) == 1 and verdict == _ROUTED and others[0].verdict.current == _HELD:
            others[0].verdict.set_current(_WON)
        elif len(others) == 1 and verdict == others[0].verdict.current == _WON:
            others[0].verdict.set_current(_HELD)
        self._sum_up()

    def _sum_up(self) -> None:
        winners = [self._desk.state.get(Warband, id_).name for id_ in self._with(_WON)]
        self._allied.setVisible(len(winners) > 1 or bool(self._allies()))
        self._outcome.setText(f"Won by {listed(winners)}" if winners else "Nobody won: a draw")

    def _allies(self) -> tuple[tuple[str, str], ...]:
        pairs = ((panel.warband, panel.ally.currentData()) for panel in self._panels)
        return tuple(pair for pair in pairs if pair[1])

    def _with(self, verdict: int) -> tuple[str, ...]:
        return tuple(panel.warband for panel in self._panels if panel.verdict.current == verdict)

    def _record(self) -> None:
        rows = [row for panel in self._panels for row in panel.rows]
        report = BattleReport(
            setup=self._setup.but(title=self._title.text(), scenario=self._scenario.currentData()),
            winners=self._with(_WON),
            routed=self._with(_ROUTED),
            takedowns=tuple(row.takedown() for row in rows if row.out.isChecked()),
            absent=tuple(row.model for row in rows if row.absent.isChecked()),
            allies=self._allies(),
            alliance=self._alliance.currentData(),
            story=self._story.text(),
        )
        self._desk.act(report_battle, report, then=self._recorded)

    def _recorded(self, result: BattleResult) -> None:
        self.dismiss()
        if self._then:
            self._then(result)
        elif on_view(self._desk.state, battle=result.id):
            self._desk.go("aftermath", result.id)
