"""A Dask cluster as an executor, with its troubles told in one line each."""

import logging
import threading
from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from .._batch.workers import Stop
from .options import CommandError, say

if TYPE_CHECKING:
    from distributed import Client

CONNECT_SECONDS = 10
WATCH_SECONDS = 0.5


class ClusterError(Exception):
    """The work on a cluster failed after it had begun."""


@contextmanager
def cluster(address: str, stop: Stop) -> Iterator[Executor]:
    """Requests `stop` if the scheduler is lost, and on the workers if the block is cut short."""
    logging.disable()  # Dask logs a traceback for every connection that breaks
    try:
        with _connect(address) as client, _watched(client, address, stop):
            yield client.get_executor(pure=False)
    finally:
        logging.disable(logging.NOTSET)


def _connect(address: str) -> "Client":
    try:
        from distributed import Client
    except ImportError:
        raise CommandError(
            "--scheduler needs Dask: in llk's source folder, run pip install '.[dask]'"
        ) from None
    try:
        return Client(address, timeout=CONNECT_SECONDS)
    except (OSError, ValueError) as error:
        raise CommandError(f"no Dask scheduler answers at {address}: {error}") from None


@contextmanager
def _watched(client: "Client", address: str, stop: Stop) -> Iterator[None]:
    finished, lost = threading.Event(), threading.Event()

    def watch() -> None:
        had_workers = True
        while not finished.wait(WATCH_SECONDS):
            try:
                has_workers = bool(client.nthreads())
            except Exception:  # of many types, by how far the client has got with closing
                lost.set()
                return stop.request()
            if had_workers and not has_workers:
                say(f"the cluster at {address} has no workers; waiting for one")
            had_workers = has_workers

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except Exception as error:  # such as a task that kills its workers, or a machine without llk
        if client.status == "running":
            raise ClusterError(f"{type(error).__name__}: {error}") from None
        lost.set()
    finally:
        finished.set()
        if client.status == "running":
            with suppress(Exception):
                client.run(stop.request, on_error="ignore", callback_timeout=2)
    if lost.is_set():
        raise ClusterError(f"the scheduler at {address} is gone")
