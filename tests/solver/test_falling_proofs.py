"""Proofs under gravity. The checker is held to the oracle, and then the search to the checker."""

import copy
import json
from functools import partial
from pathlib import Path

import numpy as np
import pytest

import llk
from llk._solver import proving
from llk._solver.jobs import Feature, Job
from llk._solver.proofs import closure, first_fault, reading

import oracle
from boards import along_one_axis, scattered
from solving import solve_without

SAMPLES = Path(__file__).parents[1] / "samples"
CROSSED = llk.Board([[1, 2], [2, 1]], llk.Rules(gravity="left"))


def proof_of(diagram):
    return {"format": "llk-proof", "version": 2, "diagram": diagram}


def small_board(rng, pairs):
    rows, cols = rng.randint(2, 6), rng.randint(2, 6)
    fill = min(1, 2 * pairs / (rows * cols))
    walls, per_kind = rng.choice([0, 0.15]), rng.choice([2, 4, 4, 6])
    grid = scattered(rng, rows, cols, fill=fill, per_kind=per_kind, walls=walls)
    return grid, along_one_axis(rng, rows, cols)


def is_upright(rules):
    return any(word in rules.gravity for word in ("U", "D", "up", "down", "vertical"))


def states_without(grid, rules, *cells):
    """Each row's state once the tiles that start in those cells have gone."""
    states = [0] * (len(grid[0]) if is_upright(rules) else len(grid))
    for cell in set(oracle.tiles(grid)) - set(cells):
        row, column = cell[::-1] if is_upright(rules) else cell
        states[row] |= 1 << column
    return states


def diagram_of(positions, row_count):
    """A tree, which shares no nodes."""
    rows, prefixes = [], {(): 0}
    for depth in range(1, row_count + 1):
        longer = {}
        rows.append([[] for _ in prefixes] or [[]])
        for prefix in {tuple(states[:depth]) for states in positions}:
            below = longer.setdefault(prefix, len(longer)) if depth < row_count else 0
            rows[-1][prefixes[prefix[:-1]]].append([prefix[-1], below])
        prefixes = longer
    return rows


def test_the_checker_finds_each_legal_move_and_no_other(rng):
    missed = "a first move leads out of its diagram"
    for _ in range(250):
        grid, rules = small_board(rng, rng.randint(3, 9))
        board, row_count = llk.Board(grid, rules), len(states_without(grid, rules))
        if board.remaining <= 2:
            continue
        after = [states_without(grid, rules, *move) for move in oracle.legal_moves(grid, rules)]
        assert first_fault(board, proof_of(diagram_of(after, row_count))) != missed, (grid, rules)
        for states in after:
            diagram = diagram_of([other for other in after if other != states], row_count)
            assert first_fault(board, proof_of(diagram)) == missed, (grid, rules, states)


def lost_boards(rng, count):
    while count:
        grid, rules = small_board(rng, 8)
        if (proof := llk.prove(llk.Board(grid, rules))) and "diagram" in proof:
            count -= 1
            yield grid, rules, json.loads(json.dumps(proof))


def test_exactly_the_lost_boards_have_proofs_that_hold(rng):
    proved = 0
    for _ in range(300):
        grid, rules = small_board(rng, 6)
        proof = llk.prove(board := llk.Board(grid, rules))
        assert (proof is None) == oracle.can_be_cleared(grid, rules), (grid, rules)
        assert proof is None or llk.verify(board, proof), (grid, rules)
        proved += proof is not None
    assert 50 < proved < 250


def test_a_proof_fits_no_board_nearby_that_can_be_cleared(rng):
    tried = 0
    for grid, rules, proof in lost_boards(rng, 150):
        (r, c), (y, x) = rng.sample(oracle.tiles(grid), 2)
        grid[r][c], grid[y][x] = grid[y][x], grid[r][c]
        for near in (rules, llk.Rules(gravity=rules.gravity, middle=rules.middle)):
            if llk.solve(llk.Board(grid, near)).status == "solved":
                assert not llk.verify(llk.Board(grid, near), proof)
                tried += 1
    assert tried > 50


