"""A level designer's loop: deal a shaped level, check it, draw it.

Writes heart.txt and heart.svg in the current folder.
"""

from pathlib import Path

import llk

SHAPE = """
..xxx...xxx..
.xxxxx.xxxxx.
xxxxxxxxxxxxx
xxxxx###xxxxx
.xxxxxxxxxxx.
..xxxxxxxxx..
....xxxxx....
.....xxx.....
......x......
"""
MASK = [[{"x": 1, ".": 0, "#": -1}[mark] for mark in line] for line in SHAPE.split()]


def traps(board: llk.Board) -> int:
    """How many opening moves lose the level."""
    openings = [llk.replay(board, [move]) for move in board.moves()]
    return sum(solution.status == "unsolvable" for solution in llk.solve_many(openings))


def main() -> None:
    rows, cols, rules = len(MASK), len(MASK[0]), llk.Rules(outside=False)
    deals = [llk.deal(rows, cols, 17, seed=seed, rules=rules, mask=MASK) for seed in range(200)]
    level = max(deals, key=traps)
    print(level)
    print(f"{llk.solve(level).status}; {traps(level)} of {len(level.moves())} openings lose")
    llk.save(level, "heart.txt")
    Path("heart.svg").write_text(level._repr_svg_(), encoding="utf-8")
    print("play it with: llk play heart.txt --no-outside")


if __name__ == "__main__":
    main()
