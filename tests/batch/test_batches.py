"""`solve_many`, and threads that share a board."""

import contextlib
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import llk

from boards import any_rules, hopeless_board, scattered


@pytest.mark.parametrize("workers", [None, 1, 3])
def test_solve_many_matches_solve(workers):
    boards = [llk.deal(8, 18, 36, seed=seed, solvable=False) for seed in range(150)]
    for board, solution in zip(boards, llk.solve_many(iter(boards), workers=workers), strict=True):
        alone = llk.solve(board)
        assert solution.status == alone.status and np.array_equal(solution.moves, alone.moves)
    assert llk.solve_many([]) == []


def in_full(solutions):
    return [
        (*solution[::2], solution.reason, solution.moves.tolist(), solution.steps)
        for solution in solutions
    ]


def test_a_stack_is_solved_as_its_boards_are(rng):
    limits = {"time_limit": None, "work_limit": 5000}
    for _ in range(40):
        rules, shape = any_rules(rng), (rng.randint(1, 7), rng.randint(2, 9))
        grids = [
            scattered(rng, *shape, fill=rng.choice([0, 0.6, 1, 1]), walls=rng.choice([0, 0.1]))
            for _ in range(rng.choice([1, 2, 30]))
        ]
        stack = np.array(grids, rng.choice(["i2", ">i4", "i8"]))[:, ::-1]
        stack[-1][stack[-1] == 2] = rng.choice([2, 255, 1000, -7])
        stack[0, 0, 0] = rng.choice([stack[0, 0, 0], 99])  # a kind with an odd count
        boards = [llk.Board(grid, rules) for grid in stack]
        alone = in_full([llk.solve(board, **limits) for board in boards])
        assert in_full(llk.solve_many(stack, rules=rules, workers=2, **limits)) == alone
        assert in_full(llk.solve_many(boards, workers=2, **limits)) == alone
    assert llk.solve_many(np.empty((0, 2, 2), int)) == []


def test_255_is_a_tile_in_a_stack_of_bytes():
    solutions = llk.solve_many(np.array([[[255, 255]], [[255, 0]]], np.uint8))
    assert [len(s.moves) for s in solutions] == [1, 0] and "255" in solutions[1].reason


def test_a_few_boards_get_their_whole_limit():
    hard = llk.deal(10, 20, 50, seed=0, solvable=False)
    boards = [llk.Board([[1, 1]]), hard, hard]
    assert in_full(llk.solve_many(boards)) == in_full(map(llk.solve, boards))


@pytest.mark.parametrize(
    ("stack", "error", "why"),
    [
        (np.ones((2, 2), int), llk.BoardError, "3 dimensions"),
        (np.ones((2, 2, 0), int), llk.BoardError, "at least one row"),
        (np.ones((2, 2, 2)), TypeError, "integers"),
        (
            np.arange(900).reshape(3, 1, 300) * [[[0]], [[0]], [[1]]],
            llk.BoardError,
            "board 2: .*254",
        ),
        (np.ma.masked_equal([[[1, 1]], [[1, 2]]], 2), llk.BoardError, "board 1: .*masked"),
    ],
)
def test_a_bad_stack_is_refused_with_the_cause(stack, error, why):
    with pytest.raises(error, match=why):
        llk.solve_many(stack)


AFTER_THE_SCRIPT = """
import threading

def work():
    threading.main_thread().join()
    import llk
    print(len(llk.solve_many([llk.Board([[1, 1]] * 100)] * 500)), sum(llk.survey(4, 6, 6, 500)))

threading.Thread(target=work).start()
"""


@pytest.mark.skipif((3, 12) <= sys.version_info < (3, 12, 3), reason="it starts no thread by then")
def test_a_thread_may_outlive_the_main_script(python):
    result = python("-c", AFTER_THE_SCRIPT)
    assert (result.stdout, result.stderr) == ("500 500\n", "")


def test_each_board_has_its_own_time_limit():
    boards = [hopeless_board(), llk.Board([[1, 1]])] * 16
    statuses = [s.status for s in llk.solve_many(boards, workers=1, time_limit=0.005)]
    assert statuses == ["unknown", "solved"] * 16


def test_a_work_limit_stops_each_board_where_solve_does():
    rules, limits = llk.Rules(gravity="left"), {"time_limit": None, "work_limit": 20_000}
    boards = [llk.deal(8, 18, 36, seed=seed, rules=rules, solvable=False) for seed in range(40)]
    together = llk.solve_many(boards, workers=3, **limits)
    alone = [llk.solve(board, **limits) for board in boards]
    assert [(s.reason, s.moves.tolist()) for s in together] == [
        (s.reason, s.moves.tolist()) for s in alone
    ]
    assert any("work limit" in s.reason for s in together)


def test_bad_batches():
    with pytest.raises(ValueError, match="workers"):
        llk.solve_many([], workers=0)
    with pytest.raises(TypeError, match=r"llk\.Board"):
        llk.solve_many([[[1, 1]]])
    with pytest.raises(TypeError, match="has its own"):
        llk.solve_many([llk.Board([[1, 1]])], rules=llk.Rules())


def test_threads_that_misuse_one_board_cannot_corrupt_it():
    board = llk.deal(70, 70, 30, seed=1, rules=llk.Rules(3, gravity="in"))
    start = board.copy()

    def meddle(action):
        for _ in range(150):
            with contextlib.suppress(llk.IllegalMoveError, IndexError):
                action()

    def play():
        if move := board.find_move():
            board.push(*move)

    actions = [
        play,
        play,
        board.pop,
        lambda: board.moves(50),
        lambda: llk.solve(board, time_limit=0),
    ]
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(len(actions)) as pool:
            list(pool.map(meddle, actions))
    finally:
        sys.setswitchinterval(interval)
    while board.remaining < start.remaining:
        board.pop()
    assert board == start
