"""What a spreadsheet or a table puts round a board: titles of its width, an index, blank cells."""

import re
from collections.abc import Sequence

import numpy as np

from .._board.rules import STANDARD, Rules
from .._support.errors import BoardError
from .cells import Spelling
from .margins import is_comment, is_title, words_of
from .options import NO_BOARD, Note, argument
from .separators import SPACES, Line
from .transcript import Transcript


def without_titles(cells: Transcript, rules: Sequence[Line]) -> Transcript:
    """Drop rows such as `Stage two,,,`, and the blank header that Markdown demands of a table."""
    if not cells.has(""):
        return cells
    filled = cells.where(lambda cell: cell.text != "").sum(axis=1)
    full = np.flatnonzero(filled > 1).tolist()
    if not full:
        return cells
    if not filled[0] and any(n == cells.lines[0] + 1 and "|" in text for n, text in rules):
        return cells.cropped(top=1)
    body = cells.cropped(full[0], cells.height - 1 - full[-1])

    def depth_of_titles(rows: range) -> int:
        depth = 0
        for place, row in enumerate(rows, 1):
            if text := "".join(cell.text for cell in cells.row(row)):
                # One word may as well be the only tile of its row, if other tiles are words too.
                may_be_tile = " " not in text and any(word.text.isalpha() for word in body.words)
                if may_be_tile or not (is_title(text, body) or is_comment(text, body)):
                    break
                depth = place
        return depth

    above, below = range(full[0]), range(cells.height - 1, full[-1], -1)
    return cells.cropped(depth_of_titles(above), depth_of_titles(below))


def without_index(
    cells: Transcript, others: list[Line], note: Note
) -> tuple[Transcript, list[Line]]:
    """Drop a header and an index that both count up, and have a blank corner, as pandas's do."""
    # With spaces between the cells, a blank corner makes the header one cell short.
    short = [line for line in others if line.number == cells.lines[0] - 1 and line.text[0] == " "]
    if cells.separator == SPACES and short:
        header, body, rest = words_of(short[0].text), cells, [x for x in others if x not in short]
    elif cells.has("") and (inner := _within_blanks(cells)).height > 1 and not inner.row(0)[0].text:
        header, body, rest = inner.row(0)[1:], inner.cropped(top=1), others
    else:
        return cells, others
    has_index = counts_up(body.column(0)) or counts_up(body.column(0)[::-1])
    if not (has_index and counts_up(header) and len(header) == body.width - 1):
        return cells, others
    note(f"skipped the start of each line from line {body.lines[0]}, as an index")
    return body.cropped(left=1), rest


def counts_up(cells: Sequence[Spelling]) -> bool:
    """Whether the cells run as an index does: from 0 or 1, as c1 and c2 do, or from A."""
    places = [*map(_ordinal, cells)]
    is_of_one_type = len({cell.is_number for cell in cells}) == 1
    return is_of_one_type and places in ([*range(len(cells))], [*range(1, len(cells) + 1)])


def _ordinal(cell: Spelling) -> float | None:
    if not isinstance(cell.value, str):
        return cell.value
    if re.fullmatch("[A-Za-z]", cell.value):
        return ord(cell.value.lower()) - ord("a") + 1
    numbered = re.fullmatch(r"\D*(\d{1,9})\D*", cell.value)
    return int(numbered[1]) if numbered else None


def without_padding(cells: Transcript, rules: Rules, has_title: bool, note: Note) -> Transcript:
    """Drop the blank rows and columns round the board, unless blanks are its empty cells."""
    if not cells.has(""):
        return cells
    inner = _within_blanks(cells)
    blanks = inner.where(lambda cell: cell.text == "")
    blank_rows = blanks.all(axis=1)
    spells_empty = any(cell.text and cells.marks.is_empty(cell) for cell in inner.counts)
    if spells_empty and blank_rows.any() and not blanks[~blank_rows].any():
        raise _blank_in_doubt(cells, inner.lines[int(blank_rows.argmax())])
    if inner.codes.shape == cells.codes.shape:
        return cells
    if rules != STANDARD:  # where a blank row may change the verdict
        raise _blank_in_doubt(cells, min({*cells.lines} - {*inner.lines} or cells.lines))
    if not blanks.any():
        note("skipped the blank rows and columns at the edges")
        return inner
    if has_title and inner.lines[0] > cells.lines[0]:
        raise BoardError(
            f"line {cells.lines[0]} may be an empty row, or a gap under the title: "
            f"pass {argument('skiprows', cells.lines[0] - 1)} if it is a row, "
            f"and {argument('skiprows', inner.lines[0] - 1)} if it is not"
        )
    return cells


def _within_blanks(cells: Transcript) -> Transcript:
    filled = cells.where(lambda cell: cell.text != "")
    rows, cols = (np.flatnonzero(filled.any(axis)).tolist() for axis in (1, 0))
    if not rows:
        raise BoardError(NO_BOARD)
    return cells.cropped(rows[0], cells.height - 1 - rows[-1], cols[0], cells.width - 1 - cols[-1])


def _blank_in_doubt(cells: Transcript, line: int) -> BoardError:
    return BoardError(
        f"line {line}: its blank cells may be padding: "
        f"if so, delete them; if they are empty cells, {cells.how_to_keep}"
    )
