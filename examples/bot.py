"""A bot's loop: take a screenshot, solve, click, and look again.

Start a game, such as `llk play --size 6x8 --kinds 12`, and run this beside it. llk neither captures
the screen nor moves the mouse: Pillow and xdotool do that here, on X11. Elsewhere, give `clear`
another `click`, such as `pyautogui.click`.
"""

import subprocess
import sys
import time
from collections.abc import Callable

from PIL import Image, ImageGrab

import llk

RULES = llk.Rules()  # as the game has them
MOST_LOOKS = 30
MOVES_A_LOOK = 10
SETTLING_SECONDS = 0.8  # for the game's animations to end


def clear(look: Callable[[], Image.Image], click: Callable[[int, int], None]) -> bool:
    seen = llk.read_screenshot(look(), rules=RULES)
    for _ in range(MOST_LOOKS):
        if seen.doubtful:
            print(f"these cells may be misread: {seen.doubtful}")
        # Even when a misread tile makes the board unsolvable, the best line is worth playing.
        moves = llk.solve(seen.board, time_limit=1).moves[:MOVES_A_LOOK]
        print(f"{seen.board.remaining} tiles: playing {len(moves)} moves")
        for x, y in seen.clicks(moves).reshape(-1, 2).tolist():
            click(x, y)
        time.sleep(SETTLING_SECONDS)
        seen = llk.read_screenshot(look(), like=seen)
        if not seen.board.remaining:
            return True
    return False


def xdotool_click(x: int, y: int) -> None:
    subprocess.run(["xdotool", "mousemove", str(x), str(y), "click", "1"], check=True)


if __name__ == "__main__":
    if not clear(ImageGrab.grab, xdotool_click):
        sys.exit("gave up")
    print("cleared")
