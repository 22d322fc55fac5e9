"""Finding the board among the lines: it is the largest block of rows that agree.

A line outside it is skipped if it is unlike the board, and refused if it is like it. An edge inside
it is a margin if it looks like one and the tiles pair up only without it.
"""

import re
from collections.abc import Iterator

import numpy as np

from .._board.position import check_shape
from .._support.errors import BoardError
from .decoding import Note
from .decoration import GONE, note_skipped
from .delimited import Lines, plausibility, split, spreadsheet_token
from .tokens import Cells, Marks, Mask, Row, Table, token

# How much an edge looks like a margin. One that is certain may go even if it pairs up.
FAINT, LIKELY, CLEAR, CERTAIN = range(4)


def read_block(lines: Lines, mark: str, saved: bool, marks: Marks, note: Note) -> Table:
    blank = {n for n, line in lines.items() if not (line.strip() or mark == "\t" in line)}
    written = [n for n, line in lines.items() if n not in blank and line != GONE]
    if len(written) > 20:  # refuse a large board before parsing it; the slack is for margins
        check_shape(len(written) - 20, max(len(split(lines[written[-20]], mark)) - 1, 1))
    interpret = spreadsheet_token if mark.strip(" ") else token
    table = Table(((n, split(lines[n], mark)) for n in written), interpret, marks)
    blocks: list[list[Row]] = []
    for line, cells in table.rows:
        if not blocks or line - 1 in blank or len(cells) != len(blocks[-1][-1][1]):
            blocks.append([])
        blocks[-1].append((line, cells))
    if not (candidates := [block for block in reversed(blocks) if len(block[0][1])]):
        raise BoardError("there is no board in it")
    block = max(candidates, key=lambda block: _size(table, block))
    above = dict(table.rows).get(block[0][0] - 1, block[0][1][:0])
    table.rows = _trimmed(table, block, above, saved and len(blocks) == 1, note)
    _check_unlike(table, block, [other for other in blocks if other is not block], lines)
    note_skipped({n: lines[n] for n in sorted({*written} - {n for n, _ in table.rows})}, note)
    return table


def _size(table: Table, block: list[Row]) -> float:
    sample = [[table.tokens[i].text for i in cells[:99]] for _, cells in block[:50]]
    return plausibility(sample) * max(1, len(block) / 50)


def _check_unlike(table: Table, block: list[Row], others: list[list[Row]], lines: Lines) -> None:
    top, bottom, width = block[0][0], block[-1][0], len(table.rows[0][1])
    outside = [(*row, len(other)) for other in others for row in other]
    used = table.counts(np.array([row for _, row in table.rows[:99] + table.rows[-99:]])) > 0
    recurs = table.counts(np.concatenate([block[0][1][:0], *(x[1] for x in outside)])) > 1
    numbers, paired = table.is_tile & ~table.is_word, recurs & (table.is_word & used).any()
    familiar = used | paired | ~table.is_tile | (numbers & (numbers & used).any())
    is_prose = table.is_long & ~(paired & (len(block) < 2)) & ~(table.is_long & used).any()
    for line, row, run in (near := sorted(outside, key=lambda x: abs(2 * x[0] - top - bottom))):
        is_header = len(row) == width and _counts_up(table, row)
        if line < top and run < 3 and (is_header or _is_size(lines[line], len(block), width)):
            continue
        like = familiar[row[~table.is_empty[row]] if table.is_tile[row].any() else row]
        is_row = 2 * like.sum() >= len(like) > 0 and not is_prose[row].any()
        holds_row = len(like) > width > 2 and (like[:width].all() or like[-width:].all())
        if line in (top - 1, bottom + 1) and len(row) != width and (is_row or holds_row):
            return table.rows.extend(x[:2] for x in near if len(x[1]) == len(row))  # as ragged
        if is_row and (len(row) == width or run > 1):
            gap = top - 1 if line < top else bottom + 1
            raise BoardError(f"line {gap} splits the rows in two: write an empty row as zeros")


