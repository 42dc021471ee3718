from fractions import Fraction

from app.engine.battle.combat.blows import BlowOutcome
from app.engine.battle.combat.settings import CombatSettings
from app.engine.battle.records import Condition, Fighter
from app.engine.battle.rules import TurnSystem
from app.engine.content.conditions import Tick
from app.engine.house_rules import HouseRules
from app.engine.service.battle.rolls import percentage
from app.engine.settings import change_settings
from tests.engine.battle.combat.duel import face_off, model
from tests.ui.battle.field import take_the_field


def face_to_face(laptop, attacker, target):
    laptop.begin(build=lambda session: session.do(face_off, attacker, target))
    laptop.go("battle")


def condition(laptop, name):
    return next(f for f in laptop.state.all(Fighter) if f.name == name).condition


def throw(laptop, *rolls):
    for faces in rolls:
        laptop.type(f"{faces}\n")


def test_a_percentage_is_never_rounded_to_certainty():
    chances = (Fraction(0), Fraction(1, 5000), Fraction(1, 6), Fraction(4999, 5000), Fraction(1))
    assert list(map(percentage, chances)) == ["0%", "<0.1%", "16.7%", ">99.9%", "100%"]


def test_a_fight_by_keyboard_alone_with_real_dice_and_a_blow_in_return(laptop):
    face_to_face(laptop, model("flail", "juggler"), model("club", W=2))
    laptop.press("C")
    sheet = laptop.sheet
    assert sheet.chances.odds[BlowOutcome.UNHARMED].share == 3 / 4
    assert "Not counted for Ann: Juggler" in laptop.words()
    laptop.press("1")
    # On the charge the flail's Strength 5 wounds on 2+.
    assert sheet.chances.odds[BlowOutcome.UNHARMED].share == 7 / 12
    assert "Ann strikes first." in laptop.words()

    laptop.press("Shift+Return")
    before = laptop.state
    throw(laptop, "7")
    assert "1 to 6" in laptop.words() and laptop.state == before
    throw(laptop, "4", "2")
    assert sheet.chances.rolled is BlowOutcome.WOUNDED
    assert "Bo has 1 of 2 Wounds left." in laptop.words()

    laptop.press("/", "Shift+Return")
    throw(laptop, "5", "5", "2")
    assert condition(laptop, "Ann") is Condition.STUNNED
    laptop.press("0", "Shift+Return")
    throw(laptop, "6", "1", "4", "6")
    assert condition(laptop, "Ann") is Condition.OUT
    laptop.press("Escape", "Ctrl+Z", "Ctrl+Z")
    assert condition(laptop, "Ann") is Condition.STANDING
    assert sheet.chances.rolled is None


def test_a_shot_is_chosen_with_the_arrow_keys_and_rolled_by_the_app(laptop):
    face_to_face(laptop, model("dagger bow"), model("dagger"))
    laptop.press("C", "Shift+Tab", "End")
    sheet = laptop.sheet
    assert sheet.title.text() == "Shooting"
    assert 'Range 24", long beyond 12".' in laptop.words() and "quarter" not in laptop.words()
    laptop.desk.service.session.do(change_settings, HouseRules(cover=True))
    assert "A quarter of the body hidden" in laptop.words()
    laptop.press(".")
    assert sheet.title.text() == "Close combat"
    laptop.click("Shoot instead")
    laptop.click("Cover")
    to_hit = laptop.find("To hit")
    laptop.click(to_hit, at=to_hit.rect().center() / 4)
    assert sheet.needs.lines[0].cells[2] == "6"
    laptop.click("Optional criticals")
    assert laptop.state.one(CombatSettings).optional_criticals
    laptop.press("Return")
    assert "Ann shoots at Bo." in laptop.words()
    laptop.press("Return")
    assert laptop.sheet is None


def test_abandoning_real_dice_changes_nothing_and_the_next_roll_is_the_apps(laptop):
    face_to_face(laptop, model("club"), model("club"))
    before = laptop.state
    laptop.press("C", "Shift+Return", "Escape")
    assert laptop.state == before
    laptop.click("Roll off")
    assert "strikes first." in laptop.sheet.log.verdict.text()


def test_quick_tests_and_the_dice_tray(laptop):
    face_to_face(laptop, model("club"), model("club"))
    laptop.press("Q", "3")
    assert "58.3%" in laptop.words()
    laptop.press("Shift+Return")
    throw(laptop, "6 6", "3 4")
    assert 'flees 7"' in laptop.words()
    laptop.press("Escape", "D")
    laptop.type("lots\n")
    assert "is not a dice roll" in laptop.toast
    laptop.type("200d6\n")
    assert len(laptop.sheet.felt.roll.faces) == 200
    laptop.window.grab()
    laptop.click("Scatter")
    laptop.window.grab()
    assert laptop.sheet.felt.roll.sides == 12


def test_the_helper_opens_on_the_last_foe_and_weapon(laptop):
    take_the_field(laptop, top=["Red 1"])
    laptop.press("Space", "C", "Down", "Down", ".", "Shift+Return")
    throw(laptop, "1")
    laptop.press("Return")
    laptop.restart()
    laptop.press("C")
    sheet = laptop.sheet
    assert (sheet.target.who.currentText(), sheet.attacker.grip.currentText()) == (
        "Blue 3",
        "Shoot: Bow",
    )


def test_with_classic_turns_the_side_to_move_attacks(laptop):
    take_the_field(laptop, rules={"turn_system": TurnSystem.CLASSIC_TURNS})
    laptop.press("Space", "Space", "C")
    assert laptop.sheet.attacker.who.currentText() == "Blue 1"


def test_five_kinds_of_attack_each_have_a_legible_line(laptop):
    face_to_face(laptop, model("sword axe scorpion-tail extra-arm", flags="bite"), model())
    laptop.press("C")
    needs = laptop.sheet.needs
    assert len(needs.lines) == 5 and needs.height() >= 24 + 5 * 20


def test_a_shot_empties_the_gun_and_undoing_it_loads_it_again(laptop):
    face_to_face(laptop, model("handgun"), model(T=9))
    laptop.press("C", ".", "Return", ".", ".")
    assert laptop.find(Tick.RELOADING.label).isChecked()
    laptop.press("Ctrl+Z")
    assert not laptop.find(Tick.RELOADING.label).isChecked()


def test_a_quick_test_has_its_own_boxes_and_names_what_it_does_not_count(laptop):
    face_to_face(laptop, model("war-horn-of-nagarythe", "juggler"), model())
    laptop.press("Q", "2")
    assert "58.3%" in laptop.words() and "Not counted: Juggler." in laptop.words()
    laptop.click("The War Horn is blown")
    assert "72.2%" in laptop.words() and "Counted: War Horn of Nagarythe +1." in laptop.words()
