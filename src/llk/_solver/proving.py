"""`prove`. docs/proofs.md describes the format."""

from typing import NamedTuple, NotRequired, TypedDict

from .._board.board import Board, checked_board
from .._board.inside import odd_kinds, snapshot
from .._support.arguments import Limits, checked_limits
from .jobs import Finding, Job
from .proofs.reading import FORMAT, MAX_EDGES, VERSION
from .proofs.scope import checked_gravity
from .proofs.tiles import WALL, part_around
from .solving import VERDICTS, Solution, Status, solution_of


class Proof(TypedDict):
    """A proof, in JSON's types. It has either lemmas or a diagram."""

    format: str
    version: int
    part: NotRequired[list[int]]  # a cell of the sealed part that it is about
    lemmas: NotRequired[list[dict[str, list[list[list[int]]]]]]  # "paired" and "apart" cells
    diagram: NotRequired[list[list[list[list[int]]]]]  # by row and node, each [state, node below]


class ProofAttempt(NamedTuple):
    solution: Solution
    proof: Proof | None = None
    obstacle: str = ""  # a sentence on the limit that came before a proof or a solution


def prove(
    board: Board, *, time_limit: float | None = 10.0, work_limit: int | None = None
) -> Proof | None:
    """Return a proof for `verify` that a board cannot be cleared.

    The result is None if the board can be cleared. If a limit comes first, this raises
    TimeoutError.
    """
    attempt = solve_with_proof(board, checked_limits(time_limit, work_limit))
    if attempt.obstacle:
        raise TimeoutError(f"found neither a proof nor a solution. {attempt.obstacle}")
    return attempt.proof


def solve_with_proof(board: Board, limits: Limits) -> ProofAttempt:
    """This is `solve`, with a proof too if the verdict is "unsolvable"."""
    falls = checked_gravity(checked_board(board)) is not None
    job = Job(board, wants_proof=True)
    job.run(*limits)
    solution = solution_of(job, board)
    if solution.status != Status.UNSOLVABLE:
        return ProofAttempt(solution, obstacle=solution.reason)
    proof, part = Proof(format=FORMAT, version=VERSION), None
    if job.finding == Finding.SEALED_OFF:  # the play in the other parts may be far too much to list
        proof["part"], part = list(job.sealed_tile), _part_of(board, job.sealed_tile)
    if job.finding == Finding.ODD_KINDS or (part is not None and odd_kinds(part)):
        return ProofAttempt(solution, proof | {"lemmas": []})
    if not falls:
        job.lemmas.append({"paired": [], "apart": []})  # there is no solution at all
        return ProofAttempt(solution, proof | {"lemmas": job.lemmas})
    if (finding := job.finish_diagram(part)) != Finding.EXHAUSTED:
        return ProofAttempt(solution, obstacle=VERDICTS[finding][1])
    if (diagram := job.diagram(MAX_EDGES)) is None:
        return ProofAttempt(solution, obstacle=f"A proof would have over {MAX_EDGES:,} edges.")
    return ProofAttempt(solution, proof | {"diagram": diagram})


def _part_of(board: Board, cell: tuple[int, int]) -> Board:
    return Board(part_around(snapshot(board).cells, cell), board.rules, wall=WALL)
