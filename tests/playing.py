"""Playing a `Game` in tests."""

import llk

DEAD = [[1, 2], [2, 1]]
DEAD_END = [[1, 2, 3, 3], [2, 1, 0, 0]]  # removing the 3s leaves no move


def kinds(events):
    return [event.kind for event in events]


def play(game, move=None):
    a, b = move or game.hint()
    game.click(a)
    return game.click(b)


def history(game):
    """Every position that undo and redo reach, and which one is the present."""
    present, positions = sum(iter(game.undo, False)), [llk.Board(game.board)]
    while game.redo():
        positions.append(llk.Board(game.board))
    for _ in positions[present + 1 :]:
        game.undo()
    return positions, present
