"""The labels and buttons around the board."""

import tkinter as tk
from collections.abc import Callable, Iterator
from dataclasses import asdict
from functools import partial
from tkinter import font, ttk

from .._board.rules import STANDARD
from .._game.best_times import BestTimes
from .._game.state import State
from .menus import LABELS
from .rule_words import rule_in_words, value_in_words
from .words import as_clock, tr

LONGEST_VALUE = 48  # characters of a rule that are shown, since a gravity map may have thousands

# Each button takes so many of the eight columns in a row. A narrow window has more rows.
BUTTONS = {"hint": 1, "shuffle": 1, "undo": 1, "redo": 1, "judge": 2, "autoplay": 1, "pause": 1}
table_frame = partial(ttk.Frame, style="Table.TFrame")
table_label = partial(ttk.Label, style="Table.TLabel")


class Panels:
    """The panels pack themselves around `root`, and call `run` with a pushed button's name."""

    def __init__(self, root: tk.Tk, run: Callable[[str], object]) -> None:
        self.said, self._question = "", "judge"
        top = table_frame(root, padding="10p 6p")
        self.notes = table_label(top)
        self.notes.pack(side="bottom", fill="x")
        self.heading = table_label(top, style="Heading.Table.TLabel")
        self.heading.pack(side="left")
        self.figures = {name: table_label(top) for name in ("best", "time", "tiles")}
        for label in self.figures.values():
            label.pack(side="right", padx=("12p", 0))
        top.pack(side="top", fill="x")

        bottom = table_frame(root, padding="6p 2p 6p 6p")
        self.status = table_label(bottom, anchor="center", justify="center")
        self.status.grid(sticky="ew")
        # Room for two lines, so that a message seldom moves the tiles.
        line = font.nametofont("TkDefaultFont", root).metrics("linespace")
        bottom.rowconfigure(0, minsize=line * 5 // 2)
        bottom.columnconfigure(0, weight=1)
        tools = table_frame(bottom)
        button = partial(ttk.Button, tools, style="Table.TButton", takefocus=False)
        self.buttons = {
            name: button(text=tr(LABELS[name]), command=partial(run, name)) for name in BUTTONS
        }
        self.buttons["judge"].configure(command=lambda: run(self._question))
        tools.grid()
        bottom.pack(side="bottom", fill="x")
        bottom.bind("<Configure>", lambda event: self._wrap(event.width - 2 * line))
        self._wrap(root.winfo_screenwidth())

    def _wrap(self, width: int) -> None:
        for label in (self.status, self.notes):
            label.configure(wraplength=width)
        gap = self.status.winfo_pixels("2p")
        needed = sum(button.winfo_reqwidth() + 2 * gap for button in self.buttons.values())
        if needed <= width:
            columns = 8
        elif needed <= 1.8 * width:  # two rows are not quite equal
            columns = 4
        else:
            columns = 2
        place = 0
        for name, span in BUTTONS.items():
            row, column = divmod(place, columns)
            self.buttons[name].grid(row=row, column=column, columnspan=span, sticky="ew")
            self.buttons[name].grid(padx=gap, pady=gap)
            place += span

    def say(self, message: str, *, offers_rewind: bool = False) -> None:
        """While the offer stands, it has the button of the question that the message answers."""
        self.said, name = message, "rewind" if offers_rewind else "judge"
        self.status.configure(text=message)
        if name != self._question:
            self._question = name
            self.buttons["judge"].configure(text=tr(LABELS[name]))

    def show_game(self, state: State, best_times: BestTimes, autosaved: bool) -> None:
        self.heading.configure(text=_heading(state))
        self.notes.configure(text="  ·  ".join(_notes(state, autosaved)))
        best = best_times.get(state.timed_level) if state.timed_level else None
        figures = {
            "tiles": tr("Tiles {count:,}", count=state.board.remaining),
            "time": tr("Time {time}", time=as_clock(state.clock.seconds)),
            "best": "" if best is None else tr("Best {time}", time=as_clock(best)),
        }
        for name, text in figures.items():
            self.figures[name].configure(text=text)

    def show_buttons(self, allows: Callable[[str], bool], paused: bool, autoplaying: bool) -> None:
        self.buttons["pause"].configure(text=tr("Resume") if paused else tr("Pause"))
        self.buttons["autoplay"].configure(text=tr("Stop") if autoplaying else tr("Autoplay"))
        for name, button in self.buttons.items():
            button.state(["!disabled" if allows(name) else "disabled"])


def _heading(state: State) -> str:
    if state.level is not None:
        return tr("Level {level} of {last}", level=state.level, last=state.last_level)
    rows, cols = state.board.shape
    return tr("{rows}×{cols} board", rows=rows, cols=cols)


def _notes(state: State, autosaved: bool) -> Iterator[str]:
    """Yield whatever is unusual about the game."""
    for rule, value in asdict(state.board.rules).items():
        if value != getattr(STANDARD, rule):
            words = value_in_words(rule, value)
            if len(words) > LONGEST_VALUE:
                words = f"{words[:LONGEST_VALUE]}…"
            yield tr("{rule}: {value}", rule=rule_in_words(rule), value=words)
    if not state.reshuffle:
        yield tr("No automatic shuffles")
    if not autosaved:
        yield tr("Not autosaved")
