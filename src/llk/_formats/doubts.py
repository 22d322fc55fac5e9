"""Labels that may not mean what llk takes them for. A file with such a label is refused.

Programs differ in how they mark empty cells and walls. Each check knows one habit that would
change the game if it were misread, and it stands aside once the user has named that mark.
"""

import re
import string
from collections import Counter
from collections.abc import Callable
from decimal import Decimal

from .._board.naming import LONGEST_LABEL
from .._support.errors import BoardError
from .options import argument
from .table import Table
from .tokens import NUMBER, Marks, Token
from .vocabulary import Vocabulary, is_word

# What programs and people write for an empty cell.
PLACEHOLDERS = [
    re.compile(r"([-_.·・–—□⬜〇○空无\s])\1*"),
    re.compile(r"0x0+|null|none|nil|n/?a|empty|blank", re.IGNORECASE),
    re.compile(r"""[\[("'](\W?|0+|-1)[\])"']"""),
]
# What they write for a wall or an unknown cell, and also use as tiles among other signs.
STRAY_SIGN = re.compile(r"([*?~#█▓⬛墙])\1*|wall|block", re.IGNORECASE)
STRAY_AMONG_NUMBERS = re.compile(r"([^\w]|[xXW])\1*")
PART_OF_LIST = re.compile(r"""[\[({"][^\])}"]+|[^\[({"]+[\])}]+[,;]?|.*[\[{]-?\d[^\]}]*""")

MISSING_VALUE = re.compile(r"nan|NaN|-?inf|-?Infinity|#?N/A|NULL|#[A-Z/0]+[!?]|\.\.\.|…")

SIGNS = frozenset(string.punctuation)
MOST_MARKS_WITH_SIGNS = 2  # one for empty cells, and one for walls
USUAL_TILES_OF_A_KIND = 4
SHARE_TOO_HIGH_FOR_WALLS = 1 / 3


def check_saved(table: Table, marks: Marks, keep: str) -> None:
    """Check a grid that `save` could have written, but that has no dot to show that it did.

    `keep` spells the arguments that take the file as it stands.
    """
    board = Vocabulary(table.counts, marks)
    _check_accidents(table, board, keep)
    # A dash is no placeholder if it is the only label, or if other labels are punctuation too.
    with_signs = [tile for tile in board.tiles if not SIGNS.isdisjoint(tile.text)]
    if len(board.tiles) > 1 and len(with_signs) <= MOST_MARKS_WITH_SIGNS:
        _check_placeholders(table, board, keep)
    _check_stray_sign(table, board, keep)


def check_foreign(table: Table, marks: Marks, keep: str, *, is_list: bool) -> None:
    """Check a grid or a list that anyone may have written."""
    board = Vocabulary(table.counts, marks)
    _check_accidents(table, board, keep)
    if not is_list:
        _check_is_grid(table, board, keep)
    _check_ring(table, board)
    _check_minus_one_for_empty(table, board)
    _check_signs(table, board)
    _check_zeros(table, board, is_list)
    if not table.has_dot:
        _check_placeholders(table, board, keep="")
    _check_stray_sign(table, board, keep="")


def _doubt(table: Table, token: Token, doubt: str) -> BoardError:
    return BoardError(f"line {table.line_of(token)}: {token.text!r:.60} {doubt}")


def _first(board: Vocabulary, test: Callable[[Token], object]) -> Token | None:
    """Return the first tile that passes the test. One that the user put in a group is a tile."""
    return next((t for t in board.tiles if test(t) and not board.marks.is_grouped(t)), None)


def _check_accidents(table: Table, board: Vocabulary, keep: str) -> None:
    """Refuse the tiles that come of a mistake in exporting or typing a board."""
    otherwise = f"; if it is a tile, pass {keep}" if keep else ""
    if token := _first(board, lambda tile: MISSING_VALUE.fullmatch(tile.text)):
        doubt = "is a missing value, or stands for cells left out in printing"
        advice = f"if it means an empty cell, pass {argument('empty', token.text)}"
        raise _doubt(table, token, f"{doubt}: {advice}{otherwise}")
    if token := _first(board, _is_several_numbers):
        doubt = "is not one whole number: use one kind of separator throughout"
        raise _doubt(table, token, doubt + otherwise)


def _is_several_numbers(token: Token) -> bool:
    parts = re.split(r"[\s,;]+", token.text[:LONGEST_LABEL])
    numbers = [part for part in parts if part]
    are_numbers = bool(numbers) and all(map(NUMBER.fullmatch, numbers))
    return len(parts) > 1 and are_numbers and not token.is_number


def _check_placeholders(table: Table, board: Vocabulary, keep: str) -> None:
    """Such as `-` or `null`, in a file that has no dot to say what is empty."""
    if board.marks.empty is not None:
        return
    if token := _first(board, lambda tile: any(p.fullmatch(tile.text) for p in PLACEHOLDERS)):
        usual = "0" if any(cell.value == 0 for cell in table.counts) else "."
        raise _doubt(
            table,
            token,
            f"may mean an empty cell: if so, pass {argument('empty', token.text)}; "
            f"if it is a tile, pass {keep or argument('empty', usual)}",
        )


