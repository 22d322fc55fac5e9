"""Checking a caller's grid, and turning its labels into the core's kinds."""

import functools
import numbers
from array import array as packed_array
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, filterfalse, islice
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._support.errors import BoardError
from .legend import EMPTY, EMPTY_SPELLINGS, WALL, WALL_SPELLINGS, Kinds, Label, Legend, numbered
from .naming import LONGEST_LABEL
from .position import MAX_KINDS, check_shape, number_cells

OWN_KINDS = frozenset(range(1, MAX_KINDS + 1))
MOST_WALL_LABELS = 256
MOST_LABELS = MAX_KINDS + MOST_WALL_LABELS + len(EMPTY_SPELLINGS)
# An array of strings gives each cell the room of the longest. Past this, cells refer to them.
LONGEST_INLINE_LABEL = 64
WIDEST_DTYPE = np.dtype((str, LONGEST_LABEL))

# A stored `empty` may be None, so this stands for one that the caller did not give.
USUAL_EMPTY = object()


def encode(grid: Any, empty: Any, wall: Any) -> tuple[Kinds, Legend]:
    """Give the grid as contiguous kinds, which may share its memory, and their legend.

    An `empty` of 0 and a `wall` of -1 stand for their usual spellings among strings too.
    """
    if type(grid) is not np.ndarray and _is_sequence(grid):
        rows = checked_rows(grid)
        if (array := _as_integers(rows)) is None:
            return _encode_rows(rows, empty, wall, None)
    else:
        array = _checked_array(grid)
    if not is_int(wall, -1):
        wall = tuple(wall_labels(wall))
    if array.dtype.kind in "iu" and (empty is USUAL_EMPTY or is_int(empty, 0)):
        walls = (-1,) if wall == -1 else wall
        if walls in ((), (-1,)) and _are_own_kinds(array, lowest=-len(walls)):
            return np.ascontiguousarray(array, np.uint8), numbered(array.dtype, walls == (-1,))
    return _encode_array(array, empty, wall)


def stack_of_kinds(stack: NDArray[Any]) -> Kinds:
    """This is `encode`, with the usual marks, for each grid of an (n, rows, cols) array."""
    if stack.ndim != 3:
        raise BoardError(f"a stack of grids has 3 dimensions, and this one has {stack.ndim}")
    if stack.dtype.kind not in "iu":
        raise TypeError(f"a stack holds integers, not {stack.dtype}; make a Board of each grid")
    check_shape(*stack.shape[1:])
    kinds = np.array(stack, np.uint8, order="C")
    if len(stack) and (type(stack) is not np.ndarray or not _are_own_kinds(stack, lowest=-1)):
        is_unusual = np.ma.filled((stack < -1) | (stack > MAX_KINDS), True)
        for index in np.flatnonzero(is_unusual.any(axis=(1, 2))):
            try:
                kinds[index], _ = encode(stack[index], USUAL_EMPTY, -1)
            except BoardError as error:
                raise BoardError(f"board {index}: {error}") from None
    return kinds


def _are_own_kinds(integers: NDArray[Any], lowest: int) -> bool:
    is_signed = integers.dtype.kind == "i"
    return bool(integers.max() <= MAX_KINDS and (not is_signed or integers.min() >= lowest))


def _as_integers(rows: Sequence[Any]) -> NDArray[Any] | None:
    """Give None unless each label is a 64-bit integer. NumPy would round or parse the others."""
    cells = packed_array("q")
    try:
        for row in rows:
            cells.fromlist(row.tolist() if isinstance(row, np.ndarray) else list(row))
    except (TypeError, OverflowError):
        return None
    return np.ndarray((len(rows), len(rows[0])), np.int64, cells)


def is_int(value: Any, number: int) -> bool:
    return type(value) is int and value == number


def _is_sequence(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | memoryview)


def checked_rows(rows: Sequence[Any]) -> Sequence[Any]:
    check_shape(len(rows), 1)
    for number, row in enumerate(rows):
        if not (type(row) is list or _is_sequence(row) or getattr(row, "ndim", 0) == 1):
            raise BoardError(f"a grid is a list of rows, but row {number} is {brief(row)}")
        if len(row) != len(rows[0]):
            raise BoardError(f"row {number} has {len(row)} cells, but row 0 has {len(rows[0])}")
    check_shape(len(rows), len(rows[0]))
    return rows


