"""A grid: a row to a line. A line with the board's number of cells is a row, or a comment.

Where it may be something else, such as a title, `edges` refuses the file.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, takewhile
from typing import NamedTuple

from .._board.position import check_shape
from .._support.errors import BoardError
from . import margins
from .cells import Marks, read_word
from .margins import COMMENT, FENCE, counts_up, how_to_drop, is_rule, ragged
from .options import Note, argument, quoted
from .separators import (
    BARS,
    BOXES,
    CHARACTERS,
    SIGNS,
    SPACES,
    TextLine,
    cell_reader,
    commonest_separator,
    is_framed,
    separator_of,
    split,
    unframed,
)
from .transcript import Transcript

NO_BOARD = "there is no board in it"
NUMBERS_AND_MARKS = re.compile(r"[-+\d\s.#,;e]*")
QUERY_OR_END = re.compile(r"[-\d\s]*|END|EOF", re.IGNORECASE)


class GridOnPage(NamedTuple):
    """A grid's rows, and the lines round and between them."""

    cells: Transcript
    rows: Sequence[TextLine] = ()  # as they are written, unless they have lost an index
    others: Sequence[TextLine] = ()


def read_as_it_stands(lines: Sequence[TextLine], separator: str, marks: Marks) -> Transcript:
    """Take every line as a row."""
    if separator in (SPACES, CHARACTERS):
        lines = [line for line in lines if not line.text.isspace()]
    elif separator in BARS and all(is_framed(line.text) for line in lines):
        lines = unframed(lines)
    if not lines:
        raise BoardError(NO_BOARD)
    widths = [len(split(line.text, separator)) for line in lines]
    if separator == CHARACTERS:  # spaces are cells here, and editors drop those at a line's end
        width = max(widths)
        check_shape(len(lines), width)
        lines = [
            TextLine(number, text + " " * (width - cells))
            for (number, text), cells in zip(lines, widths, strict=True)
        ]
        return _transcript(lines, separator, width, marks)
    width = Counter(widths).most_common(1)[0][0]
    for line, cells in zip(lines, widths, strict=True):
        if cells != width:
            raise _stray_line(line, cells, width, is_above=line is lines[0])
    return _transcript(lines, separator, width, marks)


def read_columns(lines: Sequence[TextLine], marks: Marks) -> GridOnPage:
    """Read lines that are known to be columns of equal width."""
    cells = _transcript(lines, SPACES, len(lines[0].text.split()), marks)
    as_it_stands = argument("separator", SPACES)
    return GridOnPage(replace(cells, in_columns=True, as_it_stands=as_it_stands), lines)


def read_grid(lines: Sequence[TextLine], marks: Marks, note: Note, *, is_csv: bool) -> GridOnPage:
    """Find the rows among titles, comments and rules."""
    ornaments = [line for line in lines if FENCE.fullmatch(line.text) or is_rule(line.text)]
    content, counted_out = _within_stated_size(unframed(_other_than(ornaments, lines)), is_csv)
    if not content:
        raise BoardError(NO_BOARD)
    separator, width, rows = _commonest_form(content, is_csv)
    if separator == CHARACTERS:
        rows = _without_indent(rows)
    cells = _transcript(rows, separator, width, marks)
    others = _other_than(rows, content)
    if indexed := without_index(cells, others, note):
        others = [line for line in others if line.number != indexed.lines[0] - 1]
        return _checked(GridOnPage(indexed, (), others), counted_out)
    if _has_table_header(cells, lines):
        cells, rows = cells.cropped(top=1), rows[1:]
    _check_no_row_is_a_rule(cells, ornaments)
    arguments = arguments_for(cells.lines[0], _other_than(rows, lines), separator)
    cells = replace(cells, as_it_stands=arguments)
    page = _checked(GridOnPage(cells, rows, others), counted_out)
    margins.check_is_one_board(cells.lines, cells.as_it_stands)
    return page


