"""Small boards, and ways to write them down."""

import io

import numpy as np

GRID = [[1, 2, 0, 12], [3, -1, 2, 3], [12, 0, 0, 1]]
LETTERS = [["A", "b", ".", "a"], ["a", "#", "b", "A"]]
WORDS = [["cat", "dog"], ["dog", "cat"]]


def lines(separator, end="\n", grid=GRID, start=""):
    """In `start` and `end`, @ stands for the row's number from 0, and ^ from 1."""
    return "".join(
        (start + separator.join(map(str, row)) + end).replace("@", str(n)).replace("^", str(n + 1))
        for n, row in enumerate(grid)
    )


def indexed(header, separator=",", start=0):
    return header + "\n" + lines(separator, grid=[[i, *row] for i, row in enumerate(GRID, start)])


def npy(array, **options):
    file = io.BytesIO()
    np.save(file, array, **options)
    return file.getvalue()
