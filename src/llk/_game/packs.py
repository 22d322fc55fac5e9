"""Level packs. docs/saves.md describes the JSON."""

from collections.abc import Iterable
from dataclasses import asdict

from .._board.board import Board, checked_board
from .._board.inside import legend_of
from .._board.legend import EMPTY
from .._board.rules import Rules
from .._support.errors import BoardError
from .._support.files import FilePath
from .documents import Document, Fields, field


def save_levels(boards: Iterable[Board], path: FilePath) -> None:
    """Write a level pack atomically. Refuses to replace a file that is not one."""
    levels = [
        settings_of(board) | {"grid": board.to_array().tolist()} for board in checked_levels(boards)
    ]
    PACK.write(PACK.to_json({"levels": levels}), path)


def load_levels(path: FilePath) -> list[Board]:
    """The boards of a level pack. Raises BoardError if it is damaged or from a newer llk."""
    return PACK.read(path)


def checked_levels(boards: Iterable[Board]) -> list[Board]:
    if isinstance(boards, Board | str):
        raise TypeError(f"levels must be a list of llk.Board, not a {type(boards).__name__}")
    if levels := [checked_board(board) for board in boards]:
        return levels
    raise BoardError("a pack needs at least one level")


def settings_of(board: Board) -> Fields:
    """All that `Board` takes besides the grid."""
    marks = {"empty": legend_of(board).label(EMPTY), "wall": legend_of(board).walls}
    return {"rules": asdict(board.rules), **marks, "groups": board.groups}


def board_from(fields: Fields) -> Board:
    """The fields are the arguments of `Board`, and have its defaults."""
    if type(fields) is not dict or "grid" not in fields:
        raise ValueError("it has no grid")
    arguments: Fields = fields | {"rules": Rules(**fields.get("rules", {}))}
    return Board(**arguments)


def _levels(fields: Fields) -> list[Board]:
    boards = []
    for number, level in enumerate(field(fields, "levels", list), 1):
        try:
            boards.append(board_from(level))
        except (TypeError, ValueError) as error:
            raise ValueError(f"level {number}: {error}") from None
    return checked_levels(boards)


PACK = Document("llk-levels", 1, _levels)
