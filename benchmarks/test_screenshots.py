"""Reading a 9x16 board on a 1920x1080 screen with a photo behind it."""

import random

import pytest

import llk

from synthetic import Look, deal, pattern

LOOK = Look(background="photo", pitch=(72.5, 90.3), corner=(380, 140), size=(1920, 1080))


@pytest.mark.parametrize("given", ["nothing", "box and shape", "like"])
def test_screenshot(measure, given):
    grid = deal(random.Random(1), 9, 16, 36)
    image, arguments = LOOK.screen(grid), {}
    if given == "box and shape":
        arguments = {"box": LOOK.box(grid.shape), "shape": grid.shape}
    elif given == "like":
        arguments = {"like": llk.read_screenshot(image)}
        grid[grid <= 3] = 0
        image = LOOK.screen(grid)
    seen = measure(
        "a screenshot", f"given {given}", lambda _: llk.read_screenshot(image, **arguments)
    )
    assert pattern(seen.board.to_array()) == pattern(grid)
