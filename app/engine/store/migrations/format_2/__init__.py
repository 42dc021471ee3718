"""From format 1 to format 2.

Each module here has a `rewrite(step: OldStep)`, and is found by itself. They run in the order of
their names. A module that mends a change of shape lists what it mends in `HANDLES`, by the names
in tests/saves/format-1/shapes.json: "record pin", "event drew" or "rules list".
"""
