"""Work for the session's thread, which alone may touch the campaign's file."""

from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from threading import Event, Lock
from time import monotonic
from typing import Any, TypeVar

T = TypeVar("T")

_LONGEST_WAIT_SECONDS = 0.04


class Closed(Exception):
    """The host has stopped."""


class Writer:
    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        self._lock = Lock()
        self.closed = False
        self._free, self._busy_until = Event(), 0.0

    def ask(self, job: Callable[[], T]) -> Future[T]:
        """From any thread."""
        future: Future[T] = Future()
        with self._lock:
            if self.closed:
                raise Closed
            self._jobs.put((job, future))
            self._wake()
        return future

    def go_first(self) -> None:
        """On the session's thread: others give way until it is next free to take a job."""
        self._free.clear()
        self._busy_until = monotonic() + _LONGEST_WAIT_SECONDS
        self.ask(self._free.set)

    def give_way(self) -> None:
        """On other threads, between small tasks. Python runs only one thread at a time."""
        if (left := self._busy_until - monotonic()) > 0:
            self._free.wait(left)

    def work(self) -> None:
        """Do one job, on the session's thread. There is one call of `wake` for each."""
        try:
            job, future = self._jobs.get_nowait()
        except Empty:
            return
        if future.set_running_or_notify_cancel():
            try:
                future.set_result(job())
            except Exception as error:
                future.set_exception(error)

    def close(self) -> None:
        with self._lock:
            self.closed = True
        while not self._jobs.empty():
            _, future = self._jobs.get()
            if future.set_running_or_notify_cancel():
                future.set_exception(Closed())
