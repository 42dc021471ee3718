import os
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.engine.battle.beginning import start_battle
from app.engine.battle.deck import Deck, round_enders, trail, undrawn
from app.engine.battle.fighters import mark_fighter, set_hero_card, set_presence
from app.engine.battle.handover import BattleSetup
from app.engine.battle.invariants import problems
from app.engine.battle.rearranging import change_rules
from app.engine.battle.records import (
    Battle,
    Condition,
    Fighter,
    Presence,
    Progress,
    Remark,
    Stage,
)
from app.engine.battle.rounds import advance, name_next, next_move
from app.engine.battle.rules import BattleRules, TurnSystem
from app.engine.battle.turns.cards import reshuffle_undrawn, spend_free_action
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.records import ModeId
from app.engine.errors import Refusal
from app.engine.session import Session
from tests.engine.battle.table import (
    begin,
    draw,
    due,
    fighter,
    knock_out,
    raise_warband,
    short_round,
    stack,
)
from tests.game import Game


def test_the_deck_has_a_card_for_each_model_of_every_side_and_three_more(game):
    battle, *_ = begin(game, (3, 4, 5))
    draw(game, battle)
    assert len(set(game.state.get(Deck, battle).order)) == 3 + 4 + 5 + 3


def test_without_the_options_everyone_acts_once_and_the_next_round_follows(game):
    battle, *_ = begin(game, (2, 3), rules={"shuffle_card": False, "free_actions": False})
    acted = [draw(game, battle).active for _ in range(5)]
    assert sorted(acted) == sorted(f.id for f in game.state.all(Fighter))
    assert round_enders(game.state, battle) == 0
    assert draw(game, battle).drawn == 1
    assert game.state.get(Battle, battle).round == 2


def test_a_free_action_waits_for_the_next_model_of_its_kind_from_any_side(game):
    battle, *_ = begin(game)
    stack(game, battle, "*hero", "*henchman", "Red 3", "Red 4", "Blue 2")
    assert draw(game, battle, 2).waiting == ("*hero", "*henchman")
    assert draw(game, battle, 2).waiting == ("*hero",)
    assert draw(game, battle).held == (
        ("*henchman", fighter(game, "Red 3").id),
        ("*hero", fighter(game, "Blue 2").id),
    )


def test_a_card_can_be_made_to_count_as_a_hero(game):
    battle, *_ = begin(game)
    game.do(set_hero_card, fighter(game, "Red 3").id, True)
    stack(game, battle, "*hero", "Red 3")
    assert draw(game, battle, 2).held == (("*hero", fighter(game, "Red 3").id),)


def test_interruptions_stack_and_hand_back_in_reverse(game):
    battle, *_ = begin(game)
    stack(game, battle, "*hero", "Red 1", "*henchman", "Blue 3", "Blue 4")
    draw(game, battle, 5)
    game.do(spend_free_action, battle, replies=[fighter(game, "Red 1").id])
    game.do(spend_free_action, battle)
    assert game.state.get(Progress, battle).active == fighter(game, "Blue 3").id
    assert next_move(game.state, battle) == "Hand back"
    assert draw(game, battle).active == fighter(game, "Red 1").id
    progress = draw(game, battle)
    assert (progress.active, progress.drawn, progress.held) == (fighter(game, "Blue 4").id, 5, ())


def test_an_interrupted_model_that_is_knocked_down_loses_the_rest(game):
    battle, *_ = begin(game)
    stack(game, battle, "*hero", "Red 1", "Blue 4")
    draw(game, battle, 3)
    game.do(spend_free_action, battle)
    game.do(mark_fighter, fighter(game, "Blue 4").id, Condition.KNOCKED_DOWN)
    draw(game, battle)
    assert game.events[0].text == "Blue 4 loses the rest of the activation."


def test_a_free_action_burned_at_once_interrupts_nobody(game):
    battle, *_ = begin(game)
    stack(game, battle, "*hero", "Red 1")
    draw(game, battle, 2)
    game.do(spend_free_action, battle)
    assert next_move(game.state, battle) == "Draw card"


def test_the_shuffle_card_takes_held_and_waiting_free_actions(game):
    battle, *_ = begin(game)
    stack(game, battle, "*hero", "Red 1", "*henchman", "*shuffle")
    progress = draw(game, battle, 4)
    assert (progress.stage, progress.held, progress.waiting) == (Stage.CLOSING, (), ())
    with pytest.raises(Refusal, match="Nobody holds"):
        game.do(spend_free_action, battle)


