"""Rows and columns of a grid that may not be tiles, such as a header. Each refuses the file.

Tiles are counted here only to refuse a file, and never to skip a part of it.
"""

import re
from collections import Counter

import numpy as np

from .._board.position import MAX_KINDS
from .._support.errors import BoardError
from .cells import NUMBER, Spelling
from .doubts import MISSING_VALUE
from .grids import GridOnPage
from .margins import (
    COMMENT,
    LETTER,
    MOST_NUMBERS_IN_A_SIZE,
    TWO_LETTERS,
    counts_up,
    how_to_drop,
    how_to_keep,
    size_in,
)
from .options import argument, quoted
from .separators import BOXES, CHARACTERS, SPACES, TWINS, separators_in, split
from .transcript import Transcript

# What a log or a block comment puts at the start of each line.
PREFIX = re.compile(
    r"\s*(?:(?:/?\*|%|//|DEBUG|INFO|WARNING|\[\w+\]) "
    r"|\[?\d\d?:\d\d|\d{4}-\d\d-\d\d|[\w./() ]{1,40}:)"
)
PART_OF_LIST = re.compile(r"""[^\])}]*[\[({]['"]?-?\d[^\])}]*|[^\[({]*[\d'"][\])}]+[,;]?""")
UNCLOSED_STRING_LIST = re.compile(r"""[\[({]+['"].*""")


def check_edges(page: GridOnPage) -> None:
    """Refuse a grid that may have taken in something that is not the board."""
    _check_prefix(page)
    _check_size_line(page)
    _check_header_and_index(page.cells)
    _check_titles(page.cells)
    if page.cells.words and not page.cells.speaks_for_itself:
        _check_side_columns(page.cells)
        _check_cells_are_whole(page.cells)
    _check_has_one_separator(page)
    if page.cells.separator == SPACES:
        _check_spaces_are_no_cells(page.cells)


def _refusal(cells: Transcript, line: int, doubt: str, how_to_drop_it: str) -> BoardError:
    return BoardError(
        f"line {line} {doubt}: if it is not tiles, {how_to_drop_it}; if it is, {how_to_keep(cells)}"
    )


def _row_in_doubt(cells: Transcript, row: int, doubt: str) -> BoardError:
    line = cells.lines[row]
    return _refusal(cells, line, doubt, how_to_drop(line, is_above=row == 0))


def _column_in_doubt(cells: Transcript, doubt: str) -> BoardError:
    return _refusal(cells, cells.lines[0], doubt, "delete it from each line")


def _check_prefix(page: GridOnPage) -> None:
    cells = page.cells
    if cells.in_columns or cells.separator == BOXES:
        return
    if not page.rows or not all(PREFIX.match(row.text) for row in page.rows):
        return
    are_labels = all(":" in tile.text and " " not in tile.text for tile in cells.tiles)
    if not are_labels:  # as tile:1 and tile:2 are
        raise _column_in_doubt(cells, "may begin with the prefix of a log or a comment")


def _check_size_line(page: GridOnPage) -> None:
    cells = page.cells
    if cells.height < 2 or cells.width > MOST_NUMBERS_IN_A_SIZE:
        return
    size, rows = size_in(" ".join(cell.text for cell in cells.row(0))), cells.height - 1
    is_spelled_out = size and rows in size and any(cell.text in ("x", "×") for cell in cells.row(0))
    fits = size in ((rows, cells.width), (cells.width, rows))
    if (fits or is_spelled_out) and not cells.pairs_up:  # the second as in `6 x 2`
        raise _row_in_doubt(cells, 0, "may give the board's size")


def _check_header_and_index(cells: Transcript) -> None:
    if min(cells.height, cells.width) < 2:
        return
    header, index = cells.row(0), cells.column(0)
    has_corner = header[0].text == "" or counts_up(header[1:])
    has_index = cells.height > 2 and (counts_up(index) or (has_corner and counts_up(index[1:])))
    has_index |= [cell.value for cell in index] == [0, 1]  # which two rows seldom are by chance
    if not (has_index or counts_up(header)) or cells.pairs_up:
        return
    if has_index:
        raise _column_in_doubt(cells, "may begin with an index")
    raise _row_in_doubt(cells, 0, "may be a header")


