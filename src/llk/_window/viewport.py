"""Which part of the board the window shows, and how large."""

from .._board.board import Cell

SMALLEST_CELL, LARGEST_CELL = 2, 160  # pixels
LARGEST_FITTED, SCROLLING_CELL = 104, 40  # at ordinary density
X, Y = 0, 1


class Viewport:
    """Pairs here are (x, y) in pixels. The ring is part of what is shown, since routes use it."""

    def __init__(self, density: float = 1.0) -> None:
        self.density = density
        self.size = (1, 1)
        self.cell = SCROLLING_CELL
        self.origin = [0, 0]  # of the window, from the ring's top left corner
        self._cells = (3, 3)
        self._fits_down_to: int | None = None  # pixels a cell; None once the player has zoomed

    def show_board(self, shape: tuple[int, int], focus: Cell, smallest: int) -> None:
        """Whole, unless its cells would be less than `smallest`; then around `focus`."""
        self._cells, self._fits_down_to = (shape[1] + 2, shape[0] + 2), smallest
        self._show((focus[1] + 1.5, focus[0] + 1.5))

    def resize(self, width: int, height: int) -> None:
        middle = self._middle()
        self.size = (max(width, 1), max(height, 1))
        self._show(middle)

    def fit(self) -> None:
        self._fits_down_to = 0
        self._show(self._middle())

    def _middle(self) -> tuple[float, float]:
        """In cells."""
        x, y = ((self.origin[axis] + self.size[axis] // 2) / self.cell for axis in (X, Y))
        return x, y

    def _show(self, middle: tuple[float, float]) -> None:
        if self._fits_down_to is not None:
            whole = min(self.size[axis] // self._cells[axis] for axis in (X, Y))
            if whole < self._fits_down_to:
                whole = round(SCROLLING_CELL * self.density)  # it scrolls anyway, so be comfortable
            self.cell = min(max(whole, SMALLEST_CELL), round(LARGEST_FITTED * self.density))
        self.origin = [round(middle[axis] * self.cell) - self.size[axis] // 2 for axis in (X, Y)]
        self._clamp()

    def zoom(self, steps: float, anchor: tuple[int, int] | None = None) -> None:
        """Keeps what is under `anchor`, or the centre, in place."""
        anchor = anchor or (self.size[X] // 2, self.size[Y] // 2)
        wanted = round(self.cell * 1.25**steps)
        wanted += (steps > 0) - (steps < 0) if wanted == self.cell else 0
        cell = min(max(wanted, SMALLEST_CELL), round(LARGEST_CELL * self.density))
        self.origin = [(self.origin[a] + anchor[a]) * cell // self.cell - anchor[a] for a in (X, Y)]
        self.cell, self._fits_down_to = cell, None
        self._clamp()

    def scroll(self, axis: int, pixels: int) -> None:
        self.origin[axis] += pixels
        self._clamp()

    def scroll_to(self, axis: int, share: float) -> None:
        self.scroll(axis, round(share * self._extent(axis)) - self.origin[axis])

    def reveal(self, cell: Cell) -> None:
        """Scroll as little as shows the cell and its neighbours."""
        for axis, centre in enumerate(self.centre_of(cell)):
            margin = min(3 * self.cell // 2, self.size[axis] // 2)
            self.scroll(axis, centre - min(max(centre, margin), self.size[axis] - margin))

    def centre_on(self, a: Cell, b: Cell) -> None:
        """Unless both cells are in view: their midpoint, or `a` if they are too far apart."""
        if not (self.shows(a) and self.shows(b)):
            for axis, (p, q) in enumerate(zip(self.centre_of(a), self.centre_of(b), strict=True)):
                self.scroll(axis, (p + q - self.size[axis]) // 2)
            self.reveal(a)

    def shows(self, cell: Cell) -> bool:
        return all(0 <= at < self.size[axis] for axis, at in enumerate(self.centre_of(cell)))

    def _extent(self, axis: int) -> int:
        return self._cells[axis] * self.cell

    def _clamp(self) -> None:
        for axis in (X, Y):
            spare = self._extent(axis) - self.size[axis]
            self.origin[axis] = spare // 2 if spare < 0 else min(max(self.origin[axis], 0), spare)

    def shares(self, axis: int) -> tuple[float, float]:
        """The part in view, as a scroll bar takes it."""
        start, extent = self.origin[axis], self._extent(axis)
        return max(start / extent, 0.0), min((start + self.size[axis]) / extent, 1.0)

    def visible(self) -> tuple[slice, slice]:
        """The rows and columns of the padded buffer that are in view."""
        cols, rows = (
            slice(max(start // self.cell, 0), (start + size) // self.cell + 1)
            for start, size in zip(self.origin, self.size, strict=True)
        )
        return rows, cols

    def corner_of(self, cell: tuple[float, float]) -> tuple[int, int]:
        y, x = (round((index + 1) * self.cell) for index in cell)
        return x - self.origin[X], y - self.origin[Y]

    def centre_of(self, cell: tuple[float, float]) -> tuple[int, int]:
        x, y = self.corner_of(cell)
        return x + self.cell // 2, y + self.cell // 2

    def cell_at(self, x: int, y: int) -> Cell | None:
        row, col = (y + self.origin[Y]) // self.cell - 1, (x + self.origin[X]) // self.cell - 1
        return (
            (row, col) if 0 <= row < self._cells[Y] - 2 and 0 <= col < self._cells[X] - 2 else None
        )
