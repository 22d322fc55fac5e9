"""`llk solve`."""

import argparse
import json
import os
import sys
import time
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Any

from .._board.board import Board
from .._board.moves import Moves
from .._board.picture import picture
from .._pictures.diagram import ROUTE_COLOURS
from .._pictures.svg import as_svg
from .._solver.proving import solve_with_proof
from .._solver.solving import Solution, Status, replay, solve
from .._support.arguments import checked_limits
from .._support.files import write_atomically
from . import screenshot
from .options import (
    CommandError,
    add_json,
    add_limits,
    add_marks,
    add_rules,
    limits_of,
    read_board,
    refuse_gravity,
    say,
)

SUMMARY = "clear a board, or prove that it cannot be cleared"
EXIT_STATUS = {Status.SOLVED: 0, Status.UNSOLVABLE: 1, Status.UNKNOWN: 3}
MOST_CELLS_PRINTED = 100_000
MOVES_AT_ONCE = 1 << 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 solved, 1 unsolvable, 2 bad input, 3 unknown."
    parser.add_argument(
        "file", metavar="FILE", help="a board or a screenshot, or - for standard input"
    )
    add_json(parser)
    parser.add_argument("--svg", metavar="OUT", help="draw the board and its moves")
    parser.add_argument("--proof", metavar="OUT", help="if it is unsolvable, write a proof of that")
    add_limits(parser)
    add_marks(parser)
    add_rules(parser)
    screenshot.add_arguments(parser, picture=True)


def run(options: argparse.Namespace) -> int:
    _refuse_overwrites(options)
    if options.proof:
        refuse_gravity(options)
    seen, limits = screenshot.read(options), limits_of(options)
    board = seen.board if seen else read_board(options)
    started = time.perf_counter()
    if options.proof:
        solution, proof = solve_with_proof(board, checked_limits(**limits))
    else:
        solution, proof = solve(board, **limits), None
    elapsed = time.perf_counter() - started
    if options.json:
        more = screenshot.json_fields(seen, solution.moves) if seen else {}
        sys.stdout.writelines(_json(solution, more))
    else:
        sys.stdout.writelines(_report(board, solution, elapsed))
    if options.svg:
        write_atomically(options.svg, _svg(board, solution).encode())
    if seen:
        screenshot.write_picture(options, seen, _first_routes(board, solution.moves))
    if proof:
        text = json.dumps(proof, separators=(",", ":")).replace('{"paired"', '\n{"paired"')
        write_atomically(options.proof, f"{text}\n".encode())
    elif options.proof:
        say(f"{options.proof} was not written: the verdict is {solution.status}")
    return EXIT_STATUS[solution.status]


def _refuse_overwrites(options: argparse.Namespace) -> None:
    paths = {"the board": options.file != "-" and options.file}
    paths |= {"--svg": options.svg, "--proof": options.proof, "--picture": options.picture}
    for (first, a), (second, b) in combinations(paths.items(), 2):
        if a and b and _same_file(a, b):
            raise CommandError(f"{second} would overwrite {first} in {a}")


def _same_file(a: str, b: str) -> bool:
    if os.path.exists(a) and os.path.exists(b):
        return os.path.isfile(a) and os.path.samefile(a, b)  # a terminal or a pipe loses nothing
    return os.path.realpath(a) == os.path.realpath(b)


def _in_pieces(moves: Moves, template: str, separator: str) -> Iterator[str]:
    """Millions of moves as text, without ever holding them as Python lists."""
    for start in range(0, len(moves), MOVES_AT_ONCE):
        piece = moves[start : start + MOVES_AT_ONCE]
        text = separator.join([template] * len(piece)) % tuple(piece.ravel().tolist())
        yield separator + text if start else text


def _json(solution: Solution, more: dict[str, Any]) -> Iterator[str]:
    yield f'{{"status": "{solution.status}", "moves": ['
    yield from _in_pieces(solution.moves, "[[%d, %d], [%d, %d]]", ", ")
    rest = json.dumps({"remaining": solution.remaining, "reason": solution.reason} | more)
    yield f"], {rest.removeprefix('{')}\n"


def _report(board: Board, solution: Solution, elapsed: float) -> Iterator[str]:
    rows, cols = board.shape
    yield f"{board}\n\n" if rows * cols <= MOST_CELLS_PRINTED else f"A {rows}x{cols} board.\n\n"
    taken = f"{elapsed * 1000:.2f} ms" if elapsed < 1 else f"{elapsed:.2f} s"
    yield f"{solution.status} in {taken}\n"
    if solution.status != Status.SOLVED:
        left = _count(solution.remaining, "tile")
        yield f"{solution.reason} The best line found leaves {left}.\n"
    if len(solution.moves):
        yield f"{_count(len(solution.moves), 'move')}, as (row, column) from 0:\n"
        yield from _in_pieces(solution.moves, "(%d, %d) (%d, %d)\n", "")


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _first_routes(board: Board, moves: Moves) -> Iterator[Sequence[tuple[int, int]]]:
    """Up to the first move that makes tiles fall: later ones would not match a screenshot."""
    played = board.copy()
    for a, b in moves[: len(ROUTE_COLOURS)].tolist():
        yield played.route(a, b) or ()
        if len(played.falls(a, b)):
            return
        played.push(a, b)


def _svg(board: Board, solution: Solution) -> str:
    if solution.status == Status.UNSOLVABLE:
        caption = f"Unsolvable, with {_count(solution.remaining, 'tile')} left. {solution.reason}"
        return as_svg(picture(replay(board, solution.moves), caption=caption))
    caption = solution.reason or f"Solved in {_count(len(solution.moves), 'move')}."
    return as_svg(picture(board, solution.moves, caption))
