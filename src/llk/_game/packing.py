"""Boards, moves and shuffles in the compact form of saves. docs/saves.md describes it."""

import base64
import zlib
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._board.board import Board
from .._board.inside import faces_of, from_faces, legend_of, restored, tile_labels
from .._board.legend import EMPTY, WALL, Faces
from .._board.moves import Moves
from .._board.position import check_shape
from .._board.rules import STANDARD, Rules
from .._board.shuffling import mend
from .._formats.json_boards import settings_of
from .documents import JsonObject, field

COORDINATE = np.dtype("<u2")
MOVE_BYTES = 4 * COORDINATE.itemsize


def _packed(array: NDArray[Any]) -> str:
    return base64.b64encode(zlib.compress(array.tobytes())).decode()


def _inflated(fields: JsonObject, name: str, most: int) -> tuple[bytes, bool]:
    """Return at most so many of a field's bytes, and whether they are all that it holds."""
    inflater = zlib.decompressobj()
    try:
        return inflater.decompress(base64.b64decode(field(fields, name, str)), most), inflater.eof
    except (zlib.error, ValueError):
        raise ValueError(f"its {name} cannot be unpacked") from None


def _unpacked(
    fields: JsonObject, name: str, size: int, *, exactly: bool = True
) -> NDArray[np.uint8]:
    """Return a field's bytes. There must be `size` of them or, unless `exactly`, no more."""
    data, is_whole = _inflated(fields, name, size + 1)
    if not is_whole or len(data) > size or (exactly and len(data) < size):
        raise ValueError(f"its {name} have the wrong length")
    return np.frombuffer(data, np.uint8)


def pack_moves(moves: Moves) -> JsonObject:
    return {"moves": _packed(moves.astype(COORDINATE))}


def count_moves(fields: JsonObject, most: int) -> int:
    """Count the moves of a step, but stop at `most`."""
    data, _ = _inflated(fields, "moves", most * MOVE_BYTES)
    return len(data) // MOVE_BYTES


def unpack_moves(fields: JsonObject, board: Board) -> Moves:
    data = _unpacked(fields, "moves", board.remaining // 2 * MOVE_BYTES, exactly=False)
    if not len(data):
        raise ValueError("a step in its history is empty")
    return data.view(COORDINATE).reshape(-1, 2, 2).astype(np.int32)


class LabelCodes:
    """A file numbers a board's labels from 1, so that it does not depend on our faces."""

    def __init__(self, faces: list[int]) -> None:
        self._faces = faces
        codes = [EMPTY, *range(1, len(faces) + 1), WALL]
        self._face_of, self._code_of = np.zeros((2, 256), np.uint8)
        self._face_of[codes], self._code_of[[EMPTY, *faces, WALL]] = [EMPTY, *faces, WALL], codes

    @classmethod
    def of(cls, board: Board) -> "LabelCodes":
        return cls([*tile_labels(board)])

    def checksum(self, board: Board) -> int:
        return zlib.crc32(self._code_of[faces_of(board)].tobytes())

    def pack_board(self, board: Board) -> JsonObject:
        legend, faces = legend_of(board), faces_of(board)
        fields = settings_of(board) | {
            "labels": [legend.label(face) for face in self._faces],
            "shape": board.shape,
            "cells": _packed(self._code_of[faces]),
        }
        if legend.wall_choices is not None:
            fields["wall_choices"] = _packed(legend.wall_choices)
        return fields

    @classmethod
    def unpack_board(cls, fields: JsonObject) -> tuple[Board, "LabelCodes"]:
        labels, walls = field(fields, "labels", list), field(fields, "wall", list)
        rules = Rules(**fields["rules"])
        # A row with each label once gives the legend. A gravity map might not fit that row.
        row = [*labels, *walls, fields["empty"]]
        sampler = restored([row], STANDARD, fields["empty"], walls, fields["groups"])
        faces = faces_of(sampler)[0, : len(labels)].tolist()
        if len({*faces} - {EMPTY, WALL}) != len(labels):
            raise ValueError("its labels are not all different tiles")

        rows, cols = field(fields, "shape", list)
        check_shape(rows, cols)
        cells = _unpacked(fields, "cells", rows * cols).reshape(rows, cols)
        if ((cells > len(labels)) & ((cells != WALL) | (not walls))).any():
            raise ValueError("one of its cells has no label")
        legend, codes = legend_of(sampler), cls(faces)
        if legend.wall_choices is not None:
            choices = _unpacked(fields, "wall_choices", cells.size).reshape(cells.shape)
            if choices.max() >= len(legend.walls):
                raise ValueError("one of its walls has no label")
            legend = replace(legend, wall_choices=choices)
        return from_faces(codes._face_of[cells], legend, rules), codes

    def pack_shuffle(self, before: Board, after: Board, seed: int) -> JsonObject:
        """Store only where a shuffle differs from the uniform one of its seed, which is seldom."""
        occupied, uniform = _uniform_shuffle(before, seed)
        tiles = faces_of(after)[occupied]
        corrections = self._code_of[tiles]
        corrections[tiles == uniform] = 0
        return {"corrections": _packed(corrections)}

    def unpack_shuffle(self, fields: JsonObject, before: Board, seed: int) -> Faces:
        occupied, uniform = _uniform_shuffle(before, seed)
        corrections = _unpacked(fields, "corrections", before.remaining)
        faces = faces_of(before).copy()
        faces[occupied] = np.where(corrections, self._face_of[corrections], uniform)
        return faces


class Pack(tuple[Board, ...]):
    """A game's levels. It plays on copies of them, so each is packed just once."""

    @cached_property
    def packed(self) -> list[JsonObject]:
        return [LabelCodes.of(board).pack_board(board) for board in self]


NO_PACK = Pack()


def _uniform_shuffle(board: Board, seed: int) -> tuple[NDArray[np.bool_], Faces]:
    """Return where the tiles are, and the order that this seed gives them in every release."""
    occupied = (faces_of(board) != EMPTY) & (faces_of(board) != WALL)
    tiles = faces_of(board)[occupied]
    mend.shuffle(tiles, seed)
    return occupied, tiles
