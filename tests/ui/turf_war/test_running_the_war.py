import pytest

from app.engine.battle.records import Battle
from app.engine.campaigns.corrections import correct_treasury
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.records import ModeId, TurnEnd
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.orders import give_order, reveal_orders
from app.engine.campaigns.turf_war.records import (
    Mission,
    Order,
    Participation,
    PlantedFlag,
    SewerTunnel,
    TurfWarband,
)
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.campaigns.turf_war.scoring import victory_points
from app.engine.campaigns.turf_war.streets import pins_owned
from app.engine.city.atlas import CityMap, ruined_city, shrouded_city
from app.engine.play import Calendar
from app.engine.samples.catalogue import SAMPLES
from app.engine.service.campaign.turf_war.overlay import overlay_after, overlay_for
from app.engine.warbands.founding import choose_list, found_warband
from app.engine.warbands.hiring import hire
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import Warband
from tests.ui.map.pointing import click_place, drag_from_tray
from tests.ui.turf_war.evening import ELVES, MEN, NAMES, RATS, holds, open_war, pick, tray, uncover

CLASH = {RATS: "14", MEN: "14"}


def test_the_green_button_leads_from_an_empty_campaign_to_the_first_orders(laptop):
    laptop.begin(ModeId.TURF_WAR)
    for name in ("Ravens", "Stags"):
        assert laptop.next_step == "Add a warband"
        laptop.take_next_step()
        laptop.type(f"{name}\n")
    laptop.click("Secret orders")
    laptop.take_next_step()
    assert {band.camp for band in laptop.state.all(TurfWarband)} == {"2", "4"}
    assert not laptop.state.one(TurfWarRules).secret_orders
    assert laptop.next_step == "Orders for Ravens"
    laptop.press("Ctrl+Z")
    assert laptop.next_step == "Deal the camps"


def test_a_paper_campaign_is_typed_in(laptop):
    laptop.begin(ModeId.TURF_WAR, lambda session: [session.do(found_warband, n) for n in "AB"])
    laptop.click("Take over a paper campaign")
    laptop.type("5", into="The turn to play next")
    pick(laptop, "A: Camp", "Street 2")
    pick(laptop, "B: Camp", "Street 4")
    laptop.type("3, 14 and 4", into="A: Other streets")
    laptop.click("Take it over")
    assert "Street 4 is already held by A" in laptop.words()
    laptop.type("3, 14", into="A: Other streets")
    laptop.type("18", into="B: Flags in")
    pick(laptop, "A: Tunnel to", "Street 14")
    laptop.click("Take it over")
    laptop.press("Return")
    assert (laptop.state.one(Calendar).turn, holds(laptop, "1")) == (5, [2, 3, 14])
    assert (laptop.state.get(SewerTunnel, "1").exits, laptop.state.all(PlantedFlag)[0].street) == (
        ("14",),
        "18",
    )
    assert laptop.sheet is None


def test_a_winner_is_picked_by_hand_and_the_turn_is_played_to_its_end(laptop):
    canvas = open_war(laptop, pins=CLASH)
    click_place(canvas, "14")
    laptop.settle()
    laptop.click(f"{NAMES[1]} won")
    assert (holds(laptop, MEN), pins_owned(laptop.state, RATS)) == ([4, 14], 17)
    assert "Skaven lost a pin" in laptop.toast
    laptop.take_next_step()
    assert (gold(laptop.state, MEN), laptop.next_step) == (6, "End turn 1")
    laptop.take_next_step()
    first = laptop.screen.panel.standings.rows.rows[0].face
    assert (first.badge.name, first.held, first.points) == (NAMES[1], 2, 3)
    past = [overlay_after(laptop.state, end).spot("14").holder for end in laptop.state.all(TurnEnd)]
    assert past == [None, first.badge]


def test_a_fight_starts_its_battle_and_the_map_leads_back_to_it(laptop):
    open_war(laptop, pins=CLASH)
    laptop.take_next_step()
    laptop.click("Start the battle")
    (battle,) = laptop.state.all(Battle)
    assert (laptop.window.frame.showing, battle.setup.sides) == ("battle", (RATS, MEN))
    laptop.go("campaign")
    assert laptop.next_step == "Back to the battle"
    laptop.take_next_step()
    laptop.press("E", "1", "Return")
    laptop.go("campaign")
    assert "Skaven won the fight and took street 14" in laptop.toast


