"""The one way to change a campaign: one action is one transaction, undo step and notice."""

import secrets
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, overload
from uuid import uuid4

import msgspec

from app.engine.dice.answers import Answers, Asked
from app.engine.errors import FileError, Refusal
from app.engine.events import Event, Marked, Overridden, Rolled
from app.engine.lanes import EVERY_LANE, Lane
from app.engine.play import Calendar, Play, Seed
from app.engine.state import Changes, Key, State, tag_of
from app.engine.store import files
from app.engine.store.audit import storage_problems
from app.engine.store.backups import require_no_backup
from app.engine.store.history import Entry, History, RollTakenBack
from app.engine.store.journal import Journal
from app.engine.store.moves import Head, Step, encoded, stored_events
from app.engine.store.snapshot import Snapshot, has_passed
from app.engine.store.timeline import Hidden, Timeline

P = ParamSpec("P")
T = TypeVar("T")


class Notice(msgspec.Struct, frozen=True):
    """What one action, undo or redo changed."""

    label: str
    changed: frozenset[Key]
    event_tags: frozenset[str]
    events: Sequence[Event] = ()
    """Empty after undo and redo."""
    undone: bool = False
    lanes: frozenset[Lane] = frozenset()
    """Empty if only lasting records changed."""

    def about(self, *kinds: type[msgspec.Struct]) -> bool:
        """Whether the step changed a record, or reported an event, of one of these kinds."""
        tags = self.event_tags | {tag for tag, _ in self.changed}
        return any(tag_of(kind) in tags for kind in kinds)


