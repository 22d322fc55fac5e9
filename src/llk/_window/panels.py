"""The labels and buttons around the board."""

import tkinter as tk
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from tkinter import font, ttk

from .._board.rules import STANDARD
from .._game.session import Session
from .words import Words, as_clock

# With the columns that each takes, of eight in a row; a narrow window has more rows.
BUTTONS = {"hint": 1, "shuffle": 1, "undo": 1, "redo": 1, "judge": 2, "autoplay": 1, "pause": 1}
Frame, Label = partial(ttk.Frame, style="Table.TFrame"), partial(ttk.Label, style="Table.TLabel")


class Panels:
    """Packs itself around `root`, and calls `run` with the name of each button pushed."""

    def __init__(self, root: tk.Tk, words: Words, run: Callable[[str], object]) -> None:
        self._words = words
        self.said: str | None = None
        top = Frame(root, padding="10p 6p")
        self.notes = Label(top)
        self.notes.pack(side="bottom", fill="x")
        self.heading = Label(top, style="Heading.Table.TLabel")
        self.heading.pack(side="left")
        self.figures = {name: Label(top) for name in ("best", "time", "tiles")}
        for label in self.figures.values():
            label.pack(side="right", padx=("12p", 0))
        top.pack(side="top", fill="x")

        bottom = Frame(root, padding="6p 2p 6p 6p")
        self.status = Label(bottom, anchor="center", justify="center")
        self.status.grid(sticky="ew")
        # Room for two lines, so that a message seldom moves the tiles.
        line = font.nametofont("TkDefaultFont", root).metrics("linespace")
        bottom.rowconfigure(0, minsize=line * 5 // 2)
        bottom.columnconfigure(0, weight=1)
        tools = Frame(bottom)
        button = partial(ttk.Button, tools, style="Table.TButton", takefocus=False)
        self.buttons = {key: button(text=words(key), command=partial(run, key)) for key in BUTTONS}
        tools.grid()
        bottom.pack(side="bottom", fill="x")
        bottom.bind("<Configure>", lambda event: self._wrap(event.width - 2 * line))
        self._wrap(root.winfo_screenwidth())

    def _wrap(self, width: int) -> None:
        for label in (self.status, self.notes):
            label.configure(wraplength=width)
        gap = self.status.winfo_pixels("2p")
        needed = sum(button.winfo_reqwidth() + 2 * gap for button in self.buttons.values())
        columns, place = 8 if needed <= width else 4 if needed <= 1.8 * width else 2, 0
        for name, span in BUTTONS.items():
            row, column = divmod(place, columns)
            self.buttons[name].grid(row=row, column=column, columnspan=span, sticky="ew")
            self.buttons[name].grid(padx=gap, pady=gap)
            place += span

    def say(self, key: str | None, *values: object) -> None:
        self.said = key
        self.status.configure(text=self._words(key, *values) if key else "")

    def show_game(self, session: Session, best_times: dict[int, float], autosaved: bool) -> None:
        words, board, level = self._words, session.game.board, session.game.level
        best = best_times.get(session.timed_level or 0)
        heading = ("level", level, session.last_level) if level else ("board", *board.shape)
        self.heading.configure(text=words(*heading))
        notes = [*self._unusual_rules(session), *([] if autosaved else [words("not_autosaved")])]
        self.notes.configure(text="  ·  ".join(notes))
        self.figures["tiles"].configure(text=words("tiles", board.remaining))
        self.figures["time"].configure(text=words("time", as_clock(session.clock.seconds)))
        self.figures["best"].configure(text="" if best is None else words("best", as_clock(best)))

    def _unusual_rules(self, session: Session) -> Iterator[str]:
        for name, value in asdict(session.game.board.rules).items():
            if value != getattr(STANDARD, name):
                yield self._words("rule", self._words(name), self._words.choice(name, value))
        if not session.reshuffles:
            yield self._words("no_reshuffles")

    def show_buttons(self, allows: Callable[[str], bool], paused: bool, autoplaying: bool) -> None:
        self.buttons["pause"].configure(text=self._words("resume" if paused else "pause"))
        self.buttons["autoplay"].configure(text=self._words("stop" if autoplaying else "autoplay"))
        for name, button in self.buttons.items():
            button.state(["!disabled" if allows(name) else "disabled"])
