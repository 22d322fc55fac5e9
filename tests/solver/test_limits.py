"""Limits on time, work and memory, and the best line that is left when one is reached."""

import numpy as np
import pytest

import llk
from llk._solver.jobs import Feature, Job
from llk._solver.solving import solution_of

from boards import hopeless_board
from solving import solve_without


@pytest.mark.parametrize("time_limit", [0, 0.02])
def test_running_out_of_time_is_unknown_with_legal_moves(time_limit):
    board = hopeless_board()
    solution = llk.solve(board, time_limit=time_limit)
    assert solution.status == "unknown" and "time" in solution.reason
    assert llk.replay(board, solution.moves).remaining == solution.remaining == 4


@pytest.mark.parametrize("gravity", ["none", "left", "in"])
def test_more_work_never_leaves_more_tiles(gravity):
    board = llk.deal(14, 30, 70, seed=1, rules=llk.Rules(gravity=gravity), solvable=False)
    left = []
    for limit in (0, *np.geomspace(10, 300_000, 25).astype(int)):
        solution = llk.solve(board, time_limit=None, work_limit=limit)
        assert llk.replay(board, solution.moves).remaining == solution.remaining
        assert solution.reason in ("", "The work limit ran out.")
        left.append(solution.remaining)
    assert left == sorted(left, reverse=True)
    assert left[-1] < board.remaining - 2 * len(llk.playout(board))


def test_a_search_needs_exactly_the_steps_that_it_counts():
    board = llk.deal(10, 20, 50, seed=0, solvable=False)
    solution = llk.solve(board, time_limit=None)
    steps = solution.steps
    assert llk.solve(board, work_limit=steps + 1).status == solution.status != "unknown"
    assert llk.solve(board, work_limit=steps // 2).status == "unknown"


def too_many_pairs():
    grid = np.ones((90, 90), int)
    grid[:2, :8] = [[2, 2, 2, -1, 2, 2, 2, -1], [-1] * 8]  # two pockets, each with one over
    return llk.Board(grid, llk.Rules(outside=False))


def test_a_search_goes_on_to_its_limit_once_memory_is_full():
    solution = llk.solve(too_many_pairs(), time_limit=None, work_limit=2 * 10**7)
    assert (solution.reason, solution.remaining) == ("The work limit ran out.", 2)


def test_without_limits_full_memory_ends_a_search():
    board = too_many_pairs()
    job = Job(board)
    job.last_steps = 10**5
    job.run(float("inf"), 2**63 - 1)
    solution = solution_of(job, board)
    assert solution.status == "unknown" and "256 MiB" in solution.reason
    assert llk.replay(board, solution.moves).remaining == solution.remaining


NOT_BEST_FIRST = (Feature.REPAIR, Feature.DIAGRAM, Feature.BREADTH_FIRST)


def uniform(seed):
    return llk.deal(9, 16, 36, seed=seed, rules=llk.Rules(gravity="left"), solvable=False)


def test_best_first_starts_again_another_way_after_the_memory_cap():
    """The same way again would only meet the cap again."""
    board = uniform(2)
    solution = solve_without(board, *NOT_BEST_FIRST, memory=1 << 20)
    assert solution.status == "solved" and not llk.replay(board, solution.moves).remaining


@pytest.mark.parametrize(
    ("other", "workers", "kib"),
    [
        (Feature.DIAGRAM, 1, 1200),
        (Feature.DIAGRAM, 2, 1600),
        (Feature.BREADTH_FIRST, 2, 1600),
    ],
)
def test_a_proof_goes_on_while_best_first_starts_again(other, workers, kib):
    board, limits = uniform(4), {"work_limit": 10**7, "memory": kib << 10}
    first, second = (solve_without(board, other, workers=workers, **limits) for _ in range(2))
    assert first.status == "unsolvable" and (first, first.steps) == (second, second.steps)


@pytest.mark.parametrize(
    ("name", "limit", "error"),
    [
        ("time_limit", -1, ValueError),
        ("time_limit", float("nan"), ValueError),
        ("time_limit", "1", TypeError),
        ("work_limit", -1, ValueError),
        ("work_limit", 1.5, TypeError),
    ],
)
@pytest.mark.parametrize("function", [llk.solve, llk.prove])
def test_bad_limits(function, name, limit, error):
    with pytest.raises(error, match=name):
        function(llk.Board([[1, 1]]), **{name: limit})


def test_a_work_limit_may_be_any_size():
    assert llk.solve(llk.Board([[1, 1]]), work_limit=10**30).status == "solved"
