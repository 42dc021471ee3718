"""Nobody learns a secret of the map by accident, or looks or bends a rule unseen."""

import pytest

from app.engine.battle.records import Battle
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fog_of_war.fights import make_fight
from app.engine.campaigns.fog_of_war.ground import open_links
from app.engine.campaigns.fog_of_war.points import points_of
from app.engine.campaigns.fog_of_war.records import Cause, MapNote, Order, Pact, PendingChoice
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war import records as turf
from app.engine.city.atlas import shrouded_city
from app.engine.city.paths import linked_to
from app.engine.dice.answers import Answers
from app.engine.events import Edited, Overridden
from app.engine.lanes import CAMPAIGN_LANE, warband_lane
from app.engine.play import Calendar
from app.engine.service.battle.screen import battle_page
from app.engine.service.campaign.chat import PASTE_ORDERS, paste_page
from app.engine.service.campaign.corrections import ADJUST_TREASURY, correction_page
from app.engine.service.campaign.fight_sheet import BEGIN_FIGHT, ENTER_RESULT, fight_page
from app.engine.service.campaign.fog_of_war.alliances import ACCEPT_ALLIANCE, OFFER_ALLIANCE
from app.engine.service.campaign.fog_of_war.orders import ANSWER_ATTACK, PLAN_MARCH, STAY_AND_LOOT
from app.engine.service.campaign.fog_of_war.organiser import LET_CHOICES_LAPSE, LET_THE_FOG_FALL
from app.engine.service.campaign.fog_of_war.screen import WRITE_MAP_NOTE
from app.engine.service.campaign.fog_of_war.turn import CARRY_OUT_ORDERS
from app.engine.service.campaign.organiser import overrides_page
from app.engine.service.campaign.parts import Tool
from app.engine.service.campaign.turf_war.orders import ORDER_PIN, SEAL_PIN
from app.engine.service.campaign.turf_war.turn import REVEAL_ORDERS
from app.engine.service.offers import Handover
from app.engine.service.outcomes import Done, Refusal, Refused
from app.engine.service.printing.briefings import briefing_page
from app.engine.service.registry import NOT_YOURS
from app.engine.service.seats import Organiser, Player, Public, seat_id
from app.engine.service.settings import EDIT_SETTINGS
from app.engine.warbands.founding import found_warband
from app.engine.warbands.ledger import book, gold
from app.engine.warbands.records import Warband
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.engine.service.campaign.campaigns import (
    ELVES,
    MEN,
    RATS,
    heard,
    laid_out,
    marks,
    screen,
    three_in_the_fog,
    turf_war,
)

TABLE, A, B = Organiser(), Player("A"), Player("B")


@pytest.fixture
def fog(club):
    return club(laid_out(three_in_the_fog()))


def overriding(club, seat, call):
    refusal = club.send(seat, call)
    assert isinstance(club.send(seat, call, overrides=refusal.overrides), Done)


def unbegun(session):
    session.do(begin_campaign, "Fog", ModeId.FOG_OF_WAR)
    for name in "AB":
        session.do(found_warband, name)


def test_set_up_and_the_public_map_hold_no_route(club):
    night = club(unbegun)
    before = screen(night).map.view
    night.do(TABLE, LET_THE_FOG_FALL(0, ()))
    for view in (before, screen(night).map.view, screen(night, Public()).map.view):
        assert view.city.places and not view.city.links and not view.overlay.routes


def test_a_new_campaign_varies_its_routes_in_secret_unless_told_not_to(club):
    printed, found = frozenset(shrouded_city().links), []
    for secret, varied in (("one", True), ("two", True), ("two", False)):
        night = club(unbegun, secret)
        night.do(TABLE, LET_THE_FOG_FALL(0, (), varied))
        found.append(open_links(night.state))
        assert linked_to(found[-1], "17") == linked_to(printed, "17")
        drawn = screen(night, Organiser(secrets=True)).map.view.overlay.routes
        assert {route.ends for route in drawn} == found[-1]
    one, two, plain = found
    assert one != two and plain == printed
    assert all(len(printed - each) >= 10 and len(each - printed) >= 5 for each in (one, two))


