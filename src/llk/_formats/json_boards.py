"""llk's own JSON form of a board: alone in a file or on a line, or as a level of a pack."""

import json
import re
from typing import Any

from .._board.board import Board
from .._board.inside import legend_of, restored
from .._board.labels import USUAL_EMPTY, plain_label
from .._board.legend import EMPTY
from .._board.naming import check_lengths
from .._board.position import MAX_CELLS, MAX_SIDE
from .._support.errors import BoardError
from .._support.file_kinds import FileKind, check_version
from .._support.files import parse_json
from .header import FORMAT, VERSION, rules_from
from .separators import MOST_LINES

BoardFields = dict[str, Any]

NAME_AND_VERSION = {"format": FORMAT, "version": VERSION}
KEYS = {*NAME_AND_VERSION, "grid", "rules", "empty", "wall", "groups"}
STRING_WITH_SIGN = re.compile(r'(?<=[\s\[,])"[^"\n,\[{]{0,256}[,\[{][^"\n]{0,256}"')


def board_from_json(text: str, **rules: Any) -> Board:
    """Read llk's object or a list of rows, just as `Board` would. All else is a BoardError.

    Each of `rules` replaces that field of the text's own.
    """
    check_json_size(text)
    fields = parse_json(text)
    if type(fields) is list:
        fields = {"grid": fields}
    if rules and type(fields) is dict:
        fields["rules"] = vars(rules_from(fields.get("rules", {}))) | rules
    return new_board_from(fields)


def check_json_size(text: str) -> None:
    """Refuse JSON that no board fits in, before each of its values becomes an object."""

    def is_too_large(text: str) -> bool:
        containers = text.count("[") + text.count("{")
        most_commas = min(MAX_CELLS + MOST_LINES, containers * MAX_SIDE)
        return containers > MOST_LINES or text.count(",") > most_commas

    # Labels may hold those signs too, but that takes longer to allow for.
    if (
        len(text) > MOST_LINES
        and is_too_large(text)
        and is_too_large(STRING_WITH_SIGN.sub("", text))
    ):
        raise BoardError("the JSON is too large to be a board")


def json_line(board: Board) -> str:
    """Spell the board as llk's object, on one line and with no newline."""
    return json.dumps(NAME_AND_VERSION | settings_of(board) | {"grid": board.to_array().tolist()})


def settings_of(board: Board) -> BoardFields:
    """Return all that `Board` takes besides the grid."""
    marks = {"empty": legend_of(board).label(EMPTY), "wall": legend_of(board).walls}
    return {"rules": vars(board.rules).copy(), **marks, "groups": board.groups}


def spelled_rows(board: Board, *, ensure_ascii: bool) -> str:
    """Spell the grid, a row to a line."""
    rows = (json.dumps(row.tolist(), ensure_ascii=ensure_ascii) for row in board.to_array())
    return "[" + ",\n ".join(rows) + "]"


def spelled_object(fields: BoardFields, board: Board, *, ensure_ascii: bool) -> str:
    """Spell the fields on one line, and below them the grid."""
    start = json.dumps(fields, ensure_ascii=ensure_ascii).removesuffix("}")
    return f'{start}, "grid":\n{spelled_rows(board, ensure_ascii=ensure_ascii)}}}'


def board_from(fields: object) -> Board:
    """The fields are the arguments of `Board`, and have its defaults. A list is a grid alone."""
    if type(fields) is list:
        fields = {"grid": fields}
    if type(fields) is dict and fields.get("format") == FORMAT:
        check_version(FileKind.TEXT, fields.get("version"))
    if type(fields) is not dict or "grid" not in fields:
        raise ValueError("it has no grid")
    if unknown := fields.keys() - KEYS:
        raise ValueError(f"{min(unknown)!r:.60} is not a field of a board")
    empty = plain_label(fields["empty"]) if "empty" in fields else USUAL_EMPTY
    rules = rules_from(fields.get("rules", {}))
    return restored(fields["grid"], rules, empty, fields.get("wall", -1), fields.get("groups", ()))


def new_board_from(fields: object) -> Board:
    """This is `board_from` with the limit on a label's length, which old saves are spared."""
    try:
        board = board_from(fields)
    except (TypeError, ValueError, LookupError) as error:
        raise BoardError(str(error)) from None
    legend = legend_of(board)
    if legend.labels.dtype.kind not in "iu":
        check_lengths([*legend.labels.tolist(), *legend.walls])
    return board
