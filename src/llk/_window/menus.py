"""The menus, and the keys that stand for their commands."""

import tkinter as tk
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from .keys import SHIFT, key_name, windowing_system
from .style import DARK, HOVER, MUTED, TEXT
from .words import mark, tr


class Command(NamedTuple):
    name: str  # as `App` knows it
    label: str
    keys: str = ""  # as `key_name` names them, with spaces between. The menu shows the first.


MENUS = {
    mark("Game"): (
        Command("resume_campaign", mark("Resume campaign")),
        Command("adopt_campaign", mark("Make this my campaign")),
        Command("new_campaign", mark("New campaign"), "^n"),
        Command("new_game", mark("New game…")),
        Command("open", mark("Open a board, save, pack or screenshot…"), "^o"),
        Command("save_as", mark("Save a copy…"), "^s"),
        Command("restart", mark("Restart"), "^r"),
        Command("pause", mark("Pause"), "p"),
        Command("best_times", mark("Best times")),
        Command("leave", mark("Quit"), "^q"),
    ),
    mark("Play"): (
        Command("choose", mark("Select the tile at the cursor"), "space return kp_enter"),
        Command("deselect", mark("Deselect"), "esc"),
        Command("undo", mark("Undo"), "^z"),
        Command("redo", mark("Redo"), "^y ^shift-z"),
        Command("hint", mark("Hint"), "h"),
        Command("shuffle", mark("Shuffle"), "s"),
        Command("judge", mark("Can this still be won?"), "w"),
        Command("rewind", mark("Go back to a win"), "b"),
        Command("autoplay", mark("Autoplay"), "a"),
    ),
    mark("View"): (
        Command("zoom_in", mark("Zoom in"), "+ = kp_add ^+ ^="),
        Command("zoom_out", mark("Zoom out"), "- kp_subtract ^-"),
        Command("fit", mark("Fit to the window"), "0 kp_0 ^0"),
    ),
    mark("Help"): (Command("how_to_play", mark("How to play"), "f1"),),
}
COMMANDS = [command for menu in MENUS.values() for command in menu]
LABELS = {command.name: command.label for command in COMMANDS}
COMMAND_OF_KEY = {key: command.name for command in COMMANDS for key in command.keys.split()}

ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
LONG_STRIDE = 10  # cells, for an arrow with Shift


def add_menus(root: tk.Tk, run: Callable[[str], object], allows: Callable[[str], bool]) -> None:
    """Add the menu bar. `run` and `allows` take the name of a command."""
    is_mac = windowing_system(root) == "aqua"
    bar = _new_menu(root)
    for title, commands in MENUS.items():
        menu = _new_menu(bar)
        menu.configure(postcommand=partial(_grey_out, menu, commands, allows))
        bar.add_cascade(label=tr(title), menu=menu)
        for command in commands:
            shortcut = command.keys.partition(" ")[0].title()
            menu.add_command(
                label=tr(command.label),
                accelerator=shortcut.replace("^", "Command-" if is_mac else "Ctrl+"),
                command=partial(run, command.name),
            )
    bar.configure(borderwidth=0)
    root.configure(menu=bar)
    root.protocol("WM_DELETE_WINDOW", partial(run, "leave"))
    if is_mac:  # or its own Quit would end the program at once
        root.createcommand("::tk::mac::Quit", partial(run, "leave"))


def _new_menu(parent: tk.Misc) -> tk.Menu:
    menu = tk.Menu(parent, tearoff=False, background=DARK, foreground=TEXT)
    menu.configure(activebackground=HOVER, activeforeground=TEXT, disabledforeground=MUTED)
    return menu


def _grey_out(menu: tk.Menu, commands: tuple[Command, ...], allows: Callable[[str], bool]) -> None:
    for place, command in enumerate(commands):
        menu.entryconfigure(place, state="normal" if allows(command.name) else "disabled")


def bind_keys(
    root: tk.Tk, run: Callable[[str], object], move_cursor: Callable[[int, int], object]
) -> None:
    """Call `run` with the name of a key's command, or `move_cursor` with rows and columns."""
    system = windowing_system(root)

    def on_key(event: "tk.Event[tk.Misc]") -> None:
        key = key_name(event, system)
        if key in ARROWS:
            down, right = ARROWS[key]
            stride = LONG_STRIDE if int(event.state) & SHIFT else 1
            move_cursor(down * stride, right * stride)
        elif key in COMMAND_OF_KEY:
            run(COMMAND_OF_KEY[key])

    root.bind("<Key>", on_key)
