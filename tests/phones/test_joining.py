"""Who gets in, and what a stranger learns."""

import pytest

from app.cli import main
from app.engine.battle.records import Battle
from app.engine.service.devices import joining, records
from app.engine.service.devices.records import Device
from app.engine.service.offers import Go, ScreenId
from app.engine.service.passwords import ORGANISER, password_of
from app.engine.service.seats import AtTable, Organiser, Public
from app.engine.service.tonight import attendance
from app.engine.warbands.records import Warband
from app.phones import guards, site
from app.phones.targets import as_json
from tests.phones.client import words_in
from tests.phones.toy import TALLY, strokes, toy_page

NAMES = ("Turf War", "Undead", "Skaven", "Reiklanders", "Shadow")


@pytest.fixture
def game(hosted):
    return hosted("battle")


def seats(game):
    return [device.seat for device in game.state.all(Device) if not device.waiting]


def chronicle(game):
    return [entry.event.text for entry in game.on_laptop(lambda c: c.service.session.history())]


def give_password(client, words, seat=None):
    chosen = as_json(seat) if seat else ""
    return client.http.post("/join", data={"by": "password", "seat": chosen, "password": words})


def test_a_stranger_is_sent_no_name_picture_or_figure(game, clients):
    stranger, undead = clients(game), game.seat("Undead")
    answers = [
        stranger.http.get(path)
        for path in ("/", "/join", "/join/guess", "/city", "/city/outlines", "/stream")
    ]
    answers.append(stranger.http.post("/take", data={"to": as_json(Go(ScreenId.ROSTER))}))
    assert [each.status_code for each in answers] == [200, 200] + [403] * 5

    asking = {"by": "asking", "seat": as_json(undead)}
    answers += [stranger.http.post("/join", data=asking), stranger.http.get("/join")]
    assert "let in phone" in answers[-1].text
    assert stranger.http.get("/city").status_code == 403
    assert not [name for name in NAMES for each in answers if name in each.text]


def test_the_evenings_key_has_128_bits_leaves_the_address_and_ends_with_the_evening(game, clients):
    earlier = game.invitation
    door = clients(game).http.get(earlier.url)
    assert len(earlier.key) == 22 and door.url.path == "/join" and "Skaven" in door.text
    game.restart()
    assert clients(game).http.get(earlier.url).status_code == 403


def test_a_player_joins_with_the_password_of_that_warband_and_no_other(game, clients):
    phone, undead, skaven = clients(game), game.seat("Undead"), game.seat("Skaven")
    phone.http.get(game.invitation.url)
    assert give_password(phone, password_of(game.state, skaven.warband), undead).status_code == 403
    assert seats(game) == []
    give_password(phone, password_of(game.state, undead.warband).title(), undead)
    assert seats(game) == [undead]
    shown = phone.http.post("/join", data={"by": "showing"})
    assert password_of(game.state, undead.warband) in shown.text


def test_a_password_alone_is_enough_at_the_short_address(game, clients):
    give_password(clients(game), password_of(game.state, ORGANISER))
    assert seats(game) == [Organiser()]


def test_a_table_opens_to_the_password_of_either_side(game, clients):
    table, tablet = AtTable(game.state.all(Battle)[0].id), clients(game)
    tablet.http.get(game.invitation.url)
    for name, expected in (("Skaven", []), ("Shadow Warriors", [table])):
        give_password(tablet, password_of(game.state, game.seat(name).warband), table)
        assert seats(game) == expected


def test_five_wrong_passwords_lock_a_device_out_for_a_minute(game, clients, monkeypatch):
    right = password_of(game.state, ORGANISER)
    assert [give_password(clients(game), "not it").status_code for _ in range(5)] == [403] * 5
    assert give_password(clients(game), right).status_code == 429
    assert seats(game) == []
    now = guards.monotonic()
    monkeypatch.setattr(guards, "monotonic", lambda: now + 61)
    give_password(clients(game), right)
    assert seats(game) == [Organiser()]


def test_a_phone_that_asks_sees_nothing_until_it_is_let_in_and_that_is_marked(game, clients):
    phone, undead = clients(game), game.seat("Undead")
    waiting = phone.ask_for(game.invitation, undead)
    assert game.state.all(Device)[0].code in words_in(waiting.text)
    assert phone.http.post("/take", data={"to": as_json(Go(ScreenId.ROSTER))}).status_code == 403
    with phone.stream() as stream:
        game.let_in()
        assert stream.next() == "reload"
    assert "Toy" in phone.reload().visit(toy_page(undead.warband)).words
    assert chronicle(game)[-1] == "A phone joined as Undead, let in on the laptop."


def test_the_organisers_phone_lets_others_in_and_a_players_cannot(game, clients):
    organiser, skaven = clients(game, Organiser()), clients(game, "Skaven")
    clients(game).ask_for(game.invitation, game.seat("Undead"))
    letting = {"by": "letting in", "phone": game.state.where(Device, waiting=True)[0].id}
    assert letting["phone"] not in skaven.http.get("/join").text
    assert skaven.http.post("/join", data=letting).status_code == 409
    assert game.seat("Undead") not in seats(game)
    organiser.http.post("/join", data=letting)
    assert game.seat("Undead") in seats(game)


