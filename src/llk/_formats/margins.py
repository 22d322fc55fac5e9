"""The edges of a table that are no part of the board: titles, padding, indexes and a size.

A line with the board's number of cells is a row, unless its form makes it a margin. That the tiles
pair up with a line is a reason to keep it. That they pair up without it is never enough to drop it,
because a bot that misreads a tile gives odd counts. Where both readings stand, the file is refused.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import takewhile

from .._support.errors import BoardError
from . import forms
from .options import Note, argument, quoted, skipping
from .separators import BARS, CHARACTERS, FIELDS, Separator
from .table import MOST_MARGIN, Table
from .tokens import Marks, Token
from .vocabulary import Vocabulary, counts_up, is_word

LEAST_RUN = 3  # cells; fewer often count up, or are all new, by chance
MOST_SUSPECTS = 20  # rows inside the board that are looked at for being prose
PANDAS_CORNERS = ("", "Unnamed: 0", "index")
BLANK = Token("", "")


@dataclass(frozen=True)
class Margins:
    """This trims the tables of one file. Each method takes a table and returns what is left.

    `texts` are the file's lines by number. If `is_saved`, `save` could have written the file, and
    then nothing that it might have meant as tiles is dropped.
    """

    texts: Mapping[int, str]
    separator: Separator
    marks: Marks
    is_saved: bool
    note: Note

    def vocabulary(self, table: Table, without: Sequence[Token] = ()) -> Vocabulary:
        return Vocabulary(table.counts - Counter(without), self.marks)

    # Titles

    def without_titles(self, table: Table) -> Table:
        """Drop the titles and footers that happen to have as many cells as a row."""
        places = range(table.height)
        may_be_title = partial(self._may_be_title, table)
        above = [*takewhile(may_be_title, places[:MOST_MARGIN])]
        below = [*takewhile(may_be_title, places[::-1][:MOST_MARGIN])]
        if not above and not below:
            return table
        middle = table.cropped(top=len(above), bottom=len(below))
        # On a sparse board every row may look like a title. Then what recurs stands for the board.
        recurring = Counter({t: n for t, n in table.counts.items() if n > 1 or t.is_number})
        board = Vocabulary(middle.counts or recurring, self.marks)
        top, bottom = (self._count_titles(table, edge, board) for edge in (above, below))
        return table.cropped(top=top, bottom=bottom) if top + bottom < table.height else table

    def _may_be_title(self, table: Table, place: int) -> bool:
        text, row = self.texts[table.lines[place]], table.row(place)
        has_form = forms.has_form_of_title(text) or forms.is_date(text)
        return has_form or _is_padded(row) or self._is_set_apart(table, place)

    def _is_set_apart(self, table: Table, place: int) -> bool:
        """Whether this is the first or last row, and other lines part it from the next."""
        if table.height == 1 or 0 < place < table.height - 1:
            return False
        return abs(table.lines[place] - table.lines[1 if place == 0 else -2]) > 1

    def _count_titles(self, table: Table, places: list[int], board: Vocabulary) -> int:
        """Count the titles at an edge, with any blank rows outside them."""
        count = 0
        for passed, place in enumerate(places, 1):
            filled = [token for token in table.row(place) if token != BLANK]
            if filled and not self._is_title(table, place, filled, board):
                break
            count = passed if filled else count
        return count

    def _is_title(self, table: Table, place: int, filled: list[Token], board: Vocabulary) -> bool:
        text = self.texts[table.lines[place]]
        if not board.tiles or board.knows_a_word_of(filled):
            return False
        if forms.is_date(text):
            return True
        if any(map(board.has_near_twin, filled)) and not forms.has_form_of_title(text):
            return False
        if place == 0 and self._is_padded_size(table, filled):
            return True
        if self._has_many_labels(table, place, filled, board):
            return False
        prose = sum(map(board.is_prose, filled))
        if self.separator is CHARACTERS:  # whose cells are never words
            is_new = text.rstrip().endswith(":") or not any(map(board.resembles, filled))
            prose = int(is_new and is_word(Token(text, text)))
        elif filled[0].text == "#" and forms.is_comment(text):
            if board.has_hash:  # the sign may be a wall, before a misread tile
                return prose > 1 or (prose > 0 and forms.has_form_of_title(text.lstrip(" #")))
            is_new = not any(token.is_number or board.resembles(token) for token in filled[1:])
            return prose > 0 or (is_new and len({*filled}) == len(filled))
        if forms.has_form_of_title(text):
            return prose > 0 or board.could_be_title(filled)
        if _is_padded(table.row(place)):
            return prose == sum(map(is_word, filled)) > 0
        return prose > 0 and not any(map(board.resembles, filled))

    def _has_many_labels(
        self, table: Table, place: int, filled: list[Token], board: Vocabulary
    ) -> bool:
        """A title's words may have a number among them, but a title has no cell that is one."""
        text, tiles = self.texts[table.lines[place]], [*filter(self.marks.is_tile, filled)]
        labels = sum(map(board.is_likely_label, tiles))
        if self.separator is CHARACTERS or _is_padded(table.row(place)):
            return False
        if self.separator.argument in FIELDS or self.separator is BARS:
            return labels > 0
        return 2 * labels > len(tiles) and not forms.is_comment(text)

    def _is_padded_size(self, table: Table, filled: list[Token]) -> bool:
        """Whether the first row is a size such as `3,4,,`, and has the only blank cells."""
        has_all_blanks = table.counts[BLANK] == table.width - len(filled) > 0
        if len(filled) != 2 or not has_all_blanks or self.vocabulary(table).pairs_up:
            return False
        return forms.gives_size(self.texts[table.lines[0]], table.height - 1, table.width)

    # Blank cells

    def without_padding(self, table: Table) -> Table:
        """Drop a spreadsheet's blank rows and columns at the edges, if no other cell is blank."""
        if not table.counts[BLANK] or len(table.counts) == 1:
            return table
        inner = table.without_edges_of(BLANK)
        has_blank_corner = inner.row(0)[0] == BLANK and counts_up(inner.column(0)[1:])
        if inner is table or inner.counts[BLANK] > has_blank_corner:
            return table
        self.note("skipped the blank rows and columns at the edges")
        return inner

    def without_blank_header(self, table: Table) -> Table:
        """A Markdown table must have a header, so one with no names in it is left blank."""
        line_below = self.texts.get(table.lines[0] + 1, "")
        if forms.MARKDOWN_RULE.fullmatch(line_below) and set(table.row(0)) == {BLANK}:
            return table.cropped(top=1) if table.height > 1 else table
        return table

    def check_gap_under_title(self, table: Table, titled: Table) -> None:
        """Refuse a blank row under a title, on a board whose empty cells are blank too."""
        line = table.lines[0]
        if titled.lines[0] < line and set(table.row(0)) == {BLANK}:
            raise BoardError(
                f"line {line} may be an empty row, or a gap under the title: pass "
                f"{skipping(line - 1)} if it is a row, and {skipping(line)} if it is not"
            )

    # Indexes

    def without_indexes(self, table: Table, line_above: Sequence[Token]) -> Table:
        """Drop a header that numbers the columns, and a column that numbers the rows."""
        header, index = table.row(0), table.column(0)
        has_short_header = len(line_above) == table.width - 1 > 1 and counts_up(line_above)
        if has_short_header and _counts_either_way(index):  # as pandas prints it, with no corner
            return self._without_index(table)
        if self._has_both_indexes(table, header, index):
            return self._without_index(table.cropped(top=1))
        if self._is_index(table, header, "may be a header", f"pass {skipping(table.lines[0])}"):
            return table.cropped(top=1)
        if self._is_index(table, index, "may begin an index column", "delete that column"):
            return self._without_index(table)
        return table

    def _without_index(self, table: Table) -> Table:
        self.note(f"skipped the start of each line from line {table.lines[0]}, as an index")
        return table.cropped(left=1)

    def _has_both_indexes(self, table: Table, header: list[Token], index: list[Token]) -> bool:
        corner, names, numbers = header[0], header[1:], index[1:]
        if not names or not _counts_either_way(numbers):
            return False
        whole, rest = self.vocabulary(table), self.vocabulary(table, without=header + numbers)
        are_names = all(not name.is_number and whole.is_lone(name) for name in names)
        if not (counts_up(names) or are_names) or not rest.tiles:
            return False
        if corner.text in PANDAS_CORNERS and numbers[0].value == 0 and len(numbers + names) > 2:
            return True
        run = min(len(names), len(numbers))
        if run == 1 or (whole.pairs_up and not rest.pairs_up):
            return False
        if corner.text in PANDAS_CORNERS or (whole.is_lone(corner) and not rest.resembles(corner)):
            if rest.pairs_up or not self.is_saved:
                return True
        elif not numbers[0].is_number and rest.resembles(numbers[0]):
            return False  # letters may run A, B, C on any board
        elif whole.pairs_up and run < LEAST_RUN:
            return False
        elif rest.pairs_up and not (whole.pairs_up or self.is_saved) and run >= LEAST_RUN:
            return True
        raise self._doubt(table, 0, "may be a header above an index column", "delete both")

    def _is_index(self, table: Table, edge: list[Token], doubt: str, remedy: str) -> bool:
        if len(edge) < 2 or not counts_up(edge):
            return False
        whole, rest = self.vocabulary(table), self.vocabulary(table, without=edge)
        if whole.pairs_up or not rest.tiles:
            return False
        are_numbers, starts_at_zero = edge[0].is_number, edge[0].value == 0
        is_foreign = not any(rest.resembles(token) for token in edge if self.marks.is_tile(token))
        if not is_foreign and not starts_at_zero and (not are_numbers or len(edge) < LEAST_RUN):
            return False
        # No release has saved a board that pairs up without an edge that counts from 0.
        may_be_saved = self.is_saved and are_numbers and not starts_at_zero
        is_plain = is_foreign or (rest.pairs_up and len(edge) >= LEAST_RUN)
        if is_plain and not may_be_saved:
            return True
        raise self._doubt(table, 0, doubt, remedy)

    # The size

    def without_size(self, table: Table) -> Table:
        """Drop a first line that gives the board's size, on a board that is as narrow as that."""
        text, row = self.texts[table.lines[0]], table.row(0)
        has_closing = forms.ONLY_ZEROS.fullmatch(self.texts[table.lines[-1]])
        heights = [table.height - 1, table.height - 2] if has_closing else [table.height - 1]
        is_size = all(token.is_number or token.text in ("x", "×", "by") for token in row)
        if not (is_size and 1 < table.width <= LEAST_RUN):
            return table
        height = next((h for h in heights if h and forms.gives_size(text, h, table.width)), None)
        if height is None or self.vocabulary(table).pairs_up:
            return table
        rest = self.vocabulary(table, without=row)
        if not rest.tiles:
            return table
        if self._is_set_apart(table, 0) or not (self.is_saved or all(map(rest.resembles, row))):
            return table.cropped(top=1, bottom=table.height - 1 - height)
        raise self._doubt(table, 0, "may give the board's size", f"pass {skipping(table.lines[0])}")

    # What is left must be rows

    def check_rows(self, table: Table) -> None:
        """Refuse a row that looks more like words about the board than like its tiles."""
        whole = self.vocabulary(table)
        if whole.pairs_up or table.height == 1:
            return
        prose = [token for token in whole.tiles if whole.is_lone(token) and is_word(token)]
        for place in sorted({0, table.height - 1, *table.rows_with(prose)[:MOST_SUSPECTS]}):
            row = table.row(place)
            if self._is_strange(row, whole, self.vocabulary(table, without=row), place == 0):
                remedy = f"pass {skipping(table.lines[0])}" if place == 0 else "delete it"
                raise self._doubt(table, place, "may be a title or a remark", remedy)

    def _is_strange(
        self, row: list[Token], whole: Vocabulary, rest: Vocabulary, is_first: bool
    ) -> bool:
        tiles = [token for token in row if self.marks.is_tile(token)]
        lone = [token for token in tiles if whole.is_lone(token)]
        # Where few tiles have a partner, a row of new ones is nothing strange.
        if not lone or 2 * sum(map(rest.is_lone, rest.tiles)) > rest.tiles.total():
            return False
        if not rest.tiles or 2 * sum(map(rest.knows, tiles)) > len(tiles):
            return False
        if any(token.text == "." for token in row) or any(map(whole.has_near_twin, lone)):
            return False
        if rest.knows_a_word_of(tiles):  # then a word with a digit in it is a misread label
            lone = [token for token in lone if not any(map(str.isdigit, token.text))]
        if any(map(rest.is_prose, lone)) or (_is_padded(row) and any(map(is_word, lone))):
            return True
        if len(tiles) < 2 or 2 * len(lone) <= len(tiles) or rest.knows_a_word_of(tiles):
            return False
        if not any(map(rest.knows, tiles)) and not all(map(rest.resembles, tiles)):
            return True
        # New labels of the usual sort are a misread row, unless they could be a phrase.
        words = [token for token in lone if token.text.isalpha()]
        if self.separator is CHARACTERS:
            return 2 * len(words) > len(tiles) >= LEAST_RUN
        is_phrase = all(is_word(token) and not token.text.isupper() for token in tiles)
        return (
            is_phrase and len(words) == len(tiles) and (is_first or self.separator.argument == " ")
        )

    def check_columns(self, table: Table) -> None:
        """Refuse a column of words at the side of a board of numbers, such as a log may leave."""
        if table.height == 1 or table.width <= 2:
            return
        for place, side in ((0, "begins"), (-1, "ends")):
            column = table.column(place)
            are_words = all(is_word(token) and self.marks.is_tile(token) for token in column)
            if are_words and self.vocabulary(table, without=column).is_numeric:
                doubt = f"{side} with a word, as every line of this board of numbers does"
                raise self._doubt(table, 0, doubt, "delete the words")

    def _doubt(self, table: Table, place: int, doubt: str, remedy: str) -> BoardError:
        line = table.lines[place]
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


def _counts_either_way(tokens: Sequence[Token]) -> bool:
    """Under a header, rows may be numbered from the bottom, as on a chess board."""
    return counts_up(tokens) or (len(tokens) > 1 and counts_up(tokens[::-1]))


def _is_padded(row: Sequence[Token]) -> bool:
    """Whether the row is blank after its first cell or two, as a spreadsheet saves a title."""
    filled = [*takewhile(lambda token: token != BLANK, row)]
    return len(filled) <= 2 and set(row[len(filled) :]) == {BLANK}
