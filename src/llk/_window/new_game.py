"""New games: the form for one's size and rules, and another like the one that was won."""

import tkinter as tk
from tkinter import ttk
from typing import NamedTuple

from .._board.board import Board
from .._board.inside import legend_of, tile_labels
from .._board.position import MAX_KINDS, MAX_SIDE
from .._board.rules import Rules
from .._dealing import deal
from .._game.beginning import begin
from .._game.game import Game
from .._game.inside import game_in
from .._game.state import State
from .rules_form import RulesForm, add_row
from .words import mark, tr


class DealSize(NamedTuple):
    rows: int = 8
    cols: int = 18
    kinds: int = 36

    @classmethod
    def of(cls, board: Board) -> "DealSize":
        kind_of = legend_of(board).kind_of
        kinds = {face if kind_of is None else kind_of[face] for face in tile_labels(board)}
        return cls(*board.shape, len(kinds) or 1)


FIELDS = {  # the label of each, and its largest value
    "rows": (mark("Rows"), MAX_SIDE),
    "cols": (mark("Columns"), MAX_SIDE),
    "kinds": (mark("Kinds of tile"), MAX_KINDS),
}


def another_like(won: State) -> Game:
    """Begin the levels again, or deal one board anew on the same cells, under the same rules."""
    if won.is_campaign:
        return Game(rules=won.board.rules)
    if won.pack:
        return game_in(begin(levels=won.pack)[0])
    start = won.timeline.start()
    return Game(board=deal(*DealSize.of(start), rules=start.rules, mask=start))


class NewGameForm(RulesForm):
    """`game` is None after Cancel."""

    def __init__(self, root: tk.Tk, rules: Rules, size: DealSize) -> None:
        self._size = size
        self.game: Game | None = None
        super().__init__(root, tr("New game"), rules)

    def add_top(self, form: ttk.Frame) -> tk.Misc:
        self.campaign = tk.BooleanVar(self)
        tick = ttk.Checkbutton(form, text=tr("Play the campaign, with its own sizes"))
        tick.configure(variable=self.campaign, command=self._on_tick)
        tick.grid(columnspan=2, sticky="w", pady="2p")
        self.sizes = {name: self._add_size(form, name) for name in FIELDS}
        return self.sizes["rows"]

    def _add_size(self, form: ttk.Frame, name: str) -> ttk.Spinbox:
        label, most = FIELDS[name]
        spinbox = ttk.Spinbox(form, from_=1, to=most)
        spinbox.set(getattr(self._size, name))
        add_row(form, tr(label), spinbox)
        return spinbox

    def _on_tick(self) -> None:
        for spinbox in self.sizes.values():
            spinbox.state(["disabled" if self.campaign.get() else "!disabled"])

    def accept(self, rules: Rules) -> None:
        self.game = Game(rules=rules) if self.campaign.get() else Game(board=self._deal(rules))

    def _deal(self, rules: Rules) -> Board:
        rows, cols, kinds = map(self._number_in, FIELDS)
        if rows * cols % 2:
            raise ValueError(tr("Tiles come in pairs: make one side even."))
        return deal(rows, cols, kinds, rules=rules)

    def _number_in(self, name: str) -> int:
        label, most = FIELDS[name]
        text = self.sizes[name].get().strip()
        if text.isdecimal() and len(text) <= len(str(most)) and 1 <= int(text) <= most:
            return int(text)
        raise ValueError(
            tr("{field}: give a whole number from 1 to {most:,}.", field=tr(label), most=most)
        )
