"""From the code on the laptop to a roster, in a real browser."""

from app.engine.warbands.records import Warband, Warrior

ROSTER = """name,type,hero,count,xp,equipment
Ulrika,Mercenary Captain,yes,1,20,"Sword, Helmet"
Brandt,Champion,yes,1,8,Halbred
Lads,Warrior,no,3,0,Club
"""


def test_a_new_player_joins_founds_a_warband_and_uploads_its_roster(hosted, phones):
    game = hosted("turf-war")
    phone = phones.new(game.invitation.origin)
    phone.page.goto(game.invitation.url)
    phone.tap("A new player").type("Your warband's name", "The Latecomers")
    assert phone.flaws() == []
    phone.tap("Ask to join the campaign").sees("let in phone")
    game.let_in()
    phone.live().tap("Upload a roster")

    def upload(name, data):
        file = {"name": name, "mimeType": "text/csv", "buffer": data}
        phone.page.get_by_label("The roster's file").set_input_files(file)
        return phone.tap("Read the file")

    upload("holiday.png", b"\x89PNG\r\n\x1a\n" + bytes(99)).sees("Cannot read holiday.png")
    upload("band.csv", ROSTER.encode()).sees("“Halbred” is kept as written")
    assert phone.flaws() == []
    phone.page.get_by_label("Warband list").select_option("marienburg")
    phone.settle().tap("Halberd").tap("Take this roster").sees("Ulrika", "#main")
    warriors = game.state.where(Warrior, warband=game.seat("The Latecomers").warband)
    assert [each.name for each in warriors] == ["Ulrika", "Brandt", "Lads"]
    assert "halberd" in [gear.item for gear in warriors[1].gear]
    assert game.state.get(Warband, warriors[0].warband).list_id == "marienburg"
