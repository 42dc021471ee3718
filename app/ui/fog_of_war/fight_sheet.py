"""One fight, and every way to settle it."""

from collections.abc import Callable
from functools import partial

from app.engine.battle.records import battle_for
from app.engine.battle.scenarios.catalogue import scenarios
from app.engine.campaigns.fog_of_war import battles
from app.engine.campaigns.fog_of_war.ground import is_first_turn, is_npc, name_of
from app.engine.campaigns.fog_of_war.records import Fight
from app.engine.campaigns.fog_of_war.results import battle_setup
from app.engine.campaigns.fog_of_war.sight import SeenFight
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.warbands.ledger import gold
from app.engine.wording import listed
from app.ui import theme
from app.ui.campaign.fight_parts import scenario_card, side_cards
from app.ui.desk import Desk
from app.ui.fog_of_war.faces import who_fights
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading, Label
from app.ui.kit.layouts import add, row
from app.ui.kit.sheets import Sheet


class FightSheet(Sheet):
    """It is for the whole table, so it does not say where the fight is."""

    def __init__(self, desk: Desk, seen: SeenFight) -> None:
        state = desk.state
        super().__init__(who_fights(state, seen), width=700, cancel="Close")
        self._desk, self._seen = desk, seen
        fight = self._fight = state.get(Fight, seen.id)
        roll = Button(
            "Roll", partial(self._scenario, battles.set_scenario), Look.ON_CARD, height=26
        )
        choose = Button("Choose", partial(self._scenario, _choose), Look.ON_CARD, height=26)
        others = [
            Button("Enter it with casualties", self._short_form),
            Button("Settle it with dice", partial(self._settle, battles.settle_by_dice)),
            Button("A draw", partial(self._settle, battles.declare_winner, "")),
        ]
        if not is_first_turn(state):
            others.append(Button("A truce", partial(self._settle, battles.declare_truce)))
        roles = [(side, self._role(side)) for side in fight.sides]
        add(
            self.body,
            scenario_card(state, fight.scenario, "", roll, choose),
            Heading("Played without the tracker?"),
            side_cards(state, roles, partial(self._settle, battles.declare_winner)),
            row(*others),
        )
        self._add_the_way_on()

    def _add_the_way_on(self) -> None:
        state = self._desk.state
        if battle := battle_for(state, self._fight.id):
            self.add_button("Back to the battle", partial(self._to_battle, battle.id), Look.GREEN)
        elif npcs := battles.purses_to_spend(state, self._fight):
            purses = listed([f"{name_of(state, npc)} has {gold(state, npc)} gc" for npc in npcs])
            note = f"{purses}. Whoever plays an NPC may spend its gold before the battle."
            self.body.insertWidget(1, Label(note, theme.body(16), theme.WARNING, wrap=True))
            self.add_button("Start the battle", self._start)
            self.add_button("Spend the gold", partial(self._outfit, npcs[0]), Look.GREEN)
        else:
            self.add_button("Start the battle", self._start, Look.GREEN)

    def _role(self, side: str) -> str:
        defender = self._fight.defender
        role = ("defends" if side == defender else "attacks") if defender else "contests it"
        return f"NPC, {role}" if is_npc(self._desk.state, side) else role.capitalize()

    def _settle(self, action: Callable[..., object], *details: object) -> None:
        self._desk.act(action, self._fight.id, *details, then=lambda _: self.dismiss())

    def _scenario(self, action: Callable[[Play, str], object]) -> None:
        def reopen(_: object) -> None:
            self.dismiss()
            self._desk.show_sheet(FightSheet(self._desk, self._seen))

        self._desk.act(action, self._fight.id, then=reopen)

    def _outfit(self, npc: str) -> None:
        def to_market(_: object) -> None:
            self.dismiss()
            self._desk.go("aftermath", npc)

        self._desk.act(battles.outfit_npcs, self._fight.id, then=to_market)

    def _short_form(self) -> None:
        from app.ui.aftermath.short_form import ShortForm

        self.dismiss()
        self._desk.show_sheet(ShortForm(self._desk, battle_setup(self._desk.state, self._fight)))

    def _start(self) -> None:
        self._desk.act(battles.start_fight, self._fight.id, then=self._to_battle)

    def _to_battle(self, battle: str) -> None:
        self.dismiss()
        self._desk.go("battle", battle)


def _choose(play: Play, fight: str) -> None:
    options = [Option(each.id, each.name) for each in scenarios(play)]
    battles.set_scenario(play, fight, play.choose("Which scenario?", options))
