"""A board's cells as a file spells them. Every form of text is read into this one shape."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._board.position import MAX_KINDS, MAX_SIDE, check_shape
from .._support.errors import BoardError
from .cells import Marks, Spelling

MOST_SPELLINGS = 3 * MAX_SIDE  # room for the labels, a header and an index
CELLS_AT_ONCE = 1 << 18  # bounds temporary arrays


class _Numbering(dict[Any, int]):
    """Gives each new cell the next code."""

    def __missing__(self, cell: Any) -> int:
        if len(self) == MOST_SPELLINGS:
            raise BoardError(f"the grid has more than {MAX_KINDS} kinds of tile")
        self[cell] = len(self)
        return self[cell]


@dataclass(frozen=True)
class Transcript:
    codes: NDArray[np.uint16]  # for each cell, its place in `spellings`
    spellings: Sequence[Spelling]
    lines: Sequence[int]  # for each row, the line of the file that it is on
    marks: Marks
    is_list: bool = False  # where quotes tell strings from numbers
    is_foreign: bool = False  # in a form that llk does not write, such as source code
    separator: str = " "  # of a grid
    in_columns: bool = False  # of equal width, with spaces between them
    as_it_stands: str = ""  # the arguments that take these very cells as they are, if any do

    @classmethod
    def of(
        cls,
        rows: Iterable[Iterable[Any]],
        width: int,
        lines: Sequence[int],
        read_cell: Callable[[Any], Spelling],
        marks: Marks,
    ) -> Self:
        """Take in rows of this width, one for each of the lines."""
        check_shape(len(lines), width)
        numbering = _Numbering()
        cells = map(numbering.__getitem__, chain.from_iterable(rows))
        codes = np.fromiter(cells, np.uint16, len(lines) * width).reshape(-1, width)
        return cls(codes, [*map(read_cell, numbering)], lines, marks)

    @property
    def height(self) -> int:
        return len(self.codes)

    @property
    def width(self) -> int:
        return len(self.codes[0])

    def row(self, number: int) -> list[Spelling]:
        return [self.spellings[code] for code in self.codes[number].tolist()]

    def column(self, number: int) -> list[Spelling]:
        return [self.spellings[code] for code in self.codes[:, number].tolist()]

    def cropped(self, top: int = 0, bottom: int = 0, left: int = 0, right: int = 0) -> Self:
        """Drop so many cells from each side. No argument takes the rest as it stands."""
        rows, cols = slice(top, self.height - bottom), slice(left, self.width - right)
        return replace(self, codes=self.codes[rows, cols], lines=self.lines[rows], as_it_stands="")

    def bands(self) -> list[slice]:
        step = max(1, CELLS_AT_ONCE // self.width)
        return [slice(row, row + step) for row in range(0, self.height, step)]

    def where(self, test: Callable[[Spelling], bool]) -> NDArray[np.bool_]:
        return np.array([*map(test, self.spellings)])[self.codes]

    def line_of(self, cell: Spelling) -> int:
        return self.lines[int(self.where(lambda other: other == cell).argmax()) // self.width]

    @cached_property
    def counts(self) -> dict[Spelling, int]:
        """How many cells have each spelling that is there."""
        counts: dict[Spelling, int] = {}
        by_code = np.zeros(len(self.spellings), int)
        for band in self.bands():
            by_code += np.bincount(self.codes[band].ravel(), minlength=len(by_code))
        for cell, count in zip(self.spellings, by_code.tolist(), strict=True):
            if count:
                counts[cell] = counts.get(cell, 0) + count
        return counts

    @cached_property
    def tiles(self) -> list[Spelling]:
        return [*filter(self.marks.is_tile, self.counts)]

    @cached_property
    def words(self) -> list[Spelling]:
        """The tiles that are not numbers."""
        return [tile for tile in self.tiles if isinstance(tile.value, str)]

    @cached_property
    def sorts(self) -> dict[frozenset[str], set[int]]:
        """The sorts of tile that there are, each with the lengths that its tiles have."""
        sorts: dict[frozenset[str], set[int]] = {}
        for tile in self.tiles:
            sorts.setdefault(tile.sort, set()).add(len(tile.text))
        return sorts

    @cached_property
    def tiles_of_kind(self) -> Counter[object]:
        kinds: Counter[object] = Counter()
        for tile in self.tiles:
            kinds[self.marks.kind(tile)] += self.counts[tile]
        return kinds

    @property
    def odd_kinds(self) -> list[object]:
        return [kind for kind, count in self.tiles_of_kind.items() if count % 2]

    @property
    def pairs_up(self) -> bool:
        return not self.odd_kinds

    def has(self, text: str) -> bool:
        return Spelling(text, text) in self.counts

    @property
    def speaks_for_itself(self) -> bool:
        """Whether a dot shows what is empty, and all else pairs up as tiles do."""
        return not self.is_foreign and self.has(".") and self.pairs_up
