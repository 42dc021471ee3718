"""What a battle hands on is now written as effects, and kept apart from its Random Happening."""

from collections import Counter

from app.engine.store.migrations.old_step import Json, OldStep

HANDLES = ("record battle-result", "record befallen")


def rewrite(step: OldStep) -> None:
    for (tag, id_), record in list(step.changes.items()):
        if tag == "befallen":
            kept = record.pop("windfalls", []) if record else []
            windfalls = {"_": "windfalls", "id": id_, "battle": id_, "kept": kept}
            step.changes["windfalls", id_] = windfalls if record else None
        else:
            kept = record["sides"] if record and tag == "battle-result" else []
        for holder in kept:
            holder["sequels"] = [_sequel(old) for old in holder.get("sequels", ())]


def _sequel(old: Json) -> Json:
    stock = Counter[str](old.get("items", ()))
    wares = [{"id": id_, "count": str(count)} for id_, count in stock.items()]
    then = {
        "hireling": [{"do": "mercenary", "hireling": old.get("hireling", "")}],
        "plague": [{"do": "plague"}],
        "lost": [{"do": "leave", "how": "was never seen again", "dead": True}],
        "peddler": [{"do": "shop", "seller": "a peddler", "wares": wares, "percent": 50}],
        "note": [],
    }[old["kind"]]
    return {
        "title": "Random Happening",
        "text": old["text"],
        "model": old.get("model"),
        "then": then,
    }
