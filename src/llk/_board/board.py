"""`Board`: the compiled position, in the caller's own labels."""

import copyreg
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._support.arguments import seed_or_random
from .._support.errors import BoardError
from . import mend, svg
from .labels import encode
from .legend import EMPTY, WALL, Kinds, Label, Legend
from .moves import Moves, as_moves
from .position import Position
from .rules import Rules, rules_or_standard
from .text import aligned_rows

Cell = tuple[int, int]

PICKLE_VERSION = 1


class Board(Position):
    """A position: tiles, walls and empty cells, with its rules and the moves that led to it.

    `grid` is any 2-D array-like, and is copied. `wall` is one label or several. Among strings,
    "." and "" are empty and "#" is a wall unless others are named.
    """

    __slots__ = ("__weakref__", "_legend", "_rules")
    _legend: Legend
    _rules: Rules

    def __init__(
        self, grid: ArrayLike, rules: Rules | None = None, *, empty: Label = 0, wall: Any = -1
    ) -> None:
        rules = rules_or_standard(rules)
        kinds, legend = encode(grid, empty, wall)
        self._load(kinds, rules)
        self._legend, self._rules = legend, rules

    @classmethod
    def _blank(cls, legend: Legend, rules: Rules) -> Self:
        """A board that still needs its cells loaded."""
        board = cls.__new__(cls)
        board._legend, board._rules = legend, rules
        return board

    @classmethod
    def _from_kinds(cls, kinds: Kinds, legend: Legend, rules: Rules) -> Self:
        board = cls._blank(legend, rules)
        board._load(kinds, rules)
        return board

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def cells(self) -> Kinds:
        """A live, read-only view of the padded buffer: 0 empty, 1 to 254 kinds, 255 wall."""
        return np.asarray(memoryview(self))

    @property
    def _kinds(self) -> Kinds:
        return self.cells[1:-1, 1:-1]

    def __getitem__(self, cell: Cell) -> Any:
        return self._legend.label_at(self._kind_at(cell), self._cell(cell))

    def _has_tile(self, cell: Cell) -> bool:
        return self._kind_at(cell) not in (EMPTY, WALL)

    def to_array(self) -> NDArray[Any]:
        """A new unpadded array in the caller's own labels."""
        return self._legend.decode(self._kinds)

    def unpaired(self) -> dict[Any, list[Cell]]:
        """The cells of every kind that has an odd count, by label."""
        return {
            self._legend.label(kind): [(r, c) for r, c in np.argwhere(self._kinds == kind).tolist()]
            for kind in self._odd_kinds()
        }

    def _tile_labels(self) -> dict[int, Label]:
        """The label of each kind that is on the board."""
        return {k: self._legend.label(k) for k, count in enumerate(self._kind_counts()) if count}

    def _odd_kinds(self) -> list[int]:
        return [kind for kind, count in enumerate(self._kind_counts()) if count % 2]

    def shuffled(self, seed: int | None = None) -> Self:
        """A new board that can be cleared, with the same tiles on the same occupied cells."""
        seed = seed_or_random(seed)
        if odd := self._odd_kinds():
            label = self._legend.label(odd[0])
            raise BoardError(f"no shuffle can be cleared: {label!r} has an odd number of tiles")
        kinds = self._kinds.copy()
        occupied = (kinds != EMPTY) & (kinds != WALL)
        tiles = kinds[occupied]
        mend.shuffle(tiles, seed)
        kinds[occupied] = tiles
        return self._from_kinds(kinds, self._legend, self._rules)._mended(seed)

    def _mended(self, seed: int) -> Self:
        board = self._blank(self._legend, self._rules)
        if not mend.mend_into(board, self, seed):
            raise BoardError(
                "found no arrangement of these tiles that can be cleared: "
                "walls or the turn limit may leave some cell without a partner"
            )
        return board

    def copy(self) -> Self:
        """An independent board with the same position and history."""
        board = self._blank(self._legend, self._rules)
        board._load_copy(self)
        return board

    __copy__ = copy
    __iter__ = None  # or Python would try board[0], board[1] and so on

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        if self._rules != other._rules or self.shape != other.shape:
            return False
        kinds = self._kinds_as_in(other)
        return kinds is not None and np.array_equal(kinds, other._kinds)

    def _kinds_as_in(self, other: "Board") -> Kinds | None:
        """Our cells in the other board's kinds, or None if it lacks one of our labels."""
        theirs = {label: kind for kind, label in other._tile_labels().items()}
        translation = np.arange(256, dtype=np.uint8)
        for kind, label in self._tile_labels().items():
            if label not in theirs:
                return None
            translation[kind] = theirs[label]
        return translation[self._kinds]

    def __str__(self) -> str:
        return "\n".join(aligned_rows(self))

    def __repr__(self) -> str:
        return "<llk.Board {}x{}, {} tiles, {}>".format(*self.shape, self.remaining, self._rules)

    def _repr_svg_(self) -> str:
        return svg.draw(self)

    def _unplayed(self) -> tuple[Self, Moves]:
        """The board before any move, and the moves that lead from it to this one."""
        start = self.copy()
        return start, start._pop_all()

    def __reduce__(self) -> tuple[Any, ...]:
        start, moves = self._unplayed()
        labels = {"empty": self._legend.label(EMPTY), "wall": self._legend.walls}
        state = {"version": PICKLE_VERSION, "grid": start.to_array(), "rules": self._rules}
        return copyreg.__newobj__, (type(self),), state | labels | {"moves": moves}  # type: ignore[attr-defined]

    def __setstate__(self, state: dict[str, Any]) -> None:
        try:
            if type(state["version"]) is not int or state["version"] != PICKLE_VERSION:
                raise BoardError(f"its version is {state['version']!r}; upgrade llk to open it")
            grid, rules = state["grid"], state["rules"]
            Board.__init__(self, grid, rules, empty=state["empty"], wall=state["wall"])
            self._push_all(as_moves(state["moves"], self.remaining))
        except (LookupError, TypeError, ValueError) as error:
            raise BoardError(f"cannot unpickle this board: {error}") from None


def checked_board(board: Board) -> Board:
    if not isinstance(board, Board):
        raise TypeError(f"expected an llk.Board, not a {type(board).__name__}; use llk.Board(grid)")
    return board
