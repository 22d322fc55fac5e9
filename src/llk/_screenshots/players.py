"""Two players' boards in one picture, told from one board that has a gap in it.

A deal scatters each kind over the whole board. So the parts of one board share their kinds, and
the counts in one part are seldom all even.
"""

import math

import numpy as np
from scipy import ndimage  # type: ignore[import-untyped]

from .grid import EMPTY, Box, Floats, Grid, Indices, Mask
from .thresholds import EVEN_BY_CHANCE, LEAST_KINDS, LEAST_TILES, SHARED_TILES


def other_side(labels: Indices, grid: Grid, size: tuple[int, int]) -> Box | None:
    """Returns the side of the picture that holds a second board, if the labels show two.

    The left or upper board comes first, unless the other has over twice as many tiles.
    """
    for gap in (0, 1):
        blocks = _blocks(labels, gap)
        most = max((block.sum() for block in blocks), default=0)
        boards = [block for block in blocks if 2 * block.sum() >= most]
        boards = [block for block in boards if len(blocks) > 1 and _stands_alone(labels, block)]
        if boards:
            ours = min(boards, key=lambda block: np.argwhere(block).mean(0).sum())
            theirs = max((block for block in blocks if block is not ours), key=np.count_nonzero)
            return _beyond(grid.around(ours).box, grid.around(theirs).box, size)
    return None


def _blocks(labels: Indices, gap: int) -> list[Mask]:
    """Returns the blocks of tiles that could be boards. So many empty cells do not part a block."""
    tiles = labels > EMPTY
    widened = ndimage.binary_dilation(tiles, np.ones((gap + 1, gap + 1)))
    numbers, count = ndimage.label(widened, np.ones((3, 3)))
    blocks = (tiles & (numbers == number) for number in range(1, count + 1))
    return [
        block
        for block in blocks
        if block.sum() >= LEAST_TILES and len(np.unique(labels[block])) >= LEAST_KINDS
    ]


def _stands_alone(labels: Indices, block: Mask) -> bool:
    # Boards that are out of step with each other seem to have no kind in common.
    if np.isin(labels[block], labels[~block]).mean() < SHARED_TILES:
        return True
    if (np.bincount(labels[block]) % 2).any():
        return False
    counts = np.bincount(labels[labels > EMPTY])
    return _chance_of_even_counts(counts, int(block.sum())) < EVEN_BY_CHANCE


def _chance_of_even_counts(counts: Indices, drawn: int) -> float:
    """So many tiles are drawn at random from kinds with these counts."""
    share = drawn / counts.sum()

    def binomial(count: int) -> Floats:
        taken = np.arange(count + 1)
        ways = np.array([math.log(math.comb(count, some)) for some in range(count + 1)])
        return np.asarray(np.exp(ways + taken * np.log(share) + taken[::-1] * np.log(1 - share)))

    all_even = np.ones(1)
    for count in counts.tolist():
        all_even = np.convolve(all_even, binomial(count) * (np.arange(count + 1) % 2 == 0))
    return float(all_even[drawn] / binomial(int(counts.sum()))[drawn])


def _beyond(ours: Box, theirs: Box, size: tuple[int, int]) -> Box | None:
    """Returns their side of the line that runs midway between two boards, if any line does."""
    width, height = size
    sides = [
        (theirs[0] - ours[2], ((ours[2] + theirs[0]) / 2, 0, width, height)),
        (theirs[1] - ours[3], (0, (ours[3] + theirs[1]) / 2, width, height)),
        (ours[0] - theirs[2], (0, 0, (theirs[2] + ours[0]) / 2, height)),
        (ours[1] - theirs[3], (0, 0, width, (theirs[3] + ours[1]) / 2)),
    ]
    gap, side = max(sides)
    return side if gap > 0 else None
