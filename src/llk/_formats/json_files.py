"""Finding the board in a file of JSON, which any program may have written."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from .._board.groups import checked_groups
from .._support.errors import BoardError
from .._support.files import parse_json
from .cells import read_item
from .header import FORMAT, StatedGame, lost_setting, setting_refused
from .json_boards import KEYS, BoardFields, check_json_size, rules_from
from .lists import ROWS_ARE_NEEDED, from_row_strings, lines_at
from .options import ReadOptions, line_at
from .transcript import Transcript

OBJECT_START = re.compile(r'\s*(\[\s*)?\{\s*"[^"\n]*"\s*:')
LIST_OF_ROWS_START = re.compile(r"\s*\[\s*\[")
ROW_START = re.compile(r"\[(?!\s*\[)")
BOARD_KEYS = ("grid", "board")  # which beat any other list of rows
MOVE_KEYS = ("moves", "solution", "path")


def parsed(text: str) -> Any:
    """Return the object or the list of rows that the text is, or None if it is something else."""
    is_object = OBJECT_START.match(text)
    if not (is_object or LIST_OF_ROWS_START.match(text)):
        return None
    check_json_size(text)
    try:
        return parse_json(text)
    except BoardError:
        if is_object:
            raise
        return None  # it may be a list as Python or NumPy prints it


def own_fields(value: Any, text: str, options: ReadOptions) -> BoardFields | None:
    """Return the fields of an object that names llk's format, or says what its labels mean."""
    if not isinstance(value, dict):
        return None
    if value.get("format") == FORMAT:
        return value
    if "grid" not in value or not value.keys() & {"empty", "wall"}:
        return None
    _check_other_keys(value, KEYS, text, options)
    return {key: value[key] for key in value.keys() & KEYS}


def read_json(value: Any, text: str, options: ReadOptions) -> tuple[Transcript, StatedGame]:
    """Read a list of rows, or the one in an object, with that object's "rules" and "groups"."""
    if isinstance(value, list):
        if not all(isinstance(row, list) for row in value):
            raise BoardError(ROWS_ARE_NEEDED)
        return _read_rows(value, text, 0, options), StatedGame()
    key, rows = _only_list_of_rows(value)
    found = _read_rows(rows, text, _place_of(key, text), options)
    _check_other_keys(value, {"rules", "groups"}, text, options)
    game = StatedGame(rules_from(value.get("rules", {})), checked_groups(value.get("groups", ())))
    is_foreign = found.is_foreign or not value.keys() <= KEYS
    return replace(found, is_foreign=is_foreign), game


def _read_rows(rows: list[Any], text: str, start: int, options: ReadOptions) -> Transcript:
    if isinstance(rows[0], str):
        return from_row_strings(rows, [line_at(text, start)] * len(rows), options.marks)
    row_starts = zip(ROW_START.finditer(text, start), rows, strict=False)
    lines = lines_at(text, [row.start() for row, _ in row_starts])
    try:
        return Transcript.of(rows, lines, read_item, options.marks)
    except TypeError:
        raise BoardError("a grid has 2 dimensions, but this one's cells are not labels") from None


def _only_list_of_rows(fields: dict[str, Any]) -> tuple[str, list[Any]]:
    members = [(key, value) for key, value in _members(fields) if key not in MOVE_KEYS]
    lists = [member for member in members if _is_list_of(list, member[1])]
    lists = lists or [member for member in members if _is_list_of(str, member[1])]
    lists = [member for member in lists if member[0] in BOARD_KEYS] or lists
    if not lists:
        raise BoardError(ROWS_ARE_NEEDED)
    if len(lists) > 1:
        raise BoardError(f"{lists[0][0]!r:.60} and {lists[1][0]!r:.60} both hold rows: keep one")
    return lists[0]


def _is_list_of(sort: type, value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(x, sort) for x in value)


def _members(fields: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    """Yield the members of an object, and of the objects in it."""
    objects = [fields]
    for each in objects:
        for key, value in each.items():
            yield key, value
            inner = value if isinstance(value, list) else [value]
            objects += [item for item in inner if isinstance(item, dict)]


def _check_other_keys(
    fields: dict[str, Any], applied: set[str], text: str, options: ReadOptions
) -> None:
    others = {key: value for key, value in fields.items() if key not in applied}
    for key in dict.fromkeys(key for key, _ in _members(others)):
        if setting := lost_setting(key, options):
            raise setting_refused(key, setting, line_at(text, _place_of(key, text)))


def _place_of(key: str, text: str) -> int:
    return max(0, text.find(json.dumps(key, ensure_ascii=False)))
