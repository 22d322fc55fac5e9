"""A bot that plays a game which it has never seen: it looks, solves, clicks, and looks again.

Start a game, such as `llk play --size 6x8 --kinds 12`, and run this beside it. The bot learns the
gravity, and which unlike faces link, from what its moves do. Pillow captures the screen. The mouse
is moved by xdotool on Linux, and by the pyautogui package elsewhere.
"""

import argparse
import random
import subprocess
import sys
import time
from collections.abc import Callable, Sequence

import numpy as np
from PIL import Image, ImageChops, ImageGrab, ImageStat

import llk

Move = list[list[int]]  # two cells

QUIET = 0.1  # seconds without a change, after which a picture is still
LONG_QUIET = 0.8  # the same when the result is not known, since an animation may have a pause
REACTION = 2.0  # seconds within which a game has taken a move, and shown it
PATIENCE = 10.0  # seconds to wait for a dialog or a pause to end
THINKING = 10.0  # seconds for a plan, at most
TRIES = 3  # at a move that the game ought to take
SELECTED = 2.0  # a selected tile's pixels change by more levels than this, on average


class GiveUp(Exception):
    """The game did not do what the bot expected."""


class Screen:
    def __init__(
        self, grab: Callable[[], Image.Image], press: Callable[[int, int], object], width: int
    ) -> None:
        """`width` is the screen's, as the mouse counts. A Retina capture is twice as wide."""
        self.grab, self.press, self.scale = grab, press, width / grab().width

    def look(self, quiet: float, box: tuple[int, int, int, int] | None = None) -> Image.Image:
        """Returns the picture once the box has stopped changing, or has had time enough to."""
        image = self.grab()
        started = changed = latest = time.monotonic()
        while latest < min(changed, started + REACTION) + quiet:
            time.sleep(QUIET / 4)
            latest, before, image = time.monotonic(), image, self.grab()
            if before.crop(box) != image.crop(box):
                changed = time.monotonic()
        return image.convert("RGB")

    def click(self, x: int, y: int) -> None:
        self.press(round(x * self.scale), round(y * self.scale))


