"""Pair tests, any-move detection, greedy play, solving and dealing, each after the yardstick."""

import functools
import time

import numpy as np
import pytest

import llk

import yardstick
from deals import SEED, seeds, uniform

ENGINES = ["yardstick", "llk"]


@functools.cache
def dead_grids(side):
    if side:
        return [np.add.outer(np.arange(side), np.arange(side)) % 254 + 1]
    rng, grids = np.random.default_rng(0), []
    for board in uniform(8, 18, 36, 300):
        grid = board.to_array()
        while move := llk.Board(grid).find_move():
            other = rng.integers(8), rng.integers(18)
            grid[move[0]], grid[other] = grid[other], grid[move[0]]
        grids.append(grid)
    return grids


@pytest.mark.parametrize("engine", ["numpy", *ENGINES])
@pytest.mark.parametrize(("rows", "cols", "fill"), [(8, 18, 0.5), (256, 256, 0.1)])
def test_pair(measure, rows, cols, fill, engine):
    rng = np.random.default_rng(0)
    mask = rng.permutation(np.arange(rows * cols) < 2 * int(rows * cols * fill / 2))
    board = llk.deal(rows, cols, 18, seed=SEED, solvable=False, mask=mask.reshape(rows, cols))
    grid, link = board.to_array(), board.can_link
    kinds = [np.argwhere(grid == kind) for kind in range(1, 19)]
    pairs = np.array([rng.choice(kinds[i % 18], 2, replace=False) for i in range(20_000)], np.int32)
    tuples = [(tuple(a), tuple(b)) for a, b in pairs.tolist()]
    case, work = {
        "numpy": ("grid[a] == grid[b]", lambda _: [grid[a] == grid[b] for a, b in tuples]),
        "yardstick": ("yardstick, within C", lambda grids: yardstick.count_linked(grids, pairs)),
        "llk": ("can_link, from Python", lambda _: [link(a, b) for a, b in tuples]),
    }[engine]
    stack = yardstick.stack([board])
    measure(f"a pair test, {rows}x{cols}", case, work, lambda: stack, units=len(pairs))
    assert yardstick.count_linked(stack, pairs) == sum(link(a, b) for a, b in tuples)


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("side", [None, 254])
def test_any_move(measure, side, engine):
    grids = dead_grids(side)
    prepare, work = {
        "yardstick": (yardstick.stack, yardstick.count_alive),
        "llk": (list, lambda boards: sum(board.has_move() for board in boards)),
    }[engine]
    group = "has_move on a dead board, {}x{}".format(*grids[0].shape)
    alive = measure(group, engine, work, lambda: prepare(map(llk.Board, grids)), units=len(grids))
    assert alive == 0


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("deals", [(8, 18, 36, 1000), (64, 64, 64, 3)], ids=str)
def test_playout(measure, deals, engine):
    prepare, work = {
        "yardstick": (yardstick.stack, yardstick.play_out),
        "llk": (list, lambda boards: sum(len(llk.playout(board)) for board in boards)),
    }[engine]
    group = "a move of greedy play, {}x{}".format(*deals)
    assert measure(group, engine, work, lambda: prepare(uniform(*deals)), units=int) > 0


SOLVING = {
    "8x18": (8, 18, 36, 2000, None),
    "10x20": (10, 20, 50, 1000, None),
    "9x16, six a kind, no ring": (9, 16, 24, 1000, llk.Rules(outside=False)),
    "8x18 under gravity": (8, 18, 36, 300, llk.Rules(gravity="down")),
}


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", SOLVING)
def test_solve(measure, name, engine):
    *deals, rules = SOLVING[name]
    boards, group = uniform(*deals), f"a deal, {name}"
    if engine == "yardstick":
        fresh = functools.partial(yardstick.stack, boards)
        case = "yardstick's guess, usual rules"
        assert measure(group, case, yardstick.play_out, fresh, units=len(boards)) > 0
        return
    grids, rounds = [board.to_array() for board in boards], []

    def solve_each(_):
        times, statuses = [], []
        for grid in grids:
            started = time.perf_counter()
            statuses.append(llk.solve(llk.Board(grid, rules), time_limit=None).status)
            times.append(time.perf_counter() - started)
        rounds.append(times)
        return statuses

    assert "solved" in measure(group, "solve, mean", solve_each, units=len(grids))
    for case, percentile in (("median", 50), ("99th percentile", 99), ("worst", 100)):
        measure.record(group, f"solve, {case}", np.percentile(np.min(rounds, axis=0), percentile))


@pytest.mark.parametrize("case", ["yardstick's guess", "uniform deal", "solvable deal"])
def test_deal(measure, case):
    def deal(_):
        solvable = case == "solvable deal"
        return [llk.deal(8, 18, 36, seed=seed, solvable=solvable) for seed in seeds(1000)]

    work = yardstick.play_out if case == "yardstick's guess" else deal
    fresh = functools.partial(yardstick.stack, uniform(8, 18, 36, 1000))
    assert measure("dealing, 8x18", case, work, fresh, units=1000)


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("job", ["solve_many, 8x18", "a stack, 6x12", "survey, 4x6"])
def test_threads(measure, sized, job, workers):
    boards, deals = uniform(8, 18, 36, 2000), sized(200_000)
    stack = np.array([board.to_array() for board in uniform(6, 12, 18, 2000)] * sized(20))
    work = {
        "solve_many, 8x18": lambda _: len(llk.solve_many(boards, workers=workers)),
        "a stack, 6x12": lambda _: len(llk.solve_many(stack, workers=workers)),
        "survey, 4x6": lambda _: sum(llk.survey(4, 6, 6, deals, workers=workers)),
    }[job]
    assert measure(job, f"{workers} workers", work, units=int) >= len(boards)
