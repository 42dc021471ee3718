"""What can be done with a warrior or a piece of gear, as menus."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from app.engine.aftermath.regrouping import arm_apart, bind_familiar
from app.engine.play import Play
from app.engine.warbands import hiring, trade
from app.engine.warbands.gear import discard_gear, gear_at, move_gear
from app.engine.warbands.groups import one_of
from app.engine.warbands.magic import study_tome
from app.engine.warbands.paying import MOST_GOLD
from app.engine.warbands.prices import sale_price
from app.engine.warbands.profiles import item_of
from app.engine.warbands.records import Rank, Warband, Warrior
from app.engine.warbands.roster import warriors_of
from app.ui.desk import Desk
from app.ui.kit.labels import literal
from app.ui.roster.deaths import DeathSheet


def new_menu(anchor: QWidget) -> QMenu:
    """A menu that outlives its anchor, which the chosen command may well remove."""
    menu = QMenu(anchor.window())
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def add_command(menu: QMenu, text: str, run: Callable[[], object]) -> None:
    menu.addAction(literal(text)).triggered.connect(lambda: run())


def drop(menu: QMenu, anchor: QWidget) -> None:
    menu.popup(anchor.mapToGlobal(anchor.rect().bottomLeft()))


def gear_menu(desk: Desk, warband: str, owner: str, index: int, anchor: QWidget) -> None:
    state, menu = desk.state, new_menu(anchor)
    piece = gear_at(state, warband, owner, index)
    if owner and "tome" in item_of(state, piece).tags:
        add_command(menu, "Study it for a spell", partial(desk.act, study_tome, owner, index))
    if owner and item_of(state, piece).familiar:
        add_command(menu, "Make a familiar", partial(desk.act, bind_familiar, owner, index))
    if owner:
        add_command(
            menu, "Put in the stash", partial(desk.act, move_gear, warband, owner, index, "")
        )
    takers = menu.addMenu("Give to") if owner else menu
    for other in warriors_of(state, warband):
        if other.id != owner:
            give = partial(desk.act, move_gear, warband, owner, index, other.id)
            add_command(takers, other.name if owner else f"Give to {other.name}", give)
    menu.addSeparator()
    price = sale_price(state, warband, piece)
    verb = "Sell" if state.get(Warband, warband).battles else "Return"
    each = " each" if owner and state.get(Warrior, owner).count > 1 else ""

    def at_another_price(play: Play) -> None:
        asked = play.number(
            f"What does the {piece.name} fetch, in gc?", 0, MOST_GOLD, suggested=price
        )
        trade.sell(play, warband, owner, index, price=asked)

    sell = partial(desk.act, trade.sell, warband, owner, index)
    add_command(menu, f"{verb} for {price} gc{each}", sell)
    add_command(menu, "Sell at another price…", partial(desk.act, at_another_price))
    add_command(menu, "Used up or lost", partial(desk.act, discard_gear, warband, owner, index))
    drop(menu, anchor)


def edit_warrior(desk: Desk, warrior_id: str, page: int = 0) -> None:
    from app.ui.roster.warrior_sheet import WarriorSheet

    desk.show_sheet(WarriorSheet(desk, desk.state.get(Warrior, warrior_id), page))


def warrior_menu(desk: Desk, warrior_id: str, anchor: QWidget) -> None:
    warrior, menu = desk.state.get(Warrior, warrior_id), new_menu(anchor)
    for page, text in enumerate(
        ("Name and figures…", "Skills and injuries…", "Portrait and notes…")
    ):
        add_command(menu, text, partial(edit_warrior, desk, warrior_id, page))
    if warrior.rank is Rank.HERO and not warrior.leader:
        add_command(menu, "Make leader", partial(desk.act, hiring.appoint_leader, warrior_id))
    several = warrior.count > 1
    if several:
        add_command(menu, "Arm one model differently", partial(desk.act, arm_apart, warrior_id))
    menu.addSeparator()
    dismiss = partial(desk.act, hiring.dismiss, warrior_id)
    add_command(menu, "Dismiss the whole group" if several else "Dismiss", dismiss)
    add_command(
        menu,
        "Record a death…",
        lambda: desk.show_sheet(DeathSheet(desk, warrior.warband, warrior_id)),
    )
    drop(menu, anchor)


def dismiss_one(play: Play, warrior_id: str) -> None:
    _, member = one_of(play, [play.get(Warrior, warrior_id)], "Who leaves?")
    hiring.dismiss(play, warrior_id, member.number)
