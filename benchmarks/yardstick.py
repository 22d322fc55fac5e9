"""Compiles yardstick.c, the textbook engine that llk is measured against, and calls it."""

import ctypes
import functools
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np

SOURCE = Path(__file__).with_name("yardstick.c")
# It has only pair tests one at a time; this spares it a call from Python for each.
COUNT_LINKED = """
int count_linked(const uint8_t *g, int n, int h, int w, const int *p, int pairs) {
    int count = 0;
    for (; pairs--; p += 4) count += linked(g, h, w, p[0] + 1, p[1] + 1, p[2] + 1, p[3] + 1);
    return count;
}
"""


@functools.cache
def _engine():
    with tempfile.TemporaryDirectory() as folder:
        library = os.path.join(folder, "yardstick.so")
        command = [os.environ.get("CC", "cc"), "-O3", "-shared", "-fPIC", "-xc", "-", "-o", library]
        source = SOURCE.read_text() + COUNT_LINKED
        subprocess.run([*command, "-fno-semantic-interposition"], input=source.encode(), check=True)
        return ctypes.CDLL(library)


def stack(boards):
    """The boards' padded cells, end to end, as the functions below take them."""
    _engine()  # so that compiling is never timed
    return np.array([board.cells for board in boards])


def _pointer(array):
    return ctypes.c_void_p(array.ctypes.data)


def count_linked(grids, pairs):
    return _engine().count_linked(_pointer(grids), *grids.shape, _pointer(pairs), len(pairs))


def count_alive(grids):
    return _engine().count_alive(_pointer(grids), *grids.shape)


def play_out(grids):
    """Plays on the grids themselves, and returns how many moves it made."""
    return _engine().play_out(_pointer(grids), *grids.shape)


def greedy_moves(grid):
    """Plays on one padded grid, and yields each move as its two offsets."""
    pair, arguments = (ctypes.c_int * 2)(), (_pointer(grid), *grid.shape)
    while _engine().first_move(*arguments, pair):
        yield tuple(pair)
        grid.put(pair, 0)
