"""Boards and labels as text for people."""

import re
import unicodedata
from collections.abc import Callable, Iterator

import numpy as np

from .._support.text import printable, text_width
from .legend import EMPTY, WALL, Label, Labelled


def cell_texts(
    board: Labelled, spell: Callable[[Label], str], empty: str = ".", wall: str = "#"
) -> dict[int, str]:
    """The text of each face that is on the board."""
    texts = {face: spell(label) for face, label in board._tile_labels().items()}
    return texts | {
        face: text for face, text in ((EMPTY, empty), (WALL, wall)) if (board._faces == face).any()
    }


def joined_rows(board: Labelled, texts: dict[int, str], separator: str) -> Iterator[str]:
    table = np.array([texts.get(face) for face in range(256)], object)
    return (separator.join(table[row].tolist()) for row in board._faces)


def aligned_rows(board: Labelled) -> Iterator[str]:
    texts = cell_texts(board, printable)
    width = max(map(text_width, texts.values()))
    if board._faces.shape[1] == 1 and max(map(len, texts.values())) > 1:
        # Bare, a lone column would read as one character a cell.
        return joined_rows(board, {face: f'"{text}"' for face, text in texts.items()}, "")
    padded = {face: " " * (width - text_width(text)) + text for face, text in texts.items()}
    return joined_rows(board, padded, " ")


def is_aligned(lines: list[str]) -> bool:
    """Whether `aligned_rows` could have given these lines."""
    rows = [re.findall(r" +\S+|\s+", " " + line) for line in lines]
    cells = set().union(*rows)
    if len(set(map(len, rows))) != 1 or any(map(str.isspace, cells)):
        return False
    if len(rows[0]) == 1:
        return all(len(cell.strip()) == 1 for cell in cells)
    return any(len(set(map(width, cells))) == 1 for width in (text_width, _first_release_width))


def _first_release_width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in ("W", "F") else 1 for c in text)
