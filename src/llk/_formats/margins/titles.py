"""Titles and footers that happen to have as many cells as a row.

Such a line is dropped only if it has the form of a title, and its cells are not the board's labels.
"""

from collections import Counter
from functools import partial
from itertools import takewhile

from .. import forms
from ..separators import BARS, CHARACTERS, FIELDS
from ..table import MOST_MARGIN, Table
from ..tokens import Token, read_word
from ..vocabulary import Vocabulary, is_word
from .page import BLANK, Page, is_padded, is_set_apart


def without_titles(page: Page, table: Table) -> Table:
    places, is_suspect = range(table.height), partial(_is_suspect, page, table)
    above = [*takewhile(is_suspect, places[:MOST_MARGIN])]
    below = [*takewhile(is_suspect, places[::-1][:MOST_MARGIN])]
    if not above and not below:
        return table
    middle = table.cropped(top=len(above), bottom=len(below))
    # On a sparse board every row may be a suspect. Then what recurs stands for the board.
    recurring = Counter({t: n for t, n in table.counts.items() if n > 1 or t.is_number})
    board = Vocabulary(middle.counts or recurring, page.marks)
    top, bottom = (_count_titles(page, table, edge, board) for edge in (above, below))
    return table.cropped(top=top, bottom=bottom) if top + bottom < table.height else table


def _is_suspect(page: Page, table: Table, place: int) -> bool:
    text = page.text_of(table, place)
    has_form = forms.has_form_of_title(text) or forms.is_date(text)
    return has_form or is_padded(table.row(place)) or is_set_apart(table, place)


def _count_titles(page: Page, table: Table, places: list[int], board: Vocabulary) -> int:
    """Count the titles at an edge, with any blank rows outside them."""
    count = 0
    for passed, place in enumerate(places, 1):
        if set(table.row(place)) == {BLANK}:
            continue
        if not _is_title(page, table, place, board):
            break
        count = passed
    return count


def _is_title(page: Page, table: Table, place: int, board: Vocabulary) -> bool:
    text, row = page.text_of(table, place), table.row(place)
    filled = [token for token in row if token != BLANK]
    if not board.tiles or board.knows_a_word_of(filled):
        return False
    if forms.is_date(text):
        return True
    if page.separator is CHARACTERS:
        return _is_word_above_characters(text, filled, board)
    if is_padded(row):
        return _is_sheet_title(filled, board) or (place == 0 and _is_sheet_size(page, table))
    if filled[0].text == "#" and forms.is_comment(text):
        return _is_comment(text, filled[1:], board)
    if forms.has_form_of_title(text):
        return board.could_be_title(filled) and not _has_labels(page, filled, board)
    return _is_unlike_any_row(filled, board)


def _is_word_above_characters(text: str, cells: list[Token], board: Vocabulary) -> bool:
    """Such as `see:` above rows of four characters."""
    is_new = text.rstrip().endswith(":") or not any(map(board.resembles, cells))
    return is_new and is_word(read_word(text))


def _is_sheet_title(cells: list[Token], board: Vocabulary) -> bool:
    """Such as `Stage two,,,`."""
    words = [*filter(is_word, cells)]
    is_prose = bool(words) and all(map(board.is_prose, words))
    return is_prose and not any(map(board.has_near_twin, words))


def _is_sheet_size(page: Page, table: Table) -> bool:
    """Such as `3,4,,`, if it has the table's only blank cells."""
    has_all_blanks = table.counts[BLANK] == table.row(0).count(BLANK) == table.width - 2
    if not has_all_blanks or page.vocabulary(table).pairs_up:
        return False
    return forms.gives_size(page.text_of(table, 0), table.height - 1, table.width)


def _is_comment(text: str, cells: list[Token], board: Vocabulary) -> bool:
    """Such as `# level 4`. The sign may instead be a wall, before new or misread tiles."""
    words = [cell for cell in cells if not cell.is_number]
    if not words or any(map(board.resembles, words)) or len(set(words)) < len(words):
        return False
    prose = sum(map(is_word, words))
    if board.has_hash:  # then one odd word is not enough
        return prose > 1 or (prose == 1 and forms.has_form_of_title(text.lstrip(" #")))
    return prose > 0 or words == cells


def _has_labels(page: Page, cells: list[Token], board: Vocabulary) -> bool:
    """A number may be among a title's words, but it is not one of a title's fields."""
    tiles = [*filter(page.marks.is_tile, cells)]
    labels = sum(map(board.is_likely_label, tiles))
    has_fields = page.separator is BARS or page.separator.argument in FIELDS
    return labels > 0 if has_fields else 2 * labels > len(tiles)


def _is_unlike_any_row(cells: list[Token], board: Vocabulary) -> bool:
    """Such as `My Board`, with a blank line between it and rows of two numbers."""
    has_label = any(map(board.resembles, cells)) or any(map(board.has_near_twin, cells))
    return any(map(is_word, cells)) and not has_label