class Session:
    """An open campaign file. Close it, or use it in a `with` block."""

    def __init__(self, snapshot: Snapshot, *, writable: bool) -> None:
        self._snapshot = snapshot
        self._timeline = Timeline(snapshot)
        self._history = History(snapshot)
        self._journal = Journal(snapshot, self._timeline)
        self._writable = writable
        self._saved_elsewhere: Head | None = None
        self._needs_securing = False
        self._listeners: list[Callable[[Notice], None]] = []
        self._closing = ExitStack()
        self._closing.callback(snapshot.close)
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
                files.sweep(path.parent)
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
            if session.state.stored(Seed) is None:
                raise files.Damaged(path, "its records are missing")
            session._closing = on_failure.pop_all()
        session._needs_securing = not read_only
        return session

    @classmethod
    def create(cls, path: Path, build: Callable[[Self], object], *, secret: str = "") -> None:
        """Write a new campaign by playing `build`. Its first action can never be undone."""
        with (
            files.appearing_whole(path) as partial,
            cls(Snapshot(partial), writable=True) as session,
        ):
            session._writer.lay_out(_new_campaign_id())
            session.state = State().having([Seed(secret=secret or secrets.token_hex(16))])
            build(session)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """If the file has lost any move, the game is first saved as `secure` does."""
        with self._closing:
            try:
                self.secure()
            finally:
                self.give_up()

    def give_up(self) -> None:
        """Let it close even if its file has lost moves."""
        self._needs_securing = False

    @property
    def _writer(self) -> Journal:
        if not self._writable:
            raise FileError(f"{self.path.name} was opened only for reading.")
        return self._journal

    @property
    def path(self) -> Path:
        return self._snapshot.path

    @property
    def steps(self) -> int:
        """The number of actions in force."""
        return self._snapshot.steps

    @property
    def copy_note(self) -> str:
        """What sort of copy of another campaign this is, or "" if it is none."""
        return self._snapshot.copy

    def listen(self, listener: Callable[[Notice], None]) -> None:
        self._listeners.append(listener)

    def do(self, action: Callable[Concatenate[Play, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Run an action that needs no answers."""
        return self.attempt(Answers(), lambda play: action(play, *args, **kwargs))

    @overload
    def attempt(
        self, answers: Answers, action: Callable[..., T], /, *args: object, by: str
    ) -> T: ...

    @overload
    def attempt(
        self,
        answers: Answers,
        action: Callable[Concatenate[Play, P], T],
        /,
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T: ...

    def attempt(
        self, answers: Answers, action: Callable[..., T], /, *args: Any, by: Any = "", **kwargs: Any
    ) -> T:
        """Run an action and save it as made `by` a seat. If it raises, nothing has changed."""
        journal, play = self._writer, Play(self.state, answers)
        try:
            result = action(play, *args, **kwargs)
        except Asked as asked:
            asked.so_far = play.events
            raise
        if not (play.changes or play.events):
            return result
        changes, lanes, events = dict(play.changes), play.lanes, play.events
        if self.steps == 0:
            changes[tag_of(Seed), ""], lanes = play.one(Seed), frozenset([EVERY_LANE])
        step = Step(
            _label(events) if lanes else "",
            self._turn,
            lanes,
            by,
            reveals=any(event.reveals for event in events),
            dice=any(isinstance(event, Rolled) for event in events),
            secret=bool(play.in_secret_for) or any(event.audience is not None for event in events),
        )
        bodies = {key: None if r is None else encoded(r) for key, r in changes.items()}
        journal.append(step, bodies, stored_events(events), lasting=play.lasting)
        self._apply(
            changes, Notice(step.label, frozenset(changes), _tags(events), events, lanes=lanes)
        )
        return result

    def last_step(self, lane: Lane, hidden: Hidden | None = None) -> Step | None:
        """The step that undo would take. With `EVERY_LANE`, the last one in force in the file."""
        return self._timeline.last_step(lane, hidden)

    def next_step(self, lane: Lane, hidden: Hidden | None = None) -> Step | None:
        """The step that redo would take. With `EVERY_LANE`, any new step ends the offer."""
        return self._timeline.next_step(lane, hidden)

    def in_the_way(self, step: Step) -> Step | None:
        """The latest step that shares a lane or a record with this one, and must be undone first.

        For a step that is undone, it is the earlier one that must be redone first.
        """
        return self._timeline.in_the_way(step)

    def token(self, lane: Lane) -> int:
        """It grows whenever a step, an undo or a redo touches the lane."""
        return self._timeline.token(lane)

    def steps_after(self, number: int) -> list[Step]:
        """Those in force, newest first: what `rewind` would take back."""
        return self._timeline.steps_after(number)

    def latest_steps(self, most: int) -> list[Step]:
        return self._timeline.steps_after(0, most)

    def undo(self, lane: Lane, mark: Marked | None = None) -> None:
        """If the step showed a secret or a roll, a mark is left. `mark` gives it other words."""
        self._take_back([self._clear(self.last_step(lane), "undo")], mark)

    def rewind(self, number: int) -> None:
        """Take back every step after this one, in all lanes, at a stroke."""
        if steps := self.steps_after(number):
            self._take_back(steps, None)

    def redo(self, lane: Lane) -> None:
        step = self._clear(self.next_step(lane), "redo")
        tags = _tags(self._history.of_step(step.number))
        bodies = self._writer.redo(step, self._turn)
        self._apply(bodies, Notice(step.label, frozenset(bodies), tags, lanes=step.lanes))

    def _clear(self, step: Step | None, verb: str) -> Step:
        if step is None:
            raise Refusal(f"There is nothing to {verb}.")
        if other := self.in_the_way(step):
            raise Refusal(f"First {verb} this step: {other.label}")
        return step

    def _take_back(self, steps: Sequence[Step], wording: Marked | None) -> None:
        events = [self._history.of_step(step.number) for step in steps]
        marks = [_mark(step, its, wording) for step, its in zip(steps, events, strict=True)]
        bodies = self._writer.undo(
            steps, steps[-1].turn, stored_events([mark for mark in marks if mark])
        )
        lanes = frozenset(lane for step in steps for lane in step.lanes)
        tags = _tags(event for its in events for event in its)
        self._apply(bodies, Notice(steps[-1].label, frozenset(bodies), tags, (), True, lanes))

    def mark(self, text: str, audience: tuple[str, ...] | None = None) -> None:
        """Write a line in the chronicle that undo cannot take back."""
        line = Marked(text=text, audience=audience)
        self._writer.append(Step("", self._turn, frozenset()), {}, stored_events([line]))
        self._apply({}, Notice("", frozenset(), _tags([line])))

    def history(self, battle: str | None = None, *, since_turn: int = 0) -> list[Entry]:
        """The chronicle's events in order, or every event of one battle. Secrets included."""
        return self._history.entries(battle, since_turn)

    def storage_problems(self) -> list[str]:
        return storage_problems(self._snapshot)

    def check_file(self) -> None:
        """Raises `Lost` unless the file still holds just this game."""
        self._snapshot.reconnect()

    def is_in_file(self) -> bool:
        """Whether the file holds every move of this game, and perhaps later ones too."""
        return self._snapshot.is_in_file()

    def save_copy(self, path: Path) -> None:
        """Copy from the open connection, which still works if the file has been deleted."""

        def require_this_game(copy: sqlite3.Connection) -> None:
            if not has_passed(copy, self._snapshot.head):
                raise files.Replaced(self.path)

        files.copy_database(self._snapshot.sqlite, self.path, path, require_this_game)

    def rescue(self, path: Path) -> None:
        """Write the game as it stands to a sound new file, whatever has become of its own."""
        from app.engine.store.rescue import rescue

        rescue(self._snapshot, self._journal.written or (), self.state, path)
        self._saved_elsewhere = self._snapshot.head

    def branch(self, path: Path, note: str) -> None:
        """As `rescue`, but the copy is a campaign of its own, with its own backups."""
        self.rescue(path)
        with files.explained(path), closing(files.connect(path)) as copy:
            copy.execute("UPDATE campaign SET id = ?, copy = ?", (_new_campaign_id(), note))

    def secure(self, *, damaged: bool = False) -> Path | None:
        """If the file has lost a move, save the game in the campaigns folder, and say where."""
        at = self._snapshot
        if not self._needs_securing or self._saved_elsewhere == at.head:
            return None
        if at.is_in_file() and not damaged:
            return None
        path = files.new_campaign_path(f"{self.path.stem} rescued")
        self.rescue(path)
        return path

    @property
    def _turn(self) -> int:
        return self.state.one(Calendar).turn

    def _apply(self, changes: Changes, notice: Notice) -> None:
        self.state = self.state.changed(changes)
        for listener in self._listeners:
            listener(notice)


def _new_campaign_id() -> str:
    return uuid4().hex[-16:]


def _tags(events: Iterable[Event]) -> frozenset[str]:
    return frozenset(tag_of(type(event)) for event in events)


def _mark(step: Step, events: Sequence[Event], wording: Marked | None) -> Marked | None:
    """A roll's mark is for those who saw the roll."""
    if step.reveals:
        return wording or Marked(text=f"Undone after it had been seen: {step.label}")
    if not step.dice:
        return None
    if wording:
        return RollTakenBack(text=wording.text, audience=wording.audience)
    rolls = [event for event in events if isinstance(event, Rolled)]
    seen_by = tuple(sorted({viewer for roll in rolls for viewer in roll.audience or ()}))
    return RollTakenBack(
        text=f"A roll was taken back after it had been seen: {step.label}",
        audience=None if any(roll.audience is None for roll in rolls) else seen_by,
    )


def _label(events: Sequence[Event]) -> str:
    public = [event for event in events if event.audience is None]
    named = [event for event in public if not isinstance(event, Rolled | Overridden)]
    return (named or public)[0].text if public else "A secret step"
