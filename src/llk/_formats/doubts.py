"""The labels that may not mean what llk takes them for. Each is refused until it is named.

Programs differ in how they mark empty cells and walls, and a wrong guess would change the game.
"""

import re

from .._support.errors import BoardError
from .cells import Spelling
from .options import argument, quoted
from .transcript import Transcript

SIGN = re.compile(r"[!-\-/:-@\[-^`{-~]|\A[._]")  # punctuation, but not as in tile_1.png
MOST_MARKS = 2  # one for empty cells, and one for walls; more signs than that are tiles

BLANK = (
    r"""([-_.·・–—□⬜〇○空无\s])\1*|0x0+|null|none|nil|na|empty|blank|[\[("'](\W?|0+|-1)[\])"']"""
)
FALSE = r"false|falsch|faux|falso"  # in a spreadsheet's own language
MISSING = r"nan|-?inf(inity)?|#?n/a|#[A-Z/0]+[!?]|\.\.\.|…"
SOLID, ODD = r"([*?~#█▓⬛墙])\1*|wall|block", r"([\WxW])\1*|\(\d+\)|\d+-"


def is_one_of(labels: str, cell: Spelling) -> bool:
    return bool(re.fullmatch(labels, str(cell.value), re.IGNORECASE))


def check_labels(board: Transcript) -> None:
    _check_zero(board)
    if board.marks.walls is None:
        _check_ring(board)
        _check_minus_one(board)
    if not board.speaks_for_itself:
        _check_words(board)


def _check_words(board: Transcript) -> None:
    marks, signs = board.marks, {word for word in board.words if SIGN.search(word.text)}
    has_dot, has_others = board.has("."), len(board.tiles) > 1
    has_few_signs = board.is_foreign or (has_others and len(signs) <= MOST_MARKS)
    for word in (word for word in board.words if not (word.is_marked or marks.is_named(word))):
        # Beside dots a sign is a tile, unless it alone keeps the board from pairing up.
        is_explained = has_dot and not board.is_foreign and board.unpaired != [word]
        stands_out = has_others and signs <= {word} and not is_explained
        doubts = [  # labels, when they are in doubt, the argument that settles it, and the cause
            (BLANK, has_few_signs and not has_dot, "empty", "may mean an empty cell"),
            (FALSE, len(board.tiles) <= 2 and not has_dot, "empty", "may mark a hole in a mask"),
            (MISSING, True, "empty", "is a missing value, or stands for cells left out"),
            (SOLID, stands_out, "wall", "is unlike the other labels"),
            (ODD, stands_out and len(board.words) == 1, "wall", "is unlike the other labels"),
        ]
        for labels, arises, settled_by, cause in doubts:
            is_settled = (marks.empty if settled_by == "empty" else marks.walls) is not None
            if arises and not is_settled and is_one_of(labels, word):
                raise _refusal(board, word, cause, settled_by)


def _check_minus_one(board: Transcript) -> None:
    for cell, count in board.counts.items():
        if cell.value not in (-1, "-1") or board.marks.is_named(cell):
            continue
        if board.is_foreign:
            raise _refusal(board, cell, "means other things in other programs", "wall")
        has_negatives = any(isinstance(x.value, int) and x.value < 0 for x in board.tiles)
        if has_negatives and (board.unpaired or count % 2 == 0):  # or it would have no partner
            raise _refusal(board, cell, "may be a tile, as other negatives are", "wall")


def _check_ring(board: Transcript) -> None:
    """Programs store a board inside a ring of -1, or of another label that no tile has."""
    corner, *ring = *board.row(0), *board.row(-1), *board.column(0), *board.column(-1)
    if min(board.codes.shape) < 3 or {*ring} != {corner} or board.marks.is_named(corner):
        return
    is_only_there = board.counts[corner] == 2 * (board.height + board.width) - 4
    if corner.value == -1 or (is_only_there and corner in board.tiles and len(board.tiles) > 2):
        refusal = _refusal(board, corner, "makes a ring round the board", "wall")
        raise BoardError(f"{refusal}; or drop it with {argument('border', 1)}")


def _check_zero(board: Transcript) -> None:
    """A file that has a dot or a null for its empty cells may use 0 as a tile."""
    has_null = board.separator is None and board.has("")
    if board.marks.empty is not None or not (has_null or board.has(".")):
        return
    other = "." if board.has(".") else "null"
    for cell in board.counts:
        if cell.value in (0, "0") and board.marks.is_empty(cell):
            raise BoardError(
                f"line {board.line_of(cell)}: {quoted(cell.text)} and {other!r} may both mean an "
                f"empty cell: if so, write them alike; "
                f"if 0 is a tile, pass {argument('empty', other)}"
            )


def _refusal(board: Transcript, label: Spelling, cause: str, settled_by: str) -> BoardError:
    # Naming the usual mark settles that any other label is a tile.
    others = {str(cell.value) for cell in board.counts if cell != label}
    number, sign = ("0", ".") if settled_by == "empty" else ("-1", "#")
    as_a_tile = argument(settled_by, number if number in others else sign)
    if board.how_to_keep.startswith("pass ") and label.value not in (-1, "-1"):
        as_a_tile = board.how_to_keep.removeprefix("pass ")
    return BoardError(
        f"line {board.line_of(label)}: {label.text!r:.60} {cause}: "
        f"pass {argument('empty', label.text)} if it is an empty cell, "
        f"{argument('wall', label.text)} if it is a wall, or {as_a_tile} if it is a tile"
    )
