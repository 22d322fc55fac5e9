"""Whether what was found is one board.

A deal scatters each kind over the whole board. Menus, text and patterns repeat too, but not at
random. Two players' boards each have even counts, which the parts of one board seldom have.
"""

import numpy as np
from scipy import ndimage  # type: ignore[import-untyped]

from . import thresholds as tuned
from .grid import EMPTY, Indices, Mask, PixelBox, PixelGrid


def is_dealt(labels: Indices, doubtful: Mask, framed: bool) -> bool:
    """A deal has several clear kinds, scattered over a grid of labels."""
    tiles = labels[labels > EMPTY]
    if len(tiles) < tuned.LEAST_TILES:
        return False
    counts = np.bincount(tiles)
    lone, paired = int((counts == 1).sum()), int((counts > 1).sum())
    if not (framed and lone <= min(tuned.MOST_LONE_FACES, paired)):
        lone = 0  # these are no flowers, which would be clear although in doubt
    doubted = len(np.unique(labels[doubtful])) - lone
    if doubted > tuned.FORGIVEN_KINDS + tuned.MOST_DOUBTED_KINDS * (tiles.max() - lone):
        return False
    cells = np.argwhere(labels > EMPTY)
    first, second = np.nonzero(np.triu(tiles[:, None] == tiles, 1))
    steps = cells[second] - cells[first]
    commonest = np.unique(steps, axis=0, return_counts=True)[1].max(initial=0)
    scattered = steps.all(1).sum() > tuned.LEAST_DIAGONAL * len(steps)
    return bool(scattered and commonest < tuned.MOST_IN_STEP * len(tiles))


def other_side(labels: Indices, grid: PixelGrid, size: tuple[int, int]) -> PixelBox | None:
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
        if block.sum() >= tuned.LEAST_TILES and len(np.unique(labels[block])) >= tuned.LEAST_KINDS
    ]


def _stands_alone(labels: Indices, block: Mask) -> bool:
    # In a part of one board, each kind but the last is even by a toss of a coin.
    kinds = len(np.unique(labels[labels > EMPTY]))
    return 0.5 ** (kinds - 1) < tuned.EVEN_BY_CHANCE and not (np.bincount(labels[block]) % 2).any()


def _beyond(ours: PixelBox, theirs: PixelBox, size: tuple[int, int]) -> PixelBox | None:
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
