"""Writing a board. It is read back first, so that no file is written that would load wrongly."""

import io
from collections.abc import Iterator

import numpy as np

from .._board.board import Board, checked_board
from .._board.inside import faces_of, legend_of, odd_kinds, snapshot, tile_labels
from .._board.legend import EMPTY, EMPTY_SPELLINGS, WALL_SPELLINGS, Label
from .._board.position import MAX_KINDS
from .._board.rules import STANDARD
from .._board.text import aligned_rows, cell_texts, joined_rows
from .._support.errors import BoardError
from .._support.file_kinds import FileKind
from .._support.files import InputFile, PathOrFile, extension_of, name_of, write_file
from .._support.text import printable
from .cells import as_field
from .header import header_line
from .json_boards import NAME_AND_VERSION, settings_of, spelled_object, spelled_rows
from .options import ReadOptions
from .reading import read


def save(board: Board, path: PathOrFile) -> None:
    """Write the board, with its rules and groups, to a path or an open file.

    The extension picks .csv, .json or .npy, and a name with none of those gets text. If the format
    cannot hold the board, or the path is another kind of file's, this raises BoardError and writes
    nothing.
    """
    board, extension = snapshot(checked_board(board)), extension_of(path)
    kind = FileKind.NPY if extension == ".npy" else FileKind.TEXT
    try:
        data = spelled(board, extension)
    except BoardError as error:
        raise BoardError(f"{printable(name_of(path))}: {error}") from None
    write_file(path, data, kind)


def spelled(board: Board, extension: str) -> bytes:
    """Return the plainest file of this format that loads as the board, with no note."""
    if extension == ".npy" and _has_own_game(board):
        raise BoardError(".npy cannot hold rules or groups; save it as .txt, .csv or .json")
    spellings = {".csv": _as_csv, ".json": _as_json, ".npy": _as_npy}.get(extension, _as_text)
    problem = None if extension == ".json" else _unusual_mark(board)
    if problem is None:
        for data in spellings(board):
            if spellings is _as_text and _is_a_large_deal(board):
                return data
            problem = _misreading(board, data, extension)
            if problem is None:
                return data
    advice = "" if extension == ".json" else "; save it as .json"
    raise BoardError(f"this format cannot hold {problem}{advice}")


def _has_own_game(board: Board) -> bool:
    return board.rules != STANDARD or bool(board.groups)


def _unusual_mark(board: Board) -> str | None:
    empty = legend_of(board).label(EMPTY)
    if empty not in EMPTY_SPELLINGS and (faces_of(board) == EMPTY).any():
        return f"{empty!r} as the label of empty cells"
    walls = [label for label in legend_of(board).walls if label not in WALL_SPELLINGS]
    return f"{walls[0]!r} as the label of walls" if walls else None


def _is_a_large_deal(board: Board) -> bool:
    """Reading such a board back would take four fifths of the time, and could raise no doubt.

    Its tiles are small numbers that pair up, no line of them can be an index, and it has no ring.
    """
    if min(board.shape) <= 2 * MAX_KINDS or board.groups or odd_kinds(board):
        return False
    faces, labels = faces_of(board), tile_labels(board).values()
    are_kinds = all(type(label) is int and 0 < label <= MAX_KINDS for label in labels)
    return are_kinds and faces[0, 0] in faces[1:-1, 1:-1]


def _misreading(board: Board, data: bytes, extension: str) -> str | None:
    notes: list[str] = []
    try:
        loaded = read(InputFile(io.BytesIO(data), f"board{extension}"), ReadOptions(), notes.append)
    except BoardError as error:
        return f"these labels, which would not load ({error})"
    if loaded == board and not notes:
        return None
    lost = [x for x in tile_labels(board).values() if x not in tile_labels(loaded).values()]
    return f"the label {lost[0]!r}" if lost else "these labels in this arrangement"


def _headers(board: Board) -> list[list[str]]:
    """A board with no game of its own needs a header only if it would be in doubt without one."""
    header = [header_line(board.rules, board.groups)]
    return [header] if _has_own_game(board) else [[], header]


def _as_text(board: Board) -> Iterator[bytes]:
    for header in _headers(board):
        yield "\n".join([*header, *aligned_rows(board), ""]).encode()


def _as_csv(board: Board) -> Iterator[bytes]:
    are_numbers = not any(isinstance(label, str) for label in tile_labels(board).values())
    texts = cell_texts(board, _csv_field, *(("0", "-1") if are_numbers else (".", "#")))
    for header in _headers(board):
        # Gnumeric would cut a bare header at the quotes of a group's strings.
        header = [_in_quotes(line) if '"' in line else line for line in header]
        text = "\n".join([*header, *joined_rows(board, texts, ","), ""])
        # Excel takes a file for UTF-8 only when it has a byte order mark.
        yield text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _csv_field(label: Label) -> str:
    if not isinstance(label, str):
        return str(label)
    text = as_field(printable(label))
    return text if text.isalnum() else _in_quotes(text)


def _in_quotes(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))


def _as_json(board: Board) -> Iterator[bytes]:
    if not _has_own_game(board) and _unusual_mark(board) is None:
        yield f"{spelled_rows(board, ensure_ascii=True)}\n".encode()
    fields = NAME_AND_VERSION | settings_of(board)
    yield f"{spelled_object(fields, board, ensure_ascii=True)}\n".encode()


def _as_npy(board: Board) -> Iterator[bytes]:
    grid, file = board.to_array(), io.BytesIO()
    if grid.dtype.kind in "OT":  # which NumPy could store only by pickling
        grid = np.array(grid.tolist())
    np.save(file, grid.astype(str) if grid.dtype.hasobject else grid, allow_pickle=False)
    yield file.getvalue()
