from app.engine.campaigns.beginning import found_campaign
from app.engine.campaigns.records import ModeId
from app.engine.service.offers import Go, ScreenId
from app.engine.warbands.ledger import gold
from app.engine.warbands.mustering import Muster
from app.engine.warbands.roster import leader_of, model_count


def two_names(session):
    session.do(found_campaign, "Night", ModeId.LEAGUE, [Muster(name="Ravens"), Muster(name="Rats")])


def test_a_player_takes_a_list_hires_and_buys_while_a_rival_pastes_a_roster(hosted, phones):
    game = hosted(two_names)
    ours, theirs = game.seat("Ravens").warband, game.seat("Rats").warband
    phone = phones.join(game, "Ravens").go(Go(ScreenId.ROSTER))
    phone.tap("Choose a list").type("Search the lists", "reikland").sees("Reikland")
    phone.tap("Reikland").sees("Youngblood").tap("Hire my own").tap("Hire the leader")
    phone.tap(f"#w{leader_of(game.state, ours).id}").tap("Add gear").sees("440 gc to spend")
    assert phone.flaws() == []
    phone.tap("Buy Sword").sees("430 gc to spend").tap("Done").sees("Parries")
    assert (gold(game.state, ours), phone.flaws()) == (430, [])
    phone.tap("Back").tap("Treasury").sees("Starting gold")

    rival = phones.join(game, "Rats").go(Go(ScreenId.ROSTER))
    rival.tap("Paste a roster").type("The roster's text", "Snik, Assassin Adept\n3 Verminkin")
    rival.tap("Read it").sees("Verminkin").tap("Take this roster").sees("Snik")
    rival.tap("Rivals").tap("Rating 25").sees("Dagger, Sword")
    assert (model_count(game.state, theirs), rival.flaws()) == (4, [])
