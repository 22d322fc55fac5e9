"""How a line is split into cells, and which way the lines of a grid call for."""

import csv
import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from .._board.position import MAX_SIDE
from .._board.text import is_aligned
from .._support.errors import BoardError
from .._support.text import graphemes
from .cells import GUARDED_SEMICOLON, NUMBER
from .options import argument

MOST_LINES = 4 * MAX_SIDE  # this leaves room for titles and rules
LONGEST_LINE = 4 << 20  # characters
SAMPLE_LINES = 20  # from each end, which are enough to see columns by

SPACES, CHARACTERS, BOXES = " ", "", "]["
BARS = "|│┃║｜"
SIGNS = f"\t{BARS};；,，、"  # in a line that has several, the first parts the cells
TWINS = {",": "，", "，": ",", ";": "；", "；": ";"}  # Chinese keyboards type either
STAND_IN = "\0"  # no text holds it, and the csv module takes separators of one character only

FRAMED = re.compile(rf" *[{BARS}](.+)[{BARS}]")
ROW_OF_BOXES = re.compile(r" *(?:\[[^\[\],]*\] *){2,}")
ROW_IN_BRACKETS = re.compile(r""" *(?=\[.*\]|\(.*\)|\{.*\})[\[({]+[-\d'"][^\s,\])}]*[ ,].*""")


class Line(NamedTuple):
    number: int
    text: str


def lines_of(text: str) -> list[Line]:
    """Return the lines that are not blank, with no spaces at their ends."""
    texts = text.rstrip("\n ").split("\n", MOST_LINES)
    if len(texts) > MOST_LINES or max(map(len, texts)) > LONGEST_LINE:
        raise BoardError(f"the limit is {MAX_SIDE:,} rows, of {LONGEST_LINE >> 20} MiB each")
    stripped = enumerate((line.rstrip(" \xa0\u3000") for line in texts), 1)
    return [Line(number, line) for number, line in stripped if line]


def has_no_gaps(lines: Sequence[Line]) -> bool:
    return bool(lines) and lines[-1].number - lines[0].number < len(lines)


def split(text: str, separator: str) -> list[str]:
    """Split at a sign as CSV does, so that a field in quotes may hold it."""
    if separator == SPACES:
        return text.split()
    if separator == CHARACTERS:
        return graphemes(text)
    if separator == BOXES:
        return re.split(r"\] *\[", text.strip().removeprefix("[").removesuffix("]"))
    if separator in TWINS and separator not in text:
        separator = TWINS[separator]
    if '"' not in text:
        return text.split(separator)
    line = text.replace(separator, STAND_IN)
    try:
        fields = next(csv.reader([line], delimiter=STAND_IN, skipinitialspace=True))
    except csv.Error:  # a field is vast
        return [text]
    return [field.replace(STAND_IN, separator) for field in fields]


def unquoted(text: str) -> str:
    """Leave only a quote for each field in quotes, so that every sign that is left is syntax."""
    return re.sub(r'"[^"]*"', '"', text).replace(GUARDED_SEMICOLON, "")


def separators_in(text: str) -> list[str]:
    """Return all that the line may call for, the likeliest first."""
    bare = unquoted(text)
    if ",\t" in bare or ";\t" in bare or ("\t" not in bare.strip() and " " in bare.strip()):
        bare = bare.replace("\t", " ")  # such tabs only line the cells up
    if signs := [sign for sign in SIGNS if sign in bare]:
        return signs
    if bare == '"':  # a lone field, as in a board of one column
        return [","]
    if ROW_OF_BOXES.fullmatch(bare):
        return [BOXES]
    return [SPACES if len(bare.split(None, 1)) > 1 else CHARACTERS]


def commonest_separator(lines: Sequence[Line]) -> str:
    """Most lines decide. Between equally many, most text does."""
    lengths = defaultdict(list)
    for line in lines:
        for separator in separators_in(line.text):
            lengths[separator].append(len(line.text))
    return max(lengths, key=lambda separator: (len(lengths[separator]), sum(lengths[separator])))


def unframed(lines: Sequence[Line]) -> list[Line]:
    """Drop the bars that a table has at both ends of its rows, if most lines have them."""
    bare = [Line(n, row[1] if (row := FRAMED.fullmatch(text)) else text) for n, text in lines]
    return bare if 3 * len({*bare} - {*lines}) >= len(lines) else list(lines)


def are_in_columns(lines: Sequence[Line], *, has_header: bool) -> bool:
    """Whether the lines are as `save` writes text: columns of equal width, parted by spaces.

    Any sign in such a grid is a label. A table or a list may line up by chance, but its
    punctuation does the same job on every line.
    """
    texts = [line.text for line in lines]
    sample = texts[:SAMPLE_LINES] + texts[SAMPLE_LINES:][-SAMPLE_LINES:]
    if not (has_no_gaps(lines) and is_aligned(sample)):
        return False
    if len({len(text.split()) for text in texts}) > 1:
        return False
    is_csv = any(re.search(r'[^\s"]",|,"[^\s"]', text) for text in sample)
    if is_csv or all(map(ROW_IN_BRACKETS.fullmatch, sample)):
        return False
    # Such as `1, 2, 12`. Below a header, `save` writes such labels as `a;` too.
    cell = NUMBER.pattern if has_header else r"[^\s\[({]+"
    if all(re.fullmatch(rf" *(?:{cell}[,;，；、] +)+\S+", text) for text in sample):
        return False
    return not _is_table([text.split() for text in sample], lines[0].number, has_header)


def _is_table(rows: Sequence[list[str]], line: int, has_header: bool) -> bool:
    """Whether columns of one sign part the cells, as in `A | B | C`, or frame them."""
    width, is_framed = len(rows[0]), FRAMED.fullmatch(" ".join(rows[0]))
    sign = rows[0][0] if is_framed else "".join(rows[0][1:2])
    if width < 3 or len(sign) > 1 or sign not in SIGNS:
        return False
    places = {tuple(n for n, word in enumerate(row) if word == sign) for row in rows}
    parts = width % 2 and places == {tuple(range(rows[0].index(sign), width, 2))}
    if not (parts or places == {(0, width - 1)}):
        return False
    cells = {word for row in rows for word in row} - {sign, ".", "#"}
    if cells and all(map(NUMBER.fullmatch, cells)):
        return True
    has_several_parts, has_several_rows = parts and width > 3, len(rows) > 1
    if has_header or not (has_several_parts or has_several_rows):
        return False
    if has_several_parts and has_several_rows:
        return True
    if_not = f"pass {argument('separator', sign)}" if parts else "delete it"
    raise BoardError(
        f"line {line}: {sign!r} may be a tile: "
        f"if so, pass {argument('separator', SPACES)}; if not, {if_not}"
    )
