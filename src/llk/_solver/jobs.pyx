"""The compiled solver. A job is the work on one snapshot of a board, run without the GIL."""

from llk._board.position cimport Position
from llk._pathfind cimport greedy_play
from llk._support.budget cimport unlimited


# What every search is given.
include "tunables.pxi"
include "team.pxi"
include "task.pxi"

# Without gravity: which tile pairs with which.
include "trapped.pxi"
include "pairing/clauses.pxi"
include "pairing/lane_tables.pxi"
include "pairing/pairs.pxi"
include "pairing/ordering.pxi"
include "pairing/conflict.pxi"
include "pairing/search.pxi"

# With gravity: the order of the moves.
include "orders/keys.pxi"
include "orders/keyset.pxi"
include "orders/expanding.pxi"
include "orders/blockers.pxi"
include "orders/ranking.pxi"
include "orders/novelty.pxi"
include "orders/best_first.pxi"
include "orders/breadth_first.pxi"
include "orders/lost.pxi"
include "orders/depth_first.pxi"
include "sets.pxi"
include "parts.pxi"

# Changing one whole line of play, which finds wins and proves nothing.
include "repair/tracking.pxi"
include "repair/trial.pxi"
include "repair/annealing.pxi"

# Which of them run, and for how long.
include "methods.pxi"
include "verdict.pxi"

# What Python calls.
include "job.pxi"
include "batch.pxi"

MOST_WORKERS = 64  # more than a search can keep busy


def playout(Position board not None) -> object:
    cdef Job job = Job(board)
    with nogil:
        job.task.budget = unlimited()
        greedy_play(&job.task.start, &job.task.flood, &job.task.budget, &job.task.best, NULL)
    return job.moves
