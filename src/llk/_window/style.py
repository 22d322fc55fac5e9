"""The window's size, fonts and colours."""

import contextlib
import sys
import tkinter as tk
from tkinter import font, ttk

from .tiles import tile_image

DARK, BUTTON, HOVER, TEXT, MUTED, GOLD = (
    "#10302d", "#27605a", "#337a72", "#f4f1e6", "#6f938e", "#ffd166"
)  # fmt: skip
FONTS = ("TkDefaultFont", "TkMenuFont", "TkTextFont", "TkIconFont", "TkCaptionFont")
# In pixels, at ordinary density.
USUAL_SCREEN, USUAL_WINDOW, SMALLEST_WINDOW = (1920, 1080), (960, 740), (500, 440)
SHORTEST_LINE = 17


def new_root() -> tk.Tk:
    if sys.platform == "win32":  # or Windows would stretch, and blur, the window
        import ctypes

        with contextlib.suppress(OSError, AttributeError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
    return tk.Tk(className="llk")


def dress(root: tk.Tk) -> float:
    """Returns the density: how many times the ordinary size everything is."""
    screen = root.winfo_screenwidth(), root.winfo_screenheight()
    # Many large screens claim 96 pixels an inch, whatever they have.
    largeness = min(side / usual for side, usual in zip(screen, USUAL_SCREEN, strict=True))
    density = max(root.winfo_fpixels("1i") / 96, largeness, 1.0)
    if density > 1:
        root.tk.call("tk", "scaling", density * 96 / 72)

    def on_screen(size: tuple[int, int]) -> tuple[int, int]:
        width, height = (round(side * density) for side in size)
        return min(width, screen[0]), min(height, screen[1] * 9 // 10)

    root.geometry("{}x{}".format(*on_screen(USUAL_WINDOW)))
    root.minsize(*on_screen(SMALLEST_WINDOW))
    icon = b"P6 64 64 255 " + tile_image(1, 64).convert("RGB").tobytes()
    root.iconphoto(True, tk.PhotoImage(master=root, data=icon, format="PPM"))
    _set_fonts(root, density)
    _set_colours(root)
    return density


def _set_fonts(root: tk.Tk, density: float) -> None:
    usual = font.nametofont("TkDefaultFont", root)
    usual.configure(size=(points := max(usual.actual("size"), 11)))
    # Measured, since the desktop may or may not have enlarged a point already.
    points = round(points * max(SHORTEST_LINE * density / usual.metrics("linespace"), 1))
    for name in FONTS:
        font.nametofont(name, root).configure(size=points)


def bold(widget: tk.Misc, times: float) -> tuple[str, int, str]:
    """The usual font, so many times as large."""
    usual = font.nametofont("TkDefaultFont", widget)
    return usual.actual("family"), round(usual.cget("size") * times), "bold"


def _set_colours(root: tk.Tk) -> None:
    """Only in styles of our own: dialogs use the plain ones, on a white that we cannot change."""
    style = ttk.Style(root)
    style.theme_use("clam")
    for widget in ("Table.TFrame", "Table.TLabel"):
        style.configure(widget, background=DARK, foreground=TEXT)
    style.configure("Heading.Table.TLabel", foreground=GOLD, font=bold(root, 1.35))
    for widget in ("Table.TButton", "Table.Horizontal.TScrollbar", "Table.Vertical.TScrollbar"):
        style.configure(widget, background=BUTTON, bordercolor=DARK, lightcolor=BUTTON)
        style.configure(widget, darkcolor=BUTTON, troughcolor=DARK, arrowcolor=TEXT)
        style.map(widget, background=[("active", "!disabled", HOVER), ("disabled", BUTTON)])
    style.configure("Table.TButton", foreground=TEXT, padding="9p 4p", width=-6)
    style.map("Table.TButton", foreground=[("disabled", MUTED)])
    for widget in ("TScrollbar", "TCombobox", "TCheckbutton"):
        style.configure(widget, arrowsize="10p", indicatorsize="8p")  # these follow the density
