"""Brackets in JSON, in source code and in prose: a tokenizer, and a parser that nests them.

    brackets := PLAIN_PAIR | OPEN (VALUES | brackets)* CLOSE

One VALUES token is a whole stretch of numbers, names, strings and commas, so that a row of any
length is a few tokens. A row with no strings or comments is a single PLAIN_PAIR. Comments are
dropped. Neither step refuses anything, because a bracket may turn out to be a title's or a tile.
`lists` decides what the brackets hold.
"""

import enum
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from .decoding import MAX_LINES
from .table import MOST_CELLS_IN_A_ROW

OPENERS, CLOSERS = "[({", "])}"
MOST_DEPTH = 50
MOST_PAIRS = MAX_LINES  # of brackets, in one text

OPENER = re.compile(r"[\[({]")
# A quote after a backslash begins no string, and nor does the apostrophe of "it's".
DOUBLE_QUOTED = r'"(?<!\\")[^"\\\n]*(?:\\.[^"\\\n]*)*"'
SINGLE_QUOTED = r"'(?<!\\')(?<!\w\w')[^'\\\n]*(?:\\.[^'\\\n]*)*'"
STRING = f"{DOUBLE_QUOTED}|{SINGLE_QUOTED}"
PLAIN_PAIR = re.compile(r"""[\[({][^\[\](){}"'#/]*[\])}]""")
ARGUMENT = r"(?<=\w)\([^(),\[\]\n]*\)"  # np.int64(7) is one value
# A match keeps a record of each repeat, so the repeats are bounded.
VALUES = re.compile(rf"""(?:[^\[\](){{}}"'#/-]+|-(?!-)|{STRING}|{ARGUMENT}|["']){{1,1000}}""")
VALUES_WITH_SIGNS = re.compile(rf"""(?:[^\[\](){{}}"'\n]+|{STRING}|{ARGUMENT}|["']){{1,1000}}""")

BLOCK_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
AFTER_BRACKET = re.compile(r"[\s,;]*(?:(?://|#|--).*)?")
# Inside a row, a # that a comma or the row's end follows is a wall.
COMMENT_IN_ROW = re.compile(r"(?://|#|--)(?!,)[^\n\[\](){}]*(?:[\[({].*|(?=\n))")

CELL = re.compile(rf"(?:[\w.]+\()?(?:{STRING})\)?|[^\s,]+|(?<=,)\s*(?=,)")


class Kind(enum.Enum):
    PLAIN_PAIR = enum.auto()
    OPEN = enum.auto()
    CLOSE = enum.auto()
    VALUES = enum.auto()


class Piece(NamedTuple):
    """A token, as its place in the text."""

    kind: Kind
    start: int
    end: int


@dataclass(slots=True)
class Brackets:
    """A pair of brackets. `spans` are the places of the values that are directly inside it."""

    text: str = field(repr=False)
    start: int
    end: int
    is_closed: bool = False
    spans: list[tuple[int, int]] = field(default_factory=list)
    children: list["Brackets"] = field(default_factory=list)

    @property
    def opener(self) -> str:
        return self.text[self.start]

    @property
    def values(self) -> str:
        return "".join([self.text[start:end] for start, end in self.spans])


def tokenize(text: str, place: int) -> Iterator[Piece]:
    """Yield the tokens from `place` on."""
    while place < len(text):
        if pair := _plain_pair(text, place):
            yield Piece(Kind.PLAIN_PAIR, *pair.span())
            place = _past_row(text, pair.end())
        elif text[place] in OPENERS:
            yield Piece(Kind.OPEN, place, place + 1)
            place += 1
        elif text[place] in CLOSERS:
            yield Piece(Kind.CLOSE, place, place + 1)
            place = _past_row(text, place + 1)
        elif comment := BLOCK_COMMENT.match(text, place) or COMMENT_IN_ROW.match(text, place):
            place = comment.end()
        else:
            # The second pattern takes over at a sign that turned out to begin no comment.
            values = VALUES.match(text, place) or VALUES_WITH_SIGNS.match(text, place)
            assert values  # between them, they take any character but a bracket
            yield Piece(Kind.VALUES, *values.span())
            place = values.end()


def _plain_pair(text: str, place: int) -> re.Match[str] | None:
    pair = PLAIN_PAIR.match(text, place)
    return pair if pair and text.find("--", *pair.span()) < 0 else None  # that may be a comment


def _past_row(text: str, place: int) -> int:
    """Pass over the commas and the comment after a closing bracket."""
    after = AFTER_BRACKET.match(text, place)
    return after.end() if after else place


class Parser:
    """This finds the outermost brackets of a text, until it has met more than any board needs."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._pairs_left = MOST_PAIRS

    def outermost(self) -> Iterator[Brackets]:
        place = 0
        while self._pairs_left > 0 and (opener := OPENER.search(self._text, place)):
            pieces = tokenize(self._text, opener.start())
            brackets = self._brackets(next(pieces), pieces, depth=1)
            yield brackets
            place = brackets.end

    def _brackets(self, first: Piece, pieces: Iterator[Piece], depth: int) -> Brackets:
        """Parse from an opening bracket to its closing one, if there is one."""
        brackets = Brackets(self._text, first.start, first.end)
        self._pairs_left = self._pairs_left - 1 if depth < MOST_DEPTH else 0
        if first.kind is Kind.PLAIN_PAIR:
            brackets.is_closed, brackets.spans = True, [(first.start + 1, first.end - 1)]
            return brackets
        while self._pairs_left > 0 and (piece := next(pieces, None)):
            if piece.kind is Kind.CLOSE:
                brackets.is_closed, brackets.end = True, piece.end
                return brackets
            if piece.kind is Kind.VALUES:
                brackets.spans.append((piece.start, piece.end))
            else:
                brackets.children.append(self._brackets(piece, pieces, depth + 1))
        brackets.end = len(self._text)
        return brackets


def split_values(values: str) -> list[str]:
    """Split what a row's brackets hold at its commas, or at its spaces if it has none."""
    if "'" in values or '"' in values:
        return [cell[0] for cell in islice(CELL.finditer(values), MOST_CELLS_IN_A_ROW + 1)]
    values = values.rstrip().removesuffix(",")
    return values.split("," if "," in values else None, MOST_CELLS_IN_A_ROW)
