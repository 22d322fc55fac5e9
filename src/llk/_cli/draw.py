"""`llk draw`."""

import argparse

from .._formats.drawing import draw
from .inputs import add_file, read_boards

SUMMARY = "draw a board, or a contact sheet of a pack"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_file(parser)
    parser.add_argument("out", metavar="OUT", help="the picture, as .svg or .png")


def run(options: argparse.Namespace) -> int:
    draw(read_boards(options.file, options), options.out)
    return 0