def _check_titles(cells: Transcript) -> None:
    if not cells.words or cells.pairs_up:
        return
    lone = (word for word in cells.words if cells.tiles_of_kind[cells.marks.kind(word)] == 1)
    lone_words = {x for x in lone if LETTER.search(x.text) and not MISSING_VALUE.fullmatch(x.text)}
    if not 0 < len(lone_words) <= MAX_KINDS:  # a board with more will be refused for that
        return
    for row in np.flatnonzero(cells.where(lone_words.__contains__).any(axis=1)).tolist():
        if _may_be_title(Counter(cells.row(row)), lone_words, cells):
            raise _row_in_doubt(cells, row, "may be a title or a remark")


def _may_be_title(row: Counter[Spelling], lone_words: set[Spelling], cells: Transcript) -> bool:
    """Whether a row that has lone words is unlike the others, and not merely misread."""
    lone = lone_words & row.keys()
    if any(cell.text == "." or (row[cell] > 1 and LETTER.search(cell.text)) for cell in row):
        return False
    if cells.height == 1:
        return len(lone) == cells.width > 2 and all(word.text.isalpha() for word in lone)
    elsewhere = {tile for tile in cells.tiles if cells.counts[tile] > row[tile]}
    sorts = {tile.sort for tile in elsewhere}
    if sum(word.sort not in sorts for word in lone) > 1:
        return True
    is_worded = len(lone) > 2 or any(TWO_LETTERS.search(word.text) for word in lone)
    is_comment = COMMENT.match(next(iter(row)).text) is not None
    return (is_worded or is_comment) and all(cell.is_number for cell in elsewhere & row.keys())


def _check_side_columns(cells: Transcript) -> None:
    """Beside a board of numbers, a column of words is likely to be a prefix or a remark."""
    if min(cells.height, cells.width) < 2 or len(cells.words) == len(cells.tiles):
        return
    words = sum(cells.counts[word] for word in cells.words)
    for column, doubt in ((0, "may begin with a prefix"), (-1, "may end with a remark")):
        if words <= 2 * cells.height and set(cells.column(column)) <= set(cells.words):
            raise _column_in_doubt(cells, doubt)


def _check_cells_are_whole(cells: Transcript) -> None:
    """Refuse what comes of splitting a line in the wrong way."""
    for word in () if cells.in_columns else cells.words:
        if _is_several_numbers(word) and not word.is_marked:
            doubt = f"has several numbers in one cell, {quoted(word.text)}"
            raise _refusal(cells, cells.line_of(word), doubt, "use one separator throughout")
        start = "" if word.is_marked else word.text[:40]
        if PART_OF_LIST.fullmatch(start) or UNCLOSED_STRING_LIST.fullmatch(start):
            doubt = f"has part of a list in a cell, {quoted(word.text)}"
            raise _refusal(cells, cells.line_of(word), doubt, "write rows as in [[1, 2], [2, 1]]")


def _check_has_one_separator(page: GridOnPage) -> None:
    """Such as `a,b;c,d`. Among numbers, the comma is a decimal one."""
    cells = page.cells
    if cells.in_columns or not (cells.words and page.rows):
        return
    for sign in separators_in(page.rows[0].text):
        is_rival = sign not in (cells.separator, TWINS.get(cells.separator), SPACES, CHARACTERS)
        if is_rival and all(len(split(row.text, sign)) >= max(cells.width, 2) for row in page.rows):
            one, other = argument("separator", cells.separator), argument("separator", sign)
            raise BoardError(f"line {cells.lines[0]} has two separators: pass {one} or {other}")


def _is_several_numbers(cell: Spelling) -> bool:
    parts = re.split(r"[\s,;，；]+", cell.text[:200])
    return len(parts) > 1 and any(parts) and all(NUMBER.fullmatch(part or "0") for part in parts)


def _check_spaces_are_no_cells(cells: Transcript) -> None:
    """A mask may be drawn with one character and spaces, as in `oo o oo`."""
    texts = [tile.text for tile in cells.tiles]
    if len(set("".join(texts))) != 1 or max(map(len, texts)) == 1 or cells.has("."):
        return
    if texts[0].isalpha() or not cells.in_columns:
        raise BoardError(
            f"line {cells.lines[0]}: its spaces may be empty cells: "
            f"if so, pass {argument('separator', CHARACTERS)}; if not, {how_to_keep(cells)}"
        )
