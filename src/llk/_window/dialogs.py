"""Questions, and what is shown in a window of its own."""

import tkinter as tk
from functools import partial
from tkinter import filedialog, messagebox

from .words import TK_CHINESE, Words, as_clock


class Dialogs:
    def __init__(self, root: tk.Tk, words: Words) -> None:
        self._root, self._words = root, words
        # Tk draws the dialogs on X11. Its own Chinese is recent, and says "cancel" for "no".
        root.tk.call("msgcat::mclocale", words.language)
        for english, chinese in TK_CHINESE.items():
            root.tk.call("namespace", "eval", "::tk", ("::msgcat::mcset", "zh", english, chinese))

    @property
    def is_open(self) -> bool:
        """A dialog holds back keys and clicks, but not the window's close button."""
        holder = self._root.tk.eval("grab current")
        return bool(holder) and self._root.tk.call("winfo", "class", holder) != "Menu"

    def cancel(self) -> None:
        """As its close button would. A dropped-down list has none, and is let go."""
        tcl = self._root.tk
        close = tcl.eval("wm protocol [winfo toplevel [grab current]] WM_DELETE_WINDOW")
        tcl.eval(close or "grab release [grab current]")

    def confirm(self, key: str, *values: object) -> bool:
        question = self._words(key, *values)
        return messagebox.askokcancel(self._words("title"), question, parent=self._root)

    def wants_to_save(self) -> bool | None:
        """None for Cancel."""
        question = self._words("save_first")
        return messagebox.askyesnocancel(self._words("title"), question, parent=self._root)

    def file_to_save(self) -> str:
        ask = partial(filedialog.asksaveasfilename, parent=self._root, defaultextension=".json")
        return ask(title=self._words("save_as").rstrip("…"), initialfile="llk-game.json") or ""

    def file_to_open(self) -> str:
        title = self._words("open").rstrip("…")
        return filedialog.askopenfilename(parent=self._root, title=title) or ""

    def show_best_times(self, times: dict[int, float]) -> None:
        words = self._words
        lines = [words("level_time", level, as_clock(times[level])) for level in sorted(times)]
        self._show("best_times", "\n".join(lines) or words("no_times"), words("times_count"))

    def show_instructions(self) -> None:
        self._show("how_to_play", self._words("how_to_play"), self._words("instructions"))

    def _show(self, title: str, message: str, detail: str) -> None:
        messagebox.showinfo(self._words(title), message, detail=detail, parent=self._root)
