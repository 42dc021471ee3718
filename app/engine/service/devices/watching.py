"""Notes which kinds of record a page is built from, and so knows which steps cannot change it."""

from typing import Any

from app.engine.state import Record, State


class _Noting:
    """Stands in for one kind's table, in a state and in any "what if" that is made of it."""

    def __init__(self, table: object, read: set[object]) -> None:
        self._noted = table, read

    def __getattr__(self, name: str) -> object:
        table, read = self._noted
        read.add(table)
        setattr(self, name, found := getattr(table, name))
        return found


class Watched(State):
    """It is a state of its own, so a cache that is keyed by the state hides no reading from it."""

    def __init__(self, state: State) -> None:
        self._source = state
        self.read = set[object]()
        """Parts of the state's `version`."""
        tables: dict[str, Any] = {tag: _Noting(t, self.read) for tag, t in state._tables.items()}
        super().__init__(tables)

    def version(self, *ignored: type[Record]) -> tuple[object, ...]:
        self.read.update(tables := self._source.version(*ignored))
        return tables
