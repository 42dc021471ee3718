from PySide6.QtWidgets import QLabel

from app.engine.aftermath.exploration import visit
from app.engine.aftermath.records import Job, Terms
from app.engine.aftermath.sequence import AFTER_A_FIGHT, open_trading
from app.engine.battle.handover import BattleResult
from app.engine.service.aftermath.commands import TAKE_STEP
from app.engine.service.aftermath.results import short_form_page
from app.engine.service.outcomes import Done
from app.engine.service.seats import Player
from app.engine.warbands.records import Warrior
from app.ui.aftermath.trail import OutcomeCard
from app.ui.asking import OptionButton
from tests.engine.aftermath.field import Band
from tests.game import Game
from tests.ui.aftermath.guided import after_a_battle, begin_with, job, throw


def with_real_dice(laptop, *rolls, button=None):
    laptop.press("Ctrl+R")
    laptop.click(button) if button else laptop.take_next_step()
    throw(laptop, *rolls)


def cards(laptop):
    return [card.accessibleName() for card in laptop.visible(OutcomeCard) if not card.card.opening]


def reach(laptop, wanted):
    """Go on with dice that lead to no question: no pair, and no advance."""
    while job(laptop) is not wanted:
        with_real_dice(laptop, "1 6") if job(laptop) is Job.EXPLORE else laptop.take_next_step()


def test_the_key_that_rolls_sells_no_wyrdstone(laptop):
    after_a_battle(laptop)
    reach(laptop, Job.SALE)
    before = laptop.state
    laptop.press("Space")
    assert laptop.state is before and laptop.next_step.startswith("Sell")
    laptop.press("Ctrl+Return")
    assert laptop.state is not before


def test_a_rule_that_is_not_counted_is_named_at_its_step_and_in_the_market(laptop):
    def hire(us):
        us.add("black-orc-overseer")
        us.add("ungor-trapper")
        us.teach("ungor-trapper", "mutant")

    after_a_battle(laptop, hire)
    assert "Not counted: Black Orc Overseer" in laptop.words() and "Mutant (" not in laptop.words()
    reach(laptop, Job.RECRUIT)
    assert "Not counted: Mutant (" in laptop.words()


def test_a_thief_steals_what_the_player_clicks(laptop):
    us, _ = after_a_battle(laptop, lambda us: us.add("thief"))
    reach(laptop, Job.SEARCH)
    laptop.press("Ctrl+R")
    for words in ("thief", "Melee"):
        laptop.click(words)
    laptop.click("Sword")
    throw(laptop, "2")
    assert us.stash == ["sword"]


def test_without_a_battle_the_screen_says_what_it_is_for(laptop):
    laptop.begin()
    laptop.go("aftermath")
    assert "When a battle ends" in laptop.words()


def test_a_roll_shows_its_dice_row_and_effect_and_is_undone_and_resumed(laptop):
    def name_him(band):
        band.change("leader", name='<b>Rats & "Co"</b>')

    after_a_battle(laptop, name_him, out=['<b>Rats & "Co"</b>', "champion"])
    with_real_dice(laptop, "22", button="<b>Rats")
    assert laptop.find("Dice: 2, 2")
    assert '<b>Rats & "Co"</b> was marked for life: Leg wound (−1 M).' in laptop.words()
    assert laptop.screen.charts.accessibleDescription() == "22 Leg Wound"
    with_real_dice(laptop, "11", button="champion")
    laptop.press("Ctrl+Z")
    assert cards(laptop) == ['<b>Rats & "Co"</b>: Leg Wound']
    laptop.restart()
    assert (cards(laptop), laptop.next_step) == (['<b>Rats & "Co"</b>: Leg Wound'], "Roll injury")


