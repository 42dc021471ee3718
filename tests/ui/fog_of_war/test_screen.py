import pytest
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QComboBox, QToolTip

from app.engine.battle.records import Battle
from app.engine.campaigns.fights.settling import enter_result
from app.engine.campaigns.fights.starting import set_scenario
from app.engine.campaigns.fog_of_war.ground import held_by
from app.engine.campaigns.fog_of_war.points import points_of
from app.engine.campaigns.fog_of_war.records import (
    FogWarband,
    Holding,
    Order,
    Pact,
    Stance,
    Status,
    Work,
)
from app.engine.campaigns.fog_of_war.settings import FogRules
from app.engine.events import Marked
from app.engine.service.aftermath.results import amend_page
from app.engine.service.passwords import password_of
from app.engine.warbands.ledger import book, shards
from app.engine.warbands.records import Warband
from tests.engine.campaigns.fog_of_war.city import Fog
from tests.ui.fog_of_war.hands import click_place, drag, open_on, pins_shown, view_as

RAVENS, RATS = "Ravens", '<b>Rats & "Co"</b>'


@pytest.fixture
def fog():
    fog = Fog()
    fog.band(RAVENS, "17", "40", "5", "43", list_id="reikland", heroes=2, points=5)
    fog.band(RATS, "4", "18")
    return fog


def choose(laptop, field, words):
    box = laptop.find(field, QComboBox)
    box.setFocus()
    laptop.press("Home")
    for _ in range(box.count()):
        if not box.currentText().startswith(words):
            laptop.press("Down")
    assert box.currentText().startswith(words)


def test_secrets_show_only_behind_the_cover_and_go_when_they_are_hidden(laptop, fog):
    open_on(laptop, fog)
    laptop.take_next_step()
    assert not pins_shown(laptop) and RAVENS in laptop.words()
    laptop.click("Show my map")
    assert pins_shown(laptop) == {
        "17": ["PRIMARY"],
        "40": ["DEFENDABLE"],
        "5": ["CONTROLLED"],
        "43": ["CONTROLLED"],
        "4": ["OCCUPIED"],
        "18": ["OCCUPIED"],
    }
    laptop.press("H")
    assert not pins_shown(laptop)


def test_the_view_of_every_secret_takes_a_deliberate_click_and_undo_cannot_hide_it(laptop, fog):
    open_on(laptop, fog)
    laptop.press("V")
    laptop.click("Every secret")
    laptop.press("Return")
    assert not pins_shown(laptop)
    laptop.click("Show every secret")
    assert pins_shown(laptop)["18"] == ["DEFENDABLE"]
    laptop.press("H", "Ctrl+Z")
    marks = [
        e.event.text for e in laptop.desk.service.session.history() if isinstance(e.event, Marked)
    ]
    assert marks == ["The organiser looked at every secret."]


def test_a_move_and_route_work_are_dragged_and_undo_names_no_place(laptop, fog):
    open_on(laptop, fog)
    view_as(laptop, RAVENS)
    drag(laptop, "17", "22")
    assert "No open route leads from Market Square to Nightshade" in laptop.toast
    drag(laptop, "17", "39")
    assert pins_shown(laptop)["39"] == ["ORDERED"]
    laptop.click("Open route")
    assert "20" not in laptop.screen.canvas.placing.legal
    drag(laptop, "39", "5")
    assert laptop.state.get(Order, RAVENS) == Order(
        id=RAVENS, move="39", work=Work(to="5", open=True)
    )
    assert "No " not in laptop.toast + laptop.screen.canvas.card.text
    laptop.click("Close route")
    drag(laptop, "39", "17")
    assert "Move to The Shades; close the route to Market Square" in laptop.words()
    assert laptop.window.frame.undo_label == "Ravens gave its orders."
    laptop.take_next_step()
    assert not pins_shown(laptop) and RATS in laptop.words()


def test_shoppers_and_standing_orders_have_their_sheets(laptop, fog):
    open_on(laptop, fog)
    view_as(laptop, RAVENS)
    laptop.click("Send heroes")
    leader, other = laptop.visible(QCheckBox)
    laptop.click(leader)
    laptop.click("Send them")
    assert "Tick at least one hero" in laptop.words()
    laptop.click(other)
    laptop.click("Send them")
    assert laptop.state.get(Order, RAVENS).shoppers == fog.heroes(RAVENS)[1:]
    assert [r.ends for r in laptop.screen.canvas.overlay.routes if r.label] == [("43", "2")]
    laptop.click("Send heroes")
    laptop.click("Send nobody")
    assert laptop.state.get(Order, RAVENS) == Order(id=RAVENS)
    laptop.click("Standing orders")
    choose(laptop, "When a Controlled", "Rush if it costs 3")
    laptop.click("Keep these")
    assert laptop.state.get(FogWarband, RAVENS).stance == Stance(rush_budget=3)


