"""The form for a new game's size and rules."""

import tkinter as tk
from tkinter import simpledialog, ttk
from typing import Any

from .._board.board import Board
from .._board.position import MAX_KINDS, MAX_SIDE
from .._board.rules import MIDDLES, Rules
from .._dealing import deal
from .._game.game import Game
from .._grid.gravity_maps import GRAVITIES
from .._support.errors import BoardError
from .words import Words

SIZES = {"rows": (8, MAX_SIDE), "cols": (18, MAX_SIDE), "kinds": (36, MAX_KINDS)}  # usual, most
CHOICES: dict[str, tuple[Any, ...]] = {
    "max_turns": (0, 1, 2, 3, 4, None),
    "outside": (True, False),
    "gravity": tuple(GRAVITIES),
    "middle": MIDDLES,
}


class NewGameForm(simpledialog.Dialog):
    """Returns once it is closed, with `game` None if it was cancelled."""

    def __init__(self, root: tk.Tk, words: Words, rules: Rules) -> None:
        self._words, self._rules = words, rules
        self.game: Game | None = None
        super().__init__(root, words("new_game").rstrip("…"))

    def body(self, master: tk.Frame) -> tk.Misc:
        words, form = self._words, ttk.Frame(master, padding="8p")
        self.campaign = tk.BooleanVar(self)
        tick = ttk.Checkbutton(form, text=words("campaign"), variable=self.campaign)
        tick.configure(command=self._on_tick)
        tick.grid(columnspan=2, sticky="w", pady="2p")
        self.sizes = {name: ttk.Spinbox(form, from_=1, to=SIZES[name][1]) for name in SIZES}
        for name, spinbox in self.sizes.items():
            spinbox.set(SIZES[name][0])
        self.choices = {name: ttk.Combobox(form, state="readonly", width=26) for name in CHOICES}
        for name, box in self.choices.items():
            box.configure(values=[words.choice(name, value) for value in CHOICES[name]])
            now = getattr(self._rules, name)
            box.current(CHOICES[name].index(now if now in CHOICES[name] else None))
        for row, (name, entry) in enumerate([*self.sizes.items(), *self.choices.items()], 1):
            ttk.Label(form, text=words(name)).grid(row=row, sticky="w", padx=(0, "8p"))
            entry.grid(row=row, column=1, sticky="ew", pady="2p")
        self.problem = ttk.Label(form, foreground="#a00000", wraplength="240p")
        self.problem.grid(columnspan=2, sticky="w")
        form.pack()
        self.configure(background=ttk.Style(self).lookup("TFrame", "background"))
        return self.sizes["rows"]

    def buttonbox(self) -> None:
        row = ttk.Frame(self, padding="8p 0 8p 8p")
        for name, key, action in (("ok", "<Return>", self.ok), ("cancel", "<Escape>", self.cancel)):
            ttk.Button(row, text=self._words(name), command=action).pack(side="left", padx="3p")
            self.bind(key, action)
        row.pack()

    def _on_tick(self) -> None:
        for spinbox in self.sizes.values():
            spinbox.state(["disabled" if self.campaign.get() else "!disabled"])

    def validate(self) -> bool:
        rules = Rules(**{name: CHOICES[name][box.current()] for name, box in self.choices.items()})
        try:
            self.game = Game(rules=rules) if self.campaign.get() else Game(board=self._deal(rules))
        except BoardError as error:
            self.problem.configure(text=str(error))
        return self.game is not None

    def _deal(self, rules: Rules) -> Board:
        for name, (_, most) in SIZES.items():
            text = self.sizes[name].get().strip()
            if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= most):
                raise BoardError(self._words("bad_number", self._words(name), most))
        rows, cols, kinds = (int(spinbox.get()) for spinbox in self.sizes.values())
        if rows * cols % 2:
            raise BoardError(self._words("odd_size"))
        return deal(rows, cols, kinds, rules=rules)
