"""The board, the pack or the screenshot in a command's file, under the flags that were given."""

import argparse
import re
import sys
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import BinaryIO

from .._board.board import Board
from .._formats.cells import Marks
from .._formats.options import ReadOptions, checked_separator
from .._formats.reading import read
from .._game.levels import check_level
from .._game.packs import read_pack
from .._screenshots import Screenshot
from .._support.errors import BoardError
from .._support.file_kinds import IMAGE_KINDS, FileKind
from .._support.files import InputFile, opened
from . import screenshot
from .options import TEXT_FLAGS, CommandError, add_rules, at_least, given_rules, refuse, say
from .wording import counted

RULES_ASSUMED = (
    "a picture does not show its rules, so the standard ones are assumed: "
    "--max-turns 2 --outside --gravity none"
)


def labels(text: str) -> list[str]:
    found = [label.strip() for label in re.split("[,，]", text)]
    if len(found) < 2 or not all(found):
        raise argparse.ArgumentTypeError(f"expected labels with commas between, not {text!r}")
    return found


def separator(text: str) -> str:
    try:
        return checked_separator("\t" if text in ("tab", r"\t") else text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_marks(parser: argparse.ArgumentParser, *, groups: bool = True) -> None:
    """Add the flags that say how to read a board file."""
    flags = parser.add_argument_group("how to read a board file")
    flags.add_argument("--empty", metavar="LABEL", help="means empty, instead of 0 and .")
    flags.add_argument(
        "--wall",
        action="append",
        metavar="LABEL",
        help="means wall, instead of -1 and #; repeatable",
    )
    if groups:
        flags.add_argument(
            "--group",
            type=labels,
            action="append",
            metavar="LABEL,LABEL,...",
            help="labels that link with each other, instead of the file's groups; repeatable",
        )
    flags.add_argument("--encoding", metavar="CODEC", help="of a text file (default: detected)")
    flags.add_argument(
        "--separator",
        type=separator,
        metavar="TEXT",
        help="take every line as a row, split at this: ' ' for spaces, '' for characters, or tab",
    )
    flags.add_argument("--skiprows", type=at_least(0), metavar="N", help="lines to drop first")
    flags.add_argument("--border", type=at_least(0), metavar="N", help="cells to drop all round")


def add_file(parser: argparse.ArgumentParser, forms: str = "a board or a pack") -> None:
    """Add FILE, with the flags that say which board it holds and under which rules."""
    parser.add_argument("file", metavar="FILE", help=f"{forms}; - is standard input")
    parser.add_argument("--level", type=at_least(1), metavar="N", help="of a pack, from 1")
    add_marks(parser)
    add_rules(parser)


def read_one(options: argparse.Namespace) -> tuple[Board, Screenshot | None]:
    """Read one board: a file's, a level of a pack, or the one that a screenshot shows."""
    with opened_input(options.file) as file:
        if file.kind in IMAGE_KINDS:
            refuse(options, ["level"], "goes with a level pack")
            seen = screenshot.read(file, options)
            if not given_rules(options):
                say(RULES_ASSUMED)
            return seen.board, seen
        screenshot.refuse_flags(options)
        found = _boards_in(file, options)
    if isinstance(found, list):
        raise BoardError(f"this pack has {counted(len(found), 'level')}: pick one with --level")
    return found, None


def read_boards(path: str, options: argparse.Namespace) -> Board | list[Board]:
    """Read a board, or the levels of a pack. `--level` picks one board out of those."""
    with opened_input(path) as file:
        return _boards_in(file, options)


def _boards_in(file: InputFile, options: argparse.Namespace) -> Board | list[Board]:
    if file.kind is not FileKind.PACK:
        refuse(options, ["level"], "goes with a level pack")
        return read(file, reading_options(options), say)
    refuse(options, TEXT_FLAGS, "goes with a board file; a pack has its own rules and labels")
    levels = read_pack(file)
    level: int | None = getattr(options, "level", None)
    if level is None:
        return [_under_flags(board, options) for board in levels]
    check_level(level, levels)
    return _under_flags(levels[level - 1], options)


def _under_flags(board: Board, options: argparse.Namespace) -> Board:
    return Board(board, replace(board.rules, **given_rules(options)))


def opened_input(path: str) -> AbstractContextManager[InputFile]:
    return opened(standard_input(), "standard input") if path == "-" else opened(path)


def standard_input() -> BinaryIO:
    if sys.stdin is None:
        raise CommandError("standard input is closed")
    return sys.stdin.buffer


def reading_options(options: argparse.Namespace) -> ReadOptions:
    marks = Marks(options.empty, options.wall, getattr(options, "group", None) or ())
    rules, skiprows, border = given_rules(options), options.skiprows or 0, options.border or 0
    return ReadOptions(marks, rules, options.encoding, options.separator, skiprows, border)
