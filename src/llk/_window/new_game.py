"""The form for a new game's size and rules."""

import tkinter as tk
from tkinter import simpledialog, ttk
from typing import Any, NamedTuple

from .._board.board import Board
from .._board.position import MAX_KINDS, MAX_SIDE
from .._board.rules import MIDDLES, Rules
from .._dealing import deal
from .._game.game import Game
from .._grid.gravity_maps import GRAVITIES
from .errors import error_in_words
from .rule_words import rule_in_words, value_in_words
from .words import mark, tr


class Size(NamedTuple):
    label: str
    usual: int
    most: int


SIZES = {
    "rows": Size(mark("Rows"), 8, MAX_SIDE),
    "cols": Size(mark("Columns"), 18, MAX_SIDE),
    "kinds": Size(mark("Kinds of tile"), 36, MAX_KINDS),
}
CHOICES: dict[str, tuple[Any, ...]] = {
    "max_turns": (0, 1, 2, 3, 4, None),
    "outside": (True, False),
    "gravity": tuple(GRAVITIES),
    "middle": MIDDLES,
}
TEXT_WIDTH = "300p"


class NewGameForm(simpledialog.Dialog):
    """Making the form shows it, and returns once it is closed. `game` is None after Cancel."""

    def __init__(self, root: tk.Tk, rules: Rules) -> None:
        self._rules = rules
        self._values: dict[str, dict[str, Any]] = {}  # by rule, and then by what its list shows
        self.game: Game | None = None
        super().__init__(root, tr("New game"))

    def body(self, master: tk.Frame) -> tk.Misc:
        form = ttk.Frame(master, padding="8p")
        self.campaign = tk.BooleanVar(self)
        tick = ttk.Checkbutton(form, text=tr("Play the campaign, with its own sizes"))
        tick.configure(variable=self.campaign, command=self._on_tick)
        tick.grid(columnspan=2, sticky="w", pady="2p")

        self.sizes = {name: self._add_size(form, size) for name, size in SIZES.items()}
        self.choices = {rule: self._add_rule(form, rule) for rule in CHOICES}
        self.choices["gravity"].configure(state="normal")
        advice = tr("Gravity can also be typed: a map such as DU, or passes such as up+left.")
        ttk.Label(form, text=advice, wraplength=TEXT_WIDTH).grid(columnspan=2, sticky="w")
        self.problem = ttk.Label(form, foreground="#a00000", wraplength=TEXT_WIDTH)
        self.problem.grid(columnspan=2, sticky="w")

        form.pack()
        self.configure(background=ttk.Style(self).lookup("TFrame", "background"))
        return self.sizes["rows"]

    def _add_size(self, form: ttk.Frame, size: Size) -> ttk.Spinbox:
        spinbox = ttk.Spinbox(form, from_=1, to=size.most)
        spinbox.set(size.usual)
        _add_row(form, tr(size.label), spinbox)
        return spinbox

    def _add_rule(self, form: ttk.Frame, rule: str) -> ttk.Combobox:
        """Add a list of the rule's usual values, and of the one that it has now."""
        now = getattr(self._rules, rule)
        self._values[rule] = {value_in_words(rule, value): value for value in (*CHOICES[rule], now)}
        box = ttk.Combobox(form, state="readonly", width=26, values=list(self._values[rule]))
        box.set(value_in_words(rule, now))
        _add_row(form, rule_in_words(rule), box)
        return box

    def buttonbox(self) -> None:
        row = ttk.Frame(self, padding="8p 0 8p 8p")
        buttons = (tr("OK"), "<Return>", self.ok), (tr("Cancel"), "<Escape>", self.cancel)
        for text, key, action in buttons:
            ttk.Button(row, text=text, command=action).pack(side="left", padx="3p")
            self.bind(key, action)
        row.pack()

    def _on_tick(self) -> None:
        for spinbox in self.sizes.values():
            spinbox.state(["disabled" if self.campaign.get() else "!disabled"])

    def validate(self) -> bool:
        try:
            rules = Rules(**{rule: self._value_of(rule) for rule in CHOICES})
            self.game = Game(rules=rules) if self.campaign.get() else Game(board=self._deal(rules))
        except ValueError as error:
            self.problem.configure(text=error_in_words(error))
        return self.game is not None

    def _value_of(self, rule: str) -> Any:
        text = self.choices[rule].get().strip()
        return self._values[rule].get(text, text)

    def _deal(self, rules: Rules) -> Board:
        rows, cols, kinds = map(self._number_in, SIZES)
        if rows * cols % 2:
            raise ValueError(tr("Tiles come in pairs: make one side even."))
        return deal(rows, cols, kinds, rules=rules)

    def _number_in(self, name: str) -> int:
        label, _, most = SIZES[name]
        text = self.sizes[name].get().strip()
        if text.isdecimal() and len(text) <= len(str(most)) and 1 <= int(text) <= most:
            return int(text)
        raise ValueError(
            tr("{field}: give a whole number from 1 to {most:,}.", field=tr(label), most=most)
        )


def _add_row(form: ttk.Frame, label: str, entry: ttk.Entry) -> None:
    _, row = form.grid_size()
    ttk.Label(form, text=label).grid(row=row, sticky="w", padx=(0, "8p"))
    entry.grid(row=row, column=1, sticky="ew", pady="2p")
