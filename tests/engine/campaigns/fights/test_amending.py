import pytest

from app.engine.aftermath.experience import award_experience
from app.engine.aftermath.guide import play_out
from app.engine.aftermath.injuries import roll_injury
from app.engine.aftermath.progress import injuries_pending, under_way
from app.engine.aftermath.records import Job
from app.engine.aftermath.sequence import settle_elsewhere
from app.engine.battle.handover import BattleResult, Takedown
from app.engine.campaigns.fights.amending import Amendment, amend_result
from app.engine.campaigns.fights.records import unsettled_fights
from app.engine.campaigns.fights.settling import enter_result
from app.engine.campaigns.fog_of_war.records import FogWarband, Holding, Route
from app.engine.campaigns.league.standings import league_table
from app.engine.campaigns.turf_war.corrections import correct_holder
from app.engine.campaigns.turf_war.records import Pin, TurfWarband
from app.engine.campaigns.turf_war.rules import LostPins
from app.engine.campaigns.turf_war.streets import holder_of, pins_owned
from app.engine.dice.answers import Script
from app.engine.errors import Refusal
from app.engine.events import Corrected, Event
from app.engine.warbands.experience import advances_due
from tests.engine.campaigns.fights.arenas import MODES, Arena
from tests.engine.campaigns.fights.test_contract import short_form
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.engine.campaigns.turf_war.war import MEN, RATS, War

DEAD, FULL_RECOVERY = [1, 1], [4, 2]


def amend(game, the_map="no", **changes):
    battle, amendment = game.results[0].id, Amendment(**changes)
    return game.attempt(Script(replies=[the_map]), amend_result, battle, amendment, "we forgot")


def finish(game):
    """Experience is given out, and the rest is done on paper."""
    for side in game.sides:
        game.at_random(award_experience, side)
        while sequence := under_way(game.state, side):
            game.do(settle_elsewhere, sequence.id)


@pytest.fixture(params=MODES)
def game(request):
    return Arena(request.param)


def test_a_casualty_added_late_rolls_his_injury_and_earns_his_killer_a_point(game):
    victim, killer = game.hero("B", 1), game.hero("A", 1)
    blow = Takedown(victim=game.model(victim), by=game.model(killer))
    short_form(game)
    finish(game)
    amend(game, fell=(blow,))
    assert game.now(killer).xp == killer.xp + 2
    assert "was felled by" in game.reported(Corrected)[0].text and game.results[0].amended
    game.do(roll_injury, "B", dice=DEAD)
    assert game.now(victim) is None and not injuries_pending(game.state, "B")

    amend(game, stood=(blow,))
    assert (game.now(victim).xp, game.now(killer).xp) == (victim.xp + 1, killer.xp + 1)


def test_an_amendment_before_the_rolls_changes_only_what_will_be_rolled(game):
    wrong, right, killer = game.hero("B", 1), game.hero("B", 2), game.hero("A", 1)
    first = Takedown(victim=game.model(wrong))
    second = Takedown(victim=game.model(right), by=game.model(killer))
    short_form(game, takedowns=(first,))
    assert amend(game, stood=(first,), fell=(second,)).stands == ()
    sequence = under_way(game.state, "B")
    assert ([model.warrior for model in sequence.casualties], sequence.out) == (
        [right.id],
        (right.id,),
    )
    game.at_random(award_experience, "A")
    assert game.now(killer).xp == killer.xp + 2


def test_a_dead_hero_who_never_fell_comes_back_with_his_experience(game):
    hero = game.hero("B", 1)
    blow = Takedown(victim=game.model(hero))
    short_form(game, takedowns=(blow,))
    game.do(roll_injury, "B", dice=DEAD)
    finish(game)
    amend(game, stood=(blow,))
    assert (game.now(hero).xp, game.now(hero).gear) == (hero.xp + 1, hero.gear)


def test_it_says_that_an_injury_already_rolled_stays(game):
    blow = Takedown(victim=game.model(game.hero("B", 1)))
    short_form(game, takedowns=(blow,))
    game.do(roll_injury, "B", dice=FULL_RECOVERY)
    (stands,) = amend(game, stood=(blow,)).stands
    assert "injury that was rolled" in stands and stands in game.reported(Corrected)[-1].text


def test_another_killer_takes_the_point(game):
    wrong, right = game.hero("A", 1), game.hero("A", 2)
    blow = Takedown(victim=game.model(game.hero("B", 1)), by=game.model(wrong))
    short_form(game, takedowns=(blow,))
    game.do(roll_injury, "B", dice=FULL_RECOVERY)
    finish(game)
    amend(game, fell=(blow.but(by=game.model(right)),))
    assert (game.now(wrong).xp, game.now(right).xp) == (wrong.xp + 1, right.xp + 2)
    assert not injuries_pending(game.state, "B")


