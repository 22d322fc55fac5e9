"""The boards that take the solver longest, each given the same work on any machine."""

import numpy as np
import pytest

import llk


def decide(measure, group, boards, work_limit):
    def work(_):
        return [llk.solve(board, time_limit=None, work_limit=work_limit) for board in boards]

    solutions = measure(group, "solve, mean", work, units=len, rounds=1)
    for board, solution in zip(boards, solutions, strict=True):
        assert llk.replay(board, solution.moves).remaining == solution.remaining
    statuses = [solution.status for solution in solutions]
    for status in llk.Status:
        measure.count(group, status, statuses.count(status))
    return statuses


@pytest.fixture
def deals(benchmark):
    return 1 if benchmark.disabled else 20


@pytest.mark.parametrize("gravity", ["left", "in-horizontal", "in"])
def test_shifting(measure, deals, gravity):
    rules = llk.Rules(gravity=gravity)
    boards = [llk.deal(9, 16, 36, seed=s, rules=rules, solvable=False) for s in range(5 * deals)]
    decide(measure, f"9x16, gravity {gravity}, 2e7 steps", boards, 2 * 10**7)


@pytest.mark.parametrize(
    ("rows", "cols", "kinds", "gravity", "walls"),
    [
        (12, 24, 72, "left", 0),
        (16, 32, 128, "left", 0),
        (20, 30, 150, "down", 0),
        (32, 32, 128, "down", 0),
        (32, 32, 128, "none", 0),
        (64, 64, 128, "none", 200),
        (96, 96, 180, "none", 0),
    ],
)
def test_solvable(measure, deals, rows, cols, kinds, gravity, walls):
    rng, rules, boards = np.random.default_rng(0), llk.Rules(gravity=gravity), []
    for seed in range(max(deals // 2, 1)):
        mask = rng.permutation(np.where(np.arange(rows * cols) < walls, -1, 1)).reshape(rows, cols)
        boards.append(llk.deal(rows, cols, kinds, seed=seed, rules=rules, mask=mask))
    group = f"{rows}x{cols}, {kinds} kinds, gravity {gravity}, {walls} walls, 4e7 steps"
    assert "unsolvable" not in decide(measure, group, boards, 4 * 10**7)


@pytest.mark.parametrize("workers", [1, 2])
def test_workers(measure, deals, workers):
    """The time of a step. That of a verdict is mostly luck, since workers search another way."""
    rules = llk.Rules(gravity="left")
    boards = [llk.deal(9, 16, 36, seed=s, rules=rules, solvable=False) for s in range(deals)]

    def work(_):
        limits = {"time_limit": None, "work_limit": 10**7}
        return sum(llk.solve(board, workers=workers, **limits).steps for board in boards)

    measure("a step, 9x16, gravity left", f"{workers} workers", work, units=int, rounds=2)


def test_a_sealed_corner(measure):
    grid = np.full((8, 14), -1)
    grid[:2, :2], grid[:, 4:] = [[30, 31], [31, 30]], llk.deal(8, 10, 10, seed=0).to_array()
    board = llk.Board(grid, llk.Rules(outside=False, gravity="down"))
    assert decide(measure, "a dead corner beside 80 tiles", [board] * 100, 10**5)[0] == "unsolvable"