def test_without_the_shuffle_card_a_held_free_action_gets_a_last_call(game):
    battle, *_ = begin(game, (1, 1), rules={"shuffle_card": False})
    stack(game, battle, "*hero", "Red 1", "Blue 1", "*henchman")
    assert draw(game, battle, 5).remark is Remark.LAST_CALL
    assert game.state.get(Battle, battle).round == 1
    draw(game, battle)
    assert game.state.get(Battle, battle).round == 2


def test_a_model_out_of_action_loses_its_card_and_leaves_the_free_action_waiting(game):
    battle, *_ = begin(game)
    stack(game, battle, "*hero", "Red 1", "Red 3")
    draw(game, battle)
    knock_out(game, "Red 1")
    progress = draw(game, battle)
    assert (progress.active, progress.waiting) == (fighter(game, "Red 3").id, ("*hero",))


def test_a_model_out_of_action_loses_the_free_action_that_it_held(game):
    battle, *_ = begin(game)
    stack(game, battle, "*hero", "Red 1")
    draw(game, battle, 2)
    knock_out(game, "Red 1")
    assert game.state.get(Progress, battle).held == ()


def test_a_model_marked_out_by_mistake_gets_its_card_back(game):
    battle, *_ = begin(game)
    stack(game, battle)
    knock_out(game, "Red 1")
    game.do(mark_fighter, fighter(game, "Red 1").id, Condition.STANDING)
    assert fighter(game, "Red 1").id in undrawn(game.state, battle)


def test_a_stunned_model_recovers_one_step_each_time_it_is_drawn(game):
    battle, *_ = begin(game)
    game.do(mark_fighter, fighter(game, "Red 1").id, Condition.STUNNED)
    short_round(game, battle)
    assert fighter(game, "Red 1").condition is Condition.KNOCKED_DOWN
    short_round(game, battle)
    assert fighter(game, "Red 1").condition is Condition.STANDING


def test_reinforcements_join_at_the_next_shuffle(game):
    battle, *_ = begin(game)
    late = fighter(game, "Blue 4").id
    game.do(set_presence, late, Presence.RESERVE)
    stack(game, battle, "*shuffle")
    game.do(set_presence, late, Presence.ON_TABLE)
    assert late not in game.state.get(Deck, battle).order
    draw(game, battle, 2)
    assert late in game.state.get(Deck, battle).order


@pytest.mark.parametrize(("counts", "round_"), [(True, 2), (False, 1)])
def test_the_shuffle_card_drawn_first_ends_the_round_or_starts_it_over(game, counts, round_):
    battle, *_ = begin(game, rules={"empty_rounds_count": counts})
    stack(game, battle, "*shuffle")
    draw(game, battle)
    stack(game, battle)
    assert game.state.get(Battle, battle).round == round_


def test_a_round_in_which_nobody_acted_triggers_nothing(game):
    battle, *_ = begin(game, effects=("graveyard",))
    stack(game, battle, "*hero", "*shuffle")
    draw(game, battle, 2)
    assert due(game, battle) == []
    short_round(game, battle)
    assert len(due(game, battle)) == 1


def test_checks_can_wait_for_every_second_round(game):
    battle, *_ = begin(game, effects=("graveyard",), rules={"checks_every_second_round": True})
    zombies_move = []
    for _ in range(4):
        short_round(game, battle)
        zombies_move.append(bool(due(game, battle)))
    assert zombies_move == [False, True, False, True]


def test_with_real_cards_the_players_name_each_card_once(game):
    battle, *_ = begin(game, rules={"real_cards": True})
    red = fighter(game, "Red 2").id
    game.do(name_next, battle, "*hero")
    game.do(name_next, battle, red)
    assert game.state.get(Progress, battle).held == (("*hero", red),)
    with pytest.raises(Refusal, match="Red 2 has already been drawn"):
        game.do(name_next, battle, red)
    draw(game, battle)
    assert trail(game.state, battle) == ("*hero", red, "*shuffle")


def test_reshuffling_changes_only_the_order_of_the_undrawn_cards(game):
    battle, *_ = begin(game, (10, 10))
    stack(game, battle, "Red 1", "Red 2")
    draw(game, battle, 2)
    drawn, before = trail(game.state, battle), undrawn(game.state, battle)
    game.do(reshuffle_undrawn, battle)
    after = undrawn(game.state, battle)
    assert after != before
    assert (trail(game.state, battle), sorted(after)) == (drawn, sorted(before))


MOVES = st.sampled_from(["draw"] * 6 + ["spend", "reshuffle", *Condition, *Presence])


