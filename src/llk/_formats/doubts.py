"""The labels that may not mean what llk takes them for. Each is refused until it is named.

Programs differ in how they mark empty cells and walls, and a wrong guess would change the game.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from .._support.errors import BoardError
from .cells import Spelling
from .options import argument, quoted
from .transcript import Transcript

SIGN = re.compile(r"[!-\-/:-@\[-^`{-~]|\A[._]")  # punctuation, but not as in tile_1.png
MOST_MARKS = 2  # one for empty cells, and one for walls
MISSING_VALUE = re.compile(r"nan|-?inf(inity)?|#?n/a|#[A-Z/0]+[!?]|\.\.\.|…", re.IGNORECASE)
FALSE = re.compile(r"false|falsch|faux|falso", re.IGNORECASE)  # in a spreadsheet's own language


class LabelDoubt(NamedTuple):
    labels: re.Pattern[str]
    arises: Callable[[Transcript, Spelling], bool]
    settled_by: str  # the argument that, once given, says what every such label is
    cause: str


def _with_signs(board: Transcript) -> list[Spelling]:
    return [word for word in board.words if SIGN.search(word.text)]


def _has_no_dot(board: Transcript, label: Spelling) -> bool:
    """Without a dot to show what is empty, the label may be it, unless signs are common tiles."""
    if board.has("."):
        return False
    return board.is_foreign or (len(board.tiles) > 1 and len(_with_signs(board)) <= MOST_MARKS)


def _is_unexplained(board: Transcript, label: Spelling) -> bool:
    return not board.speaks_for_itself


def _is_the_only_sign(board: Transcript, label: Spelling) -> bool:
    if len(board.tiles) == 1 or any(word != label for word in _with_signs(board)):
        return False
    # Beside dots it is a tile like any other, unless it alone keeps the board from pairing up.
    return board.is_foreign or not board.has(".") or board.odd_kinds == [label.value]


def _is_the_only_word(board: Transcript, label: Spelling) -> bool:
    return board.words == [label] and _is_the_only_sign(board, label)


def _is_in_a_mask(board: Transcript, label: Spelling) -> bool:
    return len(board.tiles) <= 2 and not board.has(".")


def _is_foreign(board: Transcript, label: Spelling) -> bool:
    return board.is_foreign


def _is_among_negatives(board: Transcript, label: Spelling) -> bool:
    if board.counts[label] % 2 and board.pairs_up:  # it would be the only tile with no partner
        return False
    return any(isinstance(tile.value, int) and tile.value < 0 for tile in board.tiles)


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


MAY_BE_EMPTY, MAY_BE_WALL = "may mean an empty cell", "is unlike the other labels"
MINUS_ONE = _pattern(r"-1")
DOUBTS = [
    LabelDoubt(_pattern(r"([-_.·・–—□⬜〇○空无\s])\1*"), _has_no_dot, "empty", MAY_BE_EMPTY),
    LabelDoubt(_pattern(r"0x0+|null|none|nil|na|empty|blank"), _has_no_dot, "empty", MAY_BE_EMPTY),
    LabelDoubt(_pattern(r"""[\[("'](\W?|0+|-1)[\])"']"""), _has_no_dot, "empty", MAY_BE_EMPTY),
    LabelDoubt(FALSE, _is_in_a_mask, "empty", "may mark a hole in a mask"),
    LabelDoubt(
        MISSING_VALUE,
        _is_unexplained,
        "empty",
        "is a missing value, or stands for cells left out in printing",
    ),
    LabelDoubt(_pattern(r"([*?~#█▓⬛墙])\1*|wall|block"), _is_the_only_sign, "wall", MAY_BE_WALL),
    LabelDoubt(_pattern(r"([\WxW])\1*|\(\d+\)|\d+-"), _is_the_only_word, "wall", MAY_BE_WALL),
    LabelDoubt(MINUS_ONE, _is_foreign, "wall", "means other things in other programs"),
    LabelDoubt(MINUS_ONE, _is_among_negatives, "wall", "may be a tile, as other negatives are"),
]


def check_labels(board: Transcript) -> None:
    _check_ring(board)
    _check_zero(board)
    marks = board.marks
    minus_ones = [cell for cell in board.counts if cell.value in (-1, "-1")]
    for label in (*board.words, *minus_ones):
        if marks.is_named(label) or label.is_marked:
            continue
        for doubt in DOUBTS:
            is_settled = (marks.empty if doubt.settled_by == "empty" else marks.walls) is not None
            is_listed = doubt.labels.fullmatch(str(label.value))
            if is_listed and not is_settled and doubt.arises(board, label):
                raise _refusal(board, label, doubt.cause, _as_a_tile(board, label, doubt))


def _as_a_tile(board: Transcript, label: Spelling, doubt: LabelDoubt) -> str:
    """Naming the usual mark settles that any other label is a tile."""
    if doubt.labels is MINUS_ONE:
        return argument("wall", "#")
    if board.as_it_stands:
        return board.as_it_stands
    values = {cell.value for cell in board.counts}
    if doubt.settled_by == "empty":
        return argument("empty", "0" if values & {0, "0"} else ".")
    return argument("wall", "-1" if values & {-1, "-1"} else "#")


def _refusal(board: Transcript, label: Spelling, cause: str, as_a_tile: str) -> BoardError:
    return BoardError(
        f"line {board.line_of(label)}: {label.text!r:.60} {cause}: "
        f"pass {argument('empty', label.text)} if it is an empty cell, "
        f"{argument('wall', label.text)} if it is a wall, or {as_a_tile} if it is a tile"
    )


def _check_ring(board: Transcript) -> None:
    """Programs store a board inside a ring of -1, or of another label that no tile has."""
    marks, corner = board.marks, board.spellings[board.codes[0, 0]]
    cells_in_ring = 2 * (board.height + board.width) - 4
    if min(board.height, board.width) < 3 or board.counts[corner] < cells_in_ring:
        return
    if marks.walls is not None or marks.is_named(corner):
        return
    if {*board.row(0), *board.row(-1), *board.column(0), *board.column(-1)} != {corner}:
        return
    is_only_there = board.counts[corner] == cells_in_ring and len(board.tiles) > 2
    if corner.value == -1 or (corner in board.tiles and is_only_there):
        as_a_tile = (corner.value != -1 and board.as_it_stands) or argument("wall", "#")
        refusal = _refusal(board, corner, "makes a ring round the board", as_a_tile)
        raise BoardError(f"{refusal}; or drop it with {argument('border', 1)}")


def _check_zero(board: Transcript) -> None:
    """A file that has a dot or a null for its empty cells may use 0 as a tile."""
    other = "." if board.has(".") else "null" if board.is_list and board.has("") else None
    if other is None or board.marks.empty is not None:
        return
    for cell in board.counts:
        if cell.value in (0, "0") and board.marks.is_empty(cell):
            raise BoardError(
                f"line {board.line_of(cell)}: {quoted(cell.text)} and {other!r} may both mean an "
                f"empty cell: if so, write them alike; "
                f"if 0 is a tile, pass {argument('empty', other)}"
            )
