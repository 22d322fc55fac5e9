"""A board in JSON. It has one form, whether it is a file of its own or a level of a pack."""

import json
import re
from dataclasses import asdict
from typing import Any

from .._board.board import Board
from .._board.inside import legend_of, restored
from .._board.labels import USUAL_EMPTY, plain_label
from .._board.legend import EMPTY
from .._board.position import MAX_CELLS, MAX_SIDE
from .._board.rules import Rules
from .._support.errors import BoardError
from .._support.files import parse_json
from .brackets import split_values
from .decoding import MAX_LINES, MAX_ROW_BYTES
from .header import FORMAT, check_version

Fields = dict[str, Any]

KEYS = {"format", "version", "grid", "rules", "empty", "wall", "groups"}
OBJECT_START = re.compile(r'\s*\{\s*"[^"\n]*"\s*:')
ROW_START = re.compile(r"\[[^\[\]]*")


def settings_of(board: Board) -> Fields:
    """Return all that `Board` takes besides the grid."""
    marks = {"empty": legend_of(board).label(EMPTY), "wall": legend_of(board).walls}
    return {"rules": asdict(board.rules), **marks, "groups": board.groups}


def spelled_rows(board: Board, *, ensure_ascii: bool) -> str:
    """Spell the grid, a row to a line."""
    rows = (json.dumps(row.tolist(), ensure_ascii=ensure_ascii) for row in board.to_array())
    return "[" + ",\n ".join(rows) + "]"


def spelled_object(fields: Fields, board: Board, *, ensure_ascii: bool) -> str:
    """Spell the fields on one line, and below them the grid."""
    start = json.dumps(fields, ensure_ascii=ensure_ascii).removesuffix("}")
    return f'{start}, "grid":\n{spelled_rows(board, ensure_ascii=ensure_ascii)}}}'


def board_from(fields: object) -> Board:
    """The fields are the arguments of `Board`, and have its defaults. A list is a grid alone."""
    if type(fields) is list:
        fields = {"grid": fields}
    if type(fields) is not dict or "grid" not in fields:
        raise ValueError("it has no grid")
    if unknown := fields.keys() - KEYS:
        raise ValueError(f"{min(unknown)!r:.60} is not a field of a board")
    if fields.get("format") == FORMAT:
        check_version(fields.get("version"))
    empty = plain_label(fields["empty"]) if "empty" in fields else USUAL_EMPTY
    rules = rules_from(fields.get("rules", {}))
    return restored(fields["grid"], rules, empty, fields.get("wall", -1), fields.get("groups", ()))


def rules_from(fields: object) -> Rules:
    if type(fields) is not dict:
        raise ValueError(f"its rules are {fields!r:.60}, and not an object")
    if unknown := fields.keys() - Rules.__match_args__:
        raise ValueError(f"{min(unknown)!r:.60} is not one of {', '.join(Rules.__match_args__)}")
    return Rules(**fields)


def is_object(text: str) -> bool:
    return bool(OBJECT_START.match(text))


def own_fields(text: str) -> Fields | None:
    """Return the fields of a JSON object that is llk's form of a board. Any other gives None."""
    _check_size(text)
    fields: Fields = parse_json(text)
    if fields.get("format") == FORMAT:
        check_version(fields.get("version"))
        return fields
    grid, rules = fields.get("grid"), fields.get("rules")
    has_rows = isinstance(grid, list) and all(isinstance(row, list) for row in grid)
    has_our_rules = isinstance(rules, dict) and rules and rules.keys() <= {*Rules.__match_args__}
    keys = {"grid", "empty", "wall", "groups", *(["rules"] if has_our_rules else [])}
    if has_rows and fields.keys() <= keys:
        return fields
    if fields.keys() & {"empty", "wall"} or has_our_rules:
        raise BoardError(
            'JSON that names "empty", "wall" or "rules" must have its rows under "grid", '
            'and may have "groups" too, but no other key'
        )
    return None


def _check_size(text: str) -> None:
    """Refuse JSON that no board fits in, before each of its values becomes an object."""
    is_deep = text.count("[") + text.count("{") > MAX_LINES
    if is_deep or text.count(",") > MAX_CELLS + MAX_LINES or _has_overlong_row(text):
        raise BoardError("the JSON is too large, or nested too deeply, to be a board")


def _has_overlong_row(text: str) -> bool:
    for row in ROW_START.finditer(text):
        start, end = row.start() + 1, min(row.end(), row.start() + MAX_ROW_BYTES)
        # Most rows have too few commas to need splitting.
        if (
            text.count(",", start, end) >= MAX_SIDE
            and len(split_values(text[start:end])) > MAX_SIDE
        ):
            return True
    return False