def _checked_array(grid: Any) -> NDArray[Any]:
    if type(grid) is not np.ndarray:
        if isinstance(grid, np.ndarray) and np.any(getattr(grid, "mask", False)):
            raise BoardError("the grid has masked cells: fill them with the empty label")
        try:
            grid = np.asarray(grid)
        except (ValueError, TypeError) as error:
            raise BoardError(f"the grid is not an array: {error}") from None
    if grid.ndim != 2:
        raise BoardError(f"a grid has 2 dimensions, and this one has {grid.ndim}")
    check_shape(*grid.shape)
    if grid.dtype.kind not in "iubfUOT":
        raise BoardError(f"labels must be integers or strings, not {grid.dtype}")
    array: NDArray[Any] = grid
    return array


def brief(value: Any) -> str:
    return f"{value!r:.40}" if np.isscalar(value) or value is None else f"a {type(value).__name__}"


def plain_label(label: Any) -> Label:
    """The label as a built-in value, if it is fit to be one."""
    if type(label) is int or label is None:
        return label
    if isinstance(label, str):
        return str.__str__(label)
    # NumPy counts a duration among its integers.
    if isinstance(label, numbers.Integral | np.bool_) and not isinstance(label, np.timedelta64):
        return int(label)
    if isinstance(label, float | np.floating) and label.is_integer():
        return float(label) if float(label) == label else int(label)
    raise BoardError(f"labels must be whole numbers or strings, not {brief(label)}")


def wall_labels(wall: Any) -> list[Label]:
    if isinstance(wall, str | bytes) or not np.iterable(wall):
        return [] if wall is None else [plain_label(wall)]
    walls = [plain_label(label) for label in islice(wall, MOST_WALL_LABELS + 1)]
    if len(walls) > MOST_WALL_LABELS:
        raise BoardError(f"at most {MOST_WALL_LABELS} labels may mean wall")
    return walls


def _special_labels(present: list[Label], empty: Any, wall: Any) -> tuple[list[Label], list[Label]]:
    """The labels that mean empty, the one for emptied cells first; and those that mean wall."""
    walls = wall_labels(wall)
    if empty is USUAL_EMPTY:
        empty = _usual_empty(present, walls)
    empties = [plain_label(empty)]
    if is_int(empty, 0) and str in map(type, present):
        empties = [label for label in EMPTY_SPELLINGS if label not in walls]
        empties.sort(key=lambda label: label not in present)
    if is_int(wall, -1):  # the default gives way to the caller's `empty`
        walls = [label for label in WALL_SPELLINGS if label not in empties]
    if not empties or empties[0] in walls:
        raise BoardError(f"{empty!r} cannot mean both empty and wall")
    return [*empties, None], walls


def _usual_empty(present: list[Label], walls: list[Label]) -> Label:
    if None not in present:
        return 0
    for label in EMPTY_SPELLINGS:
        if label in present and label not in walls:
            raise BoardError(
                f"the grid holds both None and {label!r}: set empty to {label!r} if both are "
                f"empty cells, or to a label that no tile has, such as -1, if {label!r} is a tile"
            )
    return None


def _assign_kinds(
    found: Iterable[Any], empty: Any, wall: Any, dtype: np.dtype[Any] | None
) -> tuple[dict[Any, int], Legend]:
    """Give the kind of each of the labels found, and the legend."""
    distinct = dict.fromkeys(found)  # 0.0 and -0.0 are one label
    present = list(map(plain_label, distinct))
    empties, wall_names = _special_labels(present, empty, wall)
    special = {*empties, *wall_names}
    tiles = list(filterfalse(special.__contains__, present))
    if len(tiles) > MAX_KINDS:
        raise _too_many_labels()
    walls = list(filter(set(wall_names).__contains__, present))
    are_own = OWN_KINDS.issuperset(tiles)
    kinds = [int(label or 0) for label in tiles] if are_own else [*range(1, len(tiles) + 1)]

    named = _exact_array([empties[0], *tiles, *walls], dtype)
    labels = named[:1].repeat(256)
    labels[kinds] = named[1 : len(tiles) + 1]
    if walls:
        labels[WALL:] = named[-1:]
    kind_of = dict.fromkeys(empties, EMPTY) | dict.fromkeys(walls, WALL)
    kind_of.update(zip(tiles, kinds, strict=True))
    kinds_found = map(kind_of.__getitem__, present)
    return dict(zip(distinct, kinds_found, strict=True)), Legend(labels, tuple(walls))