def test_nobody_can_ask_for_a_seat_that_sees_every_secret(game, clients):
    assert clients(game).ask_for(game.invitation, Organiser(secrets=True)).status_code == 404
    assert game.state.all(Device) == ()


def test_a_spectator_needs_only_the_key_and_can_do_nothing(game, clients):
    spectator, undead = clients(game), game.seat("Undead").warband
    spectator.ask_for(game.invitation, Public())
    spectator.reload().post({"to": as_json(TALLY(undead)), "token": "1.0"})
    assert "cannot be done from this seat" in spectator.news
    assert strokes(game, undead) == 0


def test_a_spectator_is_shown_the_way_to_a_warband_and_a_player_is_not(game, clients):
    spectator, player = clients(game), clients(game)
    spectator.ask_for(game.invitation, Public())
    player.by_link(game.host.links()[game.seat("Undead")])
    assert "Choose your warband" in spectator.reload().words
    assert "Choose your warband" not in player.reload().words


def test_a_private_link_is_marked_when_used_and_ends_with_its_password(game, clients):
    undead = game.seat("Undead")
    link = game.host.links()[undead]
    clients(game).by_link(link)
    assert seats(game) == [undead]
    assert chronicle(game)[-1] == "A phone joined as Undead, by its private link."
    game.on_laptop(lambda club: club.service.show_password(undead, replace=True))
    assert clients(game).http.get(link).status_code == 403


def test_the_cookie_is_hidden_from_scripts_other_sites_the_file_and_exports(game, clients, qapp):
    phone = clients(game)
    (answer,) = give_password(phone, password_of(game.state, ORGANISER)).history
    header = answer.headers.get_list("set-cookie")[0]
    assert "HttpOnly" in header and "SameSite=lax" in header
    (cookie,) = phone.http.cookies.values()
    assert cookie.encode() not in game.path.read_bytes()
    export = game.path.with_suffix(".json")
    assert main(["export", str(game.path), str(export), "--secrets"]) == 0
    assert game.state.all(Device)[0].id.encode() not in export.read_bytes()


def test_one_phone_keeps_its_seats_in_two_campaigns(game, hosted, clients):
    other = hosted("turf-war", secret="another")
    phone = clients(game, "Undead")
    phone.http.get(other.host.links()[Organiser()])
    phone.http.post(f"{other.invitation.origin}/join", data={"by": "link"})
    assert seats(other) == [Organiser()]
    assert phone.reload().visit(toy_page(game.seat("Undead").warband)).done


def test_removing_a_phone_ends_its_stream_and_its_taps(game, clients):
    undead = game.seat("Undead")
    phone = clients(game, undead).visit(toy_page(undead.warband))
    (device,) = game.state.all(Device)
    with phone.stream() as stream:
        game.on_laptop(lambda club: joining.remove(club.service, Organiser(), device.id))
        assert [stream.next(), stream.next()] == ["reload", None]
    assert phone.http.post("/take", data=phone.posting("Tally")).status_code == 403
    assert "Undead" not in phone.http.get("/").text


def test_only_so_many_strangers_can_wait(game, clients):
    stranger = clients(game)
    for _ in range(joining.MOST_WAITING + 1):
        stranger.http.cookies.clear()
        answer = stranger.http.post("/join", data={"by": "asking"})
    assert "Too many phones are waiting" in answer.text
    assert len(game.state.all(Device)) == joining.MOST_WAITING


def test_a_new_player_names_a_warband_and_takes_its_seat_once_let_in(game, clients):
    phone = clients(game)
    phone.http.post("/join", data={"by": "founding", "name": "Keyless"})
    phone.http.get(game.invitation.url)
    taken = phone.http.post("/join", data={"by": "founding", "name": "skaven"})
    assert "There is already a warband called" in taken.text and game.state.all(Device) == ()
    phone.http.post("/join", data={"by": "founding", "name": "The Latecomers"})
    assert len(game.state.all(Warband)) == 4
    game.let_in()
    assert seats(game) == [game.seat("The Latecomers")]


def test_a_phone_from_an_earlier_night_counts_as_here_from_its_first_tap(
    hosted, clients, monkeypatch
):
    game = hosted("turf-war")
    phone, warband = clients(game, "Undead"), game.seat("Undead").warband
    for module in (attendance, joining, records, site):
        monkeypatch.setattr(module, "this_evening", lambda: "next week")
    assert not attendance.is_here(game.state, warband)
    phone.tap("Chronicle")
    phone.tap("Tonight")
    game.do(Organiser(), attendance.MARK_ATTENDANCE(game.seat("Skaven").warband, False))
    assert attendance.is_here(game.state, warband)
