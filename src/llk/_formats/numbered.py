"""A short cut for the commonest file: rows of small numbers, and nothing else.

It stands aside if a line or a label could be in doubt. So it gives just what the other steps would,
in a third of the time.
"""

from collections.abc import Sequence

import numpy as np

from .._board.board import Board
from .._board.inside import face_counts, from_faces, odd_kinds
from .._board.legend import EMPTY, WALL, Faces, numbered
from .._board.position import MAX_KINDS, check_shape
from .._board.rules import STANDARD
from .margins import MOST_NUMBERS_IN_A_SIZE
from .separators import TextLine, has_no_gaps

TILES = {str(kind): kind for kind in range(1, MAX_KINDS + 1)}
FACES_WITH_DOTS = TILES | {".": EMPTY, "#": WALL}
FACES_WITH_ZEROS = TILES | {"0": EMPTY, "-1": WALL}
COUNTING = ([0, 1], [1, 2], [2, 3])  # the second and third cells of a header or an index
FEWEST_KINDS = 4  # with fewer, the numbers may be a mask that is drawn with ones and spaces


def read_numbered(lines: Sequence[TextLine]) -> Board | None:
    """Return None unless the lines are such rows, with no gap between them."""
    if not has_no_gaps(lines):
        return None
    separator = next((sign for sign in ",;\t" if sign in lines[0].text), None)
    width = len(lines[0].text.split(separator))
    if separator is None and any("\t" in text for _, text in lines):
        return None
    has_dots = any("." in text or "#" in text for _, text in lines)
    face_of = (FACES_WITH_DOTS if has_dots else FACES_WITH_ZEROS).__getitem__
    try:
        rows = [bytes(map(face_of, text.split(separator))) for _, text in lines]
    except KeyError:
        return None
    if width < 2 or any(len(row) != width for row in rows):
        return None
    if len(set(rows[0])) == 1 and rows[0][0] != EMPTY:  # it may begin a ring
        return None
    check_shape(len(rows), width)
    faces = np.frombuffer(b"".join(rows), np.uint8).reshape(-1, width)
    board = from_faces(faces, numbered(np.dtype(np.int64)), STANDARD)
    if sum(map(bool, face_counts(board))) < FEWEST_KINDS:
        return None
    return None if odd_kinds(board) and _may_have_margin(faces) else board


def _may_have_margin(faces: Faces) -> bool:
    """Whether the first row may give a size, or it or the first column may count up."""
    if min(faces.shape) <= MOST_NUMBERS_IN_A_SIZE:
        return True
    return faces[0, 1:3].tolist() in COUNTING or faces[1:3, 0].tolist() in COUNTING
