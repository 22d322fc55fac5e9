"""The rules that a board is played under."""

from dataclasses import dataclass

import numpy as np

from .._grid.gravity_maps import moving_passes
from .._support.arguments import integer

MIDDLES = ("first", "second")


@dataclass(frozen=True)
class Rules:
    """How routes may run, and how tiles settle after a move.

    `max_turns` is 0 or more, or None for no limit. With `outside`, a route may use a one-cell
    ring around the board. `gravity` is passes joined by "+", each a name from `GRAVITIES` or a
    map such as "DU". Where a name splits an odd side, `middle` says which half gets the middle
    row or column.
    """

    max_turns: int | None = 2
    outside: bool = True
    gravity: str = "none"
    middle: str = "second"

    def __post_init__(self) -> None:
        if self.max_turns is not None:
            object.__setattr__(self, "max_turns", integer("max_turns", self.max_turns, least=0))
        if not isinstance(self.outside, int | np.bool_) or self.outside not in (False, True):
            raise TypeError(f"outside must be True or False, not {self.outside!r:.60}")
        object.__setattr__(self, "outside", bool(self.outside))
        if not isinstance(self.gravity, str):
            raise ValueError(f"gravity must be a string, not {self.gravity!r:.60}")
        object.__setattr__(self, "gravity", str(self.gravity))
        moving_passes(self.gravity)  # for the error that says where a bad string goes wrong
        if not isinstance(self.middle, str) or self.middle not in MIDDLES:
            raise ValueError(f"middle must be one of {', '.join(MIDDLES)}; not {self.middle!r:.60}")
        object.__setattr__(self, "middle", str(self.middle))

    def __reduce__(self) -> tuple[type, tuple[int | None, bool, str, str]]:
        # Through the constructor, so that unpickling validates too.
        return type(self), (self.max_turns, self.outside, self.gravity, self.middle)


STANDARD = Rules()


def rules_or_standard(rules: Rules | None) -> Rules:
    if rules is None:
        return STANDARD
    if not isinstance(rules, Rules):
        raise TypeError(f"rules must be an llk.Rules or None, not {rules!r:.60}")
    return rules
