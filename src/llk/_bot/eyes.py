"""What the screen shows of one board.

A *look* reads the board. A *glance* is quicker: it only compares a thumbnail of each cell with
those of the last look.
"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from .._board.board import Cell
from .._screenshots import Screenshot, read_screenshot
from .._support.errors import BoardError
from .desktop import Desktop, Pixel
from .grids import EMPTY, LabelGrid, TilePair, count_tiles, faces_in, odd_faces

Shades = NDArray[np.float32]

# Seconds.
POLL = 0.02
LONGEST_STIR = 0.3  # after which a picture that keeps moving is read anyway
LONGEST_GLANCE = 1.0  # for tiles to fall into place
LONGEST_WATCH = 12.0  # for a reading that keeps changing

THUMBNAIL = 8  # pixels a side
# Differences between thumbnails, as the root mean square of their colours' levels.
UNCHANGED = 1.0
SAME_FACE = 15.0  # in another cell, where it is drawn a fraction of a pixel aside
MOST_MARKED = 2  # tiles that a hint or a selection changes


@dataclass(frozen=True)
class Look:
    reading: Screenshot
    thumbnails: Shades
    grid: LabelGrid
    hidden: bool = False  # by a dialog or another board, say; the grid then means nothing
    has_new_face: bool = False  # which is not in the grid: it is scenery if it stays

    def agrees_with(self, other: "Look") -> bool:
        if self.hidden or other.hidden:
            return self.hidden == other.hidden
        return np.array_equal(self.grid, other.grid)

    def differences(self, thumbnails: Shades, grid: LabelGrid) -> Shades:
        """How far each tile of a later grid is from looking as its face does here."""
        differences = np.zeros(grid.shape, np.float32)
        for face in faces_in(grid) & faces_in(self.grid):
            pairs = _distance(thumbnails[grid == face, None], self.thumbnails[self.grid == face])
            differences[grid == face] = pairs.min(1)
        return differences


@dataclass(frozen=True)
class Played:
    """What the bot has done since the last look, and so what the next may show."""

    clicked: Sequence[Cell]
    expected: LabelGrid
    is_last: bool = False  # the move may win, and then more tiles than before are the next board


class Eyes:
    def __init__(self, desktop: Desktop, deal: Screenshot, image: Image.Image) -> None:
        self.desktop, self.deal, self.dealt = desktop, deal, deal.board.to_array().astype(np.int64)
        self.last = Look(deal, self._thumbnails(image), self.dealt)  # the last that was not hidden

    @property
    def grid(self) -> LabelGrid:
        return self.last.grid

    def centre(self, cell: Cell) -> Pixel:
        x, y = self.deal.clicks([(cell, cell)])[0, 0].tolist()
        return x, y

    def glance(self, grid: LabelGrid, move: TilePair) -> bool:
        """Waits for the grid's tiles to be in their places, and says whether they came."""
        deadline = time.monotonic() + LONGEST_GLANCE
        while True:
            thumbnails = self._thumbnails(self.desktop.grab())
            wrong = self.last.differences(thumbnails, grid) > SAME_FACE
            if wrong.sum() <= MOST_MARKED and not any(wrong[cell] for cell in move):
                return True
            if time.monotonic() > deadline:
                return False
            time.sleep(POLL)

    def watch(self, played: Played, wait: Callable[[Look], float]) -> Look:
        """Returns the first look that lasts for as many seconds as `wait` asks of it."""
        look = self._look(played)
        started = since = time.monotonic()
        needed = wait(look)
        while time.monotonic() < min(since + needed, started + LONGEST_WATCH):
            before, look = look, self._look(played, look)
            if look is not before:
                needed = wait(look)
            if not look.agrees_with(before):
                since = time.monotonic()
        if not look.hidden:
            self.last = look
        return look

    def _look(self, played: Played, previous: Look | None = None) -> Look:
        image, thumbnails = self._still_picture()
        if previous and _distance(thumbnails, previous.thumbnails).max() < UNCHANGED:
            return previous
        try:
            reading = read_screenshot(image, like=self.last.reading)
        except BoardError:  # the screen has another size, or shows too many faces
            return Look(self.last.reading, thumbnails, self.grid, hidden=True)
        # A cell holds what it held if its pixels are the same, whatever the reader makes of them.
        unchanged = _distance(thumbnails, self.last.thumbnails) < UNCHANGED
        grid = np.where(unchanged, self.grid, reading.board.to_array())
        has_new_face = bool(grid.max() > self.dealt.max())
        grid = np.where(unchanged, self.grid, self._mended(grid, played))
        hidden = self._is_dimmed(grid, thumbnails) or self._is_impossible(grid, played)
        return Look(reading, thumbnails, grid, hidden, has_new_face)

    def _mended(self, grid: LabelGrid, played: Played) -> LabelGrid:
        """A face that was not dealt is scenery, unless it is a tile that the game has marked."""
        is_new = grid > self.dealt.max()
        grid = np.where(is_new, EMPTY, grid)
        for likely in (self.grid, played.expected):
            if np.count_nonzero(grid != likely) == 1:  # it is misread, since tiles go in pairs
                return likely
        for cell in played.clicked:
            if self.grid[cell] in odd_faces(grid) - odd_faces(self.grid):
                grid[cell] = self.grid[cell]  # it is selected, and its mate is still there
        wrong = grid != played.expected
        is_hint = wrong.sum() <= MOST_MARKED and is_new[wrong].all()
        return played.expected if is_hint else grid

    def _is_dimmed(self, grid: LabelGrid, thumbnails: Shades) -> bool:
        """Whether most tiles that have stayed look different, as they do behind a dialog."""
        stayed = (grid > EMPTY) & (grid == self.grid)
        changed = _distance(thumbnails, self.last.thumbnails)[stayed] > SAME_FACE
        return bool(changed.sum() > max(1, stayed.sum() / 2))

    def _is_impossible(self, grid: LabelGrid, played: Played) -> bool:
        """Whether no moves and no shuffle can have left these tiles."""
        fewest = 0 if played.is_last else 1
        most = count_tiles(self.grid if played.is_last else self.dealt)
        has_lost_a_mate = len(odd_faces(grid)) > len(odd_faces(self.grid))
        return has_lost_a_mate or not fewest <= count_tiles(grid) <= most

    def _still_picture(self) -> tuple[Image.Image, Shades]:
        deadline = time.monotonic() + LONGEST_STIR
        thumbnails = self._thumbnails(self.desktop.grab())
        while True:
            time.sleep(POLL)
            image = self.desktop.grab()
            before, thumbnails = thumbnails, self._thumbnails(image)
            if _distance(thumbnails, before).max() < UNCHANGED or time.monotonic() > deadline:
                return image, thumbnails

    def _thumbnails(self, image: Image.Image) -> Shades:
        rows, cols = self.dealt.shape
        size = cols * THUMBNAIL, rows * THUMBNAIL
        small = image.crop(self.deal.box).convert("RGB").resize(size, Image.Resampling.BOX)
        cells = np.asarray(small, np.float32).reshape(rows, THUMBNAIL, cols, -1)
        return cells.swapaxes(1, 2).reshape(rows, cols, -1)


def _distance(some: Shades, others: Shades) -> Shades:
    return np.asarray(np.sqrt(np.square(some - others).mean(-1)))
