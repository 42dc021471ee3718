"""Seeded players who see only their own pages, and take only what those offer."""

import random

from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle
from app.engine.campaigns.beginning import found_campaign
from app.engine.play import Calendar
from app.engine.service.battle.ending import EndForm
from app.engine.service.battle.screen import BattlePage
from app.engine.service.battle.set_up import new_battle_page
from app.engine.service.commands import Call
from app.engine.service.forms import FieldKind, Form
from app.engine.service.frame import questions_page
from app.engine.service.offers import Address, Go, ScreenId
from app.engine.service.outcomes import Refusal, Refused
from app.engine.service.questions import Asking
from app.engine.service.seats import Organiser, Player
from app.engine.warbands.mustering import Muster, Start
from app.engine.warbands.records import Warband
from tests.club import any_reply, offers_in

LISTS = (
    *("reikland", "skaven", "undead", "middenheim"),
    *("witch-hunters", "orcs-and-goblins", "sisters-of-sigmar", "cult-of-the-possessed"),
)
MOVES_A_BATTLE = 14
WRECKING = {
    "disband_warband",
    "call_battle_off",
    "call_off_fight",
    "dismiss_warrior",
    "put_death_right",
    "found_and_show",
    "player_leaves",
    "retire_a_warband",
}
"""Offered, but a club that did these at random would never finish."""


def eight_warbands(mode):
    plans = [Muster(name=name.title(), list_id=name, start=Start.STARTER) for name in LISTS]
    return lambda session: session.do(found_campaign, "Club", mode, plans)


class Players:
    """`choose` walks from a seat's screen to a command. Whoever calls it sends that."""

    def __init__(self, club, seed):
        self.club, self.chance = club, random.Random(seed)
        self.seats = [Player(band.id) for band in club.state.all(Warband) if not band.npc]
        self._moves, self._close_the_round, self.four_at_once = {}, False, False

    def choose(self):
        """A seat, with a call to send or a question to answer, or None."""
        self.four_at_once |= len(self.club.state.all(Battle)) >= 4
        seat = self.chance.choice([*self.seats, Organiser()])
        asked = self.club.page(seat, questions_page()).offers
        if asked and self.chance.random() < 0.8:
            return seat, self.club.page(seat, asked[0].to)
        for screen in self._screens(seat):
            if (found := self._follow(seat, screen)) is not None:
                return seat, found
        return seat, None

    def _screens(self, seat):
        if isinstance(seat, Organiser):
            self._close_the_round = self.chance.random() < 0.1 and self._fought_enough()
            return [Go(ScreenId.CAMPAIGN)]
        own = [b.id for b in self.club.state.all(Battle) if seat.warband in b.setup.sides]
        screens = [Go(ScreenId.BATTLE, id_) for id_ in own]
        screens += [Go(ScreenId.ROSTER, seat.warband)] * (self.chance.random() < 0.05)
        screens += [Go(ScreenId.AFTERMATH, seat.warband), Go(ScreenId.CAMPAIGN)] * (not own)
        friendly = self.club.state.all(Battle) and not (own or self.four_at_once)
        return [*screens, new_battle_page()] if friendly else screens

    def _fought_enough(self):
        state = self.club.state
        return len(state.where(BattleResult, turn=state.one(Calendar).turn)) >= 4

    def _follow(self, seat, target):
        for _ in range(6):
            if not isinstance(target, Go | Address):
                break
            try:
                page = self.club.page(seat, target)
            except Refusal:
                return None
            if isinstance(page, Asking):
                return page if page.question else None
            target = self._filled(page) if isinstance(page, Form) else self._pick(page)
        return target if isinstance(target, Call) and target.command not in WRECKING else None

    def _pick(self, page):
        offers = [offer for offer in offers_in(page) if offer.open]
        if isinstance(page, BattlePage):
            moves = self._moves[page.battle] = self._moves.get(page.battle, 0) + 1
            ending = [o for o in offers if getattr(o.to, "page", "") == "end_battle_page"]
            if not self.four_at_once and moves < 10 * MOVES_A_BATTLE and moves > 3:
                return None  # Dawdle, so that the other tables begin.
            if moves > MOVES_A_BATTLE and ending:
                return ending[0].to
        closing = [o for o in offers if getattr(o.to, "command", "") == "close_round"]
        if closing and self._close_the_round:
            return closing[0].to
        placing = getattr(getattr(page, "map", None), "placement", None)
        if page.offers and placing and placing.offers and self.chance.random() < 0.7:
            return self.chance.choice(list(placing.offers.values())).to
        if self.chance.random() < (0.5 if isinstance(page, BattlePage) else 0.85):
            green = [offer for offer in page.offers if offer.open]
            return green[0].to if green else None
        return self.chance.choice(offers).to if offers else None

    def _filled(self, form):
        entered, wanted = {}, 1 if isinstance(form, EndForm) else 2
        for field in form.fields:
            others = [option.id for option in field.options if (option.id,) != field.value]
            if field.kind is FieldKind.SEVERAL and others and len(field.value) < wanted:
                entered[field.name] = (*field.value, self.chance.choice(others))
            elif field.kind is FieldKind.TEXT and not field.value:
                entered[field.name] = "Something"
        return form.filled(entered)

    def answer(self, seat, asking):
        service = self.club.service
        if isinstance(
            service.answer(seat, asking.id, any_reply(asking.question, self.chance)), Refused
        ):
            service.put_aside(seat, asking.id)
