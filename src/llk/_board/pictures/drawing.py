"""`draw`."""

import os
from typing import Any

from ..._support.errors import BoardError
from ..._support.files import FilePath, write_atomically
from ..board import Board, checked_board
from ..moves import as_moves
from .layout import picture
from .svg import as_svg


def draw(board: Board, path: FilePath, moves: Any = None) -> None:
    """Write a picture of the board, as .svg or .png, with the moves numbered if any are given."""
    board, name = checked_board(board)._snapshot(), os.fsdecode(path)
    extension = os.path.splitext(name)[1].lower()
    if extension not in (".svg", ".png"):
        raise BoardError(f"{name}: a picture's name must end in .svg or .png")
    if moves is not None:
        moves = as_moves(moves, board.remaining)
        board.copy()._push_all(moves)  # for the error that names an illegal one
    if extension == ".svg":
        return write_atomically(name, as_svg(picture(board, moves)).encode())
    from .png import as_png  # which loads Pillow

    return write_atomically(name, as_png(picture(board, moves)))
