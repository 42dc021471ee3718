"""What a fight's sheet does in either map campaign."""

from collections.abc import Callable
from functools import partial

from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import battle_for
from app.engine.battle.scenarios.catalogue import scenarios
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.ui import theme
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.labels import Label
from app.ui.kit.sheets import Sheet


def ask_scenario(play: Play) -> str:
    return play.choose("Which scenario?", [Option(each.id, each.name) for each in scenarios(play)])


class BaseFightSheet(Sheet):
    """Every action given to it takes the fight's id after the play."""

    def __init__(self, desk: Desk, fight_id: str, title: str, note: str = "") -> None:
        super().__init__(title, note, width=700, cancel="Close")
        self.desk, self.fight_id = desk, fight_id

    def warn(self, text: str) -> None:
        """Under the body's first card, which is the scenario's."""
        self.body.insertWidget(1, Label(text, theme.body(16), theme.WARNING, wrap=True))

    def settle(self, action: Callable[..., object], *details: object) -> None:
        self.desk.act(action, self.fight_id, *details, then=lambda _: self.dismiss())

    def amend(self, action: Callable[[Play, str], object], again: Callable[[], Sheet]) -> None:
        """Change the fight, and show a fresh sheet in place of this one."""
        self.desk.act(action, self.fight_id, then=lambda _: self.give_way_to(again()))

    def give_way_to(self, sheet: Sheet) -> None:
        self.dismiss()
        self.desk.show_sheet(sheet)

    def leave_for(self, screen: str, subject: str) -> None:
        self.dismiss()
        self.desk.go(screen, subject)

    def open_short_form(self, setup: BattleSetup) -> None:
        from app.ui.aftermath.short_form import ShortForm

        self.give_way_to(ShortForm(self.desk, setup))

    def add_battle_button(self, start: Callable[[Play, str], str], look: Look = Look.GREEN) -> None:
        """It starts the tracked battle, or leads back to the one that is under way."""
        to_battle = partial(self.leave_for, "battle")
        if battle := battle_for(self.desk.state, self.fight_id):
            self.add_button("Back to the battle", partial(to_battle, battle.id), look)
        else:
            begin = partial(self.desk.act, start, self.fight_id, then=to_battle)
            self.add_button("Start the battle", begin, look)
