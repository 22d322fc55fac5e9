"""Boards and labels as text for people."""

import unicodedata
from collections.abc import Callable, Iterator

import numpy as np

from .legend import EMPTY, WALL, Label, Labelled


def printable(label: Label) -> str:
    """With control characters spelled out, so that a label cannot command a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in str(label))


def text_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in ("W", "F") else 1 for c in text)


def cell_texts(
    board: Labelled, spell: Callable[[Label], str], empty: str = ".", wall: str = "#"
) -> dict[int, str]:
    """The text of each kind that is on the board."""
    texts = {kind: spell(label) for kind, label in board._tile_labels().items()}
    return texts | {
        kind: text for kind, text in ((EMPTY, empty), (WALL, wall)) if (board._kinds == kind).any()
    }


def joined_rows(board: Labelled, texts: dict[int, str], separator: str) -> Iterator[str]:
    table = np.array([texts.get(kind) for kind in range(256)], object)
    return (separator.join(table[row].tolist()) for row in board._kinds)


def aligned_rows(board: Labelled) -> Iterator[str]:
    texts = cell_texts(board, printable)
    width = max(map(text_width, texts.values()))
    if board._kinds.shape[1] == 1 and max(map(len, texts.values())) > 1:
        # Bare, a lone column would read as one character a cell.
        return joined_rows(board, {kind: f'"{text}"' for kind, text in texts.items()}, "")
    padded = {kind: " " * (width - text_width(text)) + text for kind, text in texts.items()}
    return joined_rows(board, padded, " ")
