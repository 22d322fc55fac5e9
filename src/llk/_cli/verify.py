"""`llk verify`."""

import argparse

from .._solver.proofs import first_fault
from .._support.file_kinds import FileKind
from .._support.files import opened, parse_json
from . import screenshot
from .inputs import add_level, add_marks, read_one
from .options import add_rules
from .wording import rules_line

SUMMARY = "check a proof that a board cannot be cleared"
MAX_PROOF_BYTES = 128 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 the proof holds, 1 it does not, 2 bad input."
    parser.add_argument(
        "file", metavar="BOARD", help="a board, a pack or a screenshot, or - for standard input"
    )
    parser.add_argument("proof", metavar="PROOF", help="a file from llk solve --proof")
    add_level(parser)
    add_marks(parser)
    add_rules(parser)
    screenshot.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    board, _ = read_one(options)
    with opened(options.proof) as file:
        if file.kind is not FileKind.TEXT:  # the checker says what is wrong with other JSON
            file.require("a proof", FileKind.PROOF)
        fault = first_fault(board, parse_json(file.read(MAX_PROOF_BYTES)))
    print(rules_line(board), end="")
    print(f"The proof fails: {fault}." if fault else "The proof holds: the board is unsolvable.")
    return 1 if fault else 0
