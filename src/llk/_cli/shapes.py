"""The shape of a deal: a size, a mask file or random walls."""

import argparse
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._board.board import Board
from .._board.rules import Rules
from .._formats.reading import read
from .._support.arguments import SEED_MASK
from .inputs import opened_input, reading_options
from .options import TEXT_FLAGS, CommandError, add_kinds, refuse, rules_of, say, size


class DealShape(NamedTuple):
    size: tuple[int, int]
    mask: Board | None
    rules: Rules  # a mask file has its own


def add_shape(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("size", nargs="?", type=size, metavar="ROWSxCOLS", help="unless --mask")
    parser.add_argument(
        "--mask", metavar="FILE", help="the shape: x for a tile, . for empty and # for a wall"
    )
    add_kinds(parser)


def shape_of(options: argparse.Namespace) -> DealShape:
    if options.mask is not None:
        with opened_input(options.mask) as file:
            mask = read(file, replace(reading_options(options), is_mask=True), say)
        return DealShape(options.size or mask.shape, mask, mask.rules)
    refuse(options, TEXT_FLAGS, "goes with a board file, which is given with --mask")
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
