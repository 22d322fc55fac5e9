"""What a gravity string means. Nothing else in the package reads one.

A string is passes joined by "+", and a pass is a name or a map. The engine is given *pulls*: the
part of one pass that acts along the rows, or along the columns. The two parts of a pass move
different cells, so their order does not matter.
"""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._support.errors import BoardError

MOST_PASSES = 16
MOST_LETTERS = 1 << 16  # in one map
LETTERS = "LRUD."
ROWS, COLS = 0, 1
LETTERS_ALONG = {ROWS: ("L", "R"), COLS: ("U", "D")}  # towards a line's start, and its end
LONGEST_RUN = np.iinfo(np.int16).max  # longer than any line

# Each name is short for maps that do not repeat, but stretch: two letters share a side by halves.
NAMES = {
    "none": ".",
    "down": "D",
    "up": "U",
    "left": "L",
    "right": "R",
    "out-vertical": "U/D",
    "in-vertical": "D/U",
    "out-horizontal": "LR",
    "in-horizontal": "RL",
    "shear-horizontal": "L/R",
    "shear-vertical": "DU",
    "out": "U/D+LR",
    "in": "D/U+RL",
}
GRAVITIES = tuple(NAMES)

Letters = NDArray[np.str_]


class Pass(NamedTuple):
    rows: tuple[str, ...]
    stretches: bool


class PullTable(NamedTuple):
    """`runs[line, at]` repeats over the board, and holds two numbers for a cell.

    The first is the step that its tile would take along the line: 1, -1 or 0. The second is how
    many of the cells that follow it have the same step.
    """

    axis: int
    runs: NDArray[np.int16]


@functools.lru_cache(64)
def moving_passes(gravity: str) -> tuple[Pass, ...]:
    """The passes that can move a tile. A bad string raises a `ValueError` that says where."""
    return tuple(one for one in _parse(gravity) if set("".join(one.rows)) != {"."})


def maps_of(gravity: str, middle: str, shape: tuple[int, int]) -> list[Letters]:
    """Each pass as a map that repeats over a board of this shape."""
    maps = []
    for one in _parse(gravity):
        letters = np.array([list(row) for row in one.rows])
        if one.stretches:
            letters = _stretched(letters, middle, shape)
        _check_fit(letters, shape)
        maps.append(letters)
    return maps


def pulls_of(gravity: str, middle: str, shape: tuple[int, int]) -> tuple[PullTable, ...]:
    """The pulls on a board of this shape, in the order in which they act."""
    pulls = []
    for letters in maps_of(gravity, middle, shape):
        for axis, lines in ((COLS, letters.T), (ROWS, letters)):
            backward, forward = LETTERS_ALONG[axis]
            steps = np.select([lines == backward, lines == forward], [-1, 1])
            if steps.any():
                runs = np.stack([steps, _same_ahead(steps)], axis=-1)
                pulls.append(PullTable(axis, np.ascontiguousarray(runs, np.int16)))
    return tuple(pulls)


def _parse(gravity: str) -> list[Pass]:
    if (count := gravity.count("+") + 1) > MOST_PASSES:
        raise ValueError(f"gravity has {count:,} passes, and the limit is {MOST_PASSES}")
    passes = []
    for number, text in enumerate(gravity.split("+"), 1):
        if text in NAMES:
            passes += [Pass(tuple(part.split("/")), True) for part in NAMES[text].split("+")]
        elif fault := _fault_in_map(text):
            where = f"pass {number} of gravity" if count > 1 else "gravity"
            raise ValueError(f"{where} is {text[:60]!a}, {fault}")
        else:
            passes.append(Pass(tuple(text.split("/")), False))
    return passes


def _fault_in_map(text: str) -> str | None:
    if max(text.count("/"), len(text) - text.count("/")) > MOST_LETTERS:
        return f"which is too long: a map has at most {MOST_LETTERS:,} letters"
    advice = f"Give a name ({', '.join(NAMES)}) or a map (rows of L R U D . with / between them)"
    if not text:
        return f"which is empty. {advice}"
    for place, character in enumerate(text, 1):
        if character not in LETTERS + "/":
            return f"which is no name, and has {character!a} as character {place}. {advice}"
    widths = [len(row) for row in text.split("/")]
    for number, width in enumerate(widths, 1):
        if not width:
            return f"whose row {number} is empty"
        if width != widths[0]:
            return f"whose row {number} has length {width}, while row 1 has length {widths[0]}"
    return None


def _stretched(letters: Letters, middle: str, shape: tuple[int, int]) -> Letters:
    for dimension, side in enumerate(shape):
        if letters.shape[dimension] == 2:
            first_half = (side + 1) // 2 if middle == "first" else side // 2
            letters = letters.repeat([first_half, side - first_half], dimension)
    return letters


def _check_fit(letters: Letters, shape: tuple[int, int]) -> None:
    (height, width), (rows, cols) = letters.shape, shape
    if rows % height or cols % width:
        raise BoardError(
            f"a {height}x{width} gravity map does not fit a {rows}x{cols} board: "
            "the map's sides must divide the board's"
        )


def _same_ahead(steps: NDArray[np.int_]) -> NDArray[np.int_]:
    """A run may go on into the map's next repeat, so each line is looked at twice over."""
    length = steps.shape[1]
    places = np.arange(2 * length)
    ends_a_run = np.tile(steps != np.roll(steps, -1, axis=1), 2)
    ends = np.where(ends_a_run, places, places[-1] + LONGEST_RUN)
    next_end = np.minimum.accumulate(ends[:, ::-1], axis=1)[:, ::-1]
    ahead: NDArray[np.int_] = np.minimum(next_end - places, LONGEST_RUN)[:, :length]
    return ahead
