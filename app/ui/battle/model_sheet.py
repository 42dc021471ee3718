"""One model in full: its profile, its rules in words, and what can be done with it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QWidget

from app.engine.battle.edge_falls import teeter
from app.engine.battle.fighters import (
    add_damage,
    ask_damage,
    ask_for_culprit,
    mark_fighter,
    set_hero_card,
    set_presence,
)
from app.engine.battle.model_card import model_card, rules_in_full
from app.engine.battle.records import Condition, Fighter, Presence
from app.engine.battle.view import BattleView
from app.ui import theme
from app.ui.battle.health_sheet import HealthSheet
from app.ui.battle.offer_sheet import Choice, OfferSheet
from app.ui.battle.profile_table import draw_profile, figures_of
from app.ui.desk import Desk
from app.ui.kit import brushwork as brush
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column
from app.ui.kit.panels import Parchment

_MOVES = {
    Presence.ON_TABLE: ("Bring it onto the table", "Its card joins the next shuffle."),
    Presence.RESERVE: ("Hold it in reserve", "It counts towards the warband's size."),
    Presence.LEFT: ("It leaves the table", "Unharmed, as some scenarios ask."),
    Presence.FLED: ("It flees the table", "A loss for the rout test, with no injury roll."),
    Presence.ABSENT: ("It sits this battle out", "It counts for nothing, and earns nothing."),
}


class _Profile(QWidget):
    def __init__(self, figures: dict[str, int | str]) -> None:
        super().__init__()
        self._figures = figures
        self.setAccessibleName(", ".join(f"{name} {figure}" for name, figure in figures.items()))
        self.setFixedHeight(56)

    def paintEvent(self, event: QPaintEvent) -> None:
        with brush.painting(self) as painter:
            draw_profile(painter, QRectF(self.rect()), self._figures)


def model_sheet(desk: Desk, view: BattleView, fighter: Fighter) -> OfferSheet:
    card, culprit = model_card(desk.state, fighter), desk.state.find(Fighter, fighter.taken_by)
    state = f"{fighter.state}, by {culprit.name}" if culprit else fighter.state
    note = " · ".join(filter(None, (fighter.caption, state, fighter.note, fighter.reminder)))
    wyrdcry, page = view.battle.rules.system.counts_damage, column(gap=5, margin=14)
    if figures := figures_of(fighter, wyrdcry):
        page.addWidget(_Profile(figures | {"Save": f"{card.save}+"} if card.save else figures))
    if gear := [f"{line.name} {line.detail}".strip() for line in card.lines if line.is_gear]:
        page.addWidget(Label("; ".join(gear), theme.bold(16), theme.CARD_TEXT, wrap=True))
    for name, text in [] if wyrdcry else rules_in_full(desk.state, fighter):
        words = f"{name}: {text}" if name else text
        page.addWidget(Label(words, theme.body(15), theme.CARD_TEXT, wrap=True))
    beside = Parchment(page) if page.count() else None
    page.addStretch()
    return OfferSheet(fighter.name, note, list(_model_choices(desk, view, fighter)), beside)


def _model_choices(desk: Desk, view: BattleView, fighter: Fighter) -> Iterator[Choice]:
    act, id_, wyrdcry = desk.act, fighter.id, view.battle.rules.system.counts_damage
    if fighter.condition is Condition.OUT:
        yield Choice("Say who did it…", partial(act, ask_for_culprit, id_))
        yield Choice("It is not out after all", partial(act, mark_fighter, id_, Condition.STANDING))
        return
    if wyrdcry:
        yield Choice("Deal damage…", partial(act, ask_damage, id_))
        edge = "After damage within ½\" of a platform's edge, it falls on a 1."
        if fighter.damage and fighter.in_play:
            yield Choice("Test at an edge", partial(act, teeter, id_), edge)
        yield Choice(
            "Set Health and Bravery…", lambda: desk.show_sheet(HealthSheet(desk, view, id_))
        )
    elif fighter.wounds > 1 and fighter.wounds_left:
        left = f"{fighter.wounds_left} of {fighter.wounds} left."
        yield Choice("It loses a wound", partial(act, add_damage, id_, 1), left)
    if fighter.damage:
        healed = "damage point" if wyrdcry else "wound"
        yield Choice(f"Heal a {healed}", partial(act, add_damage, id_, -1))
    for presence, (label, detail) in _MOVES.items():
        if presence is not fighter.presence:
            yield Choice(label, partial(act, set_presence, id_, presence), detail)
    if view.battle.rules.system.deals_cards and fighter.warband:
        label = f"Count its card as a {'henchman' if fighter.hero_card else 'hero'}"
        switch = partial(act, set_hero_card, id_, not fighter.hero_card)
        yield Choice(label, switch, "For the free action cards.")
