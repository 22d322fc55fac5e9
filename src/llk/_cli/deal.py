"""`llk deal`."""

import argparse
import re
import sys

from .._dealing import deal
from .._formats.json_boards import json_line
from .._formats.writing import spelled
from .inputs import add_marks
from .options import CommandError, add_rules, at_least, say
from .shapes import add_shape, shape_of
from .wording import kinds_in_words, tiles_of_each_kind

SUMMARY = "print a board that can be cleared"
SHARE = r"(\d+\.?\d*|\.\d+)(%?)"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_shape(parser)
    parser.add_argument("--seed", type=int, help="the same seed gives the same board")
    parser.add_argument("--json", action="store_true", help="print llk's JSON form, on one line")
    parser.add_argument(
        "--count", type=at_least(1), default=1, metavar="N", help="boards, as the seed counts up"
    )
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
    add_marks(parser, groups=False)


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
    if options.count > 1 and not options.json:
        raise CommandError("--count needs --json, which puts each board on a line")
    (rows, cols), mask, rules = shape_of(options)
    for number in range(options.count):
        board = deal(
            rows,
            cols,
            options.kinds,
            seed=None if options.seed is None else options.seed + number,
            rules=rules,
            solvable=not options.uniform,
            mask=mask,
            win_rate=options.win_rate,
        )
        text = f"{json_line(board)}\n" if options.json else spelled(board, ".txt").decode()
        sys.stdout.writelines(text.splitlines(keepends=True))
        sys.stdout.flush()
    # A script hears of the kinds only when it did not get those that it asked for.
    if sys.stderr.isatty() or len(tiles_of_each_kind(board)) != options.kinds:
        say(f"dealt {kinds_in_words(board)}")
    return 0
