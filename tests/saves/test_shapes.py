"""What a release stored is still read the same, or a migration says that it rewrites it."""

import json
from pathlib import Path
from typing import Literal

import msgspec
import pytest

from app.engine.store.files import FORMAT
from app.engine.store.migrations.runner import rewriters
from tests.saves.shapes import misreadings, shapes_of, stored_kinds


@pytest.mark.parametrize(
    "kept", sorted(Path(__file__).parent.glob("format-*/shapes.json")), ids=lambda p: p.parent.name
)
def test_every_change_to_a_stored_shape_has_its_rewrite(kept):
    found = misreadings(json.loads(kept.read_bytes()), stored_kinds())
    if kept.parent.name != f"format-{FORMAT}":
        for module in rewriters():
            for name in getattr(module, "HANDLES", ()):
                found.pop(name, None)
    assert found == {}, "Name these in the HANDLES of the rewrite that mends them"


def pins(*fields):
    pin = msgspec.defstruct("Pin", fields, omit_defaults=True, kw_only=True)
    box = msgspec.defstruct("Box", [("pins", tuple[pin, ...] | None)])
    return {"record pin": pin, "record tin": box}


COLOUR, SIZE = ("colour", Literal["red", "blue"]), ("size", int, 1)


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        ([COLOUR], "size is gone"),
        ([COLOUR, ("width", int, 1)], "size is gone"),
        ([COLOUR, ("size", int, 2)], "size has another default"),
        ([COLOUR, ("size", str, 1)], "size is of another type"),
        ([("colour", Literal["red"]), SIZE], "colour has lost 'blue'"),
        ([COLOUR, SIZE, ("owner", str)], "owner is new, and has no default"),
    ],
)
def test_a_harmful_change_is_found_wherever_the_kind_is_stored(fields, fault):
    assert misreadings(shapes_of(pins(COLOUR, SIZE)), pins(*fields)) == {
        "record pin": [f"record pin.{fault}"],
        "record tin": [f"record tin.pins.{fault}"],
    }


def test_a_kind_that_is_gone_is_found():
    assert "record pin" in misreadings(shapes_of(pins(SIZE)), {})


def test_an_added_field_or_value_needs_no_rewrite():
    wider = pins(("colour", Literal["red", "blue", "green"] | None), SIZE, ("owner", str, ""))
    assert misreadings(shapes_of(pins(COLOUR, SIZE)), wider) == {}
