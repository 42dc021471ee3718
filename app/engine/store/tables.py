"""The tables of a campaign file.

`moves`, `versions` and `events` are only ever added to. `current`, `lanes` and `undone` say where
those have led, so that opening a file reads no history.

Only making a file needs this module. SQLAlchemy takes a quarter of a second and 17 MB to load, so
the few statements that read and write one are plain SQL.
"""

from collections.abc import Iterator

from sqlalchemy import Boolean, Column, Index, Integer, LargeBinary, MetaData, Table, Text, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.schema import CreateIndex, CreateTable

metadata = MetaData()

campaign = Table(
    "campaign",
    metadata,
    Column("id", Text, nullable=False, comment="Its backups follow this"),
    Column("copy", Text, nullable=False, comment="What sort of copy of another campaign it is"),
)

moves = Table(
    "moves",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("over", Text, comment="JSON: the steps that an undo or a redo went over"),
    Column("label", Text, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("at", Integer, nullable=False, comment="Unix time"),
    Column("maker", Text, nullable=False),
    Column("lanes", Text, nullable=False, comment="JSON: each lane, with its last step before"),
    Column("reveals", Boolean, nullable=False),
    Column("dice", Boolean, nullable=False),
    Column("secret", Boolean, nullable=False),
    Column("first_version", Integer, nullable=False),
    Column("last_version", Integer, nullable=False),
    Column("steps", Integer, nullable=False, comment="How many are in force after it"),
    Column("stamp", Integer, nullable=False, comment="A checksum of the history up to here"),
)

versions = Table(
    "versions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("move", Integer, nullable=False),
    Column("kind", Text, nullable=False),
    Column("record", Text, nullable=False),
    Column("body", LargeBinary, comment="JSON; null for a deletion"),
    Column("checksum", Integer, nullable=False),
    Column("previous", Integer, comment="The version that this one replaced"),
    Column("lasting", Boolean, nullable=False, comment="Undo leaves it in force"),
    Index("deletions", "kind", "record", sqlite_where=text("body IS NULL")),
)

events = Table(
    "events",
    metadata,
    Column("move", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("minor", Boolean, nullable=False),
    Column("battle", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    Index("of_battle", "battle", "move"),
    Index("of_chronicle", "move", sqlite_where=text("NOT minor")),
    sqlite_with_rowid=False,
)

current = Table(
    "current",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("record", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    sqlite_with_rowid=False,
)

lanes = Table(
    "lanes",
    metadata,
    Column("lane", Text, primary_key=True),
    Column("last", Integer, nullable=False, comment="Its last step in force, or 0"),
    Column("token", Integer, nullable=False, comment="The last move that touched it"),
    sqlite_with_rowid=False,
)

undone = Table(
    "undone",
    metadata,
    Column("step", Integer, primary_key=True),
    Column("move", Integer, index=True, comment="Its undo; null once it cannot be redone"),
)


def layout() -> Iterator[str]:
    """The statements that make them."""
    for table in metadata.sorted_tables:
        yield str(CreateTable(table).compile(dialect=sqlite.dialect()))
        for index in table.indexes:
            yield str(CreateIndex(index).compile(dialect=sqlite.dialect()))
