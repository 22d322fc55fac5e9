"""The solver with some of its parts switched off."""

import math

from llk._solver.jobs import Job
from llk._solver.solving import solution_of


def solve_without(board, *features, workers=1, work_limit=10**9, memory=None, overflows=True):
    """Given `memory`, it also checks whether the search met that cap."""
    job = Job(board, workers=workers, switched_off=sum(1 << feature for feature in features))
    if memory:
        job.leave_memory(memory)
    job.run(math.inf, work_limit)
    assert not memory or bool(job.overflows) == overflows
    return solution_of(job, board)
