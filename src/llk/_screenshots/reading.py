# ruff: noqa: SLF001
"""`read_screenshot`, and the reading that it returns."""

from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._board.board import Board, Cell
from .._board.moves import as_moves
from .._board.rules import Rules, rules_or_standard
from .._support.errors import BoardError
from .arguments import checked_box, checked_cells, checked_shape

if TYPE_CHECKING:
    from PIL import Image

    from .grid import Grid
    from .labelling import Labelling

NO_SCIPY = "reading a screenshot needs SciPy. In llk's clone, run: pip install '.[screenshots]'"


class Screenshot:
    """What `read_screenshot` saw: `board`, its `box` in pixels, and the `doubtful` cells."""

    def __init__(
        self, image: "Image.Image", grid: "Grid", faces: "Grid", found: "Labelling", rules: Rules
    ) -> None:
        self._image, self._grid, self._faces, self._style = image, grid, faces, found.style
        self._labels = found.labels.reshape(grid.shape)
        self.board = Board(self._labels, rules)
        left, top, right, bottom = map(round, grid.box)
        self.box = left, top, right, bottom
        doubts = np.argwhere(found.doubtful.reshape(grid.shape)).tolist()
        self.doubtful: list[Cell] = [(row, col) for row, col in doubts]

    def clicks(self, moves: ArrayLike) -> NDArray[np.int64]:
        """The (x, y) pixel at the centre of each cell of an (n, 2, 2) move list."""
        grid = self._grid
        cells = as_moves(moves, 2 * len(moves))  # type: ignore[arg-type]
        if len(off := np.argwhere((cells < 0) | (cells >= grid.shape))):
            move, end = off[0, :2]
            raise IndexError(
                f"move {move}: cell {tuple(cells[move, end].tolist())} is off the board"
            )
        centres = (cells[..., ::-1] + 0.5) * (grid.width, grid.height) + (grid.left, grid.top)
        return np.asarray(np.floor(centres), np.int64)

    def picture(self) -> "Image.Image":
        """The screenshot with the grid, the labels and the doubts drawn on."""
        return self._picture(())

    def _picture(self, routes: Iterable[Sequence[Cell]]) -> "Image.Image":
        from .picture import annotated

        return annotated(self._image, self._grid, self._labels, self.doubtful, routes)

    def __repr__(self) -> str:
        return f"<screenshot of {self.board!r} at {self.box}, {len(self.doubtful)} doubtful>"


def read_screenshot(
    image: Any,
    *,
    box: Iterable[float] | None = None,
    shape: Iterable[int] | None = None,
    like: Screenshot | None = None,
    walls: Iterable[Cell] = (),
    rules: Rules | None = None,
) -> Screenshot:
    """Reads the board in a path, a Pillow image, or an RGB or RGBA array.

    `box` is (left, top, right, bottom) around the cells and `shape` is (rows, cols); whichever is
    missing is found. Every cell that looks like one of `walls` is a wall. `like` is an earlier
    reading of the same game, whose box, shape, walls, labels and rules carry over.
    """
    if not (like is None or isinstance(like, Screenshot)):
        raise TypeError(f"like must be a result of read_screenshot, not a {type(like).__name__}")
    rules = like.board.rules if like and rules is None else rules_or_standard(rules)
    size = None if shape is None else checked_shape(shape)
    wall_cells = checked_cells(walls)
    if not find_spec("scipy"):
        raise ImportError(NO_SCIPY)
    from .images import as_rgb
    from .labelling import label_cells
    from .placing import place
    from .style import learn_style
    from .twins import NO_BOARD

    picture = as_rgb(image)
    edges = None if box is None else checked_box(box, picture.size)
    if like and edges is None and size in (None, like._grid.shape):
        if picture.size != like._image.size:
            sizes = "{}x{}, not {}x{}".format(*picture.size, *like._image.size)
            raise BoardError(f"the image is {sizes} as before: give the box, or leave out like")
        grid, faces = like._grid, like._faces
    else:
        grid, faces = place(picture, edges, size or (like._grid.shape if like else None))
    for row, col in wall_cells:
        if not (0 <= row < grid.rows and 0 <= col < grid.cols):
            raise BoardError(f"wall {(row, col)} is off the {grid.rows}x{grid.cols} board")
    cells = faces.cut(picture)
    style = like._style if like else learn_style(cells)
    places = np.array([row * grid.cols + col for row, col in wall_cells], np.intp)
    found = label_cells(cells, style, places)
    if not (like or found.labels.any()):
        raise BoardError(NO_BOARD)
    return Screenshot(picture, grid, faces, found, rules)
