from PySide6.QtWidgets import QComboBox

from app.engine.aftermath.records import Aftermath
from app.engine.battle.handover import BattleResult
from app.engine.campaigns.records import TurnEnd
from app.engine.warbands.founding import found_warband
from app.engine.warbands.mustering import Muster, muster
from app.ui.campaign.league import LeagueRowView
from app.ui.kit.panels import Panel
from tests.engine.aftermath.field import Band
from tests.game import Game
from tests.typed import typed
from tests.ui.aftermath.guided import begin_with


def test_an_empty_league_asks_for_warbands(laptop):
    laptop.begin()
    laptop.go("campaign")
    assert (laptop.next_step, "No rivals yet" in laptop.words()) == ("Muster warbands", True)


def test_the_short_form_fills_in_the_sequences_and_the_table(laptop):
    game = Game()
    first, second, third = Band(game), Band(game, "skaven"), Band(game, "undead", "dreg")
    begin_with(laptop, game)
    laptop.go("campaign")
    laptop.click("Record a result")
    ours = laptop.find("reikland 1", Panel)
    laptop.click("leader", within=ours)
    laptop.click("skaven 2")
    laptop.click("undead 3")
    laptop.click("Routed", within=laptop.find("reikland 1", Panel))
    laptop.find("Who felled leader", QComboBox).setFocus()
    laptop.type("dr")
    laptop.type("The Mill\n", into="Name of the battle")
    (result,) = laptop.state.all(BattleResult)
    assert (result.setup.title, result.winners) == ("The Mill", (third.id,))
    assert [(blow.victim.warband, blow.by.name) for blow in result.takedowns] == [
        (first.id, "dreg")
    ]
    assert (laptop.window.frame.showing, laptop.next_step) == ("aftermath", "Roll injury")
    assert not laptop.state.where(Aftermath, warband=second.id)
    laptop.go("campaign")
    top = laptop.visible(LeagueRowView)[0]
    assert (top.caption, top.accessibleDescription()[:17]) == ("undead 3", "Place 1, 3 points")
    assert laptop.find("The deadliest: dreg")
    laptop.click("Close the round")
    assert "Round 2" in laptop.words()
    assert laptop.state.all(TurnEnd)[0].standings[0].vp == 3


def test_lists_of_names_get_a_result_and_no_sequence(laptop):
    laptop.begin(build=lambda session: [session.do(found_warband, name) for name in "AB"])
    laptop.go("campaign")
    laptop.click("Record a result")
    assert "a draw" in laptop.words()
    laptop.click("Won")
    assert "Won by A" in laptop.words()
    laptop.click("Record the result")
    assert (laptop.window.frame.showing, laptop.next_step) == ("campaign", "Next battle")
    assert (len(laptop.state.all(BattleResult)), laptop.state.all(Aftermath)) == (1, ())


def test_a_quick_battle_with_typed_profiles_opens_no_sequence(laptop):
    def names(session):
        for name in ("Ravens", "Rats"):
            session.do(muster, Muster(name=name, recruits=typed("Ulf 4 4 4 3 3 1 4 1 8")))

    laptop.begin(build=names).go("campaign")
    laptop.click("Record a result")
    laptop.click("Record the result")
    assert (len(laptop.state.all(BattleResult)), laptop.next_step) == (1, "Next battle")
