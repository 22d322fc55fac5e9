"""Reading a board, in whichever form it has.

A file has two outcomes: the board that its author meant, or a BoardError that gives the line, the
cause and the argument that settles it. Notes tell only of what was skipped for its form.
"""

import io
import logging
from collections.abc import Iterable
from dataclasses import asdict
from itertools import chain
from typing import Any

import numpy as np

from .._board.board import Board
from .._board.groups import checked_groups
from .._board.inside import tile_labels
from .._board.labels import checked_rows, wall_labels
from .._board.legend import Label
from .._board.rules import Rules, rules_or_standard
from .._support.errors import BoardError
from .._support.file_kinds import FileKind
from .._support.files import InputFile, PathOrFile, opened
from . import grids, json_files
from .cells import Marks, as_texts
from .decoding import NAME_IT, decode, visible_text
from .header import FORMAT, StatedGame, take_header
from .json_boards import BoardFields, new_board_from, rules_from
from .labelling import check_border, groups_as_spelled_on, labelled, labels_named, with_one_spelling
from .options import Note, ReadOptions
from .texts import after_skiprows, read_text

LOGGER = logging.getLogger("llk")


def load(
    path: PathOrFile,
    rules: Rules | None = None,
    *,
    empty: Label = None,
    wall: Label | Iterable[Label] = None,
    groups: Iterable[Iterable[Label]] = (),
    encoding: str | None = None,
    separator: str | None = None,
    skiprows: int = 0,
    border: int = 0,
) -> Board:
    """Read a board from text, CSV, JSON or .npy, at a path or in an open file.

    `rules` and `groups` replace those that the file keeps. `empty` and `wall` name the file's
    labels for those cells. With `separator`, every line that is not blank is a row, and no label is
    in doubt. `skiprows` drops so many lines first, and `border` drops so many cells all round.

    A file that can be read in two ways raises BoardError, which names the argument that settles
    it. Whatever is skipped is told in a warning of the logger "llk".
    """
    marks = Marks(
        None if empty is None else str(empty),
        None if wall is None else [str(label) for label in wall_labels(wall)],
        as_texts(checked_groups(groups)),
    )
    changes = {} if rules is None else asdict(rules_or_standard(rules))
    options = ReadOptions(marks, changes, encoding, separator, skiprows, border)
    with opened(path) as file:
        return read(file, options, lambda note: LOGGER.warning("llk: %s", note))


def read(file: InputFile, options: ReadOptions, note: Note) -> Board:
    """Read a board. Each note begins with the file's name."""
    board, (rules, groups) = _read_file(file, options, lambda text: note(f"{file.name}: {text}"))
    if options.marks.groups:
        labels = [*tile_labels(board).values()]
        groups = tuple(tuple(labels_named(group, labels)) for group in options.marks.groups)
    rules = options.replacing(rules)
    if rules == board.rules and not groups and not board.groups:
        return board
    return Board(board, rules, groups=groups)


def _read_file(file: InputFile, options: ReadOptions, note: Note) -> tuple[Board, StatedGame]:
    if file.kind is FileKind.EMPTY:
        raise BoardError(grids.NO_BOARD)
    if file.kind is not FileKind.BINARY:
        file.require("a board", FileKind.TEXT, FileKind.NPY)
    elif options.encoding is None:  # text in UTF-16 may seem binary
        raise BoardError(f"this is {file.kind.value}: if it is text after all, {NAME_IT}")
    if file.kind is FileKind.NPY or file.extension == ".npy":
        return with_one_spelling(_read_npy(file.read(), options), note), StatedGame()
    text = visible_text(decode(file.read(), file.encoding or options.encoding, note))
    is_plain_text = options.separator is not None or (options.skiprows and take_header(text)[0])
    value = None if is_plain_text else json_files.parsed(after_skiprows(text, options))
    if value is None:
        board, game = read_text(text, file.extension, options, note)
    elif (fields := json_files.own_fields(value, text, options)) is None:
        found, game = json_files.read_json(value, after_skiprows(text, options), options)
        board = labelled(found, options, has_doubts=True)
    else:
        board, game = _read_own_object(fields, options)
        if fields.get("format") == FORMAT:  # the one form that holds any labels exactly
            return board, game
    board = with_one_spelling(board, note)
    return board, game._replace(groups=groups_as_spelled_on(board, game.groups))


def _read_npy(data: bytes, options: ReadOptions) -> Board:
    if options.separator is not None or options.skiprows:
        raise BoardError("separator and skiprows are for text, and this is a .npy file")
    try:
        array = np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # NumPy lets through whatever its parser of Python raises
        raise BoardError(f"not a .npy file that is safe to load: {error!s:.99}") from None
    like = [""] if array.dtype.kind == "U" else []
    return Board(_without_border(array, options.border), **_named_marks(options.marks, like))


def _read_own_object(fields: BoardFields, options: ReadOptions) -> tuple[Board, StatedGame]:
    """The rules wait until the caller has had a say, since a gravity map must fit the board."""
    marks, rules = options.marks, fields.pop("rules", {})
    if isinstance(grid := fields.get("grid"), list):
        if marks.empty is not None or marks.walls is not None:
            cells = chain.from_iterable(checked_rows(grid))
            labels = {cell for cell in cells if isinstance(cell, int | float | str)}
            fields |= _named_marks(marks, labels)
        if options.border:
            array = np.array(checked_rows(grid), object)
            fields["grid"] = _without_border(array, options.border).tolist()
    board = new_board_from(fields)
    return board, StatedGame(rules_from(rules), board.groups)


def _without_border(grid: Any, border: int) -> Any:
    if not border or grid.ndim != 2:  # `Board` refuses the second
        return grid
    check_border(grid.shape, border)
    return grid[border:-border, border:-border]


def _named_marks(marks: Marks, like: Iterable[Label]) -> dict[str, Any]:
    """Return the arguments of `Board` for the marks that the user has named."""
    named: dict[str, Any] = {}
    if marks.walls is not None:
        named["wall"] = labels_named(marks.walls, like)
    if marks.empty is not None:
        (named["empty"],) = labels_named([marks.empty], like)
    return named
