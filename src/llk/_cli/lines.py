"""`llk solve --lines`: a board in on each line, and its answer out before the next is read."""

import argparse
import json
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from typing import BinaryIO

from .._board.board import Board
from .._board.position import MAX_CELLS
from .._formats.json_boards import board_from_json
from .._support.errors import BoardError
from .inputs import standard_input
from .options import BAD_INPUT, NO_MEMORY, TEXT_FLAGS, given_rules, refuse
from .screenshot import IMAGE_FLAGS

FLAGS_FOR_ONE_BOARD = ("level", "svg", "proof", *IMAGE_FLAGS, *TEXT_FLAGS)
LONGEST_LINE = 8 * MAX_CELLS  # bytes, with its end
BYTES_AT_ONCE = 1 << 20  # while the rest of a longer one is skipped


def answer_lines(options: argparse.Namespace, answer: Callable[[Board], Iterable[str]]) -> int:
    """Print each board's answer, or the line's error. Return the exit status."""
    refuse(options, FLAGS_FOR_ONE_BOARD, "does not go with --lines")
    rules, status = given_rules(options), 0
    with nullcontext(standard_input()) if options.file == "-" else open(options.file, "rb") as file:
        for line in _lines(file):
            try:
                text = answer(board_from_json(_decoded(line), **rules))
            except (BoardError, MemoryError) as error:
                cause = NO_MEMORY if isinstance(error, MemoryError) else str(error)
                text, status = [json.dumps({"error": cause}), "\n"], BAD_INPUT
            sys.stdout.writelines(text)
            sys.stdout.flush()
    return status


def _lines(file: BinaryIO) -> Iterator[bytes | None]:
    """A line that is too long gives None."""
    for line in iter(partial(file.readline, LONGEST_LINE + 1), b""):
        if len(line) <= LONGEST_LINE:
            yield line
            continue
        while line and not line.endswith(b"\n"):
            line = file.readline(BYTES_AT_ONCE)
        yield None


def _decoded(line: bytes | None) -> str:
    if line is None:
        raise BoardError(f"it is longer than the limit of {LONGEST_LINE >> 20} MiB")
    try:
        return line.decode("utf-8-sig").rstrip("\r\n")
    except UnicodeDecodeError:
        raise BoardError("it is not UTF-8") from None
