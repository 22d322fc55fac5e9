"""How many threads to use."""

import os

from .arguments import integer


def cores() -> int:
    """The number of cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def checked_workers(workers: int | None) -> int:
    return cores() if workers is None else integer("workers", workers, least=1)
