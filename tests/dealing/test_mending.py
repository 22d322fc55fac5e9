"""The mender's own line clears what it deals, with the same tiles on the same cells."""

import numpy as np
import pytest

import llk
from llk._board.shuffling import mend
from llk._dealing.touching import touching_by_chance, touching_pairs

import oracle
from boards import any_rules, grid_of, scattered

MOST_CELLS_FOR_THE_ORACLE = 100
PASSES = ["DU+L/R", "up+left", "RL+DU+up", "DR/UL"]


def mended(board, seed=1):
    """The mended board, once its line has been seen to clear it; or None."""
    result = board._blank(board._legend, board.rules)
    line = np.empty((board.remaining // 2, 2, 2), np.int32)
    try:
        mend.mend_into(result, board, seed, line)
    except llk.BoardError:
        return None
    before, after = board.to_array(), result.to_array()
    assert np.array_equal(np.sign(before), np.sign(after))
    assert np.array_equal(np.sort(before, None), np.sort(after, None))
    assert llk.replay(result, line).remaining == 0
    if before.size <= MOST_CELLS_FOR_THE_ORACLE:
        assert not oracle.tiles(oracle.replay(grid_of(result), line, board.rules))
    return result


def uniform(mask, kinds=36, rules=None):
    return llk.deal(*np.shape(mask), kinds, seed=1, rules=rules, mask=mask, solvable=False)


def dominoes(rng, side, density, background=-1):
    mask = np.full((side, side), background)
    for _ in range(int(side * side * density)):
        row, col, down = rng.randrange(side - 1), rng.randrange(side - 1), rng.randrange(2)
        if mask[row, col] < 1 and mask[row + down, col + 1 - down] < 1:
            mask[row, col] = mask[row + down, col + 1 - down] = 1
    return mask


def test_a_large_deal_among_walls():
    mask = np.ones((200, 200), int)
    mask[::3, ::7] = mask[1::5, 2::4] = -1
    mask[0, 1] = (mask > 0).sum() % 2 == 0
    assert mended(uniform(mask, 64))


@pytest.mark.parametrize(
    "rules", [llk.Rules(0), llk.Rules(1), llk.Rules(outside=False), llk.Rules(None, False)]
)
def test_large_deals_that_need_many_swaps(rules):
    assert mended(uniform(np.ones((300, 300)), 254, rules))


@pytest.mark.parametrize("max_turns", [0, 1, 2, None])
@pytest.mark.parametrize(("density", "background"), [(0.5, -1), (1.5, -1), (4, -1), (0.2, 0)])
def test_masks_of_dominoes(rng, max_turns, density, background):
    rules = llk.Rules(max_turns, outside=False)
    assert mended(uniform(dominoes(rng, 96, density, background), rules=rules))


@pytest.mark.parametrize("gravity", [name for name in oracle.GRAVITIES if "shear" not in name])
def test_masks_of_dominoes_under_gravity(rng, gravity):
    rules = any_rules(rng, gravity=gravity, max_turns=0)
    assert mended(uniform(dominoes(rng, 70, 1), rules=rules))


def test_many_pockets_that_dominoes_cannot_cover():
    """Each is a plus with one long arm, whose short arms have to meet across its middle."""
    pocket = [[-1, 1, -1, -1, -1], [1, 1, 1, 1, -1], [-1, 1, -1, -1, -1], [-1] * 5]
    for turned in range(4):
        mask = np.tile(np.rot90(pocket, turned), (25, 25))
        assert mended(uniform(mask, rules=llk.Rules(1, outside=False)))


@pytest.mark.parametrize("gravity", [*oracle.GRAVITIES, *PASSES])
def test_mended_boards_can_be_cleared_under_any_gravity(rng, gravity):
    """The larger size is too large to try swaps out on, and under passes it loses its slides."""
    for side in (4, 8, 8, 24):
        mask = among_walls(rng, side, rng.choice([0, 0.1]), rng.choice([1, 0.7]))
        rules = any_rules(rng, gravity=gravity, max_turns=rng.choice([1, 2, 3]))
        board = uniform(mask, rng.choice([2, 30, 254]), rules)
        assert mended(board, rng.getrandbits(64)) or side < 8


@pytest.mark.parametrize("gravity", ["none", "down", "left", "in"])
def test_a_board_that_greedy_play_clears_is_left_as_it_is(gravity):
    rules = llk.Rules(gravity=gravity)
    boards = (llk.deal(400, 400, 8, seed=seed, rules=rules, solvable=False) for seed in range(99))
    board = next(one for one in boards if 2 * len(llk.playout(one)) == one.remaining)
    assert mended(board) == board


@pytest.mark.parametrize("gravity", ["down", "left", "in"])
def test_small_boards_get_few_swaps_and_no_more_touching_pairs(gravity):
    rules = llk.Rules(gravity=gravity)
    boards = [llk.deal(9, 16, 36, seed=seed, rules=rules, solvable=False) for seed in range(30)]
    changed = extra = 0
    for board in boards:
        result = board._mended(1)
        changed += np.count_nonzero(result.cells != board.cells)
        extra += touching_pairs(result) - touching_pairs(board)
    assert changed < 16 * len(boards) and abs(extra) < len(boards) / 2


@pytest.mark.parametrize("rules", [llk.Rules(1), llk.Rules(), llk.Rules(gravity="down")])
def test_large_boards_have_the_touching_pairs_of_chance(rng, rules):
    result = mended(uniform(among_walls(rng, 200, 0.05), 64, rules))
    assert 0.85 < touching_pairs(result) / touching_by_chance(result) < 1.15


def test_a_shuffle_in_the_middle_of_a_large_game(rng):
    board = mended(uniform(among_walls(rng, 200, 0.05), 64, llk.Rules(gravity="down")))
    assert mended(llk.replay(board, llk.playout(board)[:1000]).shuffled(1))


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        (["xxx#.", "x###.", "x#x#."], r"cell at \(2, 2\) is walled in"),
        (["xxxxxx", "x#####", "x#xxx#", "x#####"], r"cell at \(2, 2\) is walled in"),
        (["x#x#", ".#.#", "...."], r"left the cell at \(0, 0\) without a partner"),
    ],
)
def test_a_mask_that_cannot_be_dealt_names_a_cell(rows, why):
    mask = [["#.x".index(cell) - 1 for cell in row] for row in rows]
    with pytest.raises(llk.BoardError, match=why):
        llk.deal(*np.shape(mask), 2, rules=llk.Rules(1, outside=False), mask=mask)


