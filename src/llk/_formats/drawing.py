"""`draw`."""

import os
from typing import Any

from .._board.board import Board, checked_board
from .._board.inside import push_all, snapshot
from .._board.moves import as_moves
from .._board.picture import picture
from .._pictures.svg import as_svg
from .._support.errors import BoardError
from .._support.files import FilePath, write_atomically


def draw(board: Board, path: FilePath, moves: Any = None) -> None:
    """Write a picture of the board, as .svg or .png, with the moves numbered if any are given."""
    board, name = snapshot(checked_board(board)), os.fsdecode(path)
    extension = os.path.splitext(name)[1].lower()
    if extension not in (".svg", ".png"):
        raise BoardError(f"{name}: a picture's name must end in .svg or .png")
    if moves is not None:
        moves = as_moves(moves, board.remaining)
        push_all(board.copy(), moves)  # for the error that names an illegal one
    if extension == ".svg":
        return write_atomically(name, as_svg(picture(board, moves)).encode())
    from .._pictures.png import as_png  # which loads Pillow

    return write_atomically(name, as_png(picture(board, moves)))
