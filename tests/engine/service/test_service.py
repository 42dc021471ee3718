"""Seats, tokens, stored questions and undo by lane, on a few small commands of the tests' own."""

import pytest

from app.engine.campaigns.beginning import found_campaign
from app.engine.campaigns.records import Campaign, ModeId
from app.engine.events import Marked, Overridden
from app.engine.lanes import CAMPAIGN_LANE, warband_lane
from app.engine.play import Play
from app.engine.service.commands import Call
from app.engine.service.frame import frame_page
from app.engine.service.outcomes import Done, Refused
from app.engine.service.passwords import ORGANISER, password_of
from app.engine.service.questions import Asking, Reply, question_page
from app.engine.service.registry import NOT_YOURS
from app.engine.service.seats import AtTable, Organiser, Player, Public
from app.engine.service.settings import EDIT_SETTINGS, settings_form
from app.engine.warbands.ledger import gold
from app.engine.warbands.mustering import Muster
from app.engine.warbands.records import Warband
from tests.engine.service.small_commands import FIND, GAMBLE, PLOT


@pytest.fixture
def night(club):
    plans = [Muster(name="Rats"), Muster(name="Cats")]
    made = club(lambda session: session.do(found_campaign, "Night", ModeId.LEAGUE, plans))
    made.rats, made.cats = (band.id for band in made.state.all(Warband))
    made.purses = {band: gold(made.state, band) for band in (made.rats, made.cats)}
    return made


def gained(night):
    return tuple(gold(night.state, band) - start for band, start in night.purses.items())


def events(night, kind):
    return [each.event for each in night.service.session.history() if isinstance(each.event, kind)]


def test_a_player_acts_for_his_own_warband_alone(night):
    for seat in (Player(night.cats), Public(), AtTable("1"), Player("nobody")):
        assert night.send(seat, FIND(night.rats)) == Refused(NOT_YOURS)
    assert night.send(Player(night.rats), FIND("nobody")) == Refused(NOT_YOURS)
    assert night.send(Player(night.rats), FIND(night.rats, 5, night.cats)) == Refused(NOT_YOURS)
    assert gained(night) == (0, 0)
    night.do(Player(night.rats), FIND(night.rats, 2))
    night.do(Organiser(), FIND(night.cats, 3))
    assert gained(night) == (2, 3)


@pytest.mark.parametrize(
    "call",
    [
        Call("no_such_thing", {}),
        Call("find_gold", {}),
        Call("find_gold", {"warband": 1}),
        Call("find_gold", {"warband": "1", "crowns": "many"}),
        Call("find_gold", {"warband": "1", "extra": 1}),
    ],
)
def test_a_bad_request_is_refused_and_changes_nothing(night, call):
    before = night.state
    assert isinstance(night.send(Organiser(), call), Refused)
    assert night.state is before


def test_a_tap_sent_twice_acts_once_and_another_lane_makes_nothing_stale(night):
    rats, call = Player(night.rats), FIND(night.rats)
    token = night.service.token(rats, call)
    night.do(Player(night.cats), FIND(night.cats))
    assert isinstance(night.service.send(rats, call, token), Done)
    assert night.service.send(rats, call, token).stale
    night.restart()
    assert night.service.send(rats, call, token).stale
    assert gained(night) == (1, 1)


def test_a_question_outlives_a_restart_and_goes_to_the_seat_that_must_answer(night):
    rats, cats = Player(night.rats), Player(night.cats)
    waiting = night.send(rats, GAMBLE(night.rats, "dice", night.cats))
    assert (waiting.title, waiting.question) == ("Waiting for Cats", None)
    night.restart()
    assert not night.page(Public(), frame_page()).questions
    assert night.page(Organiser(), frame_page()).questions
    (offer,) = night.page(cats, frame_page()).questions
    asking = night.page(cats, offer.to)
    two = Reply(key=asking.question.key, chosen=("2",))
    assert night.service.answer(rats, asking.id, two).stale
    assert "not one of" in night.service.answer(cats, asking.id, two.but(chosen=("9",))).reason
    assert isinstance(night.service.answer(cats, asking.id, two), Done)
    assert night.service.answer(cats, asking.id, two).stale
    assert gained(night) == (2, 0)


def test_a_die_that_was_shown_stands_and_is_nobody_elses(night):
    rats = Player(night.rats)
    asking = night.send(rats, GAMBLE(night.rats, "dice"), real_dice=True)
    asking = night.service.answer(rats, asking.id, Reply(key=asking.question.key, faces=(1,) * 4))
    night.service.put_aside(rats, asking.id)
    assert night.page(rats, question_page(asking.id)).aside
    assert night.do(rats, GAMBLE(night.rats, "cards")) != 4
    assert night.do(rats, GAMBLE(night.rats, "dice")) == 4