def test_a_rivals_sealed_map_is_behind_a_cover_that_leaves_a_mark(fog):
    fog.do(B, STAY_AND_LOOT("B"))
    trays = {tray.id: tray.offer.to for tray in screen(fog, shared=True).map.trays}
    assert isinstance(trays["B"], Handover)
    assert fog.service.sit(A) is None and not marks(fog)
    assert fog.service.sit(B) is None
    assert marks(fog) == ["The private view of B was opened out of turn."]


def test_a_turf_war_has_no_secrets_without_missions_or_secret_orders(club):
    open_war, secret_war = club(turf_war(missions=False, secret_orders=False)), club(turf_war())
    for night in (open_war, secret_war):
        night.service.sit(Player(RATS))
        night.do(Player(RATS), ORDER_PIN(RATS, "14"))
        night.service.sit(Player(RATS))
    assert (len(marks(open_war)), len(marks(secret_war))) == (0, 1)


def test_no_other_seat_undoes_or_replaces_a_sealed_order(club):
    night = club(turf_war())
    night.do(Player(RATS), ORDER_PIN(RATS, "14"))
    for seat in (Player(MEN), TABLE):
        for lane in (warband_lane(RATS), screen(night, seat).lane):
            night.service.undo(seat, lane)
        assert night.send(seat, ORDER_PIN(RATS, "3")) == Refused(NOT_YOURS)
    assert isinstance(night.send(TABLE, SEAL_PIN(RATS, "3")), Refused)
    assert "sealed orders of Rats" in night.send(TABLE, PASTE_ORDERS("Rats: 3")).reason
    assert night.state.get(turf.Order, RATS).place == "14"
    overriding(night, TABLE, PASTE_ORDERS("Rats: 3"))
    assert "replaces the sealed orders of Rats" in heard(night, None, Overridden)[0]


def test_an_alliance_waits_for_each_players_own_consent(fog):
    fog.do(TABLE, OFFER_ALLIANCE("A", "B"))
    for seat in (TABLE, A):
        assert fog.send(seat, ACCEPT_ALLIANCE("B", "A")) == Refused(NOT_YOURS)
    fog.do(A, ACCEPT_ALLIANCE("A", "B"))
    assert not fog.state.all(Pact) and mode_of(fog.state).awaits(fog.state, "B")
    fog.do(B, ACCEPT_ALLIANCE("B", "A"))
    assert fog.state.all(Pact)[0].maps
    assert isinstance(fog.service.undo(B, warband_lane("B")), Done)
    assert "Undone after it had been seen" in marks(fog)[0]


def test_an_npc_shows_nobody_its_map(club):
    laid = three_in_the_fog()
    laid.band("Mob", "29", npc=True)
    night = club(laid_out(laid))
    assert "keeps its map to itself" in night.send(A, OFFER_ALLIANCE("A", "Mob")).reason
    night.do(A, OFFER_ALLIANCE("A", "Mob", False))
    assert night.send(A, ACCEPT_ALLIANCE("Mob", "A")) == Refused(NOT_YOURS)
    night.do(TABLE, ACCEPT_ALLIANCE("Mob", "A"))
    assert not night.state.all(Pact)[0].maps


def test_an_attacker_learns_nothing_of_a_place_until_it_has_won_it(club):
    laid = Fog()
    laid.band("A", "18")
    laid.band("B", "17", "39")
    laid.march(A="17")
    night = club(laid_out(laid))

    def known():
        overlay = screen(night, A).map.view.overlay
        return {end for route in overlay.routes if "17" in route.ends for end in route.ends}

    briefing = mode_of(night.state).briefing(night.state, "A", ())
    assert known() == {"17", "18"}
    assert not [line for s in briefing.sections for line in s.lines if "Occupied" in line]
    night.do(TABLE, ENTER_RESULT(laid.fight.id, ("A",)))
    assert known() == {"17", "18", "29", "39", "40"}


def test_a_battle_says_nothing_of_its_place_to_whoever_plays_the_npc(club):
    def at(place, origin):
        laid = Fog()
        laid.band("A", origin)
        laid.band("Mob", place, npc=True)
        laid.put(Calendar(turn=2, phase="fights"))
        fight = laid.do(make_fight, Cause.MEETING, place, ("Mob", "A"), scenario="skirmish").id
        night = club(laid_out(laid))
        sheet, own = night.page(TABLE, fight_page(fight)), night.page(A, fight_page(fight))
        night.do(TABLE, BEGIN_FIGHT(fight))
        return sheet, night.state.all(Battle)[0].setup, own.scenario.rule

    tower, square = at("5", "43"), at("17", "18")
    assert tower[:2] == square[:2] and "infiltrate" in tower[2]


