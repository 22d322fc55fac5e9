"""Checks that the labels which a caller names are short enough, and mean what they seem to."""

from collections.abc import Iterable

from .._support.errors import BoardError
from .legend import Label

LONGEST_LABEL = 256  # characters, or digits
_TOO_MANY_DIGITS = 10**LONGEST_LABEL


def check_lengths(labels: Iterable[Label]) -> None:
    """Text and arrays give every cell the room of the longest label, so its length is limited."""
    for label in labels:
        if isinstance(label, str) and len(label) > LONGEST_LABEL:
            raise BoardError(
                f"the label {label[:20]!r}... is longer than "
                f"the limit of {LONGEST_LABEL} characters"
            )
        if isinstance(label, int) and abs(label) >= _TOO_MANY_DIGITS:
            raise BoardError(f"a label is longer than the limit of {LONGEST_LABEL} digits")


def check_types(argument: str, named: Iterable[Label], tiles: Iterable[Label]) -> None:
    """Refuse "1" where the board has 1, and the reverse. The argument would have no effect.

    A label that is merely absent is fine, because its tiles may have been played.
    """
    on_board = set(tiles)
    by_number = {_number_in(label): label for label in on_board}
    for label in named:
        number = _number_in(label)
        if label in on_board or number is None or number not in by_number:
            continue
        if isinstance(label, str) != isinstance(by_number[number], str):
            raise BoardError(
                f"{argument} names {label!r}, but the board has {by_number[number]!r}: "
                "a string and a number are different labels"
            )


def _number_in(label: Label) -> int | float | None:
    """The number that a label is or spells, if any."""
    if not isinstance(label, str):
        return label
    for parse in (int, float):
        try:
            return parse(label)
        except ValueError:
            continue
    return None
