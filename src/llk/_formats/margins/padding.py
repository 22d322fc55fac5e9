"""Blank cells that a spreadsheet or a Markdown table puts round a board."""

from ..._support.errors import BoardError
from .. import forms
from ..options import skipping
from ..table import Table
from ..vocabulary import counts_up
from .page import BLANK, Page


def without_padding(page: Page, table: Table) -> Table:
    """Drop the blank rows and columns at the edges, if no other cell is blank."""
    if not table.counts[BLANK] or len(table.counts) == 1:
        return table
    inner = table.without_edges_of(BLANK)
    has_blank_corner = inner.row(0)[0] == BLANK and counts_up(inner.column(0)[1:])
    blanks_allowed = 1 if has_blank_corner else 0
    if inner is table or inner.counts[BLANK] > blanks_allowed:
        return table
    page.note("skipped the blank rows and columns at the edges")
    return inner


def without_blank_header(page: Page, table: Table) -> Table:
    """A Markdown table must have a header, so one with no names in it is left blank."""
    line_below = page.texts.get(table.lines[0] + 1, "")
    is_header = table.height > 1 and forms.MARKDOWN_RULE.fullmatch(line_below)
    return table.cropped(top=1) if is_header and set(table.row(0)) == {BLANK} else table


def check_gap_under_title(table: Table, titled: Table) -> None:
    """Refuse a blank row under a title, on a board whose empty cells are blank too."""
    line = table.lines[0]
    if titled.lines[0] < line and set(table.row(0)) == {BLANK}:
        raise BoardError(
            f"line {line} may be an empty row, or a gap under the title: pass "
            f"{skipping(line - 1)} if it is a row, and {skipping(line)} if it is not"
        )
