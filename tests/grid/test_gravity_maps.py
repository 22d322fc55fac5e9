"""Gravity as maps and passes: what a string means, and what is refused."""

import dataclasses
import re

import numpy as np
import pytest

import llk
from llk._board.traits import traits_of
from llk._grid.grid import Trait

import oracle
from boards import any_gravity, any_rules, as_pairs, grid_of, scattered


def test_the_names():
    assert tuple(oracle.GRAVITIES) == llk.GRAVITIES


def test_push_and_pop_follow_the_oracle(rng):
    for _ in range(200):
        rows, cols = rng.choice([1, 2, 4, 6, 9]), rng.choice([2, 4, 6, 9])
        rules = any_rules(rng, gravity=any_gravity(rng, rows, cols))
        grids = [scattered(rng, rows, cols, fill=0.8, per_kind=8, walls=rng.choice([0, 0.1]))]
        board = llk.Board(grids[0], rules)
        for _ in range(12):
            moves = as_pairs(board.moves())
            if len(grids) > 1 and (not moves or rng.random() < 0.25):
                board.pop()
                grids.pop()
            elif moves:
                board.push(*(move := rng.choice(moves)))
                grids.append(oracle.after(grids[-1], *move, rules))
            assert grid_of(board) == grids[-1], (grids[0], rules)


def test_a_stack_goes_on_into_the_next_repeat_of_its_map():
    board = llk.Board([[1, 1, 2, 0, 3, 0]], llk.Rules(gravity="R.R"))
    board.push((0, 0), (0, 1))
    assert grid_of(board) == [[0, 0, 0, 2, 3, 0]]


def test_long_lines_and_many_passes(rng):
    rules = llk.Rules(gravity="+".join(["LLLRR", "D/U/U", "in", "RL/LR"] * 4))
    grid = scattered(rng, 6, 140, fill=0.7, per_kind=40, walls=0.02)
    board = llk.Board(grid, rules)
    for _ in range(2):
        board.push(*(move := board.find_move()))
        grid = oracle.after(grid, *move, rules)
        assert grid_of(board) == grid


@pytest.mark.parametrize(
    ("name", "same"),
    [
        ("down", "D"),
        ("in-horizontal", "RRRRLLLLL"),
        ("shear-horizontal", "L/L/L/R/R/R"),
        ("in", "D/D/D/U/U/U+in-horizontal"),
        ("none", ".../...+none"),
    ],
)
def test_a_map_is_solved_step_for_step_as_its_name_is(name, same):
    for seed in range(10):
        grid = llk.deal(6, 9, 14, seed=seed, solvable=False).to_array()
        named, mapped = (llk.solve(llk.Board(grid, llk.Rules(gravity=g))) for g in (name, same))
        assert (named, named.steps) == (mapped, mapped.steps)


@pytest.mark.parametrize(
    ("gravity", "cause"),
    [
        ("", "gravity is '', which is empty"),
        ("down+", "pass 2 of gravity is '', which is empty"),
        ("DOWN", "has 'O' as character 2. Give a name (none, down,"),
        ("up+D /U", "pass 2 of gravity is 'D /U', which is no name, and has ' ' as character 2"),
        ("\x1b[0m", r"has '\x1b' as character 1"),
        ("DD/D", "row 2 has length 1, while row 1 has length 2"),
        ("D//D", "row 2 is empty"),
        ("+".join("D" * 17), "17 passes, and the limit is 16"),
        ("D" * 65_537, "at most 65,536 letters"),
        ("/" * 10**6, "too long"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_a_bad_string_is_told_where_it_goes_wrong(gravity, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        llk.Rules(gravity=gravity)


@pytest.mark.parametrize(
    ("gravity", "size"), [("LLL", "1x3"), ("down+D/D/D", "3x1"), ("...", "1x3")]
)
def test_a_map_that_does_not_fit_names_both_sizes(gravity, size):
    rules = llk.Rules(gravity=gravity)
    with pytest.raises(llk.BoardError, match=f"{size} gravity map does not fit a 2x4 board"):
        llk.Board(np.ones((2, 4), int), rules)
    with pytest.raises(llk.BoardError, match="does not fit"):
        llk.deal(2, 4, 2, rules=rules)


def test_solvable_deals_and_shuffles(rng):
    for seed in range(40):
        rules = llk.Rules(gravity=any_gravity(rng, 4, 6))
        board = llk.deal(4, 6, 8, seed=seed, rules=rules)
        for one in (board, board.shuffled(seed)):
            assert not oracle.tiles(oracle.replay(grid_of(one), llk.solve(one).moves, rules))


@pytest.mark.parametrize(
    ("gravity", "expected"),
    [
        ("none", {"NOTHING_FALLS", "STACKS_ARE_KEPT"}),
        ("none+./.", {"NOTHING_FALLS", "STACKS_ARE_KEPT"}),
        ("LD/.U+none", {"STACKS_ARE_KEPT"}),
        ("in", set()),
        ("L+R", set()),
    ],
)
def test_what_holds_under_gravity(gravity, expected):
    rules = llk.Rules(gravity=gravity)
    names = {trait.name for trait in traits_of(rules)}
    assert names & {"NOTHING_FALLS", "STACKS_ARE_KEPT"} == expected


def test_a_rule_that_nothing_is_known_of_turns_every_search_off():
    @dataclasses.dataclass(frozen=True)
    class IcyRules(llk.Rules):
        ice: bool = False

    lost = [[3, 3, 1, 2], [-1, -1, 2, 1]]
    assert traits_of(IcyRules()) == set(Trait.__members__.values())
    assert llk.solve(llk.Board(lost, IcyRules(outside=False))).status == "unsolvable"
    assert traits_of(IcyRules(ice=True)) == set()
    assert llk.solve(llk.Board(lost, IcyRules(outside=False, ice=True))).status == "unknown"
