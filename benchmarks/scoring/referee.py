"""Judges an engine's answer, by the rules as tests/oracle.py states them."""

import reprlib

from . import oracle


class WrongAnswerError(Exception):
    pass


def is_decided(instance, answer):
    """Whether the answer is a verdict that the suite confirms. A false one raises."""
    status, known = answer.get("status"), instance.answer["status"]
    left = tiles_left(instance, answer.get("moves", []))
    if answer.get("remaining", left) != left:
        raise WrongAnswerError(f"its moves leave {left} tiles, which `remaining` contradicts")
    if status == "solved" and left:
        raise WrongAnswerError(f"it says solved, but its moves leave {left} tiles")
    if status == "unsolvable" and (known == "solved" or not left):
        raise WrongAnswerError("it says unsolvable, but the board can be cleared")
    return status == "solved" or status == known == "unsolvable"


def tiles_left(instance, moves):
    if type(moves) is not list:
        raise WrongAnswerError("its moves are not a list")
    grid, rules = instance.kinds(), instance.rules
    for number, move in enumerate(moves):
        if fault := _fault_of(move, grid, rules):
            raise WrongAnswerError(f"move {number}, {reprlib.repr(move)}, {fault}")
        grid = oracle.after(grid, *move, rules)
    return len(oracle.tiles(grid))


def _fault_of(move, grid, rules):
    if not (_is_pair(move) and all(_is_cell(cell, grid) for cell in move)):
        return "is not two cells of the board"
    a, b = map(tuple, move)
    if a == b or not grid[a[0]][a[1]] == grid[b[0]][b[1]] > 0:
        return "is not two equal tiles"
    return None if oracle.best_route(grid, a, b, rules) else "has no route"


def _is_pair(value):
    return type(value) is list and len(value) == 2


def _is_cell(value, grid):
    return _is_pair(value) and all(
        type(index) is int and 0 <= index < side
        for index, side in zip(value, (len(grid), len(grid[0])), strict=True)
    )
