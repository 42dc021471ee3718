"""One fight, and every way to settle it."""

from functools import partial

from app.engine.campaigns.fog_of_war import battles
from app.engine.campaigns.fog_of_war.ground import is_npc
from app.engine.campaigns.fog_of_war.records import Stage
from app.engine.campaigns.fog_of_war.sight import SeenFight
from app.engine.campaigns.names import name_of
from app.engine.warbands.ledger import gold
from app.engine.wording import listed
from app.ui.campaign.fight_parts import scenario_card
from app.ui.campaign.fight_sheet import BaseFightSheet
from app.ui.desk import Desk
from app.ui.fog_of_war.faces import who_fights
from app.ui.kit.buttons import Look
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import add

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
        fight, buttons = self.fight, self.scenario_buttons(partial(FightSheet, desk, seen))
        add(
            self.body,
            scenario_card(state, fight.scenario, "", *buttons),
            Heading("Played without the tracker?"),
            self.ways_to_settle(),
        )
        npcs = battles.purses_to_spend(state, fight)
        rich = any(gold(state, npc) > _SMALL_CHANGE for npc in npcs)
        if npcs:
            purses = listed([f"{name_of(state, npc)} has {gold(state, npc)} gc" for npc in npcs])
            self.warn(f"{purses}. Whoever plays an NPC may spend its gold before the battle.")
            look = Look.GREEN if rich else Look.PLAIN
            self.add_button("Spend the gold", partial(self._outfit, npcs[0]), look)
        self.add_battle_button(Look.PLAIN if rich else Look.GREEN)

    def role(self, side: str) -> str:
        words = "NPC" * is_npc(self.desk.state, side), super().role(side)
        return " · ".join(filter(None, words))

    def _outfit(self, npc: str) -> None:
        self.desk.act(
            battles.outfit_npcs, self.fight.id, then=lambda _: self.leave_for("aftermath", npc)
        )