def test_a_settlement_under_a_red_circle_is_offered_with_a_warning(laptop, fog):
    fog.band("Stags", "2")
    open_on(laptop, fog)
    view_as(laptop, RAVENS)
    laptop.click("Send heroes")
    assert "may turn them away" in laptop.find("Settlement", QComboBox).currentText()


def test_a_rush_shows_its_path_and_price_and_leads_to_a_battle(laptop, fog):
    fog.march(**{RATS: "43"})
    open_on(laptop, fog)
    assert laptop.next_step == "A choice for Ravens"
    laptop.take_next_step()
    laptop.click("Show my map")
    trail = [(r.ends, r.label) for r in laptop.screen.canvas.overlay.routes if r.tone == "plan"]
    assert trail == [(("17", "40"), ""), (("40", "5"), ""), (("5", "43"), "3 CP")]
    assert laptop.next_step == "Rush to East Gate: 3 CP"
    click_place(laptop, "43")
    laptop.click("Ledger")
    assert "Rush to East Gate" in laptop.words() and points_of(laptop.state, RAVENS) == 2
    laptop.press("Escape")
    laptop.take_next_step()
    laptop.take_next_step()
    assert "East Gate" not in laptop.words()
    laptop.click("Choose")
    laptop.click("Skirmish")
    laptop.click("Start the battle")
    assert laptop.state.all(Battle)[0].setup.defender == RAVENS


def test_several_attackers_are_put_in_order(laptop, fog):
    fog.band("Stags", "29")
    fog.change(RATS, at="18")
    fog.march(**{RATS: "17", "Stags": "17"})
    open_on(laptop, fog)
    view_as(laptop, RAVENS)
    assert f"Stags and {RATS} attack you" in laptop.words()
    laptop.take_next_step()
    choose(laptop, RATS, "Fight 2")
    choose(laptop, "Stags", "Fight 1")
    laptop.click("In this order")
    assert [face.face.headline for face in laptop.screen.panel.fights.rows] == [
        "Stags attack Ravens"
    ]


def test_an_npcs_gold_is_offered_before_the_battle(laptop, fog):
    fog.band("Mob", "29", list_id="fanatics", npc=True)
    fog.do(book, "Mob", "Sale", gold=80)
    fog.march(**{RAVENS: "29"})
    open_on(laptop, fog)
    laptop.take_next_step()
    assert "Whoever plays Mob may spend its gold" in laptop.words()
    laptop.click("Spend the gold")
    laptop.take_next_step()
    assert "80 gc to spend" in laptop.words()


def test_the_table_makes_alliances_retires_warbands_and_adds_npcs(laptop, fog):
    open_on(laptop, fog)
    for caption in ("Alliances", "Propose an alliance", RAVENS, RATS, "Propose it"):
        laptop.click(caption)
    for name, other in ((RAVENS, RATS), (RATS, RAVENS)):
        assert not laptop.state.all(Pact)
        if laptop.sheet is None:
            laptop.click("Alliances")
        for caption in (f"{name} must answer", "Show the offer", f"Ally with {other}"):
            laptop.click(caption)
        laptop.press("H")
    assert laptop.state.all(Pact)[0].maps
    for caption in ("Organiser", "Add NPC warbands", "Add them", "Organiser", "Retire", RAVENS):
        laptop.click(caption)
    assert "retires after 5 battles" in laptop.toast
    laptop.click("Override")
    assert laptop.state.get(FogWarband, RAVENS).status is Status.RETIRED
    assert len(laptop.state.where(Warband, npc=True)) == 1 and not laptop.state.all(Pact)


def test_a_correction_of_the_map_lifts_the_fog_first(laptop, fog):
    open_on(laptop, fog)
    for caption in ("Organiser", "Put something right", "Holder", "Lift the fog"):
        laptop.click(caption)
    choose(laptop, "Held by", RAVENS)
    laptop.type("Misheard", into="Reason")
    laptop.click("Correct it")
    assert "1" in held_by(laptop.state, RAVENS)
    laptop.click("Log")
    assert "Black Pit Settlement is held by Ravens" in laptop.words()


def test_a_player_learns_his_password_behind_the_cover(laptop, fog):
    open_on(laptop, fog)
    words = password_of(laptop.state, RAVENS)
    laptop.click("By chat")
    laptop.click("Show a password")
    laptop.click(RAVENS)
    assert words not in laptop.words()
    laptop.click("Show my password")
    assert words in laptop.words() and "one space between" in laptop.words()


def test_shoppers_are_led_to_market_before_the_turn_ends(laptop, fog):
    fog.do(book, RAVENS, "Savings", gold=20, shards=1)
    fog.order(RAVENS, shoppers=fog.heroes(RAVENS)[:1], market="2")
    fog.march()
    open_on(laptop, fog)
    assert laptop.next_step == "A report for Ravens"
    laptop.take_next_step()
    laptop.click("Show my map")
    assert "They are in Brigandsburg" in laptop.words()
    laptop.click("Appraise a shard")
    assert shards(laptop.state, RAVENS) == 0
    assert laptop.next_step == "To market"
    laptop.press("H")
    assert laptop.next_step == f"A report for {RATS}"
    laptop.click("Organiser")
    laptop.click("End the turn now")
    assert laptop.next_step == "Orders for Ravens"


