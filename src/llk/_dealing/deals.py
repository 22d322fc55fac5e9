"""`deal`: new boards from a seed."""

import math
from collections.abc import Iterator
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._board.board import Board
from .._board.inside import faces_of, from_faces, mended, snapshot
from .._board.labels import checked_rows
from .._board.legend import WALL, Kinds, numbered
from .._board.position import MAX_KINDS, check_shape
from .._board.rules import Rules, rules_or_standard
from .._board.shuffling import mend
from .._solver.solving import Status, solve
from .._support.arguments import SEED_MASK, integer, seed_or_random
from .._support.errors import BoardError
from .targets import checked_range
from .tuning import tuned

LEGEND = numbered(np.dtype(np.int16))
SEED_STRIDE = 0x9E3779B97F4A7C15  # so that nearby seeds never draw the same boards

# The search for a fair deal is bounded by the solver's steps, which every machine counts alike.
MOST_FAIR_CELLS = 1 << 14
STEPS_IN_ALL = 2_500_000
MOST_STEPS_A_BOARD = 700_000
LEAST_STEPS_A_BOARD = 4_000  # for dealing it


def deal(
    rows: int,
    cols: int,
    kinds: int,
    *,
    seed: int | None = None,
    rules: Rules | None = None,
    solvable: bool = True,
    mask: Board | ArrayLike | None = None,
    win_rate: tuple[float, float] | None = None,
) -> Board:
    """Deal a shuffled board whose pair number i has kind i % kinds + 1.

    With `solvable` it can be cleared under `rules`; without, it is a uniform shuffle. `mask` marks
    the cells that get tiles (positive or true), stay empty (0) or are walls (-1). It may be a
    `Board`, whose tiles mark the cells that get tiles. `win_rate` is the range, as (low, high),
    for the share of random games that clear the board.
    """
    shape, kinds = checked_deal(rows, cols, kinds)
    rules, seed = rules_or_standard(rules), seed_or_random(seed)
    target = None if win_rate is None else checked_range(win_rate)
    if target and not solvable:
        raise ValueError("a deal with a win_rate is solvable, so solvable cannot be False")
    deals = _uniform_deals(shape, kinds, seed, rules, mask)
    board = next(deals)
    if not solvable:
        return board
    fair = _first_solved(chain([board], deals)) if math.prod(shape) <= MOST_FAIR_CELLS else None
    board = fair or mended(board, seed)
    return tuned(board, deals, target, seed) if target else board


def _uniform_deals(
    shape: tuple[int, int], kinds: int, seed: int, rules: Rules, mask: ArrayLike | None
) -> Iterator[Board]:
    """Yield deals without end. The first is the seed's own."""
    marks = None if mask is None else _checked_mask(mask, shape)
    while True:
        yield from_faces(_shuffled_grid(shape, kinds, seed, marks), LEGEND, rules)
        seed = (seed + SEED_STRIDE) & SEED_MASK


def _first_solved(boards: Iterator[Board]) -> Board | None:
    steps_left = STEPS_IN_ALL
    while steps_left > 0:
        board = next(boards)
        solution = solve(board, time_limit=None, work_limit=min(steps_left, MOST_STEPS_A_BOARD))
        if solution.status == Status.SOLVED:
            return board
        steps_left -= max(solution.steps + math.prod(board.shape), LEAST_STEPS_A_BOARD)
    return None


def checked_deal(rows: int, cols: int, kinds: int) -> tuple[tuple[int, int], int]:
    shape, kinds = (integer("rows", rows), integer("cols", cols)), integer("kinds", kinds)
    check_shape(*shape)
    if not 1 <= kinds <= MAX_KINDS:
        raise BoardError(f"kinds must be from 1 to {MAX_KINDS}, not {kinds}")
    return shape, kinds


def _shuffled_grid(
    shape: tuple[int, int], kinds: int, seed: int, marks: NDArray[Any] | None
) -> Kinds:
    if marks is None:
        return _shuffled_tiles(math.prod(shape), kinds, seed).reshape(shape)
    grid = np.zeros(shape, np.uint8)
    grid[marks < 0] = WALL
    grid[marks > 0] = _shuffled_tiles(int(np.count_nonzero(marks > 0)), kinds, seed)[0]
    return grid


def uniform_stack(shape: tuple[int, int], kinds: int, seeds: range) -> Kinds:
    """The kinds of each seed's uniform deal, as an (n, rows, cols) array."""
    tiles = _shuffled_tiles(math.prod(shape), kinds, seeds.start & SEED_MASK, len(seeds))
    return tiles.reshape(-1, *shape)


def _shuffled_tiles(count: int, kinds: int, seed: int, deals: int = 1) -> Kinds:
    """A row for each deal. Their seeds count up."""
    if count % 2:
        raise BoardError(f"tiles come in pairs, so {count} cells cannot be filled")
    one_round = bytearray(kind for kind in range(1, kinds + 1) for _ in range(2))
    one_deal = (one_round * (count // len(one_round) + 1))[:count]
    tiles = np.frombuffer(one_deal * deals, np.uint8).reshape(deals, count)
    mend.shuffle(tiles, seed)
    return tiles


def _checked_mask(mask: ArrayLike, shape: tuple[int, int]) -> NDArray[Any]:
    if isinstance(mask, Board):  # its labels could be anything
        faces = faces_of(snapshot(mask))
        mask = np.where(faces == WALL, np.int16(-1), faces)
    try:
        marks = np.asarray(checked_rows(mask) if isinstance(mask, list | tuple) else mask)
    except ValueError as error:
        raise BoardError(f"the mask is not a grid: {error}") from None
    if marks.shape != shape:
        raise BoardError(f"the mask's shape is {marks.shape}, but the board's is {shape}")
    if marks.dtype.kind not in "iubf" or not ((marks >= 0) | (marks == -1)).all():
        raise BoardError("a mask holds positive numbers for tiles, 0 for empty and -1 for walls")
    return marks
