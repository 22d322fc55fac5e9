"""What the text of a cell means, and rows of such cells."""

import re
import struct
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

from .._board.legend import EMPTY_SPELLINGS, WALL_SPELLINGS, Label
from .._board.position import MAX_KINDS, MAX_SIDE
from .._support.errors import BoardError

Cells = NDArray[np.uint16]  # indices into a table's tokens
Mask = NDArray[np.bool_]  # something about each token
Row = tuple[int, Cells]  # with its line

MAX_CHARACTERS = 256  # in a cell
MAX_SPELLINGS = 5 * MAX_SIDE // 2  # a header, an index, and room to spare
NUMBER = re.compile(r"[-+]?(\d+(\.\d*|,0{1,2})?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
INVISIBLE = re.compile("[\u200b\u2060\ufe00-\ufe0f\ufeff]")
PLACEHOLDER = re.compile(
    r"(?i)([-_.*?~·–—□⬜空])\1*|0x0+|null|none|nil|n/?a|nan|empty|[\[(](\W?|0+|-1)[\])]"
)


class Token(NamedTuple):
    text: str
    value: Decimal | str  # its number, or else what spellings that look alike have in common

    def label(self, as_number: bool) -> Label:
        return int(self.value) if as_number and isinstance(self.value, Decimal) else self.text


def token(text: str, *, is_string: bool = False) -> Token:
    plain = normalize("NFKC", short := text[:MAX_CHARACTERS]).replace("\N{MINUS SIGN}", "-")
    is_picture = any(c.isdigit() and not c.isdecimal() for c in short)  # to a player, as ① is
    if NUMBER.fullmatch(plain) and not (is_string or is_picture):
        return Token(text, Decimal(plain.replace(",", ".")))
    return Token(text, normalize("NFC", INVISIBLE.sub("", short) or short))


class Marks(NamedTuple):
    """The texts that the user has named to mean empty and wall, or to link with each other."""

    empty: str | None = None
    walls: Sequence[str] | None = None
    groups: Sequence[Sequence[str]] = ()


class Table:
    """Rows of cells by line. Each spelling is interpreted once, so a cell costs two bytes."""

    def __init__(
        self, rows: Iterable[tuple[int, list[str]]], interpret: Callable[[str], Token], marks: Marks
    ) -> None:
        self.rows: list[Row] = []
        index: defaultdict[str, int] = defaultdict(lambda: len(index))
        for line, texts in rows:
            if len(texts) > MAX_SIDE + 1:
                raise BoardError(f"line {line} has more than the limit of {MAX_SIDE:,} cells")
            packed = struct.pack(f"{len(texts)}H", *map(index.__getitem__, texts))  # the quickest
            self.rows.append((line, np.frombuffer(packed, np.uint16)))
            if len(index) > MAX_SPELLINGS:
                raise BoardError(f"by line {line} there are more than {MAX_KINDS} kinds of tile")
        self.tokens = [interpret(text.strip()) for text in index]
        first: dict[object, int] = {}  # of equal tokens, as from "a" and " a"; then of equal values
        firsts = np.array([first.setdefault(t, i) for i, t in enumerate(self.tokens)], np.uint16)
        self.kinds = [first.setdefault(cell.value, i) for i, cell in enumerate(self.tokens)]
        self.rows = [(line, firsts.take(cells)) for line, cells in self.rows]
        empties = [*EMPTY_SPELLINGS, "．"] if marks.empty is None else ["", marks.empty]
        self.is_empty = self._among(empties) & ~self._among(marks.walls or ())
        walls = [*WALL_SPELLINGS, "＃"] if marks.walls is None else marks.walls
        self.is_tile = ~(self.is_empty | self._among(walls))
        self.is_word = self.is_tile & self.where(lambda cell: isinstance(cell.value, str))
        self.is_long = self.is_word & self.where(lambda cell: len(cell.text) > 1)
        self.is_placeholder = self.where(lambda cell: PLACEHOLDER.fullmatch(cell.text))

    def where(self, test: Callable[[Token], object]) -> Mask:
        return np.array([bool(test(cell)) for cell in self.tokens], bool)

    def _among(self, labels: Iterable[object]) -> Mask:
        return self.where({key for label in labels for key in token(str(label))}.intersection)

    def counts(self, cells: Cells) -> NDArray[np.intp]:
        """How often each token occurs. In pieces, since bincount widens what it is given."""
        pieces = np.array_split(cells, 1 + (cells.size >> 20))
        return np.array(sum(np.bincount(p.ravel(), minlength=len(self.tokens)) for p in pieces))

    def pairs_up(self, cells: Cells) -> bool:
        return not (np.bincount(self.kinds, self.counts(cells) * self.is_tile) % 2).any()
