"""One fight: what is played, and every way to settle it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from app.engine.aftermath.progress import unfinished
from app.engine.battle.records import battle_for
from app.engine.battle.scenarios.catalogue import find_scenario, scenarios
from app.engine.campaigns.turf_war import fights
from app.engine.campaigns.turf_war.battles import (
    battle_setup,
    name_winners,
    start_fight,
)
from app.engine.campaigns.turf_war.records import Fight
from app.engine.campaigns.turf_war.scenarios import street_note
from app.engine.campaigns.turf_war.streets import name_of
from app.engine.city.records import City
from app.engine.dice.questions import Option
from app.engine.play import Play
from app.engine.state import State
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import rating
from app.engine.wording import listed
from app.ui import theme
from app.ui.campaign.errands import Errand, ErrandSheet
from app.ui.desk import Desk
from app.ui.kit.brushwork import CENTRE
from app.ui.kit.buttons import Button, Look
from app.ui.kit.labels import Heading, Label, Line
from app.ui.kit.layouts import add, column, row
from app.ui.kit.panels import Medallion, Panel, Parchment, Shield
from app.ui.kit.sheets import Sheet
from app.ui.turf_war.faces import who_fights

_ACROSS = 4


def _still_trading(state: State, warband: str) -> bool:
    return any(not sequence.battle for sequence in unfinished(state, warband))


class FightSheet(Sheet):
    def __init__(self, desk: Desk, fight: Fight) -> None:
        state = desk.state
        title = battle_setup(state, fight).title
        super().__init__(title, who_fights(state, fight), width=680, cancel="Close")
        self._desk, self._fight = desk, fight
        sides = QGridLayout()
        sides.setSpacing(8)
        for index, warband in enumerate(fight.warbands):
            sides.addWidget(self._side(warband), index // _ACROSS, index % _ACROSS)
            sides.setColumnStretch(index % _ACROSS, 1)
        others = [Button("A draw", partial(self._settle, self._draw))]
        if len(fight.warbands) > 2:
            others.append(Button("A shared win", partial(self._settle, self._share)))
        if any(state.get(Warband, each).list_id for each in fight.warbands):
            others.append(Button("Enter it with casualties", self._short_form))
        others.append(Button("It was not played", self._not_played))
        add(
            self.body,
            self._scenario(state),
            Heading("Played without the tracker?"),
            sides,
            row(*others),
        )
        if trading := [name_of(state, w) for w in fight.warbands if _still_trading(state, w)]:
            note = f"Trade is still open for {listed(trading)}, and closes with this fight."
            self.body.insertWidget(1, Label(note, theme.body(15), theme.WARNING, wrap=True))
        if battle := battle_for(state, fight.id):
            self.add_button("Back to the battle", partial(self._to_battle, battle.id), Look.GREEN)
        else:
            self.add_button("Start the battle", self._start, Look.GREEN)

    def _scenario(self, state: State) -> QWidget:
        fight = self._fight
        scenario = find_scenario(state, fight.scenario)
        name = Line(scenario.name if scenario else fight.scenario, theme.names(26), theme.CARD_TEXT)
        change = Button("Change", self._change_scenario, Look.ON_CARD, height=26)
        words = column(row((name, 1), change), gap=3)
        lines = [(scenario.brief, theme.CARD_TEXT)] if scenario else []
        if street_note(state, fight):
            lines.append((state.one(City).place(fight.street).reminder, theme.BLOOD))
        add(words, *(Label(text, theme.body(16), ink, wrap=True) for text, ink in lines if text))
        seal = Medallion(theme.BLOOD, scenario.icon if scenario else "crossed-swords", 60)
        return Parchment(row(column(seal, None), (words, 1), gap=14, margin=14))

    def _side(self, warband: str) -> QWidget:
        state, holder = self._desk.state, self._fight.holder
        band = state.get(Warband, warband)
        role = ("Defends" if warband == holder else "Attacks") if holder else "Pinned it"
        strength = f", rating {rating(state, warband)}" if band.list_id else ""
        won = Button("They won", partial(self._settle, name_winners, (warband,)), height=30)
        won.setAccessibleName(f"{band.name} won")
        lines: QLayout = column(
            row(None, Shield(band.colour, band.emblem, 56), None),
            Line(band.name, theme.names(21), align=CENTRE),
            Line(f"{role}{strength}", theme.body(14), theme.MUTED, align=CENTRE),
            4,
            won,
            gap=1,
            margin=10,
        )
        return Panel(lines, theme.INK)

    def _settle(self, action: Callable[..., object], *details: object) -> None:
        self._desk.act(action, self._fight.id, *details, then=lambda _: self.dismiss())

    def _sides(self, state: State) -> list[Option]:
        return [Option(each, name_of(state, each)) for each in self._fight.warbands]

    def _draw(self, play: Play, fight: str) -> None:
        prompt = "Did anyone rout before the draw? They lose their pin."
        routed = play.pick(prompt, self._sides(play)) if len(self._fight.warbands) > 2 else ()
        name_winners(play, fight, (), routed)

    def _share(self, play: Play, fight: str) -> None:
        name_winners(play, fight, play.pick("Who won together?", self._sides(play), least=2))

    def _award(self, play: Play, fight: str) -> None:
        fights.award_fight(
            play, fight, play.choose("Who is awarded the street?", self._sides(play))
        )

    def _stand_in(self, play: Play, fight: str) -> str:
        absent = play.choose("Whose warband does a stand-in play?", self._sides(play))
        return start_fight(play, fight, stand_in_for=absent)

    def _not_played(self) -> None:
        desk, fight = self._desk, self._fight.id
        self.dismiss()
        errands = [
            Errand(
                "Award it",
                "One side takes the street, and the others lose their pins.",
                "gavel",
                lambda: desk.act(self._award, fight),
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
                lambda: desk.act(self._stand_in, fight, then=partial(desk.go, "battle")),
            ),
            Errand(
                "Carry it over",
                "The turn goes on, and the street is frozen until the fight is played.",
                "hourglass",
                lambda: desk.act(fights.carry_over, fight),
            ),
        ]
        desk.show_sheet(
            ErrandSheet("An unplayed fight", errands[: 3 if self._fight.carried else 4])
        )

    def _change_scenario(self) -> None:
        def change(play: Play) -> None:
            options = [Option(each.id, each.name) for each in scenarios(play)]
            fights.choose_scenario(play, self._fight.id, play.choose("Which scenario?", options))

        def reopen(_: object) -> None:
            self.dismiss()
            self._desk.show_sheet(
                FightSheet(self._desk, self._desk.state.get(Fight, self._fight.id))
            )

        self._desk.act(change, then=reopen)

    def _short_form(self) -> None:
        from app.ui.aftermath.short_form import ShortForm

        self.dismiss()
        self._desk.show_sheet(ShortForm(self._desk, battle_setup(self._desk.state, self._fight)))

    def _start(self) -> None:
        self._desk.act(start_fight, self._fight.id, then=self._to_battle)

    def _to_battle(self, battle: str) -> None:
        self.dismiss()
        self._desk.go("battle", battle)