def damaged(rng, value):
    """Drop, repeat or replace one part, at any depth."""
    if not isinstance(value, list) or not value or rng.random() < 0.05:
        return rng.choice([None, -1, 0, 1, 5, 2**20, 10**30, 1.0, True, "1", [], [[]], {}])
    at, choice = rng.randrange(len(value)), rng.random()
    if choice < 0.2:
        return value[:at] + value[at : at + 1] * rng.choice([0, 2]) + value[at + 1 :]
    return [*value[:at], damaged(rng, value[at]), *value[at + 1 :]]


def test_a_damaged_proof_fails_or_is_refused_unless_the_board_is_lost(rng):
    outcomes = set()
    for grid, rules, proof in lost_boards(rng, 60):
        rules = llk.Rules(gravity=rules.gravity, middle=rules.middle)
        is_lost = llk.solve(board := llk.Board(grid, rules)).status == "unsolvable"
        for _ in range(15):
            diagram = damaged(rng, proof["diagram"])
            try:
                outcomes.add(holds := llk.verify(board, proof | {"diagram": diagram}))
                assert is_lost or not holds
            except llk.BoardError:
                outcomes.add("refused")
    assert outcomes == {True, False, "refused"}


def test_a_real_deal_needs_every_edge_of_its_proof(rng):
    board = llk.deal(9, 16, 36, seed=4, rules=llk.Rules(gravity="left"), solvable=False)
    proof = llk.prove(board)
    assert llk.verify(board, proof)
    for row in (1, 4, 8):
        diagram = copy.deepcopy(proof["diagram"])
        rng.choice(diagram[row]).pop()
        assert "leads out" in first_fault(board, proof_of(diagram))


def test_the_sample_proof_holds():
    board = llk.load(SAMPLES / "proof-board.txt", rules=llk.Rules(outside=False, gravity="down"))
    assert llk.verify(board, json.loads((SAMPLES / "proof-v2.json").read_text()))


def test_each_kind_of_proof_is_for_its_own_kind_of_board():
    still = llk.Board(CROSSED, llk.Rules(gravity="./."))
    assert llk.verify(still, llk.prove(still)) and llk.verify(CROSSED, llk.prove(CROSSED))
    assert first_fault(still, llk.prove(CROSSED)) == "it is for a board with gravity"
    assert first_fault(CROSSED, llk.prove(still)) == "it is for a board without gravity"


def test_an_odd_kind_needs_no_diagram_and_an_empty_board_has_no_proof():
    odd, empty = (llk.Board(grid, CROSSED.rules) for grid in ([[1, 1, 1]], [[0, 0]]))
    assert llk.prove(odd)["lemmas"] == [] and llk.verify(odd, llk.prove(odd))
    assert not llk.verify(empty, proof_of([[[]]]))


@pytest.mark.parametrize(
    ("rules", "why"),
    [
        (llk.Rules(gravity="in"), "one pass along one axis"),
        (llk.Rules(gravity="LD"), "one pass along one axis"),
        (llk.Rules(gravity="left+right"), "one pass along one axis"),
        (llk.Rules(3, gravity="left"), "at most two turns"),
        (llk.Rules(None, gravity="left"), "at most two turns"),
    ],
)
def test_other_rules_are_refused(rules, why):
    board = llk.Board(CROSSED, rules)
    for call in (lambda: llk.prove(board), lambda: llk.verify(board, llk.prove(CROSSED))):
        with pytest.raises(ValueError, match=why):
            call()


@pytest.mark.parametrize(
    ("diagram", "why"),
    [
        ("rows", "not a list of rows"),
        ([[], [[]]], "not a list of rows"),
        ([[3]], "for a node's list of edges"),
        ([[[[3, 1]]], [[[3, 0]]]], r"row 0 of the diagram has \[3, 1\]"),
        ([[[[3, 0]]], [[[-1, 0]]]], r"row 1 of the diagram has \[-1, 0\]"),
        ([[[]]] * 65, "limit of 64 rows"),
        ([[[[3, 0]] * 1000] * 1000], f"limit of {reading.MAX_EDGES:,} edges"),
    ],
)
def test_a_malformed_or_huge_diagram_is_an_error(diagram, why):
    with pytest.raises(llk.BoardError, match=why):
        llk.verify(CROSSED, proof_of(diagram))


def test_a_proof_that_takes_too_long_to_check_is_an_error(monkeypatch):
    monkeypatch.setattr(closure, "MAX_VISITS", 5)
    with pytest.raises(llk.BoardError, match="limit of 5 visits"):
        llk.verify(CROSSED, llk.prove(CROSSED))


