"""The battle screen: the board, its keys, and what each of them does."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QStackedLayout

from app.engine.battle.deck import has_card
from app.engine.battle.effect import do_duty
from app.engine.battle.events import Drew
from app.engine.battle.fighters import add_damage, ask_for_culprit, likely_culprit, mark_fighter
from app.engine.battle.records import Battle, Condition, Fighter, Stage
from app.engine.battle.rounds import advance, name_next
from app.engine.battle.table import reinforce
from app.engine.battle.turns.cards import reshuffle_undrawn, spend_free_action
from app.engine.battle.view import BattleView, SideView, battle_view, only_cards_moved
from app.engine.campaigns.modes import mode_of
from app.engine.service.offers import Page
from app.engine.session import Notice
from app.engine.warbands.records import Warband
from app.ui.battle import choices
from app.ui.battle.board import Board
from app.ui.battle.end_sheet import EndSheet
from app.ui.battle.health_sheet import HealthSheet
from app.ui.battle.key_bar import Key, KeyBar
from app.ui.battle.model_sheet import model_sheet
from app.ui.battle.offer_sheet import Choice, OfferSheet
from app.ui.battle.pointing import ARROWS, neighbour
from app.ui.battle.set_up_sheets import NewBattleSheet, TableSheet
from app.ui.battle.tools import Tool, all_tools
from app.ui.battle.wishes import Wishes
from app.ui.desk import Desk
from app.ui.kit.layouts import column, holding
from app.ui.kit.panels import EmptyState
from app.ui.screen import NextStep, Screen


class BattleScreen(Screen):
    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self._view: BattleView | None = None
        self._only_cards_moved = False
        self._selected = self._hovered = self._last_felled = ""
        self._playing_on: set[tuple[str, object]] = set()
        wishes = Wishes(self)
        self.board, self._key_bar = Board(wishes), KeyBar()
        self._table = holding(column((self.board, 1), self._key_bar, gap=0))
        self._no_battle = EmptyState(
            "crossed-swords",
            "No battle is under way",
            "A fight on a campaign's map starts its own. For any other battle, press N.",
        )
        self._no_warbands = EmptyState(
            "crossed-swords", "Nobody to fight yet", "A battle needs at least two warbands."
        )
        self._pages = QStackedLayout(self)
        for page in (self._table, self._no_battle, self._no_warbands):
            self._pages.addWidget(page)
        self.setAccessibleName("Battle")
        self._grant(wishes)
        self._bind_keys()

    def _grant(self, wishes: Wishes) -> None:
        act = self.desk.act
        wishes.advance.connect(self._take_next_step)
        wishes.play_on.connect(self._play_on)
        wishes.see_table.connect(self._see_table)
        wishes.name_card.connect(self._name_card)
        wishes.spend_free_action.connect(self._spend)
        wishes.do_duty.connect(lambda duty: act(do_duty, duty))
        wishes.see_checklist.connect(self._see_checklist)
        wishes.point_at.connect(self._point_at)
        wishes.pick.connect(self._pick)
        wishes.mark.connect(self._mark)
        wishes.damage.connect(self._damage)
        wishes.see_model.connect(self._see_model)
        wishes.see_side.connect(self._see_side)
        wishes.add_warriors.connect(self._add_warriors)
        wishes.see_pool.connect(self._see_pool)
        wishes.see_effect.connect(self._see_effect)

    def _bind_keys(self) -> None:
        def aimed(run: Callable[..., object], *more: object) -> Callable[[], object]:
            return lambda: self._aim(lambda target: run(target, *more))

        self._keys = {
            key.key: key
            for key in (
                Key("K", "Knocked down", aimed(self._mark, Condition.KNOCKED_DOWN)),
                Key("S", "Stunned", aimed(self._mark, Condition.STUNNED)),
                Key("O", "Out of action", aimed(self._mark, Condition.OUT)),
                Key("U", "Stand up", aimed(self._mark, Condition.STANDING)),
                Key("W", "Damage", aimed(self._damage, 1), "Take a wound, or a damage point"),
                Key("H", "Heal", aimed(self._damage, -1), "Heal a wound, or a damage point"),
                Key(
                    "V",
                    "Health and Bravery",
                    self._see_health,
                    "Type Health and Bravery, in Wyrdcry",
                ),
                Key("M", "Model", aimed(self._see_model), "A model's rules, reserve and leaving"),
                Key("R", "Warband", self._choose_side, "A warband's rout, reserves and recruits"),
                Key("B", "Say who felled the last model out", self._credit),
                Key("F", "Spend a free action", self._spend),
                Key("L", "List what is still due", self._see_checklist),
                Key("P", "Play on when the battle seems over", self._play_on),
                Key("X", "Reshuffle the undrawn cards", self._reshuffle),
                Key("T", "Table", self._see_table, "Turn system, scenario, twist and hazards"),
                Key("E", "End battle", self._end),
                *(Key(t.key, t.label, partial(self._use, t), t.meaning) for t in all_tools()),
            )
        }
        self.bind("Space", "Draw a card, or take the next turn", self._take_next_step)
        self.describe_key("Return", "Do what is due next")
        self.describe_key("Arrows", "Choose a model; pointing at one does too")
        for key in self._keys.values():
            self.bind(key.key, key.meaning or key.label, partial(self._in_battle, key.run))
        self.bind("N", "Open another battle, or start one", self._see_battles)
        self.describe_key("1 to 9", "Open a table effect's card")
        for index in range(9):
            self.bind(
                str(index + 1), "", partial(self._in_battle, partial(self._see_effect, index))
            )

    def _in_battle(self, run: Callable[[], object]) -> None:
        if self._view:
            run()

    @property
    def view(self) -> BattleView:
        assert self._view is not None
        return self._view

    def refresh(self) -> None:
        state = self.desk.state
        battles = state.all(Battle)
        before, self._only_cards_moved = self._view if self._only_cards_moved else None, False
        if not battles:
            self._view = self.shown = None
            enough = len(state.all(Warband)) > 1
            self._pages.setCurrentWidget(self._no_battle if enough else self._no_warbands)
            return
        if state.find(Battle, self.subject) is None:
            self.subject = battles[-1].id
        view = battle_view(state, self.subject, before)
        if self._view and view.progress.active not in (
            "",
            self._view.progress.active,
            self._selected,
        ):
            self._selected = ""
        self._view, self.shown = view, Page(lane=view.battle.lane)
        self._pages.setCurrentWidget(self._table)
        self._show_board()
        marking = "WHOV" if view.battle.rules.system.counts_damage else "KSOU"
        tools = [tool.key for tool in all_tools() if tool.available(state, view.battle)]
        others = Key("N", f"Battles ({len(battles)})" if battles[1:] else "New", self._see_battles)
        self._key_bar.show_keys(
            [self._keys[key] for key in (*marking, "M", "R", *tools)],
            [others, self._keys["T"], self._keys["E"]],
        )

    def _show_board(self) -> None:
        self.board.show_view(self.view, self._pointed_at, over=self.over)

    def noticed(self, notice: Notice) -> None:
        self._only_cards_moved = only_cards_moved(notice.changed)
        battle = self.desk.state.find(Battle, self.subject)
        if not (notice.undone and notice.about(Drew) and battle) or battle.rules.real_cards:
            return
        text = f"Undone: {notice.label} Everyone has seen that card."
        self.desk.say(text, ("Reshuffle the undrawn cards (X)", self._reshuffle))

    def _reshuffle(self) -> None:
        if self.view.battle.rules.system.deals_cards:
            said = partial(self.desk.say, "The undrawn cards are reshuffled.")
            self.desk.act(reshuffle_undrawn, self.subject, then=lambda _: said())

    @property
    def _verdict(self) -> tuple[str, object]:
        return self.subject, (self.view.victors, self.view.last_round)

    @property
    def over(self) -> bool:
        """Whether the battle seems decided. What is still due as time runs out comes first."""
        view = self._view
        if view is None:
            return False
        ended = not view.due if view.time_is_up else view.victors is not None
        return ended and self._verdict not in self._playing_on

    def next_step(self) -> NextStep | None:
        if self._view is None:
            if mode_of(self.desk.state).has_map:
                return NextStep("To the map", partial(self.desk.go, "campaign"), "Space")
            if len(self.desk.state.all(Warband)) > 1:
                return NextStep("Start a battle", self._start_new, "Space")
            return NextStep("Add warbands", partial(self.desk.go, "roster"), "Space")
        view = self.view
        if self.over or (view.time_is_up and self._verdict not in self._playing_on):
            return NextStep("End battle", self._end, "Space")
        empty = [side for side in view.sides if not side.fighters]
        if empty and view.progress.stage is Stage.SET_UP:
            add = partial(self._add_warriors, empty[0].side.warband)
            return NextStep("Add warriors", add, "Space")
        if self._selected in view.playable and not view.progress.interrupted:
            name = self.desk.state.get(Fighter, self._selected).name
            verb = "Activate" if view.battle.rules.system.counts_damage else "Drew"
            return NextStep(f"{verb} {name}", partial(self._name_card, self._selected), "Space")
        return NextStep(view.next_move, partial(self.desk.act, advance, self.subject), "Space")

    def _take_next_step(self) -> None:
        if step := self.next_step():
            step.run()

    def _play_on(self) -> None:
        if self.over or self.view.time_is_up:
            self._playing_on.add(self._verdict)
            self._look_again()

    def _look_again(self) -> None:
        self._show_board()
        self.next_step_changed.emit()

    @property
    def _pointed_at(self) -> str:
        for id_ in (self._hovered, self._selected):
            if (fighter := self.desk.state.find(Fighter, id_)) and fighter.battle == self.subject:
                return id_
        return ""

    def _aim(self, run: Callable[[str], object]) -> None:
        if target := self._pointed_at or self.view.progress.active:
            run(target)
        else:
            self.desk.say("Point at a model first, or choose one with the arrow keys.")

    def _point_at(self, fighter: str) -> None:
        self._hovered = fighter
        self._in_battle(self._show_board)

    def _pick(self, fighter: str) -> None:
        self._selected = fighter
        rules, stage = self.view.battle.rules, self.view.progress.stage
        opens_round = (
            rules.system.deals_cards and rules.real_cards and stage in (Stage.SET_UP, Stage.CLOSING)
        )
        if fighter in self.view.playable or (
            opens_round and has_card(self.desk.state.get(Fighter, fighter))
        ):
            self._name_card(fighter)
        else:
            self._look_again()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._view is None:
            super().keyPressEvent(event)
        elif event.key() in ARROWS:
            start = self._pointed_at or self.view.progress.active
            self._selected, self._hovered = neighbour(self.board, start, Qt.Key(event.key())), ""
            self._look_again()
            self.board.bring_into_sight(self._selected)
            if fighter := self.desk.state.find(Fighter, self._selected):
                self.setAccessibleDescription(f"{fighter.name}, {fighter.condition}")
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.view.due:
            self.desk.act(do_duty, self.view.due[0].id)
        elif event.key() == Qt.Key.Key_Escape:
            self._selected = ""
            self._look_again()
        else:
            super().keyPressEvent(event)

    def _name_card(self, card: str) -> None:
        self.desk.act(name_next, self.subject, card)

    def _spend(self, holder: str = "") -> None:
        self.desk.act(spend_free_action, self.subject, holder)

    def _mark(self, id_: str, condition: Condition) -> None:
        by = likely_culprit(self.desk.state, self.desk.state.get(Fighter, id_))
        self.desk.act(mark_fighter, id_, condition, by, then=lambda _: self._offer_credit(id_))

    def _damage(self, id_: str, points: int) -> None:
        by = likely_culprit(self.desk.state, self.desk.state.get(Fighter, id_))
        self.desk.act(add_damage, id_, points, by, then=lambda _: self._offer_credit(id_))

    def _offer_credit(self, id_: str) -> None:
        victim = self.desk.state.get(Fighter, id_)
        if victim.condition is Condition.OUT:
            self._last_felled = id_
            text, caption = f"{victim.name} is out of action.", "Who did it? (B)"
            if culprit := self.desk.state.find(Fighter, victim.taken_by):
                text = f"{culprit.name} puts {victim.name} out of action."
                caption = "Someone else (B)"
            self.desk.say(text, (caption, self._credit))

    def _credit(self) -> None:
        for id_ in (self._pointed_at, self._last_felled):
            victim = self.desk.state.find(Fighter, id_)
            if victim and victim.condition is Condition.OUT and victim.battle == self.subject:
                self.desk.act(ask_for_culprit, id_)
                return
        self.desk.say("Point at a model that is out of action first.")

    def _side(self, warband: str) -> SideView:
        return next(side for side in self.view.sides if side.side.warband == warband)

    def _see_model(self, id_: str) -> None:
        fighter = self.desk.state.get(Fighter, id_)
        self.desk.show_sheet(model_sheet(self.desk, self.view, fighter))

    def _see_health(self) -> None:
        if self.view.battle.rules.system.counts_damage:
            self.desk.show_sheet(HealthSheet(self.desk, self.view, self._pointed_at))

    def _choose_side(self) -> None:
        sides = [each.side for each in self.view.sides]
        offered = [Choice(side.name, partial(self._see_side, side.warband)) for side in sides]
        self.desk.show_sheet(OfferSheet("Which warband?", "", offered))

    def _see_side(self, warband: str) -> None:
        self.desk.show_sheet(choices.side_sheet(self.desk, self.view, self._side(warband)))

    def _see_pool(self, warband: str) -> None:
        self.desk.show_sheet(choices.pool_sheet(self.desk, self.view, self._side(warband)))

    def _add_warriors(self, warband: str) -> None:
        side = self._side(warband)
        if side.unmustered:
            self.desk.act(reinforce, self.subject, warband)
        else:
            choices.add_warriors(self.desk, self.view, side)

    def _see_effect(self, index: int) -> None:
        for card in self.view.effects[index : index + 1]:
            if len(card.offers) == 1 and card.offers[0].tool:
                choices.accept_offer(self.desk, self.subject, card.offers[0], self._pointed_at)
            else:
                sheet = choices.effect_sheet(self.desk, self.subject, card, self._pointed_at)
                self.desk.show_sheet(sheet)

    def _see_checklist(self) -> None:
        self.desk.show_sheet(choices.checklist_sheet(self.desk, self.view))

    def _use(self, tool: Tool) -> None:
        if tool.available(self.desk.state, self.view.battle):
            tool.open(self.desk, self.subject, self._pointed_at)

    def _see_table(self) -> None:
        self.desk.show_sheet(TableSheet(self.desk, self.view.battle))

    def _see_battles(self) -> None:
        if len(self.desk.state.all(Battle)) > 1:
            self.desk.show_sheet(choices.battles_sheet(self.desk, self.subject, self._start_new))
        elif len(self.desk.state.all(Warband)) > 1:
            self._start_new()

    def _start_new(self) -> None:
        self.desk.show_sheet(NewBattleSheet(self.desk))

    def _end(self) -> None:
        self.desk.show_sheet(EndSheet(self.desk, self.view))


def create(desk: Desk) -> Screen:
    return BattleScreen(desk)
