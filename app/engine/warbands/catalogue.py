"""The installed lists, as `wyrdtable lists` prints them."""

from app.engine.content.lists import WarbandList, list_file, list_index
from app.engine.content.profile import CHARACTERISTICS


def _installed() -> list[WarbandList]:
    return [list_file(entry.id).latest() for entry in list_index()]


def lists_as_json() -> list[dict[str, object]]:
    return [
        {
            "id": rules.id,
            "name": rules.name,
            "grade": rules.grade.value,
            "starting_gold": rules.starting_gold,
            "min_models": rules.min_models,
            "max_models": rules.max_models,
            "leader": rules.leader,
            "warriors": [
                {
                    "id": kind.id,
                    "name": kind.name,
                    "role": kind.rank.value,
                    "cost": kind.cost,
                    "starting_xp": kind.starting_xp,
                    "min": kind.least,
                    "max": kind.most,
                    "profile": {name: kind.profile.of(name) for name in CHARACTERISTICS},
                }
                for kind in rules.warriors
            ],
        }
        for rules in _installed()
    ]


def lists_as_text() -> str:
    lists = _installed()
    ids, names = max(len(rules.id) for rules in lists), max(len(rules.name) for rules in lists)
    return "\n".join(
        f"{rules.id:{ids}}  {rules.name:{names}}  {rules.grade:12}  {rules.starting_gold} gc, "
        f"{rules.min_models} to {rules.max_models} warriors"
        for rules in lists
    )
