"""The board, the pack or the screenshot in a command's file, under the flags that were given."""

import argparse
import os
import re
import sys
from dataclasses import replace

from .._board.board import Board
from .._formats import Marks, read
from .._game import load_levels
from .._screenshots import Screenshot
from .._support.errors import BoardError
from .._support.file_kinds import FileKind
from .._support.files import opened
from . import screenshot
from .options import TEXT_FLAGS, CommandError, at_least, given_rules, rules_of
from .wording import counted


def labels(text: str) -> list[str]:
    found = [label.strip() for label in re.split("[,，]", text)]
    if len(found) < 2 or not all(found):
        raise argparse.ArgumentTypeError(f"expected labels with commas between, not {text!r}")
    return found


def add_marks(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--empty", metavar="LABEL", help="means empty, instead of 0 and .")
    parser.add_argument(
        "--wall",
        action="append",
        metavar="LABEL",
        help="means wall, instead of -1 and #; repeatable",
    )
    parser.add_argument(
        "--group",
        type=labels,
        action="append",
        metavar="LABEL,LABEL,...",
        help="labels that link with each other; repeatable",
    )
    parser.add_argument("--encoding", metavar="CODEC", help="of a text file (default: detected)")


def add_level(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--level", type=at_least(1), metavar="N", help="of a pack, from 1")


def read_one(options: argparse.Namespace) -> tuple[Board, Screenshot | None]:
    """Read one board: a file's, a level of a pack, or the one that a screenshot shows."""
    if seen := screenshot.read(options):
        return seen.board, seen
    found = read_boards(options.file, options)
    if isinstance(found, list):
        raise BoardError(f"this pack has {counted(len(found), 'level')}: pick one with --level")
    return found, None


def read_boards(path: str, options: argparse.Namespace) -> Board | list[Board]:
    """Read a board, or the levels of a pack. `--level` picks one board out of those."""
    level: int | None = getattr(options, "level", None)
    if os.path.isfile(path):
        with opened(path) as file:
            if file.kind is FileKind.PACK:
                return _levels(load_levels(path), level, options)
    if level is not None:
        raise BoardError("--level goes with a level pack")
    return read_board(argparse.Namespace(**vars(options) | {"file": path}))


def read_board(options: argparse.Namespace) -> Board:
    rules, marks = rules_of(options), Marks(options.empty, options.wall, options.group or ())
    if options.empty in (options.wall or ()):
        raise CommandError(f"{options.empty!r} cannot mean both empty and wall")
    if options.file != "-":
        with open(options.file, "rb") as stream:
            return read(stream, options.file, rules, marks, options.encoding)
    if sys.stdin is None:
        raise CommandError("standard input is closed")
    return read(sys.stdin.buffer, "standard input", rules, marks, options.encoding)


def _levels(
    levels: list[Board], level: int | None, options: argparse.Namespace
) -> Board | list[Board]:
    for flag in TEXT_FLAGS:
        if getattr(options, flag, None) is not None:
            raise BoardError(
                f"--{flag} goes with a board file; a pack has its own rules and labels"
            )
    if level is None:
        return [_under_flags(board, options) for board in levels]
    if level > len(levels):
        raise BoardError(f"there is no level {level}: the pack has {counted(len(levels), 'level')}")
    return _under_flags(levels[level - 1], options)


def _under_flags(board: Board, options: argparse.Namespace) -> Board:
    return Board(board, replace(board.rules, **given_rules(options)))
