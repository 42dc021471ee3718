from functools import partial

from app.engine.battle.deck import replace_undrawn, undrawn
from app.engine.campaigns.beginning import begin_campaign
from app.engine.campaigns.fights.records import Fight
from app.engine.campaigns.fights.starting import start_fight
from app.engine.campaigns.fog_of_war.records import FogWarband
from app.engine.campaigns.records import ModeId
from app.engine.campaigns.turf_war.arrivals import begin_war
from app.engine.campaigns.turf_war.orders import give_order
from app.engine.campaigns.turf_war.records import Order
from app.engine.campaigns.turf_war.rules import TurfWarRules
from app.engine.city.atlas import CityMap, ruined_city
from app.engine.samples.fog_of_war import fog
from app.engine.samples.turf_war import graveyard_battle
from app.engine.service.battle.moves import ADVANCE
from app.engine.service.seats import AtTable
from app.engine.warbands.founding import found_warband
from app.engine.warbands.records import Warband
from app.phones.host import Invitation
from app.ui.display.table_display import TableDisplay
from tests.ui.battle.field import take_the_field


def switch_on(laptop):
    laptop.menu("Table display")
    display = laptop.window.findChild(TableDisplay)
    laptop.window.activateWindow()
    laptop.settle()
    return display


def picture(laptop, display):
    display.refresh()
    laptop.settle()
    return display.grab().toImage()


def test_the_display_follows_the_cards_and_closes_from_the_same_menu_item(laptop, qtbot):
    take_the_field(laptop, top=["Blue 2"])
    display = switch_on(laptop)
    laptop.press("Space")
    card = board_of(display).centre.card
    qtbot.waitUntil(lambda: card.accessibleName() == "Acting: Blue 2")
    laptop.menu("Table display")
    assert laptop.window.findChild(TableDisplay) is None


def test_the_display_looks_the_same_whatever_the_order_of_the_undrawn_cards(laptop):
    battle = take_the_field(laptop, top=["Blue 2"])
    laptop.press("Space")
    display = switch_on(laptop)
    before = picture(laptop, display)
    laptop.act(replace_undrawn, battle, list(reversed(undrawn(laptop.state, battle))))
    assert picture(laptop, display) == before
    laptop.press("Space")
    assert picture(laptop, display) != before


def test_the_display_turns_to_the_map_when_the_laptop_does(laptop):
    laptop.start_on(graveyard_battle)
    laptop.go("battle")
    display = switch_on(laptop)
    laptop.go("roster")
    display.refresh()
    assert display.tables.isVisible()
    assert display.tables.others.text() == "Table 2: Skaven attack Reiklanders, Street 14"
    laptop.go("campaign")
    display.refresh()
    assert display.city_page.map.isVisible()
    standings = display.city_page.standings
    assert [points for _, points in standings.page.placings] == [5, 3, 3, 2]
    assert standings.page.fights[0].endswith("11 Graveyard")


def test_a_secret_order_changes_nothing_on_the_display(laptop):
    def build(session):
        session.do(begin_campaign, "War", ModeId.TURF_WAR)
        for name in ("Red", "Blue"):
            session.do(found_warband, name)
        session.do(begin_war, CityMap(ruined_city()), TurfWarRules(), ("8", "6"))

    laptop.start_on(build)
    red = laptop.state.all(Warband)[0].id
    display = switch_on(laptop)
    page, seen = display.city_page, []
    page.map.draw_overlay = seen.append
    for order in ({"place": "10"}, {}):
        laptop.act(partial(give_order, **order), red)
        assert laptop.state.all(Order)[0].place == order.get("place", "")
        display.refresh()
        seen.append(page.standings.grab().toImage())
    assert seen[:2] == seen[2:]


def test_the_display_shows_nobody_in_the_fog_wherever_they_stand(laptop):
    laptop.start_on(fog)
    display = switch_on(laptop)
    page, seen = display.city_page, []
    page.map.draw_overlay = seen.append
    one, other = laptop.state.all(FogWarband)[:2]
    swapped = one.but(at=other.at), other.but(at=one.at)
    for bands in ((one, other), swapped):
        laptop.act(lambda play, bands=bands: play.put_all(bands))
        display.refresh()
        seen.append(page.standings.grab().toImage())
    assert one.at != other.at
    assert seen[:2] == seen[2:]


def test_a_reminder_that_could_give_a_place_away_stays_on_the_laptop(laptop):
    take_the_field(laptop, notes=("The pit glows.",))
    display = switch_on(laptop)
    assert [tile.card.line for tile in laptop.screen.board.tiles] == ["The pit glows."]
    assert board_of(display).tiles == []


def invite(laptop, invitation):
    laptop.desk.invitation = invitation
    laptop.desk.invitation_changed.emit()
    board = laptop.window.findChild(TableDisplay).invitation
    laptop.qtbot.waitUntil(lambda: board.isVisible() == bool(invitation))


def board_of(display):
    (view,) = display.tables.views.values()
    return view.board


def test_every_table_keeps_its_place_whatever_moves_or_the_laptop_shows(laptop, qtbot):
    def build(session):
        graveyard_battle(session)
        session.do(start_fight, session.state.where(Fight, settled=None, place="14")[0].id)

    laptop.start_on(build)
    display = switch_on(laptop)
    views = display.tables.views
    places = [(view.caption.text(), view.geometry()) for view in views.values()]
    assert [caption[:7] for caption, _ in places] == ["Table 1", "Table 2"]
    laptop.go("campaign")
    second = list(views)[1]
    was, service, call = views[second].page, laptop.desk.service, ADVANCE(second)
    seat = AtTable(second)
    service.send(seat, call, service.token(seat, call))
    qtbot.waitUntil(lambda: views[second].page != was)
    assert display.tables.isVisible()
    assert [(v.caption.text(), v.geometry()) for v in display.tables.views.values()] == places


def test_the_display_shows_the_invitation_while_phones_are_invited(laptop):
    laptop.begin()
    display = switch_on(laptop)
    assert not display.invitation.isVisible()
    invite(laptop, Invitation("Wi-Fi", "http://127.0.0.1:8040", "key"))
    assert display.invitation.accessibleDescription() == "127.0.0.1:8040"
    strip = display.invitation.grab().toImage()
    across = {strip.pixelColor(x, strip.height() // 2).name() for x in range(strip.width())}
    assert "#ffffff" in across
    invite(laptop, None)
    assert not display.invitation.isVisible()


def test_a_full_screen_display_closes_when_its_screen_is_unplugged(laptop, qapp):
    laptop.begin()
    display = switch_on(laptop)
    display.showFullScreen()
    qapp.screenRemoved.emit(display.screen())
    laptop.settle()
    assert laptop.window.findChild(TableDisplay) is None
    assert "its screen is gone" in laptop.toast