def test_the_preview_of_a_paste_is_the_same_whether_or_not_the_order_is_legal(club):
    def pasted(at):
        laid = Fog()
        laid.band("Cat", at)
        laid.band("Dog", "3")
        night = club(laid_out(laid))
        preview = night.page(TABLE, paste_page("Cat: move 39"))
        outcome = night.send(TABLE, preview.offers[0])
        return preview, outcome, screen(night), night.state.get(Order, "Cat").move

    near, far = pasted("17"), pasted("11")
    assert near[:3] == far[:3] and (near[3], far[3]) == ("39", "")


def test_an_illegal_pasted_pin_is_a_pass_and_only_its_player_hears_why(club):
    night = club(turf_war())
    night.do(TABLE, PASTE_ORDERS("Rats: 28"))
    night.do(TABLE, REVEAL_ORDERS())
    assert "Rats placed no pin." in heard(night)
    assert [seat for seat in (None, MEN, RATS) if "does not touch" in str(heard(night, seat))] == [
        RATS
    ]
    history = [entry.event for entry in night.service.session.history()]
    assert "does not touch" in str(mode_of(night.state).briefing(night.state, RATS, history))


def test_points_that_were_made_public_stay_marked_after_undo(fog):
    fog.do(TABLE, EDIT_SETTINGS(settings={"fog-rules": {"open_points": True}}))
    assert screen(fog).map.standings.points == "CP"
    fog.service.undo(TABLE, CAMPAIGN_LANE)
    assert "campaign points were made public" in marks(fog)[0]


def test_the_table_cannot_tell_whose_choice_it_waits_for(club):
    def attacked(holder):
        laid = Fog()
        laid.prompt = False
        laid.band("A", "17", *["39"] * (holder == "A"))
        laid.band("B", "40", *["39"] * (holder == "B"))
        laid.band("C", "22")
        laid.march(C="39")
        night, seen = club(laid_out(laid)), []
        for name in "ABC":
            seen.append(screen(night, shared=True))
            assert bool(screen(night, Player(name)).map.cards[0].cards) == (name == holder)
            night.do(Player(name), ANSWER_ATTACK(name, ""))
            seen.append((night.service.undoable(TABLE, CAMPAIGN_LANE)[:2], heard(night)))
        assert not night.state.all(PendingChoice)
        return seen

    assert attacked("A") == attacked("B")


def test_the_organiser_can_go_on_without_an_answer(club):
    laid = three_in_the_fog()
    laid.march(B="39")
    night = club(laid_out(laid))
    night.do(TABLE, LET_CHOICES_LAPSE())
    assert "without an answer from A, B and C" in str(heard(night))
    assert screen(night).offers[0].label == "End turn 2"


@pytest.mark.parametrize("seat", [Player(ELVES), TABLE])
def test_a_secret_override_is_told_at_the_reveal_with_its_seat(club, seat):
    night = club(turf_war())
    overriding(night, seat, (SEAL_PIN if seat == TABLE else ORDER_PIN)(ELVES, "28"))
    assert not night.page(TABLE, overrides_page()).sections
    night.do(TABLE, REVEAL_ORDERS())
    (line,) = night.page(TABLE, overrides_page()).sections[0].lines
    assert line.text == f"{'The organiser' if seat == TABLE else 'Elves'} overrode “Supply lines”."


def test_an_overridden_march_is_told_without_its_place(fog):
    overriding(fog, A, PLAN_MARCH("A", Tool.MOVE, "11"))
    assert not heard(fog, None, Overridden)
    for name in "BC":
        fog.do(Player(name), STAY_AND_LOOT(name))
    fog.do(TABLE, CARRY_OUT_ORDERS())
    assert heard(fog, None, Overridden) == ["A overrode “One route a turn”."]


