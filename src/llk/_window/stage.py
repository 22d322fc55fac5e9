"""What the player sees of the game: the view, the highlights, and the move being animated."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from time import monotonic

from .._board.board import Cell
from .._board.inside import face_at, progress_of
from .._board.moves import CellPair
from .._game.game import Game
from .painter import Highlights, Painter
from .scene import Scene, tile_near
from .surface import Banner, Surface
from .tiles import Looks
from .timers import Timer
from .viewport import Viewport

VANISH_MS, SLIDE_MS, FRAME_MS = 300, 140, 12


class Stage:
    """The game changes at once. The stage still shows the pair go, and then the others slide."""

    def __init__(
        self, root: tk.Tk, density: float, on_click: Callable[[Cell | None], object]
    ) -> None:
        self.viewport, self.highlights = Viewport(density), Highlights()
        self.surface = Surface(root, self.viewport, on_click, self.catch_up)
        self.surface.pack(fill="both", expand=True)
        self.banner: Banner | None = None  # shown instead of the tiles, once any animation ends
        self._next_frame, self._animation = Timer(root), Timer(root)
        self._behind: Scene | None = None
        self._gone: tuple[Cell, ...] = ()

    @property
    def animating(self) -> bool:
        return self._behind is not None

    def show_game(self, game: Game) -> None:
        """Show another game, around the tile that was last touched."""
        self._game = game
        _, move = progress_of(game.board)
        self._show_new_board(game.selected or (move and move[1]))
        self.catch_up()

    def _show_new_board(self, focus: Cell | None = None) -> None:
        board, self._level = self._game.board, self._game.level
        looks = Looks(board, self.viewport.density, self.surface.can_write)
        self._painter = Painter(self.viewport, looks)
        self.viewport.show_board(board.shape, tile_near(board, focus or (0, 0)), looks.smallest)
        self.highlights.cursor = self.highlights.cursor and (0, 0)

    def scene(self) -> Scene:
        return Scene.of(self._game.board, self.viewport)

    def before_move(self, move: CellPair) -> Scene:
        """Return the scene that `vanish` needs for a legal move, which is about to be played."""
        board = self._game.board
        return self.scene().with_falls(board, board.falls(*move))

    def vanish(self, route: tuple[Cell, ...], before: Scene) -> None:
        self._behind, self._gone, self.highlights.route = before, (route[0], route[-1]), route
        self._animation.start(VANISH_MS, lambda: self._slide(before, monotonic()))
        self.redraw()

    def _slide(self, before: Scene, started: float) -> None:
        share = (monotonic() - started) * 1000 / SLIDE_MS
        if share >= 1 or not before.falls:
            self.catch_up()
            return
        self._behind, self.highlights.route = before._replace(gone=self._gone, slid=share**2), ()
        self.draw()
        self._animation.start(FRAME_MS, partial(self._slide, before, started))

    def catch_up(self) -> None:
        """End any animation, and show the game as it is."""
        self._animation.cancel()
        self._behind, self.highlights.route = None, ()
        if self._level != self._game.level:
            self._show_new_board()
        self.redraw()

    def is_as_shown(self, cell: Cell) -> bool:
        """Tell whether a click here would reach the tile that the player sees."""
        return self._behind is None or (
            self._level == self._game.level
            and cell not in self._gone
            and self._behind.face_at(cell) == face_at(self._game.board, cell)
        )

    def move_view(self, move: Callable[..., None], *arguments: object) -> None:
        before = self.viewport.cell, [*self.viewport.origin]
        move(*arguments)
        if before != (self.viewport.cell, self.viewport.origin):
            self.catch_up()  # the old scene covers only the old view
        self.redraw()

    def move_cursor(self, down: int, right: int) -> None:
        """Move the cursor by so many cells. The first call only makes it appear."""
        if self._level != self._game.level:
            self.catch_up()
        if self.highlights.cursor is None:
            rows, cols = self.viewport.visible()
            (row, col), down, right = self._game.selected or (rows.start, cols.start), 0, 0
        else:
            row, col = self.highlights.cursor
        height, width = self._game.board.shape
        cursor = min(max(row + down, 0), height - 1), min(max(col + right, 0), width - 1)
        self.highlights.cursor = cursor
        self.move_view(self.viewport.reveal, cursor)

    def redraw(self) -> None:
        """Draw soon, and once, however often this is called."""
        if not self._next_frame.running:
            self._next_frame.start(0, self.draw)

    def draw(self) -> None:
        self._next_frame.cancel()
        self.highlights.selected = self._game.selected
        banner = None if self._behind else self.banner
        scene = None if banner else self._behind or self.scene()
        self.surface.show(*self._painter.paint(scene, self.highlights), banner)
