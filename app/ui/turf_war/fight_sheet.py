"""One fight: what is played, and every way to settle it."""

from functools import partial

from app.engine.aftermath.progress import has_roster, injuries_pending, unfinished
from app.engine.battle.records import battle_for
from app.engine.campaigns.names import name_of, names_of
from app.engine.campaigns.turf_war import fights
from app.engine.campaigns.turf_war.battles import battle_setup, name_winners, start_fight
from app.engine.campaigns.turf_war.records import Fight
from app.engine.campaigns.turf_war.scenarios import street_note, table_in_words
from app.engine.city.records import City
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.roster import model_count
from app.ui.campaign.errands import Errand, ErrandSheet
from app.ui.campaign.fight_parts import scenario_card, side_cards
from app.ui.campaign.fight_sheet import BaseFightSheet, ask_scenario
from app.ui.desk import Desk
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import add, row
from app.ui.turf_war.faces import who_fights


class FightSheet(BaseFightSheet):
    def __init__(self, desk: Desk, fight_id: str) -> None:
        state = desk.state
        fight = self._fight = state.get(Fight, fight_id)
        self._has_models = any(model_count(state, each) for each in fight.warbands)
        setup = battle_setup(state, fight)
        super().__init__(desk, fight_id, setup.title, who_fights(state, fight))
        again = partial(FightSheet, desk, fight_id)
        change = Button("Change", partial(self.amend, _change, again), Look.ON_CARD, height=26)
        change.setEnabled(battle_for(state, fight_id) is None)
        rule = state.one(City).place(fight.street).reminder if street_note(state, fight) else ""
        others = [Button("A draw", partial(self.settle, _draw))]
        if len(fight.warbands) > 2:
            others.append(Button("A shared win", partial(self.settle, _share)))
        if any(has_roster(state, each) for each in fight.warbands):
            others.append(Button("Enter it with casualties", partial(self.open_short_form, setup)))
        others.append(Button("It was not played", self._not_played))
        roles = [(each, _role(fight, each)) for each in fight.warbands]
        table = "" if fight.scenario else table_in_words(state, fight)
        add(
            self.body,
            scenario_card(state, fight.scenario, "\n".join(filter(None, (table, rule))), change),
            Heading("Played without the tracker?" if self._has_models else "Who won?"),
            side_cards(state, roles, lambda winner: self.settle(name_winners, (winner,))),
            row(*others),
        )
        if fight.scenario:
            self._add_the_way_on(state)
        else:
            roll = partial(self.amend, fights.roll_for_fight, again)
            self.add_button("Roll the scenario", roll, Look.GREEN)

    def _add_the_way_on(self, state: State) -> None:
        sides = () if battle_for(state, self.fight_id) else self._fight.warbands
        hurt = [each for each in sides if injuries_pending(state, each)]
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
        obvious = battle_for(state, self.fight_id) or (self._has_models and not hurt)
        self.add_battle_button(start_fight, Look.GREEN if obvious else Look.PLAIN)
        if hurt:
            to_injuries = partial(self.leave_for, "aftermath", hurt[0])
            self.add_button("Roll the injuries", to_injuries, Look.GREEN)

    def _not_played(self) -> None:
        desk, fight = self.desk, self.fight_id
        errands = [
            Errand(
                "Award it",
                "One side takes the street, and the others lose their pins.",
                "gavel",
                lambda: desk.act(_award, fight),
            ),
            Errand(
                "Roll off",
                "The highest D6 wins as if it had fought.",
                "rolling-dices",
                lambda: desk.act(fights.roll_off_fight, fight),
            ),
            Errand(
                "Use a stand-in",
                "Someone else plays the absent player's warband.",
                "crossed-swords",
                lambda: desk.act(_stand_in, fight, then=partial(desk.go, "battle")),
            ),
        ]
        if not self._fight.carried:
            detail = "The turn goes on, and the street is frozen until the fight is played."
            carry = partial(desk.act, fights.carry_over, fight)
            errands.append(Errand("Carry it over", detail, "hourglass", carry))
        self.give_way_to(ErrandSheet("An unplayed fight", errands))


def _role(fight: Fight, warband: str) -> str:
    return ("Defends" if warband == fight.holder else "Attacks") if fight.holder else ""


def _sides(state: State, fight: str) -> list[Option]:
    return [Option(each, name_of(state, each)) for each in state.get(Fight, fight).warbands]


def _change(play: Play, fight: str) -> None:
    fights.choose_scenario(play, fight, ask_scenario(play))


def _draw(play: Play, fight: str) -> None:
    sides, prompt = _sides(play, fight), "Did anyone rout before the draw? They lose their pin."
    name_winners(play, fight, (), play.pick(prompt, sides) if len(sides) > 2 else ())


def _share(play: Play, fight: str) -> None:
    name_winners(play, fight, play.pick("Who won together?", _sides(play, fight), least=2))


def _award(play: Play, fight: str) -> None:
    fights.award_fight(play, fight, play.choose("Who is awarded the street?", _sides(play, fight)))


def _stand_in(play: Play, fight: str) -> str:
    absent = play.choose("Whose warband does a stand-in play?", _sides(play, fight))
    return start_fight(play, fight, stand_in_for=absent)
