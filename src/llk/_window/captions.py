"""Word labels, cut to fit a tile."""

from collections import Counter
from collections.abc import Callable

from wcwidth import wrap

from .._board.legend import Label
from .._support.text import printable

WIDTH = 8  # in columns, of which a Chinese character takes two


def captions(labels: dict[int, Label], can_write: Callable[[str], bool]) -> dict[int, str]:
    """If any label is a word, give each face a caption of its own, of at most two lines."""
    if not any(isinstance(label, str) for label in labels.values()):
        return {}
    lines = {face: _lines(label) for face, label in labels.items()}
    counts = Counter(lines.values())
    return {
        face: "\n".join(text if counts[text] == 1 else (text[0], f"…{face}"))
        for face, text in lines.items()
        if all(map(can_write, "".join(text)))
    }


def _lines(label: Label) -> tuple[str, ...]:
    lines = wrap(printable(label).replace("_", "_ "), WIDTH) or ["␣"]
    first, *rest = (line.replace("_ ", "_") for line in lines)
    return (first, *rest) if len(rest) < 2 else (first, f"{rest[0][:-1]}…")
