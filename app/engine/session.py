"""The one way to change a campaign: one action is one transaction, undo step and notice."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Concatenate, ParamSpec, Self, TypeVar

import msgspec

from app.engine.dice.answers import Answers, Asked
from app.engine.errors import FileError, Refusal
from app.engine.events import Event, Marked, Overridden, Rolled
from app.engine.play import Calendar, Play, Seed
from app.engine.state import Changes, Key, State, tag_of
from app.engine.store import files
from app.engine.store.backups import require_no_backup
from app.engine.store.kinds import kind_named
from app.engine.store.snapshot import Mark, Snapshot, Step

if TYPE_CHECKING:
    from app.engine.store.journal import Journal

P = ParamSpec("P")
T = TypeVar("T")


@dataclass(frozen=True)
class Notice:
    """What one action, undo or redo changed."""

    label: str
    changed: frozenset[Key]
    event_tags: frozenset[str]
    events: Sequence[Event] = ()
    """Empty after undo and redo."""
    undone: bool = False

    def about(self, *kinds: type[msgspec.Struct]) -> bool:
        """Whether the step changed a record, or reported an event, of one of these kinds."""
        tags = self.event_tags | {tag for tag, _ in self.changed}
        return any(tag_of(kind) in tags for kind in kinds)


@dataclass(frozen=True)
class Entry:
    """An event with its place in the campaign."""

    step: int
    turn: int
    event: Event


class Session:
    """An open campaign file. Close it, or use it in a `with` block."""

    def __init__(self, snapshot: Snapshot, *, writable: bool) -> None:
        self._snapshot = snapshot
        self._journal: Journal | None = None
        self._writable = writable
        self._listeners: list[Callable[[Notice], None]] = []
        self._closing = ExitStack()
        self._closing.callback(self._snapshot.sqlite.close)
        self.state = State()

    @classmethod
    def open(cls, path: Path, *, read_only: bool = False) -> Self:
        """Open a campaign. Any number of readers may look on while one window plays."""
        with files.explained(path), ExitStack() as on_failure:
            older = files.recognise(path) < files.FORMAT
            path = path.resolve()
            if not read_only:
                require_no_backup(path)
                files.require_writable(path, path.parent)
                on_failure.callback(files.WriterLock(path).release)
            in_memory = None
            if older:
                from app.engine.store.migrations.runner import migrate, migrated

                if read_only:
                    in_memory = migrated(path)
                else:
                    migrate(path)
            session = cls(Snapshot(path, in_memory), writable=not read_only)
            on_failure.push(session._closing)
            session.state = State().changed(session._snapshot.read())
            if session.state.find(Seed, "") is None:
                raise files.Damaged(path, "its records are missing")
            session._closing = on_failure.pop_all()
        return session

    @classmethod
    def create(cls, path: Path, build: Callable[[Self], object], *, secret: str = "") -> None:
        """Write a new campaign by playing `build`. Its first action can never be undone."""
        with (
            files.appearing_whole(path) as partial,
            cls(Snapshot(partial), writable=True) as session,
        ):
            session.journal.lay_out()
            session.state = State().having([Seed(secret=secret or secrets.token_hex(16))])
            build(session)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._closing.close()

    @property
    def journal(self) -> "Journal":
        if self._journal is None:
            from app.engine.store.journal import Journal

            self._journal = Journal(self._snapshot)
            self._closing.callback(self._journal.close)
        return self._journal

    @property
    def path(self) -> Path:
        return self._snapshot.path

    @property
    def steps(self) -> int:
        """The number of actions in force."""
        return self._snapshot.step

    def listen(self, listener: Callable[[Notice], None]) -> None:
        self._listeners.append(listener)

    def do(self, action: Callable[Concatenate[Play, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run an action that needs no answers."""
        return self.attempt(Answers(), action, *args, **kwargs)

    def attempt(
        self,
        answers: Answers,
        action: Callable[Concatenate[Play, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        """Run an action and save it. If anything is raised, nothing has changed."""
        self._require_writer()
        play = Play(self.state, answers)
        try:
            result = action(play, *args, **kwargs)
        except Asked as asked:
            asked.so_far = play.events
            raise
        if not (play.changes or play.events):
            return result
        changes = dict(play.changes)
        if self.steps == 0:
            changes[tag_of(Seed), ""] = play.one(Seed)
        step = Step(_label(play.events), self._turn, any(e.reveals for e in play.events))
        self.journal.append(step, changes, play.events)
        tags = frozenset(tag_of(type(event)) for event in play.events)
        self._apply(changes, Notice(step.label, frozenset(changes), tags, play.events))
        return result

    @property
    def undo_label(self) -> str | None:
        step = self._undoable()
        return step.label if step else None

    @property
    def redo_label(self) -> str | None:
        step = self._snapshot.step_at(self.steps + 1)
        return step.label if step else None

    def undo(self) -> None:
        self._require_writer()
        step = self._undoable()
        if step is None:
            raise Refusal("There is nothing to undo.")
        seen = Mark(self.steps - 1, step.turn, f"Undone after it had been seen: {step.label}")
        bodies, tags = self.journal.undo(seen if step.reveals else None)
        self._apply(bodies, Notice(step.label, frozenset(bodies), frozenset(tags), undone=True))

    def redo(self) -> None:
        self._require_writer()
        label = self.redo_label
        if label is None:
            raise Refusal("There is nothing to redo.")
        bodies, tags = self.journal.redo()
        self._apply(bodies, Notice(label, frozenset(bodies), frozenset(tags)))

    def mark(self, text: str) -> None:
        """Write a public line in the chronicle that undo cannot take back."""
        self._require_writer()
        self.journal.add_mark(Mark(self.steps, self._turn, text))

    def history(self, battle: str | None = None) -> list[Entry]:
        """The chronicle's events in order, or every event of one battle. Secrets included."""
        entries = []
        for step, turn, tag, body in self.journal.events(battle):
            try:
                event = msgspec.json.decode(body, type=kind_named(Event, tag) or Event)
            except (msgspec.DecodeError, UnicodeDecodeError) as error:
                raise files.Damaged(self.path, f"step {step} cannot be read ({error})") from error
            entries.append(Entry(step, turn, event))
        if battle is None:
            entries += [Entry(m.step, m.turn, Marked(text=m.text)) for m in self.journal.marks()]
        return sorted(entries, key=lambda entry: (entry.turn, entry.step))

    def save_copy(self, path: Path, amend: Callable[[Path], None] | None = None) -> None:
        """Copy from the open connection, which still works if the file has been deleted."""
        files.copy_database(self._snapshot.sqlite, self.path, path, amend)

    @property
    def _turn(self) -> int:
        return self.state.one(Calendar).turn

    def _undoable(self) -> Step | None:
        return self._snapshot.step_at(self.steps) if self.steps > 1 else None

    def _require_writer(self) -> None:
        if not self._writable:
            raise FileError(f"{self.path.name} was opened only for reading.")

    def _apply(self, changes: Changes, notice: Notice) -> None:
        self.state = self.state.changed(changes)
        for listener in self._listeners:
            listener(notice)


def _label(events: Sequence[Event]) -> str:
    public = [event for event in events if event.audience is None]
    told = [event for event in public if not isinstance(event, Rolled | Overridden)]
    return (told or public)[0].text if public else "A secret step"
