"""What the player sees of the game: the view, the highlights, and the pair that is vanishing."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

from .._board.board import Cell
from .._game.game import Game
from .painter import Highlights, Painter, Scene
from .surface import Surface
from .timers import Timer
from .viewport import Viewport

VANISH_MS = 300

Banner = tuple[str, str]  # a heading and a line below it, shown instead of the tiles


class Stage:
    """The game changes at once. For VANISH_MS the stage still shows it as it was."""

    def __init__(
        self,
        root: tk.Tk,
        game: Game,
        density: float,
        on_click: Callable[[Cell | None], object],
        banner: Callable[[], Banner | None],
    ) -> None:
        self.viewport, self.highlights = Viewport(density), Highlights()
        self.surface = Surface(root, self.viewport, on_click, self.catch_up)
        self.surface.pack(fill="both", expand=True)
        self._painter, self._banner = Painter(self.viewport), banner
        self._next_frame, self._vanishing = Timer(root), Timer(root)
        self._behind: Scene | None = None
        self.show_game(game)

    @property
    def animating(self) -> bool:
        return self._behind is not None

    def show_game(self, game: Game) -> None:
        self._game = game
        self._show_new_board()
        self.catch_up()

    def _show_new_board(self) -> None:
        self._level = self._game.level
        self.viewport.show_board(self._game.board.shape)
        self.highlights.cursor = self.highlights.cursor and (0, 0)

    def scene(self) -> Scene:
        return Scene.of(self._game.board, self.viewport)

    def vanish(self, route: tuple[Cell, ...], before: Scene) -> None:
        self._behind, self.highlights.route = before, route
        self._vanishing.start(VANISH_MS, self.catch_up)
        self.redraw()

    def catch_up(self) -> None:
        """End any animation, and show the game as it is."""
        self._vanishing.cancel()
        self._behind, self.highlights.route = None, ()
        if self._level != self._game.level:
            self._show_new_board()
        self.redraw()

    def is_as_shown(self, cell: Cell) -> bool:
        """Whether a click here would reach the tile that the player sees."""
        return self._behind is None or (
            self._level == self._game.level
            and cell not in (self.highlights.route[0], self.highlights.route[-1])
            and self._behind.kind_at(cell) == self._game.board._face_at(cell)
        )

    def move_view(self, move: Callable[[], object]) -> None:
        before = self.viewport.cell, [*self.viewport.origin]
        move()
        if before != (self.viewport.cell, self.viewport.origin):
            self.catch_up()  # the old scene covers only the old view
        self.redraw()

    def move_cursor(self, down: int, right: int) -> None:
        """The first use only makes it appear."""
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
        self.move_view(partial(self.viewport.reveal, cursor))

    def redraw(self) -> None:
        """Soon, and once, however often it is asked for."""
        if not self._next_frame.running:
            self._next_frame.start(0, self.draw)

    def draw(self) -> None:
        self._next_frame.cancel()
        self.highlights.selected = self._game.selected
        banner = None if self._behind else self._banner()
        scene = None if banner else self._behind or self.scene()
        self.surface.show(self._painter.paint(scene, self.highlights), banner)
