"""A board's cells as a file spells them. Every form of text is read into this one shape."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from .._board.position import MAX_KINDS, MAX_SIDE, check_shape
from .._support.errors import BoardError
from .cells import Marks, Spelling
from .options import how_to_drop

MOST_SPELLINGS = 3 * MAX_SIDE  # room for the labels, a header and an index
KEEP_BY_HAND = "save the rows alone, with commas, below the line '# llk-board 2'"


class _Numbering(dict[Any, int]):
    """Gives each new cell the next code."""

    def __missing__(self, cell: Any) -> int:
        if len(self) == MOST_SPELLINGS:
            raise BoardError(f"the grid has more than {MAX_KINDS} kinds of tile")
        return self.setdefault(cell, len(self))


@dataclass(frozen=True)
class Transcript:
    codes: NDArray[np.uint16]  # for each cell, its place in `spellings`
    spellings: Sequence[Spelling]
    lines: Sequence[int]  # for each row, the line of the file that it is on
    marks: Marks
    separator: str | None = None  # a list has none: its quotes tell strings from numbers
    is_foreign: bool = False  # in a form that llk does not write, such as source code
    how_to_keep: str = KEEP_BY_HAND  # advice that has these very cells taken as they stand

    @classmethod
    def of(
        cls,
        rows: Iterable[Iterable[Any]],
        lines: Sequence[int],
        read_cell: Callable[[Any], Spelling],
        marks: Marks,
        separator: str | None = None,
    ) -> Self:
        """Take in a row for each of the lines. They must be equally long."""
        code_of, coded = _Numbering(), []
        for row in rows:
            coded.append(np.fromiter(map(code_of.__getitem__, row), np.uint16))
            check_shape(len(coded), max(1, len(coded[-1])))
        width = Counter(map(len, coded)).most_common(1)[0][0]
        for line, codes in zip(lines, coded, strict=True):
            if len(codes) != width:
                is_above = separator is not None and line == lines[0]
                raise ragged(line, len(codes), width, is_above=is_above)
        check_shape(len(coded), width)
        return cls(np.array(coded), [*map(read_cell, code_of)], lines, marks, separator)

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
        codes, lines = self.codes[rows, cols], self.lines[rows]
        return replace(self, codes=codes, lines=lines, how_to_keep=KEEP_BY_HAND)

    def where(self, test: Callable[[Spelling], bool]) -> NDArray[np.bool_]:
        return np.array([*map(test, self.spellings)])[self.codes]

    def line_of(self, cell: Spelling) -> int:
        return self.lines[int(self.where(lambda other: other == cell).argmax()) // self.width]

    def has(self, text: str) -> bool:
        return Spelling(text, text) in self.counts

    @cached_property
    def counts(self) -> Counter[Spelling]:
        """How many cells have each spelling that is there."""
        by_code = sum(np.bincount(row, minlength=len(self.spellings)) for row in self.codes)
        counts: Counter[Spelling] = Counter()
        for cell, count in zip(self.spellings, np.ravel(by_code).tolist(), strict=True):
            counts[cell] += count
        return +counts

    @cached_property
    def tiles(self) -> list[Spelling]:
        return [*filter(self.marks.is_tile, self.counts)]

    @cached_property
    def words(self) -> list[Spelling]:
        """The tiles that are not numbers."""
        return [tile for tile in self.tiles if not tile.is_number]

    @cached_property
    def sorts(self) -> set[frozenset[str]]:
        return {tile.sort for tile in self.tiles}

    @cached_property
    def unpaired(self) -> list[Spelling]:
        """The tiles of which, with all that they link with, there is an odd number."""
        kinds: Counter[object] = Counter()
        for tile in self.tiles:
            kinds[self.marks.kind(tile)] += self.counts[tile]
        return [tile for tile in self.tiles if kinds[self.marks.kind(tile)] % 2]

    @property
    def speaks_for_itself(self) -> bool:
        """Whether a dot shows what is empty, and all else pairs up as tiles do."""
        return not self.is_foreign and self.has(".") and not self.unpaired


def ragged(line: int, cells: int, width: int, *, is_above: bool) -> BoardError:
    cause = f"line {line} has {cells} {'cell' if cells == 1 else 'cells'}; the others have {width}"
    return BoardError(f"{cause}. If it is no row, {how_to_drop(line, is_above=is_above)}")
