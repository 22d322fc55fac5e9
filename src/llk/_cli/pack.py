"""`llk pack`."""

import argparse

from .._batch import solve_many
from .._board.board import Board
from .._game import save_levels
from .._solver.solving import Status
from .._support.file_kinds import FileKind
from .._support.files import check_writable
from .inputs import add_marks, read_boards
from .options import add_limits, add_rules, limits_of, say
from .wording import counted

SUMMARY = "build a level pack from board files, and name each level that cannot be cleared"
REMARKS = {Status.UNSOLVABLE: "is unsolvable", Status.UNKNOWN: "may or may not be solvable"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help="boards or packs, in order")
    parser.add_argument("--output", required=True, metavar="PACK", help="the pack to write")
    add_limits(parser)
    add_marks(parser)
    add_rules(parser)


def run(options: argparse.Namespace) -> int:
    check_writable(options.output, FileKind.PACK)
    levels: list[Board] = []
    sources: list[str] = []
    for path in options.files:
        found = read_boards(path, options)
        boards = [found] if isinstance(found, Board) else found
        levels += boards
        sources += [path] * len(boards)
    save_levels(levels, options.output)
    say(f"wrote {counted(len(levels), 'level')} to {options.output}")
    solutions = solve_many(levels, **limits_of(options))
    for number, (source, solution) in enumerate(zip(sources, solutions, strict=True), 1):
        if solution.status in REMARKS:
            say(f"level {number} ({source}) {REMARKS[solution.status]}. {solution.reason}")
    return 0
