"""How a line is split into cells, and which way the lines of a grid call for.

A separator is what `load` takes as `separator`, or else BOXES.
"""

import csv
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._board.position import MAX_SIDE
from .._board.text import is_aligned
from .._support.errors import BoardError
from .._support.text import graphemes
from .cells import GUARDED_SEMICOLON, NUMBER, Spelling, read_field, read_table_cell, read_word
from .options import argument

MOST_LINES = 4 * MAX_SIDE  # this leaves room for titles and rules
LONGEST_LINE = 4 << 20  # characters
SAMPLE_LINES = 20  # from each end, which are enough to see columns by

SPACES, CHARACTERS, BOXES = " ", "", "]["
BARS = "|│┃║｜"
SIGNS = f"\t{BARS};；,，、"  # in a line that has several, the first parts the cells
TWINS = {",": "，", "，": ",", ";": "；", "；": ";"}  # Chinese keyboards type either
STAND_IN = "\0"  # no text holds it, and the csv module takes separators of one character only

QUOTED = re.compile(r'"[^"]*"')
ROW_OF_BOXES = re.compile(r"(?:\[[^\[\],]*\] *){2,}")
ROW_IN_BRACKETS = re.compile(
    r"""(?=\[.*\]|\(.*\)|\{.*\})[\[({]+[-\d'"][^\s,\])}]*[ ,].*[\])}][,;]?"""
)
CSV_QUOTE = re.compile(r'[^\s"]",|,"[^\s"]')


class TextLine(NamedTuple):
    number: int
    text: str


def lines_of(text: str) -> list[TextLine]:
    """Return the lines that are not blank, with no spaces at their ends."""
    texts = text.rstrip("\n ").split("\n", MOST_LINES)
    if len(texts) > MOST_LINES or max(map(len, texts)) > LONGEST_LINE:
        raise BoardError(f"the limit is {MAX_SIDE:,} rows, of {LONGEST_LINE >> 20} MiB each")
    stripped = enumerate((line.rstrip(" \xa0\u3000") for line in texts), 1)
    return [TextLine(number, line) for number, line in stripped if line]


def has_no_gaps(lines: Sequence[TextLine]) -> bool:
    return bool(lines) and lines[-1].number - lines[0].number < len(lines)


def split(text: str, separator: str) -> list[str]:
    if separator == SPACES:
        return text.split()
    if separator == CHARACTERS:
        return graphemes(text)
    if separator == BOXES:
        return re.split(r"\] *\[", text.strip().removeprefix("[").removesuffix("]"))
    if separator in TWINS and separator not in text:
        separator = TWINS[separator]
    return split_fields(text, separator)


def split_fields(text: str, separator: str) -> list[str]:
    """Split as CSV does, so that a field in quotes may hold the separator."""
    if '"' not in text:
        return text.split(separator)
    line = text.replace(separator, STAND_IN)
    try:
        fields = next(csv.reader([line], delimiter=STAND_IN, skipinitialspace=True))
    except csv.Error:  # a field is vast
        return [text]
    return [field.replace(STAND_IN, separator) for field in fields]


def cell_reader(separator: str) -> Callable[[str], Spelling]:
    if separator == SPACES:
        return read_word
    if separator == CHARACTERS:
        return lambda text: read_word(text.strip())
    return read_table_cell if separator in BARS else read_field


def separator_of(text: str) -> str:
    """Return the separator that one line calls for."""
    return separators_in(text)[0]


def separators_in(text: str) -> list[str]:
    """Return all that the line may call for, the likeliest first."""
    bare = (QUOTED.sub('"', text) if '"' in text else text).replace(GUARDED_SEMICOLON, "")
    if "\t" in bare and (",\t" in bare or ";\t" in bare or _only_ends_have_tabs(bare)):
        bare = bare.replace("\t", " ")
    if signs := [sign for sign in SIGNS if sign in bare]:
        return signs
    if bare == '"':  # a lone field, as in a board of one column
        return [","]
    if ROW_OF_BOXES.fullmatch(bare.strip()):
        return [BOXES]
    return [SPACES if len(bare.split(None, 1)) > 1 else CHARACTERS]


def _only_ends_have_tabs(text: str) -> bool:
    return "\t" not in text.strip() and " " in text.strip()


def commonest_separator(lines: Sequence[TextLine]) -> str:
    """Most lines decide. Between equally many, most text does."""
    votes: dict[str, tuple[int, int]] = {}
    for line in lines:
        for separator in separators_in(line.text):
            count, length = votes.get(separator, (0, 0))
            votes[separator] = (count + 1, length + len(line.text))
    return max(votes, key=votes.__getitem__)


def is_framed(text: str) -> bool:
    text = text.strip(" ")
    return len(text) > 2 and text[0] in BARS and text[-1] in BARS


def unframed(lines: Sequence[TextLine]) -> list[TextLine]:
    """Drop the bars that a table has at both ends of its rows, if most lines have them."""
    if 3 * sum(is_framed(line.text) for line in lines) < len(lines):  # rules may lie between
        return list(lines)
    return [
        TextLine(number, text.strip(" ")[1:-1] if is_framed(text) else text)
        for number, text in lines
    ]


def are_in_columns(lines: Sequence[TextLine], *, has_header: bool) -> bool:
    """Whether the lines are columns of equal width, with only spaces to part them.

    Any sign in such a grid is a label. A table or a list may line up by chance, but its
    punctuation does the same job on every line.
    """
    texts = [line.text for line in lines]
    if not has_no_gaps(lines) or not is_aligned(
        texts[:SAMPLE_LINES] + texts[SAMPLE_LINES:][-SAMPLE_LINES:]
    ):
        return False
    if len({len(text.split()) for text in texts}) > 1:
        return False
    if all(ROW_IN_BRACKETS.fullmatch(text.strip()) for text in texts):
        return False
    if any(CSV_QUOTE.search(text) for text in texts if '"' in text):
        return False
    # Below a header, `save` writes such labels as `a;` too.
    before_sign = NUMBER.pattern if has_header else r"[^\[({]+"
    if all(_has_trailing_signs(text.split(), before_sign) for text in texts):
        return False
    return not _is_table(lines, has_header)


def _has_trailing_signs(words: Sequence[str], cell: str) -> bool:
    """Such as `1, 2, 12`."""
    return len(words) > 1 and all(re.fullmatch(f"{cell}[,;，；、]", word) for word in words[:-1])


def _is_table(lines: Sequence[TextLine], has_header: bool) -> bool:
    """Whether columns of one sign part the cells, as in `A | B | C`, or frame them."""
    first = lines[0].text.split()
    sign = first[0] if is_framed(lines[0].text) else "".join(first[1:2])
    if len(first) < 3 or len(sign) > 1 or sign not in SIGNS:
        return False
    rows = [line.text.split() for line in lines]
    places = {tuple(n for n, word in enumerate(row) if word == sign) for row in rows}
    parts = len(first) % 2 and places == {tuple(range(first.index(sign), len(first), 2))}
    if not (parts or places == {(0, len(first) - 1)}):
        return False
    cells = {word for row in rows for word in row} - {sign, ".", "#"}
    if cells and all(map(NUMBER.fullmatch, cells)):
        return True
    has_several_parts = parts and len(first) > 3
    if has_header or (len(rows) == 1 and not has_several_parts):
        return False
    if has_several_parts and len(rows) > 1:
        return True
    if_not = f"pass {argument('separator', sign)}" if parts and first[0] != sign else "delete it"
    raise BoardError(
        f"line {lines[0].number}: {sign!r} may be a tile: "
        f"if so, pass {argument('separator', SPACES)}; if not, {if_not}"
    )
