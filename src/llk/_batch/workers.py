"""Sharing work out over an executor, in a way that Ctrl-C always stops."""

import _thread
import os
import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, Executor, Future, ThreadPoolExecutor, wait
from contextlib import nullcontext
from functools import lru_cache
from itertools import islice
from typing import Any, TypeVar

from .._support.budget import Cancellation

Portion = TypeVar("Portion")
Result = TypeVar("Result")

PIECES_IN_FLIGHT = 1024
# Waking by the clock spares the workers the GIL, and lets Windows deliver Ctrl-C.
POLL_SECONDS = 0.02
CANCELLED = "the work was cancelled, as it is when a cluster or a pool is restarted or shut down"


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

    def feed(executor: Executor) -> None:
        running: dict[Future[Result], Portion] = {}
        try:
            while not cancellation.requested:
                for piece in islice(iter(next_piece, None), PIECES_IN_FLIGHT - len(running)):
                    running[executor.submit(work, piece)] = piece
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

    def run() -> None:
        pool = ThreadPoolExecutor(workers) if isinstance(workers, int) else nullcontext(workers)
        with pool as executor:
            feed(executor)

    _away_from_signals(run, cancellation)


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
