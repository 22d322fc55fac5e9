"""Checking a caller's grid, and turning its labels into the core's kinds."""

import numbers
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from .._support.errors import BoardError
from .legend import EMPTY, EMPTY_SPELLINGS, WALL, WALL_SPELLINGS, Kinds, Label, Legend, numbered
from .naming import LONGEST_LABEL
from .position import MAX_KINDS, check_shape

CELLS_AT_ONCE = 1 << 18  # bounds temporary arrays, and the wait for Ctrl-C

MOST_WALL_LABELS = 256
MOST_LABELS = MAX_KINDS + MOST_WALL_LABELS + len(EMPTY_SPELLINGS)
# An array of strings gives each cell the room of the longest. Past this, cells refer to them.
LONGEST_INLINE_LABEL = 64

# A stored `empty` may be None, so this stands for one that the caller did not give.
USUAL_EMPTY = object()


def encode(grid: Any, empty: Any, wall: Any) -> tuple[Kinds, Legend]:
    """The grid as contiguous kinds, which may share its memory, and their legend.

    An `empty` of 0 and a `wall` of -1 stand for their usual spellings among strings too.
    """
    if type(grid) is not np.ndarray and _is_sequence(grid):
        return _encode_rows(checked_rows(grid), empty, wall, None)
    array = _checked_array(grid)
    if array.dtype.kind not in "iubf":
        return _encode_rows(array, empty, wall, array.dtype)
    has_usual_marks = (empty is USUAL_EMPTY or is_int(empty, 0)) and is_int(wall, -1)
    if array.dtype.kind in "iu" and has_usual_marks:
        kinds = np.ascontiguousarray(array, np.uint8)
        if array.max() <= MAX_KINDS and (array.dtype.kind == "u" or array.min() >= -1):
            return kinds, numbered(array.dtype)
    return _encode_numbers(array, empty, wall)


def is_int(value: Any, number: int) -> bool:
    return type(value) is int and value == number


def _is_sequence(value: Any) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes | memoryview)


def checked_rows(rows: Sequence[Any]) -> Sequence[Any]:
    check_shape(len(rows), 1)
    for number, row in enumerate(rows):
        if not (_is_sequence(row) or getattr(row, "ndim", 0) == 1):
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
    if is_int(empty, 0) and any(isinstance(label, str) for label in present):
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
                f"the grid holds both None and {label!r}: pass empty={label!r} if both are empty "
                f"cells, or name a label that no tile has, as in empty=-1, if {label!r} is a tile"
            )
    return None


def _assign_kinds(
    found: Iterable[Any], empty: Any, wall: Any, dtype: np.dtype[Any] | None
) -> tuple[list[int], Legend]:
    """A kind for each of the distinct labels found, and the legend."""
    present = [plain_label(label) for label in found]
    empties, walls = _special_labels(present, empty, wall)
    tiles = [label for label in present if label not in empties and label not in walls]
    if len(tiles) > MAX_KINDS:
        raise _too_many_labels()
    walls = [label for label in present if label in walls]
    kind_of: dict[Label, int]
    if all(isinstance(label, int | float) and 1 <= label <= MAX_KINDS for label in tiles):
        kind_of = {label: int(label or 0) for label in tiles}
    else:
        kind_of = {label: kind for kind, label in enumerate(tiles, 1)}
    kind_of |= dict.fromkeys(walls, WALL)

    named = {kind: label for label, kind in kind_of.items()} | {EMPTY: empties[0]}
    dtype = _dtype_for([*named.values(), *walls], dtype)
    labels = np.full(256, empties[0], dtype)
    labels[list(named)] = np.array(list(named.values()), dtype)
    return [kind_of.get(label, EMPTY) for label in present], Legend(labels, tuple(walls))


def _too_many_labels() -> BoardError:
    return BoardError(f"the grid has more than {MAX_KINDS} kinds of tile")


def _is_in_range(labels: list[Label], dtype: np.dtype[Any]) -> bool:
    if dtype.kind not in "iu":
        return True
    allowed = range(np.iinfo(dtype).min, np.iinfo(dtype).max + 1)
    return all(isinstance(label, int | float) and int(label) in allowed for label in labels)


def _dtype_for(labels: list[Label], preferred: np.dtype[Any] | None) -> np.dtype[Any]:
    """The caller's own dtype if it holds every label exactly; otherwise one that does."""
    floats = any(isinstance(label, float) for label in labels)
    choices: list[DTypeLike] = [np.float64] if floats else [np.int64, np.uint64]
    if all(len(label) <= LONGEST_INLINE_LABEL for label in labels if isinstance(label, str)):
        choices.append(str)
    if preferred is not None and preferred.itemsize <= np.dtype((str, LONGEST_LABEL)).itemsize:
        choices.insert(0, preferred)
    for dtype in choices:
        if not _is_in_range(labels, np.dtype(dtype)):  # NumPy 1 would warn, and wrap them
            continue
        try:
            with np.errstate(over="ignore"):
                array = np.array(labels, dtype)
        except (ValueError, TypeError, OverflowError):
            continue
        if array.tolist() == labels:
            return array.dtype
    return np.dtype(object)


def _with_wall_choices(legend: Legend, grid: NDArray[Any], kinds: Kinds) -> Legend:
    choices, walls = np.zeros(kinds.shape, np.uint8), kinds == WALL
    choices[walls] = [legend.walls.index(label) for label in grid[walls].tolist()]
    return replace(legend, wall_choices=choices)


def _encode_numbers(grid: NDArray[Any], empty: Any, wall: Any) -> tuple[Kinds, Legend]:
    step = max(1, CELLS_AT_ONCE // grid.shape[1])
    bands = [slice(row, row + step) for row in range(0, len(grid), step)]
    present = np.empty(0, grid.dtype)
    for band in bands:
        present = np.union1d(present, np.unique(grid[band]))
        if len(present) > MOST_LABELS:
            raise _too_many_labels()
    codes, legend = _assign_kinds(present.tolist(), empty, wall, grid.dtype)
    kinds, table = np.empty(grid.shape, np.uint8), np.array(codes, np.uint8)
    for band in bands:
        kinds[band] = table[np.searchsorted(present, grid[band])]
    return kinds, _with_wall_choices(legend, grid, kinds) if len(legend.walls) > 1 else legend


def _encode_rows(
    rows: Any, empty: Any, wall: Any, dtype: np.dtype[Any] | None
) -> tuple[Kinds, Legend]:
    """Through Python objects: NumPy would round large integers and turn numbers into strings."""

    def cells() -> Iterable[Any]:
        return chain.from_iterable(r.tolist() if isinstance(r, np.ndarray) else r for r in rows)

    try:
        present = dict.fromkeys(cells())
    except TypeError:
        raise BoardError("a grid has 2 dimensions, but this one's cells are not labels") from None
    if len(present) > MOST_LABELS:
        raise _too_many_labels()
    codes, legend = _assign_kinds(present, empty, wall, dtype)
    kind_of = dict(zip(present, codes, strict=True))
    kinds = np.frombuffer(bytes(map(kind_of.__getitem__, cells())), np.uint8).reshape(len(rows), -1)
    if len(legend.walls) > 1:
        legend = _with_wall_choices(
            legend, np.fromiter(cells(), object).reshape(kinds.shape), kinds
        )
    return kinds, legend
