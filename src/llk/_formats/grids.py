"""A grid: a row to a line. A line with the board's number of cells is a row, or a comment.

Where it may be something else, such as a title, `edges` refuses the file.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from .._support.errors import BoardError
from . import margins, sheets
from .cells import Marks, read_field, read_table_cell, read_word
from .margins import COMMENT, FENCE, LETTER, RULE
from .options import NO_BOARD, Note, ReadOptions, argument, how_to_drop, quoted
from .separators import (
    BARS,
    CHARACTERS,
    FRAMED,
    SIGNS,
    SPACES,
    Line,
    commonest_separator,
    split,
    unframed,
)
from .transcript import KEEP_BY_HAND, Transcript, ragged


def read_rows(lines: Sequence[Line], separator: str, marks: Marks) -> Transcript:
    """Take every line as a row."""
    read_cell = read_table_cell if separator in BARS else read_field
    if separator in (SPACES, CHARACTERS):
        read_cell, lines = read_word, [line for line in lines if not line.text.isspace()]
    if not lines:
        raise BoardError(NO_BOARD)
    rows = (split(line.text, separator) for line in lines)
    if separator == CHARACTERS:  # spaces are cells here, and editors drop those at a line's end
        width = max(len(split(line.text, separator)) for line in lines)
        rows = ([*map(str.strip, row), *[""] * (width - len(row))] for row in rows)
    cells = Transcript.of(rows, [line.number for line in lines], read_cell, marks, separator)
    advice = f"pass {argument('separator', separator)}"
    return replace(cells, is_foreign=separator == CHARACTERS, how_to_keep=advice)


def read_grid(lines: list[Line], is_csv: bool, options: ReadOptions, note: Note) -> Transcript:
    """Find the rows among titles, comments and rules."""
    rules = [line for line in lines if FENCE.fullmatch(line.text) or RULE.fullmatch(line.text)]
    content = unframed(sorted({*lines} - {*rules}))
    if not content:
        raise BoardError(NO_BOARD)
    counted = _within_stated_size(content)
    cells = read_rows(*_rows_and_separator(counted, is_csv), options.marks)
    _check_no_row_is_a_rule(cells, rules)
    cells = _with_advice(sheets.without_titles(cells, rules), lines)
    taken, width = set(cells.lines), cells.width
    others = [line for line in counted if line.number not in taken and line.text.strip(SIGNS + " ")]
    cells, others = sheets.without_index(cells, others, note)
    _check_others_are_no_rows(others, cells, width)
    margins.check_is_one_board(cells.lines, cells.how_to_keep)
    margins.skip(others + content[len(counted) :], cells.lines[0], options, note)
    return cells


def _within_stated_size(lines: list[Line]) -> list[Line]:
    """Cut off the numbers that follow the rows that a first line has counted: a judge's queries."""
    for height, width in margins.sizes_in(lines[0].text):
        rows, rest = lines[1 : height + 1], lines[height + 1 :]
        if not (rows and rest and re.fullmatch(r"[-\d\s]*|END|EOF", rest[0].text)):
            continue
        separator = commonest_separator(rows)
        is_as_wide = [_width(line.text, separator) == width for line in lines[: height + 2]]
        if is_as_wide == [False, *[True] * height, False]:
            for line in rest[:-1]:  # a judge's file may have several cases
                if len(line.text.split()) == 2 and margins.sizes_in(line.text):
                    raise margins.two_boards(rows[0].number, line.number)
            return lines[: height + 1]
    return lines