@given(st.integers(), st.booleans(), st.lists(st.tuples(MOVES, st.integers(0, 8)), min_size=25))
def test_each_card_is_in_exactly_one_place_whatever_is_played(seed, shuffle_card, moves):
    game = Game(seed)
    battle, *_ = begin(game, (3, 3, 3), rules={"shuffle_card": shuffle_card})
    whole_table = {"draw": advance, "spend": spend_free_action, "reshuffle": reshuffle_undrawn}
    arrived, round_ = set(), 0
    for move, index in moves:
        model = game.state.all(Fighter)[index]
        try:
            if move in whole_table:
                game.at_random(whole_table[move], battle)
            else:
                game.do(
                    mark_fighter if isinstance(move, Condition) else set_presence, model.id, move
                )
        except Refusal:
            continue
        assert list(problems(game.state)) == []
        if round_ != (round_ := game.state.get(Battle, battle).round):
            arrived.clear()
        if not model.in_play and not model.lost and move is Presence.ON_TABLE:
            arrived.add(model.id)
        if game.state.get(Progress, battle).stage in (Stage.OPENING, Stage.PLAYING):
            places = Counter(trail(game.state, battle) + undrawn(game.state, battle))
            assert (places["*hero"], places["*henchman"]) == (1, 1)
            assert places["*shuffle"] == shuffle_card
            for each in game.state.all(Fighter):
                assert not each.in_play or each.id in arrived or places[each.id] == 1


def test_the_check_finds_a_card_that_is_in_two_places(game):
    battle, *_ = begin(game)
    stack(game, battle)
    deck = game.state.get(Deck, battle)
    game.put(deck.but(order=(*deck.order, deck.order[0])))
    assert "2 times" in next(problems(game.state))


def test_with_the_shuffle_card_each_model_acts_in_half_of_the_rounds(game):
    rounds = 5000 if os.environ.get("WYRDTABLE_THOROUGH") else 400
    battle, *_ = begin(game, (2, 2))
    acted = Counter()
    while game.state.get(Battle, battle).round <= rounds:
        acted[draw(game, battle).active] += 1
    four_deviations = 4 * 0.5 / rounds**0.5
    for model in game.state.all(Fighter):
        assert acted[model.id] / rounds == pytest.approx(0.5, abs=four_deviations)


@pytest.mark.parametrize("sizes", [(6, 6), (200, 200)])
def test_a_card_grows_the_file_by_under_a_kilobyte_reshuffles_included(tmp_path, sizes):
    def build(session):
        session.do(begin_campaign, "Test", ModeId.LEAGUE)
        sides = [session.do(raise_warband, str(n), size) for n, size in enumerate(sizes)]
        battle = session.do(start_battle, BattleSetup(title="Test", sides=tuple(sides)))
        session.do(advance, battle)
        before = session.path.stat().st_size
        for _ in range(250):
            session.do(advance, battle)
        assert session.state.get(Battle, battle).round > 1
        assert (session.path.stat().st_size - before) / 250 < 1024

    Session.create(tmp_path / "growth.wyrd", build, secret="test")


@pytest.mark.parametrize("system", [TurnSystem.INITIATIVE_CARDS, TurnSystem.WYRDCRY_ROUNDS])
def test_a_card_that_the_players_name_grows_the_file_by_under_a_kilobyte_too(tmp_path, system):
    def build(session):
        session.do(begin_campaign, "Test", ModeId.LEAGUE)
        sides = tuple(session.do(raise_warband, name, 200) for name in ("Red", "Blue"))
        rules = BattleRules(turn_system=system, real_cards=True)
        battle = session.do(start_battle, BattleSetup(title="Test", sides=sides, rules=rules))
        before = session.path.stat().st_size
        for model in session.state.all(Fighter)[:250]:
            session.do(
                *(advance, battle)
                if rules.system.rolls_initiative
                else (name_next, battle, model.id)
            )
        assert (session.path.stat().st_size - before) / 250 < 1024

    Session.create(tmp_path / "growth.wyrd", build, secret="test")


def test_named_and_dealt_cards_can_follow_each_other_in_one_round(game):
    battle, *_ = begin(game)
    stack(game, battle, "Red 1", "Red 2", "Red 3", "Red 4", "Blue 1")
    for name in ("", "Blue 4", "", "Red 3", "", "Blue 2", ""):
        game.do(change_rules, battle, BattleRules(real_cards=bool(name)))
        game.do(*(name_next, battle, fighter(game, name).id) if name else (advance, battle))
        if name == "Blue 2":
            knock_out(game, "Blue 3")
    drawn = [game.state.get(Fighter, card).name for card in trail(game.state, battle)]
    assert drawn == ["Red 1", "Blue 4", "Red 2", "Red 3", "Red 4", "Blue 2", "Blue 1"]
    assert sorted(undrawn(game.state, battle)) == ["*henchman", "*hero", "*shuffle"]
