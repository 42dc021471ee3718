"""What a pack's effects may not name. Each is a `RuleFile`'s check, run after its validation."""

from collections.abc import Iterator

from app.engine.content.effects import FindItem, InBattle, OnMap, Shop, Treasure, effects_within
from app.engine.content.items import ITEMS
from app.engine.content.packs import Shelf, shipped_document
from app.engine.state import tag_of


def unknown_items(table: object, shelf: Shelf, *, on_map: bool = False) -> Iterator[str]:
    """The check of any file that holds effects."""
    items = ITEMS.on(shelf)
    assert items
    known = {"", *items.by_id, *(row["id"] for row in shipped_document(ITEMS.name)["items"])}
    for effect in effects_within(table):
        if isinstance(effect, OnMap) and not on_map:
            yield f"then: “{tag_of(type(effect))}” can only be part of a place's rule."
        names = [effect.id, effect.upgrade] if isinstance(effect, FindItem) else []
        names += [effect.id] if isinstance(effect, Treasure) and not effect.name else []
        names += (
            [ware.id for ware in effect.wares if not ware.name] if isinstance(effect, Shop) else []
        )
        yield from (f"then: there is no item “{name}”." for name in names if name not in known)


def faults_after_battle(table: object, shelf: Shelf, *, on_map: bool = False) -> Iterator[str]:
    """The check of a file whose effects happen when no model is on the table."""
    yield from unknown_items(table, shelf, on_map=on_map)
    for effect in effects_within(table):
        if isinstance(effect, InBattle):
            yield f"then: “{tag_of(type(effect))}” can only happen during a battle."
