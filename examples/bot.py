"""A bot's loop: a grid in, screen clicks out, coping with a misread tile.

Replace `PretendScreen` with your own screen reader and mouse.
"""

from typing import Any

from numpy.typing import NDArray

import llk

LEFT, TOP, TILE_WIDTH, TILE_HEIGHT = 14, 181, 31, 35  # where the board is, in pixels
RULES = llk.Rules(outside=False)
MOST_READINGS = 5


class PretendScreen:
    """A game that we can see only as image hashes, one of which is wrong at first."""

    def __init__(self) -> None:
        self.game = llk.Game(seed=1, board=llk.deal(8, 12, 24, seed=1, rules=RULES))
        self.readings = 0

    def read(self) -> NDArray[Any]:
        hashes: NDArray[Any] = self.game.board.to_array().astype("uint64") * 0x9E3779B97F4A7C15
        self.readings += 1
        if self.readings == 1:
            hashes[3, 5] = 0xBAD  # the pointer was in the way
        return hashes

    def click(self, x: int, y: int) -> None:
        self.game.click(((y - TOP) // TILE_HEIGHT, (x - LEFT) // TILE_WIDTH))


def clear(screen: PretendScreen) -> bool:
    for _ in range(MOST_READINGS):
        board = llk.Board(screen.read(), RULES, empty=0)
        if not board.remaining:
            return True
        for label, cells in board.unpaired().items():
            print(f"{label:#x} has an odd count, so one of {cells} may be misread")
        # Even when the verdict is "unsolvable", the moves are legal. Play them and look again.
        solution = llk.solve(board, time_limit=1)
        print(f"{solution.status}: playing {len(solution.moves)} moves")
        for row, col in solution.moves.reshape(-1, 2).tolist():
            x = LEFT + col * TILE_WIDTH + TILE_WIDTH // 2
            y = TOP + row * TILE_HEIGHT + TILE_HEIGHT // 2
            screen.click(x, y)
    return False


if __name__ == "__main__":
    print("cleared" if clear(PretendScreen()) else "gave up")
