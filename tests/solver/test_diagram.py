"""The search over sets of positions. A route that it missed would make a false "unsolvable"."""

import math

import numpy as np
import pytest

import llk
from llk._solver.jobs import Feature, Finding, Job
from llk._solver.proofs.scope import MAX_ACROSS, MAX_ALONG

import oracle
from boards import along_one_axis, scattered
from solving import solve_without

OTHERS = (Feature.REPAIR, Feature.SEALED_PARTS, Feature.BEST_FIRST, Feature.DEPTH_FIRST)
LONE_TILE = 99  # with one on the board, the search never stops at a win


def closed_diagram(board, memory=None):
    job = Job(board, wants_proof=True, switched_off=~0)  # so that no method takes any work first
    if memory:
        job.leave_memory(memory)
    job.run(math.inf, 10**9)
    return job.diagram(10**6) if job.finish_diagram() == Finding.EXHAUSTED else None


def count_positions(diagram):
    counts = [1]
    for nodes in reversed(diagram):
        counts = [sum(counts[below] for _, below in node) for node in nodes]
    return counts[0]


def with_a_label_a_tile(grid, rules):
    """Groups make the kinds, so that positions differ whenever other tiles are left."""
    grid = np.array(grid)
    labels = np.where(grid > 0, np.arange(grid.size).reshape(grid.shape) + 1, grid)
    groups = [labels[grid == kind].tolist() for kind in np.unique(grid[grid > 0])]
    return llk.Board(labels, rules, groups=[group for group in groups if len(group) > 1])


def play_everything(board, seen):
    """Note each position after a move, with the engine that other tests hold to the oracle."""
    for move in board.moves():
        board.push(*move)
        if (key := board.to_array().tobytes()) not in seen:
            seen[key] = board.remaining
            play_everything(board, seen)
        board.pop()
    return seen


def small_grid(rng):
    """At most 17 tiles, among gaps and walls, and on boards with room for long routes."""
    rows, cols = rng.choice(
        [(1, 8), (2, 6), (3, 4), (4, 4), (3, 6), (4, 5), (5, 5), (5, 6), (7, 6)]
    )
    walls = rng.choice([0, 0, 0.15, 0.3])
    fill = min(1, rng.choice([10, 12, 14]) / (rows * cols * (1 - walls)))
    grid = np.array(scattered(rng, rows, cols, fill=fill, per_kind=rng.randint(2, 4), walls=walls))
    return grid.T if rng.random() < 0.5 else grid


def settled(grid, rules):
    return np.array(oracle.settled(grid.tolist(), rules))


@pytest.mark.parametrize("batch", range(8))
def test_it_counts_the_positions_that_a_plain_search_does(rng, batch):
    for _ in range(300):
        grid = small_grid(rng)
        grid.flat[rng.randrange(grid.size)] = LONE_TILE
        rules = along_one_axis(rng, *grid.shape)
        grid = settled(grid, rules) if rng.random() < 0.6 else grid
        board = with_a_label_a_tile(grid, rules)
        holds_the_start = np.array_equal(settled(grid, rules) > 0, grid > 0)
        expected = len(play_everything(board, {})) + holds_the_start
        assert count_positions(closed_diagram(board)) == expected, (grid.tolist(), rules)


@pytest.mark.parametrize("batch", range(2))
def test_alone_it_finds_a_win_or_a_best_line(rng, batch):
    verdicts = set()
    for _ in range(300):
        grid = small_grid(rng)
        board = llk.Board(grid, along_one_axis(rng, *grid.shape))
        solution = solve_without(board, *OTHERS)
        fewest = min(play_everything(board, {}).values(), default=board.remaining)
        assert solution.status == ("unsolvable" if fewest else "solved"), (board, board.rules)
        assert llk.replay(board, solution.moves).remaining == solution.remaining
        assert solution.remaining == fewest or "odd" in solution.reason
        verdicts.add(solution.status)
    assert verdicts == {"solved", "unsolvable"}


def lost_deals(size, rules, count):
    boards = (llk.deal(*size, seed=seed, rules=rules, solvable=False) for seed in range(1000))
    lost = (
        board
        for board in boards
        if llk.solve(board, time_limit=None, work_limit=400_000).status == "unsolvable"
    )
    return [next(lost) for _ in range(count)]


@pytest.mark.parametrize(
    ("size", "gravity", "mirrored", "turned"),
    [
        ((9, 16, 36), "left", "right", "up"),
        ((9, 16, 36), "in-horizontal", "in-horizontal", "in-vertical"),
        ((9, 20, 45), "out-horizontal", "out-horizontal", "out-vertical"),
    ],
)
def test_a_full_size_deal_has_as_many_positions_as_its_mirror_images(
    size, gravity, mirrored, turned
):
    most = 0
    for board in lost_deals(size, llk.Rules(gravity=gravity), 8):
        grid = board.to_array()
        images = [(grid[::-1], gravity), (grid[:, ::-1], mirrored), (grid[::-1].T, turned)]
        count = count_positions(closed_diagram(board))
        for image, pull in images:
            assert (
                count_positions(closed_diagram(llk.Board(image, llk.Rules(gravity=pull)))) == count
            )
        most = max(most, count)
    assert most > 20_000


def test_little_memory_gives_the_same_set_or_none():
    """The heap is then copied again and again, and each time in the middle of a step."""
    outcomes = set()
    for board in lost_deals((9, 16, 36), llk.Rules(gravity="left"), 10):
        count = count_positions(closed_diagram(board))
        for kib in (300, 1000, 2000, 4000):
            diagram = closed_diagram(board, kib << 10)
            assert diagram is None or count_positions(diagram) == count
            outcomes.add(diagram is None)
    assert outcomes == {True, False}


@pytest.mark.parametrize("workers", [2, 4])
def test_beside_best_first_it_gives_the_best_line_that_it_gives_alone(workers):
    for board in lost_deals((9, 16, 36), llk.Rules(gravity="in-horizontal"), 6):
        solution = solve_without(board, Feature.EASY_START, workers=workers)
        assert solution.status == "unsolvable"
        assert (
            llk.replay(board, solution.moves).remaining == solve_without(board, *OTHERS).remaining
        )


def test_it_runs_on_just_the_boards_that_have_proofs():
    def board(across, along):
        grid = np.full((across, along), -1)
        grid[-2:, -2:] = [[1, 2], [2, 1]]
        return llk.Board(grid, llk.Rules(gravity="right"))

    assert count_positions(closed_diagram(board(MAX_ACROSS, MAX_ALONG))) == 1
    for too_large in (board(MAX_ACROSS + 1, 2), board(2, MAX_ALONG + 1)):
        with pytest.raises(ValueError, match="no diagram"):
            closed_diagram(too_large)
        with pytest.raises(llk.BoardError, match="20 cells along its pull and 64 across"):
            llk.prove(too_large)
