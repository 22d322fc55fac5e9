# ruff: noqa: SLF001
"""`read_screenshot`, and the reading that it returns."""

import os
from collections.abc import Iterable, Sequence
from importlib.util import find_spec
from typing import IO, TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._board.board import Board, Cell
from .._board.moves import as_moves
from .._board.rules import Rules, rules_or_standard
from .._support.errors import BoardError
from .arguments import checked_box, checked_groups, checked_shape, checked_walls, named_on

if TYPE_CHECKING:
    from PIL import Image

    from .grid import PixelBox, PixelGrid
    from .steps import Reading

NO_SCIPY = "reading a screenshot needs SciPy. In llk's clone, run: pip install '.[screenshots]'"


class Screenshot:
    """What `read_screenshot` saw: `board`, its `box` in pixels, and the `doubtful` cells."""

    board: Board
    box: tuple[int, int, int, int]
    doubtful: list[Cell]
    _image: "Image.Image"
    _grid: "PixelGrid"  # to report and to click; the reading has the same one made exact
    _found: "Reading"

    @classmethod
    def _of(cls, image: "Image.Image", grid: "PixelGrid", found: "Reading", rules: Rules) -> Self:
        self = cls()
        self._image, self._grid, self._found = image, grid, found
        self.board = Board(found.labels.reshape(grid.shape), rules, groups=found.groups)
        left, top, right, bottom = map(round, grid.box)
        self.box = left, top, right, bottom
        doubts = np.argwhere(found.doubtful.reshape(grid.shape)).tolist()
        self.doubtful = [(row, col) for row, col in doubts]
        return self

    def __setstate__(self, state: dict[str, Any]) -> None:
        """A pickle from before 0.2 holds the parts of a reading, with no floor and no groups."""
        if "_found" not in state:
            from .floor import first_floor
            from .labelling import Labelling
            from .steps import Reading

            grid, style = state.pop("_faces"), state.pop("_style")
            labels = state.pop("_labels").ravel()
            floor = first_floor(grid.cut(state["_image"]), Labelling(labels, (), style))
            nothing = np.zeros(len(labels), bool)
            state["_found"] = Reading(grid, labels, (), style, floor, nothing, nothing)
        self.__dict__.update(state)

    def clicks(self, moves: ArrayLike) -> NDArray[np.int64]:
        """Returns the (x, y) pixel at the centre of each cell of an (n, 2, 2) move list."""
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
        """Returns the screenshot with the grid, the labels and the doubts drawn on."""
        return self._picture(())

    def _picture(self, routes: Iterable[Sequence[Cell]]) -> "Image.Image":
        from .picture import annotated

        labels = self._found.labels.reshape(self._grid.shape)
        return annotated(self._image, self._grid, labels, self.doubtful, routes)

    def __repr__(self) -> str:
        return f"<screenshot of {self.board!r} at {self.box}, {len(self.doubtful)} doubtful>"


def read_screenshot(
    image: "str | os.PathLike[str] | IO[bytes] | Image.Image | NDArray[np.generic]",
    *,
    box: Iterable[float] | None = None,
    shape: Iterable[int] | None = None,
    like: Screenshot | None = None,
    walls: Iterable[Iterable[int]] = (),
    groups: Iterable[Iterable[Iterable[int]]] = (),
    rules: Rules | None = None,
) -> Screenshot:
    """Reads the board in a path, an open file, a Pillow image, or an RGB or RGBA array.

    `box` is (left, top, right, bottom) around the cells and `shape` is (rows, cols); whichever is
    missing is found. Every cell that looks like one of `walls` is a wall. Each of `groups` lists
    cells whose faces link with each other. `like` is an earlier reading of the same game, whose
    box, shape, walls, groups, labels and rules carry over.
    """
    if not (like is None or isinstance(like, Screenshot)):
        raise TypeError(f"like must be a result of read_screenshot, not a {type(like).__name__}")
    rules = like.board.rules if like and rules is None else rules_or_standard(rules)
    size = None if shape is None else checked_shape(shape)
    wall_cells, group_cells = checked_walls(walls), checked_groups(groups)
    if not find_spec("scipy"):
        raise ImportError(NO_SCIPY)
    from .images import as_rgb
    from .placing import NO_BOARD
    from .steps import read_grid

    picture = as_rgb(image)
    edges = None if box is None else checked_box(box, picture.size)
    grid, exact, found = _place(picture, edges, size, like)
    earlier = like._found if like else None
    # The search has read the board already, unless the caller knows more of it.
    if not found or found.grid != exact or wall_cells or group_cells or earlier:
        named = named_on(grid.shape, wall_cells, group_cells, earlier.groups if earlier else ())
        found = read_grid(picture, exact, named, earlier)
    if not found:
        raise BoardError(NO_BOARD)
    return Screenshot._of(picture, grid, found, rules)


def _place(
    picture: "Image.Image",
    box: "PixelBox | None",
    shape: tuple[int, int] | None,
    like: Screenshot | None,
) -> tuple["PixelGrid", "PixelGrid", "Reading | None"]:
    """Returns the grid to report, the same one made exact, and any reading that it took."""
    from .lattice import made_exact
    from .placing import NOT_FOUND, grown, in_box
    from .steps import find_and_read

    if box is not None:
        grid = in_box(picture, box, shape or (like._grid.shape if like else None))
        return grid, made_exact(picture, grid), None
    if like and shape in (None, like._grid.shape):
        if picture.size != like._image.size:
            sizes = "{}x{}, not {}x{}".format(*picture.size, *like._image.size)
            raise BoardError(f"the image is {sizes} as before: give the box, or leave out like")
        return like._grid, like._found.grid, None
    if not (found := find_and_read(picture)):
        raise BoardError(NOT_FOUND)
    grid = found.grid.around(found.labels != 0)
    grid = grid if shape is None else grown(grid, shape, picture.size)
    return grid, grid, found
