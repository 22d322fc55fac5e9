"""`verify`, against the format's definition in slow, plain Python."""

import ast
import dataclasses
import json
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest

import llk
from llk._solver import proofs
from llk._solver.proofs import first_fault, propagation, reading

import oracle
from boards import any_rules, grid_of, scattered

SAMPLES = Path(__file__).parents[1] / "samples"
LAST = {"paired": [], "apart": []}


def proof_of(*lemmas):
    return {"format": "llk-proof", "version": 1, "lemmas": list(lemmas)}


def propagated(facts, impossible):
    """Facts are {pair: whether it is paired}. None for a contradiction."""
    for conditions in impossible:
        unmet = [pair for pair in conditions if facts.get(pair) != conditions[pair]]
        if not unmet:
            return None
        if len(unmet) == 1 and unmet[0] not in facts:
            return propagated(facts | {unmet[0]: not conditions[unmet[0]]}, impossible)
    return facts


def is_left_with_tiles(grid, rules, pairs):
    grid = [list(row) for row in grid]

    def can_leave(tile):
        ends = oracle.costs_from(grid, tile, rules)
        # The oracle's routes end on occupied cells, so put a partner that has left back.
        for r, c in {cell for pair in pairs if tile in pair for cell in pair} - {tile}:
            if (r, c) in ends:
                return True
            if not grid[r][c]:
                grid[r][c] = -1
                is_reached = (r, c) in oracle.costs_from(grid, tile, rules)
                grid[r][c] = 0
                if is_reached:
                    return True
        return False

    while leaving := next(filter(can_leave, oracle.tiles(grid)), None):
        grid[leaving[0]][leaving[1]] = 0
    return bool(oracle.tiles(grid))


def expected_fault(grid, rules, lemmas):
    pairs, impossible = oracle.equal_pairs(grid), []
    for tile in oracle.tiles(grid):
        own = [pair for pair in pairs if tile in pair]
        impossible += [dict.fromkeys(own, False)]
        impossible += [dict.fromkeys(two, True) for two in combinations(own, 2)]
        kind = {cell for pair in own for cell in pair}
        if len(kind) == 4:
            for pair in own:
                other = tuple(sorted(kind - set(pair)))
                impossible += [{pair: True, other: False}, {pair: False, other: True}]
    for number, lemma in enumerate(lemmas):
        conditions = {
            tuple(sorted(map(tuple, pair))): side == "paired"
            for side in LAST
            for pair in lemma[side]
        }
        facts = propagated(conditions, impossible)
        if facts is not None:
            possible = [pair for pair in pairs if facts.get(pair, True)]
            if not is_left_with_tiles(grid, rules, possible):
                return f"lemma {number} does not hold"
        impossible.append(conditions)
    return None


def small_board(rng):
    per_kind, walls = rng.choice([2, 4, 4, 4, 6, 8]), rng.choice([0, 0.1, 0.2])
    grid = scattered(rng, rng.randint(2, 4), rng.randint(3, 6), per_kind=per_kind, walls=walls)
    return llk.Board(grid, any_rules(rng, gravity="none"))


def boards_with_lemmas(rng, count):
    while count:
        board = small_board(rng)
        if (proof := llk.prove(board)) and len(proof["lemmas"]) > 1:
            count -= 1
            yield board, proof["lemmas"]


def random_lemma(rng, grid):
    pairs = [*oracle.equal_pairs(grid), ((0, 0), (0, 0)), ((0, 1), (9, 9)), ((-1, -1), (0, 1))]
    paired = rng.choices(pairs, k=rng.randint(0, 2))
    apart = rng.choices(pairs, k=rng.randint(not paired, 4))
    return {"paired": [pair[::-1] for pair in paired], "apart": apart}


def test_exactly_the_unsolvable_boards_have_proofs_that_hold(rng):
    proved = 0
    for board in (small_board(rng) for _ in range(120)):
        proof = json.loads(json.dumps(llk.prove(board)))
        if board.remaining <= 14:
            assert (proof is None) == oracle.can_be_cleared(grid_of(board), board.rules)
        assert llk.verify(board, proof or proof_of(LAST)) is (proof is not None)
        proved += proof is not None
    assert 20 < proved < 100


def test_dropped_and_altered_lemmas_fail_where_the_definition_says(rng):
    faults = []
    for board, lemmas in boards_with_lemmas(rng, 25):
        grid, at = grid_of(board), rng.randrange(len(lemmas) - 1)
        turned = {"paired": lemmas[at]["apart"], "apart": lemmas[at]["paired"]}
        assert first_fault(board, proof_of(*lemmas)) is None
        assert expected_fault(grid, board.rules, lemmas) is None
        for instead in [], [turned], [random_lemma(rng, grid)]:
            damaged = [*lemmas[:at], *instead, *lemmas[at + 1 :]]
            faults.append(first_fault(board, proof_of(*damaged)))
            assert faults[-1] == expected_fault(grid, board.rules, damaged)
        assert "lacks the last lemma" in first_fault(board, proof_of(*lemmas[:-1]))
    assert None in faults and len(set(faults)) > 2


def test_true_lemmas_never_add_up_to_a_proof_for_a_solvable_board(rng):
    held = 0
    for board in (small_board(rng) for _ in range(25)):
        if llk.solve(board).status == "solved":
            grid, lemmas = grid_of(board), []
            for _ in range(12):
                tried = [*lemmas, random_lemma(rng, grid), LAST]
                fault = first_fault(board, proof_of(*tried))
                assert fault is not None and fault == expected_fault(grid, board.rules, tried)
                if fault.startswith(f"lemma {len(lemmas) + 1} "):
                    lemmas = tried[:-1]
            held += len(lemmas)
    assert held > 15


