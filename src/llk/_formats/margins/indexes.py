"""Edges that number a board's columns or rows, or that give its size.

Each test compares two vocabularies: the whole table's, and that of the rest without the edge.
"""

import enum
from collections.abc import Sequence

from .. import forms
from ..table import Table
from ..tokens import Token
from ..vocabulary import Vocabulary, counts_up
from .page import LEAST_RUN, Page, is_set_apart

PANDAS_CORNERS = ("", "Unnamed: 0", "index")
WORDS_OF_A_SIZE = ("x", "×", "by")
WIDTHS_OF_A_SIZE = (2, 3)  # as in `4 2`, and `4 x 3` or `4 3 6` with the kinds


class Edge(enum.Enum):
    TILES = enum.auto()
    MARGIN = enum.auto()
    IN_DOUBT = enum.auto()


def without_indexes(page: Page, table: Table, line_above: Sequence[Token]) -> Table:
    """Drop a header that numbers the columns, and a column that numbers the rows."""
    header, index = table.row(0), table.column(0)
    # pandas prints no corner above the index, so its header is one cell short of being a row.
    has_short_header = len(line_above) == table.width - 1 > 1 and counts_up(line_above)
    if has_short_header and _counts_either_way(index):
        return _without_first_column(page, table)

    def is_margin(edge: Edge, doubt: str, remedy: str = "") -> bool:
        if edge is Edge.IN_DOUBT:
            raise page.doubt(table, 0, doubt, remedy)
        return edge is Edge.MARGIN

    if is_margin(_judge_both(page, table), "may be a header above an index", "delete both"):
        return _without_first_column(page, table.cropped(top=1))
    if is_margin(_judge_one(page, table, header), "may be a header"):
        return table.cropped(top=1)
    if is_margin(_judge_one(page, table, index), "may begin an index", "delete that column"):
        return _without_first_column(page, table)
    return table


def _without_first_column(page: Page, table: Table) -> Table:
    page.note(f"skipped the start of each line from line {table.lines[0]}, as an index")
    return table.cropped(left=1)


def _counts_either_way(tokens: Sequence[Token]) -> bool:
    """Under a header, rows may be numbered from the bottom, as on a chess board."""
    return counts_up(tokens) or counts_up(tokens[::-1])


def _judge_one(page: Page, table: Table, edge: list[Token]) -> Edge:
    """Judge a first row or a first column that stands alone."""
    if len(edge) < 2 or not counts_up(edge):
        return Edge.TILES
    whole, rest = page.vocabulary(table), page.vocabulary(table, without=edge)
    if whole.pairs_up or not rest.tiles:
        return Edge.TILES
    is_long, starts_at_zero = len(edge) >= LEAST_RUN, edge[0].value == 0
    is_foreign = not any(map(rest.resembles, filter(page.marks.is_tile, edge)))
    # On a board of such labels, `A B C` and `1 2` are ordinary rows.
    if not (is_foreign or starts_at_zero or (edge[0].is_number and is_long)):
        return Edge.TILES
    # `save` may have written an edge that counts from 1. It avoids one that counts from 0.
    if page.is_saved and edge[0].is_number and not starts_at_zero:
        return Edge.IN_DOUBT
    return Edge.MARGIN if is_foreign or (is_long and rest.pairs_up) else Edge.IN_DOUBT


def _judge_both(page: Page, table: Table) -> Edge:
    """Judge the first row and the first column together."""
    corner, *names = table.row(0)
    numbers = table.column(0)[1:]
    if not names or not _counts_either_way(numbers):
        return Edge.TILES
    whole, rest = page.vocabulary(table), page.vocabulary(table, [corner, *names, *numbers])
    if not (counts_up(names) or _are_names(names, whole)) or not rest.tiles:
        return Edge.TILES
    run, has_pandas_corner = min(len(names), len(numbers)), corner.text in PANDAS_CORNERS
    if has_pandas_corner and numbers[0].value == 0 and max(len(names), len(numbers)) > 1:
        return Edge.MARGIN
    if run == 1 or (whole.pairs_up and not rest.pairs_up):
        return Edge.TILES
    if has_pandas_corner or (whole.is_lone(corner) and not rest.resembles(corner)):  # as `r\c` is
        return Edge.MARGIN if rest.pairs_up or not page.is_saved else Edge.IN_DOUBT

    # The corner could be a cell of the board, so only the two runs speak for a margin.
    is_long = run >= LEAST_RUN
    are_ordinary_labels = not numbers[0].is_number and rest.resembles(numbers[0])
    if are_ordinary_labels or (whole.pairs_up and not is_long):
        return Edge.TILES
    pairs_up_only_without = rest.pairs_up and not whole.pairs_up
    return Edge.MARGIN if is_long and pairs_up_only_without and not page.is_saved else Edge.IN_DOUBT


def _are_names(tokens: Sequence[Token], whole: Vocabulary) -> bool:
    return all(not token.is_number and whole.is_lone(token) for token in tokens)


def without_size(page: Page, table: Table) -> Table:
    """Drop a first line that gives the board's size, on a board that is as narrow as that line."""
    height, row = _height_in_first_line(page, table), table.row(0)
    if height is None:
        return table
    whole, rest = page.vocabulary(table), page.vocabulary(table, without=row)
    if whole.pairs_up or not rest.tiles:
        return table
    is_foreign = not page.is_saved and not all(map(rest.resembles, row))
    if is_foreign or is_set_apart(table, 0):
        return table.cropped(top=1, bottom=table.height - 1 - height)
    raise page.doubt(table, 0, "may give the board's size")


def _height_in_first_line(page: Page, table: Table) -> int | None:
    """Return the rows that the line counts: all below it, or all but a judge's closing zeros."""
    if table.width not in WIDTHS_OF_A_SIZE:
        return None
    if not all(token.is_number or token.text in WORDS_OF_A_SIZE for token in table.row(0)):
        return None
    heights = [table.height - 1]
    if forms.ONLY_ZEROS.fullmatch(page.text_of(table, -1)):
        heights.append(table.height - 2)
    text = page.text_of(table, 0)
    return next((h for h in heights if h > 0 and forms.gives_size(text, h, table.width)), None)
