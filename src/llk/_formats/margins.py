"""The lines that people and programs put round a board, each known by its own form."""

import re
from collections.abc import Sequence
from itertools import pairwise

from .._support.errors import BoardError
from .cells import Spelling, read_word
from .header import check_no_setting_in
from .options import Note, ReadOptions, argument, quoted
from .separators import BOXES, CHARACTERS, SIGNS, TextLine, cell_reader, separator_of, split
from .transcript import Transcript

LONGEST_TITLE = 1000  # characters
MOST_NUMBERS_IN_A_SIZE = 4  # the sides, and perhaps how many kinds and tiles there are
MOST_NOTES = 3  # on skipped lines; the rest are counted

FENCE = re.compile(r"""\s*(?:```\w*|\"\"\"|''')""")  # of Markdown, or of a long string
RULE = re.compile(r"[-=_*~+|:\s─-╿—]+")
STROKE = re.compile(r"[-=_*~—]{3}|[─━═]|-\+|-:?\||\|:?-|--:? \|")
COMMENT = re.compile(rf"\s*(?:#(?! *[{SIGNS}])|//|/\*|\*+/|-- |% |<!--)")
DATE_OR_TIME = re.compile(r"\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|\d:\d\d")
# Such as `Level 3`, `name: x` and `rows=4`.
CAPTION = re.compile(r"\W*(?:level|stage|round|board|puzzle|map) ?#?\d|[^\W\d]+ ?[:=：]", re.I)
SIZE = re.compile(r"\s*(\d{1,9})(?:[\s,;x×*]+(\d{1,9}))?(?:[\s,;]+\d{1,9}){0,2}[\s,;]*")
LETTER, TWO_LETTERS = re.compile(r"[^\W\d_]"), re.compile(r"[^\W\d_]{2}|第\d")
WORD_OR_NUMBER = re.compile(r"[^\W_]")
PLAIN_CELL = re.compile(r"\s*([\w.]+|#)\s*")
WORD = re.compile(rf'[^\s"{SIGNS}]+')
NUMBERED_NAME = re.compile(r"\D*(\d{1,9})\D*")  # such as c1, Row 1 or 1st


def is_rule(text: str) -> bool:
    """Whether the line is a stroke across the page, or across a table."""
    return bool(RULE.fullmatch(text) and STROKE.search(text))


def size_in(text: str) -> tuple[int, int] | None:
    """Return the sides that a line such as `8 18` or `8x18` gives. A lone number gives both."""
    size = SIZE.fullmatch(text[:LONGEST_TITLE])
    return (int(size[1]), int(size[2] or size[1])) if size else None


def gives_size(text: str, board: Transcript) -> bool:
    """Above a board of numbers, it must be the two sides alone, or it may be a ragged row."""
    numbers = len(re.findall(r"\d+", text[:LONGEST_TITLE]))
    if not board.words and (numbers > 2 or numbers == board.width - 1 == 1):
        return False
    return size_in(text) in ((board.height, board.width), (board.width, board.height))


def is_comment(text: str, board: Transcript) -> bool:
    """`#` is also a wall, so it begins a comment only if something other than a label follows."""
    start = COMMENT.match(text)
    if start is None or start[0][-1] != "#":
        return start is not None
    rest = text[start.end() : LONGEST_TITLE]
    cells = words_of(rest)
    if board.separator == CHARACTERS and len(cells) == 1 and not rest.startswith(" "):
        cells = [*map(read_word, rest)]
    has_label = any(cell in board.counts and not cell.is_number for cell in cells)
    if _has_word_of(board, rest) or (has_label and not TWO_LETTERS.search(rest)):
        return False
    return not all(_could_be_label(cell, board) for cell in cells)


def _could_be_label(cell: Spelling, board: Transcript) -> bool:
    has_a_like = len(cell.text) in board.sorts.get(cell.sort, ())
    return has_a_like or cell.is_number or _is_known(cell, board)


def is_title(text: str, board: Transcript, *, stands_apart: bool = False) -> bool:
    """Whether a line that is not as wide as the board is no row that has lost or gained a cell.

    A title holds none of the board's words, and something of a sort that no label is. A blank
    line between it and the board will do for the second.
    """
    text = text[:LONGEST_TITLE]
    cells = words_of(re.sub(r"[][]", " ", text) if board.separator == BOXES else text)
    if _has_word_of(board, text):
        return False
    like_labels = [cell for cell in cells if cell.is_number or _is_known(cell, board)]
    if len(like_labels) >= max(board.width, 2) or any(cell.text == "." for cell in cells):
        return False  # it may be a row with a remark
    if CAPTION.match(text) or DATE_OR_TIME.search(text):
        return True
    if not TWO_LETTERS.search(text):
        return False
    if board.separator == CHARACTERS:
        if len(cells) == 1 and any(map(board.has, text)):
            return False
        cells = [read_word(character) for character in text if not character.isspace()]
    words = [cell for cell in cells if board.marks.is_tile(cell) and not cell.is_number]
    return stands_apart or any(word.sort not in board.sorts for word in words)


