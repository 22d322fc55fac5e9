"""The rules that proofs are sound for. Any other rule is refused, so a new one starts refused."""

from dataclasses import fields

from ..._board.rules import STANDARD, Rules

# The relaxed game follows these, whatever their values.
FOLLOWED = {"max_turns", "outside"}
# These change nothing while every other rule is standard.
HARMLESS = {"middle"}


def check_rules(rules: Rules) -> None:
    """A proof needs tiles that never move, and routes that only tiles and walls can block."""
    for name in (field.name for field in fields(rules)):
        value, standard = getattr(rules, name), getattr(STANDARD, name, None)
        if name not in FOLLOWED | HARMLESS and value != standard:
            raise ValueError(f"proofs are for boards without {name}, not {value!r:.60}")
