"""The lines that people and programs put round a board, each known by its own form."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .._support.errors import BoardError
from .cells import Spelling, read_field, read_word
from .doubts import BLANK, MISSING, is_one_of
from .header import check_no_setting_in
from .options import Note, ReadOptions, argument, quoted
from .separators import CHARACTERS, SIGNS, Line, split
from .transcript import Transcript

LONGEST_TITLE = 1000  # characters
MOST_NOTES = 3  # on skipped lines; the rest are counted

FENCE = re.compile(r"""\s*(?:```\w*|\"\"\"|''')""")  # of Markdown, or of a long string
# A stroke across the page, or across a table.
RULE = re.compile(r"(?=.*(?:[-=_*~—]{3}|[─━═]|-\+|-:?\||\|:?-|--:? \|))[-=_*~+|:\s─-╿—]+")
COMMENT = re.compile(rf"\s*(?:#(?! *[{SIGNS}])|//|/\*|\*+/|-- |% |<!--)")
DATE_OR_TIME = re.compile(r"\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d:\d\d")
# Such as `Level 3`, `name: x` and `rows=4`.
CAPTION = re.compile(r"\W*(?:level|stage|round|board|puzzle|map) ?#?\d|[^\W\d]+ ?[:=：]", re.I)
# The sides, and perhaps how many kinds and tiles there are.
SIZE = re.compile(r"\s*(\d{1,9})(?:[\s,;x×*]+(\d{1,9}))?(?:[\s,;]+\d{1,9}){0,2}[\s,;]*")
LETTER, TWO_LETTERS = re.compile(r"[^\W\d_]"), re.compile(r"[^\W\d_]{2}|第\d")
WORD = re.compile(rf'[^\s"\[\]{SIGNS}]+')


def words_of(text: str) -> list[Spelling]:
    return [*map(read_word, WORD.findall(text[:LONGEST_TITLE]))]


def sizes_in(text: str) -> list[tuple[int, int]]:
    """Return the shapes that a line such as `8 18` or `8x18` may give. `8` gives a square."""
    size = SIZE.fullmatch(text[:LONGEST_TITLE])
    sides = (int(size[1]), int(size[2] or size[1])) if size else None
    return [sides, sides[::-1]] if sides else []


def gives_size(text: str, board: Transcript) -> bool:
    """Above a board of numbers, it must be the two sides alone, or it may be a ragged row."""
    numbers = len(re.findall(r"\d+", text[:LONGEST_TITLE]))
    may_be_row = not board.words and (numbers > 2 or numbers == board.width - 1 == 1)
    return not may_be_row and board.codes.shape in sizes_in(text)


def is_comment(text: str, board: Transcript) -> bool:
    """`#` is also a wall, so it begins a comment only if something other than a label follows."""
    start = COMMENT.match(text)
    if start is None or start[0][-1] != "#":
        return start is not None
    rest = text[start.end() : LONGEST_TITLE]
    cells = words_of(rest)
    if board.separator == CHARACTERS and " " not in rest:
        cells = [*map(read_word, rest)]
    has_label = any(cell in board.counts and not cell.is_number for cell in cells)
    if _has_word_of(board, rest) or (has_label and not TWO_LETTERS.search(rest)):
        return False
    looks = {(tile.sort, len(tile.text)) for tile in board.tiles}
    return any(not _is_label(x, board) and (x.sort, len(x.text)) not in looks for x in cells)


def is_title(text: str, board: Transcript, *, stands_apart: bool = False) -> bool:
    """Whether a line that is not as wide as the board is no row that has lost or gained a cell.

    A title holds none of the board's words, and something of a sort that no label is. A blank
    line between it and the board will do for the second.
    """
    text, cells = text[:LONGEST_TITLE], words_of(text)
    holds_a_row = sum(_is_label(cell, board) for cell in cells) >= max(board.width, 2)
    if holds_a_row or _has_word_of(board, text) or read_word(".") in cells:
        return False
    if CAPTION.match(text) or DATE_OR_TIME.search(text):
        return True
    if board.separator == CHARACTERS:
        if " " not in text.strip() and any(map(board.has, text)):
            return False
        cells = [read_word(character) for character in text if not character.isspace()]
    is_unlike = any(not _is_label(cell, board) and cell.sort not in board.sorts for cell in cells)
    return bool(TWO_LETTERS.search(text)) and (stands_apart or is_unlike)


def _is_label(cell: Spelling, board: Transcript) -> bool:
    is_mark = not board.marks.is_tile(cell) or is_one_of(BLANK, cell) or is_one_of(MISSING, cell)
    return is_mark or cell.is_number or cell in board.counts or board.marks.is_named(cell)


def _has_word_of(board: Transcript, text: str) -> bool:
    """A single letter does not count, since `a` may be both a label and a word of a title."""
    cells = [*words_of(text), *map(read_field, split(text, board.separator or ","))]
    return any(len(x.text) > 1 and LETTER.search(x.text) for x in cells if x in board.counts)


def skip(lines: Sequence[Line], first_row: int, options: ReadOptions, note: Note) -> None:
    """Tell of the lines that are no rows, unless they seem to state rules or to be a board."""
    for line in lines:
        check_no_setting_in(line.text[:LONGEST_TITLE], line.number, options)
    for line, below in pairwise(line for line in lines if not COMMENT.match(line.text)):
        upper, lower = words_of(line.text), words_of(below.text)
        are_alike = len(upper) == len(lower) > 1 and 2 * len({*upper} & {*lower}) > len({*upper})
        if are_alike and all(word.text.isalpha() for word in upper):
            raise two_boards(*sorted([line.number, first_row]))
    for line in lines[:MOST_NOTES]:
        note(f"skipped line {line.number}: {quoted(line.text)}")
    if len(lines) > MOST_NOTES:
        note(f"skipped {len(lines) - MOST_NOTES} more, up to line {lines[-1].number}")


def check_is_one_board(numbers: Sequence[int], how_to_join: str) -> None:
    """Gaps between rows mean nothing, unless they part blocks of several rows."""
    starts = [0, *(n for n in range(1, len(numbers)) if numbers[n] > numbers[n - 1] + 1)]
    blocks = [start for start, end in pairwise([*starts, len(numbers)]) if end - start > 1]
    if len(blocks) > 1:
        line = numbers[blocks[1]] - 1
        raise BoardError(
            f"line {line} splits the rows in two: if they are one board, {how_to_join}; "
            f"if not, keep one part, or pass {argument('skiprows', line)} for the rest"
        )


def two_boards(first_line: int, second_line: int) -> BoardError:
    return BoardError(
        f"line {second_line} begins a board, as line {first_line} does: "
        f"keep one, or pass {argument('skiprows', second_line - 1)} for the second"
    )