def _check_stray_sign(table: Table, board: Vocabulary, keep: str) -> None:
    """Such as `*` among letters, or `x` among numbers."""
    words = [tile for tile in board.tiles if not tile.is_number]
    signs = [tile for tile in words if not any(map(str.isalnum, tile.text)) and tile.text.isascii()]
    if board.marks.walls is not None or len(board.tiles) < 2 or len(signs) > 1:
        return
    is_among_numbers = len(words) == 1
    token = _first(board, lambda tile: STRAY_SIGN.fullmatch(tile.text))
    if token is None and is_among_numbers:
        token = _first(board, lambda tile: STRAY_AMONG_NUMBERS.fullmatch(tile.text))
    if token:
        usual = "-1" if any(cell.value == -1 for cell in table.counts) else "#"
        raise _doubt(
            table,
            token,
            f"is unlike the other labels: pass {argument('wall', token.text)} if it is a wall, or "
            f"{argument('empty', token.text)} if it is an empty cell; "
            f"if it is a tile, pass {keep or argument('wall', usual)}",
        )


def _check_is_grid(table: Table, board: Vocabulary, keep: str) -> None:
    """Refuse prose, and the pieces of a list that was split as if it were a row."""
    otherwise = f"; if these are labels, pass {keep}" if keep else ""
    if token := _first(board, lambda tile: PART_OF_LIST.fullmatch(tile.text[:40])):
        is_paired_face = not board.is_lone(token) and not re.search(r"\w", token.text)  # :) is one
        if not is_paired_face:
            doubt = "looks like part of a list; rows are needed, as in [[1, 2], [2, 1]]"
            raise _doubt(table, token, doubt + otherwise)
    are_all_new = len(table.counts) == len(board.tiles) and all(map(board.is_lone, board.tiles))
    if are_all_new and (token := _first(board, is_word)):
        raise _doubt(table, token, "is in text that is no board: no label recurs" + otherwise)


def _check_zeros(table: Table, board: Vocabulary, is_list: bool) -> None:
    """A file that has a dot or a null for its empty cells may use 0 as a tile."""
    zeros = Counter({token: n for token, n in table.counts.items() if token.value == 0})
    others = [token for token in table.counts if token.text == "." or (is_list and not token.text)]
    if board.marks.empty is not None or not others or not any(map(board.marks.is_empty, zeros)):
        return
    if board.pairs_up and all(count % 2 for count in zeros.values()):
        return  # it would be the only kind that does not pair up
    raise _doubt(
        table,
        next(iter(zeros)),
        f"and {others[0].text or 'null'!r} may both mean an empty cell: if so, write them alike; "
        f"if 0 is a tile, pass {argument('empty', others[0].text or 'null')}",
    )


def _check_ring(table: Table, board: Vocabulary) -> None:
    """Programs store a board inside a ring of -1, or of another value that no tile has."""
    if not board.marks.are_usual or min(table.height, table.width) < 3:
        return
    ring = table.row(0) + table.row(-1) + table.column(0)[1:-1] + table.column(-1)[1:-1]
    token = ring[0]
    if any(cell.value != token.value for cell in ring):
        return
    is_only_there = table.counts[token] == len(ring) and len(board.tiles) > 2
    if token.value == -1 or (board.marks.is_tile(token) and is_only_there):
        usual = "" if token.value == -1 else f"; if it is tiles, pass {argument('wall', '#')}"
        raise _doubt(
            table,
            token,
            f"makes a ring round the board: pass {argument('border', 1)} to drop it, "
            f"{argument('empty', token.text)} if that label means an empty cell, or "
            f"{argument('wall', token.text)} if the ring is walls{usual}",
        )


def _check_minus_one_for_empty(table: Table, board: Vocabulary) -> None:
    """Where -1 is everywhere, and 0 is as rare as a tile, the tiles may be numbered from 0."""
    token = Token("-1", Decimal(-1))
    walls = table.counts[token]
    zeros = sum(count for cell, count in table.counts.items() if cell.value == 0)
    most_of_a_kind = max([USUAL_TILES_OF_A_KIND, *board.tiles.values()])
    zero_is_like_a_tile = 0 < zeros <= most_of_a_kind and zeros % 2 == 0
    are_many = walls > zeros and walls >= SHARE_TOO_HIGH_FOR_WALLS * table.codes.size
    if board.marks.are_usual and zero_is_like_a_tile and are_many:
        raise _doubt(
            table,
            token,
            f"may mean an empty cell, with 0 as a tile: if so, pass {argument('empty', -1)}; "
            f"if it is a wall, pass {argument('wall', -1)}",
        )


def _check_signs(table: Table, board: Vocabulary) -> None:
    """Where other tiles are negative, -1 may be one of them."""
    token = next((cell for cell in table.counts if cell.value == -1), None)
    negative = _first(board, lambda tile: isinstance(tile.value, Decimal) and tile.value < 0)
    if token and negative and board.marks.walls is None and board.marks.is_wall(token):
        raise _doubt(
            table,
            token,
            f"may be a tile, as {negative.text!r:.60} is: if so, pass {argument('wall', '#')}; "
            f"if it is a wall, pass {argument('wall', -1)}",
        )
