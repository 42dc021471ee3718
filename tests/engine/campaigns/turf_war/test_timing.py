"""Injuries come at once; advances and trade wait for the turn's end, and hold nobody up."""

from functools import partial

import pytest

from app.engine.aftermath.guide import play_out
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.progress import unfinished
from app.engine.aftermath.records import STEP_OF, Step
from app.engine.aftermath.short_form import BattleReport, models_of
from app.engine.aftermath.wyrdstone import open_sale, sell_wyrdstone
from app.engine.battle.fighters import mark_fighter
from app.engine.battle.handover import BattleResult, Takedown
from app.engine.battle.records import Condition, in_play
from app.engine.campaigns.corrections import correct_treasury
from app.engine.campaigns.fights.rules import battle_setup
from app.engine.campaigns.fights.settling import (
    award_fight,
    end_battle,
    name_winners,
    report_battle,
)
from app.engine.campaigns.fights.starting import start_fight
from app.engine.campaigns.turf_war.delivery import deliver_goods
from app.engine.campaigns.turf_war.missions import progress_of
from app.engine.campaigns.turf_war.mode import MODE
from app.engine.errors import Refusal
from app.engine.warbands.experience import advances_due
from app.engine.warbands.founding import choose_list
from app.engine.warbands.hiring import hire
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.records import Warrior
from tests.engine.campaigns.turf_war.war import DEAD, MEN, RATS, War


@pytest.fixture
def war():
    """The Reiklanders, a captain and a youngblood, have fights in 14 and 13."""
    war = War(missions=True, early_trade=False)
    war.do(choose_list, MEN, "reikland")
    war.do(hire, MEN, "mercenary-captain", name="Captain")
    war.do(hire, MEN, "youngblood", name="Pim")
    war.give(MEN, 14)
    war.give(DEAD, 13)
    war.pin({RATS: 14, MEN: 13}, dice=[1, 1])
    return war


def pim(war):
    return war.state.where(Warrior, name="Pim")[0]


def pim_falls_in_14(war):
    def report(play):
        fall = Takedown(victim=next(m for m in models_of(play, MEN) if m.name == "Pim"))
        setup = battle_setup(play, war.fight(14))
        report_battle(play, BattleReport(setup=setup, winners=(MEN,), takedowns=(fall,)))

    war.do(report)


def open_steps(war):
    return {STEP_OF[job] for sequence in unfinished(war.state, MEN) for job in sequence.jobs}


def test_a_warrior_hurt_in_one_fight_misses_the_next_of_the_same_turn(war):
    pim_falls_in_14(war)
    with pytest.raises(Refusal, match="roll the injuries"):
        war.do(start_fight, war.fight(13).id)
    # 35 is a deep wound: he misses D3 games.
    war.do(roll_injury, MEN, dice=[3, 5, 1])
    battle = war.do(start_fight, war.fight(13).id)
    assert [fighter.name for fighter in in_play(war.state, battle, MEN)] == ["Captain"]
    war.at_random(end_battle, battle, (DEAD,))
    assert pim(war).misses == 0


def test_a_warband_finishes_one_battle_and_its_injuries_before_another_result(war):
    battle = war.do(start_fight, war.fight(14).id)
    with pytest.raises(Refusal, match="finish the battle that is under way"):
        war.do(start_fight, war.fight(13).id)
    war.do(mark_fighter, in_play(war.state, battle, MEN)[-1].id, Condition.OUT)
    war.at_random(end_battle, battle, (MEN,))
    with pytest.raises(Refusal, match="roll the injuries"):
        war.do(name_winners, war.fight(13).id, [MEN])


def test_experience_is_awarded_after_each_fight_and_rolled_for_at_the_turns_end(war):
    for street in (14, 13):
        war.do(name_winners, war.fight(street).id, [MEN])
        assert Step.EXPLORATION in open_steps(war)
        assert not open_steps(war) & {Step.ADVANCES, Step.SALE, Step.RECRUITING}
        war.do(play_out, MEN)
    assert pim(war).xp >= 2 and advances_due(pim(war)) and shards(war.state, MEN)
    war.trade()
    assert {Step.ADVANCES, Step.SALE, Step.RECRUITING} <= open_steps(war)
    war.do(play_out, MEN)
    assert not advances_due(pim(war))


def test_a_winner_picked_by_hand_is_kept_as_a_battle_with_its_scenario(war):
    war.do(name_winners, war.fight(14).id, [MEN])
    (result,) = war.state.all(BattleResult)
    assert (result.winners, result.setup.scenario) == ((MEN,), "skirmish")


def settle_unplayed(war):
    for street in (14, 13):
        war.do(award_fight, war.fight(street).id, MEN)


def test_without_a_fight_a_warband_trades_but_does_not_explore(war):
    settle_unplayed(war)
    war.trade()
    assert Step.RECRUITING in open_steps(war)
    assert Step.EXPLORATION not in open_steps(war)


@pytest.mark.parametrize("fight", [start_fight, partial(name_winners, winners=[MEN])])
def test_trade_holds_nobody_up_and_stays_open_until_the_next_battle_starts(war, fight):
    settle_unplayed(war)
    war.do(correct_treasury, MEN, 0, 2, "test")
    war.next_turn()
    war.pin({RATS: 14})
    assert open_sale(war.state, MEN)
    war.at_random(fight, war.fight(14).id)
    assert not open_sale(war.state, MEN)


def test_the_delivery_is_the_turns_one_sale(war):
    settle_unplayed(war)
    war.assign(MEN, "deliver-the-goods", 14)
    war.do(correct_treasury, MEN, 0, 5, "test")
    war.trade()
    war.do(deliver_goods, MEN)
    assert gold(war.state, MEN) == 9 + 2 * 75
    with pytest.raises(Refusal, match="no sale left"):
        war.do(sell_wyrdstone, MEN, 1)


def test_the_buyer_is_offered_only_when_the_sale_is_certain(war):
    settle_unplayed(war)
    war.assign(MEN, "deliver-the-goods", 14)
    war.do(correct_treasury, MEN, 0, 3, "test")
    assert MODE.buyer(war.state, MEN) is None
    war.do(correct_treasury, MEN, 0, 2, "test")
    war.trade()
    assert MODE.buyer(war.state, MEN) is None
    assert progress_of(war.state, war.mission(MEN)) == "2 of 3 shards"
    war.do(correct_treasury, MEN, 0, 5, "test")
    assert "street 14" in MODE.buyer(war.state, MEN).offer
    war.do(sell_wyrdstone, MEN, 1)
    assert MODE.buyer(war.state, MEN) is None


def test_trade_left_open_reaches_the_buyer_in_a_street_that_was_held_at_the_time(war):
    settle_unplayed(war)
    war.do(correct_treasury, MEN, 0, 3, "test")
    war.next_turn()
    war.assign(MEN, "deliver-the-goods", 18)
    war.pin({MEN: 18})
    assert 18 in war.holds(MEN) and MODE.buyer(war.state, MEN) is None
    with pytest.raises(Refusal, match="hold 18 Clock Tower in a turn's trading"):
        war.do(deliver_goods, MEN)
    war.assign(MEN, "deliver-the-goods", 14)
    war.do(MODE.buyer(war.state, MEN).sell)
    assert (gold(war.state, MEN), shards(war.state, MEN)) == (9 + 2 * 75, 0)