def test_a_scenario_is_changed_and_an_unplayed_fight_carried_over_then_awarded(laptop):
    open_war(laptop, pins=CLASH)
    laptop.take_next_step()
    laptop.click("Change")
    laptop.click("Occupy")
    assert "Occupy" in laptop.words()
    laptop.click("It was not played")
    laptop.click("Carry it over")
    laptop.take_next_step()
    laptop.take_next_step()
    (fight,) = laptop.state.all(Fight)
    laptop.click(laptop.screen.panel.fights.row(fight.id))
    laptop.click("It was not played")
    laptop.click("Award it")
    laptop.click("Skaven")
    assert holds(laptop, RATS) == [2, 14]


def test_the_pumphouse_is_rolled_from_the_green_button_and_its_tunnel_drawn(laptop):
    canvas = open_war(laptop, {"32": ELVES}, pins={})
    laptop.take_next_step()
    assert laptop.next_step == "Look into the sewers"
    laptop.press("Ctrl+R")
    laptop.take_next_step()
    laptop.click("Go down")
    laptop.type("4\n")
    assert [route.ends for route in canvas.overlay.routes] == [("32", "28")]


def test_a_feat_is_ticked_behind_the_cover(laptop):
    open_war(laptop, missions={ELVES: ("sharpshooter", "")}, pins={})
    laptop.click("Missions")
    laptop.click("Elves")
    assert "Sharpshooter" not in laptop.words()
    uncover(laptop)
    laptop.click("It is done")
    assert victory_points(laptop.state, ELVES) == 3
    assert laptop.state.get(Mission, ELVES).card.name in laptop.words()


def test_each_correction_is_made_with_a_reason(laptop):
    open_war(laptop, missions={RATS: ("slumlord", "")})

    def correct(kind, picks=(), typed=()):
        laptop.click("Organiser")
        laptop.click("Put something right")
        laptop.click(kind)
        for caption, text in picks:
            pick(laptop, caption, text)
        for caption, text in typed:
            laptop.type(text, into=caption)
        laptop.click("Correct it")
        assert "Give a reason" in laptop.words()
        laptop.type("a slip\n", into="Reason")
        assert laptop.sheet is None

    correct("Holder", [("Street", "Street 3"), ("Held by", "Skaven")])
    correct("Camp", [("Camps in", "Street 3")])
    correct("Pins", typed=[("Pins owned", "11")])
    correct("Points", typed=[("VP to add", "4")])
    correct("Gold", typed=[("Gold crowns", "25")])
    correct("Mission", [("New mission", "Turf War"), ("Its rival", "Elves")], [("Progress", "2")])
    correct("Tunnel", [("Tunnel to", "Street 28")])
    correct("Flag", [("Street", "Street 3")])
    state = laptop.state
    assert (state.get(SewerTunnel, RATS).exits, state.all(PlantedFlag)[0].street) == (("28",), "3")
    assert (state.get(TurfWarband, RATS).camp, pins_owned(state, RATS)) == ("3", 11)
    assert (victory_points(state, RATS), gold(state, RATS)) == (7, 25)
    assert (state.get(Mission, RATS).rival, state.get(Mission, RATS).progress) == (ELVES, 2)
    laptop.click("1. Skaven")
    assert "a slip (turn 1)" in laptop.words()


def test_a_player_joins_late_and_another_leaves(laptop):
    canvas = open_war(laptop)
    laptop.click("Organiser")
    laptop.click("A player joins")
    laptop.type("Latecomers\n")
    late = laptop.state.all(Warband)[-1].id
    drag_from_tray(tray(laptop, late), canvas, "26")
    assert laptop.state.get(TurfWarband, late).camp == "26"
    laptop.click("Organiser")
    laptop.click("A player leaves")
    laptop.click("Elves")
    assert laptop.state.get(TurfWarband, ELVES).presence is Participation.LEFT


def test_the_last_turn_ends_on_the_final_standings(laptop):
    open_war(laptop, pins={ELVES: "7"}, last_turn=1)
    laptop.take_next_step()
    assert laptop.next_step == "End the campaign"
    laptop.take_next_step()
    assert laptop.sheet.title.text() == "The city belongs to Elves"
    laptop.press("Escape")
    assert laptop.next_step == "Final standings"
    laptop.click("Organiser")
    laptop.click("Play on")
    laptop.press("Return")
    assert laptop.next_step == "Orders for Skaven"


