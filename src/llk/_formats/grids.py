"""Boards that are written a row to a line.

    grid := other line* row (gap* row)* other line*
    row  := prefix? cell (separator cell)*
    gap  := blank line | rule | comment

`layouts` chooses the separator and the width. `margins` trims the rows that this module collects,
and `surroundings` judges the other lines.
"""

from collections.abc import Sequence

from .._support.errors import BoardError
from . import forms, margins
from .judges import judged_rows
from .layouts import MOST_CELLS, Layout, likeliest_group, tile_likeness
from .lines import Line
from .options import Note, Options, argument, quoted, skipping
from .saved_layout import AMBIGUOUS_WIDTH, could_be_either, has_separating_column
from .separators import BARS, BRACKETS, CHARACTERS, FIELDS, TABS, Separator, exactly
from .surroundings import check_gaps, check_others, note_skipped, words_of
from .table import Coder, Row, Table, check_size
from .tokens import Marks, Token
from .vocabulary import Vocabulary

MOST_ROWS_WEIGHED = 50  # of each block
ROWS_ARE_NEEDED = "this JSON or list is flat; rows are needed, as in [[1, 2], [2, 1]]"


def read_as_it_stands(lines: Sequence[Line], separator: Separator) -> Table:
    """Take every line that is not blank for a row."""
    mark = (separator.argument or "").strip(" ")
    rows = [line for line in lines if not line.is_blank or (mark and mark in line.text)]
    if rows:
        check_size(len(rows), len(separator.split(rows[-1].text)))
    cells = ((line.number, separator.split(line.text)) for line in rows)
    return Table.of_texts(cells, separator.read_cell)


def read_saved(lines: Sequence[Line], separator: Separator, options: Options, note: Note) -> Table:
    """Read lines that `save` could have written. People type such lines too, with margins."""
    whole = read_as_it_stands(lines, separator)
    _check_not_a_table(whole, separator)
    if options.border:
        return whole
    texts = {line.number: line.text for line in lines}
    page = margins.Page(texts, separator, options.marks, is_saved=True, note=note)
    table = margins.without_size(page, margins.without_indexes(page, whole, line_above=[]))
    if not table.has_dot:
        margins.check_rows(page, table)
        margins.check_columns(page, table)
    note_skipped([line for line in lines if whole.lines[0] <= line.number < table.lines[0]], note)
    return table


def _check_not_a_table(table: Table, separator: Separator) -> None:
    if separator.argument != " " or table.height == 1 or table.width != AMBIGUOUS_WIDTH:
        return
    rows = [[token.text for token in table.row(place)] for place in range(table.height)]
    if has_separating_column(rows) and could_be_either(rows):
        sign = rows[0][1]
        raise BoardError(
            f"line {table.lines[0]}: {sign!r} may part the cells, or be a tile: pass "
            f"{argument('separator', sign)} if it parts them, and else {argument('separator', ' ')}"
        )


def read_row_strings(lines: Sequence[Line]) -> tuple[Table, Separator]:
    """Read the strings of a list. Each is a row, and a space among characters is an empty cell."""
    group = likeliest_group(lines)
    separator = group.layout.separator if group else CHARACTERS
    if separator is CHARACTERS:
        separator = exactly("")
    cells = ((line.number, separator.split(line.text)) for line in lines)
    return Table.of_texts(cells, separator.read_cell), separator


def read_grid(
    lines: Sequence[Line], options: Options, note: Note, *, is_csv: bool
) -> tuple[Table, Separator]:
    """Find the board among lines that anyone may have typed."""
    if judged := judged_rows(lines):
        table = read_as_it_stands(*judged)
        note_skipped(sorted({*lines} - {*judged[0]}), note)
        return table, judged[1]._replace(argument=None)
    group = likeliest_group(lines, is_csv=is_csv)
    if group is None:
        raise BoardError("there is no board in it")
    layout, marks = group.layout, options.marks
    texts = {line.number: layout.text_of(line) for line in lines}
    block = _largest_block(lines, texts, layout, marks)

    page = margins.Page(texts, layout.separator, marks, is_saved=False, note=note)
    table = _trimmed(page, block, has_border=options.border > 0)
    kept, in_block = set(table.lines), set(block.lines)
    others = [line for line in lines if line.number not in in_block and not line.is_blank]
    check_others(others, table, layout._replace(width=block.width), marks)
    if layout.separator is BRACKETS and table.height == 1:
        raise BoardError(f"line {table.lines[0]}: {ROWS_ARE_NEEDED}")
    if not options.border:
        margins.check_rows(page, table)
    row_lines = {line.number: line.text.count("\n") + 1 for line in lines if "\n" in line.text}
    check_gaps(table, layout, marks, row_lines)
    if layout.separator is CHARACTERS:
        _check_no_spaces_are_cells(table, texts)

    rows = [line for line in lines if line.number in kept]
    if layout.prefix_form:
        note(f"skipped {quoted(rows[0].prefix)} on line {rows[0].number}, and the like on each row")
    note_skipped([line for line in lines if line.number not in kept], note)
    return table, layout.separator