def test_the_player_rolls_again_turns_and_drops_exploration_dice(laptop):
    def prepare(band):
        band.teach("leader", "wyrdstone-hunter")
        band.add("elf-ranger")
        band.do(visit, "44")

    us, _ = after_a_battle(laptop, prepare)
    laptop.take_next_step()
    with_real_dice(laptop, "1 2 6")
    assert "8: 2 shards" in laptop.words()
    with_real_dice(laptop, "4", button="Roll die 1 again")
    laptop.click("Turn die 2 up")
    laptop.click("Die 3: 6")
    assert "Keep 2 dice" in laptop.words()
    laptop.click("Die 2: 3")
    assert "7: 2 shards" in laptop.words()
    laptop.take_next_step()
    assert (us.shards, laptop.screen.charts.accessibleDescription()) == (2, "6–11 2 shards")


def test_trade_is_played_to_a_summary_and_then_the_next_warband(laptop):
    us, them = after_a_battle(laptop, lambda band: band.add("halfling-scout"))
    reach(laptop, Job.SALE)
    assert laptop.next_step == "Sell 2 shards"
    laptop.click("1: 45 gc")
    laptop.click("Pay 5 gc", within=laptop.screen.stage)
    laptop.press("Ctrl+R")
    laptop.click("champion")
    laptop.type("lucky\n")
    throw(laptop, "3 3")
    laptop.click("Buy it for the stash")
    laptop.take_next_step()
    assert laptop.screen.market.isVisible()
    laptop.take_next_step()
    assert laptop.find("Treasury: 100 before, 130 after")
    assert "New in the stash: Lucky Charm." in laptop.words()
    assert (us.shards, laptop.next_step) == (1, "Award experience: skaven 2")
    laptop.click("Every roll")
    assert cards(laptop)[-1] == "champion: Found Lucky Charm"
    laptop.take_next_step()
    assert (laptop.screen.subject, laptop.next_step) == (them.id, "Explore the ruins")
    laptop.press("Ctrl+Z")
    assert (laptop.screen.subject, laptop.next_step) == (them.id, "Award experience")


def test_a_sequence_is_closed_on_paper_and_a_death_put_right_afterwards(laptop):
    us, _ = after_a_battle(laptop, out=["champion"])
    with_real_dice(laptop, "11")
    laptop.click("Done on paper")
    laptop.click("Close it")
    assert "champion: Dead" in laptop.find("The roster, before and after").accessibleDescription()
    laptop.click("Put a death right")
    laptop.click("Correct it")
    assert "Give a reason" in laptop.sheet.problem.text()
    laptop.type("Misread dice\n", into="Reason")
    assert [w.name for w in laptop.state.where(Warrior, warband=us.id)] == ["leader", "champion"]


def test_an_npcs_secret_sequence_is_never_shown(laptop):
    _, them = after_a_battle(laptop, terms=Terms(secret=True))
    laptop.desk.go("aftermath", them.id)
    assert "No wounds to bind" in laptop.words()


def test_a_fights_steps_end_on_the_last_roll_and_the_summary_then_the_other_side(laptop):
    def prepare(band):
        Band(band.game, "undead").do(open_trading)
        band.add("youngblood", xp=1)

    _, them = after_a_battle(laptop, prepare, terms=AFTER_A_FIGHT)
    laptop.take_next_step()
    with_real_dice(laptop, "1 2 3")
    assert cards(laptop) == ["Exploration"]
    assert "youngblood: 1 advance due" in laptop.find("The roster").accessibleDescription()
    laptop.press("Space")
    assert laptop.screen.subject == them.id
    with_real_dice(laptop, "1 2")
    assert laptop.next_step == "To the league"


def test_a_ransom_is_typed_and_waits_for_the_sale(laptop):
    def prepare(band):
        band.add("youngblood")
        band.give(gold=-100)

    us, them = after_a_battle(laptop, prepare, out=["champion"])
    with_real_dice(laptop, "61")
    laptop.click("Ransom")
    laptop.type("40\n")
    reach(laptop, Job.RANSOM)
    purse = us.gold
    laptop.press("Space")
    assert (us.gold, laptop.next_step) == (purse, "Pay the ransom")
    laptop.take_next_step()
    assert (us.gold, them.gold, us["champion"].misses) == (purse - 40, 140, 0)


