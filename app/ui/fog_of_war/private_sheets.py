"""A player's private sheets: shoppers, standing orders, and several attackers."""

from collections.abc import Sequence
from itertools import groupby

from PySide6.QtWidgets import QComboBox

from app.engine.campaigns.fog_of_war.choices import group_attackers
from app.engine.campaigns.fog_of_war.ground import place_name
from app.engine.campaigns.fog_of_war.known_maps import known_map
from app.engine.campaigns.fog_of_war.meetings import MOST_UNMIXED
from app.engine.campaigns.fog_of_war.orders import give_order, set_stance
from app.engine.campaigns.fog_of_war.records import Grouping, Order, Stance
from app.engine.campaigns.fog_of_war.sight import Secrets, Sign, sight_of
from app.engine.campaigns.fog_of_war.spoils import send_explorers
from app.engine.campaigns.fog_of_war.trips import fit_to_travel, ways_to_market
from app.engine.campaigns.names import name_of
from app.engine.errors import Refusal
from app.engine.play import Play
from app.engine.warbands.roster import rating
from app.ui.campaign.acting import ActingSheet
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.forms import drop_down, field, tick_box
from app.ui.kit.labels import Heading
from app.ui.kit.layouts import add

_RISK = " (an enemy may turn them away)"
_BUDGETS = (2, 3, 4, 5, 6, 8, 10, 99)


class TripSheet(ActingSheet):
    """With an order, the trip becomes part of it. Without, it replaces the heroes' exploring."""

    def __init__(self, desk: Desk, own: Secrets, order: Order | None) -> None:
        note = (
            f"Each hero costs 1 CP, of your {own.points}, and has one rare search in place of "
            "looting or exploring. One hero is enough to recruit."
        )
        super().__init__(desk, "Send heroes to a settlement", note)
        state, self._warband, self._order = desk.state, own.warband, order
        ways = ways_to_market(state, known_map(state, own.warband))
        if not ways:
            self.complain("No settlement can be reached through your own or allied locations.")
            return
        risky = {m.place for m in sight_of(state, own.warband).markers if m.sign is Sign.OCCUPIED}
        options = (
            (p, f"{place_name(state, p)}, by {' › '.join(ways[p])}{_RISK * (p in risky)}")
            for p in sorted(ways, key=lambda place: place in risky)
        )
        self._market = drop_down(options, order.market if order else "")
        heroes = fit_to_travel(state, own.warband)
        going = order.shoppers if order and order.shoppers else [hero.id for hero in heroes[:1]]
        self._heroes = {
            hero.id: tick_box(f"{hero.name}, {hero.type_name}", hero.id in going) for hero in heroes
        }
        if not heroes:
            self.complain("The warband has no hero who can go.")
            return
        add(
            self.body,
            field("Settlement", self._market),
            Heading("Who goes"),
            *self._heroes.values(),
        )
        if order and order.shoppers:
            kept = order.but(shoppers=())
            self.add_button("Send nobody", lambda: self.act(lambda play: give_order(play, kept)))
        self.add_button("Send them", lambda: self.act(self._send), Look.GREEN)

    def _send(self, play: Play) -> None:
        heroes = tuple(id_ for id_, box in self._heroes.items() if box.isChecked())
        if not heroes:
            raise Refusal("Tick at least one hero.")
        if self._order:
            give_order(play, self._order.but(shoppers=heroes, market=self._market.currentData()))
        else:
            send_explorers(play, self._warband, heroes, self._market.currentData())


class StanceSheet(ActingSheet):
    def __init__(self, desk: Desk, own: Secrets) -> None:
        note = "They hold from turn to turn, so that nobody waits for you to be handed the laptop."
        super().__init__(desk, "Standing orders", note)
        stance, ask = own.stance, ("None", "Ask me")
        defend = drop_down(
            [ask, ("True", "Defend the most valuable"), ("False", "Let it go")], str(stance.defend)
        )
        budgets = [(str(n), f"Rush if it costs {n} CP or less") for n in _BUDGETS[:-1]]
        rush = drop_down(
            [ask, ("0", "Never rush"), *budgets, (str(_BUDGETS[-1]), "Rush at any price")],
            str(stance.rush_budget),
        )
        ways = [(Grouping.TOGETHER.value, "Fight them all at once")]
        ways.append((Grouping.IN_TURN.value, "One by one, the strongest first"))
        grouping = drop_down([ask, *ways], str(stance.grouping))

        def keep(play: Play) -> None:
            chosen = Stance(
                defend=defend.currentData() == "True" if defend.currentIndex() else None,
                rush_budget=int(rush.currentData()) if rush.currentIndex() else None,
                grouping=Grouping(grouping.currentData()) if grouping.currentIndex() else None,
            )
            set_stance(play, own.warband, chosen)

        add(
            self.body,
            field("When a Defendable location is attacked", defend),
            field("When a Controlled location is attacked", rush),
            field("When several warbands attack at once", grouping),
        )
        self.add_button("Keep these", lambda: self.act(keep), Look.GREEN)


class GroupingSheet(ActingSheet):
    def __init__(self, desk: Desk, warband: str, attackers: Sequence[str]) -> None:
        note = "Between fights nobody heals or advances, but you explore once for each."
        if len(attackers) > MOST_UNMIXED:
            note += " Attackers with the same number are fought together."
        super().__init__(desk, "Several attackers", note)
        state, self._warband = desk.state, warband
        numbers = [(str(n), f"Fight {n}") for n in range(1, len(attackers) + 1)]
        self._waves: dict[str, QComboBox] = {}
        for attacker, (number, _) in zip(attackers, numbers, strict=True):
            self._waves[attacker] = drop_down(numbers, number)
            who = f"{name_of(state, attacker)}, rating {rating(state, attacker)}"
            self.body.addLayout(field(who, self._waves[attacker]))

        def together(play: Play) -> None:
            group_attackers(play, warband, [attackers])

        self.add_button("All at once", lambda: self.act(together))
        self.add_button("In this order", lambda: self.act(self._in_order), Look.GREEN)

    def _in_order(self, play: Play) -> None:
        def number(attacker: str) -> int:
            return self._waves[attacker].currentIndex()

        waves = [list(wave) for _, wave in groupby(sorted(self._waves, key=number), number)]
        group_attackers(play, self._warband, waves)
