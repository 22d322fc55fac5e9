"""The rules in plain Python, sharing nothing with llk. Grids are lists: 0 empty, -1 wall."""

import heapq
from itertools import combinations, groupby

HEADINGS = ((0, 1), (1, 0), (0, -1), (-1, 0))
GRAVITIES = [
    "none", "down", "up", "left", "right", "out-vertical", "in-vertical", "out-horizontal",
    "in-horizontal", "shear-horizontal", "shear-vertical", "out", "in",
]  # fmt: skip


def is_free(grid, r, c, rules):
    rows, cols = len(grid), len(grid[0])
    if 0 <= r < rows and 0 <= c < cols:
        return grid[r][c] == 0
    return rules.outside and -1 <= r <= rows and -1 <= c <= cols


def routes_from(grid, start, rules):
    """Yield routes to occupied cells, cheapest first, by Dijkstra over cells and headings.

    A route is its ends and corners, and comes with its cost in (turns, steps).
    """
    queue, done = [(0, 0, start, heading, (start,)) for heading in HEADINGS], set()
    heapq.heapify(queue)
    while queue:
        turns, steps, (r, c), heading, corners = heapq.heappop(queue)
        too_many = rules.max_turns is not None and turns > rules.max_turns
        if too_many or (r, c, heading) in done:
            continue
        done.add((r, c, heading))
        ahead = (r + heading[0], c + heading[1])
        if not is_free(grid, *ahead, rules):
            yield (*corners, ahead), (turns, steps + 1)
            continue
        heapq.heappush(queue, (turns, steps + 1, ahead, heading, corners))
        for turned in ((heading[1], heading[0]), (-heading[1], -heading[0])):
            heapq.heappush(queue, (turns + 1, steps + 1, ahead, turned, (*corners, ahead)))


def best_route(grid, a, b, rules):
    return next((route for route, _ in routes_from(grid, a, rules) if route[-1] == b), None)


def costs_from(grid, start, rules):
    """The least (turns, steps) to each occupied cell."""
    costs = {}
    for route, cost in routes_from(grid, start, rules):
        costs.setdefault(route[-1], cost)
    return costs


def tiles(grid):
    return [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row) if value > 0]


def equal_pairs(grid):
    def kind(cell):
        return grid[cell[0]][cell[1]]

    kinds = groupby(sorted(tiles(grid), key=kind), kind)
    return [pair for _, cells in kinds for pair in combinations(cells, 2)]


def legal_moves(grid, rules):
    """Each legal pair, in reading order, with the cost of its best route."""
    moves = {}
    for a, pairs in groupby(equal_pairs(grid), lambda pair: pair[0]):
        costs = costs_from(grid, a, rules)
        moves |= {(a, b): costs[b] for _, b in pairs if b in costs}
    return moves


def walk(grid, route, rules):
    """The (turns, steps) of a route given by its ends and corners, which must be clear."""
    cells, (r, c), headings = [], route[0], []
    for corner in route[1:]:
        heading = tuple((end > at) - (end < at) for at, end in zip((r, c), corner, strict=True))
        assert heading in HEADINGS and heading not in headings[-1:]
        headings.append(heading)
        while (r, c) != corner:
            r, c = r + heading[0], c + heading[1]
            cells.append((r, c))
    assert all(is_free(grid, *cell, rules) for cell in cells[:-1])
    return len(headings) - 1, len(cells)


def _arrows_of_name(name, middle, rows, cols):
    """The letter in each cell."""

    def is_first(r, c):
        by_rows = name in ("out-vertical", "in-vertical", "shear-horizontal")
        at, side = (r, rows) if by_rows else (c, cols)
        return middle == "first" if 2 * at + 1 == side else 2 * at < side

    first, second = {
        "none": "..", "down": "DD", "up": "UU", "left": "LL", "right": "RR",
        "out-vertical": "UD", "in-vertical": "DU", "out-horizontal": "LR", "in-horizontal": "RL",
        "shear-horizontal": "LR", "shear-vertical": "DU",
    }[name]  # fmt: skip
    return [[first if is_first(r, c) else second for c in range(cols)] for r in range(rows)]


def _arrows_of_map(text, rows, cols):
    lines = text.split("/")
    return [list(lines[r % len(lines)] * (cols // len(lines[0]))) for r in range(rows)]


def _fall(grid, arrows):
    """Nudge tiles one cell at a time, on to cells with the same letter, until none can move."""
    headings = dict(zip("RDLU.", [*HEADINGS, (0, 0)], strict=True))
    moved = True
    while moved:
        moved = False
        for r, c in tiles(grid):
            dr, dc = headings[arrows[r][c]]
            y, x = r + dr, c + dc
            inside = 0 <= y < len(grid) and 0 <= x < len(grid[0])
            if inside and grid[y][x] == 0 and arrows[y][x] == arrows[r][c]:
                grid[y][x], grid[r][c], moved = grid[r][c], 0, True


def after(grid, a, b, rules):
    grid = [list(row) for row in grid]
    grid[a[0]][a[1]] = grid[b[0]][b[1]] = 0
    return settled(grid, rules)


def settled(grid, rules):
    grid, shape = [list(row) for row in grid], (len(grid), len(grid[0]))
    for step in rules.gravity.split("+"):
        if step in ("out", "in"):
            _fall(grid, _arrows_of_name(f"{step}-vertical", rules.middle, *shape))
            _fall(grid, _arrows_of_name(f"{step}-horizontal", rules.middle, *shape))
        elif step not in GRAVITIES:
            _fall(grid, _arrows_of_map(step, *shape))
        elif step != "none":
            _fall(grid, _arrows_of_name(step, rules.middle, *shape))
    return grid


def replay(grid, moves, rules):
    for a, b in ((tuple(a), tuple(b)) for a, b in moves.tolist()):
        assert a != b and grid[a[0]][a[1]] == grid[b[0]][b[1]] > 0
        assert best_route(grid, a, b, rules)
        grid = after(grid, a, b, rules)
    return grid


def can_be_cleared(grid, rules, dead=None):
    """Tries every order of moves."""
    dead = set() if dead is None else dead
    key = tuple(map(tuple, grid))
    if key in dead:
        return False
    dead.add(key)
    return not tiles(grid) or any(
        can_be_cleared(after(grid, a, b, rules), rules, dead) for a, b in legal_moves(grid, rules)
    )


def perft(grid, rules, depth):
    """How many positions lie so many moves on, each counted once for every way to reach it."""
    if depth == 0:
        return 1
    moves = legal_moves(grid, rules)
    return sum(perft(after(grid, a, b, rules), rules, depth - 1) for a, b in moves)
