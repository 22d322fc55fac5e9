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
from .header import FORMAT, StatedGame, lost_setting, rules_from, setting_refused
from .json_boards import KEYS, BoardFields, check_json_size
from .lists import ROWS_ARE_NEEDED, from_row_strings, lines_at
from .options import ReadOptions, line_at
from .transcript import Transcript

START = re.compile(r'\s*(?:\[\s*\[|(?P<object>(?:\[\s*)?\{\s*"[^"\n]*"\s*:))')
ROW_START = re.compile(r"\[(?!\s*\[)")
BOARD_KEYS = ("grid", "board", "rows", "layout", "map")  # which beat any other key
NEVER_BOARD_KEYS = ("groups", "moves", "solution", "path")


def parsed(text: str) -> Any:
    """Return the object or the list of rows that the text is, or None if it is something else."""
    if not (start := START.match(text)):
        return None
    check_json_size(text)
    try:
        return parse_json(text)
    except BoardError:
        if start["object"]:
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
    if _is_list_of(list, value):
        return _read_rows(value, text, 0, options), StatedGame()
    key, rows = _only_list_of_rows(value if isinstance(value, dict) else {})
    found = _read_rows(rows, text, _place_of(key, text), options)
    _check_other_keys(value, {"rules", "groups"}, text, options)
    game = StatedGame(rules_from(value.get("rules", {})), checked_groups(value.get("groups", ())))
    return replace(found, is_foreign=found.is_foreign or not value.keys() <= KEYS), game


def _read_rows(rows: list[Any], text: str, start: int, options: ReadOptions) -> Transcript:
    if isinstance(rows[0], str):
        return from_row_strings(rows, [line_at(text, start)] * len(rows), options.marks)
    lines = lines_at(text, [row.start() for row in ROW_START.finditer(text, start)][: len(rows)])
    try:
        return Transcript.of(rows, lines, read_item, options.marks)
    except TypeError:
        raise BoardError("a grid has 2 dimensions, but this one's cells are not labels") from None


def _only_list_of_rows(fields: dict[str, Any]) -> tuple[str, list[Any]]:
    """Under a key that does not name a board, a list of strings may as well be names or tags."""
    members = [(key, value) for key, value in _members(fields) if key not in NEVER_BOARD_KEYS]
    named = [(key, rows) for key, rows in members if key in BOARD_KEYS and isinstance(rows, list)]
    lists = [(key, rows) for key, rows in named or members if _is_list_of(list, rows)]
    lists += [(key, rows) for key, rows in named if _is_list_of(str, rows)]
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
