"""The menus, and the keys that stand for their commands."""

import tkinter as tk
from collections.abc import Callable
from functools import partial

from .style import DARK, HOVER, TEXT
from .words import Words

# By menu: the command, its shortcut as shown, and its keys as Tk names them. ^ is Ctrl or Command.
MENUS = {
    "game": (
        ("new_campaign", "^N", "^n"),
        ("new_game", "", ""),
        ("open", "^O", "^o"),
        ("save_as", "^S", "^s"),
        ("restart", "^R", "^r"),
        ("pause", "P", "p"),
        ("best_times", "", ""),
        ("leave", "^Q", "^q"),
    ),
    "play": (
        ("choose", "Space", "space return kp_enter"),
        ("deselect", "Esc", "escape"),
        ("undo", "^Z", "^z"),
        ("redo", "^Y", "^y ^shift-z"),
        ("hint", "H", "h"),
        ("shuffle", "S", "s"),
        ("judge", "W", "w"),
        ("autoplay", "A", "a"),
    ),
    "view": (
        ("zoom_in", "+", "plus equal kp_add ^plus ^equal"),
        ("zoom_out", "-", "minus kp_subtract ^minus"),
        ("fit", "0", "0 ^0"),
    ),
    "help": (("how_to_play", "F1", "f1"),),
}
COMMANDS = {key: name for menu in MENUS.values() for name, _, keys in menu for key in keys.split()}
ARROWS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}

SHIFT, CONTROL = 0x1, 0x4  # in an event's state
# By windowing system: the modifier of shortcuts, and the others but for Shift and the locks.
MODIFIERS = {"x11": (CONTROL, 0x8 | 0x40), "win32": (CONTROL, 0x20000), "aqua": (0x8, 0x4 | 0x10)}


def windowing_system(widget: tk.Misc) -> str:
    return str(widget.tk.call("tk", "windowingsystem"))


def add_menus(
    root: tk.Tk,
    words: Words,
    run: Callable[[str], object],
    move_cursor: Callable[[int, int], object],
) -> None:
    """`run` takes the name of each command given."""
    system = windowing_system(root)
    ours, others = MODIFIERS[system]

    def on_key(event: "tk.Event[tk.Misc]") -> None:
        state, key = int(event.state), event.keysym.lower()  # Caps Lock changes nothing
        if state & others:
            return
        if state & SHIFT and len(key) == 1 and key.isalpha():  # signs and digits may need Shift
            key = f"shift-{key}"
        if state & ours:
            key = f"^{key}"
        if key in ARROWS:
            move_cursor(*(step * (10 if state & SHIFT else 1) for step in ARROWS[key]))
        elif key in COMMANDS:
            run(COMMANDS[key])

    def new_menu(parent: tk.Misc) -> tk.Menu:
        menu = tk.Menu(parent, tearoff=False, background=DARK, foreground=TEXT)
        menu.configure(activebackground=HOVER, activeforeground=TEXT)
        return menu

    bar, modifier = new_menu(root), "Command-" if system == "aqua" else "Ctrl+"
    for title, commands in MENUS.items():
        bar.add_cascade(label=words(title), menu=(menu := new_menu(bar)))
        for name, shortcut, _ in commands:
            shown = shortcut.replace("^", modifier)
            menu.add_command(label=words(name), accelerator=shown, command=partial(run, name))
    bar.configure(borderwidth=0)
    root.configure(menu=bar)
    root.bind("<Key>", on_key)
    root.protocol("WM_DELETE_WINDOW", partial(run, "leave"))
    if system == "aqua":  # or its own Quit would end the program at once
        root.createcommand("::tk::mac::Quit", partial(run, "leave"))
