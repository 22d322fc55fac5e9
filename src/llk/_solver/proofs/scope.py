"""The boards that proofs are sound for. Any other rule is refused, so a new one starts refused."""

from dataclasses import fields

import numpy as np

from ..._board.board import Board
from ..._board.rules import STANDARD
from ..._grid.gravity_maps import Letters, maps_of
from ..._support.errors import BoardError

FOLLOWED = {"max_turns", "outside", "gravity", "middle"}
MAX_ALONG, MAX_ACROSS = 20, 64  # cells, under gravity
SIDEWAYS, UPRIGHT = set("LR."), set("UD.")


def checked_gravity(board: Board) -> Letters | None:
    """Return each cell's letter, or None if nothing falls. Refuse a board that has no proofs."""
    rules = board.rules
    for name in (field.name for field in fields(rules)):
        value = getattr(rules, name)
        if name not in FOLLOWED and value != getattr(STANDARD, name, None):
            raise BoardError(f"proofs are for boards without {name}, not {value!r:.60}")
    maps = [one for one in maps_of(rules.gravity, rules.middle, board.shape) if (one != ".").any()]
    if not maps:
        return None
    used = set(maps[0].flat)
    if len(maps) > 1 or not (used <= SIDEWAYS or used <= UPRIGHT):
        raise BoardError(
            f"proofs are for gravity of one pass along one axis, not {rules.gravity!r:.60}"
        )
    if rules.max_turns is None or rules.max_turns > 2:
        raise BoardError("proofs under gravity are for routes of at most two turns")
    across, along = board.shape if used <= SIDEWAYS else board.shape[::-1]
    if along > MAX_ALONG or across > MAX_ACROSS:
        raise BoardError(
            f"proofs under gravity are for boards of up to {MAX_ALONG} cells along its pull and "
            f"{MAX_ACROSS} across it, not {along:,} and {across:,}"
        )
    return np.tile(maps[0], np.array(board.shape) // maps[0].shape)