def test_one_press_rolls_for_all_the_fallen_and_a_shown_die_is_not_rolled_again(laptop):
    us, _ = after_a_battle(laptop, out=["leader", "champion"])
    with_real_dice(laptop, "22")
    laptop.click("Put aside")
    laptop.click("leader")
    assert "has shown its dice" in laptop.toast and not us["leader"].injuries
    laptop.take_next_step()
    throw(laptop, "26")
    assert cards(laptop)[:2] == ["leader: Leg Wound", "champion: Chest Wound"]


def test_the_key_that_rolls_neither_pays_a_hireling_nor_gives_up_a_search(laptop):
    after_a_battle(laptop, lambda band: band.add("halfling-scout"))
    for step in (Job.UPKEEP, Job.SEARCH):
        reach(laptop, step)
        before = laptop.state
        laptop.press("Space")
        assert laptop.state is before


def test_the_merchant_buys_at_a_market(laptop):
    us, _ = after_a_battle(laptop, lambda band: band.add("merchant"))
    reach(laptop, Job.SEARCH)
    laptop.press("Ctrl+R")
    laptop.click("merchant")
    laptop.click("Foreign traders: curios")
    throw(laptop, "2")
    laptop.click("Venom Ring")
    laptop.click("Done")
    assert us.stash == ["venom-ring"]


def test_the_key_that_rolls_chooses_no_skill_and_the_picker_shows_the_hero(laptop):
    def prepare(band):
        band.add("youngblood", xp=1)
        band.arm("youngblood", "sword")
        band.teach("youngblood", "step-aside")

    us, _ = after_a_battle(laptop, prepare)
    laptop.press("Space")
    with_real_dice(laptop, "1 1")
    laptop.press("Space", "Space", "Return", "Ctrl+Return")
    assert laptop.find("M 4 WS 2 BS 2") and "Sword · Step Aside" in laptop.words()
    laptop.type("strike to inj", into="Search")
    assert [each.caption for each in laptop.visible(OptionButton)] == ["Strike to Injure"]
    laptop.press("Return")
    assert [skill.name for skill in us["youngblood"].skills] == ["Step Aside", "Strike to Injure"]


def test_the_key_that_rolls_chooses_no_ransom(laptop):
    after_a_battle(laptop, out=["champion"])
    with_real_dice(laptop, "61")
    laptop.press("Space", "Return", "Ctrl+Return")
    assert laptop.sheet.title.text().startswith("champion is captured")


def test_a_move_made_elsewhere_leaves_the_screen_on_its_warband(laptop):
    us, them = after_a_battle(laptop, out=["champion"])
    seat, service = Player(them.id), laptop.desk.service
    call = TAKE_STEP(them.id, Job.EXPERIENCE, show=True)
    assert isinstance(service.send(seat, call, service.token(seat, call)), Done)
    assert (laptop.screen.subject, laptop.next_step) == (us.id, "Roll injury")


def test_a_name_of_200_letters_wraps_inside_the_screen(laptop):
    name = "W" * 200
    after_a_battle(laptop, lambda band: band.change("champion", name=name), out=[name])
    for dice in (["22"], []):
        labels = [each for each in laptop.visible(QLabel, laptop.screen) if each.wordWrap()]
        long = [each for each in labels if name in each.text()]
        assert long and all(each.heightForWidth(each.width()) > 40 for each in long)
        assert all(
            each.visibleRegion().boundingRect().width() in (0, each.width()) for each in long
        )
        assert laptop.window.width() == 1366
        if dice:
            with_real_dice(laptop, *dice)


def test_typing_part_of_a_killers_name_selects_him(laptop):
    game = Game()
    Band(game), Band(game, "undead").add("necromancer", name="Doctor Morbach")
    begin_with(laptop, game)
    laptop.desk.open(short_form_page())
    laptop.settle()
    laptop.click("leader")
    laptop.type("morb\n")
    assert laptop.state.all(BattleResult)[0].takedowns[0].by.name == "Doctor Morbach"