def test_real_deals_have_proofs_that_fit_no_other_deal():
    boards = [llk.deal(8, 18, 36, seed=seed, solvable=False) for seed in range(150)]
    solvable = next(board for board in boards if not llk.prove(board))
    lost = [(board, proof) for board in boards if (proof := llk.prove(board))]
    assert max(len(proof["lemmas"]) for _, proof in lost) > 2
    for board, proof in lost:
        assert llk.verify(board, proof) and not llk.verify(solvable, proof)


def test_the_sample_proof_holds():
    proof = json.loads((SAMPLES / "proof-v1.json").read_text())
    assert llk.verify(llk.load(SAMPLES / "proof-board.txt"), proof)


def test_a_proof_is_about_the_current_position():
    board = llk.Board([[1, 2, 1], [2, 1, 1]])
    assert not llk.verify(board, proof_of(LAST))
    board.push((0, 2), (1, 2))
    assert llk.verify(board, proof_of(LAST))


def test_the_labels_of_a_group_are_one_kind():
    assert not llk.verify(llk.Board([[1, 2], [2, 1]], groups=[(1, 2)]), proof_of(LAST))
    assert not llk.verify(llk.Board([[1, 2]], groups=[(1, 2)]), proof_of())


def test_an_odd_kind_needs_no_lemmas():
    assert llk.verify(llk.Board([[1, 1, 1]]), proof_of())
    assert not llk.verify(llk.Board([[1, 2], [2, 1]]), proof_of())
    assert not llk.verify(llk.Board([[0]]), proof_of(LAST))


@pytest.mark.parametrize("max_turns", [2, None])
@pytest.mark.parametrize(("side", "fill"), [(100, 1), (2000, 0)])
def test_a_large_board_with_a_trapped_tile(side, fill, max_turns):
    grid = np.full((side, side), fill, np.int8)
    grid[:2, :4] = -1
    grid[0, 1], grid[-1, -2:] = 2, (2, -1)
    grid[-1, 0] = -1 if (grid == 1).sum() % 2 else fill
    rules = llk.Rules(max_turns, outside=False)
    assert not llk.Board(grid).unpaired() and llk.verify(llk.Board(grid, rules), proof_of(LAST))
    grid[0, 1], grid[-1, -3] = -1, 2
    grid[-1, 1] = -1 if fill else 0
    assert not llk.verify(llk.Board(grid, rules), proof_of(LAST))


@pytest.mark.parametrize(
    ("proof", "why"),
    [
        (None, "llk-proof"),
        (proof_of(LAST) | {"format": "llk-game"}, "llk-proof"),
        (proof_of(LAST) | {"version": True}, "version"),
        (proof_of(LAST) | {"version": 3}, "newer llk"),
        (proof_of() | {"lemmas": "none"}, "lemmas"),
        (proof_of(LAST, {"paired": []}), "lemma 1 is not"),
        (proof_of([[], []]), "lemma 0 is not"),
        *(
            (proof_of(LAST | {"apart": [pair]}, LAST), "lemma 0 has")
            for pair in ([0, 1], [[0, 0]], [[0, 0], [1, 1.0]], [[0, 0], [True, 1]], ["ab", "cd"])
        ),
        (proof_of(*[LAST] * (reading.MAX_LEMMAS + 1)), "limit of 500,000 lemmas"),
        (proof_of(*[LAST | {"apart": [[[0, 0], [1, 1]]] * 3000}] * 2000), "limit of 5,000,000"),
    ],
)
def test_a_malformed_or_huge_proof_is_an_error(proof, why):
    with pytest.raises(llk.BoardError, match=why):
        llk.verify(llk.Board([[1, 2], [2, 1]]), proof)


def test_a_lemma_with_too_many_consequences_is_an_error(monkeypatch):
    monkeypatch.setattr(propagation, "MAX_FACTS", 1000)
    lemma = LAST | {"paired": [[[0, 0], [0, 1]]]}
    with pytest.raises(llk.BoardError, match="limit of 1,000 facts"):
        llk.verify(llk.Board(np.ones((30, 30), int)), proof_of(lemma, LAST))


def test_the_verifier_imports_nothing_of_the_search():
    imported = {
        node.module
        for path in Path(proofs.__file__).parent.glob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.level > 1
    }
    rules = {"_board.rules", "_grid.gravity_maps"}
    support = {"_support.errors", "_support.file_kinds"}
    assert imported == {"_board.board", "_board.inside", *support, *rules}


def test_a_rule_that_the_verifier_does_not_know_is_refused():
    @dataclasses.dataclass(frozen=True)
    class IcyRules(llk.Rules):
        ice: int = 1

    crossed = [[1, 2], [2, 1]]
    proof, icy = llk.prove(llk.Board(crossed)), llk.Board(crossed, IcyRules())
    assert llk.verify(llk.Board(crossed, llk.Rules(middle="first")), proof)
    for call in (lambda: llk.verify(icy, proof), lambda: llk.prove(icy)):
        with pytest.raises(ValueError, match="without ice"):
            call()


@pytest.mark.parametrize("limit", [{"work_limit": 1}, {"time_limit": 0}])
def test_a_limit_is_not_mistaken_for_a_solvable_board(limit):
    with pytest.raises(TimeoutError, match="limit ran out"):
        llk.prove(llk.deal(8, 18, 36, seed=491, solvable=False), **limit)