def test_a_question_that_has_shown_no_die_can_be_cancelled(night):
    asking = night.send(Organiser(), GAMBLE(night.rats, "dice"), real_dice=True)
    assert isinstance(asking, Asking)
    night.service.put_aside(Organiser(), asking.id)
    assert not night.page(Organiser(), frame_page()).questions


def test_the_order_of_rolling_changes_no_die(night):
    rats, lane = Player(night.rats), warband_lane(night.rats)
    first = {game: night.do(rats, GAMBLE(night.rats, game)) for game in "abc"}
    for _ in first:
        assert isinstance(night.service.undo(rats, lane), Done)
    assert {game: night.do(rats, GAMBLE(night.rats, game)) for game in "cab"} == first
    assert events(night, Marked)


def test_undo_takes_back_its_own_lane_alone(night):
    rats, cats = Player(night.rats), Player(night.cats)
    night.do(rats, FIND(night.rats, 2))
    night.do(cats, FIND(night.cats, 3))
    assert isinstance(night.service.undo(cats, warband_lane(night.rats)), Refused)
    token = night.service.undoable(rats, warband_lane(night.rats)).token
    assert night.service.undo(rats, warband_lane(night.rats), token).told[0].text.startswith("Rats")
    assert night.service.undo(rats, warband_lane(night.rats), token).stale
    assert gained(night) == (0, 3)
    night.service.redo(rats, warband_lane(night.rats))
    assert gained(night) == (2, 3)


def test_the_campaigns_screen_undoes_the_laptops_own_steps_and_no_phones(night):
    night.do(Organiser(), FIND(night.rats, 2))
    night.do(Player(night.cats), FIND(night.cats, 3))
    night.service.undo(Organiser(), CAMPAIGN_LANE)
    assert gained(night) == (0, 3)


def test_a_step_in_the_way_is_named(night):
    night.do(Organiser(), FIND(night.rats, 2, night.cats))
    night.do(Player(night.cats), FIND(night.cats, 3))
    refusal = night.service.undo(Organiser(), warband_lane(night.rats))
    assert "Cats: “Cats found 3 gc.”" in refusal.reason
    assert gained(night) == (0, 5)


def test_only_the_organiser_rewinds_and_the_chronicle_says_whose_moves_went(night):
    night.do(Player(night.rats), FIND(night.rats))
    night.do(Player(night.cats), FIND(night.cats))
    assert night.service.rewind(Player(night.rats), 1) == Refused(NOT_YOURS)
    night.service.rewind(Organiser(), 1)
    assert gained(night) == (0, 0)
    assert "Rats" in events(night, Marked)[-1].text and "Cats" in events(night, Marked)[-1].text


def test_an_override_names_its_seat(night):
    rats, call = Player(night.rats), FIND(night.rats, 100)
    refusal = night.send(rats, call)
    assert isinstance(night.send(rats, call, overrides=refusal.overrides), Done)
    assert [e.text for e in events(night, Overridden)] == [
        "Rats overrode “Finds”: No street holds so much."
    ]


def test_a_secret_override_becomes_public_without_its_reason(night):
    rats, call = Player(night.rats), PLOT(night.rats)
    assert night.send(Organiser(), call) == Refused(NOT_YOURS)
    night.send(rats, call, overrides=night.send(rats, call).overrides)
    assert not [event for event in events(night, Overridden) if event.known_to(None)]
    assert night.service.undoable(Organiser(), warband_lane(night.rats)).undo is None
    night.service.session.do(Play.publish_overrides)
    public = [event.text for event in events(night, Overridden) if event.known_to(None)]
    assert public == ["Rats overrode “Movement”."]


def test_locked_seats_ask_for_their_passwords_and_leave_overrides_to_the_organiser(night):
    service, rats = night.service, Player(night.rats)
    night.do(Organiser(), EDIT_SETTINGS(settings={"seat-rules": {"locked": True}}))
    words = service.show_password(rats)
    assert service.resting_seat == Public()
    assert service.sit(rats, password_of(night.state, night.cats))
    assert service.sit(Organiser(), words)
    assert service.sit(rats, words.upper().replace(" ", "-")) is None
    assert not events(night, Marked)
    assert service.sit(rats, password_of(night.state, ORGANISER)) is None
    assert service.show_password(rats, replace=True) != words
    assert service.sit(rats, words)
    assert len(events(night, Marked)) == 2
    refusal = night.send(rats, FIND(night.rats, 100), overrides=("find_gold,1/rule/Finds#1",))
    assert refusal == Refused("No street holds so much.", "Finds")


def test_a_form_sends_only_what_was_changed(night):
    form = night.page(Organiser(), settings_form())
    night.do(Organiser(), EDIT_SETTINGS("Renamed elsewhere"))
    night.do(Organiser(), form.filled({"name": "Night", "settings.seat-rules.locked": True}))
    assert night.state.one(Campaign).name == "Renamed elsewhere"
    assert night.service.resting_seat == Public()
