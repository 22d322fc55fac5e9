"""What the text of a cell means, and rows of such cells."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import count
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._board.board import Board
from .._board.labels import encode
from .._board.legend import Label
from .._board.position import MAX_KINDS, MAX_SIDE, check_shape
from .._board.rules import Rules
from .._support.errors import BoardError
from .decoding import Note

MAX_CELL_CHARACTERS = 256
MAX_SPELLINGS = 3 * MAX_SIDE  # a header, an index, and room to spare
NUMBER = re.compile(r"[-+]?(\d+(\.\d*|,0{1,2})?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)


class Token(NamedTuple):
    text: str
    number: Decimal | None  # its value, unless it is no number or is marked as a string


def token(text: str, *, is_string: bool = False) -> Token:
    plain = unicodedata.normalize("NFKC", text).replace("\N{MINUS SIGN}", "-")
    is_number = not is_string and NUMBER.fullmatch(plain) and not _has_odd_digits(text)
    return Token(text, Decimal(plain.replace(",", ".")) if is_number else None)


def _has_odd_digits(text: str) -> bool:
    """Such as ① and ², which are pictures to a player."""
    return any(c.isdigit() and not c.isdecimal() for c in text)


@dataclass(frozen=True)
class Marks:
    """The texts that mean empty and wall, where the user has named others than the usual."""

    empty: str | None = None
    walls: Sequence[str] | None = None

    def role(self, cell: Token) -> str:
        if not cell.text or _is_among(cell, [self.empty] if self.empty else []):
            return "empty"
        if _is_among(cell, self.walls or []):
            return "wall"
        if self.empty is None and _is_among(cell, ["0", ".", "．"]):
            return "empty"
        if self.walls is None and _is_among(cell, ["-1", "#", "＃"]):
            return "wall"
        return "tile"


def _is_among(cell: Token, texts: Sequence[str]) -> bool:
    return any(
        cell.text == text or (cell.number is not None and cell.number == token(text).number)
        for text in texts
    )


class Row(NamedTuple):
    line: int
    cells: NDArray[np.uint16]  # indices into the table's tokens


class Table:
    """Rows of cells. Each spelling is interpreted once, so a cell costs two bytes."""

    def __init__(
        self,
        rows: Iterable[tuple[int, Sequence[str]]],
        interpret: Callable[[str], Token],
        marks: Marks,
        *,
        typed: bool = False,  # the format tells numbers from strings, so they may be mixed
    ) -> None:
        self.marks, self.typed = marks, typed
        self.rows: list[Row] = []
        self.tokens: list[Token] = []
        index: defaultdict[str, int] = defaultdict(count().__next__)
        for line, texts in rows:
            if len(texts) > MAX_SIDE + 1:
                raise BoardError(f"line {line} has more than the limit of {MAX_SIDE:,} cells")
            cells = np.fromiter(map(index.__getitem__, texts), np.uint16, len(texts))
            if len(index) > MAX_SPELLINGS:
                raise BoardError(f"by line {line} there are more than {MAX_KINDS} kinds of tile")
            self.rows.append(Row(line, cells))
            for position in np.flatnonzero(cells >= len(self.tokens)).tolist():
                if cells[position] == len(self.tokens):
                    self.tokens.append(_interpreted(interpret, texts[position], line))
        self.roles = [marks.role(cell) for cell in self.tokens]

    def tiles_in(self, rows: Iterable[NDArray[np.uint16]]) -> Counter[Token]:
        """How often each tile occurs. Spellings of one number count together."""
        totals = np.zeros(len(self.tokens), np.int64)
        for cells in rows:
            totals += np.bincount(cells, minlength=len(totals))
        tiles: Counter[Token] = Counter()
        for i in np.flatnonzero(totals):
            if self.roles[i] == "tile":
                cell = self.tokens[i]
                tiles[cell if cell.number is None else Token("", cell.number)] += int(totals[i])
        return tiles

    def usual_width(self) -> int:
        """The most common length of a row; of equals, that of the later rows."""
        return Counter(len(row.cells) for row in reversed(self.rows)).most_common(1)[0][0]

    def check_rectangle(self) -> None:
        widths = Counter(len(row.cells) for row in self.rows)
        width = widths.most_common(1)[0][0]
        for line, cells in self.rows:
            if len(cells) != width:
                has = "1 cell" if len(cells) == 1 else f"{len(cells)} cells"
                others = "the others" if widths[width] == len(self.rows) - 1 else "most others"
                raise BoardError(f"line {line} has {has}; {others} have {width}")

    def to_board(self, rules: Rules, note: Note) -> Board:
        self.check_rectangle()
        check_shape(len(self.rows), len(self.rows[0].cells))
        cells = np.array([row.cells for row in self.rows])
        used = np.zeros(len(self.tokens), bool)
        for row in cells:
            used[row] = True
        labels, empty, walls = self._labels(np.flatnonzero(used).tolist(), note)
        kinds, legend = encode([labels], empty, walls)
        translation = np.zeros(len(self.tokens), np.uint8)
        translation[used] = kinds[0]
        return Board._from_kinds(translation[cells], legend, rules)

    def _place_of(self, index: int) -> str:
        line = next(row.line for row in self.rows if index in row.cells)
        return f"line {line}: {self.tokens[index].text!r}"

    def _labels(self, used: list[int], note: Note) -> tuple[list[Label], Label, tuple[Label, ...]]:
        """The label of each token used, and those that mean empty and wall."""
        tiles = [i for i in used if self.roles[i] == "tile"]
        if len(tiles) > 8 * MAX_KINDS:  # even allowing for several spellings of each
            raise BoardError(f"there are more than {MAX_KINDS} kinds of tile")
        words = [i for i in tiles if self.tokens[i].number is None]
        numeric, as_numbers = not words, self.typed or not words
        for i in tiles:
            if problem := _problem_with(self.tokens[i], as_numbers):
                raise BoardError(f"{self._place_of(i)} {problem}")
        if not as_numbers and 4 * len(words) <= len(tiles):
            note(f"{self._place_of(words[0])} is not a number, so all labels are read as strings")
        empty = _label(token(self.marks.empty or ("0" if numeric else ".")), as_numbers)
        wall = _label(token((self.marks.walls or ["-1" if numeric else "#"])[0]), as_numbers)
        special = {"empty": empty, "wall": wall}
        labels = [special.get(self.roles[i], _label(self.tokens[i], as_numbers)) for i in used]
        return labels, empty, (wall,) if any(self.roles[i] == "wall" for i in used) else ()


def _label(cell: Token, as_number: bool) -> Label:
    return int(cell.number) if as_number and cell.number is not None else cell.text


def _interpreted(interpret: Callable[[str], Token], text: str, line: int) -> Token:
    try:
        if len(text.strip()) > MAX_CELL_CHARACTERS:
            raise BoardError(f"a cell is longer than {MAX_CELL_CHARACTERS} characters")
        return interpret(text)
    except BoardError as error:
        raise BoardError(f"line {line}: {error}") from None


def _problem_with(tile: Token, as_number: bool) -> str | None:
    if tile.number is not None:
        whole = tile.number == tile.number.to_integral_value()
        return None if whole or not as_number else "is not a whole number"
    if tile.text in ("nan", "NaN", "inf", "-inf", "N/A", "#N/A", "NULL"):
        return "is a missing value: write 0 for an empty cell"
    if tile.text in ("...", "…"):
        return "stands for cells that were left out in printing"
    parts = re.split(r"[\s,;]+", tile.text)
    if len(parts) > 1 and all(NUMBER.fullmatch(part) or not part for part in parts):
        return "is not one whole number: use one kind of separator throughout"
    return None
