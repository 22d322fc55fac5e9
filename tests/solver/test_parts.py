"""Parts that walls seal off, under gravity."""

import numpy as np
import pytest

import llk
from llk._solver.jobs import Feature

import oracle
from boards import any_gravity, any_rules, scattered
from solving import solve_without

SEALED = "Walls seal off a part that cannot be cleared."


def beside_much_play(rng, pocket):
    grid = np.full((8, 16), -1)
    grid[: len(pocket), : len(pocket[0])] = pocket
    grid[:, 6:] = scattered(rng, 8, 10, per_kind=8)
    return grid[:: rng.choice([1, -1]), :: rng.choice([1, -1])]


@pytest.mark.parametrize("gravity", oracle.GRAVITIES[1:])
@pytest.mark.parametrize(
    "pocket",
    [
        [[30, 31], [31, 30]],
        [[30, 31, -1, 32], [31, 30, -1, 32]],  # after a part that can be cleared
        [[1, 30, 30], [-1, -1, -1], [1, 31, 31]],  # each has one tile over
    ],
)
def test_a_dead_pocket_is_seen_at_once(rng, gravity, pocket):
    board = llk.Board(beside_much_play(rng, pocket), llk.Rules(2, False, gravity))
    solution = llk.solve(board, time_limit=None, work_limit=10**4)
    assert (solution.status, solution.reason) == ("unsolvable", SEALED)


def test_a_pocket_that_has_moves_may_be_dead_too(rng):
    pocket = [[32, 32], [33, 33], [30, 31], [31, 30]]
    grid = np.full((8, 16), -1)
    grid[:4, :2], grid[:, 6:] = pocket, scattered(rng, 8, 10, per_kind=8)
    solution = llk.solve(llk.Board(grid, llk.Rules(0, False, "down")), work_limit=10**4)
    assert solution.reason == SEALED


def test_a_part_may_need_a_move_elsewhere_to_settle_it(rng):
    """Two parts, with tiles in mid-air and ledges: never proved lost when some order clears it."""
    found = set()
    for _ in range(600):
        left, right = (np.array(scattered(rng, 3, 3, fill=0.8, walls=0.1)) for _ in range(2))
        grid = np.hstack([left, np.full((3, 1), -1), right])
        grid = (grid.T if rng.random() < 0.5 else grid).tolist()
        rules = any_rules(rng, gravity=any_gravity(rng, *np.shape(grid)), outside=False)
        solution = llk.solve(llk.Board(grid, rules))
        assert (solution.status == "solved") == oracle.can_be_cleared(grid, rules), (grid, rules)
        found.add(solution.reason)
    assert {"", SEALED} <= found


def test_a_finished_part_gives_its_memory_back():
    """Thousands of parts are each flooded, and the dead one comes last."""
    grid = np.tile([[1, 0, 1, -1], [-1, -1, -1, -1]], (100, 50))
    grid[-4:] = -1
    grid[-2:, -2:] = [[2, 3], [3, 2]]
    board = llk.Board(grid, llk.Rules(3, False, "down"))
    solution = solve_without(board, Feature.ENDGAME, memory=1 << 19, overflows=False)
    assert solution.reason == SEALED