def _transcript(rows: Sequence[TextLine], separator: str, width: int, marks: Marks) -> Transcript:
    cells, numbers = (split(row.text, separator) for row in rows), [row.number for row in rows]
    found = Transcript.of(cells, width, numbers, cell_reader(separator), marks)
    return replace(found, separator=separator, is_foreign=separator == CHARACTERS)


def _other_than(some: Sequence[TextLine], lines: Sequence[TextLine]) -> list[TextLine]:
    numbers = {line.number for line in some}
    return [line for line in lines if line.number not in numbers]


def _within_stated_size(
    lines: list[TextLine], is_csv: bool
) -> tuple[list[TextLine], list[TextLine]]:
    """Cut off what follows the rows that a first line has counted, such as a judge's queries."""
    size = margins.size_in(lines[0].text) if lines else None
    if size is None:
        return lines, []

    def form(line: TextLine) -> tuple[str, int]:
        separator = _separator([line], is_csv)
        return separator, len(split(line.text, separator))

    for height, width in (size, size[::-1]):
        rows, rest = lines[1 : height + 1], lines[height + 1 :]
        if not rest or not QUERY_OR_END.fullmatch(rest[0].text):
            continue
        forms = {form(row) for row in rows}
        are_counted = forms in ({(SPACES, width)}, {(CHARACTERS, width)})
        if are_counted and forms.isdisjoint([form(lines[0]), form(rest[0])]):
            _check_holds_no_board(rest, rows)
            return lines[: height + 1], rest
    return lines, []


def _check_holds_no_board(rest: Sequence[TextLine], rows: Sequence[TextLine]) -> None:
    """A judge's file may have several cases, each below a size line of its own."""
    for line, below in pairwise(rest):
        size = margins.size_in(line.text)
        width = len(split(below.text, separator_of(rows[0].text)))
        if size and len(line.text.split()) == 2 and width > 2 and width in size:
            raise margins.two_boards(rows[0].number, line.number)


def _commonest_form(lines: Sequence[TextLine], is_csv: bool) -> tuple[str, int, list[TextLine]]:
    """Return the separator and the width that most lines have, and those lines."""
    voters = [line for line in lines if not _is_worded_comment(line.text)] or lines
    separator = _separator(voters, is_csv)
    widths = {line.number: _width(line.text, separator) for line in lines}
    votes = Counter(widths[line.number] for line in voters)
    width = max(votes, key=lambda cells: (cells > 0, votes[cells], cells))
    # Comments at the top go together, although one of them may be as wide as the board.
    comments = takewhile(lambda line: _is_worded_comment(line.text), lines)
    top = max((line.number for line in comments if widths[line.number] != width), default=0)
    rows = [line for line in lines if widths[line.number] == width and line.number > top]
    if not (rows and width):
        raise BoardError(NO_BOARD)
    # Among numbers, `# level 4` is a comment even if it has as many words as a row has cells.
    plain = [row for row in rows if not _is_worded_comment(row.text)]
    if len(plain) < len(rows) and _are_numbers(plain):
        rows = plain
    return separator, width, rows


def _separator(lines: Sequence[TextLine], is_csv: bool) -> str:
    separator = commonest_separator(lines)
    return "," if is_csv and separator == CHARACTERS else separator  # a spreadsheet's lone column


def _width(text: str, separator: str) -> int:
    """Return the line's number of cells, or 0 if it is not of this form at all."""
    if separator != CHARACTERS:
        width = len(split(text, separator))
        return 0 if separator == SPACES and width == 1 else width
    is_unbroken = len(text.split(None, 1)) == 1 and not margins.DATE_OR_TIME.match(text)
    return len(split(text.strip(), separator)) if is_unbroken else 0


def _without_indent(rows: Sequence[TextLine]) -> list[TextLine]:
    bare = [TextLine(number, text.strip()) for number, text in rows]
    if len({len(row.text) - len(row.text.lstrip()) for row in rows}) > 1:
        raise _spaces_may_be_cells(next(row.number for row in rows if row.text[0].isspace()))
    return bare


