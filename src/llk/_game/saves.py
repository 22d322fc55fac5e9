"""Saved games. docs/saves.md describes the JSON."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any

import numpy as np

from .._board.board import Board, Cell
from .._board.inside import (
    checked_cell,
    face_at,
    face_counts,
    faces_of,
    from_faces,
    legend_of,
    snapshot,
    tile_labels,
)
from .._board.legend import EMPTY, WALL, Faces
from .._board.moves import CellLike, as_moves
from .._formats.json_boards import board_from
from .._support.arguments import SEED_MASK
from .._support.errors import BoardError
from .._support.file_kinds import FileKind
from .._support.files import InputFile, PathOrFile, parse_document
from .clock import LONGEST_GAME, Clock
from .documents import Document, JsonObject, as_utf8, compact_json, field, number
from .levels import check_campaign
from .packing import LabelCodes, Pack, pack_moves, unpack_moves
from .state import State
from .timeline import HistoryStep, Shuffle, Timeline, advanced
from .unpacked_size import check_unpacked_size

ASTRAY = "its history does not lead to its board"
OTHER_TILES = "a shuffle in its history changes the tiles"


def read_save(source: PathOrFile | InputFile) -> State:
    return _SAVE.read(source)


def write_save(state: State, target: PathOrFile) -> None:
    with _refused_if_unloadable():
        fields = _fields_of(state)
        check_unpacked_size(fields)
    _SAVE.write(compact_json(fields), target)


def pickled(state: State) -> bytes:
    with _refused_if_unloadable():
        return as_utf8(compact_json(_fields_of(state)))


@contextmanager
def _refused_if_unloadable() -> Iterator[None]:
    try:
        yield
    except ValueError as error:
        raise BoardError(f"nothing was saved, since it would not load: {error}") from None


def unpickled(data: bytes) -> State:
    """Open a save of any size: a pickle is trusted anyway, and copying a game must not fail."""
    unlimited = replace(_SAVE, content_of=_state)
    return unlimited.checked(parse_document(data, _SAVE.kind))


def _fields_of(state: State) -> JsonObject:
    """This checks what loading will, since a caller may have kept a board and played on it."""
    timeline, start = state.timeline, state.timeline.start()
    codes = LabelCodes.of(start)
    return _SAVE.header() | {
        "level": state.level,
        "seed": state.seed,
        "seconds": state.clock.seconds,
        "helped": state.clock.helped,
        "selected": _checked_selection(state.board, state.selected),
        "reshuffle": state.reshuffle,
        "start": codes.pack_board(start),
        "done": _entries(codes, start, timeline.done_steps()),
        "undone": _entries(codes, snapshot(state.board), timeline.undone_steps()),
        "checksum": codes.checksum(state.board),
        "levels": state.pack.packed,
    }


def _entries(codes: LabelCodes, scratch: Board, steps: Iterable[HistoryStep]) -> list[JsonObject]:
    entries = []
    for step in steps:
        if isinstance(step, Shuffle):
            _check_shuffle(scratch, step.board)
            corrections = codes.pack_shuffle(scratch, step.board, step.seed)
            entries.append({"shuffle": step.seed, "forced": step.forced} | corrections)
        else:
            entries.append(pack_moves(step))
        scratch = advanced(scratch, step)
    return entries


def _state_within_limit(fields: JsonObject) -> State:
    if fields["version"] > 1:  # version 1 compressed nothing
        check_unpacked_size(fields)
    return _state(fields)


def _state(fields: JsonObject) -> State:
    if fields["version"] == 1:
        timeline = _version_1_timeline(fields)
        fields |= {"helped": field(fields, "autoplayed", bool), "reshuffle": True, "levels": []}
    else:
        timeline = _timeline(fields)
    state = State(
        timeline,
        Clock(number(fields, "seconds", 0, LONGEST_GAME), field(fields, "helped", bool)),
        number(fields, "seed", 0, SEED_MASK),
        field(fields, "reshuffle", bool),
        pack=Pack(LabelCodes.unpack_board(level)[0] for level in field(fields, "levels", list)),
    )
    if fields["level"] is not None or state.pack:
        state = state._replace(level=number(fields, "level", 1, state.last_level))
    if state.level and state.is_campaign:
        check_campaign(state.board.rules, state.level)
    return state.selecting(_checked_selection(state.board, fields["selected"]))


def _checked_selection(board: Board, cell: CellLike | None) -> Cell | None:
    selected = None if cell is None else checked_cell(board, cell)
    if selected and face_at(board, selected) in (EMPTY, WALL):
        raise ValueError("its selected cell holds no tile")
    return selected


def _timeline(fields: JsonObject) -> Timeline:
    start, codes = LabelCodes.unpack_board(fields["start"])

    def step_of(entry: JsonObject, board: Board) -> HistoryStep:
        if "shuffle" not in entry:
            return unpack_moves(entry, board)
        seed = number(entry, "shuffle", 0, SEED_MASK)
        shuffled = _checked_shuffle(board, codes.unpack_shuffle(entry, board, seed))
        return Shuffle(shuffled, seed, field(entry, "forced", bool))

    done, undone = field(fields, "done", list), field(fields, "undone", list)
    timeline = Timeline.replayed(start, done, undone, step_of)
    if codes.checksum(timeline.board) != fields["checksum"]:
        raise ValueError(ASTRAY)
    return timeline


def _checked_shuffle(before: Board, faces: Faces) -> Board:
    if faces.shape != before.shape:
        raise ValueError(OTHER_TILES)
    shuffled = from_faces(faces, legend_of(before), before.rules)
    _check_shuffle(before, shuffled)
    return shuffled


def _check_shuffle(before: Board, after: Board) -> None:
    if face_counts(after) != face_counts(before) or not all(
        np.array_equal(faces_of(after) == fixed, faces_of(before) == fixed)
        for fixed in (EMPTY, WALL)
    ):
        raise ValueError(OTHER_TILES)


def _version_1_timeline(fields: JsonObject) -> Timeline:
    rules = {name: fields["rules"][name] for name in ("max_turns", "outside", "gravity")}
    settings = {"rules": rules | fields["rules"], "empty": fields["empty"], "wall": fields["wall"]}
    start, end = (board_from(settings | {"grid": fields[name]}) for name in ("start", "board"))
    history = field(fields, "history", list)
    position = number(fields, "position", 0, len(history))
    done, undone = _runs(history[:position]), _runs(history[position:])
    timeline = Timeline.replayed(start, done, undone, partial(_version_1_step, settings))
    if timeline.board != end:
        raise ValueError(ASTRAY)
    return timeline


def _runs(history: list[Any]) -> Iterable[Any]:
    """Yield each shuffle, and the moves between two shuffles as one list."""
    for kind, entries in groupby(history, type):
        run = [*entries]
        yield from run if kind is dict else [run]


def _version_1_step(settings: JsonObject, entry: Any, board: Board) -> HistoryStep:
    if isinstance(entry, list):
        return as_moves(entry, board.remaining)
    faces = _faces_as_in(board_from(settings | {"grid": entry["shuffle"]}), board)
    return Shuffle(_checked_shuffle(board, faces), forced=field(entry, "forced", bool))


def _faces_as_in(board: Board, other: Board) -> Faces:
    """Give the board's cells in the other's faces."""
    theirs = {label: face for face, label in tile_labels(other).items()}
    translation = np.arange(256, dtype=np.uint8)
    for face, label in tile_labels(board).items():
        if label not in theirs:
            raise ValueError(OTHER_TILES)
        translation[face] = theirs[label]
    return translation[faces_of(board)]


_SAVE = Document(FileKind.GAME, _state_within_limit)
