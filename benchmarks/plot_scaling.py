"""Draws docs/scaling.png: time against cells, on log-log axes."""

import timeit
from functools import partial
from pathlib import Path

from matplotlib.figure import Figure

import llk

import yardstick
from deals import SEED

SIDES = [32, 64, 128, 256, 512, 1024, 2048, 4096]
LARGEST_FOR_YARDSTICK = 128


def seconds(work):
    return min(timeit.repeat(work, number=1, repeat=3))


def main():
    boards = [llk.deal(side, side, 64, seed=SEED, solvable=False) for side in SIDES]
    small = boards[: SIDES.index(LARGEST_FOR_YARDSTICK) + 1]
    works = {
        "C yardstick, greedy play": [
            lambda board=board: yardstick.play_out(yardstick.stack([board])) for board in small
        ],
        "llk.deal, solvable": [partial(llk.deal, side, side, 64, seed=SEED) for side in SIDES],
        "llk.solve": [partial(llk.solve, board) for board in boards],
    }
    figure = Figure(figsize=(7, 4.2), dpi=110, layout="constrained")
    axes = figure.subplots()
    for (label, series), marker in zip(works.items(), "s^o", strict=True):
        cells = [side * side for side in SIDES[: len(series)]]
        axes.loglog(cells, [seconds(work) for work in series], marker=marker, label=label)
    axes.set(xlabel="cells", ylabel="seconds", title="Square boards, 64 kinds")
    axes.grid(alpha=0.3)
    axes.legend(loc="lower right")
    figure.savefig(Path(__file__).parents[1] / "docs" / "scaling.png")


if __name__ == "__main__":
    main()
