"""Four friends open Wyrdtable on one laptop, with nothing but the mouse and the keys."""

from app.engine.battle.records import Battle, Condition, Fighter, Progress
from app.engine.campaigns.fights.records import open_fights
from app.engine.campaigns.modes import mode_of
from app.engine.campaigns.turf_war.records import TurfWarband
from app.engine.campaigns.turf_war.streets import held_by
from app.engine.exchange.checking import campaign_problems
from app.engine.warbands.ledger import gold
from app.engine.warbands.records import Warband
from tests.ui.map.pointing import drag_from_tray

WARBANDS = {
    "Gallows Ravens": "Ulrika (leader)\nDieter\n3x Swordsmen",
    '<b>Rats & "Co"</b>': "Skritch (leader)\n4x Verminkin",
    "The Pale Vigil": "Morvane (leader)\nIlse\n3x Ghouls",
    "Ashen Stags": "Aelin (leader)\n4x Archers",
}
# 2 and 4 both touch 14; 8 touches 10, and 6 touches 7.
PIN_FROM = {"2": "14", "4": "14", "8": "10", "6": "7"}


def pin(laptop, warband, street):
    drag_from_tray(laptop.screen.panel.trays.row(warband), laptop.screen.canvas, street)
    laptop.settle()


def test_a_game_night_from_the_welcome_screen_to_the_next_turn(laptop):
    laptop.start()
    laptop.click("New campaign")
    laptop.type("The Ashfall Reckoning")
    for card, (name, warriors) in zip(
        laptop.window.page.cards.cards, WARBANDS.items(), strict=True
    ):
        laptop.type(name, into=card.name)
        laptop.type(warriors, into=card.names.editor)
    laptop.click("Begin the campaign")
    assert [warband.name for warband in laptop.state.all(Warband)] == list(WARBANDS)

    assert laptop.next_step == "Deal the camps"
    laptop.take_next_step()
    camped = {band.camp: band.id for band in laptop.state.all(TurfWarband)}
    assert sorted(camped) == ["2", "4", "6", "8"]

    before = laptop.state
    pin(laptop, camped["2"], "30")
    assert laptop.state is before, "street 30 is out of reach"
    for camp, street in PIN_FROM.items():
        pin(laptop, camped[camp], street)
    assert laptop.next_step == "Reveal the orders"
    laptop.take_next_step()
    (fight,) = open_fights(laptop.state)
    assert (fight.place, set(fight.sides)) == ("14", {camped["2"], camped["4"]})

    laptop.take_next_step()
    laptop.click("Start the battle")
    (battle,) = laptop.state.all(Battle)
    assert len(laptop.state.where(Fighter, battle=battle.id)) == 10
    while not laptop.state.get(Progress, battle.id).active:
        laptop.press("Space")

    shut = laptop.state
    laptop.restart()
    assert laptop.window.frame.showing == "battle"
    assert laptop.screen.page.acting == shut.get(Progress, battle.id).active
    assert laptop.state == shut
    laptop.press("Ctrl+Z")
    assert laptop.state.get(Progress, battle.id) != shut.get(Progress, battle.id)
    laptop.press("Ctrl+Y")
    assert laptop.state == shut

    winner, loser = battle.setup.sides
    victim = laptop.state.where(Fighter, battle=battle.id, warband=loser)[0]
    laptop.click(victim.name)
    laptop.press("O")
    assert laptop.state.get(Fighter, victim.id).condition is Condition.OUT
    laptop.press("E", "1", "Return")
    while laptop.sheet:
        laptop.press("Return")
    assert laptop.window.frame.showing == "campaign"
    assert "14" in held_by(laptop.state, winner)
    standings = mode_of(laptop.state).view(laptop.state, None).standings
    pins = {standing.warband: standing.pins_owned for standing in standings}
    assert pins == {warband: 17 if warband == loser else 18 for warband in camped.values()}

    for step in ("Close the fights", "End turn 1"):
        assert laptop.next_step == step
        laptop.take_next_step()
    income = {warband: gold(laptop.state, warband) for warband in pins}
    assert income == {warband: 3 if warband == loser else 6 for warband in pins}
    assert campaign_problems(laptop.desk.service.session) == []


def test_a_quick_battle_is_two_lists_and_one_click_from_its_first_card(laptop, home):
    laptop.start()
    laptop.click("Quick battle")
    laptop.type("Ulrika\n2x Swordsmen")
    laptop.type("Skritch\n3x Verminkin", into=laptop.window.page.cards.cards[1].names.editor)
    laptop.click("Shuffle the deck")
    assert laptop.window.frame.showing == "battle"
    assert len(laptop.state.all(Fighter)) == 7
    laptop.press("Space")
    assert laptop.desk.service.session.steps == 2
    assert laptop.desk.service.session.path.parent == (home / "campaigns").resolve()
