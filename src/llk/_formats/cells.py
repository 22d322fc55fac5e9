"""What one cell spells: a number or a string, and a tile, a wall or nothing."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import NamedTuple
from unicodedata import category, normalize

from .._board.legend import EMPTY_SPELLINGS, WALL_SPELLINGS, Groups
from .._board.naming import LONGEST_LABEL

# The comma is a decimal one, as in 7,00.
NUMBER = re.compile(r"[-+]?(\d+(\.\d*|,0{1,2})?|\.\d+)([eE][-+]?\d{1,3})?", re.ASCII)
INVISIBLE = re.compile("[\u200b\u2060\ufe00-\ufe0f\ufeff]")
EMPHASIS = re.compile(r"(\*\*|`)([^*`]+)\1")  # of Markdown
FULL_WIDTH_MARKS = {"．": ".", "＃": "#"}
FORMULA_SIGNS = ("=", "+", "-", "−", "@")
# An apostrophe after a semicolon. No label in CSV has a no-break space, so it tells ours apart.
GUARDED_SEMICOLON = ";\N{NO-BREAK SPACE}'"

CellValue = int | float | str


class Spelling(NamedTuple):
    """A cell's text and its value. Spellings that look alike, or give one number, share a value."""

    text: str
    value: CellValue
    is_marked: bool = False  # as a label, by a spreadsheet's apostrophe

    @property
    def is_number(self) -> bool:
        return not isinstance(self.value, str)

    @property
    def sort(self) -> frozenset[str]:
        """Its classes of character. "cat" is of the sort of "horse", but not of "Cat" or "c4"."""
        return frozenset(map(category, self.text[:LONGEST_LABEL]))


def read_string(text: str) -> Spelling:
    """Read a cell that is marked as a string, even if it looks like a number."""
    return Spelling(text, FULL_WIDTH_MARKS.get(text) or as_seen(text[: 2 * LONGEST_LABEL]))


def as_seen(text: str) -> str:
    """Give one text for all that look the same, such as the two spellings of an accent."""
    return text if text.isascii() else normalize("NFC", INVISIBLE.sub("", text) or text)


def read_word(text: str) -> Spelling:
    """Read a cell that has no syntax of its own."""
    if len(text) > LONGEST_LABEL:
        return read_string(text)
    plain = normalize("NFKC", INVISIBLE.sub("", text)).replace("\N{MINUS SIGN}", "-")
    is_picture = any(c.isdigit() and not c.isdecimal() for c in text)  # to a player, as ① is
    if is_picture or not NUMBER.fullmatch(plain):
        return read_string(text)
    number = Decimal(plain.replace(",", "."))
    return Spelling(text, int(number) if number == int(number) else float(number))


def read_field(text: str) -> Spelling:
    """Read a cell of a spreadsheet, without what `as_field` adds to keep it text."""
    text = text.strip().replace(GUARDED_SEMICOLON, ";")
    if text.startswith("'") and _needs_apostrophe(text[1:]):
        return read_string(text[1:])._replace(is_marked=True)
    return read_word(text)


def as_field(text: str) -> str:
    """Spell a string so that no spreadsheet takes it for a formula, a number or a date."""
    # One that splits at semicolons starts a cell after each, even between quotes.
    text = re.sub(r";(?![^\W\d_])", GUARDED_SEMICOLON, text)
    return "'" + text if _needs_apostrophe(text) else text


def _needs_apostrophe(text: str) -> bool:
    first = text[:1]  # in East Asian locales, full-width signs start formulas too
    return first.isdecimal() or first == "'" or normalize("NFKC", first) in FORMULA_SIGNS


def read_table_cell(text: str) -> Spelling:
    """Read a cell between bars, which Markdown may have made bold."""
    emphasised = EMPHASIS.fullmatch(text.strip())
    return read_field(emphasised[2] if emphasised else text)


def read_item(item: CellValue | None) -> Spelling:
    """Read an item of a list. A null is a blank cell, and true and false are 1 and 0."""
    if item is None or isinstance(item, str):
        return read_string(item or "")
    return read_word(str(int(item) if isinstance(item, bool) else item))


def as_texts(groups: Groups) -> list[list[str]]:
    return [[str(label) for label in group] for group in groups]


def _values(texts: Iterable[str]) -> set[CellValue]:
    """The values that the texts name. "7" names both the number and the string."""
    return {read(text).value for text in texts for read in (read_word, read_string)}


USUAL_EMPTIES = _values(map(str, EMPTY_SPELLINGS))
USUAL_WALLS = _values(map(str, WALL_SPELLINGS))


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
        named_empties, named_walls = _values([] if empty is None else [empty]), _values(walls or ())
        self._empties = {""} | (named_empties or USUAL_EMPTIES - named_walls)
        self._walls = USUAL_WALLS - named_empties if walls is None else named_walls
        self._group_of = {value: n for n, group in enumerate(groups) for value in _values(group)}
        self._named = {*named_empties, *named_walls, *self._group_of}

    def is_empty(self, cell: Spelling) -> bool:
        return cell.value in self._empties

    def is_wall(self, cell: Spelling) -> bool:
        return cell.value in self._walls

    def is_tile(self, cell: Spelling) -> bool:
        return cell.value not in self._empties and cell.value not in self._walls

    def is_named(self, cell: Spelling) -> bool:
        return cell.value in self._named

    def kind(self, cell: Spelling) -> object:
        """Return a key that is equal for tiles that link with each other."""
        return ("group", self._group_of[cell.value]) if cell.value in self._group_of else cell.value
