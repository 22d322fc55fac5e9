"""Rows and columns of a grid that may not be tiles, such as a header. Each refuses the file.

Tiles are counted here only to refuse a file, and never to skip a part of it.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from .._support.errors import BoardError
from .cells import Spelling
from .doubts import BLANK, MISSING, is_one_of
from .margins import COMMENT, LETTER, TWO_LETTERS, sizes_in
from .options import argument, how_to_drop, quoted
from .separators import CHARACTERS, SPACES, TWINS, separators_in, unquoted
from .sheets import counts_up
from .transcript import Transcript

FROM_EACH_LINE = "delete it from each line"
OWN_CSV = re.compile(r'[\w.#,"-]*')  # `save` puts all else in quotes
# What a longer label has when a line was split in the wrong way, or has a log's prefix.
SYNTAX = re.compile(r"[\[\](){}:]|^(?=.*\d)[-\d.]*[\s,;，；][-\d.\s,;，；]*$")


def check_edges(cells: Transcript, rows: Sequence[str], *, in_columns: bool) -> None:
    """Refuse a grid that may have taken in something that is not the board."""
    if cells.separator == SPACES and not cells.has("."):
        _check_spaces_are_no_cells(cells, in_columns)
    if cells.unpaired:
        _check_numbering(cells)
        if not in_columns:  # of one width, which remarks would not keep to
            _check_remarks(cells)
        _check_titles(cells)
    if not cells.words:
        return
    is_csv = cells.separator == "," and all(OWN_CSV.fullmatch(unquoted(row)) for row in rows)
    has_quoted_rows = cells.width == 1 and any(re.search(r"\d[,; ]", row) for row in rows)
    is_own_form = in_columns or (is_csv and not has_quoted_rows)
    if not is_own_form:
        _check_cells_are_whole(cells, rows)
    if cells.width > 1 and not (is_own_form and cells.speaks_for_itself):
        _check_side_columns(cells, is_own_form)


def _refusal(cells: Transcript, line: int, doubt: str, if_not: str = "") -> BoardError:
    if_not = if_not or how_to_drop(line, is_above=line == cells.lines[0])
    return BoardError(
        f"line {line} {doubt}: if it is not tiles, {if_not}; if it is, {cells.how_to_keep}"
    )


def _check_numbering(cells: Transcript) -> None:
    """The first row may give the size or number the columns. The first column may number rows."""
    header, index, line = cells.row(0), cells.column(0), cells.lines[0]
    first = " ".join(cell.text for cell in header)
    is_spelled_out = "x" in first or "×" in first  # as in `6 x 2`, which has a cell too many
    for height, width in sizes_in(first):
        if height == cells.height - 1 > 0 and (width == cells.width or is_spelled_out):
            raise _refusal(cells, line, "may give the board's size")
    if min(cells.codes.shape) < 2:
        return
    has_corner = header[0].text == "" or counts_up(header[1:])
    has_index = counts_up(index) or (has_corner and counts_up(index[1:]))
    if has_index and (cells.height > 2 or [cell.value for cell in index] == [0, 1]):
        raise _refusal(cells, line, "may begin with an index", FROM_EACH_LINE)
    if counts_up(header):
        raise _refusal(cells, line, "may be a header")


def _check_remarks(cells: Transcript) -> None:
    """Remarks leave words with no partner, in a column that the other columns have no need of."""
    odd = {word for word in cells.unpaired if TWO_LETTERS.search(word.text)}
    odd = {word for word in odd if not (is_one_of(BLANK, word) or is_one_of(MISSING, word))}
    if not odd or min(cells.codes.shape) < 2:
        return
    columns = np.flatnonzero(cells.where(odd.__contains__).any(axis=0)).tolist()
    for number in (columns[-1], columns[0]):  # odd words between these are misread tiles
        column = cells.column(number)
        if any(cell.text in (".", "#") for cell in column):  # so it is a part of the board
            continue
        rest = replace(cells, codes=np.delete(cells.codes, number, axis=1))
        own_words = [cell for cell in column if cell in odd and cell not in rest.counts]
        if own_words and (not rest.unpaired or {*column}.isdisjoint(rest.tiles)):
            doubt = f"may have a column of remarks, at {quoted(own_words[0].text)}"
            raise _refusal(cells, cells.line_of(own_words[0]), doubt, FROM_EACH_LINE)


def _check_titles(cells: Transcript) -> None:
    lone = {x for x in cells.unpaired if cells.counts[x] == 1 and LETTER.search(x.text)}
    lone = {x for x in lone if not (x.is_number or is_one_of(MISSING, x))}
    for row in np.flatnonzero(cells.where(lone.__contains__).any(axis=1)).tolist():
        if _may_be_title(Counter(cells.row(row)), lone, cells):
            raise _refusal(cells, cells.lines[row], "may be a title or a remark")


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


def _check_side_columns(cells: Transcript, is_own_form: bool) -> None:
    """A column of words that is unlike the rest may be a log's prefix, or remarks."""
    for column, rest, doubt in (
        (cells.column(0), cells.cropped(left=1), "may begin with a prefix"),
        (cells.column(-1), cells.cropped(right=1), "may end with a remark"),
    ):
        if not (rest.tiles and {*column} <= {*cells.words} - {*rest.words}):
            continue
        is_beside_numbers = cells.height > 1 and not rest.words
        is_log_level = len({*column}) == 1 and re.fullmatch("[A-Z]{4,8}", column[0].text)
        is_unlike = is_log_level or rest.sorts.isdisjoint(word.sort for word in column)
        if is_beside_numbers or (is_unlike and not is_own_form and cells.separator != CHARACTERS):
            raise _refusal(cells, cells.lines[0], doubt, FROM_EACH_LINE)


def _check_cells_are_whole(cells: Transcript, rows: Sequence[str]) -> None:
    """Refuse what comes of splitting the lines in the wrong way."""
    chosen = cells.separator or CHARACTERS
    if chosen == CHARACTERS and all(re.search(r"\w[\]:]", row) for row in rows):
        raise _refusal(cells, cells.lines[0], "may begin with a prefix", FROM_EACH_LINE)
    for sign in sorted({*separators_in(rows[0])} - {chosen, TWINS.get(chosen, ""), SPACES, ""}):
        if all(unquoted(row).count(sign) >= max(cells.width - 1, 1) for row in rows):
            one, other = argument("separator", chosen), argument("separator", sign)
            raise BoardError(f"line {cells.lines[0]} has two separators: pass {one} or {other}")
    for word in cells.words:
        if len(word.text) > 1 and not word.is_marked and SYNTAX.search(word.text[:200]):
            doubt = f"has a prefix, a list or several cells in one cell, {quoted(word.text)}"
            if_not = "use one separator throughout, or write rows as in [[1, 2], [2, 1]]"
            raise _refusal(cells, cells.line_of(word), doubt, if_not)


def _check_spaces_are_no_cells(cells: Transcript, in_columns: bool) -> None:
    """A mask may be drawn with one character and spaces, as in `oo o oo`."""
    texts = [tile.text for tile in cells.tiles]
    has_runs = len(set("".join(texts))) == 1 and max(map(len, texts)) > 1
    if has_runs and (texts[0].isalpha() or not in_columns):
        raise BoardError(
            f"line {cells.lines[0]}: its spaces may be empty cells: "
            f"if so, pass {argument('separator', CHARACTERS)}; if not, {cells.how_to_keep}"
        )
