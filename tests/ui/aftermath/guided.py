"""A post-battle sequence open in the window."""

from app.engine.aftermath.progress import next_job, under_way
from app.ui.asking import ChoiceSheet, DiceSheet
from tests.engine.aftermath.field import Band, fight
from tests.game import Game


def after_a_battle(laptop, prepare=None, list_id="reikland", **how):
    """Open the screen on a small warband. `prepare(band)` may first add to it."""
    game = Game()
    us, them = Band(game, list_id, "champion"), Band(game, "skaven")
    if prepare:
        prepare(us)
    fight(us, them, **how)
    begin_with(laptop, game)
    laptop.go("aftermath")
    return us, them


def begin_with(laptop, game):
    """Start a league that holds all the records of a game, which then follows the window."""
    laptop.begin(build=lambda session: session.do(game.copy_into))
    laptop.desk.changed.connect(lambda _: setattr(game, "state", laptop.state))


def job(laptop):
    sequence = under_way(laptop.state, laptop.screen.subject)
    return next_job(laptop.state, sequence) if sequence else None


def throw(laptop, *rolls):
    """Type each roll into the sheet that asks for it."""
    for roll in rolls:
        assert isinstance(laptop.sheet, DiceSheet), roll
        laptop.type(f"{roll}\n")


def take_first_choices(laptop):
    while laptop.sheet:
        sheet = laptop.sheet
        if isinstance(sheet, ChoiceSheet) and (sheet.question.least, sheet.question.most) == (1, 1):
            laptop.click(sheet.options[0])
            continue
        for option in (
            sheet.options[: sheet.question.least] if isinstance(sheet, ChoiceSheet) else ()
        ):
            laptop.click(option)
        laptop.click("Done")
