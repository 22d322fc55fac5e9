"""`llk solve`."""

import argparse
import json
import os
import sys
import time
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from .._board.board import Board
from .._board.moves import Moves
from .._board.picture import picture
from .._board.position import spell_moves
from .._pictures.diagram import ROUTE_COLOURS
from .._pictures.svg import as_svg
from .._solver.proving import solve_with_proof
from .._solver.solving import Solution, Status, replay, solve
from .._support.arguments import checked_limits
from .._support.file_kinds import FileKind
from .._support.files import check_writable, write_file
from . import screenshot
from .inputs import add_file, read_one
from .lines import answer_lines
from .options import CommandError, add_json, add_limits, limits_of, say, workers
from .wording import counted, rules_fields, rules_line

SUMMARY = "clear a board, or prove that it cannot be cleared"
EXIT_STATUS = {Status.SOLVED: 0, Status.UNSOLVABLE: 1, Status.UNKNOWN: 3}
OUTPUTS = {"svg": FileKind.SVG, "proof": FileKind.PROOF, "picture": FileKind.PNG}
MOST_CELLS_PRINTED = 100_000
MOVES_AT_ONCE = 1 << 16


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 solved, 1 unsolvable, 2 bad input, 3 unknown."
    add_file(parser, "a board, a pack or a screenshot")
    add_json(parser)
    parser.add_argument(
        "--lines", action="store_true", help="answer a JSON board on each line, as --json would"
    )
    parser.add_argument("--svg", metavar="OUT", help="draw the board and its moves")
    parser.add_argument("--proof", metavar="OUT", help="if it is unsolvable, write a proof of that")
    parser.add_argument(
        "--workers",
        type=workers,
        default=1,
        metavar="N",
        help="threads that search a hard board, or all for one a core (default: 1)",
    )
    add_limits(parser)
    screenshot.add_arguments(parser, picture=True)


def run(options: argparse.Namespace) -> int:
    if options.lines:
        return answer_lines(options, partial(_answer, options))
    _check_outputs(options)
    (board, seen), limits = read_one(options), limits_of(options)
    started = time.perf_counter()
    if options.proof:
        solution, proof, obstacle = solve_with_proof(board, checked_limits(**limits))
    else:
        solution, proof, obstacle = solve(board, workers=options.workers, **limits), None, ""
    elapsed = time.perf_counter() - started
    if options.json:
        more = screenshot.json_fields(seen, solution.moves) if seen else {}
        sys.stdout.writelines(_json(solution, rules_fields(board) | more))
    else:
        sys.stdout.writelines(_report(board, solution, elapsed))
    if options.svg:
        write_file(options.svg, _svg(board, solution).encode(), FileKind.SVG)
    if seen:
        screenshot.write_picture(options, seen, _first_routes(board, solution.moves))
    if proof:
        text = json.dumps(proof, separators=(",", ":")).replace('{"paired"', '\n{"paired"')
        write_file(options.proof, f"{text}\n".encode(), FileKind.PROOF)
    elif options.proof:
        why = f"the verdict is {solution.status}. {obstacle}".strip()
        say(f"{options.proof} was not written: {why}")
    return EXIT_STATUS[solution.status]


def _answer(options: argparse.Namespace, board: Board) -> Iterator[str]:
    return _json(solve(board, workers=options.workers, **limits_of(options)), rules_fields(board))


def _check_outputs(options: argparse.Namespace) -> None:
    """Refuse now what could not be written after a long search."""
    taken = {"the board": "/dev/stdin" if options.file == "-" else options.file}
    for flag, kind in OUTPUTS.items():
        if path := getattr(options, flag):
            for what, other in taken.items():
                if _same_file(path, other):
                    raise CommandError(f"--{flag} would overwrite {what} in {path}")
            check_writable(path, kind)
            taken[f"--{flag}"] = path


def _same_file(a: str, b: str) -> bool:
    if os.path.exists(a) and os.path.exists(b):
        return os.path.isfile(a) and os.path.samefile(a, b)  # a terminal or a pipe loses nothing
    return os.path.realpath(a) == os.path.realpath(b)


def _in_pieces(moves: Moves, template: bytes, separator: bytes) -> Iterator[str]:
    """Spell millions of moves without ever holding all their text."""
    for start in range(0, len(moves), MOVES_AT_ONCE):
        text = spell_moves(moves[start : start + MOVES_AT_ONCE], separator + template)
        yield text if start else text[len(separator) :]


def _json(solution: Solution, more: dict[str, Any]) -> Iterator[str]:
    yield f'{{"status": "{solution.status}", "moves": ['
    yield from _in_pieces(solution.moves, b"[[?, ?], [?, ?]]", b", ")
    rest = json.dumps({"remaining": solution.remaining, "reason": solution.reason} | more)
    yield f"], {rest.removeprefix('{')}\n"


def _report(board: Board, solution: Solution, elapsed: float) -> Iterator[str]:
    rows, cols = board.shape
    yield f"{board}\n\n" if rows * cols <= MOST_CELLS_PRINTED else f"A {rows}x{cols} board.\n\n"
    yield rules_line(board)
    taken = f"{elapsed * 1000:.2f} ms" if elapsed < 1 else f"{elapsed:.2f} s"
    yield f"{solution.status} in {taken}\n"
    if solution.status != Status.SOLVED:
        left = counted(solution.remaining, "tile")
        yield f"{solution.reason} The best line found leaves {left}.\n"
    if len(solution.moves):
        yield f"{counted(len(solution.moves), 'move')}, as (row, column) from 0:\n"
        yield from _in_pieces(solution.moves, b"(?, ?) (?, ?)\n", b"")


def _first_routes(board: Board, moves: Moves) -> Iterator[Sequence[tuple[int, int]]]:
    """Routes end once tiles fall, since later ones would not match the screenshot."""
    played = board.copy()
    for a, b in moves[: len(ROUTE_COLOURS)].tolist():
        yield played.route(a, b) or ()
        if len(played.falls(a, b)):
            return
        played.push(a, b)


def _svg(board: Board, solution: Solution) -> str:
    if solution.status == Status.UNSOLVABLE:
        caption = f"Unsolvable, with {counted(solution.remaining, 'tile')} left. {solution.reason}"
        return as_svg(picture(replay(board, solution.moves), caption=caption))
    caption = solution.reason or f"Solved in {counted(len(solution.moves), 'move')}."
    return as_svg(picture(board, solution.moves, caption))
