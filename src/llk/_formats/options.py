"""What a caller may say about a board file, and how a refusal asks for it."""

import shlex
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from .._board.rules import Rules
from .._support.arguments import integer
from .._support.errors import BoardError
from .cells import Marks

Note = Callable[[str], object]  # tells the user what was skipped
NO_BOARD = "there is no board in it"


@dataclass(frozen=True)
class ReadOptions:
    """The arguments of `load`. `rules` holds the fields that replace the file's."""

    marks: Marks = field(default_factory=Marks)
    rules: Mapping[str, Any] = field(default_factory=dict)
    encoding: str | None = None
    separator: str | None = None
    skiprows: int = 0
    border: int = 0
    is_mask: bool = False  # so that false is surely a hole

    def __post_init__(self) -> None:
        for name in ("skiprows", "border"):
            object.__setattr__(self, name, integer(name, getattr(self, name), least=0))
        if self.separator is not None:
            checked_separator(self.separator)
        if self.marks.empty in (self.marks.walls or ()):
            raise BoardError(f"{self.marks.empty!r} cannot mean both empty and wall")

    @property
    def relabels(self) -> bool:
        """Whether the caller has said anything about the cells."""
        return self.marks.empty is not None or self.marks.walls is not None or self.border > 0

    def replacing(self, rules: Rules) -> Rules:
        """Return the file's rules, with the fields that the caller has given."""
        return replace(rules, **self.rules) if self.rules else rules


def checked_separator(separator: str) -> str:
    if not isinstance(separator, str):
        raise TypeError(f"separator must be a string or None, not {separator!r:.60}")
    if set(separator) & set('"\r\n'):
        raise ValueError(f"a separator cannot hold a quote or a line end, as {separator!r} does")
    return separator


def argument(name: str, value: str | int) -> str:
    """Spell an argument for Python and for the command line, as in "border=1 (--border=1)"."""
    for_shell = shlex.quote(str(value).replace("\t", r"\t"))
    return f"{name}={value!r} (--{name}={for_shell})"


def quoted(text: str) -> str:
    """Show the start of some text of the user's in a message."""
    return f"{text.strip()[:60]!r}"


def line_at(text: str, place: int) -> int:
    return text.count("\n", 0, place) + 1


def how_to_drop(line: int, *, is_above: bool) -> str:
    return f"pass {argument('skiprows', line)}" if is_above else "delete it"
