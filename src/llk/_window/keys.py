"""The name of a pressed key, made the same on every system, version of Tk and keyboard layout."""

import string
import tkinter as tk

SHIFT, CONTROL = 0x1, 0x4  # in an event's state
# By windowing system: the modifier of shortcuts, and the others but for Shift and the locks.
MODIFIERS = {"x11": (CONTROL, 0x8 | 0x40), "win32": (CONTROL, 0x20000), "aqua": (0x8, 0x4 | 0x10)}

# Tk 8 names a sign, and Tk 9 sends the sign itself.
SHORT_NAMES = {"plus": "+", "equal": "=", "minus": "-", "escape": "esc"}

LAST_LATIN_KEYSYM = 0xFF
FUNCTION_KEYSYMS = range(0xFD00, 0x10000)  # arrows, Enter, F1 and so on
# By windowing system: the letter that each key has on a US keyboard, by the key's number.
LETTER_KEYS = {
    "x11": {
        **dict(enumerate("qwertyuiop", 24)),
        **dict(enumerate("asdfghjkl", 38)),
        **dict(enumerate("zxcvbnm", 52)),
    },
    "win32": dict(enumerate(string.ascii_lowercase, ord("A"))),
    "aqua": {
        **dict(enumerate("asdfhgzxcv", 0)),
        **dict(enumerate("bqweryt", 11)),
        **{31: "o", 32: "u", 34: "i", 35: "p", 37: "l", 38: "j", 40: "k", 45: "n", 46: "m"},
    },
}


def windowing_system(widget: tk.Misc) -> str:
    return str(widget.tk.call("tk", "windowingsystem"))


def key_name(event: "tk.Event[tk.Misc]", system: str) -> str | None:
    """Name a key as the menus do: "h", "^z", "^shift-z", "+" or "left". ^ is Ctrl or Command.

    A key that is held with any other modifier has no name.
    """
    state = int(event.state)
    ours, others = MODIFIERS[system]
    if state & others:
        return None
    name = _plain_name(event, system)
    if state & SHIFT and len(name) == 1 and name.isalpha():  # signs and digits may need Shift
        name = f"shift-{name}"
    return f"^{name}" if state & ours else name


def _plain_name(event: "tk.Event[tk.Misc]", system: str) -> str:
    """Name a key without its modifiers. A letter of another script is known by its place."""
    name = event.keysym.lower()  # Caps Lock changes nothing
    if event.keysym_num > LAST_LATIN_KEYSYM and event.keysym_num not in FUNCTION_KEYSYMS:
        # On a Mac, only the top byte of the code says which key it is.
        number = (event.keycode >> 24) & 0xFF if system == "aqua" else event.keycode
        return LETTER_KEYS[system].get(number, name)
    return SHORT_NAMES.get(name, name)
