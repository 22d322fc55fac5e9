"""What every test of a margin knows of the file, and how it refuses one that is in doubt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from ..._support.errors import BoardError
from ..options import Note, argument, quoted, skipping
from ..separators import Separator
from ..table import Table
from ..tokens import Marks, Token
from ..vocabulary import Vocabulary

LEAST_RUN = 3  # cells; fewer often count up, or are all new, by chance
MOST_TITLE_CELLS = 2  # as in `Level,3,,,`
BLANK = Token("", "")


@dataclass(frozen=True)
class Page:
    """`texts` are the file's lines by number. If `is_saved`, `save` could have written them."""

    texts: Mapping[int, str]
    separator: Separator
    marks: Marks
    is_saved: bool
    note: Note

    def text_of(self, table: Table, place: int) -> str:
        return self.texts[table.lines[place]]

    def vocabulary(self, table: Table, without: Sequence[Token] = ()) -> Vocabulary:
        return Vocabulary(table.counts - Counter(without), self.marks)

    def doubt(self, table: Table, place: int, doubt: str, remedy: str = "") -> BoardError:
        """Return the refusal of a row. The remedy is to skip it, unless another is given."""
        line = table.lines[place]
        remedy = remedy or (f"pass {skipping(line)}" if place == 0 else "delete it")
        message = f"line {line}, {quoted(self.texts[line])}, {doubt}: if it is not tiles, {remedy}"
        if as_it_stands := keeping_every_row(table, self.separator):
            message += f"; if it is, pass {as_it_stands}"
        return BoardError(message)


def keeping_every_row(table: Table, separator: Separator) -> str:
    """Spell the arguments that take the table's lines as they stand. There may be none."""
    if separator.argument is None:
        return ""
    keep, above = argument("separator", separator.argument), table.lines[0] - 1
    return f"{keep} and {skipping(above)}" if above else keep


def is_set_apart(table: Table, place: int) -> bool:
    """Whether this is the first or last row, and other lines part it from the next."""
    if table.height == 1 or 0 < place < table.height - 1:
        return False
    neighbour = table.lines[1] if place == 0 else table.lines[-2]
    return abs(table.lines[place] - neighbour) > 1


def is_padded(row: Sequence[Token]) -> bool:
    """Whether the row is blank after its first cell or two, as a spreadsheet saves a title."""
    filled = [*takewhile(lambda token: token != BLANK, row)]
    return len(filled) <= MOST_TITLE_CELLS and set(row[len(filled) :]) == {BLANK}
