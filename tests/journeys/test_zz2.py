from app.engine.samples.catalogue import SAMPLES
from tests.journeys.test_after_a_fight_in_the_fog import ChoiceSheet, Cover, open_on, three_met


def test_shots(laptop):
    open_on(laptop, three_met("6")).go("aftermath")
    for n in range(40):
        s = laptop.sheet
        if not s and laptop.next_step.startswith("End turn"):
            break
        if not s and laptop.next_step.startswith(
            ("Roll injuries", "Pay the", "Finish and", "Sell")
        ):
            laptop.photograph(f"/tmp/club_{laptop.next_step[:4].strip()}.png")
        if isinstance(s, Cover):
            laptop.click(s.uncover)
        elif isinstance(s, ChoiceSheet):
            laptop.photograph("/tmp/club_choice.png")
            laptop.click(s.options[0])
        elif s:
            laptop.click("Done")
        else:
            laptop.take_next_step()
    laptop.go("chronicle")
    laptop.photograph("/tmp/club_chron.png")
    print(laptop.words())


def test_board(laptop):
    laptop.start_on(SAMPLES["turf-war"])
    laptop.click("Tonight’s board")
    laptop.click("Undead: here")
    laptop.photograph("/tmp/club_board.png")


def test_story(laptop):
    laptop.start_on(SAMPLES["fog"])
    laptop.go("chronicle")
    for n in range(4):
        print("=====", laptop.words()[:1500])
        laptop.press("PgUp")
    laptop.photograph("/tmp/club_start.png")
    laptop.go("roster")
    laptop.photograph("/tmp/club_roster.png")
