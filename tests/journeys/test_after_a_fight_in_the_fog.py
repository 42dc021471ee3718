"""Three full warbands work through a Fog of War post-battle at one laptop."""

import pytest

from app.engine.aftermath.progress import unfinished
from app.engine.aftermath.short_form import BattleReport, models_of
from app.engine.battle.handover import Takedown
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.settling import report_battle
from app.engine.warbands.ledger import book, shards
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import heroes_of
from app.engine.warbands.starters import muster_starter
from app.ui.asking import ChoiceSheet
from app.ui.cover import Cover
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.ui.fog_of_war.hands import open_on

MOST_PRESSES = 35
WARBANDS = {"Ravens": ("5", "reikland"), "Rats": ("17", "skaven"), "Wights": ("39", "undead")}


def three_met(seed):
    """Each has had a hero and a henchman taken out of action, and has two advances to come."""
    fog, fallen = Fog(seed=seed), []
    for name, (place, list_id) in WARBANDS.items():
        fog.band(name, place, points=1)
        fog.put(fog.state.get(Warband, name).but(list_id=list_id, battles=0))
        fog.do(book, name, "Founding", gold=500)
        fog.at_random(muster_starter, name)
        for hero in heroes_of(fog.state, name)[-2:]:
            fog.put(hero.but(extra_advances=1))
        models = models_of(fog.state, name)
        fallen += [Takedown(victim=models[1]), Takedown(victim=models[-1])]
    fog.march(**dict.fromkeys(WARBANDS, "40"))
    setup = battle_setup(fog.state, fog.fight).but(scenario="skirmish")
    fog.do(report_battle, BattleReport(setup=setup, winners=("Rats",), takedowns=tuple(fallen)))
    return fog


def presses_to_the_turns_end(laptop):
    presses, covers = [], []
    while not (laptop.sheet is None and laptop.next_step.startswith("End turn")):
        assert len(presses) < 2 * MOST_PRESSES, presses
        sheet = laptop.sheet
        presses.append(sheet.title.text() if sheet else laptop.next_step)
        if isinstance(sheet, Cover):
            laptop.click(sheet.uncover)
            covers.append(laptop.desk.seat.warband)
        elif isinstance(sheet, ChoiceSheet) and sheet.question.least:
            laptop.click(next(each for each in sheet.options if not each.isChecked()))
        elif sheet:
            laptop.click("Done")
        else:
            laptop.take_next_step()
    return presses, covers


@pytest.mark.parametrize(("seed", "captures"), [("mist", 0), ("6", 1)])
def test_it_takes_few_presses_and_each_player_needs_the_laptop_once(laptop, seed, captures):
    open_on(laptop, three_met(seed)).go("aftermath")
    presses, covers = presses_to_the_turns_end(laptop)
    assert presses.count("Pay the ransom") == captures
    assert sorted(covers) == sorted(WARBANDS)
    assert not any(
        unfinished(laptop.state, name) or shards(laptop.state, name) for name in WARBANDS
    )
    assert len(presses) <= MOST_PRESSES, presses
    laptop.press("Space")
    assert laptop.next_step == "End turn 2"
    laptop.take_next_step()
    assert laptop.next_step.startswith("Orders for") and not laptop.desk.in_private
