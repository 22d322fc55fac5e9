"""Everyday calls. The first of each group is the floor: the nearest call that is quick."""

import copy
import functools
import json
import pickle
import subprocess
import sys

import numpy as np
import pytest

import llk

from deals import SEED, seeds

# For each case: what is made beforehand from a board's grid, and the call that is timed on that.
CALLS = {
    "making a board": {
        "from an array": (np.array, llk.Board),
        "with kinds from 0": (lambda grid: grid - 1, lambda grid: llk.Board(grid, empty=-1)),
        "from strings": (lambda grid: np.char.add("tile ", grid.astype("U3")), llk.Board),
        "from lists": (np.ndarray.tolist, llk.Board),
        "from a pickle": (lambda grid: pickle.dumps(llk.Board(grid)), pickle.loads),
        "by deepcopy": (llk.Board, copy.deepcopy),
    },
    "comparing": {
        "np.array_equal": (lambda grid: (grid, grid.copy()), lambda two: np.array_equal(*two)),
        "==": (lambda grid: (llk.Board(grid), llk.Board(grid)), lambda two: two[0] == two[1]),
    },
    "solving": {
        "solve": (llk.Board, llk.solve),
        "a batch of one": (lambda grid: [llk.Board(grid)], llk.solve_many),
    },
}


@functools.cache
def grids(rows, cols, count):
    return [llk.deal(rows, cols, 36, seed=seed).to_array().astype(int) for seed in seeds(count)]


@pytest.mark.parametrize(("group", "case"), [(g, case) for g in CALLS for case in CALLS[g]])
@pytest.mark.parametrize("is_large", [False, True], ids=["small", "large"])
def test_call(measure, sized, is_large, group, case):
    rows, cols, count = (sized(1024), sized(1024), 1) if is_large else (8, 18, 300)
    prepare, call = CALLS[group][case]
    given = list(map(prepare, grids(rows, cols, count)))
    assert all(measure(f"{group}, {rows}x{cols}", case, lambda _: [*map(call, given)], units=len))


@pytest.mark.parametrize("case", ["in win_rate", "playout with a seed"])
def test_rollout(measure, case):
    board = llk.deal(8, 18, 36, seed=SEED)
    work = {
        "in win_rate": lambda _: llk.win_rate(board, games=1000),
        "playout with a seed": lambda _: [llk.playout(board, seed=seed) for seed in range(1000)],
    }[case]
    assert measure("a random game, 8x18", case, work, units=1000)


@pytest.mark.parametrize("case", ["moves alone", "with a hint for each"])
def test_hints(measure, case):
    board = llk.deal(8, 18, 36, seed=SEED, rules=llk.Rules(gravity="down"))
    moves = llk.solve(board).moves.tolist()

    def play(game):
        for move in moves:
            game.move(*(move if case == "moves alone" else game.hint()))
        return game.won

    assert measure("a game's move", case, play, lambda: llk.Game(board=board), units=len(moves))


@pytest.mark.parametrize("levels", [1, 1000])
def test_save(measure, tmp_path, sized, levels):
    game = llk.Game(levels=map(llk.Board, grids(8, 18, min(levels, sized(levels)))))
    game.save(path := tmp_path / "game.json")
    measure("saving a game again", f"a pack of {levels}", lambda _: game.save(path))
    assert llk.Game.load(path).board == game.board


@pytest.mark.parametrize("form", ["svg", "png"])
def test_draw(measure, tmp_path, form):
    board, path = llk.deal(8, 18, 36, seed=SEED), tmp_path / f"board.{form}"
    measure("drawing, 8x18", form, lambda _: llk.draw(board, path))
    assert path.stat().st_size


@pytest.mark.parametrize("case", ["solve, in Python", "llk solve --lines"])
def test_lines(measure, sized, case):
    boards = grids(8, 18, 300) * sized(40)
    lines = "\n".join(json.dumps(grid.tolist()) for grid in boards).encode()
    command = [sys.executable, "-m", "llk", "solve", "-", "--lines"]
    work = {
        "solve, in Python": lambda _: [llk.solve(llk.Board(grid)) for grid in boards],
        "llk solve --lines": lambda _: subprocess.check_output(command, input=lines).splitlines(),
    }[case]
    assert len(measure("a board of many, 8x18", case, work, units=len, rounds=2)) == len(boards)


@pytest.mark.parametrize("case", ["llk --version", "llk solve --json"])
def test_long_answer(measure, tmp_path, sized, case):
    side = sized(4096)
    llk.save(llk.deal(side, side, 64, seed=SEED, solvable=False), path := tmp_path / "board.npy")
    arguments = ["--version"] if case == "llk --version" else ["solve", path, "--json"]
    command = [sys.executable, "-m", "llk", *arguments]
    run = functools.partial(subprocess.run, command, stdout=subprocess.DEVNULL)
    assert measure(f"a command, {side}x{side}", case, lambda _: run(), rounds=1).returncode == 0
