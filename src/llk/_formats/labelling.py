"""From a table of tokens to a board with labels."""

from decimal import Decimal

import numpy as np

from .._board.board import Board
from .._board.inside import from_faces
from .._board.labels import encode
from .._board.legend import Label
from .._board.naming import LONGEST_LABEL
from .._board.position import check_shape
from .._board.rules import STANDARD
from .._support.errors import BoardError
from .table import Table
from .tokens import Marks, Token, read_word


def to_board(table: Table, marks: Marks, *, is_list: bool) -> Board:
    """In a grid, the tiles are numbers only if all are. A list tells numbers from strings."""
    check_shape(table.height, table.width)
    has_words = any(marks.is_tile(token) and not token.is_number for token in table.counts)
    as_numbers = is_list or not has_words
    empty, wall = _labels_of_marks(marks, has_words, as_numbers)
    labels: dict[Token, Label] = {}
    for token in table.counts:
        if marks.is_tile(token):
            labels[token] = _tile_label(table, token, as_numbers)
        else:
            labels[token] = empty if marks.is_empty(token) else wall
    walls = [wall] if any(map(marks.is_wall, table.counts)) else []

    # `encode` sees each label once, as one row. The cells then look their faces up in that row.
    distinct = [*dict.fromkeys(labels.values())]
    faces_in_order, legend = encode([distinct], empty, walls)
    face_of_label = dict(zip(distinct, faces_in_order[0].tolist(), strict=True))
    face_of_code = np.array(
        [face_of_label[labels[token]] if token in labels else 0 for token in table.tokens], np.uint8
    )
    faces = np.empty(table.codes.shape, np.uint8)
    for band in table.bands():
        faces[band] = face_of_code.take(table.codes[band])
    return from_faces(faces, legend, STANDARD)


def _labels_of_marks(marks: Marks, has_words: bool, as_numbers: bool) -> tuple[Label, Label]:
    """Return the labels for empty cells and walls. A usual one avoids what the user has named."""
    empties, walls = ([".", "0"], ["#", "-1"]) if has_words else (["0", "."], ["-1", "#"])
    empty = next((text for text in empties if marks.is_empty(read_word(text))), "")
    wall = next((text for text in walls if marks.is_wall(read_word(text))), "#")
    named_empty = empty if marks.empty is None else marks.empty
    named_wall = marks.walls[0] if marks.walls else wall
    return label_of(read_word(named_empty), as_numbers), label_of(read_word(named_wall), as_numbers)


def label_of(token: Token, as_number: bool) -> Label:
    value = token.value
    is_whole = isinstance(value, Decimal) and value == value.to_integral_value()
    return int(value) if as_number and is_whole else token.text


def _tile_label(table: Table, token: Token, as_number: bool) -> Label:
    label = label_of(token, as_number)
    if len(token.text) > LONGEST_LABEL or len(str(label)) > LONGEST_LABEL:
        raise _bad_tile(table, token, f"is longer than the limit of {LONGEST_LABEL} characters")
    if not token.is_valid:
        raise _bad_tile(table, token, "is neither a number nor a string")
    if as_number and token.is_number and isinstance(label, str):
        raise _bad_tile(table, token, "is not a whole number")
    return label


def _bad_tile(table: Table, token: Token, problem: str) -> BoardError:
    return BoardError(f"line {table.line_of(token)}: {token.text!r:.60} {problem}")
