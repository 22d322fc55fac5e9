"""Reading a board in whichever format it turns out to be.

A file has two outcomes: the board that its author meant, or a BoardError that gives the line, the
cause and the argument that settles it. Notes tell only of what was skipped beyond doubt.
"""

import io
import logging
from collections.abc import Iterable, Mapping
from dataclasses import asdict, replace
from typing import Any, NamedTuple

import numpy as np

from .._board.board import Board
from .._board.groups import checked_groups
from .._board.inside import legend_of, tile_labels
from .._board.labels import checked_rows, wall_labels
from .._board.legend import Groups, Label
from .._board.naming import check_lengths
from .._board.rules import STANDARD, Rules, rules_or_standard
from .._support.errors import BoardError
from .._support.file_kinds import BOARD_KINDS, FileKind
from .._support.files import InputFile, PathOrFile, opened
from . import json_boards
from .decoding import NAME_IT, decode, read_bytes, visible_text
from .header import take_header
from .labelling import label_of
from .meaning import board_of, check_border
from .options import Note, Options
from .texts import read_foreign_object, read_text
from .tokens import Marks, read_word

LOGGER = logging.getLogger("llk")


class Content(NamedTuple):
    """What a file holds. The board has only its labels, since the caller may change the rest."""

    board: Board
    rules: Rules = STANDARD
    groups: Groups = ()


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
    labels for those cells. With `separator`, every line that is not blank is a row, and nothing is
    guessed. `skiprows` drops so many lines first, and `border` drops so many cells all round.

    A file that can be read in two ways raises BoardError, which names the argument that settles
    it. Whatever is skipped is told in a warning of the logger "llk".
    """
    marks = Marks(
        None if empty is None else str(empty),
        None if wall is None else [str(label) for label in wall_labels(wall)],
        _as_texts(checked_groups(groups)),
    )
    options = Options(marks, encoding, separator, skiprows, border)
    changes = {} if rules is None else asdict(rules_or_standard(rules))
    with opened(path) as file:
        return read(file, options, changes)


def read(file: InputFile, options: Options, rule_changes: Mapping[str, Any]) -> Board:
    """Read a board, with these fields of its rules replaced, and log the notes."""

    def note(message: str) -> None:
        LOGGER.warning("llk: %s: %s", file.name, message)

    return parse(file, options, rule_changes, note)


def parse(file: InputFile, options: Options, rule_changes: Mapping[str, Any], note: Note) -> Board:
    board, rules, groups = _content_of(file, options, note)
    if options.marks.groups:
        labels = [*tile_labels(board).values()]
        groups = tuple(tuple(_named(group, labels)) for group in options.marks.groups)
    rules = replace(rules, **rule_changes)
    if rules == board.rules and not groups and not board.groups:
        return board
    return Board(board, rules, groups=groups)


def _content_of(file: InputFile, options: Options, note: Note) -> Content:
    if file.kind is FileKind.BINARY:  # as text in UTF-16 may seem to be
        if options.encoding is None:
            raise BoardError(f"this is {file.kind.value}: if it is text after all, {NAME_IT}")
    else:
        file.require("a board", *BOARD_KINDS)
    if file.kind is FileKind.NPY or file.extension == ".npy":
        return Content(_read_npy(read_bytes(file), options))
    return _read_text_file(file, options, note)


def _read_text_file(file: InputFile, options: Options, note: Note) -> Content:
    text = decode(read_bytes(file), file.encoding or options.encoding, note)
    has_returns, text = "\r" in text, visible_text(text)
    header, text = (None, text) if json_boards.is_object(text) else take_header(text)
    text = _without_first_lines(text, options.skiprows)
    is_stated = header is not None or options.separator is not None
    if not is_stated and json_boards.is_object(text):
        if (fields := json_boards.own_fields(text)) is None:
            return Content(board_of(read_foreign_object(text), options, note))
        del text  # it is larger than the board that is about to be made
        return _read_object(fields, options)
    if not is_stated and has_returns:  # `save` writes none, so TRUE and FALSE are a spreadsheet's
        options = replace(options, is_mask=True)
    rules, groups = header or (STANDARD, ())
    if groups and not options.marks.groups:  # so that a row of one group is seen to pair up
        marks = Marks(options.marks.empty, options.marks.walls, _as_texts(groups))
        options = replace(options, marks=marks)
    found = read_text(text, file.extension, options, note, has_header=header is not None)
    del text
    return Content(board_of(found, options, note), rules, groups)


def _without_first_lines(text: str, count: int) -> str:
    """Leave the lines blank, so that the others keep their numbers."""
    if not count:
        return text
    count = min(count, text.count("\n") + 1)
    return "\n" * count + (text + "\n").split("\n", count)[-1]


def _read_npy(data: bytes, options: Options) -> Board:
    if options.separator is not None or options.skiprows:
        raise BoardError("separator and skiprows are for text, and this is a .npy file")
    try:
        array = np.lib.format.read_array(io.BytesIO(data), allow_pickle=False)
    except Exception as error:  # NumPy lets through whatever its parser of Python raises
        raise BoardError(f"not a .npy file that is safe to load: {error!s:.99}") from None
    like = [""] if array.dtype.kind == "U" else []
    return Board(_without_border(array, options.border), **_named_marks(options.marks, like))


def _read_object(fields: json_boards.Fields, options: Options) -> Content:
    try:
        rules = json_boards.rules_from(fields.pop("rules", {}))
        grid = checked_rows(fields.get("grid", []))
        if not options.marks.are_usual:
            fields |= _named_marks(options.marks, {cell for row in grid for cell in row})
        if options.border:
            fields["grid"] = _without_border(np.array(grid, object), options.border).tolist()
        board = json_boards.board_from(fields)
    except (TypeError, ValueError, LookupError) as error:
        raise BoardError(str(error)) from None
    legend = legend_of(board)
    check_lengths([*legend.labels.tolist(), *legend.walls])
    return Content(board, rules, board.groups)


def _without_border(grid: Any, border: int) -> Any:
    if not border or grid.ndim != 2:  # `Board` refuses the second
        return grid
    check_border(grid.shape, border)
    return grid[border:-border, border:-border]


def _as_texts(groups: Groups) -> list[list[str]]:
    return [[str(label) for label in group] for group in groups]


def _named(texts: Iterable[str], labels: Iterable[Label]) -> list[Label]:
    """Return the labels that the texts name. One that is absent takes the sort of the others."""
    by_text = {str(label): label for label in labels}
    by_value = {read_word(text).value: label for text, label in by_text.items()}
    are_numbers = not any(isinstance(label, str) for label in by_text.values())
    tokens = map(read_word, texts)
    return [
        by_text.get(token.text, by_value.get(token.value, label_of(token, are_numbers)))
        for token in tokens
    ]


def _named_marks(marks: Marks, like: Iterable[Label]) -> dict[str, Any]:
    """Return the arguments of `Board` for the marks that the user has named."""
    named: dict[str, Any] = {}
    if marks.walls is not None:
        named["wall"] = _named(marks.walls, like)
    if marks.empty is not None:
        (named["empty"],) = _named([marks.empty], like)
    return named
