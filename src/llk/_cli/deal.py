"""`llk deal`."""

import argparse
import os
import re
import sys

import numpy as np
from numpy.typing import NDArray

from .._board.inside import kinds_of
from .._board.legend import EMPTY, WALL
from .._board.text import aligned_rows
from .._dealing import deal
from .._formats import Marks, decoding, labelling, reading
from .._support.errors import BoardError
from .options import USUAL_KINDS, CommandError, add_rules, rules_of, say, size
from .wording import kinds_in_words, tiles_of_each_kind

SUMMARY = "print a board that can be cleared"
SHARE = r"(\d+\.?\d*|\.\d+)(%?)"
# The reader's advice names flags that this command lacks.
MASK_ADVICE = {labelling.ADVICE: "write empty cells as dots", decoding.ADVICE: "save it as UTF-8"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("size", nargs="?", type=size, metavar="ROWSxCOLS", help="unless --mask")
    parser.add_argument(
        "--mask", metavar="FILE", help="the shape: x for a tile, . for empty and # for a wall"
    )
    parser.add_argument("--kinds", type=int, default=USUAL_KINDS, help="(default: %(default)s)")
    parser.add_argument("--seed", type=int, help="the same seed gives the same board")
    difficulty = parser.add_mutually_exclusive_group()
    difficulty.add_argument(
        "--uniform", action="store_true", help="a plain shuffle, which may be unsolvable"
    )
    difficulty.add_argument(
        "--win-rate",
        type=share_range,
        metavar="LOW-HIGH",
        help="the share of random games that clear it, such as 0.2-0.4",
    )
    add_rules(parser)


def share_range(text: str) -> tuple[float, float]:
    if match := re.fullmatch(f"{SHARE} ?[-–] ?{SHARE}", text):
        low = float(match[1]) / (100 if match[2] or match[4] else 1)
        high = float(match[3]) / (100 if match[4] else 1)
        if low <= high <= 1:
            return low, high
    raise argparse.ArgumentTypeError(
        f"expected a rising range within 0 to 1, such as 0.2-0.4 or 20-40%, not {text!r}"
    )


def run(options: argparse.Namespace) -> int:
    mask = None if options.mask is None else _read_mask(options.mask)
    shape = options.size or (None if mask is None else mask.shape)
    if shape is None:
        raise CommandError("give a size, such as 8x18, or --mask FILE")
    rows, cols = shape
    board = deal(
        rows,
        cols,
        options.kinds,
        seed=options.seed,
        rules=rules_of(options),
        solvable=not options.uniform,
        mask=mask,
        win_rate=options.win_rate,
    )
    for row in aligned_rows(board):
        print(row)
    sys.stdout.flush()
    # A script hears of the kinds only when it did not get those that it asked for.
    if sys.stderr.isatty() or len(tiles_of_each_kind(board)) != options.kinds:
        say(f"dealt {kinds_in_words(board)}")
    return 0


def _read_mask(path: str) -> NDArray[np.int8]:
    def reworded(message: str) -> str:
        for advice, instead in MASK_ADVICE.items():
            message = message.replace(advice, instead)
        return f"{path}: {message}"

    try:
        with open(path, "rb") as stream:
            data, extension = decoding.read_bytes(stream), os.path.splitext(path)[1].lower()
        board = reading.parse(data, extension, Marks(), None, lambda note: say(reworded(note)))
    except BoardError as error:
        raise CommandError(reworded(str(error))) from None
    kinds = kinds_of(board)
    return np.where(kinds == WALL, np.int8(-1), kinds != EMPTY)