def _trimmed(page: margins.Page, block: Table, *, has_border: bool) -> Table:
    table = margins.without_titles(page, margins.without_blank_header(page, block))
    if has_border:  # the user has said what the edges are
        return table
    if page.separator is not BRACKETS:
        table = margins.without_padding(page, table)
        if page.separator is not BARS:
            margins.check_gap_under_title(table, block)
        line_above = words_of(page.texts.get(table.lines[0] - 1, ""))
        table = margins.without_size(page, margins.without_indexes(page, table, line_above))
        margins.check_columns(page, table)
    return table


def _largest_block(
    lines: Sequence[Line], texts: dict[int, str], layout: Layout, marks: Marks
) -> Table:
    """Collect the runs of rows that nothing but gaps interrupts, and return the likeliest."""
    least_length = layout.width  # characters, in any line that could be a row
    check_size(sum(len(text) >= least_length for text in texts.values()), layout.width)
    coder = Coder(layout.separator.read_cell)
    blocks: list[list[Row]] = [[]]
    for line in lines:
        text = texts[line.number]
        if cells := _cells_of_row(line, text, layout, blocks[-1], coder.tokens):
            blocks[-1].append(coder.row(line.number, cells))
        elif blocks[-1] and not _is_gap(text):
            blocks.append([])
    rows = max(blocks, key=lambda block: _weight(block, coder.tokens))
    return Table.of_rows(_without_rules(rows, coder.tokens, texts, layout, marks), coder.tokens)


def _cells_of_row(
    line: Line, text: str, layout: Layout, above: list[Row], tokens: list[Token]
) -> list[str] | None:
    """Return the line's cells, if it is laid out as a row."""
    if layout.prefix_form and line.prefix_form != layout.prefix_form:
        return None
    if forms.is_never_a_row(text) or (line.is_blank and not _is_blank_row(text, layout)):
        return None
    cells = layout.separator.split(text)
    if len(cells) == layout.width:
        return cells
    # Each row may end with a separator, or each but the last.
    if (
        layout.separator.argument in FIELDS
        and len(cells) == layout.width + 1
        and not cells[-1].strip()
    ):
        return cells[:-1]
    if (
        layout.separator.argument in FIELDS
        and len(cells) == layout.width - 1 > 1
        and len(above) > 1
    ):
        ends_above = (tokens[row.codes[-1]].text for row in reversed(above))
        if all(cell.strip() for cell in cells) and not any(ends_above):
            return [*cells, ""]
    return None


def _is_blank_row(text: str, layout: Layout) -> bool:
    return layout.separator is TABS and text.count("\t") == layout.width - 1 > 0


def _is_gap(text: str) -> bool:
    return not text.strip() or forms.is_rule(text) or forms.is_comment(text)


def _weight(rows: list[Row], tokens: list[Token]) -> tuple[float, int]:
    sample = rows[:MOST_ROWS_WEIGHED]
    texts = [[tokens[code].text for code in row.codes[:MOST_CELLS].tolist()] for row in sample]
    return tile_likeness(texts)[0], len(rows)


def _without_rules(
    rows: list[Row], tokens: list[Token], texts: dict[int, str], layout: Layout, marks: Marks
) -> list[Row]:
    """A rule with the board's number of cells is a row, if other rows have such labels too."""
    rules = {row.line: row for row in rows if forms.is_rule(texts[row.line])}
    plain = [row for row in rows if row.line not in rules]
    if not rules or not plain:
        return rows
    board = Vocabulary(Table.of_rows(plain, tokens).counts, marks)
    strokes = {tokens[code] for row in rules.values() for code in set(row.codes.tolist())}
    unknown = {token for token in strokes if not board.knows(token)}
    for line, row in [*rules.items()]:
        if unknown.isdisjoint(tokens[code] for code in row.codes.tolist()):
            del rules[line]
        elif layout.separator is not BARS:
            remedy = f"pass {skipping(line)}" if line < plain[0].line else "delete it"
            raise BoardError(
                f"line {line}, {quoted(texts[line])}, may be a rule or a row: if it is a rule, "
                f"{remedy}; if it is empty cells, name their label with empty= (--empty)"
            )
    return [row for row in rows if row.line not in rules]


def _check_no_spaces_are_cells(table: Table, texts: dict[int, str]) -> None:
    """Refuse equally long lines of characters whose spaces at the ends may be empty cells."""
    rows = [texts[line] for line in table.lines]
    indents = {len(row) - len(row.lstrip()) for row in rows}
    if len(indents) > 1 and len(set(map(len, rows))) == 1:
        raise BoardError(
            f"line {table.lines[0]}: the rows are indented unequally; if spaces are empty cells, "
            f"pass {argument('separator', '')}"
        )
