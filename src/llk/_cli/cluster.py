"""A Dask cluster as an executor, with its troubles told in one line each."""

import asyncio
import logging
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from .._batch.workers import ClusterError, Stop
from .._support.errors import BoardError
from .options import CommandError, say

if TYPE_CHECKING:
    from distributed import Client

CONNECT_SECONDS = 10
WATCH_SECONDS = 0.5
# Dask gives handlers of their own to the dotted ones, so silencing their parents is not enough.
DASK_LOGGERS = ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio")
# What Dask may raise once a connection has broken. The second is no `Exception`.
DASK_FAILURES = (Exception, asyncio.CancelledError)


@contextmanager
def cluster(address: str, stop: Stop) -> Iterator[Executor]:
    """It requests `stop` if the scheduler is lost, and on the workers if the block is cut short."""
    try:
        from distributed import Client
    except ImportError:
        raise CommandError(
            "--scheduler needs Dask: in llk's source folder, run pip install '.[dask]'"
        ) from None
    with _dask_silenced():
        try:
            asyncio.run(asyncio.wait_for(_greet(address), CONNECT_SECONDS))
            client = Client(address, timeout=CONNECT_SECONDS)
        except Exception as error:  # of many types, by what is at that address
            raise CommandError(f"no Dask scheduler answers at {address}: {_why(error)}") from None
        try:
            with _watched(client, address, stop):
                yield client.get_executor(pure=False)
        finally:
            with suppress(*DASK_FAILURES):  # or it would take the place of the first failure
                client.close()


async def _greet(address: str) -> None:
    """Ask what is at the address. A `Client` would wait for ever on a port that says nothing."""
    from distributed import Security, rpc

    security = Security().get_connection_args("client")
    if address.startswith(("tls://", "wss://")) and security["ssl_context"] is None:
        raise ValueError("it needs certificates, under distributed.comm.tls in Dask's settings")
    async with rpc(address, connection_args=security, timeout=2 * CONNECT_SECONDS) as peer:
        role = (await peer.identity())["type"]
    if role in ("Worker", "Nanny"):
        raise ValueError(f"that is a {role.lower()}")


def _why(error: Exception) -> str:
    if isinstance(error, TimeoutError):
        return f"there was no reply in {CONNECT_SECONDS} s. Its usual port is 8786, and not 8787"
    return str(error) or type(error).__name__


@contextmanager
def _dask_silenced() -> Iterator[None]:
    """Dask and what it runs on log a traceback for every connection that breaks."""
    loggers = [logging.getLogger(name) for name in DASK_LOGGERS]
    before = [(logger.handlers, logger.propagate) for logger in loggers]
    for logger in loggers:
        logger.handlers, logger.propagate = [logging.NullHandler()], False
    try:
        yield
    finally:
        for logger, (handlers, propagate) in zip(loggers, before, strict=True):
            logger.handlers, logger.propagate = handlers, propagate


@contextmanager
def _watched(client: "Client", address: str, stop: Stop) -> Iterator[None]:
    finished, lost = threading.Event(), threading.Event()

    def watch() -> None:
        had_workers = True
        while not finished.wait(WATCH_SECONDS):
            try:
                has_workers = bool(client.nthreads())
            except DASK_FAILURES:
                lost.set()
                return stop.request()
            if had_workers and not has_workers:
                say(f"the cluster at {address} has no workers; waiting for one")
            had_workers = has_workers

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    except BoardError:  # the log's, and no fault of the cluster
        raise
    except DASK_FAILURES as error:  # such as a task that kills workers, or a machine without llk
        if client.status == "running":
            kind = "" if isinstance(error, CancelledError) else f"{type(error).__name__}: "
            raise ClusterError(f"{kind}{error}") from None
        lost.set()
    finally:
        finished.set()
        if client.status == "running":
            with suppress(*DASK_FAILURES):
                client.run(stop.request, on_error="ignore", callback_timeout=2)
    if lost.is_set():
        raise ClusterError(f"the scheduler at {address} is gone")
