"""From one board to the next: find a deal, clear it, and pass the dialog that follows."""

import contextlib
import time
from collections.abc import Iterator, Mapping
from typing import Any

from .._screenshots import read_screenshot
from .._screenshots.arguments import checked_box
from .._support.errors import BoardError
from .desktop import Desktop, Pixel
from .eyes import Eyes, Played
from .level import FALLING, REACTION, Buttons, GiveUp, LevelPlay
from .pace import SLOWEST, Pace

SEARCHES = 6  # for a board, with a pause after each
MOST_DOUBTED = 0.4  # of a deal's tiles; with more it is half dealt, half hidden, or no board
SMALLEST_CELL = 22  # pixels; a grid that is found with smaller ones is probably text


def play_levels(
    desktop: Desktop,
    count: int,
    buttons: Buttons,
    known_rules: Mapping[str, Any],
    hints: Mapping[str, Any],
) -> Iterator[str]:
    """Yields a line of news before and after each level. `hints` are for `read_screenshot`."""
    pace = Pace()
    for number in range(1, count + 1):
        if number == 1:
            eyes = _first_deal(desktop, hints)
        else:
            eyes = _next_deal(desktop, hints, buttons.ok)
        board, started = eyes.deal.board, time.monotonic()
        rows, cols = board.shape
        yield f"Level {number}: {board.remaining} tiles on {rows}x{cols} cells."
        LevelPlay(eyes, pace, buttons, known_rules).play()
        yield f"Cleared in {time.monotonic() - started:.0f} s."


def _first_deal(desktop: Desktop, hints: Mapping[str, Any]) -> Eyes:
    if box := hints.get("box"):
        checked_box(box, desktop.size)  # no later search would mend it
    for _ in range(SEARCHES):
        try:
            return _find_deal(desktop, hints, is_vouched_for=bool(box))
        except BoardError as error:
            cause = str(error)
        time.sleep(FALLING)
    raise GiveUp(cause, desktop.grab())


def _next_deal(desktop: Desktop, hints: Mapping[str, Any], ok: Pixel | None) -> Eyes:
    """The board may have another size, and its walls and groups are surely elsewhere."""
    place = {name: hints[name] for name in ("box", "shape") if hints.get(name)}
    for search in range(SEARCHES):
        before = desktop.grab()
        for hint in [place, {}] if place else [{}]:
            with contextlib.suppress(BoardError):
                eyes = _find_deal(desktop, hint)
                may_lie_under_dialog = ok and search == 0 and eyes.deal.doubtful
                if not may_lie_under_dialog:
                    return eyes
        # A search takes time, in which the dialog may have gone by itself.
        if ok and desktop.grab().getpixel(ok) == before.getpixel(ok):
            desktop.click(ok, SLOWEST)
        time.sleep(REACTION)
    advice = "" if ok else ", and there is no --ok"
    raise GiveUp(f"the next board has not come{advice}", desktop.grab())


def _find_deal(desktop: Desktop, hints: Mapping[str, Any], *, is_vouched_for: bool = False) -> Eyes:
    """Raises BoardError unless a board shows, and stays when the pointer has left it."""
    image = desktop.grab()
    deal = read_screenshot(image, **hints)
    (left, top, right, bottom), (rows, cols) = deal.box, deal.board.shape
    is_fine = min((right - left) / cols, (bottom - top) / rows) < SMALLEST_CELL
    if is_fine and not hints.get("box"):
        raise BoardError("found only a grid as fine as text: if it is the board, give --box")
    if len(deal.doubtful) > MOST_DOUBTED * deal.board.remaining and not is_vouched_for:
        raise BoardError("found only a grid that is much in doubt: if it is the board, give --box")
    desktop.leave(deal.box)
    eyes = Eyes(desktop, deal, image)
    look = eyes.watch(Played([], eyes.dealt), lambda look: FALLING)
    if look.hidden or (look.grid != eyes.dealt).any():
        raise BoardError("the board keeps changing")
    return eyes
