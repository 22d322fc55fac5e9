"""The form that asks for a game's rules."""

import tkinter as tk
from tkinter import simpledialog, ttk
from typing import Any

from .._board.rules import Rules
from .errors import error_in_words
from .rule_words import VALUES, rule_in_words, value_in_words
from .words import tr

CHOICES = VALUES | {"max_turns": (0, 1, 2, 3, 4, None)}
TEXT_WIDTH = "300p"


class RulesForm(simpledialog.Dialog):
    """Making the form shows it, and returns once it is closed. `rules` is None after Cancel."""

    def __init__(self, root: tk.Tk, title: str, offered: Rules) -> None:
        self._offered = offered
        self._values: dict[str, dict[str, Any]] = {}  # by rule, and then by what its list shows
        self.rules: Rules | None = None
        super().__init__(root, title)

    def add_top(self, form: ttk.Frame) -> tk.Misc | None:
        """Add what stands above the rules. Return the field that should have the focus, if any."""
        why = tr(
            "A picture does not show its game's rules, and hints are right only under those. "
            "Look above all at how tiles move after a pair goes."
        )
        _add_text(form, why).grid(pady=(0, "6p"))
        return None

    def accept(self, rules: Rules) -> None:
        """Take the answer, or raise ValueError to keep the form open."""
        self.rules = rules

    def body(self, master: tk.Frame) -> tk.Misc:
        form = ttk.Frame(master, padding="8p")
        first_field = self.add_top(form)
        self.choices = {rule: self._add_rule(form, rule) for rule in CHOICES}
        self.choices["gravity"].configure(state="normal")
        advice = tr("Gravity can also be typed: a map such as DU, or passes such as up+left.")
        _add_text(form, advice)
        self.problem = _add_text(form, "")
        self.problem.configure(foreground="#a00000")

        form.pack()
        self.configure(background=ttk.Style(self).lookup("TFrame", "background"))
        return first_field or self.choices["gravity"]

    def _add_rule(self, form: ttk.Frame, rule: str) -> ttk.Combobox:
        """Add a list of the rule's usual values, and of the one that it has now."""
        now = getattr(self._offered, rule)
        self._values[rule] = {value_in_words(rule, value): value for value in (*CHOICES[rule], now)}
        box = ttk.Combobox(form, state="readonly", width=26, values=list(self._values[rule]))
        box.set(value_in_words(rule, now))
        add_row(form, rule_in_words(rule), box)
        return box

    def buttonbox(self) -> None:
        row = ttk.Frame(self, padding="8p 0 8p 8p")
        ok = ttk.Button(row, text=tr("OK"), command=self.ok)
        cancel = ttk.Button(row, text=tr("Cancel"), command=self.cancel)
        for button in (ok, cancel):
            button.pack(side="left", padx="3p")
        self.bind("<Return>", lambda event: (cancel if event.widget is cancel else ok).invoke())
        self.bind("<Escape>", self.cancel)
        row.pack()

    def validate(self) -> bool:
        try:
            self.accept(Rules(**{rule: self._value_of(rule) for rule in CHOICES}))
        except ValueError as error:
            self.problem.configure(text=error_in_words(error))
            return False
        return True

    def _value_of(self, rule: str) -> Any:
        text = self.choices[rule].get().strip()
        return self._values[rule].get(text, text)


def add_row(form: ttk.Frame, label: str, entry: ttk.Entry) -> None:
    _, row = form.grid_size()
    ttk.Label(form, text=label).grid(row=row, sticky="w", padx=(0, "8p"))
    entry.grid(row=row, column=1, sticky="ew", pady="2p")


def _add_text(form: ttk.Frame, text: str) -> ttk.Label:
    label = ttk.Label(form, text=text, wraplength=TEXT_WIDTH)
    label.grid(columnspan=2, sticky="w")
    return label
