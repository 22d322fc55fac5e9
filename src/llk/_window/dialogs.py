"""What a command waits for: a question, a text in a window of its own, or slow work."""

import gc
import os
import threading
import tkinter as tk
from collections.abc import Callable
from concurrent.futures import Future
from tkinter import filedialog, messagebox
from typing import TypeVar

from .._game.best_times import BestTimes
from .._support.text import printable
from .keys import windowing_system
from .timers import POLL_MS
from .words import as_clock, language, mark, tr

Done = TypeVar("Done")

# What Tk's own dialogs say. The letter after & is the one for Alt.
TK_MESSAGES = (
    mark("&OK"),
    mark("&Cancel"),
    mark("&Yes"),
    mark("&No"),
    mark("&Open"),
    mark("&Save"),
    mark("&Directory:"),
    mark("File &name:"),
    mark("Files of &type:"),
    mark('File "%1$s"  does not exist.'),
    mark('Directory "%1$s" does not exist.'),
    mark('Invalid file name "%1$s".'),
    mark('Cannot change to the directory "%1$s".\nPermission denied.'),
)
INSTRUCTIONS = (
    mark(
        "Remove all the tiles, two equal ones at a time. A line must join them through empty "
        "cells. Under the usual rules it may turn twice, and run around the outside."
    ),
    mark("Arrows move the cursor, ten cells with Shift. Space or Enter selects."),
    mark(
        "On a large board, scroll with the wheel (Shift for sideways) or drag with the right "
        "button. Ctrl (Command on a Mac) and the wheel zoom."
    ),
)


class Dialogs:
    """Wherever an answer can discard work, Enter means Cancel."""

    def __init__(self, root: tk.Tk) -> None:
        self._root, self._is_closing = root, False
        # Tk draws the dialogs on X11. Its own Chinese is recent, and says "cancel" for "no".
        root.tk.call("msgcat::mclocale", language())
        for english in TK_MESSAGES:
            translate = ("::msgcat::mcset", language(), english, tr(english))
            root.tk.call("namespace", "eval", "::tk", translate)

    def close(self) -> None:
        """Stop waiting for work. Cancel a dialog that Tk drew, or let go of a dropped list.

        The dialogs of Windows and macOS take no grab, and only the player can close them.
        """
        self._is_closing = True
        tcl = self._root.tk
        if tcl.eval("grab current"):
            close = tcl.eval("wm protocol [winfo toplevel [grab current]] WM_DELETE_WINDOW")
            tcl.eval(close or "grab release [grab current]")

    def wait_for(self, work: Callable[[], Done]) -> Done | None:
        """Do it on another thread, while the window lives on. After `close` it runs on unheeded."""
        result: Future[Done] = Future()

        def run() -> None:
            try:
                result.set_result(work())
            except BaseException as error:
                result.set_exception(error)

        gc.collect()  # or that thread might be the one to free a closed dialog, which calls Tk
        threading.Thread(target=run, daemon=True).start()
        polled = tk.BooleanVar(self._root)
        while not (result.done() or self._is_closing):
            self._root.after(POLL_MS, polled.set, True)
            self._root.wait_variable(polled)
        return None if self._is_closing else result.result()

    def confirm(self, question: str) -> bool:
        return messagebox.askokcancel(
            tr("Lianliankan"), question, default="cancel", parent=self._root
        )

    def wants_to_save(self) -> bool | None:
        """Ask whether to save first. The answer is None for Cancel."""
        question = tr("This game is not saved. Save it first?")
        return messagebox.askyesnocancel(
            tr("Lianliankan"), question, default="cancel", parent=self._root
        )

    def file_to_save(self) -> str:
        """Ask for a path. It is empty if the player cancels."""
        is_native = windowing_system(self._root) != "x11"
        path = filedialog.asksaveasfilename(
            parent=self._root,
            title=tr("Save a copy"),
            initialfile="llk-game.json",
            defaultextension=".json",
            confirmoverwrite=is_native,  # in Tk's own question, Enter means Yes
        )
        if path and not is_native and os.path.exists(path):
            question = tr("{path} already exists. Replace it?", path=printable(path))
            return path if self.confirm(question) else ""
        return path or ""

    def file_to_open(self) -> str:
        """Ask for a path. It is empty if the player cancels."""
        title = tr("Open a board, save, pack or screenshot")
        return filedialog.askopenfilename(parent=self._root, title=title) or ""

    def show_best_times(self, times: BestTimes) -> None:
        lines = [
            tr("Level {level}:  {time}", level=level, time=as_clock(times[level]))
            for level in sorted(times)
        ]
        detail = tr(
            "A time counts in the campaign, under the usual rules, without the solver's help."
        )
        self._show(tr("Best times"), "\n".join(lines) or tr("No best times yet."), detail)

    def show_instructions(self) -> None:
        self._show(tr("How to play"), tr("How to play"), "\n\n".join(map(tr, INSTRUCTIONS)))

    def _show(self, title: str, message: str, detail: str) -> None:
        messagebox.showinfo(title, message, detail=detail, parent=self._root)
