from app.engine.exchange.rosters.reading import upload_of
from app.engine.service.home.returns import copy_for_home
from app.engine.service.offers import Go, ScreenId
from app.engine.service.roster.ledger import ADD_TO_TREASURY
from app.engine.service.seats import Organiser
from app.engine.warbands.ledger import gold
from tests.club import Club
from tests.engine.service.home.test_trips import league
from tests.home import file_of


def test_a_player_downloads_his_file_and_uploads_it_again(hosted, phones, tmp_path):
    game, path = hosted(league), tmp_path / "Rooks.wyrdband"
    band = game.seat("Rooks").warband
    purse, phone = gold(game.state, band), phones.join(game, "Rooks").go(Go(ScreenId.ROSTER))
    phone.tap("Take it home")
    with phone.page.expect_download() as download:
        phone.tap("Download my file")
    assert (download.value.suggested_filename, phone.flaws()) == (path.name, [])
    download.value.save_as(path)

    home = Club(copy_for_home(upload_of(path)))
    home.do(Organiser(), ADD_TO_TREASURY(band, 25, "A wager"))
    path.write_bytes(file_of(home, band).data)
    home.close()
    phone.page.set_input_files("input[type=file]", path)
    phone.tap("Hand it in").sees("with the organiser")
    assert gold(game.state, band) == purse

    organiser = phones.join(game, Organiser()).go(Go(ScreenId.ROSTER))
    organiser.tap("1 file from home").sees("+25 gc")
    assert organiser.flaws() == []
    organiser.tap("Accept").sees("No file is waiting")
    assert gold(game.state, band) == purse + 25