def test_a_layout_that_only_one_first_move_clears():
    mask = [[1, 1, 0, 0, 0, 0], [1, 0, 0, 0, 0, 0], [0, 0, 0, 0, 1, 1], [0, 1, 1, 1, 1, 1]]
    board = uniform(mask, 2, llk.Rules(0, gravity="shear-horizontal"))
    assert all(mended(board, seed) for seed in range(20))


def test_small_layouts_are_mended_whenever_that_is_possible(rng):
    """A layout can be dealt just when it can be cleared with one kind."""
    outcomes = set()
    for _ in range(60):
        grid = scattered(rng, rng.randint(1, 4), rng.randint(2, 4), fill=0.8, walls=0.2)
        rules = any_rules(rng)
        board = uniform(np.sign(grid), 3, rules)
        possible = oracle.can_be_cleared(grid_of(uniform(np.sign(grid), 1)), rules)
        assert (mended(board) is not None) == possible, (grid, rules)
        outcomes.add(possible)
    assert outcomes == {True, False}


def among_walls(rng, side, walls, fill=1.0):
    """Walls stand only on every other cell of every other row, so they seal nothing in."""
    mask = np.array([[rng.random() < fill for _ in range(side)] for _ in range(side)], int)
    for row, col in np.ndindex(side // 2, side // 2):
        if rng.random() < 4 * walls:
            mask[2 * row, 2 * col] = -1
    mask[1, 1] ^= (mask > 0).sum() % 2
    return mask


def test_walls_that_leave_far_more_cells_of_one_colour(rng):
    assert mended(uniform(among_walls(rng, 200, 0.03), rules=llk.Rules(0, False)))


def test_tiles_that_fall_among_walls(rng):
    assert mended(uniform(among_walls(rng, 250, 0.1), rules=llk.Rules(1, False, "down")))
