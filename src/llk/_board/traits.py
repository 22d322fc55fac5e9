"""What is known to hold under a set of rules. `_grid/grid.pxd` says what each trait means.

Every fast path and search names the traits that it needs. A trait holds only if each field of
`Rules` is known to keep it. So a new rule turns them all off until it is given a line here, and
forgetting one costs speed, but never makes a false verdict.
"""

import dataclasses
import functools
from collections.abc import Callable
from typing import Any, NamedTuple

from .._grid.gravity_maps import PullTable, moving_passes, pulls_of
from .._grid.grid import Trait
from .rules import Rules

ABOUT_WALLS_AND_CELLS = {Trait.ONLY_CELLS_MATTER, Trait.WALLS_SEAL}
ABOUT_FALLING = {Trait.NOTHING_FALLS, Trait.STACKS_ARE_KEPT}
ABOUT_TURNS = {Trait.TWO_TURNS_LINK, Trait.TWO_TURNS_AT_MOST}


def _kept_by_turns(max_turns: int | None) -> set[Trait]:
    kept = ABOUT_WALLS_AND_CELLS | ABOUT_FALLING
    if max_turns is None or max_turns >= 2:
        kept.add(Trait.TWO_TURNS_LINK)
    if max_turns is not None and max_turns <= 2:
        kept.add(Trait.TWO_TURNS_AT_MOST)
    return kept


def _kept_by_gravity(gravity: str) -> set[Trait]:
    kept, passes = ABOUT_WALLS_AND_CELLS | ABOUT_TURNS, len(moving_passes(gravity))
    if passes == 0:
        kept.add(Trait.NOTHING_FALLS)
    if passes <= 1:
        kept.add(Trait.STACKS_ARE_KEPT)
    return kept


def _kept_by_layout(_: object) -> set[Trait]:
    """These rules only say what the ring's cells hold, and where a name's map is split."""
    return ABOUT_WALLS_AND_CELLS | ABOUT_FALLING | ABOUT_TURNS


KEPT_BY: dict[str, Callable[[Any], set[Trait]]] = {
    "max_turns": _kept_by_turns,
    "outside": _kept_by_layout,
    "gravity": _kept_by_gravity,
    "middle": _kept_by_layout,
}


def traits_of(rules: Rules) -> set[Trait]:
    traits = set(Trait.__members__.values())
    for field in dataclasses.fields(rules):
        value = getattr(rules, field.name)
        if field.name in KEPT_BY:
            traits &= KEPT_BY[field.name](value)
        elif value != field.default:
            traits.clear()
    return traits


class GridRules(NamedTuple):
    """What a grid needs of the rules, beyond their plain fields."""

    traits: int
    pulls: tuple[PullTable, ...]


@functools.lru_cache(32)
def grid_rules(rules: Rules, shape: tuple[int, int]) -> GridRules:
    return GridRules(sum(traits_of(rules)), pulls_of(rules.gravity, rules.middle, shape))
