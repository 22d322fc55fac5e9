"""Masks for large deals."""

import functools

import numpy as np

from llk._cli.shapes import random_walls


@functools.cache
def walled(side, walls, fill=1.0):
    """A mask in which no cell is walled in on all four sides, which no deal could clear."""
    mask = random_walls((side, side), walls, 0)
    mask[(mask > 0) & (np.random.default_rng(1).random(mask.shape) >= fill)] = 0
    mask.flat[mask.argmax()] -= np.count_nonzero(mask > 0) % 2
    return mask
