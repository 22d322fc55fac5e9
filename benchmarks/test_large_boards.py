"""How the time a move grows from 128x128 to 1024x1024, and the largest cases."""

import functools

import numpy as np
import pytest

import llk

import yardstick
from deals import SEED, seeds, walled

SETTINGS = {
    "usual rules": {},
    "no ring": {"rules": llk.Rules(outside=False)},
    "5% walls": {"walls": 0.05},
    "254 kinds": {"kinds": 254},
    "gravity down": {"rules": llk.Rules(gravity="down")},
    "gravity out": {"rules": llk.Rules(gravity="out")},
}


def deal(side, *, kinds=64, walls=0, rules=None, solvable=False, seed=SEED):
    mask = walled(side, walls) if walls else None
    return llk.deal(side, side, kinds, seed=seed, rules=rules, solvable=solvable, mask=mask)


def long_game(side, setting):
    """The first deal on which greedy play takes half the tiles, and its moves."""
    for seed in seeds(100):
        board = deal(side, seed=seed, **SETTINGS[setting])
        if len(moves := llk.playout(board)) > board.remaining // 4:
            return board, moves
    pytest.fail("greedy play sticks early on every deal")


@pytest.mark.parametrize("side", [128, 1024])
@pytest.mark.parametrize("task", ["playout", "replay", "deal"])
@pytest.mark.parametrize("setting", SETTINGS)
def test_scaling(measure, sized, setting, task, side):
    side = max(sized(side), 128)  # on smaller boards greedy play is soon stuck
    board, moves = long_game(side, setting)
    work, units = {
        "playout": (lambda _: llk.playout(board), len(moves)),
        "replay": (lambda _: llk.replay(board, moves), len(moves)),
        "deal": (lambda _: deal(side, solvable=True, **SETTINGS[setting]), board.remaining // 2),
    }[task]
    measure(f"a move of {task}, {setting}", f"{side}x{side}", work, units=units, rounds=3)


def test_the_yardstick_at_128(measure, sized):
    fresh = functools.partial(yardstick.stack, [deal(sized(128))])
    group = "a move of playout, usual rules"
    assert measure(group, "yardstick, 128x128", yardstick.play_out, fresh, units=int, rounds=1) > 0


@pytest.mark.parametrize("side", [128, 1024])
def test_listing_on_a_checkerboard(measure, sized, side):
    side = sized(side)
    mask = np.indices((side, side)).sum(0) % 2
    board = llk.deal(side, side, 36, seed=SEED, mask=mask, solvable=False)
    case = f"{side}x{side}"
    assert len(measure("a move listed, checkerboard", case, lambda _: board.moves(), units=len))


@pytest.mark.parametrize("side", [32, 1024])
def test_stepping(measure, sized, side):
    def play(boards):
        moves = 0
        for board in boards:
            while move := board.find_move():
                board.push(*move)
                moves += 1
        return moves

    def fresh():
        return [deal(sized(side)) for _ in range(100 if side == 32 else 1)]

    assert measure("find_move and push", f"{side}x{side}", play, fresh, units=int, rounds=3) > 0


@pytest.mark.parametrize("case", ["NumPy shuffle", "solve", "solvable deal", "load from text"])
def test_sixteen_million_tiles(measure, sized, tmp_path, case):
    side = sized(4096)
    board, path = deal(side), tmp_path / "board.txt"
    if case == "load from text":
        path.write_text(str(board))
    work = {
        "NumPy shuffle": np.random.default_rng(0).shuffle,
        "solve": lambda _: llk.solve(board, time_limit=None).remaining,
        "solvable deal": lambda _: deal(side, solvable=True).remaining - board.remaining,
        "load from text": lambda _: llk.load(path).remaining - board.remaining,
    }[case]
    assert not measure("4096x4096, 64 kinds", case, work, board.cells.flatten, rounds=3)
