"""The shape of a deal: a size, a mask file or random walls."""

import argparse
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._board.board import Board
from .._board.rules import Rules
from .._support.arguments import SEED_MASK
from .inputs import read_board, refuse_marks
from .options import USUAL_KINDS, CommandError, rules_of, size


class DealShape(NamedTuple):
    size: tuple[int, int]
    mask: Board | None
    rules: Rules  # a mask file has its own


def add_shape(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("size", nargs="?", type=size, metavar="ROWSxCOLS", help="unless --mask")
    parser.add_argument(
        "--mask", metavar="FILE", help="the shape: x for a tile, . for empty and # for a wall"
    )
    parser.add_argument("--kinds", type=int, default=USUAL_KINDS, help="(default: %(default)s)")


def shape_of(options: argparse.Namespace) -> DealShape:
    if options.mask is not None:
        mask = read_board(options.mask, options, is_mask=True)
        return DealShape(options.size or mask.shape, mask, mask.rules)
    refuse_marks(options, ", which is given with --mask")
    if options.size is None:
        raise CommandError("give a size, such as 8x18, or --mask FILE")
    return DealShape(options.size, None, rules_of(options))


def random_walls(shape: tuple[int, int], share: float, seed: int) -> NDArray[np.int8]:
    """A mask with about that share of walls. No one cell is walled in, and the count is even."""
    is_wall = np.random.default_rng(seed & SEED_MASK).random(shape, np.float32) < share
    near = np.pad(is_wall, 1, constant_values=True)
    is_wall |= near[:-2, 1:-1] & near[2:, 1:-1] & near[1:-1, :-2] & near[1:-1, 2:]
    mask = np.where(is_wall, np.int8(-1), np.int8(1))
    mask.flat[mask.argmax()] -= np.count_nonzero(~is_wall) % 2
    return mask
