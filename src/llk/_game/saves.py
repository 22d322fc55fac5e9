"""Saved games. docs/formats.md describes the JSON."""

import json
import os
from dataclasses import asdict
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from .._board.board import Board, Cell
from .._board.legend import EMPTY, WALL
from .._board.rules import Rules
from .._support.errors import BoardError
from .._support.files import FilePath, read_versioned, write_atomically
from .clock import Clock
from .levels import LEVELS
from .timeline import Shuffle, Timeline

FORMAT = "llk-game"
VERSION = 1
LONGEST_GAME = 1e9  # seconds


class Record(NamedTuple):
    timeline: Timeline
    level: int | None
    seed: int
    clock: Clock
    selected: Cell | None


def write(record: Record, path: FilePath) -> None:
    if os.path.isfile(path) and os.path.getsize(path):
        try:
            read(path)
        except BoardError as error:
            raise BoardError(f"{error}; it will not be overwritten") from None
    write_atomically(path, to_json(record))


def to_json(record: Record) -> bytes:
    start, (steps, position) = record.timeline.start(), record.timeline.steps()
    fields = {
        "format": FORMAT,
        "version": VERSION,
        "level": record.level,
        "seed": record.seed,
        "seconds": record.clock.seconds,
        "autoplayed": record.clock.autoplayed,
        "selected": record.selected,
        "rules": asdict(start.rules),
        "empty": start._legend.label(EMPTY),
        "wall": start._legend.walls,
        "board": record.timeline.board.to_array().tolist(),
        "start": start.to_array().tolist(),
        "history": [
            {"shuffle": step.board.to_array().tolist(), "forced": step.forced}
            if isinstance(step, Shuffle)
            else step
            for step in steps
        ],
        "position": position,
    }
    return json.dumps(fields, separators=(",", ":")).encode() + b"\n"


def is_save(path: FilePath) -> bool:
    with open(path, "rb") as file:
        return f'"{FORMAT}"'.encode() in file.read(256)


def read(path: FilePath) -> Record:
    name = os.fsdecode(path)
    try:
        with open(name, "rb") as file:
            return from_json(file)
    except BoardError as error:
        raise BoardError(f"{name}: {error}") from None


def from_json(stream: BinaryIO) -> Record:
    fields = read_versioned(stream, FORMAT, VERSION)
    try:
        return _record(fields)
    except KeyError as error:
        raise BoardError(f"the save is damaged: it has no {error}") from None
    except (TypeError, ValueError, IndexError) as error:
        raise BoardError(f"the save is damaged: {error}") from None


def _field(fields: dict[str, Any], name: str, kind: type, least: float, most: float) -> Any:
    value = fields[name]
    if type(value) not in (kind, int if kind is float else kind) or not least <= value <= most:
        raise ValueError(f"its {name} is {value!r:.40}")
    return value


def _record(fields: dict[str, Any]) -> Record:
    """Replays the whole history, so that a save which loads cannot fail later."""
    rules = Rules(*(fields["rules"][name] for name in ("max_turns", "outside", "gravity")))

    def board_of(grid: Any) -> Board:
        return Board(grid, rules, empty=fields["empty"], wall=list(fields["wall"]))

    timeline = Timeline(board_of(fields["start"]))
    history = fields["history"]
    if not isinstance(history, list):
        raise TypeError("its history is not a list")
    for entry in history:
        if isinstance(entry, dict):
            shuffled = _checked_shuffle(timeline.board, board_of(entry["shuffle"]))
            timeline.add(Shuffle(shuffled, _field(entry, "forced", bool, False, True)))
        else:
            a, b = entry
            timeline.add((a, b))
    for _ in range(len(history) - _field(fields, "position", int, 0, len(history))):
        timeline.step_back()
    board = timeline.board
    if board != board_of(fields["board"]):
        raise ValueError("its history does not lead to its board")

    selected = None if fields["selected"] is None else board._cell(fields["selected"])
    if selected and not board._has_tile(selected):
        raise ValueError("its selected cell holds no tile")
    return Record(
        timeline,
        None if fields["level"] is None else _field(fields, "level", int, 1, len(LEVELS)),
        _field(fields, "seed", int, 0, 2**64 - 1),
        Clock(
            _field(fields, "seconds", float, 0, LONGEST_GAME),
            _field(fields, "autoplayed", bool, False, True),
        ),
        selected,
    )


def _checked_shuffle(before: Board, after: Board) -> Board:
    """`after` in the kinds of `before`, so that each label keeps its picture."""
    kinds = after._kinds_as_in(before)
    if kinds is not None and all(
        np.array_equal(kinds == fixed, before._kinds == fixed) for fixed in (EMPTY, WALL)
    ):
        shuffled = Board._from_kinds(kinds, before._legend, before.rules)
        if shuffled._kind_counts() == before._kind_counts():
            return shuffled
    raise ValueError("a shuffle in its history changes the tiles")
