"""Writing a board. Every file is read back first, so none is written that would load wrongly."""

import io
import json
import os
import warnings
from collections.abc import Iterator

import numpy as np

from .._board.board import Board, checked_board
from .._board.inside import faces_of, legend_of, snapshot, tile_labels
from .._board.legend import EMPTY, EMPTY_SPELLINGS, WALL_SPELLINGS, Label
from .._board.text import aligned_rows, cell_texts, joined_rows
from .._support.errors import BoardError
from .._support.files import FilePath, write_atomically
from .._support.text import printable
from .delimited import NEEDS_APOSTROPHE
from .reading import parse
from .tokens import Marks

PICTURES = (".png", ".svg", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".pdf")


def save(board: Board, path: FilePath) -> None:
    """Write the board's labels as .csv, .json or .npy, or as text for any other extension.

    Raises BoardError, and writes nothing, if the format cannot hold one of the labels.
    """
    board, name = snapshot(checked_board(board)), os.fsdecode(path)
    extension = os.path.splitext(name)[1].lower()
    if extension in PICTURES:
        warnings.warn(f"{name} will hold text; for a picture, use llk.draw", stacklevel=2)
    spellings = {".csv": _as_csv, ".json": _as_json, ".npy": _as_npy}.get(extension, _as_text)
    problem = _unusual_mark(board) if extension != ".json" else None
    for data in () if problem else spellings(board):
        if not (problem := _misreading(board, data, extension)):
            return write_atomically(name, data)
    advice = "" if extension == ".json" else "; save it as .json"
    raise BoardError(f"{name}: this format cannot hold {problem}{advice}")


def _unusual_mark(board: Board) -> str | None:
    empty = legend_of(board).label(EMPTY)
    if empty not in EMPTY_SPELLINGS and (faces_of(board) == EMPTY).any():
        return f"{empty!r} as the label of empty cells"
    walls = [label for label in legend_of(board).walls if label not in WALL_SPELLINGS]
    return f"{walls[0]!r} as the label of walls" if walls else None


def _misreading(board: Board, data: bytes, extension: str) -> str | None:
    try:
        loaded = parse(data, extension, Marks(), None, note=str)
    except BoardError as error:
        return f"these labels, which would not load ({error})"
    if Board(loaded, board.rules, groups=board.groups) == board:
        return None
    lost = [x for x in tile_labels(board).values() if x not in tile_labels(loaded).values()]
    return f"the label {lost[0]!r}" if lost else "these labels in this arrangement"


def _as_text(board: Board) -> Iterator[bytes]:
    yield ("\n".join(aligned_rows(board)) + "\n").encode()


def _as_csv(board: Board) -> Iterator[bytes]:
    numbers = not any(isinstance(label, str) for label in tile_labels(board).values())
    # A 0 in the corner can make the first row or column look like a header; a dot cannot.
    for empty in ("0", ".") if numbers else (".",):
        texts = cell_texts(board, _csv_field, empty, "-1" if numbers else "#")
        # Excel takes a file for UTF-8 only when it has a byte order mark.
        encoding = "utf-8" if "".join(texts.values()).isascii() else "utf-8-sig"
        yield ("\n".join(joined_rows(board, texts, ",")) + "\n").encode(encoding)


def _csv_field(label: Label) -> str:
    if not isinstance(label, str):
        return str(label)
    text = "'" * bool(NEEDS_APOSTROPHE.match(label)) + printable(label)
    return text if text.isalnum() else '"{}"'.format(text.replace('"', '""'))


def _as_json(board: Board) -> Iterator[bytes]:
    rows = ",\n ".join(json.dumps(row.tolist()) for row in board.to_array())
    if _unusual_mark(board) is None:
        yield f"[{rows}]\n".encode()
    marks = json.dumps({"empty": legend_of(board).label(EMPTY), "wall": legend_of(board).walls})
    yield f'{marks[:-1]}, "grid":\n[{rows}]}}\n'.encode()


def _as_npy(board: Board) -> Iterator[bytes]:
    grid, file = board.to_array(), io.BytesIO()
    if grid.dtype.kind in "OT":  # which NumPy could store only by pickling
        grid = np.array(grid.tolist())
    np.save(file, grid.astype(str) if grid.dtype.hasobject else grid, allow_pickle=False)
    yield file.getvalue()
