import pytest

from app.engine.content.lists import Listing, list_file
from app.engine.exchange.rosters.armoury import Armoury
from app.engine.exchange.rosters.draft import Carried, Draft
from app.engine.exchange.rosters.matching import Matcher
from app.engine.state import State

SWORD_AS_HALBERD = {"sword": Listing(price=10, name="Halberd")}
HALBERD_AS_POLEAXE = {"halberd": Listing(price=10, name="Poleaxe")}


def read(equipment, *names):
    rules = (
        list_file("reikland").latest().but(equipment={"mercenary": {}, "marksman": {}} | equipment)
    )
    armoury = Armoury(State(), rules, Matcher({}), Draft(source="text"), french=False)
    return [piece.item for piece in armoury.gear(map(Carried, names))]


@pytest.mark.parametrize(
    "equipment",
    [
        {"mercenary": SWORD_AS_HALBERD},
        {"mercenary": HALBERD_AS_POLEAXE | SWORD_AS_HALBERD},
        {"mercenary": SWORD_AS_HALBERD, "marksman": {"sword": 10}},
    ],
)
def test_a_lists_own_name_for_an_item_goes_before_another_items_usual_name(equipment):
    assert read(equipment, "Halberd", "Sword") == ["sword", "sword"]


def test_another_list_reads_the_usual_name():
    assert read({"mercenary": {"sword": 10}}, "Halberd") == ["halberd"]
