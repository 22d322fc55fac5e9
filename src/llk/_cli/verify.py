"""`llk verify`."""

import argparse

from .._solver.proofs import first_fault
from .._support.file_kinds import FileKind
from .._support.files import opened, parse_json
from . import screenshot
from .inputs import add_file, read_one
from .wording import rules_line

SUMMARY = "check a proof that a board cannot be cleared"
MAX_PROOF_BYTES = 128 << 20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exit status: 0 the proof holds, 1 it does not, 2 bad input."
    add_file(parser, "a board, a pack or a screenshot")
    parser.add_argument("proof", metavar="PROOF", help="a file from llk solve --proof")
    screenshot.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    board, _ = read_one(options)
    with opened(options.proof) as file:
        file.require("a proof", FileKind.PROOF, FileKind.TEXT)  # the checker explains other JSON
        fault = first_fault(board, parse_json(file.read(MAX_PROOF_BYTES)))
    print(rules_line(board), end="")
    print(f"The proof fails: {fault}." if fault else "The proof holds: the board is unsolvable.")
    return 1 if fault else 0
