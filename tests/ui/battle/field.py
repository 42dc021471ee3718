"""A battle open in the window."""

from PySide6.QtCore import QPoint

from app.engine.battle.beginning import start_battle
from app.engine.battle.handover import BattleSetup
from app.engine.battle.records import Battle, Condition, Fighter
from app.engine.battle.rules import BattleRules
from app.engine.service.battle.models import Mark
from tests.engine.battle.table import NAMES, raise_warband, stack

MARKS = dict(zip(Condition, Mark, strict=False))


def take_the_field(laptop, sizes=(4, 4), *, top=None, rules=None, **setup):
    """With `top`, round 1 is open with these cards on top of the deck."""

    def build(session):
        bands = [session.do(raise_warband, *band) for band in zip(NAMES, sizes, strict=False)]
        fields = {"title": "Test", "sides": tuple(bands), "rules": BattleRules(**rules or {})}
        battle = session.do(start_battle, BattleSetup(**fields, **setup))
        if top is not None:
            stack(session, battle, *top)

    laptop.begin(build=build)
    laptop.go("battle")
    return laptop.state.all(Battle)[0].id


def model(laptop, name):
    return next(f for f in laptop.state.all(Fighter) if f.name == name)


def row_of(laptop, name):
    return next(row for row in laptop.screen.board.rows if row.caption == name)


def click_name(laptop, name):
    laptop.click(row_of(laptop, name), QPoint(8, 8))


def click_mark(laptop, name, kind):
    row = row_of(laptop, name)
    laptop.click(row, row.buttons()[MARKS.get(kind, kind)].center().toPoint())


def acting(laptop):
    """The name on the large card, or the title of the notice that is in its place."""
    centre = laptop.screen.board.centre
    return centre.card.card.name if centre.card.isVisible() else centre.notice.notice.title
