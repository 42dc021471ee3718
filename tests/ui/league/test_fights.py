from PySide6.QtWidgets import QComboBox

from app.engine.aftermath.guide import play_out
from app.engine.aftermath.progress import injuries_pending
from app.engine.battle.handover import BattleResult
from app.engine.battle.records import Battle
from app.engine.campaigns.fights.records import open_friendlies
from app.engine.campaigns.fights.settling import name_winners
from app.engine.campaigns.fights.starting import arrange_fight
from app.ui.kit.panels import Panel
from tests.engine.aftermath.field import Band
from tests.game import Game
from tests.ui.aftermath.guided import begin_with, take_first_choices


def test_a_game_is_arranged_carried_over_won_and_amended(laptop):
    game = Game()
    men, rats = Band(game), Band(game, "skaven")
    begin_with(laptop, game)
    laptop.go("campaign")
    laptop.click("Start a battle")
    laptop.click("Play it later")
    laptop.take_next_step()
    laptop.click("It was not played")
    laptop.click("Carry it over")
    assert [fight.carried for fight in open_friendlies(laptop.state)] == [True]
    laptop.click("reikland 1 against skaven 2")
    laptop.click("reikland 1 won")
    laptop.click("Nobody did")
    assert laptop.state.all(BattleResult)[0].winners == (men.id,)

    laptop.click("Amend")
    laptop.click("Won", within=laptop.find("How skaven 2 fared"))
    laptop.click("leader", within=laptop.find("reikland 1", Panel))
    laptop.find("Who felled leader", QComboBox).setFocus()
    laptop.press("Down")
    laptop.click("Amend the result")
    assert "Give a reason" in laptop.words()
    laptop.type("wrong way round\n", into="Reason")
    (result,) = laptop.state.all(BattleResult)
    assert (result.winners, result.takedowns[0].by.warband) == ((rats.id,), rats.id)
    assert injuries_pending(laptop.state, men.id)

    laptop.go("chronicle")
    assert "Correction: in “reikland 1 against skaven 2”, skaven 2 won" in laptop.words()
    laptop.click("Amend")
    laptop.click("leader", within=laptop.find("reikland 1", Panel))
    laptop.type("he only tripped\n", into="Reason")
    assert not injuries_pending(laptop.state, men.id)


def test_a_casualty_added_after_the_sequence_is_rolled_on_the_aftermath_screen(laptop):
    game = Game()
    men, rats = Band(game), Band(game, "skaven")
    game.do(name_winners, game.do(arrange_fight, (men.id, rats.id)), [men.id])
    for band in (men, rats):
        game.at_random(play_out, band.id)
    begin_with(laptop, game)
    laptop.go("campaign")
    laptop.click("Amend")
    laptop.click("leader", within=laptop.find("reikland 1", Panel))
    laptop.type("forgotten\n", into="Reason")
    assert "reikland 1 has already explored" in laptop.words()
    laptop.click("Close")
    laptop.take_next_step()
    assert laptop.next_step == "Roll injury"
    laptop.take_next_step()
    take_first_choices(laptop)
    assert not injuries_pending(laptop.state, men.id)


def test_an_unnamed_battle_sets_its_sides_against_each_other(laptop):
    game = Game()
    Band(game), Band(game, "skaven")
    begin_with(laptop, game)
    laptop.go("campaign")
    laptop.click("Start a battle")
    laptop.click("Start the battle")
    assert laptop.state.all(Battle)[0].setup.title == "reikland 1 against skaven 2"
