"""A fight's sheet, with every way to settle it. A map campaign adds what its ground brings."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout

from app.engine.aftermath.progress import has_roster
from app.engine.battle.records import battle_for
from app.engine.battle.scenarios.catalogue import scenario_names
from app.engine.campaigns.fights import settling, starting
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.rules import battle_setup, rules_of, side_options
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.service.aftermath.results import short_form_page
from app.ui import theme
from app.ui.campaign.errands import Errand, ErrandSheet
from app.ui.campaign.fight_parts import scenario_card, side_cards
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, column, row
from app.ui.kit.sheets import Sheet


def choose_scenario(play: Play, fight: str) -> None:
    options = [Option(*each) for each in scenario_names(play)]
    starting.set_scenario(play, fight, play.choose("Which scenario?", options))


class BaseFightSheet(Sheet):
    """Every action given to it takes the fight's id after the play."""

    def __init__(self, desk: Desk, fight_id: str, title: str, note: str = "") -> None:
        super().__init__(title, note, width=700, cancel="Close")
        self.desk, self.fight = desk, desk.state.get(Fight, fight_id)

    def warn(self, text: str) -> None:
        """Under the body's first card, which is the scenario's."""
        self.body.insertWidget(1, Label(text, theme.body(16), theme.WARNING, wrap=True))

    def settle(self, action: Callable[..., object], *details: object) -> None:
        self.desk.act(action, self.fight.id, *details, then=lambda _: self.dismiss())

    def change(self, action: Callable[[Play, str], object], again: Callable[[], Sheet]) -> None:
        """Change the fight, and show a fresh sheet in place of this one."""
        self.desk.act(action, self.fight.id, then=lambda _: self.give_way_to(again()))

    def give_way_to(self, sheet: Sheet) -> None:
        self.dismiss()
        self.desk.show_sheet(sheet)

    def leave_for(self, screen: str, subject: str) -> None:
        self.dismiss()
        self.desk.go(screen, subject)

    def role(self, side: str) -> str:
        defender = self.fight.defender
        return ("Defends" if side == defender else "Attacks") if defender else ""

    def scenario_buttons(self, again: Callable[[], Sheet]) -> list[Button]:
        return [
            Button(caption, partial(self.change, action, again), Look.ON_CARD, height=26)
            for caption, action in (("Roll", starting.set_scenario), ("Choose", choose_scenario))
        ]

    def ways_to_settle(self) -> QLayout:
        state, fight = self.desk.state, self.fight
        played = [Button("A draw", partial(self.settle, settling.enter_result, ()))]
        if len(fight.sides) > 2:
            played.append(Button("A shared win", partial(self.settle, _share)))
        if any(has_roster(state, side) for side in fight.sides):
            played.append(Button("Enter it with casualties", self._open_short_form))
        unplayed = [Button("Settle it with dice", partial(self.settle, settling.settle_by_dice))]
        if not rules_of(state, fight).reason_against_truce(state):
            unplayed.append(Button("A truce", partial(self.settle, settling.declare_truce)))
        unplayed.append(Button("It was not played", self._not_played))
        roles = [(side, self.role(side)) for side in fight.sides]
        cards = side_cards(state, roles, lambda side: self.settle(settling.enter_result, (side,)))
        return column(cards, row(*played), row(*unplayed))

    def _open_short_form(self) -> None:
        self.dismiss()
        self.desk.open(short_form_page(self.fight.id))

    def _not_played(self) -> None:
        act, id_ = self.desk.act, self.fight.id
        errands = [
            Errand(
                "Award it", "One side wins without a battle.", "gavel", partial(act, _award, id_)
            ),
            Errand(
                "Roll off",
                "The highest D6 wins without a battle.",
                "rolling-dices",
                partial(act, settling.roll_off_fight, id_),
            ),
            Errand(
                "Use a stand-in",
                "Someone else plays the absent player's warband.",
                "crossed-swords",
                partial(act, _stand_in, id_, then=partial(self.desk.go, "battle")),
            ),
        ]
        if not self.fight.carried:
            detail = "The campaign goes on, and any ground at stake is frozen until it is played."
            carry = partial(act, starting.carry_over, id_)
            errands.append(Errand("Carry it over", detail, "hourglass", carry))
        if self.fight.friendly:
            drop = partial(act, starting.call_off_fight, id_)
            errands.append(Errand("Call it off", "It counts for nothing.", "flying-flag", drop))
        self.give_way_to(ErrandSheet("An unplayed fight", errands))

    def add_battle_button(self, look: Look = Look.GREEN) -> None:
        """It starts the tracked battle, or leads back to the one that is under way."""
        to_battle = partial(self.leave_for, "battle")
        if battle := battle_for(self.desk.state, self.fight.id):
            self.add_button("Back to the battle", partial(to_battle, battle.id), look)
        else:
            begin = partial(self.desk.act, starting.start_fight, self.fight.id, then=to_battle)
            self.add_button("Start the battle", begin, look)


class FriendlySheet(BaseFightSheet):
    """A friendly, or a league game."""

    def __init__(self, desk: Desk, fight_id: str) -> None:
        state, fight = desk.state, desk.state.get(Fight, fight_id)
        super().__init__(desk, fight_id, battle_setup(state, fight).title)
        buttons = self.scenario_buttons(partial(FriendlySheet, desk, fight_id))
        add(
            self.body,
            scenario_card(state, fight.scenario, "", *buttons),
            Heading("Played without the tracker?"),
            self.ways_to_settle(),
        )
        self.add_battle_button()


def _sides(play: Play, fight: str) -> list[Option]:
    return side_options(play, play.get(Fight, fight).sides)


def _share(play: Play, fight: str) -> None:
    winners = play.pick("Who won together?", _sides(play, fight), least=2)
    settling.enter_result(play, fight, winners)


def _award(play: Play, fight: str) -> None:
    settling.award_fight(play, fight, play.choose("Who is awarded the fight?", _sides(play, fight)))


def _stand_in(play: Play, fight: str) -> str:
    absent = play.choose("Whose warband does a stand-in play?", _sides(play, fight))
    return starting.start_fight(play, fight, absent)
