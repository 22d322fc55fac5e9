"""Rows and columns that have no margin's form, but look more like words than like tiles.

Nothing here is dropped. It is either a misread part of the board, and stays, or it is refused.
"""

from .. import forms
from ..separators import CHARACTERS
from ..table import Table
from ..tokens import Token
from ..vocabulary import Vocabulary, is_word
from .page import LEAST_RUN, Page, is_padded

MOST_SUSPECTS = 20  # rows inside the board that are looked at


def check_rows(page: Page, table: Table) -> None:
    """Look at the first and last rows, and at any that has a word which occurs only once."""
    whole = page.vocabulary(table)
    if whole.pairs_up or table.height == 1:
        return
    lone_words = [token for token in whole.tiles if whole.is_lone(token) and is_word(token)]
    for place in sorted({0, table.height - 1, *table.rows_with(lone_words)[:MOST_SUSPECTS]}):
        if _may_be_remark(page, table, place, whole):
            raise page.doubt(table, place, "may be a title or a remark")


def _may_be_remark(page: Page, table: Table, place: int, whole: Vocabulary) -> bool:
    row = table.row(place)
    rest = page.vocabulary(table, without=row)
    tiles = [*filter(page.marks.is_tile, row)]
    lone = [*filter(whole.is_lone, tiles)]
    text = page.text_of(table, place)
    if forms.has_form_of_title(text) and not forms.is_comment(text) and _mostly(tiles, lone):
        return True
    if not lone or not _mostly_pairs_up(rest):  # then new labels are nothing strange
        return False
    if _mostly(tiles, [*filter(rest.knows, tiles)]) or _has_sign_of_a_row(row, lone, whole):
        return False
    if page.separator is CHARACTERS and _could_be_word(tiles, lone):
        return True
    if rest.knows_a_word_of(tiles):  # then a word with a digit in it is a misread label
        words = [token for token in lone if not any(map(str.isdigit, token.text))]
        return any(map(rest.is_prose, words))
    if any(map(rest.is_prose, lone)) or (is_padded(row) and any(map(is_word, lone))):
        return True
    if len(tiles) == 1 or not _mostly(tiles, lone):
        return False
    is_foreign = not any(map(rest.knows, tiles)) and not all(map(rest.resembles, tiles))
    return is_foreign or _could_be_phrase(page, tiles, lone, is_first=place == 0)


def _mostly(tiles: list[Token], some: list[Token]) -> bool:
    return 2 * len(some) > len(tiles)


def _mostly_pairs_up(board: Vocabulary) -> bool:
    return bool(board.tiles) and 2 * sum(map(board.is_lone, board.tiles)) <= board.tiles.total()


def _has_sign_of_a_row(row: list[Token], lone: list[Token], whole: Vocabulary) -> bool:
    """An empty cell is one, and so is a label that is one character away from another."""
    return any(token.text == "." for token in row) or any(map(whole.has_near_twin, lone))


def _could_be_word(characters: list[Token], lone: list[Token]) -> bool:
    letters = [token for token in lone if token.text.isalpha()]
    return len(characters) >= LEAST_RUN and _mostly(characters, letters)


def _could_be_phrase(page: Page, tiles: list[Token], lone: list[Token], *, is_first: bool) -> bool:
    """Whether new labels of the board's own sort could also be a header or a few words."""
    letters = [token for token in lone if token.text.isalpha()]
    are_words = letters == tiles and all(is_word(t) and not t.text.isupper() for t in tiles)
    return are_words and (is_first or page.separator.argument == " ")


def check_columns(page: Page, table: Table) -> None:
    """Refuse a column of words at the side of a board of numbers, such as a log may leave."""
    if table.height == 1 or table.width < LEAST_RUN:
        return
    for place, side in ((0, "begins"), (-1, "ends")):
        column = table.column(place)
        are_words = all(is_word(token) and page.marks.is_tile(token) for token in column)
        if are_words and page.vocabulary(table, without=column).is_numeric:
            doubt = f"{side} with a word, as every line of this board of numbers does"
            raise page.doubt(table, 0, doubt, "delete the words")
