"""`llk draw`."""

import argparse

from .._formats.drawing import draw
from .inputs import add_level, add_marks, read_boards
from .options import add_rules

SUMMARY = "draw a board, or a contact sheet of a pack"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="a board, a pack, or - for standard input")
    parser.add_argument("out", metavar="OUT", help="the picture, as .svg or .png")
    add_level(parser)
    add_marks(parser)
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    draw(read_boards(options.file, options), options.out)
    return 0
