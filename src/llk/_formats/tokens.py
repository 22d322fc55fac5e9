"""What the text of one cell spells: a number or a string, and a tile, a wall or nothing."""

import ast
import json
import re
import warnings
from collections.abc import Iterable, Sequence
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple
from unicodedata import normalize

from .._board.naming import LONGEST_LABEL

USUAL_EMPTIES = ("0", ".", "．")
USUAL_WALLS = ("-1", "#", "＃")

# The comma is a decimal one, as in 7,00.
NUMBER = re.compile(r"[-+]?(\d+(\.\d*|,0{1,2})?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
INVISIBLE = re.compile("[\u200b\u2060\ufe00-\ufe0f\ufeff]")
FORMULA_START = re.compile(r"[-−=+@'\d]")
# An apostrophe after a semicolon. No label in CSV has a no-break space, so it tells ours apart.
GUARDED_SEMICOLON = ";\N{NO-BREAK SPACE}'"
EMPHASIS = re.compile(r"(\*\*|`)([^*`]+)\1")

CONVERSION = re.compile(r"[\w.]+\((.*)\)")  # such as np.int64(7)
TYPE_SUFFIX = re.compile(r"([-\d.]+)[uUlLf]+")  # such as 7u
HEXADECIMAL = re.compile(r"0[xX][\da-fA-F]{1,32}")
NAME_OR_NUMBER = re.compile(r"""[^\s'"]+""")
CONSTANTS = {
    **dict.fromkeys(["null", "None", "nil", "NULL", "nullptr", "undefined"], ""),
    **dict.fromkeys(["true", "True", "TRUE", "np.True_"], "1"),
    **dict.fromkeys(["false", "False", "FALSE", "np.False_"], "0"),
}
LONGEST_ESCAPE = len(r"\ud83c\udf4e")  # of one character


class Token(NamedTuple):
    """A cell's text and its value. Spellings that look alike, or give one number, share a value."""

    text: str
    value: Decimal | str
    is_valid: bool = True

    @property
    def is_number(self) -> bool:
        return isinstance(self.value, Decimal)

    @property
    def shape(self) -> str:
        """The sorts of character in it. "cat" has the shape of "horse", but not of "Cat" or "c"."""
        if self.is_number:
            return "number"
        text = str(self.value)
        sorts = " ".join(sort for sort, _ in groupby(map(_sort_of, text)))
        return sorts if len(text) > 1 else f"one {sorts}"


def _sort_of(character: str) -> str:
    if character.isdigit():
        return "digit"
    if character.isalpha():
        return "capital" if character.isupper() else "small" if character.islower() else "letter"
    return "symbol"


def read_word(text: str) -> Token:
    """Read a cell that has no syntax of its own."""
    start = text[:LONGEST_LABEL]
    plain = normalize("NFKC", start).replace("\N{MINUS SIGN}", "-")
    is_picture = any(c.isdigit() and not c.isdecimal() for c in start)  # to a player, as ① is
    if NUMBER.fullmatch(plain) and not is_picture:
        return Token(text, Decimal(plain.replace(",", ".")))
    return read_string(text)


def read_string(text: str) -> Token:
    """Read a cell that is marked as a string, even if it looks like a number."""
    start = text[:LONGEST_LABEL]
    return Token(text, normalize("NFC", INVISIBLE.sub("", start) or start))


def needs_apostrophe(text: str) -> bool:
    """Whether a spreadsheet would take the text for a formula, a number or a date."""
    first = text[:1]
    return bool(FORMULA_START.match(first) or _is_wide_sign(first))


def _is_wide_sign(character: str) -> bool:
    """Spreadsheets in East Asian locales take ＝, ＋, － and ＠ for their narrow forms."""
    return normalize("NFKC", character) in ("=", "+", "-", "−", "@")


def read_field(text: str) -> Token:
    """Read a cell of a spreadsheet, in which an apostrophe marks a string."""
    text = text.replace(GUARDED_SEMICOLON, ";")
    if text.startswith("'") and needs_apostrophe(text[1:]):
        return read_string(text[1:])
    return read_word(text)


def read_table_cell(text: str) -> Token:
    """Read a cell between bars, which Markdown may have made bold."""
    emphasised = EMPHASIS.fullmatch(text)
    return read_field(emphasised[2] if emphasised else text)


def read_literal(text: str) -> Token:
    """Read an item of a list in JSON or in source code. A null is a blank cell."""
    if len(text) > LONGEST_ESCAPE * (LONGEST_LABEL + 2):
        return read_string(text)  # it will be refused for its length
    if inner := CONVERSION.fullmatch(text) or TYPE_SUFFIX.fullmatch(text):
        text = inner[1]
    if text in CONSTANTS:
        return read_word(CONSTANTS[text])
    if HEXADECIMAL.fullmatch(text):
        return Token(text, Decimal(int(text, 16)))
    if NAME_OR_NUMBER.fullmatch(text):
        return read_word(text)
    value = unquoted(text)
    return Token(text, repr(text), is_valid=False) if value is None else read_string(value)


def unquoted(text: str) -> str | None:
    """Return the string that a literal of JSON or of Python spells, or None if it is not one."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about unknown escapes
            value = json.loads(text) if text.startswith('"') else ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        return None
    return value if isinstance(value, str) else None


class Marks:
    """The labels that mean empty and wall, and those that link with each other.

    The user names them as texts. `empty` and `walls` are None where the usual ones hold.
    """

    def __init__(
        self,
        empty: str | None = None,
        walls: Sequence[str] | None = None,
        groups: Sequence[Sequence[str]] = (),
    ) -> None:
        self.empty, self.walls, self.groups = empty, walls, groups
        # A usual label gives way to a named one.
        named_empties, named_walls = _keys([] if empty is None else [empty]), _keys(walls or ())
        self._empties = {""} | (named_empties or _keys(USUAL_EMPTIES) - named_walls)
        self._walls = _keys(USUAL_WALLS) - named_empties if walls is None else named_walls
        self._group_of = {key: n for n, group in enumerate(groups) for key in _keys(group)}

    @property
    def are_usual(self) -> bool:
        return self.empty is None and self.walls is None

    def is_empty(self, token: Token) -> bool:
        return token.value in self._empties

    def is_wall(self, token: Token) -> bool:
        return token.value in self._walls

    def is_tile(self, token: Token) -> bool:
        return not (self.is_empty(token) or self.is_wall(token))

    def is_grouped(self, token: Token) -> bool:
        return token.value in self._group_of

    def kind(self, token: Token) -> object:
        """Return a key that is equal for tiles that link with each other."""
        return ("group", self._group_of[token.value]) if self.is_grouped(token) else token.value


def _keys(texts: Iterable[str]) -> set[Decimal | str]:
    """The values that the texts name. "7" names both the number and the string."""
    return {read(text).value for text in texts for read in (read_word, read_string)}
