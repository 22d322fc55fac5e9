"""What is known to hold under a set of rules. `_grid/grid.pxd` says what each trait means.

Every fast path and search names the traits that it needs. A rule that is not known here turns them
all off, so forgetting a new one costs speed, but never makes a false verdict.
"""

import dataclasses
import functools
import math
from typing import NamedTuple

from .._grid.gravity_maps import PullTable, moving_passes, pulls_of
from .._grid.grid import Trait
from .rules import Rules

# `outside` and `middle` keep every trait: they only fill the ring, and split a name's map.
KNOWN_RULES = {"max_turns", "outside", "gravity", "middle"}


def traits_of(rules: Rules) -> set[Trait]:
    for field in dataclasses.fields(rules):
        if field.name not in KNOWN_RULES and getattr(rules, field.name) != field.default:
            return set()
    turns = math.inf if rules.max_turns is None else rules.max_turns
    passes = len(moving_passes(rules.gravity))
    holds = {
        Trait.ONLY_CELLS_MATTER: True,
        Trait.WALLS_SEAL: True,
        Trait.NOTHING_FALLS: passes == 0,
        Trait.STACKS_ARE_KEPT: passes <= 1,
        Trait.TWO_TURNS_LINK: turns >= 2,
        Trait.TWO_TURNS_AT_MOST: turns <= 2,
    }
    return {trait for trait in holds if holds[trait]}


class GridRules(NamedTuple):
    """What a grid needs of the rules, beyond their plain fields."""

    traits: int
    pulls: tuple[PullTable, ...]


@functools.lru_cache(32)
def grid_rules(rules: Rules, shape: tuple[int, int]) -> GridRules:
    return GridRules(sum(traits_of(rules)), pulls_of(rules.gravity, rules.middle, shape))
