from app.engine.battle.records import Battle
from app.engine.battle.scenarios.counters import scoreboard
from app.engine.battle.scenarios.special_rules import creatures_in
from tests.ui.battle.field import take_the_field


def test_shards_are_picked_up_and_dropped_from_the_brief(laptop):
    take_the_field(laptop, (4,) * 4, scenario="treasure-hunt")
    battle = laptop.state.all(Battle)[0]
    laptop.press("G")
    assert "Each counter held is a shard" in laptop.words()
    laptop.press("Return", "5")
    assert scoreboard(laptop.state, battle.id).tally.held_by(battle.setup.sides[1]) == 1
    drop = laptop.find("Drop one: Blue 1")
    assert drop.visibleRegion().boundingRect() == drop.rect()
    laptop.click(drop)
    assert scoreboard(laptop.state, battle.id).tally.burdens == ()


def test_buildings_are_counted_with_the_arrow_keys_up_to_the_number_on_the_table(laptop):
    take_the_field(laptop, (4,) * 2, scenario="occupy")
    battle = laptop.state.all(Battle)[0]
    laptop.press("G")
    assert "after round 16, twice the printed limit" in laptop.words()
    laptop.press(*["Up"] * 6)
    tally = scoreboard(laptop.state, battle.id).tally
    assert tally.score_of(battle.setup.sides[0]) == tally.counts[0].number


def test_the_last_building_holds_the_chest(laptop):
    take_the_field(laptop, (4,) * 2, scenario="hidden-treasure")
    laptop.press("G")
    laptop.click("It is the last building")
    laptop.press("2")
    assert "Found by Red 2." in laptop.words()


def test_the_brief_draws_the_table_and_brings_on_creatures(laptop):
    take_the_field(laptop, (4,) * 2, scenario="the-frenzied-mob")
    laptop.press("G")
    diagram = laptop.find("Deployment diagram")
    picture = diagram.grab().toImage()
    zone, open_ground = (picture.pixelColor(15, y) for y in (15, picture.height() // 2))
    assert zone != open_ground
    laptop.click("Bring on creatures")
    assert 2 <= len(creatures_in(laptop.state, laptop.state.all(Battle)[0].id)) <= 4
