"""The lines that are not among a board's rows. Each is skipped, or else the file is refused.

A line is skipped only if it could not be a row that has lost or gained a cell.
"""

import re
from collections.abc import Sequence
from itertools import islice, pairwise

from .._support.errors import BoardError
from . import forms
from .layouts import Layout, likeliest_group
from .lines import Line
from .lists import two_boards
from .margins import keeping_every_row
from .options import Note, quoted, skipping
from .separators import CHARACTERS, split_characters
from .table import Table, ragged
from .tokens import Marks, Token, read_word
from .vocabulary import Vocabulary, counts_up, is_word

MOST_WORDS = 200  # of one line, which are enough to judge it by
MOST_NOTES = 3
SPARE_CELLS = 2  # a row may have lost or gained so many
LONGEST_NUMBER_OF_A_TILE = 3  # digits, as a rule

WORD = re.compile(r"""[^\s,;，；、|│┃║｜\[\](){}"'*]+""")


def words_of(text: str) -> list[Token]:
    """Split at every separator, since a stray row may have another one than the board has."""
    return [read_word(word[0]) for word in islice(WORD.finditer(text), MOST_WORDS)]


def check_others(others: Sequence[Line], table: Table, layout: Layout, marks: Marks) -> None:
    """Refuse the file if one of the other lines may belong to the board, or to a second one."""
    top, bottom = table.lines[0], table.lines[-1]
    others = [line for line in others if _has_content(line)]
    if not others:
        return
    board = Vocabulary(table.counts, marks)
    suspects = _beyond_margins(others, table, layout, board)
    for line in sorted(suspects, key=lambda line: max(top - line.number, line.number - bottom)):
        is_beside = top - 1 <= line.number <= bottom + 1
        text = layout.text_of(line)
        could_be_row = _could_be_row(text, layout, board, lines_above=top - line.number)
        if could_be_row or (is_beside and _holds_row(text, layout, board)):
            raise _stray_row(line, table, layout)
    if rival := rival_board(suspects):
        raise two_boards(top, rival)


def rival_board(lines: Sequence[Line]) -> int | None:
    """Return the line at which these lines begin a board of their own, if they do."""
    group = likeliest_group([line for line in lines if not forms.has_form_of_title(line.body)])
    return group.first_line if group and group.is_convincing else None


def _has_content(line: Line) -> bool:
    text = line.body
    says_nothing = forms.is_rule(text) or forms.END.fullmatch(text)
    return not (says_nothing or forms.is_never_a_row(text) or forms.is_date(text))


def _beyond_margins(
    others: Sequence[Line], table: Table, layout: Layout, board: Vocabulary
) -> list[Line]:
    """Leave out the lines above the board that give its size or number its columns."""
    above = [line for line in others if line.number < table.lines[0]]
    sizes = [line for line in above if _is_size(line, table, board)]
    margins = {*sizes[-1:], *(line for line in above if _is_heading(line, table, layout, board))}
    return [line for line in others if line not in margins]


def _is_size(line: Line, table: Table, board: Vocabulary) -> bool:
    """The digits in labels such as `3m` and `4p` give no size."""
    if not forms.gives_size(line.text, table.height, table.width):
        return False
    numbered = [word for word in words_of(line.text) if re.search(r"\d", word.text)]
    if len(numbered) > 2 and not board.pairs_up:  # it may be the row that the board lacks
        return False
    return not any(board.resembles(word) and not word.is_number for word in numbered)


def _is_heading(line: Line, table: Table, layout: Layout, board: Vocabulary) -> bool:
    """Whether the line numbers the columns, or is one number such as a level's."""
    words = words_of(line.body)
    if layout.separator is CHARACTERS and len(words) == 1:
        words = [*map(read_word, split_characters(words[0].text))]
    if len(words) == 1:
        is_long = len(words[0].text) > LONGEST_NUMBER_OF_A_TILE
        return words[0].is_number and (is_long or table.width > 1 + SPARE_CELLS)
    has_corner = len(words) == table.width + 1 and not board.resembles(words[0])
    names = words[1:] if has_corner else words
    if board.knows_a_word_of(names) and len(names[0].text) > 1:  # such labels as b1 and b2
        return False
    return len(names) == min(table.width, MOST_WORDS) and counts_up(names)


def _could_be_row(text: str, layout: Layout, board: Vocabulary, *, lines_above: int) -> bool:
    words = words_of(text)
    is_one_word = len(text.split()) == 1
    may_begin_with_wall = is_one_word and text.lstrip().startswith("#")  # as `#AB.` does
    if _is_title(text, words, board) and not may_begin_with_wall:
        return False
    if layout.separator is CHARACTERS:
        characters = split_characters(text.strip())
        if is_one_word or abs(len(characters) - layout.width) <= SPARE_CELLS:
            words = [read_word(c) for c in characters[:MOST_WORDS] if not c.isspace()]
    if text.strip() == "#":  # a blank comment, or what is left of a row of two
        return layout.width <= 2
    if 2 * sum(map(board.knows, words)) > len(words):
        return True
    if not board.tiles:  # there is nothing to compare it with
        return bool(words)
    if _lacks_one_cell(words, layout, board):
        return True
    alike = sum(map(board.resembles, words))
    if any(map(board.is_prose, words)) or not 0 < len(words) <= 2 * alike:
        return False
    return not _is_phrase(words, layout, board, lines_above)


