"""Masks for large deals."""

import functools

import numpy as np


@functools.cache
def walled(side, walls, fill=1.0):
    """A mask in which no cell is walled in on all four sides, which no deal could clear."""
    rng = np.random.default_rng(0)
    is_wall = rng.random((side, side)) < walls
    near = np.pad(is_wall, 1, constant_values=True)
    is_wall |= near[:-2, 1:-1] & near[2:, 1:-1] & near[1:-1, :-2] & near[1:-1, 2:]
    mask = np.where(is_wall, -1, rng.random((side, side)) < fill)
    mask.flat[mask.argmax()] -= (mask > 0).sum() % 2
    return mask
