"""What several commands say of a board, in words and in JSON."""

from collections import Counter
from typing import Any

from .._board.board import Board
from .._board.describing import unusual_rules
from .._board.inside import face_counts


def counted(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def rules_line(board: Board) -> str:
    """A whole line that names each rule that is not standard. It is empty if there is none."""
    rules = unusual_rules(board.rules, board.groups)
    return f"Rules: {rules}\n" if rules else ""


def rules_fields(board: Board) -> dict[str, Any]:
    """The rules and the groups, each only if it is not standard."""
    fields: dict[str, Any] = {}
    if unusual_rules(board.rules):
        fields["rules"] = vars(board.rules)
    if board.groups:
        fields["groups"] = board.groups
    return fields


def tiles_of_each_kind(dealt: Board) -> list[int]:
    return [count for count in face_counts(dealt) if count]


def kinds_in_words(dealt: Board) -> str:
    """Such as "24 kinds of 2 tiles", or "4 kinds of 6 tiles and 6 kinds of 4 tiles"."""
    sizes = Counter(tiles_of_each_kind(dealt))
    parts = [f"{counted(kinds, 'kind')} of {tiles:,} tiles" for tiles, kinds in sizes.items()]
    return " and ".join(parts) or "no tiles"


def kinds_fields(dealt: Board) -> dict[str, Any]:
    tiles = tiles_of_each_kind(dealt)
    return {"kinds": len(tiles), "tiles_of_each_kind": tiles}
