"""One fight, and every way to settle it."""

from functools import partial

from app.engine.campaigns.fog_of_war import battles
from app.engine.campaigns.fog_of_war.ground import is_first_turn, is_npc
from app.engine.campaigns.fog_of_war.records import Fight, Stage
from app.engine.campaigns.fog_of_war.results import battle_setup
from app.engine.campaigns.fog_of_war.sight import SeenFight
from app.engine.campaigns.names import name_of
from app.engine.play import Play
from app.engine.warbands.ledger import gold
from app.engine.wording import listed
from app.ui.campaign.fight_parts import scenario_card, side_cards
from app.ui.campaign.fight_sheet import BaseFightSheet, ask_scenario
from app.ui.desk import Desk
from app.ui.fog_of_war.faces import who_fights
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import add, row

_STAKES: dict[Stage | None, str] = {
    Stage.FIRST_CHOICES: "Round one. The winner has its first choice. A loser tries its second.",
    Stage.SECOND_CHOICES: "Round two. The winner has the place. A loser tries its third choice.",
    Stage.THIRD_CHOICES: "Round three. The winner has the place. A loser goes to a settlement.",
    Stage.SETTLEMENTS: "The winner has the settlement. A loser moves on to another.",
}
_SMALL_CHANGE = 15
"""Gold that is not worth the green button."""


class FightSheet(BaseFightSheet):
    """It is for the whole table, so it does not say where the fight is."""

    def __init__(self, desk: Desk, seen: SeenFight) -> None:
        state = desk.state
        super().__init__(desk, seen.id, who_fights(state, seen), _STAKES.get(seen.stage, ""))
        fight, again = state.get(Fight, seen.id), partial(FightSheet, desk, seen)
        scenario = (
            Button(caption, partial(self.amend, action, again), Look.ON_CARD, height=26)
            for caption, action in (("Roll", battles.set_scenario), ("Choose", _choose))
        )
        setup = battle_setup(state, fight)
        others = [
            Button("Enter it with casualties", partial(self.open_short_form, setup)),
            Button("Settle it with dice", partial(self.settle, battles.settle_by_dice)),
            Button("A draw", partial(self.settle, battles.declare_winner, "")),
        ]
        if not is_first_turn(state):
            others.append(Button("A truce", partial(self.settle, battles.declare_truce)))
        roles = [(side, self._role(fight, side)) for side in fight.sides]
        add(
            self.body,
            scenario_card(state, fight.scenario, "", *scenario),
            Heading("Played without the tracker?"),
            side_cards(state, roles, partial(self.settle, battles.declare_winner)),
            row(*others),
        )
        npcs = battles.purses_to_spend(state, fight)
        rich = any(gold(state, npc) > _SMALL_CHANGE for npc in npcs)
        if npcs:
            purses = listed([f"{name_of(state, npc)} has {gold(state, npc)} gc" for npc in npcs])
            self.warn(f"{purses}. Whoever plays an NPC may spend its gold before the battle.")
            look = Look.GREEN if rich else Look.PLAIN
            self.add_button("Spend the gold", partial(self._outfit, npcs[0]), look)
        self.add_battle_button(battles.start_fight, Look.PLAIN if rich else Look.GREEN)

    def _role(self, fight: Fight, side: str) -> str:
        words = ["NPC"] * is_npc(self.desk.state, side)
        if fight.defender:
            words.append("Defends" if side == fight.defender else "Attacks")
        return " · ".join(words)

    def _outfit(self, npc: str) -> None:
        self.desk.act(
            battles.outfit_npcs, self.fight_id, then=lambda _: self.leave_for("aftermath", npc)
        )


def _choose(play: Play, fight: str) -> None:
    battles.set_scenario(play, fight, ask_scenario(play))
