"""From a file's spellings to a board's labels."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from .._board.board import Board
from .._board.inside import from_faces, legend_of, tile_labels
from .._board.labels import MOST_LABELS, encode
from .._board.legend import EMPTY, Groups, Label
from .._board.naming import LONGEST_LABEL, check_lengths
from .._board.rules import STANDARD
from .._support.errors import BoardError
from .cells import Marks, Spelling, as_seen, read_word
from .doubts import FALSE, check_labels, is_one_of
from .options import Note, ReadOptions, argument, quoted
from .transcript import Transcript


def labelled(found: Transcript, options: ReadOptions, *, has_doubts: bool) -> Board:
    """Make the board of what lies within the border, unless a label is in doubt."""
    if border := options.border:
        check_border(found.codes.shape, border)
        found = replace(found.cropped(*[border] * 4), how_to_keep=found.how_to_keep)
    if options.is_mask and found.marks.empty is None:
        holes = [read_word("") if is_one_of(FALSE, x) else x for x in found.spellings]
        found = replace(found, spellings=holes)
    if has_doubts and len(found.tiles) <= MOST_LABELS:  # more are refused for their number
        check_labels(found)
    return _to_board(found)


def check_border(shape: tuple[int, ...], border: int) -> None:
    if min(shape) <= 2 * border:
        size = "x".join(map(str, shape))
        raise BoardError(f"{argument('border', border)} leaves nothing of a {size} board")


def _to_board(found: Transcript) -> Board:
    """In a grid, the tiles are numbers only if all are. A list tells numbers from strings."""
    as_numbers, marks = found.separator is None or not found.words, found.marks
    empty, wall = _labels_of_marks(marks, bool(found.words), as_numbers)
    labels = {cell: empty if marks.is_empty(cell) else wall for cell in found.counts}
    labels |= {tile: _tile_label(found, tile, as_numbers) for tile in found.tiles}
    distinct = [*dict.fromkeys(labels.values())]
    check_lengths(distinct)

    # `encode` sees each label once, as one row. The cells then look their faces up in that row.
    row, legend = encode([distinct], empty, [wall] if any(map(marks.is_wall, labels)) else [])
    face_of = dict(zip(distinct, row[0].tolist(), strict=True))
    by_code = np.array([face_of.get(labels.get(cell), EMPTY) for cell in found.spellings], np.uint8)
    return from_faces(by_code[found.codes], legend, STANDARD)


def _labels_of_marks(marks: Marks, has_words: bool, as_numbers: bool) -> tuple[Label, Label]:
    """Return the labels for empty cells and walls. A usual one avoids what the user has named."""
    empties, walls = ([".", "0"], ["#", "-1"]) if has_words else (["0", "."], ["-1", "#"])
    empty = next((text for text in empties if marks.is_empty(read_word(text))), "")
    wall = next((text for text in walls if marks.is_wall(read_word(text))), "#")
    named_empty = empty if marks.empty is None else marks.empty
    named_wall = marks.walls[0] if marks.walls else wall
    return _label(read_word(named_empty), as_numbers), _label(read_word(named_wall), as_numbers)


def _label(cell: Spelling, as_number: bool) -> Label:
    return cell.value if as_number and isinstance(cell.value, int) else cell.text


def _tile_label(found: Transcript, tile: Spelling, as_number: bool) -> Label:
    if len(tile.text) > LONGEST_LABEL:
        raise BoardError(
            f"line {found.line_of(tile)}: {quoted(tile.text)} is longer than "
            f"the limit of {LONGEST_LABEL} characters"
        )
    if as_number and isinstance(tile.value, float):
        raise BoardError(f"line {found.line_of(tile)}: {quoted(tile.text)} is not a whole number")
    return _label(tile, as_number)


def labels_named(texts: Iterable[str], labels: Iterable[Label]) -> list[Label]:
    """Return the labels that the texts name. One that is absent takes the sort of the others."""
    by_text = {str(label): label for label in labels}
    by_value = {read_word(text).value: label for text, label in by_text.items()}
    are_numbers = not any(isinstance(label, str) for label in by_text.values())
    return [
        by_text.get(cell.text, by_value.get(cell.value, _label(cell, are_numbers)))
        for cell in map(read_word, texts)
    ]


def with_one_spelling(board: Board, groups: Groups, note: Note) -> tuple[Board, Groups]:
    """Labels that differ only in how an accent or an emoji is encoded become the first of them."""
    legend = legend_of(board)
    if legend.labels.dtype.kind not in "UOT":
        return board, groups
    first: dict[str, str] = {}

    def spelled(label: Label) -> Label:
        return first.setdefault(as_seen(label), label) if isinstance(label, str) else label

    if others := [label for label in tile_labels(board).values() if spelled(label) != label]:
        grid = board.to_array()
        for label in others:
            grid[grid == label] = spelled(label)
            note(f"{quoted(str(spelled(label)))} has two spellings, which are one label")
        board = Board(grid, empty=legend.label(EMPTY), wall=legend.walls)
    return board, tuple(tuple(map(spelled, group)) for group in groups)
