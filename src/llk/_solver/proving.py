"""`prove`. docs/proofs.md describes the format."""

from typing import NotRequired, TypedDict

from .._board.board import Board, checked_board
from .._support.arguments import Limits, checked_limits
from .jobs import Finding, Job, run_jobs
from .proofs.reading import FORMAT, VERSION
from .proofs.scope import check_rules
from .solving import Solution, Status, solution_of

CellPairs = list[list[list[int]]]  # each is [[row, col], [row, col]]


class WrittenLemma(TypedDict):
    paired: CellPairs
    apart: CellPairs


class Proof(TypedDict):
    """A proof, in JSON's types. Its version says which of the other keys it has."""

    format: str
    version: int
    lemmas: NotRequired[list[WrittenLemma]]  # in version 1


def prove(
    board: Board, *, time_limit: float | None = 10.0, work_limit: int | None = None
) -> Proof | None:
    """Return a proof for `verify` that a board without gravity cannot be cleared.

    The result is None if the board can be cleared. If a limit comes first, nothing is known, and
    this raises TimeoutError.
    """
    solution, proof = solve_with_proof(board, checked_limits(time_limit, work_limit))
    if solution.status == Status.UNKNOWN:
        raise TimeoutError(f"found neither a proof nor a solution. {solution.reason}")
    return proof


def solve_with_proof(board: Board, limits: Limits) -> tuple[Solution, Proof | None]:
    """This is `solve`, with a proof too if the verdict is "unsolvable"."""
    check_rules(checked_board(board).rules)
    run_jobs([job := Job(board, wants_lemmas=True)], *limits)
    solution = solution_of(job, board)
    if solution.status != Status.UNSOLVABLE:
        return solution, None
    learnt, conditions = job.lemmas()
    count = 0 if job.finding == Finding.ODD_KINDS else learnt + 1
    lemmas: list[WrittenLemma] = [{"paired": [], "apart": []} for _ in range(count)]
    pairs = (conditions[:, 2:].reshape(-1, 2, 2) - 1).tolist()  # without the ring
    for (number, is_paired), pair in zip(conditions[:, :2].tolist(), pairs, strict=True):
        lemmas[number]["paired" if is_paired else "apart"].append(pair)
    return solution, {"format": FORMAT, "version": VERSION, "lemmas": lemmas}