# The boards of one game mostly have the same labels.
_remembered_kinds = functools.lru_cache(64, typed=True)(_assign_kinds)


def _too_many_labels() -> BoardError:
    return BoardError(f"the grid has more than {MAX_KINDS} kinds of tile")


def _exact_array(labels: list[Any], preferred: np.dtype[Any] | None) -> NDArray[Any]:
    """Use the caller's own dtype if it holds every label exactly; otherwise one that does."""
    types = set(map(type, labels))
    choices: list[DTypeLike] = [np.float64] if float in types else [np.int64, np.uint64]
    if types == {str}:
        choices = [str] if max(map(len, labels)) <= LONGEST_INLINE_LABEL else []
    if preferred is not None and preferred.itemsize <= WIDEST_DTYPE.itemsize:
        choices.insert(0, preferred)
    for choice in choices:
        dtype = np.dtype(choice)
        try:
            if dtype.kind in "iu" and not _is_in_range(labels, dtype):
                continue  # NumPy 1 would warn, and wrap them
            with np.errstate(over="ignore"):
                typed = np.array(labels, dtype)
        except (ValueError, TypeError, OverflowError):
            continue
        if typed.tolist() == labels:
            return typed
    return np.array(labels, object)


def _is_in_range(labels: list[Any], dtype: np.dtype[Any]) -> bool:
    limits = np.iinfo(dtype)
    return bool(limits.min <= min(labels) and max(labels) <= limits.max)


def _with_wall_choices(legend: Legend, grid: NDArray[Any], kinds: Kinds) -> Legend:
    choices, walls = np.zeros(kinds.shape, np.uint8), kinds == WALL
    choices[walls] = [legend.walls.index(label) for label in grid[walls].tolist()]
    return replace(legend, wall_choices=choices)


def _encode_array(grid: NDArray[Any], empty: Any, wall: Any) -> tuple[Kinds, Legend]:
    """A compiled pass numbers the cells, so that Python sees each label only once."""
    holds_its_labels = grid.dtype.kind not in "OT" and grid.itemsize > 0
    found = number_cells(grid) if holds_its_labels else None
    if found is None:
        return _encode_rows(grid, empty, wall, grid.dtype)
    cell_numbers, labels = found[0], np.frombuffer(found[1], grid.dtype).tolist()
    present = tuple(labels if grid.dtype.kind == "U" else sorted(labels))
    empty = empty if empty is USUAL_EMPTY else plain_label(empty)
    kind_of, legend = _remembered_kinds(present, empty, wall, grid.dtype)
    table = bytes(map(kind_of.__getitem__, labels)).ljust(256)
    kinds: Kinds = np.ndarray(grid.shape, np.uint8, cell_numbers.translate(table))
    return kinds, _with_wall_choices(legend, grid, kinds) if len(legend.walls) > 1 else legend


def _encode_rows(
    rows: Any, empty: Any, wall: Any, dtype: np.dtype[Any] | None
) -> tuple[Kinds, Legend]:
    """Through Python objects: NumPy would round large integers and turn numbers into strings."""

    def cells_by_row() -> Iterable[Any]:
        return (row.tolist() if isinstance(row, np.ndarray) else row for row in rows)

    present: dict[Any, None] = {}
    for row in cells_by_row():
        try:
            present |= dict.fromkeys(row)
        except TypeError:
            raise BoardError(
                "a grid has 2 dimensions, but this one's cells are not labels"
            ) from None
        if len(present) > MOST_LABELS:
            raise _too_many_labels()
    kind_of, legend = _assign_kinds(present, empty, wall, dtype)
    codes = bytes(map(kind_of.__getitem__, chain.from_iterable(cells_by_row())))
    kinds = np.frombuffer(codes, np.uint8).reshape(len(rows), -1)
    if len(legend.walls) > 1:
        grid = np.fromiter(chain.from_iterable(cells_by_row()), object).reshape(kinds.shape)
        legend = _with_wall_choices(legend, grid, kinds)
    return kinds, legend
