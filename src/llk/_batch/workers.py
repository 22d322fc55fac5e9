"""Sharing work out over threads or an executor, in a way that Ctrl-C always stops."""

import _thread
import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future, wait
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import islice
from typing import Any, Generic, TypeVar

from .._support.budget import Cancellation

Portion = TypeVar("Portion")
Result = TypeVar("Result")

PIECES_IN_FLIGHT = 1024
# Waking by the clock spares the workers the GIL, and lets Windows deliver Ctrl-C.
POLL_SECONDS = 0.02
CANCELLED = "the work was cancelled, as it is when a cluster or a pool is restarted or shut down"


class ClusterError(Exception):
    """The work on a cluster failed after it had begun."""


class Stop:
    """A `Cancellation` that can be pickled. The copies that reach one process are one object."""

    def __init__(self, name: bytes | None = None) -> None:
        self.name, self.cancellation = name or os.urandom(16), Cancellation()

    @property
    def requested(self) -> bool:
        return self.cancellation.requested

    def request(self) -> None:
        self.cancellation.request()

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.name,)


@lru_cache
def _received(name: bytes) -> Stop:
    return Stop(name)


def share_out(
    work: Callable[[Portion], Result],
    next_piece: Callable[[], Portion | None],
    on_result: Callable[[Portion, Result], object],
    workers: Executor | int,
    cancellation: Cancellation,
) -> None:
    """Hand `on_result` each piece and its result as they finish, until none runs and none is next.

    `workers` is an executor, or a number of threads. An error or Ctrl-C requests `cancellation`.
    """
    if isinstance(workers, int):
        crew = _Crew(work, next_piece, on_result, cancellation)
        _away_from_signals(partial(crew.run, min(workers, PIECES_IN_FLIGHT)), cancellation)
        return

    def feed() -> None:
        running: dict[Future[Result], Portion] = {}
        try:
            while not cancellation.requested:
                for piece in islice(iter(next_piece, None), PIECES_IN_FLIGHT - len(running)):
                    running[workers.submit(work, piece)] = piece
                if not running:
                    return
                wait(running, timeout=POLL_SECONDS)  # its result may lack the cancelled ones
                for future in [future for future in running if future.done()]:
                    if future.cancelled():
                        raise CancelledError(CANCELLED)
                    on_result(running.pop(future), future.result())
        finally:
            cancellation.request()
            for future in running:
                future.cancel()

    _away_from_signals(feed, cancellation)


@dataclass
class _Crew(Generic[Portion, Result]):
    """Threads that each fetch their own pieces, and hand in the results one at a time.

    A `ThreadPoolExecutor` would refuse all work once the main script has ended.
    """

    work: Callable[[Portion], Result]
    next_piece: Callable[[], Portion | None]
    on_result: Callable[[Portion, Result], object]
    cancellation: Cancellation
    pieces_in_hand: int = 0
    errors: list[BaseException] = field(default_factory=list)
    turn: threading.Condition = field(default_factory=threading.Condition)

    def run(self, threads: int) -> None:
        self._serve(threads)
        if self.errors:
            raise self.errors[0]

    def _serve(self, threads: int) -> None:
        """A thread that finds work starts the next, so few pieces need few threads."""
        successor = None
        try:
            while (piece := self._fetch()) is not None:
                if threads > 1 and successor is None:
                    successor = threading.Thread(target=self._serve, args=[threads - 1])
                    successor.start()
                self._hand_in(piece, self.work(piece))
        except BaseException as error:
            self.errors.append(error)
            self.cancellation.request()
        with self.turn:
            self.turn.notify_all()
        if successor and successor.is_alive():
            successor.join()

    def _fetch(self) -> Portion | None:
        """With none to be had, wait for the others, since a result may bring a new piece."""
        with self.turn:
            while not self.cancellation.requested:
                if (piece := self.next_piece()) is not None:
                    self.pieces_in_hand += 1
                    return piece
                if not self.pieces_in_hand:
                    break
                self.turn.wait()
        return None

    def _hand_in(self, piece: Portion, result: Result) -> None:
        with self.turn:
            if self.cancellation.requested:
                return
            try:
                self.on_result(piece, result)
            except BaseException:
                self.cancellation.request()  # before another can add to a log that is now torn
                raise
            self.pieces_in_hand -= 1
            self.turn.notify_all()


def _away_from_signals(action: Callable[[], None], cancellation: Cancellation) -> None:
    """Run it on another thread, and wait.

    A KeyboardInterrupt inside `concurrent.futures` can leave a future locked, and its worker
    would then never end. On Python 3.14 it can do so to any `with lock`, such as the one in
    `Thread.start` that all threads need. So a bare thread, which takes no lock, calls that.
    """
    errors: list[BaseException] = []
    begun: list[threading.Thread] = []
    unfinished = threading.Lock()

    def start() -> None:
        try:
            threading.Thread(target=run, daemon=True).start()
        except RuntimeError as error:  # the system has no more threads
            errors.append(error)
            unfinished.release()

    def run() -> None:
        begun.append(threading.current_thread())
        try:
            action()
        except BaseException as error:
            errors.append(error)
        unfinished.release()

    unfinished.acquire()
    try:
        _thread.start_new_thread(start, ())
        while not unfinished.acquire(timeout=POLL_SECONDS):
            pass
    finally:
        cancellation.request()  # so a thread that has not begun will do nothing
        for thread in begun:
            thread.join()
    if errors:
        raise errors.pop()
