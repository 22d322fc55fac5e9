"""What each part of the solver is worth: it is switched off in turn, on the boards that it is for.

    python3 dev.py python benchmarks/ablation.py [FEATURE ...]

Each board has a time limit, so run this on an idle machine. A board is solved with and without each
part in turn, so that noise falls on all alike.
"""

import functools
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

import llk
from llk._solver.jobs import Feature, Job
from llk._solver.solving import solution_of
from llk._support.arguments import NO_WORK_LIMIT

from deals import seeds


class HardSet(NamedTuple):
    name: str
    boards: Callable[[], list[llk.Board]]
    seconds: float  # for each board
    features: str  # their names, with spaces between


def deals(count, size, *gravities, solvable=False):
    return lambda: [
        llk.deal(*size, seed=seed, rules=llk.Rules(gravity=gravity), solvable=solvable)
        for gravity in gravities
        for seed in seeds(count)
    ]


@functools.cache
def judged_deals(*gravities):
    """Uniform 9x16 deals, each with a long search's verdict. Fewer would hide the small gains."""
    boards = deals(250, (9, 16, 36), *gravities)()
    solutions = llk.solve_many(boards, time_limit=None, work_limit=3 * 10**7)
    return [(board, solution.status) for board, solution in zip(boards, solutions, strict=True)]


def those_that_are(wanted, *gravities):
    return lambda: [board for board, status in judged_deals(*gravities) if status in wanted]


def with_a_walled_in_tile():
    boards = []
    for seed in seeds(5):
        mask = np.ones((100, 100), int)
        mask[[49, 51, 50, 50], [50, 50, 49, 51]] = -1
        boards.append(llk.deal(100, 100, 100, seed=seed, mask=mask, solvable=False))
    return boards


def with_a_dead_corner():
    boards = []
    for seed in seeds(5):
        grid = np.full((8, 14), -1)
        grid[:2, :2], grid[:, 4:] = [[30, 31], [31, 30]], llk.deal(8, 10, 10, seed=seed).to_array()
        boards.append(llk.Board(grid, llk.Rules(outside=False, gravity="down")))
    return boards


WON, LOST, NOT_WON = {"solved"}, {"unsolvable"}, {"unsolvable", "unknown"}
SIDEWAYS, TWO_PASSES = ("left", "in-horizontal"), ("in", "up+left")
MID_SIZED = deals(12, (20, 30, 150), "down", solvable=True)
HARD_SETS = [
    HardSet("10x20", deals(500, (10, 20, 50), "none"), 0.02, "PAIRINGS PAIR_ORDER LANE_TABLES"),
    HardSet("8x18, `down`", deals(500, (8, 18, 36), "down"), 0.05, "HEAD_START"),
    HardSet(
        "9x16, sideways, winnable",
        those_that_are(WON, *SIDEWAYS),
        0.1,
        "BEST_FIRST RANKING NOVELTY QUICK_LIST HANDOVER",
    ),
    HardSet("9x16, sideways, lost", those_that_are(LOST, *SIDEWAYS), 1, "DIAGRAM"),
    HardSet("9x16, two passes, winnable", those_that_are(WON, *TWO_PASSES), 0.3, "FORECAST"),
    HardSet("9x16, `in`, not soon won", those_that_are(NOT_WON, "in"), 8, "BREADTH_FIRST"),
    HardSet("20x30, `down`, solvable", MID_SIZED, 2, "REPAIR"),
    HardSet("4x60, `left`", deals(60, (4, 60, 60), "left"), 0.03, "DEPTH_FIRST CROWDING"),
    HardSet("128x128, `down`", deals(20, (128, 128, 48), "down"), 0.3, "ENDGAME"),
    HardSet("100x100, a tile walled in", with_a_walled_in_tile, 0.3, "TRAPPED_TILES"),
    HardSet("8x14, a dead corner", with_a_dead_corner, 0.3, "SEALED_PARTS"),
]


def decide(board, seconds, switched_off):
    """Return whether the board got a verdict, and the CPU time that it took."""
    started = time.process_time()
    job = Job(board, switched_off=switched_off)
    job.run(seconds, NO_WORK_LIMIT)
    return solution_of(job, board).status != "unknown", time.process_time() - started


def main(wanted):
    print("| Part | Boards | Decided | Without it | Time without it |\n|---|---|--:|--:|--:|")
    for hard in HARD_SETS:
        names = [name for name in hard.features.split() if name in wanted or not wanted]
        if not names:
            continue
        choices = [0, *(1 << Feature[name] for name in names)]
        boards = hard.boards()
        runs = [[decide(board, hard.seconds, off) for off in choices] for board in boards]
        (decided, seconds), *without = np.sum(runs, axis=0)
        for name, (still_decided, slower) in zip(names, without, strict=True):
            counts = f"{decided:.0f} of {len(boards)} | {still_decided:.0f}"
            boards_in_words = f"{hard.name}; {hard.seconds:g} s"
            print(f"| `{name}` | {boards_in_words} | {counts} | ×{slower / seconds:,.2f} |")


if __name__ == "__main__":
    main(sys.argv[1:])
