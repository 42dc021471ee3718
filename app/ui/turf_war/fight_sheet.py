"""The fight for one street."""

from functools import partial

from app.engine.aftermath.progress import unfinished
from app.engine.battle.records import battle_for
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.starting import injured_sides, set_scenario
from app.engine.campaigns.names import names_of
from app.engine.campaigns.turf_war.scenarios import street_note, table_in_words
from app.engine.city.records import City
from app.engine.state import State
from app.engine.warbands.roster import model_count
from app.ui.campaign.fight_parts import scenario_card
from app.ui.campaign.fight_sheet import BaseFightSheet, choose_scenario
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import add
from app.ui.turf_war.faces import who_fights


class FightSheet(BaseFightSheet):
    def __init__(self, desk: Desk, fight_id: str) -> None:
        state, fight = desk.state, desk.state.get(Fight, fight_id)
        self._has_models = any(model_count(state, each) for each in fight.sides)
        super().__init__(desk, fight_id, battle_setup(state, fight).title, who_fights(state, fight))
        again = partial(FightSheet, desk, fight_id)
        choose = partial(self.change, choose_scenario, again)
        change = Button("Change", choose, Look.ON_CARD, height=26)
        change.setEnabled(battle_for(state, fight_id) is None)
        rule = state.one(City).place(fight.place).reminder if street_note(state, fight) else ""
        table = "" if fight.scenario else table_in_words(state, fight)
        add(
            self.body,
            scenario_card(state, fight.scenario, "\n".join(filter(None, (table, rule))), change),
            Heading("Played without the tracker?" if self._has_models else "Who won?"),
            self.ways_to_settle(),
        )
        if fight.scenario:
            self._add_the_way_on(state)
        else:
            roll = partial(self.change, set_scenario, again)
            self.add_button("Roll the scenario", roll, Look.GREEN)

    def _add_the_way_on(self, state: State) -> None:
        begun = battle_for(state, self.fight.id)
        sides, hurt = ((), ()) if begun else (self.fight.sides, injured_sides(state, self.fight))
        trading = [each for each in sides if any(not s.battle for s in unfinished(state, each))]
        if hurt:
            self.warn(
                f"Roll the injuries of {names_of(state, hurt)} first: some may miss this fight."
            )
        elif trading:
            self.warn(
                f"Trade is still open for {names_of(state, trading)}, and closes with this fight."
            )
            self.add_button("Trade first", partial(self.leave_for, "aftermath", trading[0]))
        obvious = begun or (self._has_models and not hurt)
        self.add_battle_button(Look.GREEN if obvious else Look.PLAIN)
        if hurt:
            to_injuries = partial(self.leave_for, "aftermath", hurt[0])
            self.add_button("Roll the injuries", to_injuries, Look.GREEN)
