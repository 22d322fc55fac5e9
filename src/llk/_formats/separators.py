"""The ways in which a line is split into cells, and which of them a line calls for."""

import csv
import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from .._support.text import graphemes
from .brackets import Parser, split_values
from .table import MOST_CELLS_IN_A_ROW
from .tokens import Token, read_field, read_literal, read_table_cell, read_word

LONGEST_CHARACTER = 16  # code points, as in the emoji of a family
LONGEST_ENDING = 200  # characters that are enough to tell a row's end by
SIGNS_TO_PARSE = (*"[](){}\"'#/", "--")  # of brackets, strings and comments
STAND_IN = "\0"  # no text holds it, and the csv module takes separators of one character only
WIDE_MARKS = {",": "，", ";": "；"}
NARROW_MARKS = {wide: narrow for narrow, wide in WIDE_MARKS.items()}

BAR = re.compile(r"[|│┃║｜]")
FRAME = re.compile(r"\A[|│┃║｜]|[|│┃║｜]\Z")
BETWEEN_BOXES = re.compile(r"\] *\[|\) *\(")
QUOTED_FIELD = re.compile(r'"[^"]*"')
INNER_SPACE = re.compile(r"\S\s+\S")
# A tab beside a comma, or after cells with spaces between them, is only white space.
INNER_TAB = re.compile(r"[^,;\s] *\t\s*[^,;\s]")
NUMBERS_AND_AN_END = re.compile(r"[-\d\s]*\d\s+-?\d+ *[,;]|[-\d\s,]*,\s*-?\d+ *;")
AFTER_ROW = re.compile(r"[\s,;]*(?:(?://|/\*|#|--).*)?")


class Separator(NamedTuple):
    """One way to split a line. `argument` is the `separator` that asks for it, if any does."""

    argument: str | None
    split: Callable[[str], list[str]]
    read_cell: Callable[[str], Token]


def split_words(text: str) -> list[str]:
    return text.split(None, MOST_CELLS_IN_A_ROW)


def split_characters(text: str) -> list[str]:
    return graphemes(text[: LONGEST_CHARACTER * MOST_CELLS_IN_A_ROW])[: MOST_CELLS_IN_A_ROW + 1]


def split_fields(mark: str, text: str) -> list[str]:
    """Split as CSV does, so that a field in quotes may hold the mark."""
    if '"' not in text:
        return text.split(mark, MOST_CELLS_IN_A_ROW)
    if len(mark) > 1:
        fields = split_fields(STAND_IN, text.replace(mark, STAND_IN))
        return [field.replace(STAND_IN, mark) for field in fields]
    try:
        return next(csv.reader([text], delimiter=mark, skipinitialspace=True))
    except csv.Error:  # a field is vast, or a quote is astray
        return [text]


def exactly(argument: str) -> Separator:
    """Return the separator that the user names. It takes a line as it stands."""
    if argument == " ":
        return Separator(argument, split_words, read_word)
    if argument == "":
        return Separator(argument, split_characters, read_word)
    return Separator(argument, partial(split_fields, argument), read_field)


def _split_typed_words(text: str) -> list[str]:
    return split_words(_without_end(text))


def _split_typed_characters(text: str) -> list[str]:
    """A line with a space inside it is no row of characters."""
    return [] if len(text.split(None, 1)) > 1 else split_characters(text.strip())


def _split_typed_fields(mark: str, text: str) -> list[str]:
    """Split at the mark, and at its full-width form outside quotes."""
    if mark in WIDE_MARKS and WIDE_MARKS[mark] in text:
        pieces = text.split('"')
        pieces[::2] = [piece.replace(WIDE_MARKS[mark], mark) for piece in pieces[::2]]
        text = '"'.join(pieces)
    return split_fields(mark, text if text.rstrip().endswith(mark) else _without_end(text))


def _without_end(text: str) -> str:
    """Drop a comma or a semicolon that ends a row of numbers which another mark separates."""
    if text.endswith((",", ";")) and NUMBERS_AND_AN_END.fullmatch(text[-LONGEST_ENDING:]):
        return text[:-1]
    return text


def _split_bars(text: str) -> list[str]:
    """Bars stand between the cells, or only round them."""
    text = text.strip()
    cells = BAR.split(FRAME.sub("", text), MOST_CELLS_IN_A_ROW)
    if len(cells) == 1 and cells[0].strip() and BAR.match(text):
        return separator_of(cells[0]).split(cells[0])
    return cells


def _split_boxes(text: str) -> list[str]:
    text = text.strip()
    return BETWEEN_BOXES.split(text[1:-1], MOST_CELLS_IN_A_ROW) if _is_enclosed(text) else []


def _is_enclosed(text: str) -> bool:
    return text.startswith(("[", "(")) and text.endswith(("]", ")"))


def _split_bracketed(text: str) -> list[str]:
    values = _values_of_row(text)
    return [] if values is None else split_values(values)


def _values_of_row(text: str) -> str | None:
    """Return what is inside the brackets, if the line is one row in brackets."""
    text = text.lstrip()
    if not text.startswith(("[", "(", "{")):
        return None
    pair = text.rstrip(" ,")
    values = pair[1:-1]
    if pair.endswith(("]", ")", "}")) and not any(sign in values for sign in SIGNS_TO_PARSE):
        return values  # as is usual, and far quicker
    row = next(Parser(text).outermost())
    is_alone = row.is_closed and not row.children and AFTER_ROW.fullmatch(text, row.end)
    return row.values if is_alone else None


SPACES = Separator(" ", _split_typed_words, read_word)
CHARACTERS = Separator("", _split_typed_characters, read_word)
FIELDS = {  # the strongest first
    mark: Separator(mark, partial(_split_typed_fields, NARROW_MARKS.get(mark, mark)), read_field)
    for mark in "\t;；,，、"
}
TABS, COMMAS = FIELDS["\t"], FIELDS[","]
BARS = Separator(None, _split_bars, read_table_cell)  # | 1 | 2 |
BOXES = Separator(None, _split_boxes, read_field)  # [1][2]
BRACKETS = Separator(None, _split_bracketed, read_literal)  # [1, 2]


def separator_of(text: str, *, bars_are_tiles: bool = False) -> Separator:
    """Return the strongest separator in the line. Weaker ones may be parts of its labels."""
    if _values_of_row(text) is not None:
        return BRACKETS
    bare = QUOTED_FIELD.sub("x", _without_end(text)).strip(" ")
    if "\t" in bare and (INNER_TAB.search(bare) or not re.search("[,; ]", bare.strip())):
        return TABS
    for mark, separator in FIELDS.items():
        if mark in bare and separator is not TABS:
            return separator
    if BAR.search(bare.replace("|", "") if bars_are_tiles else bare):
        return BARS
    if BETWEEN_BOXES.search(bare) and _is_enclosed(bare):
        return BOXES
    if INNER_SPACE.search(bare):
        return SPACES
    return COMMAS if text.lstrip().startswith('"') else CHARACTERS