def test_a_fight_with_rosters_goes_through_the_short_form_to_injuries_and_trade(laptop):
    laptop.start_on(SAMPLES["turf-war"])
    laptop.take_next_step()
    laptop.click("Enter it with casualties")
    laptop.click("Won", within=laptop.find("How Undead fared"))
    laptop.click("Wormwit")
    laptop.press("Return")
    laptop.go("campaign")
    laptop.take_next_step()
    assert "lapses with this battle: for Skaven, the sale of" in laptop.words()
    laptop.click("Reiklanders won")
    assert "Did anyone go out of action?" in laptop.words()
    laptop.click("Nobody did")
    assert laptop.next_step == "Injuries for Undead"
    laptop.click("Begin trading now")
    assert laptop.next_step == "Trade for Undead"
    laptop.click(laptop.screen.panel.trays.rows[0])
    assert laptop.window.frame.showing == "aftermath"
    laptop.go("campaign")
    laptop.click("End the turn now")
    assert laptop.state.one(Calendar).turn == 3


def meet_in_pairs(play):
    for warband, street in zip(play.all(Warband), ("11", "18", "21", "30") * 2, strict=True):
        play.put(Order(id=warband.id, place=street))
    reveal_orders(play)


@pytest.mark.parametrize("fights", [0, 4])
def test_eight_warbands_trays_fights_and_standings_are_all_in_sight(laptop, fights):
    def build(session):
        for name in "ABCDEFGH":
            session.do(found_warband, name)
        session.do(begin_war, CityMap(ruined_city()))
        if fights:
            session.do(meet_in_pairs)

    panel = laptop.begin(ModeId.TURF_WAR, build).screen.panel
    rows = [*panel.trays.rows, *panel.fights.rows, *panel.standings.rows.rows]
    assert [row.visibleRegion().boundingRect() for row in rows] == [row.rect() for row in rows]
    assert len(rows) == 16 + fights


def test_real_dice_are_asked_for_at_the_fight_once_the_reveal_cannot_be_cancelled(laptop):
    open_war(laptop)
    for warband, street in ((RATS, "14"), (MEN, "14"), (ELVES, "7")):
        laptop.desk.service.session.do(give_order, warband, place=street)
    laptop.press("Ctrl+R")
    laptop.take_next_step()
    assert laptop.sheet is None and laptop.next_step == "Fight in street 14"
    laptop.take_next_step()
    assert "1–2 Skirmish · 3 Street Fight · 4 Chance Encounter" in laptop.words()
    laptop.click("Roll the scenario")
    laptop.type("5\n")
    assert [fight.scenario for fight in laptop.state.all(Fight)] == ["occupy"]
    assert laptop.find("Start the battle")


def hold_the_goods(laptop, **rules):
    open_war(laptop, {"14": MEN}, {MEN: ("deliver-the-goods", "14")}, pins={}, **rules)
    laptop.desk.service.session.do(choose_list, MEN, "reikland")
    laptop.desk.service.session.do(hire, MEN, "mercenary-captain")
    laptop.desk.service.session.do(correct_treasury, MEN, 0, 3, "test")
    laptop.take_next_step()


def test_the_green_button_leads_to_the_buyer_even_in_the_last_turn(laptop):
    hold_the_goods(laptop, last_turn=1)
    assert laptop.next_step.startswith("A buyer for")
    laptop.take_next_step()
    assert "completed Deliver the Goods for 2 VP" in laptop.toast and "150 gc" in laptop.toast
    assert laptop.next_step == "End the campaign"


def test_the_sale_step_offers_the_buyer_before_an_ordinary_sale(laptop):
    hold_the_goods(laptop)
    laptop.click(tray(laptop, MEN))
    laptop.click("Sell in private")
    laptop.click("It is my turn")
    assert laptop.next_step == "Meet the buyer"
    laptop.take_next_step()
    assert gold(laptop.state, MEN) == 2 * 75
    laptop.go("campaign")
    assert "completed Deliver the Goods" in laptop.toast


def test_a_map_of_markers_shows_what_is_adjacent(game):
    for name in "AB":
        game.do(found_warband, name)
    city = shrouded_city()
    game.do(begin_war, CityMap(city))
    for overlay in (
        overlay_for(game.state),
        overlay_after(game.state, game.state.get(TurnEnd, "0")),
    ):
        assert {route.ends for route in overlay.routes} == set(city.links)
