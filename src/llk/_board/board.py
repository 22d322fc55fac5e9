"""`Board`: the compiled position, in the caller's own labels."""

import copyreg
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from .._pictures.svg import as_svg
from .._support.arguments import seed_or_random
from .._support.errors import BoardError
from .groups import grouped, matched, same_groups
from .labels import USUAL_EMPTY, encode, is_int, plain_label, wall_labels
from .legend import EMPTY, WALL, Faces, Groups, Kinds, Label, Legend
from .moves import Cell as Cell
from .moves import CellLike, Moves, as_moves
from .naming import check_lengths, check_types
from .picture import picture
from .position import Position
from .rules import Rules, rules_or_standard
from .shuffling import mend
from .text import aligned_rows

PICKLE_VERSION = 3  # the second added groups, and the third holds the rules as a dict


class Board(Position):
    """A position: tiles, walls and empty cells, with its rules and the moves that led to it.

    `grid` is any 2-D array-like, and is copied. `empty` is the label of empty cells, and `wall`
    is one label or several. If they are not given, 0, "." and "" are empty, and -1 and "#" are
    walls. None in the grid is an empty cell, whatever `empty` names. The labels in each of
    `groups` link with each other. If `grid` is a `Board`, it supplies whatever is not given.
    """

    __slots__ = ("__weakref__", "_legend", "_rules")
    _legend: Legend
    _rules: Rules

    def __init__(
        self,
        grid: ArrayLike,
        rules: Rules | None = None,
        *,
        empty: Label = None,
        wall: Label | Iterable[Label] = None,
        groups: Iterable[Iterable[Label]] | None = None,
    ) -> None:
        walls = None if wall is None else wall_labels(wall)
        if isinstance(grid, Board):
            rules = rules_or_standard(grid._rules if rules is None else rules)
            faces, legend = grid._encoded(empty, walls, keep_groups=groups is None)
        else:
            rules = rules_or_standard(rules)
            usual_wall = wall is None or is_int(wall, -1)
            empty_label = USUAL_EMPTY if empty is None else plain_label(empty)
            faces, legend = encode(grid, empty_label, -1 if usual_wall else walls)
            if legend.labels.dtype.hasobject:  # no other type is chosen for a long label
                check_lengths([*legend.labels, *legend.walls])
        self._start(faces, legend if groups is None else grouped(legend, groups), rules)
        if empty is not None:
            self._check_named("empty", [plain_label(empty)])
        if walls is not None:
            self._check_named("wall", walls)
        if groups is not None:
            self._check_named("a group", [label for group in self.groups for label in group])

    def _check_named(self, argument: str, labels: list[Label]) -> None:
        check_lengths(labels)
        if self._legend.labels.dtype.kind not in "iubf" or str in map(type, labels):
            check_types(argument, labels, self._present_labels())

    def _present_labels(self) -> list[Label]:
        """The labels that some cell has, be it a tile, a wall or empty."""
        legend, faces = self._legend, self._faces
        labels = [*self._tile_labels().values()]
        if (faces == EMPTY).any():
            labels.append(legend.label(EMPTY))
        if (faces == WALL).any():
            labels += legend.walls
        return labels

    def _encoded(
        self, empty: Label, walls: list[Label] | None, *, keep_groups: bool
    ) -> tuple[Faces, Legend]:
        """This is `encode` for a board, whose own labels stand in for those not given."""
        legend = self._legend
        if empty is None and walls is None:
            return self._snapshot()._faces.copy(), legend
        if empty is None:
            empty = legend.label(EMPTY)
        elif walls is None:
            walls = [label for label in legend.walls if label != empty]
        faces, legend = encode(self.to_array(), empty, walls)
        return faces, grouped(legend, self.groups) if keep_groups else legend

    @classmethod
    def _restored(
        cls, grid: Any, rules: Rules, empty: Any = 0, wall: Any = -1, groups: Any = ()
    ) -> Self:
        board = cls.__new__(cls)
        board._restore(grid, rules, empty, wall, groups)
        return board

    def _restore(self, grid: Any, rules: Rules, empty: Any, wall: Any, groups: Any) -> None:
        """Start from stored fields, which must open even if `Board` would now refuse them.

        An `empty` of None is that label. Labels may have any length, and groups may name any.
        """
        faces, legend = encode(grid, empty, wall)
        self._start(faces, grouped(legend, groups), rules_or_standard(rules))

    def _start(self, faces: Faces, legend: Legend, rules: Rules) -> None:
        self._load(legend.kinds(faces), rules, faces if legend.groups else None)
        self._legend, self._rules = legend, rules

    @classmethod
    def _blank(cls, legend: Legend, rules: Rules) -> Self:
        """A board that still needs its cells loaded."""
        board = cls.__new__(cls)
        board._legend, board._rules = legend, rules
        return board

    @classmethod
    def _from_faces(cls, faces: Faces, legend: Legend, rules: Rules) -> Self:
        board = cls.__new__(cls)
        board._start(faces, legend, rules)
        return board

    @property
    def rules(self) -> Rules:
        """The rules that the board is played under."""
        return self._rules

    @property
    def groups(self) -> Groups:
        """The labels that link with each other, as a tuple for each group."""
        return self._legend.groups

    @property
    def cells(self) -> Kinds:
        """A live, read-only view of the padded buffer: 0 empty, 1 to 254 kinds, 255 wall."""
        return np.asarray(self._buffer(faces=False))

    @property
    def _padded_faces(self) -> Faces:
        """This is like `cells`, but the labels of a group stay apart."""
        return np.asarray(self._buffer(faces=True))

    @property
    def _kinds(self) -> Kinds:
        return self.cells[1:-1, 1:-1]

    @property
    def _faces(self) -> Faces:
        return self._padded_faces[1:-1, 1:-1]

    def __getitem__(self, cell: CellLike) -> Label:
        return self._legend.label_at(self._face_at(cell), self._cell(cell))

    def to_array(self) -> NDArray[Any]:
        """Return a new unpadded array in the caller's own labels."""
        return self._legend.decode(self._snapshot()._faces)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise ValueError("a board's labels are always a new array; `cells` is a view")
        return np.asarray(self.to_array(), dtype)

    def unpaired(self) -> dict[Label, list[Cell]]:
        """Return the cells of each kind with an odd count, by label. A group is one kind."""
        board = self._snapshot()
        odd, kinds = board._odd_kinds(), self._legend.kinds(np.arange(256, dtype=np.uint8))
        return {
            label: [(r, c) for r, c in np.argwhere(board._faces == face).tolist()]
            for face, label in board._tile_labels().items()
            if kinds[face] in odd
        }

    def _tile_labels(self) -> dict[int, Label]:
        """The label of each face that is on the board."""
        return {f: self._legend.label(f) for f, count in enumerate(self._face_counts()) if count}

    def _odd_kinds(self) -> list[int]:
        return [kind for kind, count in enumerate(self._kind_counts()) if count % 2]

    def shuffled(self, seed: int | None = None) -> Self:
        """Return a new board that can be cleared, with the same tiles on the same cells."""
        seed, legend = seed_or_random(seed), self._legend
        if odd := self._odd_kinds():
            name = legend.name(odd[0])
            raise BoardError(f"no shuffle can be cleared: {name} has an odd number of tiles")
        faces = self._snapshot()._faces.copy()
        occupied = (faces != EMPTY) & (faces != WALL)
        tiles = faces[occupied]
        mend.shuffle(tiles, seed)
        faces[occupied] = tiles
        mended = self._from_faces(faces, legend, self._rules)._mended(seed)
        if not legend.groups:
            return mended
        faces[occupied] = matched(tiles, mended._kinds[occupied], legend)
        return self._from_faces(faces, legend, self._rules)

    def _mended(self, seed: int) -> Self:
        """Swap our kinds until they can be cleared. Each is its own face."""
        board = self._blank(self._legend, self._rules)
        mend.mend_into(board, self, seed)
        return board

    def copy(self) -> Self:
        """Return an independent board with the same position and history."""
        board = self._blank(self._legend, self._rules)
        board._load_copy(self, history=True)
        return board

    def _snapshot(self) -> Self:
        """Copy the position at one moment, to read at leisure while other threads play on."""
        board = self._blank(self._legend, self._rules)
        board._load_copy(self, history=False)
        return board

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self.copy()

    __copy__ = copy
    __iter__ = None  # or Python would try board[0], board[1] and so on

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        if self.shape != other.shape or self._rules != other._rules:
            return False
        if not same_groups(self._legend.groups, other._legend.groups):
            return False
        if self._legend is other._legend:
            return self._has_faces_of(other)
        pairs = self._faces_paired_with(other)
        ours, theirs = self._legend.plain_labels, other._legend.plain_labels
        return pairs is not None and all(ours[face] == theirs[twin] for face, twin in pairs)

    def __str__(self) -> str:
        return "\n".join(aligned_rows(self._snapshot()))

    def __repr__(self) -> str:
        return "<llk.Board {}x{}, {} tiles, {}>".format(*self.shape, self.remaining, self._rules)

    def _repr_svg_(self) -> str:
        return as_svg(picture(self))

    def _unplayed(self) -> tuple[Self, Moves]:
        """Return the board before any move, and the moves that lead from it to this one."""
        start = self.copy()
        return start, start._pop_all()

    def __reduce__(self) -> tuple[Any, ...]:
        start, moves = self._unplayed()
        state = {
            "version": PICKLE_VERSION,
            "grid": start.to_array(),
            "rules": vars(self._rules).copy(),
            "empty": self._legend.label(EMPTY),
            "wall": self._legend.walls,
            "groups": self.groups,
            "moves": moves if len(moves) else (),  # an array takes long to unpickle
        }
        return copyreg.__newobj__, (type(self),), state  # type: ignore[attr-defined]

    def __setstate__(self, state: dict[str, Any]) -> None:
        try:
            version = state["version"]
            if type(version) is not int or not 1 <= version <= PICKLE_VERSION:
                raise BoardError(f"its version is {version!r}; upgrade llk to open it")
            groups = state["groups"] if version >= 2 else ()
            rules = Rules(**state["rules"]) if version >= 3 else state["rules"]
            self._restore(state["grid"], rules, state["empty"], state["wall"], groups)
            if len(state["moves"]):
                self._push_all(as_moves(state["moves"], self.remaining))
        except (LookupError, TypeError, ValueError) as error:
            raise BoardError(f"cannot unpickle this board: {error}") from None


def checked_board(board: Board) -> Board:
    if not isinstance(board, Board):
        raise TypeError(f"expected an llk.Board, not a {type(board).__name__}; use llk.Board(grid)")
    return board
