"""A short cut for the commonest file: rows of small numbers, and nothing else.

It stands aside if a line or a label could be in doubt. So it gives just what the other steps would,
in a fraction of the time.
"""

import numpy as np

from .._board.board import Board
from .._board.inside import face_counts, from_faces, odd_kinds
from .._board.legend import EMPTY, WALL, numbered
from .._board.position import MAX_KINDS, check_shape
from .._board.rules import STANDARD
from .separators import Line, has_no_gaps

TILES = {str(kind): kind for kind in range(1, MAX_KINDS + 1)}
WITH_DOTS, WITH_ZEROS = TILES | {".": EMPTY, "#": WALL}, TILES | {"0": EMPTY, "-1": WALL}
FEWEST_KINDS = 4  # with fewer, the numbers may be a mask that is drawn with ones and spaces
COUNTING = ([0, 1], [1, 2], [2, 3])  # the second and third cells of a header or an index
WIDEST_SIZE_LINE = 4  # numbers


def read_numbered(text: str, lines: list[Line]) -> Board | None:
    separator = next((sign for sign in ",;\t" if sign in text), None)
    face_of = (WITH_DOTS if "." in text or "#" in text else WITH_ZEROS).__getitem__
    try:
        rows = [bytes(map(face_of, line.text.split(separator))) for line in lines]
    except KeyError:
        return None
    if not has_no_gaps(lines) or len({*map(len, rows)}) > 1 or len({*rows[0]}) < 2:
        return None  # a first row of one label may begin a ring
    check_shape(len(rows), len(rows[0]))
    faces = np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), -1)
    board = from_faces(faces, numbered(np.dtype(np.int64)), STANDARD)
    counts_up = faces[0, 1:3].tolist() in COUNTING or faces[1:3, 0].tolist() in COUNTING
    may_have_margin = (counts_up or min(faces.shape) <= WIDEST_SIZE_LINE) and odd_kinds(board)
    return None if may_have_margin or sum(map(bool, face_counts(board))) < FEWEST_KINDS else board
