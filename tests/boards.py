"""Seeded grids and rules for tests."""

import numpy as np

import llk

import oracle


def scattered(rng, rows, cols, *, fill=1.0, per_kind=4, walls=0.0):
    """A list of rows. `fill` is the share of the cells without walls that get tiles."""
    wall_count = round(rows * cols * walls)
    pairs = int((rows * cols - wall_count) * fill) // 2
    cells = [tile // per_kind % 254 + 1 for tile in range(2 * pairs)] + [-1] * wall_count
    cells += [0] * (rows * cols - len(cells))
    rng.shuffle(cells)
    return [cells[row * cols : (row + 1) * cols] for row in range(rows)]


def any_rules(rng, **fixed):
    rules = {
        "max_turns": rng.choice([0, 1, 2, 2, 2, 3, 4, None]),
        "outside": rng.random() < 0.5,
        "gravity": rng.choice(oracle.GRAVITIES) if rng.random() < 0.5 else "none",
        "middle": rng.choice(["first", "second"]),
    }
    return llk.Rules(**rules | fixed)


def any_gravity(rng, rows, cols):
    """One to three passes, each a name or a map that fits the shape."""

    def one_pass():
        if rng.random() < 0.3:
            return rng.choice(oracle.GRAVITIES)
        height, width = (
            rng.choice([n for n in range(1, side + 1) if side % n == 0]) for side in (rows, cols)
        )
        letters = rng.choices("LRUD.", k=rng.randint(1, 3))
        return "/".join("".join(rng.choices(letters, k=width)) for _ in range(height))

    return "+".join(one_pass() for _ in range(rng.choice([1, 1, 2, 3])))


def grid_of(board):
    return board.to_array().tolist()


def as_pairs(moves):
    return [tuple(sorted(map(tuple, move))) for move in moves.tolist()]


def hopeless_board():
    """Sixty tiles can go, in too many orders to try, and a square of four in a pit never can."""
    grid = np.pad([[40, 41], [41, 40]], ((4, 0), (1, 17)), constant_values=-1)
    grid[:3] = np.repeat(np.arange(30) % 3 + 1, 2).reshape(3, 20)
    return llk.Board(grid, llk.Rules(gravity="left"))


def along_one_axis(rng, rows, cols):
    """Rules with a name or a map that moves tiles along the rows alone, or the columns alone."""
    if rng.random() < 0.5:
        gravity = rng.choice(
            [name for name in oracle.GRAVITIES if name not in ("none", "in", "out")]
        )
    else:
        letters = rng.choice(["LR.", "UD.", "LLLR", "DDDU"])
        cells = [letters[0], *rng.choices(letters, k=rows * cols - 1)]
        gravity = "/".join("".join(cells[row * cols : (row + 1) * cols]) for row in range(rows))
    return any_rules(rng, gravity=gravity, max_turns=rng.choice([0, 1, 2, 2, 2, 2]))
