"""Writes app/resources/index.json. Run it after adding or renaming a list, warrior or scenario.

Parsing every list takes too long for a menu, or for reading a roster as it is typed.
"""

import json
import tomllib
from pathlib import Path

RESOURCES = Path(__file__).parents[1] / "app" / "resources"
INDEX = RESOURCES / "index.json"

_HEAD = ("id", "name", "grade", "starting_gold", "traits", "emblem", "plays", "sources", "disputes")


def _read(pattern):
    paths = sorted(RESOURCES.glob(pattern), key=lambda path: path.name)
    return [tomllib.loads(path.read_text(encoding="utf-8")) for path in paths]


def content_index():
    lists, (hirelings,) = _read("warbands/*.toml"), _read("tables/hirelings.toml")
    types = [*(kind for each in lists for kind in each["warriors"]), *hirelings["hirelings"]]
    scenarios = (row for each in _read("tables/scenarios/*.toml") for row in each["scenarios"])
    index = {
        "lists": [{key: each[key] for key in _HEAD if key in each} for each in lists],
        "types": list(dict.fromkeys((kind["id"], kind["name"]) for kind in types)),
        "scenarios": {row["id"]: row["name"] for row in scenarios},
    }
    return json.dumps(index, ensure_ascii=False, indent=0) + "\n"


if __name__ == "__main__":
    INDEX.write_text(content_index(), encoding="utf-8", newline="\n")