def test_a_loss_without_a_proof_is_not_mistaken_for_a_win(monkeypatch):
    monkeypatch.setattr(proving, "MAX_EDGES", 1)
    with pytest.raises(TimeoutError, match="over 1 edges"):
        llk.prove(CROSSED)


def test_the_error_names_the_limit_that_stopped_the_diagram(monkeypatch):
    """Best first has the verdict, and then the diagram has too little work or memory left."""
    board = llk.deal(9, 16, 36, seed=4, rules=llk.Rules(gravity="left"), solvable=False)
    steps = solve_without(board, Feature.DIAGRAM).steps
    monkeypatch.setattr(proving, "Job", partial(Job, switched_off=1 << Feature.DIAGRAM))
    with pytest.raises(TimeoutError, match="work limit ran out"):
        llk.prove(board, work_limit=steps + 100)

    class CrampedJob(Job):
        def finish_diagram(self, part):
            self.leave_memory(100 << 10)
            return super().finish_diagram(part)

    monkeypatch.setattr(proving, "Job", partial(CrampedJob, switched_off=1 << Feature.DIAGRAM))
    with pytest.raises(TimeoutError, match="memory cap"):
        llk.prove(board)


def beside_free_play(pocket, last_two):
    grid = np.array([[-1] * 3 + list(range(3, 13))] * 2 + [[-1] * 3 + [13] * 10] * 4)
    grid[:2, :2], grid[-1, -2:] = pocket, last_two
    return llk.Board(grid, llk.Rules(outside=False, gravity="down"))


def test_a_sealed_part_with_an_odd_kind_needs_no_diagram():
    board = beside_free_play([[1, 13], [13, 2]], [1, 2])
    proof = llk.prove(board, work_limit=50_000)
    assert proof["lemmas"] == [] and llk.verify(board, proof)
    assert not llk.verify(beside_free_play([[1, 13], [13, 1]], [2, 2]), proof)


def test_the_proof_for_a_sealed_part_leaves_out_the_free_play():
    board = beside_free_play([[1, 2], [2, 1]], [13, 13])
    proof = llk.prove(board, work_limit=50_000)
    assert llk.verify(board, json.loads(json.dumps(proof)))
    for elsewhere in ([0, 3], [0, 2], [-1, -1], [10**30, 0]):
        assert not llk.verify(board, proof | {"part": elsewhere})
    with pytest.raises(llk.BoardError, match=r"not \[row, col\]"):
        llk.verify(board, proof | {"part": [0.0, 0]})


def test_a_part_is_not_lost_if_a_move_elsewhere_lets_it_fall_into_place():
    rules = llk.Rules(0, False, "left")
    alone = llk.Board([[1, 0, -1, 0, 0], [0, 1, -1, 0, 0]], rules)
    helped = llk.Board([[1, 0, -1, 2, 2], [0, 1, -1, 0, 0]], rules)
    assert llk.verify(alone, proof := llk.prove(alone)) and llk.prove(helped) is None
    assert "lacks the start" in first_fault(helped, proof | {"part": [0, 0]})


def test_boards_in_two_parts_have_proofs_just_if_they_are_lost(rng):
    """Their tiles start in mid-air, and the ring joins the parts on some."""
    diagrams_of_parts = 0
    for _ in range(500):
        left, right = (np.array(scattered(rng, 3, 3, fill=0.7, walls=0.1)) for _ in range(2))
        grid = np.hstack([left, np.full((3, 1), -1), right]).tolist()
        board = llk.Board(grid, along_one_axis(rng, 3, 7))
        proof = llk.prove(board)
        assert (proof is None) == oracle.can_be_cleared(grid, board.rules), (grid, board.rules)
        if proof:
            assert llk.verify(board, proof), (grid, board.rules)
            diagrams_of_parts += {"part", "diagram"} <= proof.keys()
    assert diagrams_of_parts


def test_the_sample_proof_for_a_part_holds():
    board = llk.Board([[1, 2, -1, 3, 3], [2, 1, -1, 4, 4]], llk.Rules(2, False, "down"))
    proof = json.loads((SAMPLES / "proof-part-v2.json").read_text())
    assert "part" in proof and llk.verify(board, proof)
