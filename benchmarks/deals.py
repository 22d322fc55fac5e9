"""Seeds, uniform deals and masks for the benchmarks."""

import functools
import os

import numpy as np

import llk
from llk._cli.shapes import random_walls

# The manual's figures come from the default. To keep them honest, tune on another.
SEED = int(os.environ.get("BENCH_SEED", 40_000_000))


def seeds(count):
    return range(SEED, SEED + count)


@functools.cache
def uniform(rows, cols, kinds, count, rules=None):
    return [llk.deal(rows, cols, kinds, seed=s, solvable=False, rules=rules) for s in seeds(count)]


@functools.cache
def walled(side, walls, fill=1.0):
    """A mask in which no cell is walled in on all four sides, which no deal could clear."""
    mask = random_walls((side, side), walls, SEED)
    mask[(mask > 0) & (np.random.default_rng(1).random(mask.shape) >= fill)] = 0
    mask.flat[mask.argmax()] -= np.count_nonzero(mask > 0) % 2
    return mask
