"""The widget that shows the board, with its scroll bars, wheel and dragging."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import font, ttk

from PIL import Image

from .._board.board import Cell
from .tiles import FELT
from .viewport import Viewport, X, Y

SHIFT, CONTROL = 1, 4  # in an event's state
WHEEL_STEP = 80  # pixels


class Surface(ttk.Frame):
    """Calls `on_click` with a cell, or None beside the board, and `on_view` when the view moves."""

    def __init__(
        self,
        parent: tk.Misc,
        viewport: Viewport,
        on_click: Callable[[Cell | None], object],
        on_view: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self._viewport, self._on_view = viewport, on_view
        self._dragged_from = (0, 0)
        self.canvas = tk.Canvas(self, background="#{:02x}{:02x}{:02x}".format(*FELT))
        self.canvas.configure(highlightthickness=0, width=1, height=1)
        self.photo = tk.PhotoImage(master=self)
        self.canvas.create_image(0, 0, anchor="nw", image=self.photo)
        self._bars = (
            ttk.Scrollbar(self, orient="horizontal", command=partial(self._on_bar, X)),
            ttk.Scrollbar(self, orient="vertical", command=partial(self._on_bar, Y)),
        )
        self.canvas.pack(fill="both", expand=True)
        self._heading = font.nametofont("TkDefaultFont", self).copy()
        self._heading.configure(size=30, weight="bold")

        self.canvas.bind("<Configure>", self._on_resize)
        self.canvas.bind("<Button-1>", lambda event: on_click(viewport.cell_at(event.x, event.y)))
        for wheel in ("<MouseWheel>", "<Button-4>", "<Button-5>"):
            self.canvas.bind(wheel, self._on_wheel)
        for button in (2, 3):
            self.canvas.bind(f"<Button-{button}>", self._start_drag)
            self.canvas.bind(f"<B{button}-Motion>", self._drag)

    def show(self, frame: Image.Image, banner: tuple[str, str] | None) -> None:
        pixmap = b"P6 %d %d 255 " % frame.size + frame.tobytes()
        self.photo.configure(data=pixmap, format="PPM", width=frame.width, height=frame.height)
        self.canvas.delete("banner")
        if banner:
            x, y, gap = frame.width // 2, frame.height // 2, self._heading.metrics("linespace")
            write = partial(self.canvas.create_text, tags="banner", justify="center")
            write(x, y - gap // 2, text=banner[0], font=self._heading, fill="#ffd166")
            write(x, y + gap // 2, text=banner[1], fill="white", width=frame.width - 20)
        self._show_bars()

    def _show_bars(self) -> None:
        # Laid over the canvas: taking room from it would change whether they are needed.
        thickness = self._bars[Y].winfo_reqwidth()
        for axis, bar in enumerate(self._bars):
            shares = self._viewport.shares(axis)
            bar.set(*shares)
            if shares == (0, 1):
                bar.place_forget()
            elif axis == X:
                bar.place(rely=1, relwidth=1, width=-thickness, anchor="sw")
            else:
                bar.place(relx=1, relheight=1, height=-thickness, anchor="ne")

    def _on_resize(self, event: "tk.Event[tk.Canvas]") -> None:
        self._viewport.resize(event.width, event.height)
        self._on_view()

    def _on_bar(self, axis: int, how: str, amount: str, unit: str = "") -> None:
        view = self._viewport
        if how == "moveto":
            view.scroll_to(axis, float(amount))
        else:
            step = 0.9 * view.size[axis] if unit == "pages" else WHEEL_STEP / 2
            view.scroll(axis, round(float(amount) * step))
        self._on_view()

    def _on_wheel(self, event: "tk.Event[tk.Canvas]") -> None:
        away = 1 if event.num == 4 or event.delta > 0 else -1
        if int(event.state) & CONTROL:
            self._viewport.zoom(away, (event.x, event.y))
        else:
            self._viewport.scroll(X if int(event.state) & SHIFT else Y, -away * WHEEL_STEP)
        self._on_view()

    def _start_drag(self, event: "tk.Event[tk.Canvas]") -> None:
        self._dragged_from = (event.x, event.y)

    def _drag(self, event: "tk.Event[tk.Canvas]") -> None:
        self._viewport.scroll(X, self._dragged_from[X] - event.x)
        self._viewport.scroll(Y, self._dragged_from[Y] - event.y)
        self._start_drag(event)
        self._on_view()
