"""Reading a roster in each of four formats, and matching it to the lists."""

import json

from tests.benchmarks.clock import now
from tests.engine.exchange.rosters import ravens

_REPEATS = 5


def _files(copies):
    """The five Gallows Ravens, so many times over."""
    tree = ravens.tree()
    selections = tree["roster"]["forces"][0]["selections"]
    selections[1:] *= copies
    top, _, warriors = ravens.YAML.partition("heros:\n")
    heroes, _, henchmen = warriors.partition("henchmen:\n")
    header, _, rows = ravens.CSV.partition("\n")
    yaml = f"{top}heros:\n{heroes * copies}henchmen:\n{henchmen * copies}"
    return json.dumps(tree), ravens.as_xml(tree), yaml, f"{header}\n{rows * copies}"


def _milliseconds(files):
    start = now()
    for text in files:
        ravens.previewed(text)
    return (now() - start) / len(files)


def figures() -> dict[str, list[float]]:
    usual, tenfold = _files(4), _files(40)
    _milliseconds(usual)
    return {
        "Read a roster": [_milliseconds(usual) for _ in range(_REPEATS)],
        "Read a tenfold roster": [_milliseconds(tenfold) for _ in range(_REPEATS)],
    }
