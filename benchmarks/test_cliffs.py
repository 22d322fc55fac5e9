"""A sweep over rules, walls and kinds, at a size and at ten times its cells.

Each group's first line is the standard rules, so a cliff shows as a large ratio, or as one that
grows from the smaller size to the larger.
"""

import functools

import pytest

import llk

from deals import SEED, walled

SETTINGS = {  # the rules, the kinds, and the shares of walls and of tiles
    "standard": (llk.Rules(), 64, 0, 1),
    "2 kinds": (llk.Rules(), 2, 0, 1),
    "254 kinds": (llk.Rules(), 254, 0, 1),
    "no ring": (llk.Rules(outside=False), 254, 0, 1),
    "0 turns": (llk.Rules(0), 8, 0, 1),
    "1 turn": (llk.Rules(1), 64, 0, 1),
    "1 turn, gaps": (llk.Rules(1), 8, 0, 0.3),
    "3 turns, no ring": (llk.Rules(3, False), 254, 0, 1),
    "any turns, no ring": (llk.Rules(None, False), 254, 0, 1),
    "any turns, gaps": (llk.Rules(None), 254, 0, 0.3),
    "walls": (llk.Rules(), 8, 0.1, 1),
    "walls, 1 turn": (llk.Rules(1), 8, 0.05, 1),
    "walls, 3 turns": (llk.Rules(3), 8, 0.1, 1),
    "walls, 20 turns, gaps": (llk.Rules(20), 64, 0.1, 0.1),
    "walls, any turns, gaps": (llk.Rules(None), 64, 0.1, 0.1),
    "down": (llk.Rules(gravity="down"), 64, 0, 1),
    "down, 1 turn": (llk.Rules(1, gravity="down"), 16, 0, 1),
    "down, walls": (llk.Rules(gravity="down"), 32, 0.05, 1),
    "in, no ring": (llk.Rules(2, False, "in"), 64, 0, 1),
    "out, any turns, gaps": (llk.Rules(None, True, "out"), 64, 0, 0.8),
    "shear, 0 turns": (llk.Rules(0, gravity="shear-horizontal"), 8, 0, 1),
}


def deal(setting, side, *, solvable):
    rules, kinds, walls, fill = SETTINGS[setting]
    mask = walled(side, walls, fill)
    return llk.deal(side, side, kinds, seed=SEED, rules=rules, solvable=solvable, mask=mask)


@functools.lru_cache(2)
def played(setting, side):
    board = deal(setting, side, solvable=False)
    moves = llk.playout(board)
    return board, moves, llk.replay(board, moves)


@pytest.mark.parametrize("task", ["deal", "shuffled", "playout", "replay", "has_move", "moves"])
@pytest.mark.parametrize("side", [100, 316])
@pytest.mark.parametrize("setting", SETTINGS)
def test_sweep(measure, sized, setting, side, task):
    side = sized(side)
    board, moves, end = played(setting, side)
    work = {
        "deal": lambda _: deal(setting, side, solvable=True).remaining == board.remaining,
        "shuffled": lambda _: board.shuffled(1).remaining == board.remaining,
        "playout": lambda _: len(llk.playout(board)) == len(moves),
        "replay": lambda _: llk.replay(board, moves).remaining == end.remaining,
        "has_move": lambda fresh: not fresh.has_move(),  # the worst case: there is none
        "moves": lambda _: len(board.moves(side * side // 10)) > 0,
    }[task]
    case = f"{setting}, {side}x{side}"
    assert measure(f"a cell of {task}", case, work, end.copy, units=side * side, rounds=3)
