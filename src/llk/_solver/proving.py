"""`prove`. docs/proofs.md describes the format."""

from typing import NamedTuple, NotRequired, TypedDict

from .._board.board import Board, checked_board
from .._support.arguments import Limits, checked_limits
from .._support.budget import OutOfTime, OutOfWork
from .jobs import Finding, Job
from .proofs.reading import FORMAT, MAX_EDGES, VERSION
from .proofs.scope import checked_gravity
from .solving import VERDICTS, Solution, Status, solution_of

CellPairs = list[list[list[int]]]  # each is [[row, col], [row, col]]


class WrittenLemma(TypedDict):
    paired: CellPairs
    apart: CellPairs


class Proof(TypedDict):
    """A proof, in JSON's types. It has one of the last two keys."""

    format: str
    version: int
    lemmas: NotRequired[list[WrittenLemma]]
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
    proof = Proof(format=FORMAT, version=VERSION)
    if not falls or job.finding == Finding.ODD_KINDS:
        return ProofAttempt(solution, proof | {"lemmas": _lemmas(job)})
    try:
        diagram = job.diagram(MAX_EDGES)
    except (OutOfTime, OutOfWork) as stop:
        limit = Finding.OUT_OF_TIME if isinstance(stop, OutOfTime) else Finding.OUT_OF_WORK
        return ProofAttempt(solution, obstacle=VERDICTS[limit][1])
    if diagram is None:
        return ProofAttempt(solution, obstacle=f"A proof would have over {MAX_EDGES:,} edges.")
    return ProofAttempt(solution, proof | {"diagram": diagram})


def _lemmas(job: Job) -> list[WrittenLemma]:
    learnt, conditions = job.lemmas()
    count = 0 if job.finding == Finding.ODD_KINDS else learnt + 1
    lemmas: list[WrittenLemma] = [{"paired": [], "apart": []} for _ in range(count)]
    pairs = (conditions[:, 2:].reshape(-1, 2, 2) - 1).tolist()  # without the ring
    for (number, is_paired), pair in zip(conditions[:, :2].tolist(), pairs, strict=True):
        lemmas[number]["paired" if is_paired else "apart"].append(pair)
    return lemmas
