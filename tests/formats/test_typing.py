"""Random boards, typed in random ways, load as themselves or are refused with a line."""

import io
import json
import re

import numpy as np

import llk
from llk._formats.numbered import read_numbered
from llk._formats.separators import lines_of

from boards import grid_of

ALPHABETS = [
    range(1, 8), range(1, 60), "ABCDEFGHJKLMNP", "abcdefgh", "梅兰竹菊春夏秋冬", "🐭🐮🐯🐰🐲",
    "<>^v", ["plum", "iris", "fig", "yam", "melon", "kiwi"], ["Reh", "Möwe", "Igel", "Käfer"],
    ["b1", "b2", "b3", "c1", "c2"], ["1饼", "2饼", "3索", "东"],
]  # fmt: skip
ABOVE = [
    "Stage 4\n", "Round 12 (hard)\n\n", "# made by a bot\n", "// today's\n// second try\n",
    "2031/01/02\n", "*** Puzzle ***\n", "author: Kim\n\n", "{rows} {cols}\n", "{rows}x{cols}\n",
    "Here is the board:\n" + "-" * 30 + "\n", "第十关 困难\n", "```\n",
]  # fmt: skip
BELOW = ["", "", "\n", "\n\n", "\n\nThanks for any help!\n", "\n# end of the board\n"]


def parted(separator, start="", end="", cell="{}"):
    return lambda grid: "\n".join(
        start.format(n) + separator.join(map(cell.format, row)) + end for n, row in enumerate(grid)
    )


def with_axes(grid):
    return parted(",")([["", *range(len(grid[0]))], *([n, *row] for n, row in enumerate(grid))])


def flat_list(grid):
    return "level = [\n" + parted(", ", "  ", ",", "{!r}")(grid) + "\n]"


LAYOUTS = [
    *map(parted, [" ", "  ", "\t", ",", ", ", ";", "，", "|"]), parted(" ", cell="{:>5}"),
    parted(",", cell='"{}"'), parted(",", end=","), parted(" | ", "| ", " |"),
    parted(", ", "(", ")", "{!r}"),
    parted(" ", cell="\x1b[1m{}\x1b[0m"), with_axes, repr, json.dumps,
    lambda grid: str(np.array(grid)), flat_list,
]  # fmt: skip


def random_grid(rng, alphabet):
    """One board in four has a misread tile, in its first or last row."""
    rows, cols = rng.randint(3, 7), rng.choice([2, 4, 6, 10])
    marks = [0, 0, -1] if isinstance(alphabet, range) else "..#"
    holes = rng.choice([0, 2])
    cells = rng.choices(alphabet, k=(rows * cols - holes) // 2) * 2 + rng.choices(marks, k=holes)
    rng.shuffle(cells)
    grid = [cells[row * cols :][:cols] for row in range(rows)]
    if rng.random() < 0.25:
        rng.choice([grid[0], grid[-1]])[rng.randrange(cols)] = rng.choice(alphabet)
    return grid


def typed(rng, grid, alphabet):
    layout = rng.choice(LAYOUTS + [parted("")] * 3 if isinstance(alphabet, str) else LAYOUTS)
    above = rng.choice(ABOVE).format(rows=len(grid), cols=len(grid[0])) * rng.randint(0, 1)
    text = (above + layout(grid) + rng.choice(BELOW)).replace("\n", rng.choice(["\n", "\r\n"]))
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16"]))


def test_the_board_or_a_refusal_with_its_line(rng):
    files, refused = 1500, 0
    for _ in range(files):
        grid = random_grid(rng, alphabet := rng.choice(ALPHABETS))
        data = typed(rng, grid, alphabet)
        named = {"wall": -1} if any(-1 in row for row in grid) else {}
        try:
            loaded = grid_of(llk.load(io.BytesIO(data), **named))
        except llk.BoardError as error:
            assert re.search(r"line \d", str(error)), data
            refused += 1
        else:
            assert loaded == grid, data
    assert refused < 0.04 * files


def outcome(text):
    try:
        return llk.load(io.StringIO(text, newline=""))
    except llk.BoardError as error:
        return str(error)


def test_the_ends_of_lines_never_change_the_outcome(rng):
    texts = ["1,2,3,4\n5,5,6,6", "true,false\ntrue,true", "A | B\nB | A", "-1,-1,-1\n" * 3]
    for _ in range(300):
        alphabet = rng.choice(ALPHABETS)
        layout, above = rng.choice(LAYOUTS), rng.choice(["", *ABOVE]).format(rows=3, cols=4)
        texts.append(above + layout(random_grid(rng, alphabet)))
    for text in texts:
        ends = [(text + "\n").replace("\n", end) for end in ("\n", "\r\n", "\r", "  \n")]
        assert {str(outcome(other)) for other in [*ends, text + "\n\n"]} == {str(outcome(text))}


def test_the_short_cut_for_numbers_changes_nothing(rng, monkeypatch):
    texts = []
    for _ in range(2500):
        rows, cols = rng.randint(1, 7), rng.randint(1, 7)
        labels = [*range(1, rng.choice([3, 7, 13])), *rng.sample([0, -1, ".", "#"], 2)[: rows % 3]]
        grid = np.array(rng.choices(labels, k=rows * cols), object).reshape(rows, cols)
        start, change = rng.randrange(2), rng.randrange(6)
        if change == 0:
            grid[0] = range(start, start + cols)
        elif change == 1:
            grid[:, 0] = range(start, start + rows)
        elif change == 2:
            grid[0, 1:], grid[1:, 0] = range(start, start + cols - 1), range(1, rows)
        elif change == 3:
            grid = np.pad(grid, 1, constant_values=rng.choice([0, -1, 99]))
        texts.append(parted(rng.choice(" ,;\t"))(grid.tolist()))
    quick = [*map(outcome, texts)]
    assert sum(read_numbered(text, lines_of(text)) is not None for text in texts) > 50
    monkeypatch.setattr("llk._formats.texts.read_numbered", lambda *_: None)
    assert [*map(outcome, texts)] == quick
