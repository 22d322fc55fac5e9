"""Rows of cells, stored so that each spelling is read once and a cell costs two bytes."""

import struct
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._board.position import MAX_CELLS, MAX_KINDS, MAX_SIDE, check_shape
from .._support.errors import BoardError
from .tokens import Token

Codes = NDArray[np.uint16]  # each is the place of a cell's token in a list

MOST_MARGIN = 20  # rows or columns round the largest board, such as titles, an index or a border
MOST_CELLS_IN_A_ROW = MAX_SIDE + MOST_MARGIN
MOST_SPELLINGS = 5 * MAX_SIDE // 2  # enough for a header, an index and the tiles
CELLS_AT_ONCE = 1 << 20  # this bounds the arrays that NumPy widens codes into


class Row(NamedTuple):
    line: int
    codes: Codes


class Coder:
    """This gives each spelling a code, and reads it as a token when it is first met."""

    def __init__(self, read_cell: Callable[[str], Token]) -> None:
        self.tokens: list[Token] = []
        self._read_cell = read_cell
        self._codes: defaultdict[str, int] = defaultdict(lambda: len(self._codes))

    def row(self, line: int, cells: Sequence[str]) -> Row:
        if len(cells) > MOST_CELLS_IN_A_ROW:
            raise BoardError(f"line {line} has more than the limit of {MAX_SIDE:,} cells")
        packed = struct.pack(f"{len(cells)}H", *map(self._codes.__getitem__, cells))
        if len(self._codes) > MOST_SPELLINGS:
            raise BoardError(f"by line {line} there are more than {MAX_KINDS} kinds of tile")
        if (new := len(self._codes) - len(self.tokens)) > 0:
            newest_first = reversed(self._codes)
            texts = [next(newest_first) for _ in range(new)]
            self.tokens += [self._read_cell(text.strip()) for text in reversed(texts)]
        return Row(line, np.frombuffer(packed, np.uint16))


def check_size(rows: int, cols: int) -> None:
    """Refuse at once, before its cells are read, what no margins could bring within the limits."""
    least_rows, least_cols = max(rows - MOST_MARGIN, 1), max(cols - MOST_MARGIN, 1)
    if max(least_rows, least_cols) > MAX_SIDE or least_rows * least_cols > MAX_CELLS:
        check_shape(rows, cols)


def ragged(line: int, cells: int, width: int, advice: str = "") -> BoardError:
    has = "1 cell" if cells == 1 else f"{cells} cells"
    return BoardError(f"line {line} has {has}; the others have {width}{advice}")


@dataclass(frozen=True, eq=False)
class Table:
    """A rectangle of tokens, with the line that each row came from."""

    lines: Sequence[int]
    codes: Codes
    tokens: Sequence[Token]

    @classmethod
    def of_rows(cls, rows: Sequence[Row], tokens: Sequence[Token]) -> "Table":
        """Stack the rows, which must be equally long."""
        if not rows:
            raise BoardError("there is no board in it")
        ((width, _),) = Counter(len(row.codes) for row in rows).most_common(1)
        for row in rows:
            if len(row.codes) != width:
                raise ragged(row.line, len(row.codes), width)
        return cls([row.line for row in rows], np.array([row.codes for row in rows]), tokens)

    @classmethod
    def of_texts(
        cls, rows: Iterable[tuple[int, Sequence[str]]], read_cell: Callable[[str], Token]
    ) -> "Table":
        """Read rows that each come with their line."""
        coder = Coder(read_cell)
        return cls.of_rows([coder.row(line, cells) for line, cells in rows], coder.tokens)

    @property
    def height(self) -> int:
        return len(self.lines)

    @property
    def width(self) -> int:
        return int(self.codes.shape[1])

    def row(self, place: int) -> list[Token]:
        return [self.tokens[code] for code in self.codes[place].tolist()]

    def column(self, place: int) -> list[Token]:
        return [self.tokens[code] for code in self.codes[:, place].tolist()]

    def cropped(self, top: int = 0, bottom: int = 0, left: int = 0, right: int = 0) -> "Table":
        """Return the table without so many rows or columns at each edge."""
        if not (top or bottom or left or right):
            return self
        rows = slice(top, max(self.height - bottom, 0))
        cols = slice(left, max(self.width - right, 0))
        return replace(self, lines=self.lines[rows], codes=self.codes[rows, cols])

    def without_edges_of(self, token: Token) -> "Table":
        """Crop the rows and columns at the edges that hold only this token. Some cell must not."""
        is_other = np.array([other != token for other in self.tokens])
        rows, cols = np.zeros(self.height, bool), np.zeros(self.width, bool)
        for band in self.bands():
            others = is_other.take(self.codes[band])
            rows[band] = others.any(axis=1)
            cols |= others.any(axis=0)
        top, bottom, left, right = (int(x.argmax()) for x in (rows, rows[::-1], cols, cols[::-1]))
        return self.cropped(top, bottom, left, right)

    def bands(self) -> list[slice]:
        """Cut the rows into bands of a size that NumPy can work on in little memory."""
        step = max(CELLS_AT_ONCE // max(self.width, 1), 1)
        return [slice(top, top + step) for top in range(0, self.height, step)]

    @cached_property
    def counts(self) -> Counter[Token]:
        """How often each token occurs, in the order in which the file first spelled them."""
        totals = np.zeros(len(self.tokens), np.intp)
        for band in self.bands():
            totals += np.bincount(self.codes[band].ravel(), minlength=len(totals))
        counts: Counter[Token] = Counter()
        for code in np.flatnonzero(totals).tolist():
            counts[self.tokens[code]] += int(totals[code])
        return counts

    @property
    def has_dot(self) -> bool:
        """A file with a dot has said what is empty, so its other odd labels are tiles."""
        return any(token.text == "." for token in self.counts)

    def rows_with(self, tokens: Iterable[Token]) -> list[int]:
        """Return the places of the rows that hold any of these tokens."""
        wanted = set(tokens)
        if not wanted:
            return []
        is_wanted = np.array([token in wanted for token in self.tokens])
        return [place for place, row in enumerate(self.codes) if is_wanted[row].any()]

    def line_of(self, token: Token) -> int:
        return self.lines[self.rows_with([token])[0]]
