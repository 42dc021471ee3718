"""The tables of a campaign file.

Each step appends the new versions of the records that it changed. `current` points to the
versions in force, and `head` to the last step in force; later steps are the redo line.
"""

from sqlalchemy import Boolean, Column, Integer, LargeBinary, MetaData, Table, Text

metadata = MetaData()

head = Table(
    "head",
    metadata,
    Column("step", Integer, nullable=False),
    Column("serial", Integer, nullable=False, comment="Counts transactions, undo included"),
)

steps = Table(
    "steps",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("label", Text, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("at", Integer, nullable=False, comment="Unix time"),
    Column("reveals", Boolean, nullable=False),
    Column("checksum", Integer, nullable=False, comment="Of this row and the step's events"),
)

versions = Table(
    "versions",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("step", Integer, nullable=False, index=True),
    Column("kind", Text, nullable=False),
    Column("record", Text, nullable=False),
    Column("body", LargeBinary, comment="JSON; null for a deletion"),
    Column("checksum", Integer, nullable=False),
    Column("previous", Integer, comment="The version that this one replaced"),
)

current = Table(
    "current",
    metadata,
    Column("kind", Text, primary_key=True),
    Column("record", Text, primary_key=True),
    Column("version", Integer, nullable=False),
    sqlite_with_rowid=False,
)

events = Table(
    "events",
    metadata,
    Column("step", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    Column("minor", Boolean, nullable=False),
    Column("battle", Text, nullable=False),
    Column("body", LargeBinary, nullable=False),
    sqlite_with_rowid=False,
)

marks = Table(
    "marks",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("step", Integer, nullable=False),
    Column("turn", Integer, nullable=False),
    Column("text", Text, nullable=False),
    comment="Lines of the chronicle that undo does not take back",
)
