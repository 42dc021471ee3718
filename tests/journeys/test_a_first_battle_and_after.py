"""Build a 500 gc Reikland warband in the market, fight, and work through the aftermath."""

from PySide6.QtCore import QPoint

from app.engine.aftermath import invariants
from app.engine.aftermath.records import Job, Summary
from app.engine.warbands.ledger import gold, shards
from app.engine.warbands.legality import roster_problems
from app.engine.warbands.profiles import model_name, profile_of
from app.engine.warbands.records import Warband
from app.engine.warbands.roster import rating, warriors_of
from tests.ui.aftermath.guided import job, take_first_choices, throw
from tests.ui.roster.shopper import button_of, wares_in

SHOPPING = (
    ("Mercenary Captain", "Sword", "Light Armour", "Duelling Pistol"),  # 60 + 10 + 20 + 25
    ("Champion", "Sword", "Heavy Armour"),  # 35 + 10 + 50
    ("Champion", "Double-Handed Weapon", "Helmet"),  # 35 + 15 + 10
    ("Youngblood", "Sword"),  # 15 + 10
    ("Warrior", "Spear", "Shield"),  # 25 + 10 + 5
    ("Marksman", "Crossbow", "Light Armour"),  # 25 + 25 + 20
    ("Swordsman", "Sword", "Heavy Armour"),  # 35 + 10 + 50
)


def take(laptop, name):
    market = laptop.screen.market
    laptop.type(name, into=market.search)
    ware = next(ware for ware in wares_in(market.list) if ware.name == name)
    laptop.click(market.list.viewport(), button_of(market.list, ware))


def fell(laptop, warrior):
    rows = laptop.screen.board.rows
    laptop.click(
        next(row for row in rows if row.caption == model_name(warrior, warrior.members[0])),
        QPoint(8, 8),
    )
    laptop.press("O")


def build_and_fight(laptop):
    """The Reiklanders win, with a Champion, the Youngblood and the Warrior out of action."""
    laptop.begin()
    laptop.go("roster")
    laptop.take_next_step()
    laptop.type("Gallows Ravens")
    laptop.click("Hire my own")
    laptop.click("Found the warband")
    for hire in SHOPPING:
        for name in hire:
            take(laptop, name)
    ours = laptop.state.all(Warband)[0].id
    assert (gold(laptop.state, ours), list(roster_problems(laptop.state, ours))) == (0, [])
    assert rating(laptop.state, ours) == 7 * 5 + 20 + 8 + 8
    laptop.click("New warband")
    laptop.type("Gutter Kings")
    laptop.click("Ready-made")
    laptop.click("Found the warband")
    laptop.go("campaign")
    laptop.take_next_step()
    laptop.click("Start the battle")
    for place in (1, 3, 4):
        fell(laptop, warriors_of(laptop.state, ours)[place])
    laptop.press("E", "1", "Return")
    assert (laptop.window.frame.showing, laptop.screen.subject) == ("aftermath", ours)
    return ours


def test_with_the_apps_dice_it_takes_a_few_clicks_to_the_sale(laptop):
    ours, clicks = build_and_fight(laptop), 0
    while job(laptop) is not Job.SALE:
        laptop.take_next_step()
        take_first_choices(laptop)
        clicks += 1
    assert 2 <= clicks <= 6
    while job(laptop):
        laptop.take_next_step()
        take_first_choices(laptop)
    after = laptop.state.all(Summary)[0].after.tally
    assert laptop.find(f"Treasury: 0 before, {after.gold} after")
    assert (gold(laptop.state, ours), shards(laptop.state, ours)) == (after.gold, 0)
    assert after.gold >= 35
    assert not list(invariants.problems(laptop.state))


def test_with_typed_dice_every_figure_follows_the_rules(laptop):
    ours = build_and_fight(laptop)
    laptop.menu("Settings")
    laptop.click("Gallows Ravens")
    laptop.click("Apply")
    for rolls in (["26", "66", "2"], ["4 4", "2"], ["5 5 5", "4 6"], []):
        laptop.take_next_step()
        throw(laptop, *rolls)
    _, champion, _, youngblood, *groups = warriors_of(laptop.state, ours)
    assert (profile_of(laptop.state, champion).T, len(groups)) == (3 - 1, 2)
    assert (youngblood.xp, profile_of(laptop.state, youngblood).I) == (2, 3 + 1)
    assert gold(laptop.state, ours) == 10 + 70
    assert laptop.next_step == "Done searching"
    laptop.take_next_step()
    throw(laptop, "3 4")
    take(laptop, "Warrior")
    laptop.take_next_step()
    assert laptop.find("Treasury: 0 before, 55 after")
    assert laptop.find("Models: 7 before, 7 after")
    assert laptop.next_step == "Award experience: Gutter Kings"