def test_the_side_panel_fits_its_width_for_every_viewer(laptop, fog):
    area = open_on(laptop, fog).screen.panel.area
    for viewer in ("", RAVENS, "Every secret"):
        if viewer:
            view_as(laptop, viewer)
        assert area.widget().width() <= area.viewport().width()


def test_a_truce_in_the_tracker_leads_to_a_report_for_each_and_a_shared_exploration(laptop):
    fog = Fog()
    fog.put(FogRules(happenings=False))
    fog.band(RAVENS, "5", "43", list_id="reikland", heroes=2, points=1)
    fog.band("Rats", "40", list_id="skaven")
    fog.march(Rats="5")
    fog.do(set_scenario, fog.fight.id, "skirmish")
    open_on(laptop, fog).take_next_step()
    laptop.click("Start the battle")
    laptop.press("E")
    laptop.click(next(b for b in laptop.visible(QAbstractButton) if "truce" in b.text().lower()))
    steps, readers = [], []
    while laptop.next_step != "End turn 2":
        assert len(steps) < 40, steps
        steps.append(laptop.sheet.title.text() if laptop.sheet else laptop.next_step)
        if hasattr(laptop.sheet, "uncover"):
            laptop.click(laptop.sheet.uncover)
            readers += [laptop.desk.seat] * ("Explore together" not in steps)
        else:
            laptop.press("Return") if laptop.sheet else laptop.take_next_step()
    assert sorted(seat.warband for seat in readers) == ["Rats", RAVENS]
    wanted = ["Begin trading", "Explore together"]
    assert [step for step in steps if step in wanted] == wanted, steps
    assert [band.at for band in laptop.state.all(FogWarband)] == ["40", "5"]


def test_a_tooltip_explains_the_secret_figures_and_goes_with_them(laptop, fog, qtbot):
    open_on(laptop, fog)
    view_as(laptop, RAVENS)
    card = laptop.find(f"View as: {RAVENS}")
    assert "5 CP. Campaign points pay for" in card.toolTip()
    QToolTip.showText(card.mapToGlobal(card.rect().center()), card.toolTip(), card)
    assert QToolTip.isVisible()
    laptop.press("H")
    qtbot.waitUntil(lambda: not QToolTip.isVisible(), timeout=2000)


def test_the_green_button_opens_the_covered_market_before_it_finishes_a_paid_trip(laptop, fog):
    fog.order(RAVENS, shoppers=fog.heroes(RAVENS)[:1], market="2")
    fog.march()
    open_on(laptop, fog).go("aftermath")
    laptop.take_next_step()
    laptop.click("It is my turn")
    laptop.click("To market")
    assert laptop.next_step == "Search the market"
    laptop.click("Give up the paid search")
    assert (laptop.next_step, "to spend" in laptop.words()) == ("Finish", True)


def test_a_valid_route_is_not_followed_by_a_refusal_and_the_card_spares_the_marker(laptop, fog):
    canvas = open_on(laptop, fog).screen.canvas
    view_as(laptop, RAVENS)
    drag(laptop, "17", "39")
    laptop.click("Open route")
    drag(laptop, "39", "5")
    assert canvas.card.text.startswith("5 Clock Tower")
    for place in ("39", "40", "18", "29"):
        canvas.point_at(place)
        assert not canvas.card.geometry().contains(canvas.point_of("17"))


def test_no_key_that_leads_on_passes_a_cover_or_opens_a_rivals_map(laptop, fog):
    open_on(laptop, fog)
    laptop.press(*["Ctrl+Return", "Return"] * 7)
    assert not pins_shown(laptop) and not laptop.state.all(Order)
    laptop.click("Show my map")
    laptop.press("V", "2", "Return")
    assert not pins_shown(laptop)


def test_an_amended_winner_is_offered_the_ground_without_its_name(laptop):
    fog = Fog()
    fog.band(RAVENS, "18")
    fog.band(RATS, "29")
    fog.march(**{RAVENS: "17", RATS: "17"})
    battle = fog.do(enter_result, fog.fight.id, (RAVENS,)).id
    open_on(laptop, fog).desk.open(amend_page(battle))
    laptop.settle()
    laptop.type("The wrong button", into="Reason")
    laptop.click([each for each in laptop.visible(QAbstractButton) if each.text() == "Won"][1])
    laptop.click("Amend the result")
    laptop.click("Correct the map")
    assert laptop.state.get(Holding, "17").warband == RATS
    assert "Market Square" not in laptop.words() + laptop.toast
