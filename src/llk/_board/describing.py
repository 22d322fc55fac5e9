"""A board's game in a few words, for captions and for what commands print."""

from .._support.text import printable
from .legend import Groups
from .rules import STANDARD, Rules

LONGEST_GRAVITY = 200  # characters that are shown


def unusual_rules(rules: Rules, groups: Groups = ()) -> str:
    """Name each rule that is not standard, in the words of its flag. It may be empty."""
    parts = []
    if rules.max_turns != STANDARD.max_turns:
        parts.append(f"max turns {'unlimited' if rules.max_turns is None else rules.max_turns}")
    if not rules.outside:
        parts.append("no outside")
    if rules.gravity != STANDARD.gravity:
        parts.append(f"gravity {_shortened(rules.gravity)}")
    if rules.middle != STANDARD.middle:
        parts.append(f"middle {rules.middle}")
    parts += [f"group ({', '.join(map(printable, group))})" for group in groups]
    return ", ".join(parts)


def _shortened(gravity: str) -> str:
    more = len(gravity) - LONGEST_GRAVITY
    return gravity if more <= 0 else f"{gravity[:LONGEST_GRAVITY]} and {more:,} more characters"
