"""Boards that are lists, in JSON, in source code or as NumPy prints them.

    list of rows    := OPEN (row | comma | type name)+ CLOSE        [[1, 2], [2, 1]]
    row             := OPEN values CLOSE | name "(" row ... ")"     [1, 2] or array([1, 2])
    list of strings := OPEN string ("," string)* CLOSE              ["AB.", ".BA"]
    matrix          := "[" values (";" values)+ "]"                 [1 2; 2 1]
    flat list       := OPEN values (newline values)+ CLOSE          typed a row to a line

Rows in brackets that no outer brackets hold are lines like any others, and `grids` reads those.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from .._board.position import MAX_SIDE
from .._support.errors import BoardError
from .brackets import STRING, Brackets, Parser, split_values
from .options import skipping
from .table import MOST_MARGIN, Table, check_size
from .tokens import read_literal, unquoted

MOVE_WIDTH = 2  # a list of such short rows is more often moves than a board
LEAST_REUSE = 1.3  # the uses of each character, in strings that are rows and not labels
NAME_CHARACTERS = 40

TYPE_NAME = re.compile(r"[A-Za-z_][\w.!=<>]*")  # as in `new int[]`, `vec!` and `array`
ONLY_COMMAS = re.compile(r"[\s,;]*")
VALUE_START = re.compile(r"""\s*[-\d'"]""")
MATRIX = re.compile(r"[-\d\s,;]+")
MATRIX_ROW = re.compile(r"[-\d][^;\n]*")
ONE_MORE_ROW = re.compile(r"""\s*,\s*[\[{]\s*[-\d'"]""")
BOARD_NAME = re.compile(r"""\b(?:board|grid)["']?\s*[:=]\s*$""", re.IGNORECASE)
QUOTED = re.compile(STRING)
LINE = re.compile(r"\S.*")


@dataclass
class Listing:
    """A list that may be the board. Each row is the place where it starts, and what it holds."""

    brackets: Brackets
    rows: Sequence[tuple[int, Brackets | str]]
    are_lines: bool = False  # each row is a line of text, whose cells are still to be found
    fault: str = ""

    @property
    def is_wide(self) -> bool:
        return self.are_lines or len(_cells(self.rows[0][1])) > MOVE_WIDTH

    @property
    def looks_like_moves(self) -> bool:
        cells = _cells(self.rows[0][1])
        are_numbers = all(cell.strip().isdecimal() for cell in cells)
        return len(self.rows) > 1 and len(cells) == MOVE_WIDTH and are_numbers

    @property
    def is_named_as_board(self) -> bool:
        start = self.brackets.start
        return bool(BOARD_NAME.search(self.brackets.text, max(start - NAME_CHARACTERS, 0), start))

    @property
    def first_line(self) -> int:
        return self.brackets.text.count("\n", 0, self.brackets.start) + 1

    @property
    def last_line(self) -> int:
        return self.brackets.text.count("\n", 0, self.brackets.end - 1) + 1

    def numbered_rows(self) -> Iterator[tuple[int, Brackets | str]]:
        line, counted = 1, 0
        for start, row in self.rows:
            line += self.brackets.text.count("\n", counted, start)
            counted = start
            yield line, row

    def table(self) -> Table:
        check_size(len(self.rows), len(_cells(self.rows[0][1])))
        if self.fault:
            raise BoardError(f"line {self.last_line}: {self.fault}")
        rows = ((line, _cells(row)) for line, row in self.numbered_rows())
        return Table.of_texts(rows, read_literal)


def _cells(row: Brackets | str) -> list[str]:
    return split_values(row if isinstance(row, str) else row.values)


def find_lists(text: str) -> list[Listing]:
    """Return the lists that have the best claim to be the board."""
    found = [listing for outer in Parser(text).outermost() for listing in _lists_in(outer)]
    for is_likelier in (
        lambda listing: len(listing.rows) > 1,
        lambda listing: listing.is_wide,
        lambda listing: listing.is_named_as_board,
        lambda listing: not listing.are_lines,
    ):
        found = [*filter(is_likelier, found)] or found
    return found


def two_boards(first: int, second: int) -> BoardError:
    first, second = sorted((first, second))
    advice = f", or pass {skipping(second - 1)} for the second" if first < second else ""
    return BoardError(f"line {second} begins a board, as line {first} does: keep one{advice}")


def _lists_in(brackets: Brackets) -> Iterator[Listing]:
    if brackets.children:
        listing = parse_list_of_rows(brackets)
    elif brackets.is_closed:
        listing = parse_strings(brackets) or parse_matrix(brackets) or parse_flat_list(brackets)
    else:
        listing = None
    if listing:
        yield listing
    else:
        for child in brackets.children:
            yield from _lists_in(child)


def parse_list_of_rows(brackets: Brackets) -> Listing | None:
    # The brackets of `new int[]` hold nothing, and are no row.
    children = [child for child in brackets.children if not _is_part_of_type(child)]
    rows = [row for child in children if (row := parse_row(child))]
    if not rows or len(rows) < len(children):
        return None
    signs_of_a_list = [len(rows) > 1, _opens_twice(brackets), _holds_values(rows[0])]
    if signs_of_a_list.count(True) < 2:  # brackets in prose may show one of them
        return None
    listing = Listing(brackets, [(row.start, row) for row in rows])
    has_only_rows = ONLY_COMMAS.fullmatch(TYPE_NAME.sub("", brackets.values))
    if not (has_only_rows and brackets.is_closed):
        if not (_opens_twice(brackets) and _holds_values(rows[0])):
            return None  # it is an object, a call or prose
        listing.fault = "expected a row or a closing bracket; are rows left out?"
    return listing


def _is_part_of_type(brackets: Brackets) -> bool:
    is_empty = brackets.end - brackets.start == len("[]") and brackets.is_closed
    return is_empty and brackets.text[brackets.start - 1].isalnum()


def parse_row(brackets: Brackets) -> Brackets | None:
    """Return the brackets that hold a row's cells, if these are a row."""
    if not brackets.children:
        return None if _is_object(brackets) else brackets
    (inner, *others), is_call = brackets.children, brackets.opener == "("
    return inner if is_call and not others and not inner.children else None


def _is_object(brackets: Brackets) -> bool:
    if brackets.opener != "{" or ":" not in (values := brackets.values):
        return False
    return ":" in QUOTED.sub("", values).replace("::", "")


def _holds_values(row: Brackets) -> bool:
    """Brackets in prose hold words with no commas between them."""
    return "," in row.values or bool(VALUE_START.match(row.values)) or _is_one_name(row)


def _is_one_name(row: Brackets) -> bool:
    return row.opener != "(" and bool(TYPE_NAME.fullmatch(row.values.strip()))


def _opens_twice(brackets: Brackets) -> bool:
    """Whether the list begins with a row, as in "[[" or "{{"."""
    between = brackets.text[brackets.start + 1 : brackets.children[0].start]
    is_tuple = brackets.children[0].opener == "(" and brackets.text.startswith(
        ",", brackets.children[0].end
    )
    return not between.strip() and (brackets.opener != "(" or is_tuple)


def parse_strings(brackets: Brackets) -> Listing | None:
    """Strings are rows if their characters recur, unless they themselves recur as labels do."""
    values = brackets.values
    if not values.lstrip().startswith(("'", '"')):
        return None
    found = [*islice(QUOTED.finditer(values), MAX_SIDE + 1)]
    if not 0 < len(found) <= MAX_SIDE or not ONLY_COMMAS.fullmatch(QUOTED.sub("", values)):
        return None
    texts = [unquoted(match[0]) or "" for match in found]
    joined = "".join(texts)
    if len(joined) <= len(texts) or len(joined) < LEAST_REUSE * len(set(joined)):
        return None
    counts = Counter(texts).values()
    recur = 2 * sum(count for count in counts if count > 1) > len(texts)
    if recur and all(map(_could_be_label, texts)):
        return None
    starts = _places(brackets, [match.start() for match in found])
    return Listing(brackets, [*zip(starts, texts, strict=True)], are_lines=True)


def _could_be_label(text: str) -> bool:
    words = text.split()
    return len(text) == 1 or text.isalnum() or all(w.isalpha() and len(w) > 1 for w in words)


def parse_matrix(brackets: Brackets) -> Listing | None:
    """Parse MATLAB's form, in which a semicolon or a line's end closes a row."""
    values = brackets.values
    if brackets.opener != "[" or ";" not in values.strip()[1:-1] or not MATRIX.fullmatch(values):
        return None
    listing = _listing_of(brackets, MATRIX_ROW.finditer(values))
    return listing if listing.rows else None


def parse_flat_list(brackets: Brackets) -> Listing | None:
    """Parse a list of cells whose lines are its rows."""
    values = brackets.values
    if "\n" not in values.strip() or _is_object(brackets):
        return None
    listing = _listing_of(brackets, LINE.finditer(values))
    first_row = _cells(listing.rows[0][1])
    if len(first_row) < 2 or not all(read_literal(cell.strip()).is_valid for cell in first_row):
        return None
    # Code in braces, or a call's arguments, is no list.
    if re.search("[=;]", QUOTED.sub("", values)) or not _begins_as_list(brackets):
        return None
    return listing


def _begins_as_list(brackets: Brackets) -> bool:
    first_line = LINE.search(brackets.values)
    if first_line is None or "," in first_line[0]:
        return first_line is not None
    # Without commas, it may be one row that NumPy has wrapped, which has a short last line.
    widths = {len(line.split()) for line in LINE.findall(brackets.values)}
    return brackets.opener == "[" and len(widths) == 1 and bool(VALUE_START.match(first_line[0]))


def _listing_of(brackets: Brackets, rows: Iterator[re.Match[str]]) -> Listing:
    found = [*islice(rows, MAX_SIDE + MOST_MARGIN + 1)]  # one too many is enough to be refused
    starts = _places(brackets, [row.start() for row in found])
    return Listing(brackets, [(start, row[0]) for start, row in zip(starts, found, strict=True)])


def _places(brackets: Brackets, offsets: list[int]) -> Iterator[int]:
    """Find in the text these rising offsets into the values, which lack its comments."""
    spans, passed = iter(brackets.spans), 0
    start = end = 0
    for offset in offsets:
        while offset >= passed + end - start:
            passed += end - start
            start, end = next(spans)
        yield start + offset - passed


def check_nothing_dangles(listing: Listing) -> None:
    """Refuse a list that one bracket too many has closed before its last rows."""
    if ONE_MORE_ROW.match(listing.brackets.text, listing.brackets.end):
        raise BoardError(f"line {listing.last_line}: a row follows the list's closing bracket")