def _is_worded_comment(text: str) -> bool:
    start = COMMENT.match(text)
    return bool(start and " " in text and margins.LETTER.search(text, start.end()))


def _are_numbers(rows: Sequence[TextLine]) -> bool:
    has_digits = any(re.search(r"\d", row.text) for row in rows)
    return has_digits and all(NUMBERS_AND_MARKS.fullmatch(row.text) for row in rows)


def without_index(cells: Transcript, others: Sequence[TextLine], note: Note) -> Transcript | None:
    """Drop a header and an index that both count up, and have a blank corner, as pandas's do."""
    if cells.width < 2:
        return None
    corner, *header = cells.row(0)
    if corner.text == "" and cells.height > 1:
        cells = cells.cropped(top=1)
    else:  # with spaces between the cells, a blank corner makes the header one cell short
        above = [line.text for line in others if line.number == cells.lines[0] - 1]
        has_corner = cells.separator == SPACES and above and above[0][0].isspace()
        header = [*map(read_word, above[0].split())] if has_corner else []
    index = cells.column(0) if len(header) == cells.width - 1 and counts_up(header) else []
    if not (counts_up(index) or counts_up(index[::-1])):
        return None
    note(f"skipped the start of each line from line {cells.lines[0]}, as an index")
    return cells.cropped(left=1)


def _has_table_header(cells: Transcript, lines: Sequence[TextLine]) -> bool:
    """Markdown demands a header above a rule. One that is blank holds no row."""
    below = [line.text for line in lines if line.number == cells.lines[0] + 1]
    is_ruled = bool(below) and "|" in below[0] and is_rule(below[0]) and cells.height > 1
    return is_ruled and not any(cell.text for cell in cells.row(0))


def _check_no_row_is_a_rule(cells: Transcript, rules: Sequence[TextLine]) -> None:
    """A row of empty cells may look like a rule: `----`, or `-|-|-`."""
    separator = cells.separator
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


def arguments_for(first_row: int, others: Sequence[TextLine], separator: str) -> str:
    """Spell the arguments that take the rows as they stand, if the other lines are all above."""
    if separator == BOXES or (others and others[-1].number > first_row):
        return ""
    arguments = argument("separator", separator)
    return f"{argument('skiprows', others[-1].number)} and {arguments}" if others else arguments


def _checked(page: GridOnPage, counted_out: Sequence[TextLine]) -> GridOnPage:
    """Refuse any other line that its form does not explain."""
    cells, others = page.cells, [line for line in page.others if line.text.strip(SIGNS + " ")]
    taken = {*cells.lines, *(line.number for line in others)}
    for line in others:
        is_above = line.number < cells.lines[0]
        is_outside = is_above or line.number > cells.lines[-1]
        is_apart = is_above and line.number + 1 not in taken
        is_title = is_outside and margins.is_title(line.text, cells, stands_apart=is_apart)
        is_size = is_above and margins.gives_size(line.text, cells)
        if not (is_title or is_size or margins.is_comment(line.text, cells)):
            width = len(split(line.text, cells.separator))
            if width == cells.width and cells.separator == CHARACTERS:
                raise _spaces_may_be_cells(line.number)
            raise _stray_line(line, width, cells.width, is_above=is_above)
    margins.check_no_second_board([x for x in others if not COMMENT.match(x.text)], cells.lines[0])
    return page._replace(others=[*others, *counted_out])


def _stray_line(line: TextLine, cells: int, width: int, *, is_above: bool) -> BoardError:
    advice = how_to_drop(line.number, is_above=is_above)
    return BoardError(f"{ragged(line.number, cells, width)}. If it is no row, {advice}")


def _spaces_may_be_cells(line: int) -> BoardError:
    advice = argument("separator", CHARACTERS)
    return BoardError(f"line {line}: its spaces may be empty cells: if so, pass {advice}")
