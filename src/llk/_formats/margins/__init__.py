"""The edges of a table that are no part of the board: titles, padding, indexes and a size.

A line with the board's number of cells is a row, unless its form makes it a margin. That the tiles
pair up with a line is a reason to keep it. That they pair up without it is never enough to drop it,
because a bot that misreads a tile gives odd counts. Where both readings stand, the file is refused.

Each `without_` function takes a table and returns what is left of it.
"""

from .indexes import without_indexes, without_size
from .padding import check_gap_under_title, without_blank_header, without_padding
from .page import Page, keeping_every_row
from .remarks import check_columns, check_rows
from .titles import without_titles

__all__ = [
    "Page",
    "check_columns",
    "check_gap_under_title",
    "check_rows",
    "keeping_every_row",
    "without_blank_header",
    "without_indexes",
    "without_padding",
    "without_size",
    "without_titles",
]