def _has_word_of(board: Transcript, text: str) -> bool:
    """A single letter does not count, since `a` may be both a label and a word of a title."""
    cells = words_of(text)
    if board.separator:
        cells += map(cell_reader(board.separator), split(text, board.separator))
    words = (cell for cell in cells if len(cell.text) > 1 and LETTER.search(cell.text))
    return any(word in board.counts for word in words)


def words_of(text: str) -> list[Spelling]:
    return [*map(read_word, WORD.findall(text))]


def _is_known(cell: Spelling, board: Transcript) -> bool:
    return cell in board.counts or not board.marks.is_tile(cell) or board.marks.is_named(cell)


def counts_up(cells: Sequence[Spelling]) -> bool:
    """Whether the cells run as an index does: from 0 or 1, as c1 and c2 do, or from A."""
    first = _ordinal(cells[0]) if cells else None
    if first is None or first not in (0, 1):
        return False
    return all(
        _ordinal(cell) == place and cell.is_number == cells[0].is_number
        for place, cell in enumerate(cells, first)
    )


def _ordinal(cell: Spelling) -> int | None:
    if not isinstance(cell.value, str):
        return cell.value if isinstance(cell.value, int) else None
    if len(cell.value) == 1 and cell.value.isascii() and cell.value.isalpha():
        return ord(cell.value.lower()) - ord("a") + 1
    numbered = NUMBERED_NAME.fullmatch(cell.value)
    return int(numbered[1]) if numbered else None


def skip(lines: Sequence[TextLine], options: ReadOptions, note: Note) -> None:
    """Tell of the lines that are no rows, unless one of them seems to state the game's rules."""
    for line in lines:
        check_no_setting_in(line.text[:LONGEST_TITLE], line.number, options)
    for line in lines[:MOST_NOTES]:
        note(f"skipped line {line.number}: {quoted(line.text)}")
    if len(lines) > MOST_NOTES:
        note(f"skipped {len(lines) - MOST_NOTES} more, up to line {lines[-1].number}")


def how_to_drop(line: int, *, is_above: bool) -> str:
    return f"pass {argument('skiprows', line)}" if is_above else "delete it"


def how_to_keep(cells: Transcript) -> str:
    if cells.as_it_stands:
        return f"pass {cells.as_it_stands}"
    return "save the rows alone, with commas, below the line '# llk-board 2'"


def check_is_one_board(numbers: Sequence[int], as_it_stands: str = "") -> None:
    """Gaps between rows mean nothing, unless they part blocks of several rows."""
    starts = [0, *(n for n in range(1, len(numbers)) if numbers[n] > numbers[n - 1] + 1)]
    blocks = [start for start, end in pairwise([*starts, len(numbers)]) if end - start > 1]
    if len(blocks) > 1:
        line = numbers[blocks[1]] - 1
        how_to_join = f"pass {as_it_stands}" if as_it_stands else "delete it"
        raise BoardError(
            f"line {line} splits the rows in two: if they are one board, {how_to_join}; "
            f"if not, keep one part, or pass {argument('skiprows', line)} for the rest"
        )


def check_no_second_board(lines: Sequence[TextLine], board_line: int) -> None:
    """Two lines with equally many plain cells, most of them the same, are no titles."""
    for line, below in pairwise(lines):
        texts, separator = (line.text, below.text), separator_of(line.text)
        upper, lower = (split(text.strip()[:LONGEST_TITLE], separator) for text in texts)
        are_plain = all(PLAIN_CELL.fullmatch(cell) for cell in upper + lower)
        are_alike = 2 * len(set(upper) & set(lower)) > len(set(upper))
        if are_plain and are_alike and len(upper) == len(lower) > 1:
            raise two_boards(*sorted([line.number, board_line]))


def two_boards(first_line: int, second_line: int) -> BoardError:
    return BoardError(
        f"line {second_line} begins a board, as line {first_line} does: "
        f"keep one, or pass {argument('skiprows', second_line - 1)} for the second"
    )


def ragged(line: int, cells: int, width: int) -> str:
    if cells == 1:
        return f"line {line} has 1 cell; the others have {width}"
    return f"line {line} has {cells} cells; the others have {width}"
