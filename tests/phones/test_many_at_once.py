"""Moves that ask about, or roll for, several models, by touch."""

from app.engine.aftermath.records import Job
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.service.offers import Go, ScreenId
from app.engine.service.seats import Player
from tests.engine.aftermath.field import Band, fight
from tests.engine.battle.magic.test_casting import state_of, table
from tests.game import Game


def hosting(hosted, game):
    """A league that holds all the records of a game."""
    return hosted(lambda s: (s.do(begin_campaign, "Night", ModeId.LEAGUE), s.do(game.copy_into)))


def throw(phone, *rolls):
    for roll in rolls:
        for face in roll:
            phone.tap(f"[data-face='{face}']")
        phone.tap("Use these dice")


def test_a_blunderbuss_and_a_spell_ask_whom_they_touch(hosted, phones):
    game = Game()
    table(game, "chaos-rituals", pal={"gear": "blunderbuss"})
    night = hosting(hosted, game)
    phone = phones.join(night, "Ours").go(Go(ScreenId.BATTLE)).tap("Draw card").tap("Combat")
    phone.page.get_by_label("Attacker", exact=True).select_option(label="Pal")
    phone.settle().page.get_by_label("Target", exact=True).select_option(label="Foe")
    throw(phone.settle().tap("Shoot instead").tap("My own dice"), "3")
    assert phone.sees("who else is on the line?").flaws() == []
    throw(phone.tap("Other").tap("Done"), "4", "1")
    assert (state_of(night, "Foe"), state_of(night, "Other")) == ("standing", "knocked down")

    phone.go(Go(ScreenId.BATTLE))
    phone.tap(phone.page.locator("#models").get_by_text("Mage", exact=True)).tap("Cast")
    spells = phone.page.get_by_label("Spell", exact=True)
    spells.select_option(label=spells.get_by_text("Word of Pain").inner_text())
    throw(phone.settle().tap("My own dice"), "66")
    assert phone.sees("Word of Pain", "#veil").flaws() == []
    throw(phone.tap("Foe").tap("Pal").tap("Done"), "4", "3", "4", "3")
    assert (state_of(night, "Foe"), state_of(night, "Pal")) == ("stunned", "stunned")


def test_one_tap_rolls_every_injury_under_the_rules_that_are_not_counted(hosted, phones):
    game = Game()
    us, them = Band(game, "undead"), Band(game, "skaven", "ogre-slave-master")
    us.add("zombie", 2)
    fight(us, them, out=["leader", us.model("zombie", 1), us.model("zombie", 2)])
    night = hosting(hosted, game)
    phone = phones.join(night, Player(us.id)).go(Go(ScreenId.AFTERMATH))
    phone.sees("Not counted: Ogre Slave Master", ".terms")
    throw(phone.tap("Use my own dice").tap("Roll injuries"), "22", "1", "3")
    phone.sees("Leg Wound", ".rolled").sees("22Leg Wound", ".rolled + .table-rows .lit")
    game.state = night.state
    assert (us.count("zombie"), us.job, phone.flaws()) == (1, Job.EXPLORE, [])
