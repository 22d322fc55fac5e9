"""`llk deal`."""

import argparse

from .._board.text import aligned_rows
from .._dealing import deal
from .options import add_deal, add_rules, rules_of

SUMMARY = "print a board that can be cleared"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_deal(parser)
    parser.add_argument("--seed", type=int, help="the same seed gives the same board")
    parser.add_argument(
        "--uniform", action="store_true", help="a plain shuffle, which may be unsolvable"
    )
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    rows, cols = options.size
    rules, solvable = rules_of(options), not options.uniform
    board = deal(rows, cols, options.kinds, seed=options.seed, rules=rules, solvable=solvable)
    for row in aligned_rows(board):
        print(row)
    return 0
