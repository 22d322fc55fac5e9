"""What a spreadsheet puts round a board: blank rows and columns, and titles of its width."""

from dataclasses import replace

import numpy as np

from .._board.rules import STANDARD, Rules
from .._support.errors import BoardError
from .grids import NO_BOARD, GridOnPage, arguments_for, without_index
from .margins import (
    how_to_keep,
    is_comment,
    is_title,
)
from .options import Note, argument
from .separators import TextLine
from .transcript import Transcript


def without_padding(page: GridOnPage, rules: Rules, note: Note) -> GridOnPage:
    """Drop a spreadsheet's titles, and its blank rows and columns round the board."""
    if not page.cells.has(""):
        return page
    page = _without_title_rows(page)
    cells = page.cells
    filled = cells.where(lambda cell: cell.text != "")
    rows, cols = np.flatnonzero(filled.any(axis=1)), np.flatnonzero(filled.any(axis=0))
    if not len(rows):
        raise BoardError(NO_BOARD)
    top, bottom = int(rows[0]), cells.height - 1 - int(rows[-1])
    left, right = int(cols[0]), cells.width - 1 - int(cols[-1])
    inner = cells.cropped(top, bottom, left, right)
    if indexed := without_index(inner, (), note):
        return GridOnPage(indexed, (), page.others)
    if len(rows) < inner.height and filled[rows][:, cols].all() and _spells_empty(inner):
        raise _blank_in_doubt(cells, inner.lines[int(filled[top:].any(axis=1).argmin())])
    if inner.codes.shape == cells.codes.shape:
        return page
    if rules != STANDARD:  # where a blank row may change the verdict
        raise _blank_in_doubt(cells, cells.lines[-1 if bottom and not top else 0])
    if inner.has(""):  # blanks are how this file writes empty cells
        if top and page.others and page.others[0].number < cells.lines[0]:
            raise BoardError(
                f"line {cells.lines[0]} may be an empty row, or a gap under the title: "
                f"pass {argument('skiprows', cells.lines[0] - 1)} if it is a row, "
                f"and {argument('skiprows', inner.lines[0] - 1)} if it is not"
            )
        return page
    note("skipped the blank rows and columns at the edges")
    return page._replace(cells=inner)


def _spells_empty(cells: Transcript) -> bool:
    return any(cell.text and cells.marks.is_empty(cell) for cell in cells.counts)


def _blank_in_doubt(cells: Transcript, line: int) -> BoardError:
    return BoardError(
        f"line {line}: its blank cells may be padding: "
        f"if so, delete them; if they are empty cells, {how_to_keep(cells)}"
    )


def _without_title_rows(page: GridOnPage) -> GridOnPage:
    """A spreadsheet pads a title to the board's width, as in `Stage two,,,`."""
    cells = page.cells
    filled = cells.where(lambda cell: cell.text != "").sum(axis=1)
    full_rows = (filled > 1).nonzero()[0].tolist()
    if not full_rows:
        return page
    top, bottom = full_rows[0], full_rows[-1] + 1
    body = cells.cropped(top, cells.height - bottom)
    titles = {}
    for rows in (range(top), range(cells.height - 1, bottom - 1, -1)):
        for row in filter(filled.__getitem__, rows):
            text = "".join(cell.text for cell in cells.row(row))
            if not _is_padded_title(text, body):
                break
            titles[row] = TextLine(cells.lines[row], text)
    if not titles:
        return page
    above = max((row + 1 for row in titles if row < top), default=0)
    below = max((cells.height - row for row in titles if row > top), default=0)
    others = sorted([*page.others, *titles.values()])
    as_it_stands = arguments_for(cells.lines[above], others, page.cells.separator)
    rest = replace(cells.cropped(above, below), as_it_stands=cells.as_it_stands and as_it_stands)
    return page._replace(cells=rest, others=others)


def _is_padded_title(text: str, rest: Transcript) -> bool:
    """One word may as well be the only tile of its row, if the other tiles are words too."""
    is_unlike_a_label = " " in text or not any(word.text.isalpha() for word in rest.words)
    return is_unlike_a_label and (is_title(text, rest) or is_comment(text, rest))