def test_points_and_gold_are_corrected_without_lifting_the_fog(fog):
    before = gold(fog.state, "A")
    for kind, entered in (("points", {"points": -9}), ("gold", {"crowns": 30})):
        form = fog.page(TABLE, correction_page(kind, "A")).form
        assert not any(field.value for field in form.fields)
        fog.do(TABLE, form.filled(entered | {"reason": "Misheard"}))
    assert (points_of(fog.state, "A"), gold(fog.state, "A") - before, marks(fog)) == (0, 30, [])
    with pytest.raises(Refusal):
        fog.page(TABLE, correction_page("holder"), shared=True)


def test_who_has_read_a_report_outlives_a_restart(club):
    laid = three_in_the_fog()
    laid.march()
    night = club(laid_out(laid))
    (offer,) = screen(night, shared=True).offers
    assert offer.label == "A report for A"
    night.do(offer.to.seat, offer.to.then)
    night.restart()
    assert screen(night, shared=True).offers[0].label == "A report for B"


def test_a_briefing_describes_what_is_seen_or_noted_and_is_for_its_player_alone(club):
    laid = Fog()
    laid.band("A", "17")
    laid.band("B", "3")
    laid.put(MapNote(id="A/11", warband="A", place="11", text="Books here"))
    night = club(laid_out(laid))
    places = {line.lead: line.text for line in night.page(A, briefing_page("A")).places.lines}
    assert "Books here" in places["11 Great Library."] and "17 Market Square." in places
    assert not [lead for lead in places if lead.startswith("3 ")]
    for seat in (TABLE, Player("B")):
        with pytest.raises(Refusal, match=NOT_YOURS):
            night.page(seat, briefing_page("A"))


def test_the_battle_screen_tells_nobody_who_won_a_fight_between_npcs(club):
    fog = Fog()
    fog.band("A", "3")
    fog.band("M", "17")
    fog.band("N", "18")
    fog.march(M="18")
    fog.win("M")
    fog.put(*(fog.state.get(Warband, each).but(npc=True) for each in "MN"))
    night = club(laid_out(fog))
    assert set(fog.result.setup.sides) == {"M", "N"}
    assert night.page(Player("A"), battle_page(fog.result.id)).title == "No battle is under way"


def test_a_fights_sheet_does_not_tell_onlookers_whether_it_has_a_place(club):
    fog = three_in_the_fog()
    fog.march(B="39", A="39")
    fight, sheets = fog.fight, []
    for place in (fight.place, ""):
        fog.put(fight.but(place=place))
        night = club(laid_out(fog))
        sheets.append([night.page(seat, fight_page(fight.id)) for seat in (Public(), Player("C"))])
    assert fight.place and sheets[0] == sheets[1]


SECRET_STEPS = [
    (A, WRITE_MAP_NOTE("A", "17", "Ours")),
    (A, STAY_AND_LOOT("A")),
    (B, WRITE_MAP_NOTE("B", "17", "Theirs")),
]


@pytest.mark.parametrize(("seat", "call"), SECRET_STEPS)
@pytest.mark.parametrize("undone", [False, True])
def test_a_secret_step_changes_no_label_of_the_organisers_undo(club, seat, call, undone):
    twins = [club(laid_out(three_in_the_fog())) for _ in range(2)]
    for night in twins:
        night.service.session.do(lambda play: play.report(Edited(text="The first step.")))
        night.do(TABLE, ADJUST_TREASURY("A", 5, 0, "Miscounted"))
    twins[1].do(seat, call)
    if undone:
        twins[1].service.undo(seat, warband_lane(seat.warband))
    for lane in (CAMPAIGN_LANE, warband_lane("A"), warband_lane("B")):
        one, other = (night.service.undoable(TABLE, lane)[:2] for night in twins)
        assert one == other and (one[0] or lane == warband_lane("B"))


def test_the_organiser_takes_back_and_redoes_his_step_past_a_secret_one(fog):
    session = fog.service.session
    session.do(book, "A", "A gift", gold=5)
    purse = gold(fog.state, "A")

    def secretly(play):
        play.builds_on(CAMPAIGN_LANE)
        play.report(Edited(text="B plotted.", audience=("B",)))

    session.attempt(Answers(), secretly, by=seat_id(B))
    assert isinstance(fog.service.undo(TABLE, CAMPAIGN_LANE), Done)
    assert gold(fog.state, "A") == purse - 5
    assert isinstance(fog.service.redo(TABLE, CAMPAIGN_LANE), Done)
    assert gold(fog.state, "A") == purse and session.last_step(CAMPAIGN_LANE).secret
