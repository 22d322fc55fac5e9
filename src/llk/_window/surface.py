"""The widget that shows the board, with its scroll bars, wheel and dragging."""

import contextlib
import tkinter as tk
import unicodedata
from collections.abc import Callable
from functools import cache, partial
from tkinter import font, ttk

from PIL import Image

from .._board.board import Cell
from .keys import MODIFIERS, SHIFT, windowing_system
from .painter import Caption
from .style import GOLD, bold
from .tiles import FELT
from .viewport import Viewport, X, Y

WHEEL_STEP = 80  # pixels a notch, at ordinary density
WHEEL_BUTTONS = {4: 1, 5: -1}  # Tk 8 on X11 reports a notch of the wheel as one of these buttons

Banner = tuple[str, str]  # a heading, and the lines below it


class Surface(ttk.Frame):
    """It calls `on_click` with a cell, or None beside the board, and `on_view` after scrolling."""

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
            ttk.Scrollbar(self, orient="horizontal", style="Table.Horizontal.TScrollbar"),
            ttk.Scrollbar(self, orient="vertical", style="Table.Vertical.TScrollbar"),
        )
        for axis, bar in enumerate(self._bars):
            bar.configure(command=partial(self._on_bar, axis))
        self.canvas.pack(fill="both", expand=True)
        self._heading, self._caption_font = bold(self, 2.7), cache(self._font_to_fit)
        self._sample = font.Font(self, (self._heading[0], 100))
        system = windowing_system(self)
        self._zoom_key = MODIFIERS[system][0]
        self._notch = 1 if system == "aqua" and tk.TkVersion < 8.7 else 120  # in a wheel's delta

        self.canvas.bind("<Configure>", self._on_resize)
        self.canvas.bind("<Button-1>", lambda event: on_click(viewport.cell_at(event.x, event.y)))
        self.canvas.bind("<MouseWheel>", self._on_wheel)
        if system == "x11":  # elsewhere, these two buttons are Back and Forward
            for button in WHEEL_BUTTONS:
                self.canvas.bind(f"<Button-{button}>", self._on_wheel)
        with contextlib.suppress(tk.TclError):  # before Tk 9, a touchpad is a wheel
            self.canvas.bind("<TouchpadScroll>", self._on_touchpad)
        for button in (2, 3):
            self.canvas.bind(f"<Button-{button}>", self._start_drag)
            self.canvas.bind(f"<B{button}-Motion>", self._drag)

    def show(self, frame: Image.Image, captions: list[Caption], banner: Banner | None) -> None:
        pixmap = b"P6 %d %d 255 " % frame.size + frame.tobytes()
        self.photo.configure(data=pixmap, format="PPM", width=frame.width, height=frame.height)
        self.canvas.delete("words")
        write = partial(self.canvas.create_text, tags="words", justify="center")
        cell = self._viewport.cell
        for text, (x, y) in captions:
            write(x, y - cell // 30, text=text, font=self._caption_font(text, cell), fill="#1c1c28")
        if banner:
            write = partial(write, frame.width // 2, frame.height // 2, width=frame.width - 20)
            write(text=banner[0], anchor="s", font=self._heading, fill=GOLD)
            write(text=f"\n{banner[1]}", anchor="n", fill="white")
        self._show_bars()

    def can_write(self, character: str) -> bool:
        """Many systems lack emoji. Tk does not say so, but draws all of them as the same box."""
        is_symbol, measure = unicodedata.category(character) == "So", self._sample.measure
        return not is_symbol or measure(character) != measure("\ufffe")

    def _font_to_fit(self, text: str, cell: int) -> tuple[str, int]:
        sample, lines = self._sample, text.split("\n")
        across = 0.8 * cell / max(*map(sample.measure, lines), 1)
        down = (0.55 if len(lines) == 1 else 0.3) * cell / sample.metrics("linespace")
        return self._heading[0], max(int(100 * min(across, down)), 1)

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
        away = WHEEL_BUTTONS.get(event.num, event.delta / self._notch)
        pixels = away * WHEEL_STEP * self._viewport.density
        self._scroll(event, *((pixels, 0) if int(event.state) & SHIFT else (0, pixels)))

    def _on_touchpad(self, event: "tk.Event[tk.Canvas]") -> None:
        across, down = divmod(event.delta, 0x10000)  # pixels, in 16 signed bits each
        self._scroll(event, *((half + 0x8000) % 0x10000 - 0x8000 for half in (across, down)))

    def _scroll(self, event: "tk.Event[tk.Canvas]", right: float, down: float) -> None:
        """Pull the board by so many pixels or, with Ctrl, zoom."""
        view = self._viewport
        if int(event.state) & self._zoom_key:
            view.zoom(down / (WHEEL_STEP * view.density), (event.x, event.y))
        else:
            view.scroll(X, -round(right))
            view.scroll(Y, -round(down))
        self._on_view()

    def _start_drag(self, event: "tk.Event[tk.Canvas]") -> None:
        self._dragged_from = (event.x, event.y)

    def _drag(self, event: "tk.Event[tk.Canvas]") -> None:
        self._viewport.scroll(X, self._dragged_from[X] - event.x)
        self._viewport.scroll(Y, self._dragged_from[Y] - event.y)
        self._start_drag(event)
        self._on_view()
