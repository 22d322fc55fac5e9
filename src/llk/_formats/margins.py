"""Telling titles, headers and index columns from the board.

Tiles come in pairs and titles do not, which settles most doubts. The rest are refused.
"""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from .._support.errors import BoardError
from .decoding import Note
from .tokens import Row, Table, Token

MOST_TITLE_LINES = 12
TOO_LONG_FOR_CHANCE = 4  # cells in a row that count 0, 1, 2, 3


def _pairs_up(tiles: Counter[Token]) -> bool:
    return all(count % 2 == 0 for count in tiles.values())


def drop_titles(table: Table, lines: list[str], by_character: bool, note: Note) -> None:
    rows, width = table.rows, table.usual_width()
    everything = table.tiles_in(row.cells for row in rows)
    for count in range(min(MOST_TITLE_LINES, len(rows) - 1), 0, -1):
        body = everything - table.tiles_in(row.cells for row in rows[:count])
        judge = _Judge(table, everything, body, width, by_character)
        set_apart = rows[count].line > rows[count - 1].line + 1
        if len(rows[-1].cells) == width and all(
            judge.is_title(row, lines[row.line - 1], set_apart) for row in rows[:count]
        ):
            if _has_index(table, rows[count:], rows[count - 1]):
                count -= 1  # that line is the index's header, and goes with it
            for row in rows[:count]:
                note(f"skipped line {row.line} as a title: {lines[row.line - 1].strip()!r:.60}")
            del rows[:count]
            return
    if len(rows) > 1 and len(rows[0].cells) == width and not _has_index(table, rows[1:], rows[0]):
        body = everything - table.tiles_in([rows[0].cells])
        if _Judge(table, everything, body, width, by_character).may_be_title(rows[0]):
            raise BoardError(
                f"line {rows[0].line} could be a title or a row: "
                "put a blank line after it if it is a title"
            )


class _Judge:
    """Compares lines at the top of a file with the body below them."""

    def __init__(
        self,
        table: Table,
        everything: Counter[Token],
        body: Counter[Token],
        width: int,
        by_character: bool,
    ) -> None:
        self.table, self.everything, self.body = table, everything, body
        self.width, self.by_character = width, by_character
        above = everything - body
        # Then a word that the titles happen to use twice is not taken for a pair.
        self.loose = not _pairs_up(above) and _pairs_up(body) and body.total() >= above.total()
        self.all_numbers = bool(body) and all(tile.number is not None for tile in body)
        self.all_letters = bool(body) and all(len(tile.text) <= 1 for tile in body)

    def strangers(self, row: Row) -> tuple[list[Token], int]:
        """The row's words that are neither in the body nor paired, and how many tiles it has."""
        tiles = self.table.tiles_in([row.cells])
        words = [tile for tile in tiles.elements() if tile.number is None and tile not in self.body]
        return [word for word in words if self.loose or self.everything[word] % 2], tiles.total()

    def is_title(self, row: Row, text: str, set_apart: bool) -> bool:
        strangers, tiles = self.strangers(row)
        fits = len(row.cells) == self.width
        # Words that could not be labels of this board, as well as being absent from it.
        unlike = [
            word
            for word in strangers
            if self.all_numbers or (self.all_letters and len(word.text) > 1)
        ]
        if set_apart:
            return bool(strangers) or not fits or not tiles
        if (
            self.by_character
            and any(len(word) > 1 for word in text.split())
            and " " in text.strip()
        ):
            return bool(strangers)
        prose = any(len(word.text) > 1 and word.text[:2].isalpha() for word in unlike)
        if not fits:
            return prose or 2 * len(strangers) >= tiles > 0
        return (prose or 2 * len(unlike) >= tiles > 0) and _pairs_up(self.body)

    def may_be_title(self, row: Row) -> bool:
        strangers, tiles = self.strangers(row)
        enough = TOO_LONG_FOR_CHANCE if self.all_letters else 1
        return 2 * len(strangers) >= tiles and len(strangers) >= enough and _pairs_up(self.body)


def _counts_from(table: Table, cells: NDArray[np.uint16] | list[np.uint16], start: int) -> bool:
    return all(table.tokens[cell].number == n for n, cell in enumerate(cells, start))


def _has_index(table: Table, body: list[Row], header: Row) -> bool:
    """Whether the body's rows are numbered, below a header that leaves that column blank."""
    first_cells = [row.cells[0] for row in body]
    corner = table.tokens[header.cells[0]].text
    blank_corner = corner in ("", "Unnamed: 0", "index") and len(header.cells) == len(body[0].cells)
    names = header.cells[1:] if blank_corner else header.cells
    if len(names) != len(body[0].cells) - 1 or not len(names) or len(set(names)) < len(names):
        return False
    numbered = _counts_from(table, names, 0) or _counts_from(table, names, 1)
    named = blank_corner and all(table.tokens[name].number is None for name in names)
    return (numbered or named) and any(_counts_from(table, first_cells, n) for n in (0, 1))


def drop_header_and_index(table: Table, note: Note) -> None:
    rows = table.rows
    if len(rows) < 2:
        return
    unindexed = [Row(row.line, row.cells[1:]) for row in rows]
    certain = _has_index(table, rows[1:], rows[0])
    if certain:
        what, rest = (
            f"line {rows[0].line} and the first column as a header and an index",
            unindexed[1:],
        )
    elif len(rows[0].cells) > 1 and _counts_from(table, rows[0].cells, 0):
        what, rest = f"line {rows[0].line} as a header", rows[1:]
    elif len(rows[0].cells) > 1 and _counts_from(table, [row.cells[0] for row in rows], 0):
        what, rest = "the first column as an index", unindexed
    else:
        return
    if not certain:
        table.check_rectangle()
    whole_pairs_up = _pairs_up(table.tiles_in(row.cells for row in rows))
    if _pairs_up(table.tiles_in(row.cells for row in rest)):
        if whole_pairs_up and not certain:
            return
    elif whole_pairs_up and len(rows[0].cells) == len(rows[1].cells):
        return
    elif not certain:
        if (len(rows) if rest is unindexed else len(rows[0].cells)) < TOO_LONG_FOR_CHANCE:
            return
        raise BoardError(
            f"line {rows[0].line}: cannot tell whether to skip {what}. "
            "Delete it if so; if not, write the first 0 as a dot"
        )
    note(f"skipped {what}")
    table.rows = rest