def _is_title(text: str, words: list[Token], board: Vocabulary) -> bool:
    if forms.has_form_of_title(text) and board.could_be_title(words):
        return True
    return forms.is_comment(text) and not _may_begin_a_row(words, board)


def _lacks_one_cell(words: list[Token], layout: Layout, board: Vocabulary) -> bool:
    """Whether the line is one cell short of a row, and holds no words."""
    if layout.separator is CHARACTERS and len(words) > 1 and board.pairs_up:
        return False  # its characters are those of a word
    return len(words) == layout.width - 1 > 0 and not any(map(is_word, words))


def _is_phrase(words: list[Token], layout: Layout, board: Vocabulary, lines_above: int) -> bool:
    """Whether new words of the board's own sort are no row, since it pairs up without them.

    Such a row would repeat a label, unless the end of the file had cut it short.
    """
    if not board.pairs_up or any(word.is_number for word in words):
        return False
    if lines_above > 1:  # a title stands apart
        return True
    are_all_new = not any(map(board.knows, words)) and len(set(words)) == len(words)
    may_be_cut_short = len(words) < layout.width and (lines_above < 0 or layout.width <= 2)
    return are_all_new and not may_be_cut_short


def _may_begin_a_row(comment: list[Token], board: Vocabulary) -> bool:
    """Whether a comment's sign may be a cell. A # is a wall on any board, if labels follow it."""
    if not comment or not board.knows(comment[0]):
        return False
    labels = [*filter(board.is_likely_label if board.pairs_up else board.resembles, comment[1:])]
    return len(comment) > 1 and (board.has_hash or 2 * len(labels) > len(comment) - 1)


def _holds_row(text: str, layout: Layout, board: Vocabulary) -> bool:
    """Whether a whole row begins or ends the line, as in `board: 1 2 2 1`."""
    words, width = words_of(text), layout.width
    if layout.separator is CHARACTERS:
        ends = [[*map(read_word, split_characters(word.text))] for word in words[:1] + words[-1:]]
    else:
        ends = [words[-width:], words[:width] if width > 2 else []]
    return width > 1 and any(
        len(cells) == width and all(map(board.is_likely_label, cells)) for cells in ends
    )


def _stray_row(line: Line, table: Table, layout: Layout) -> BoardError:
    cells = len(layout.separator.split(layout.text_of(line))) or len(words_of(line.text))
    is_above = line.number < table.lines[0]
    remedy = f"pass {skipping(line.number)}" if is_above else "delete it"
    if cells != layout.width:
        return ragged(line.number, cells, layout.width, f". If it is no row, {remedy}")
    return BoardError(
        f"line {line.number}, {quoted(line.text)}, looks like a row, but is apart from the others "
        f"or is spelled in another way: write it as they are, or {remedy}"
    )


def check_gaps(table: Table, layout: Layout, marks: Marks, row_lines: dict[int, int]) -> None:
    """Rows with blank lines or rules between them are one board, unless they look like two.

    `row_lines` gives the lines that a row takes, where that is more than one.
    """
    starts = [
        place
        for place, (above, line) in enumerate(pairwise(table.lines), 1)
        if line > above + row_lines.get(above, 1)
    ]
    if not starts or len(starts) == table.height - 1:  # a gap after every row parts nothing
        return
    bounds = pairwise([0, *starts, table.height])
    parts = [table.cropped(top=top, bottom=table.height - end) for top, end in bounds]
    tall = [part for part in parts if part.height > 1]
    stands_alone = any(Vocabulary(part.counts, marks).pairs_up for part in tall)
    if Vocabulary(table.counts, marks).pairs_up:
        is_doubtful = len(tall) > 1 and stands_alone
    else:
        is_doubtful = len(tall) > 1 or stands_alone
    if is_doubtful:
        gap = table.lines[starts[0]] - 1
        as_one = keeping_every_row(table, layout.separator)
        raise BoardError(
            f"line {gap} splits the rows in two: if they are one board, delete it"
            + (f" or pass {as_one}" if as_one else "")
            + f"; if not, keep one part, or pass {skipping(gap)} for the rest"
        )


def note_skipped(lines: Sequence[Line], note: Note) -> None:
    """Tell of the lines that said something. Rules and blank lines did not."""
    said = [line for line in lines if re.search(r"\w", line.text)]
    said = [line for line in said if not forms.FENCE.fullmatch(line.text)]
    for line in said[:MOST_NOTES]:
        note(f"skipped line {line.number}: {quoted(line.text)}")
    if more := said[MOST_NOTES:]:
        note(f"skipped {len(more)} more, up to line {more[-1].number}")
