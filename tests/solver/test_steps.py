"""Pins the solver's work, so that any change to a search shows. If you meant it, update these."""

import pytest

import llk

# The deal and its rules; then the steps taken and the tiles left, each summed over ten seeds.
PINS = {
    "pairings, by sight": ((10, 20, 50), llk.Rules(), 15_676, 1344),
    "pairings, on the grid": ((8, 18, 36), llk.Rules(max_turns=3, outside=False), 12_991, 1170),
    "best first, one axis": ((8, 14, 28), llk.Rules(gravity="left"), 3_000_559, 218),
    "best first, both axes": ((9, 16, 36), llk.Rules(gravity="in"), 2_940_548, 218),
    "diagram": ((9, 16, 36), llk.Rules(gravity="in-horizontal"), 3_849_850, 268),
    "breadth first": ((8, 16, 32), llk.Rules(outside=False, gravity="in"), 1_003_782, 1142),
    "depth first": ((4, 60, 60), llk.Rules(gravity="left"), 394_254, 0),
    "repair, with gravity": ((20, 20, 50), llk.Rules(gravity="down"), 4_196_943, 670),
    "repair, without": ((32, 32, 72), llk.Rules(), 518_171, 0),
}


@pytest.mark.parametrize("name", PINS)
def test_steps(name):
    size, rules, steps, left = PINS[name]
    boards = [llk.deal(*size, seed=seed, rules=rules, solvable=False) for seed in range(10)]
    solutions = [llk.solve(board, time_limit=None, work_limit=500_000) for board in boards]
    assert sum(solution.steps for solution in solutions) == steps
    assert sum(solution.remaining for solution in solutions) == left