def test_another_winner_takes_the_leaders_point(game):
    leaders = [game.hero(side, 0) for side in "AB"]
    short_form(game, routed=("B",))
    finish(game)
    result = amend(game, winners=("B",)).result
    assert [game.now(each).xp - each.xp for each in leaders] == [1, 2]
    assert (result.winners, result.side("B").routed) == (("B",), False)


def test_a_league_recounts_its_table_and_opens_an_advance_that_is_now_due():
    game = Arena("league")
    game.put(game.hero("B", 0).but(xp=22, settled_xp=22))
    short_form(game)
    finish(game)
    game.next_turn()
    stands = amend(game, winners=("B",)).stands
    assert [(row.warband, row.points) for row in league_table(game.state)] == [("B", 3), ("A", 0)]
    assert "as round 1 ended" in stands[-1]
    assert advances_due(game.hero("B", 0)) == 1 and under_way(game.state, "B").jobs == (
        Job.ADVANCE,
    )
    game.at_random(play_out, "B")
    assert not advances_due(game.hero("B", 0))


@pytest.mark.parametrize(
    ("later", "the_map", "holder", "pins"),
    [(0, "no", "B", [17, 18]), (1, "no", "A", [18, 17]), (1, "yes", "B", [17, 18])],
)
def test_a_street_changes_hands_at_once_or_later_if_the_organiser_agrees(
    later, the_map, holder, pins
):
    game = Arena("turf war")
    short_form(game)
    if later:
        game.next_turn()
    stands = " ".join(amend(game, the_map, winners=("B",)).stands)
    assert holder_of(game.state, "14") == holder
    assert [pins_owned(game.state, side) for side in "AB"] == pins
    assert ("the pins stay" in stands) == (holder == "A")


def test_a_street_that_a_third_has_taken_since_stays_and_only_the_pins_change():
    game = Arena("turf war", "ABC")
    short_form(game)
    game.next_turn()
    game.do(correct_holder, "14", "C", "a trade")
    amend(game, "yes", winners=("B",))
    assert holder_of(game.state, "14") == "C"
    assert [pins_owned(game.state, side) for side in "ABC"] == [17, 18, 17]


@pytest.mark.parametrize("later", [False, True])
def test_in_the_fog_the_true_victor_has_the_ground_and_nobody_else_hears_where(later):
    game = Arena("fog of war")
    short_form(game)
    if later:
        game.next_turn()
    amend(game, "yes", winners=("B",))
    assert (game.state.get(Holding, "17").warband, game.state.get(FogWarband, "A").at) == (
        "B",
        "18",
    )
    named = [event for event in game.reported(Event) if "Market Square" in event.text]
    assert {event.audience for event in named} == {("A",), ("B",)}


def test_in_the_fog_an_amendment_before_the_retreats_changes_who_retreats():
    game = Fog()
    for name, at in zip("ABCD", ("18", "29", "3", "5"), strict=True):
        game.band(name, at)
    game.put(Route(id="3+5", ends=("3", "5"), open=True))
    game.march(A="17", B="17", C="5")
    ours, theirs = sorted(unsettled_fights(game.state), key=lambda fight: fight.sides)
    battle = game.do(enter_result, ours.id, ("A",)).id
    game.do(amend_result, battle, Amendment(winners=("B",)), "the wrong button", replies=["yes"])
    game.do(enter_result, theirs.id, ("D",))
    assert [game.state.get(FogWarband, side).at for side in "AB"] == ["18", "17"]
    assert game.state.get(Holding, "17").warband == "B"


@pytest.mark.parametrize(
    ("changes", "reason", "complaint"),
    [
        ({"winners": ("A",)}, "why", "as it stands"),
        ({"winners": ("Z",)}, "why", "Only a warband that fought"),
        ({"winners": ()}, " ", "Give a reason"),
    ],
)
def test_a_bad_amendment_is_refused(changes, reason, complaint):
    game = Arena("league")
    short_form(game)
    with pytest.raises(Refusal, match=complaint):
        game.do(amend_result, game.result.id, Amendment(**changes), reason)


@pytest.mark.parametrize("fate", LostPins)
def test_a_defender_who_won_after_all_has_its_camp_and_its_pin_back(fate):
    wars = War(lost_pins=fate), War(lost_pins=fate)
    for war, winner in zip(wars, (RATS, MEN), strict=True):
        war.give(RATS, 14)
        war.pin({RATS: 4})
        war.win(4, winner)
    amended, right = wars
    battle = amended.state.all(BattleResult)[0].id
    amended.do(amend_result, battle, Amendment(winners=(MEN,)), "the wrong button")
    for kind in (TurfWarband, Pin):
        assert amended.state.all(kind) == right.state.all(kind)
