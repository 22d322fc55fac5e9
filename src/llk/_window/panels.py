"""Everything around the board: menus, shortcuts, buttons and labels."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from tkinter import font, ttk

from .words import Words

# By menu: the command, its shortcut as shown, and the keys that Tk knows it by.
MENUS = {
    "game": (
        ("new_campaign", "Ctrl+N", "Control-n"),
        ("restart", "Ctrl+R", "Control-r"),
        ("pause", "P", "p"),
        ("save_as", "Ctrl+S", "Control-s"),
        ("quit", "Ctrl+Q", "Control-q"),
    ),
    "play": (
        ("choose", "Space", "space Return KP_Enter"),
        ("deselect", "Esc", "Escape"),
        ("undo", "Ctrl+Z", "Control-z"),
        ("redo", "Ctrl+Y", "Control-y Control-Shift-z"),
        ("hint", "H", "h"),
        ("shuffle", "S", "s"),
        ("judge", "W", "w"),
        ("autoplay", "A", "a"),
    ),
    "view": (
        ("zoom_in", "+", "plus equal KP_Add"),
        ("zoom_out", "-", "minus KP_Subtract"),
        ("fit", "0", "0"),
    ),
    "help": (("how_to_play", "F1", "F1"),),
}
BUTTONS = ("hint", "shuffle", "undo", "redo", "judge", "autoplay", "pause")
DARK, BUTTON, HOVER, TEXT, MUTED, GOLD = (
    "#10302d", "#27605a", "#337a72", "#f4f1e6", "#6f938e", "#ffd166"
)  # fmt: skip


class Panels:
    """Packs itself around `root`, and calls `run` with the name of each command given."""

    def __init__(self, root: tk.Tk, words: Words, run: Callable[[str], object]) -> None:
        _style(root)
        _add_menus(root, words, run)
        top = ttk.Frame(root, padding="10p 6p")
        self.heading = ttk.Label(top, style="Heading.TLabel")
        self.heading.pack(side="left")
        self.figures = {name: ttk.Label(top) for name in ("best", "time", "tiles")}
        for label in self.figures.values():
            label.pack(side="right", padx=("16p", 0))
        top.pack(side="top", fill="x")

        tools = ttk.Frame(root, padding="6p 0 6p 8p")
        row = ttk.Frame(tools)
        self.buttons = {
            name: ttk.Button(row, text=words(name), command=partial(run, name), takefocus=False)
            for name in BUTTONS
        }
        for button in self.buttons.values():
            button.pack(side="left", padx="3p")
        row.pack()
        tools.pack(side="bottom", fill="x")
        self.status = ttk.Label(root, anchor="center", justify="center", padding="6p")
        self.status.pack(side="bottom", fill="x")
        self.status.bind("<Configure>", lambda e: self.status.configure(wraplength=e.width - 20))


def _style(root: tk.Tk) -> None:
    usual = font.nametofont("TkDefaultFont", root)
    usual.configure(size=max(usual.actual("size"), 11))  # in points, which follow the density
    font.nametofont("TkMenuFont", root).configure(size=usual.actual("size"))
    style = ttk.Style(root)
    style.theme_use("clam")
    style.configure(".", background=DARK, foreground=TEXT)
    style.configure("Heading.TLabel", foreground=GOLD, font=(usual.actual("family"), 15, "bold"))
    for widget in ("TButton", "TScrollbar"):
        style.configure(widget, background=BUTTON, bordercolor=DARK, lightcolor=BUTTON)
        style.configure(widget, darkcolor=BUTTON, troughcolor=DARK, arrowcolor=TEXT)
        style.map(widget, background=[("active", "!disabled", HOVER), ("disabled", BUTTON)])
    style.configure("TButton", padding="9p 4p", width=-6)
    style.map("TButton", foreground=[("disabled", MUTED)])


def _add_menus(root: tk.Tk, words: Words, run: Callable[[str], object]) -> None:
    def on_key(name: str, _: object) -> None:
        run(name)

    root.option_add("*Menu.background", DARK)
    root.option_add("*Menu.foreground", TEXT)
    root.option_add("*Menu.activeBackground", HOVER)
    root.option_add("*Menu.activeForeground", TEXT)
    bar = tk.Menu(root, borderwidth=0)
    for title, commands in MENUS.items():
        menu = tk.Menu(bar, tearoff=False)
        bar.add_cascade(label=words(title), menu=menu)
        for name, shown, keys in commands:
            menu.add_command(label=words(name), accelerator=shown, command=partial(run, name))
            for *modifiers, key in (sequence.split("-") for sequence in keys.split()):
                for spelling in {key, key.upper()} if len(key) == 1 else {key}:  # Caps Lock
                    event = "-".join([*modifiers, "Key", spelling])
                    root.bind(f"<{event}>", partial(on_key, name))
    root.configure(menu=bar)
