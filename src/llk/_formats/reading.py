"""Reading a board, in whichever form it has.

A file has two outcomes: the board that its author meant, or a BoardError that gives the line, the
cause and the argument that settles it. Notes tell only of what was skipped for its form.
"""

import io
import logging
from collections.abc import Iterable
from dataclasses import asdict, replace
from typing import Any

import numpy as np

from .._board.board import Board
from .._board.groups import checked_groups
from .._board.inside import legend_of, tile_labels
from .._board.labels import wall_labels
from .._board.legend import EMPTY, Label
from .._board.rules import Rules, rules_or_standard
from .._support.errors import BoardError
from .._support.file_kinds import FileKind
from .._support.files import InputFile, PathOrFile, opened
from . import json_files
from .cells import Marks, as_texts
from .decoding import NAME_IT, decode, visible_text
from .header import FORMAT, StatedGame, rules_from, take_header
from .json_boards import BoardFields, new_board_from
from .labelling import check_border, labelled, labels_named, with_one_spelling
from .options import NO_BOARD, Note, ReadOptions
from .texts import read_text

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
        raise BoardError(NO_BOARD)
    if file.kind is not FileKind.BINARY:
        file.require("a board", FileKind.TEXT, FileKind.NPY)
    elif options.encoding is None:  # text in UTF-16 may seem binary
        raise BoardError(f"this is {file.kind.value}: if it is text after all, {NAME_IT}")
    if file.kind is FileKind.NPY or file.extension == ".npy":
        return with_one_spelling(_read_npy(file.read(), options), (), note)[0], StatedGame()
    text = visible_text(decode(file.read(), file.encoding or options.encoding, note))
    # JSON has no header, and its labels may spell one.
    is_json = not options.skiprows and options.separator is None and json_files.START.match(text)
    header, text = (None, text) if is_json else take_header(text)
    game, text = header or StatedGame(), _after_skiprows(text, options.skiprows)
    value = json_files.parsed(text) if header is None and options.separator is None else None
    if value is None:
        marks = options.marks  # the file's groups help its tiles to pair up
        marks = Marks(marks.empty, marks.walls, marks.groups or as_texts(game.groups))
        is_csv = file.extension == ".csv"
        board = read_text(text, header, is_csv, replace(options, marks=marks), note)
    elif (fields := json_files.own_fields(value, text, options)) is None:
        found, game = json_files.read_json(value, text, options)
        board = labelled(found, options, has_doubts=True)
    else:
        board, game = _read_own_object(fields, options)
        if fields.get("format") == FORMAT:  # the one form that holds any labels exactly
            return board, game
    board, groups = with_one_spelling(board, game.groups, note)
    return board, StatedGame(game.rules, groups)


def _after_skiprows(text: str, skiprows: int) -> str:
    """Leave the first lines blank, so that the others keep their numbers."""
    count = min(skiprows, text.count("\n") + 1)
    return "\n" * count + (text + "\n").split("\n", count)[-1] if count else text


def _read_npy(data: bytes, options: ReadOptions) -> Board:
    if options.separator is not None or options.skiprows:
        raise BoardError("separator and skiprows are for text, and this is a .npy file")
    try:
        array = np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # NumPy lets through whatever its parser of Python raises
        raise BoardError(f"not a .npy file that is safe to load: {error!s:.99}") from None
    return _relabelled(array, {}, options)


def _read_own_object(fields: BoardFields, options: ReadOptions) -> tuple[Board, StatedGame]:
    """The rules wait until the caller has had a say, since a gravity map must fit the board."""
    rules = rules_from(fields.pop("rules", {}))
    board = new_board_from(fields)
    game, legend = StatedGame(rules, board.groups), legend_of(board)
    if options.relabels:
        marks = {"empty": legend.label(EMPTY), "wall": legend.walls}
        board = _relabelled(board.to_array(), marks, options)
    return board, game


def _relabelled(grid: Any, marks: dict[str, Any], options: ReadOptions) -> Board:
    """Make the board of an array. The marks that the caller has named replace the file's."""
    if options.border and grid.ndim == 2:  # `Board` refuses any other
        check_border(grid.shape, border := options.border)
        grid = grid[border:-border, border:-border]
    like = {*grid.flat} if grid.dtype.hasobject else [""] if grid.dtype.kind == "U" else []
    if options.marks.walls is not None:
        marks["wall"] = labels_named(options.marks.walls, like)
    if options.marks.empty is not None:
        (marks["empty"],) = labels_named([options.marks.empty], like)
    return Board(grid, **marks)
