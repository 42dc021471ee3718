"""What can be done with a side, an effect or the checklist, offered on a sheet."""

from collections.abc import Callable, Iterator
from functools import partial

from app.engine.battle.effect import EffectCard, Offer, do_duty, take_offer
from app.engine.battle.fighters import bring_on_reserves
from app.engine.battle.initiative_dice import spend_set, use_wyrd_die
from app.engine.battle.morale import rout_by_choice
from app.engine.battle.muster import catch_up_with_roster
from app.engine.battle.records import Battle, Presence, Stage, sides_of
from app.engine.battle.table import go_first, reinforce
from app.engine.battle.turns.wyrdcry import end_round
from app.engine.battle.view import BattleView, SideView
from app.engine.errors import Refusal
from app.engine.service.roster.custom import reading_of
from app.engine.wording import counted, listed
from app.ui import theme
from app.ui.battle.offer_sheet import Choice, OfferSheet
from app.ui.battle.tools import all_tools
from app.ui.desk import Desk
from app.ui.kit.buttons import Look
from app.ui.kit.labels import Label
from app.ui.kit.layouts import column, row
from app.ui.kit.panels import Medallion, Parchment
from app.ui.kit.sheets import Sheet
from app.ui.roster.pasting import NamesBox


def side_sheet(desk: Desk, view: BattleView, side: SideView) -> Sheet:
    morale = side.morale
    note = f"{morale.lost:g} of {morale.fielded} lost."
    if morale.tests:
        note += f" Rout tests begin at {morale.threshold}"
        note += f", on the Leadership of {morale.tester.name}." if morale.tester else "."
        note += f" Counted: {', '.join(morale.counted)}." * bool(morale.counted)
        note += f" Not counted: {'; '.join(morale.not_counted)}." * bool(morale.not_counted)
    choices = [] if side.side.routed else list(_side_choices(desk, view, side))
    return OfferSheet(side.side.name, note, choices)


def _side_choices(desk: Desk, view: BattleView, side: SideView) -> Iterator[Choice]:
    battle, warband, rules = view.battle.id, side.side.warband, view.battle.rules
    act = desk.act
    label = "Withdraw" if rules.system.counts_damage else "Rout by choice"
    yield Choice(label, partial(act, rout_by_choice, battle, warband), "It leaves, and loses.")
    if rules.system.counts_damage:
        yield from _pool_choices(desk, view, side)
    elif not rules.system.deals_cards and view.progress.stage in (Stage.SET_UP, Stage.CLOSING):
        yield Choice("Go first", partial(act, go_first, battle, warband))
    if any(fighter.presence is Presence.RESERVE for fighter in side.fighters):
        yield Choice("Bring on reserves…", partial(act, bring_on_reserves, battle, warband))
    recruits = f"{counted(side.unmustered, 'model')} to field. " if side.unmustered else ""
    catch_up = partial(act, catch_up_with_roster, battle, warband)
    detail = f"{recruits}Takes in names, gear and losses changed since the battle began."
    yield Choice("Catch up with the roster", catch_up, detail)
    yield Choice(
        "Add warriors…", partial(add_warriors, desk, view, side), "They join the roster too."
    )


def pool_sheet(desk: Desk, view: BattleView, side: SideView) -> Sheet:
    pool = side.pool
    dice = [counted(pool.score, "single"), *map(str, pool.sets)]
    note = f"{listed([*dice, counted(pool.wyrd, 'wyrd die', 'wyrd dice')])}."
    return OfferSheet(side.side.name, note, list(_pool_choices(desk, view, side)))


def _pool_choices(desk: Desk, view: BattleView, side: SideView) -> Iterator[Choice]:
    battle, warband = view.battle.id, side.side.warband
    if side.pool.wyrd and view.progress.stage is Stage.OPENING:
        yield Choice("Use a wyrd die…", partial(desk.act, use_wyrd_die, battle, warband))
    if side.pool.sets:
        yield Choice("Spend a set on an ability…", partial(desk.act, spend_set, battle, warband))
    if view.progress.stage in (Stage.OPENING, Stage.PLAYING):
        detail = "For everyone, whoever has yet to activate."
        yield Choice("End the round", partial(desk.act, end_round, battle), detail)


def add_warriors(desk: Desk, view: BattleView, side: SideView) -> None:
    sheet = Sheet(
        f"Warriors for {side.side.name}", "They join the roster and the battle.", width=600
    )
    names = NamesBox(240, desk.look(), side.side.warband)
    sheet.body.addWidget(names)
    sheet.first_focus = names

    def field_them() -> None:
        try:
            typed = reading_of(desk.state, names.text, side.side.warband)
            action = partial(reinforce, recruits=typed.recruits)
        except Refusal as refusal:
            sheet.complain(refusal.reason)
            return
        desk.act(action, view.battle.id, side.side.warband, then=lambda _: sheet.dismiss())

    sheet.add_button("Add warriors", field_them, Look.GREEN)
    desk.show_sheet(sheet)


def effect_sheet(desk: Desk, battle: str, card: EffectCard, target: str) -> Sheet:
    choices = [Choice(o.label, partial(accept_offer, desk, battle, o, target)) for o in card.offers]
    sheet = OfferSheet(card.title, "", choices)
    rule = Label(card.detail or card.line, theme.body(16), theme.CARD_TEXT, wrap=True)
    face = row(column(Medallion(card.colour, card.icon, 62), None), (rule, 1), gap=14, margin=14)
    sheet.body.insertWidget(0, Parchment(face))
    return sheet


def accept_offer(desk: Desk, battle: str, offer: Offer, target: str) -> None:
    if offer.action:
        desk.act(take_offer, battle, offer)
    for tool in all_tools():
        if tool.id == offer.tool:
            tool.open(desk, battle, target)


def checklist_sheet(desk: Desk, view: BattleView) -> Sheet:
    choices = [Choice(duty.label, partial(desk.act, do_duty, duty.id)) for duty in view.due]
    return OfferSheet("Still due", "" if choices else "Nothing is due just now.", choices)


def battles_sheet(desk: Desk, shown: str, start_new: Callable[[], object]) -> Sheet:
    """The other tables come first, so that Enter goes to one."""
    choices = []
    for battle in sorted(desk.state.all(Battle), key=lambda battle: battle.id == shown):
        names = listed([side.name for side in sides_of(desk.state, battle.id)])
        stage = f"Round {battle.round}" if battle.round else "Setting up"
        go = partial(desk.go, "battle", battle.id)
        choices.append(Choice(battle.setup.title, go, f"{stage} · {names}"))
    return OfferSheet("Battles", "", [*choices, Choice("Start a new battle…", start_new)])