def _trimmed(table: Table, rows: list[Row], above: Cells, saved: bool, note: Note) -> list[Row]:
    """Without its margins. A file that llk may have `saved` loses only a clear one."""
    lines, cells = [line for line, _ in rows], np.array([cells for _, cells in rows])
    paired, doubts = table.pairs_up(cells), []
    for top, end, left, looks in _suspects(table, cells, above, paired):
        if not table.is_tile[rest := cells[top:end, left:]].any():
            continue
        gain = table.pairs_up(rest) - paired
        if (gain > 0 and looks - saved >= LIKELY) or (gain == 0 and looks == CERTAIN):
            if left:
                note(f"skipped the start of each line from line {lines[top]}, as an index")
            return [*zip(lines[top:end], rest, strict=True)]
        if gain > 0 or (gain == 0 and looks > FAINT):
            doubts.append(lines[0 if top or left else -1])
    if doubts:
        note(f"line {doubts[0]} may hold a title, header or index, but is read as tiles")
    return rows


def _suspects(table: Table, cells: Cells, above: Cells, paired: bool) -> Iterator[tuple[int, ...]]:
    """The top, end and left of each board that might be meant, and how the rest looks."""
    (height, width), top, left = cells.shape, cells[0], cells[:, 0]
    is_header = table.is_word[above].all() or _counts_up(table, above)
    if is_header and len(above) == width - 1 > 1 and _counts_up(table, left):
        yield 0, height, 1, CERTAIN  # as pandas prints it, with no corner above the index
    corner, is_word, is_lone = table.tokens[top[0]], table.is_word, table.counts(cells) == 1
    has_names = _counts_up(table, top[1:]) or (is_word & is_lone)[top[1:]].all()
    if has_names and _counts_up(table, left[1:]):
        is_pandas = corner.text in ("", "Unnamed: 0", "index") and not is_word[left[1:]].any()
        yield 1, height, 1, CERTAIN if is_pandas else LIKELY + is_word[top[0]] * (height > 2)
    if not paired:
        yield from _wordy_edges(table, cells, is_lone)
    for down, edge in ((1, top), (0, left)):
        if len(edge) > 1 and _counts_up(table, edge) and not is_word[edge].any():
            yield down, height, 1 - down, CLEAR if corner.value == 0 else LIKELY * (len(edge) > 2)
    if width < 4 and _is_size(" ".join(table.tokens[i].text for i in top), height - 1, width):
        yield 1, height, 0, LIKELY


def _wordy_edges(table: Table, cells: Cells, is_lone: Mask) -> Iterator[tuple[int, ...]]:
    """With words among numbers, long words among letters, or words that occur only once."""
    (height, width), is_comment = cells.shape, table.tokens[cells[0, 0]].text == "#"
    for strange in (table.is_word, table.is_long, lone := table.is_word & is_lone):
        found = (strange & ~table.is_placeholder)[cells]
        in_row, left = np.array(found.any(1)), int(found.all(0).argmin())
        top, end = int(in_row.argmin()), height - int(in_row[::-1].argmin())
        if 0 < 2 * in_row.sum() <= height and not in_row[top:end].any():
            is_dense = 2 * len(np.unique(cells[found])) >= table.is_tile[cells[in_row]].sum()
            is_header = found[in_row].all() and (table.is_long[cells].any() or width > 3)
            sure = is_header if strange is lone else is_dense
            is_title = sure and (top, end) == (1, height)
            yield top, end, 0, CLEAR if is_title else LIKELY if sure or top * is_comment else FAINT
        if 0 < 2 * left <= width and strange is not lone and not found[:, left:].any():
            is_index = table.is_long[cells[:, 0]].sum() > 1 and _counts_up(table, cells[:, 0])
            yield 0, height, left, CLEAR if is_index else LIKELY


def _is_size(line: str, rows: int, cols: int) -> bool:
    numbers = [int(number) for number in re.findall(r"\d{1,9}", line[:99])]
    return len(numbers) < 5 and numbers[:2] in ([rows, cols], [cols, rows], [rows])


def _counts_up(table: Table, cells: Cells) -> bool:
    """From 0 or 1, in numbers or in names such as c1 and c2; or from A."""
    values = (str(table.tokens[i].value).lower() for i in cells)
    names = [re.sub(r"^[^\d-]+(?=\d)|(?<=\d)(\D+|\.0+)$", "", value) for value in values]
    numbers = [*map(str, range(len(names) + 1))]
    return names in (numbers[:-1], numbers[1:], [chr(96 + int(n)) for n in numbers[1:]])
