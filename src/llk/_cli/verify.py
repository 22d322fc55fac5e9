"""`llk verify`."""

import argparse

from .._solver.proofs import first_fault
from .._support.errors import BoardError
from .._support.files import parse_json
from . import screenshot
from .options import CommandError, add_marks, add_rules, read_board, refuse_gravity

SUMMARY = "check a proof that a board cannot be cleared"
MAX_PROOF_BYTES = 128 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 the proof holds, 1 it does not, 2 bad input."
    parser.add_argument(
        "file", metavar="BOARD", help="a board or a screenshot, or - for standard input"
    )
    parser.add_argument("proof", metavar="PROOF", help="a file from llk solve --proof")
    add_marks(parser)
    add_rules(parser)
    screenshot.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    refuse_gravity(options)
    seen = screenshot.read(options)
    board = seen.board if seen else read_board(options)
    with open(options.proof, "rb") as file:
        text = file.read(MAX_PROOF_BYTES + 1)
    try:
        if len(text) > MAX_PROOF_BYTES:
            raise BoardError(f"the proof is larger than the limit of {MAX_PROOF_BYTES >> 20} MiB")
        fault = first_fault(board, parse_json(text))
    except BoardError as error:
        raise CommandError(f"{options.proof}: {error}") from None
    print(f"The proof fails: {fault}." if fault else "The proof holds: the board is unsolvable.")
    return int(fault is not None)
