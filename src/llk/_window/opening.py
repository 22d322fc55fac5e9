"""Games from files, with what the player should be told about them. Nothing here needs Tk."""

from collections.abc import Sequence
from typing import NamedTuple

from .._board.board import Board, Cell
from .._board.rules import Rules
from .._formats.options import ReadOptions
from .._formats.reading import read
from .._game.beginning import begin
from .._game.game import Game
from .._game.inside import game_in
from .._game.packs import read_pack
from .._game.saves import read_save
from .._game.state import Event, Transition
from .._screenshots import read_screenshot
from .._support.file_kinds import IMAGE_KINDS, FileKind
from .._support.files import InputFile, opened


class Opening(NamedTuple):
    game: Game
    reshuffled: bool = False  # because its first board had no move
    doubtful: Sequence[Cell] = ()  # the cells of a screenshot that may be misread
    is_picture: bool = False
    notes: Sequence[str] = ()  # on what was skipped in a board file
    path: str = ""  # of that file


def is_picture(path: str) -> bool:
    with opened(path) as file:
        return file.kind in IMAGE_KINDS


def open_file(path: str, picture_rules: Rules) -> Opening:
    """Open any file that can be played. All but a screenshot bring their rules and groups."""
    if is_picture(path):
        seen = read_screenshot(path, rules=picture_rules)
        return from_picture(seen.board, seen.doubtful)
    with opened(path) as file:
        if file.kind is FileKind.GAME:
            return from_save(file)
        if file.kind is FileKind.PACK:
            return from_pack(read_pack(file))
        notes: list[str] = []
        board = read(file, ReadOptions(), notes.append)
    return from_board(board, notes, path)


def from_save(file: InputFile) -> Opening:
    return Opening(game_in(read_save(file)))


def from_pack(levels: list[Board], level: int = 1, seed: int | None = None) -> Opening:
    return _opening(begin(level, seed, levels=levels))


def from_board(board: Board, notes: Sequence[str], path: str, seed: int | None = None) -> Opening:
    return _opening(begin(seed=seed, board=board))._replace(notes=notes, path=path)


def from_picture(board: Board, doubtful: Sequence[Cell], seed: int | None = None) -> Opening:
    """Copy a position of another game, which a reshuffle that nobody asked for would spoil."""
    return Opening(
        Game(seed=seed, board=board, reshuffle=False), doubtful=doubtful, is_picture=True
    )


def _opening(beginning: Transition) -> Opening:
    state, events = beginning
    return Opening(game_in(state), Event("shuffled") in events)