class Bot:
    def __init__(
        self,
        screen: Screen,
        gravities: Sequence[str] = llk.GRAVITIES,
        box: Sequence[int] | None = None,
        shape: Sequence[int] | None = None,
    ) -> None:
        self.screen, self.image = screen, screen.look(LONG_QUIET)
        self.seen = llk.read_screenshot(self.image, box=box, shape=shape)
        middles = ("second", "first")
        self.candidates = [llk.Rules(gravity=g, middle=m) for g in gravities for m in middles]
        self.refused: set[frozenset[int]] = set()  # pairs of faces that do not link

    def play(self) -> None:
        print(f"Found {self.seen.board.remaining} tiles. In doubt: {self.seen.doubtful}")
        while self.seen.board.remaining:
            rules = self.candidates[0]
            board, moves = self.plan(rules)
            if not moves:
                raise GiveUp(f"No move is left:\n{board}")
            # The move that best tells the candidates apart comes first.
            playable = (move for move in moves if board.can_link(*move))
            probe = max(playable, key=lambda move: len(self.outcomes(move)))
            for move in moves if probe == moves[0] else [probe]:
                if not self.make(move) or rules not in self.candidates:
                    break  # the plan rested on a wrong guess

    def plan(self, rules: llk.Rules) -> tuple[llk.Board, list[Move]]:
        """Faces with odd counts must link with each other, so this guesses how they pair off."""
        faces = list(self.seen.board.unpaired())
        orders = (random.sample(faces, len(faces)) for _ in range(200))
        guesses = {frozenset(map(frozenset, zip(o[::2], o[1::2], strict=False))) for o in orders}
        allowed = [guess for guess in guesses if not guess & self.refused] or [frozenset()]
        for groups in allowed:
            board = llk.Board(self.seen.board, rules, groups=groups)
            solution = llk.solve(board, time_limit=THINKING / len(allowed))
            if solution.status == "solved":
                break
        return board, solution.moves.tolist()  # short of a win, this is the best line

    def outcomes(self, move: Move) -> dict[str, list[llk.Rules]]:
        """Returns each board that the move may leave, as text, with the rules that predict it."""
        outcomes: dict[str, list[llk.Rules]] = {}
        for rules in self.candidates:
            board = llk.Board(self.seen.board, rules, groups=[self.faces(move)])
            outcomes.setdefault(str(llk.replay(board, [move])), []).append(rules)
        return outcomes

    def faces(self, move: Move) -> frozenset[int]:
        labels = self.seen.board.to_array()
        return frozenset(int(labels[row, col]) for row, col in move)

    def make(self, move: Move) -> bool:
        """Plays a move and learns from it. Returns False if its two faces turn out not to link."""
        faces, pixels = self.faces(move), self.seen.clicks([move])[0].tolist()
        for _ in range(TRIES):
            for x, y in pixels:
                self.screen.click(x, y)
            if self.watch(move):
                if len(faces) == 2:
                    print(f"Faces {min(faces)} and {max(faces)} link.")
                return True
            for x, y in pixels:
                self.deselect(x, y)
            if len(faces) == 2:
                self.refused.add(faces)
                return False
        raise GiveUp(f"The game refuses {move}. It may have walls or other rules.")

    def watch(self, move: Move) -> bool:
        """Looks until one of the move's outcomes shows. Returns False if its tiles stay."""
        outcomes = self.outcomes(move)
        started, telling = time.monotonic(), len(outcomes) > 1
        while True:
            waited = time.monotonic() - started
            image = self.screen.look(LONG_QUIET if telling else QUIET, self.seen.box)
            now = llk.read_screenshot(image, like=self.seen)
            hidden = now.doubtful and not now.board.remaining
            if str(now.board) in outcomes and not hidden:
                self.image, self.seen, self.candidates = image, now, outcomes[str(now.board)]
                if telling:
                    print("Gravity:", *dict.fromkeys(rules.gravity for rules in self.candidates))
                return True
            stayed = any(now.board[row, col] == self.seen.board[row, col] for row, col in move)
            if waited > REACTION and stayed:
                return False
            if waited > PATIENCE:
                raise GiveUp(self.surprise(now, next(iter(outcomes))))

    def deselect(self, x: int, y: int) -> None:
        """A tile that stayed selected would spoil the next move, so this clicks it again."""
        left, _, right, _ = self.seen.box
        half = (right - left) // self.seen.board.shape[1] // 2
        cell = x - half, y - half, x + half, y + half
        change = ImageChops.difference(self.screen.look(QUIET, cell), self.image).crop(cell)
        if max(ImageStat.Stat(change).mean) > SELECTED:
            self.screen.click(x, y)

    def surprise(self, now: llk.Screenshot, expected: str) -> str:
        if self.seen.board.remaining == 2 and now.doubtful:
            return "The last pair is played, but something hides the result."
        shown = str(now.board)
        differs = np.not_equal(expected.split(), shown.split()).reshape(now.board.shape)
        return (
            f"No gravity explains this look. Expected:\n{expected}\nSaw:\n{shown}\n"
            f"They differ at {np.argwhere(differs).tolist()}. In doubt: {now.doubtful}"
        )


def desktop() -> Screen:
    if sys.platform != "linux":
        import pyautogui

        return Screen(ImageGrab.grab, pyautogui.click, pyautogui.size().width)

    def xdotool(command: str) -> list[bytes]:
        return subprocess.check_output(["xdotool", *command.split()]).split()

    width = int(xdotool("getdisplaygeometry")[0])
    # The pointer goes back, so that no tile lights up under it.
    click = "mousemove {} {} mousedown 1 mouseup 1 mousemove restore"
    return Screen(ImageGrab.grab, lambda x, y: xdotool(click.format(x, y)), width)


def main() -> None:
    def numbers(text: str) -> list[int]:
        return [int(number) for number in text.replace("x", ",").split(",")]

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gravity", help="as in llk.Rules (default: learnt)")
    parser.add_argument("--box", type=numbers, metavar="LEFT,TOP,RIGHT,BOTTOM", help="in pixels")
    parser.add_argument("--shape", type=numbers, metavar="ROWSxCOLS")
    options = parser.parse_args()
    gravities = [options.gravity] if options.gravity else llk.GRAVITIES
    try:
        Bot(desktop(), gravities, options.box, options.shape).play()
    except (GiveUp, ValueError) as error:
        sys.exit(str(error))
    print("Cleared.")


if __name__ == "__main__":
    main()
