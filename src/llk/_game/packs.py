"""Level packs. docs/saves.md describes the JSON."""

import json
from collections.abc import Iterable

from .._board.board import Board, checked_board
from .._formats.json_boards import board_from, settings_of, spelled_object
from .._support.errors import BoardError
from .._support.file_kinds import FileKind
from .._support.files import PathOrFile
from .documents import Document, JsonObject, field


def save_levels(boards: Iterable[Board], path: PathOrFile) -> None:
    """Write a level pack to a path, atomically, or to an open file.

    It refuses to replace a file that `load_levels` could not open.
    """
    levels = checked_levels(boards)
    start = json.dumps(PACK.header()).removesuffix("}")
    entries = [spelled_object(settings_of(board), board, ensure_ascii=False) for board in levels]
    PACK.write(start + ', "levels": [\n' + ",\n".join(entries) + "\n]}\n", path)


def load_levels(path: PathOrFile) -> list[Board]:
    """Read a pack from a path or an open file. A damaged or newer pack raises BoardError."""
    return PACK.read(path)


def checked_levels(boards: Iterable[Board]) -> list[Board]:
    if isinstance(boards, Board | str):
        raise TypeError(f"levels must be a list of llk.Board, not a {type(boards).__name__}")
    if levels := [checked_board(board) for board in boards]:
        return levels
    raise BoardError("a pack needs at least one level")


def _levels(fields: JsonObject) -> list[Board]:
    boards = []
    for number, level in enumerate(field(fields, "levels", list), 1):
        try:
            boards.append(board_from(level))
        except (TypeError, ValueError) as error:
            raise ValueError(f"level {number}: {error}") from None
    return checked_levels(boards)


PACK = Document(FileKind.PACK, _levels)
read_pack = PACK.read  # which also takes an InputFile
