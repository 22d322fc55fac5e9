"""Choosing how a file's lines are split.

Each line is split by the strongest separator in it, and lines that then agree form a group. The
board's group is the one with the most cells that are numbers or recur, since prose has few such.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from . import forms
from .lines import Line
from .separators import CHARACTERS, COMMAS, Separator, separator_of
from .tokens import NUMBER

# A sample of the lines, and of their cells, is enough to choose by.
LONG_LINE = 400  # characters
MOST_SHORT_LINES, MOST_LONG_LINES, MOST_CELLS = 500, 8, 100

CONVINCING_SHARE = 0.8  # of a group's cells, which must look like tiles
REGULAR_SHARE = 0.6  # of the lines with bars, which must have them in the same places
CHARACTERS_DISCOUNT = 0.5  # any word splits into characters, and some of them recur
LONE_LINE_DISCOUNT = 0.25  # a line that agrees with no other says little


class Layout(NamedTuple):
    """What the rows of one board have in common."""

    prefix_form: str
    separator: Separator
    width: int

    def text_of(self, line: Line) -> str:
        """Return the line without its prefix, if that is the one that the rows have."""
        return line.body if line.prefix and line.prefix_form == self.prefix_form else line.text


class Group(NamedTuple):
    """Lines that agree. Groups compare by how much they look like a board."""

    is_convincing: bool
    weight: float
    first_line: int
    layout: Layout


def likeliest_group(lines: Sequence[Line], *, is_csv: bool = False) -> Group | None:
    """With `is_csv`, a line that has no separator is one cell and not a row of characters."""
    voters = [line for line in _sample(lines) if _may_vote(line.body)]
    # Rules vote only if nothing else does, as when all of a board's tiles are dashes.
    voters = [line for line in voters if not forms.is_rule(line.body)] or voters
    bars_are_tiles = not _has_regular_bars([line.body.strip() for line in voters])
    rows_of: defaultdict[Layout, list[list[str]]] = defaultdict(list)
    first_lines: dict[Layout, int] = {}
    for line in voters:
        separator = separator_of(line.body, bars_are_tiles=bars_are_tiles)
        if is_csv and separator is CHARACTERS:
            separator = COMMAS
        if cells := separator.split(line.body):
            layout = Layout(line.prefix_form, separator, len(cells))
            rows_of[layout].append([cell.strip() for cell in cells[:MOST_CELLS]])
            first_lines.setdefault(layout, line.number)
    groups = [_group(layout, rows, first_lines[layout]) for layout, rows in rows_of.items()]
    return max(groups, key=lambda group: (group.is_convincing, group.weight), default=None)


def _sample(lines: Sequence[Line]) -> list[Line]:
    written = [line for line in lines if not line.is_blank]
    short = [line for line in written if len(line.text) < LONG_LINE]
    long = [line for line in written if len(line.text) >= LONG_LINE]
    return sorted(_spread(short, MOST_SHORT_LINES) + _spread(long, MOST_LONG_LINES))


def _spread(lines: list[Line], most: int) -> list[Line]:
    return lines[:: 1 + len(lines) // most]


def _may_vote(text: str) -> bool:
    return not (forms.is_never_a_row(text) or forms.is_date(text))


def _has_regular_bars(texts: list[str]) -> bool:
    """Bars are tiles unless they stand alike on most of the lines that have them."""
    barred = [text for text in texts if "|" in text[1:-1] or text[:1] == "|" == text[-1:]]
    patterns = Counter((text.count("|"), text[0] == "|", text[-1] == "|") for text in barred)
    alike = max(patterns.values(), default=0)
    return alike >= min(len(texts), 2) and alike >= REGULAR_SHARE * len(barred)


def _group(layout: Layout, rows: list[list[str]], first_line: int) -> Group:
    tiles, cells = tile_likeness(rows)
    share = tiles / cells if cells else 0.0
    weight = tiles * share**2
    if layout.separator is CHARACTERS:
        weight *= CHARACTERS_DISCOUNT
    if len(rows) == 1:
        weight *= LONE_LINE_DISCOUNT
    # Code and logs repeat whole lines, such as `end`, and those are no evidence.
    is_grid = layout.width > 1 and len(set(map(tuple, rows))) > 1
    return Group(is_grid and share >= CONVINCING_SHARE, weight, first_line, layout)


def tile_likeness(rows: Sequence[Sequence[str]]) -> tuple[float, int]:
    """Count the cells that look like tiles, a doubtful one as half; and all that are not blank."""
    counts = Counter(cell for row in rows for cell in row if cell)
    columns = Counter(cell for _, cell in {item for row in rows for item in enumerate(row)})
    tiles = 0.0
    for cell, count in counts.items():
        is_short = len(cell) == 1
        if columns[cell] > 1 or (count > 1 and is_short) or NUMBER.fullmatch(cell):
            tiles += count
        elif count > 1 or is_short:  # a word that keeps to one column may be a log's
            tiles += count / 2
    return tiles, counts.total()