def _rows_and_separator(lines: Sequence[Line], is_csv: bool) -> tuple[list[Line], str]:
    """Return the lines that have the commonest separator and width, and that separator."""
    worded = {line.number for line in lines if _is_worded_comment(line.text)}
    voters = [line for line in lines if line.number not in worded] or lines
    separator = commonest_separator(voters)
    if is_csv and separator == CHARACTERS:  # a spreadsheet's lone column
        separator = ","
    widths = {line.number: _width(line.text, separator) for line in lines}
    votes = Counter(widths[line.number] for line in voters)
    width = max(votes, key=lambda cells: (cells > 0, votes[cells], cells))
    # Comments at the top go together, although one of them may be as wide as the board.
    top = max((n for n in takewhile(worded.__contains__, widths) if widths[n] != width), default=0)
    rows = [line for line in lines if widths[line.number] == width > 0 and line.number > top]
    # Among numbers, `# level 4` is a comment even if it has as many words as a row has cells.
    plain = [row for row in rows if row.number not in worded]
    if worded and re.fullmatch(r"(?=\D*\d)[-+\d\s.#,;e]*", " ".join(row.text for row in plain)):
        rows = plain
    if separator == CHARACTERS:
        if len({len(row.text) - len(row.text.lstrip()) for row in rows}) > 1:
            raise _spaces_may_be_cells(next(row.number for row in rows if row.text[0].isspace()))
        rows = [Line(number, text.strip()) for number, text in rows]
    return rows, separator


def _is_worded_comment(text: str) -> bool:
    start = COMMENT.match(text)
    return bool(start and " " in text and LETTER.search(text, start.end()))


def _width(text: str, separator: str) -> int:
    """Return the line's number of cells, or 0 if it is not of this form at all."""
    if separator != CHARACTERS:
        width = len(split(text, separator))
        return 0 if separator == SPACES and width == 1 else width
    is_unbroken = len(text.split(None, 1)) == 1 and not margins.DATE_OR_TIME.match(text)
    return len(split(text.strip(), separator)) if is_unbroken else 0


def _with_advice(cells: Transcript, lines: Sequence[Line]) -> Transcript:
    """Arguments can take the rows as they stand only if all other lines are above them."""
    above = [line.number for line in lines if line.number < cells.lines[0]]
    separator = cells.separator or CHARACTERS
    has_frame = separator not in [*BARS] and FRAMED.fullmatch(lines[len(above)].text)
    if has_frame or len(above) + cells.height < len(lines):
        return replace(cells, how_to_keep=KEEP_BY_HAND)
    advice = argument("separator", separator)
    if above:
        advice = f"{argument('skiprows', above[-1])} and {advice}"
    return replace(cells, how_to_keep=f"pass {advice}")


def _check_no_row_is_a_rule(cells: Transcript, rules: Sequence[Line]) -> None:
    """A row of empty cells may look like a rule: `----`, or `-|-|-`."""
    separator = cells.separator or CHARACTERS
    for line in rules:
        strokes = split(unframed([line])[0].text.strip(), separator)
        is_label = any(cells.has(stroke.strip()) for stroke in strokes)
        if len(strokes) == cells.width and (is_label or separator in (SPACES, CHARACTERS)):
            advice = how_to_drop(line.number, is_above=line.number < cells.lines[0])
            raise BoardError(
                f"line {line.number}, {quoted(line.text)}, may be a rule or a row: "
                f"if it is a rule, {advice}; "
                f"if it is a row, pass {argument('separator', separator)}"
            )


def _check_others_are_no_rows(others: Sequence[Line], cells: Transcript, width: int) -> None:
    """Refuse any other line that its form does not explain. `width` counts an index too."""
    taken = {*cells.lines, *(line.number for line in others)}
    for number, text in others:
        is_above, is_below = number < cells.lines[0], number > cells.lines[-1]
        is_apart = is_above and number + 1 not in taken
        is_title = (is_above or is_below) and margins.is_title(text, cells, stands_apart=is_apart)
        if is_title or (is_above and margins.gives_size(text, cells)):
            continue
        if not margins.is_comment(text, cells):
            count = len(split(text, cells.separator or CHARACTERS))
            if count == width and cells.separator == CHARACTERS:
                raise _spaces_may_be_cells(number)
            raise ragged(number, count, width, is_above=is_above)


def _spaces_may_be_cells(line: int) -> BoardError:
    advice = argument("separator", CHARACTERS)
    return BoardError(f"line {line}: its spaces may be empty cells: if so, pass {advice}")
