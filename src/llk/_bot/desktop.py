"""The screen and the mouse."""

import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from PIL import Image, ImageGrab

Pixel = tuple[int, int]  # in a capture's pixels

# The seconds of a click at full speed. Some games poll the mouse once a frame, and a window
# manager loses a click if the pointer leaves at once.
ARRIVE, HOLD, LINGER = 0.01, 0.03, 0.05
CLEARANCE = 40  # pixels between the board and the resting pointer

WAYLAND = "the bot cannot work on Wayland, which keeps the screen and mouse from it: log in to X11"
NO_XDOTOOL = "the bot needs xdotool to move the mouse: `apt install xdotool` on Debian and Ubuntu"
NO_PYAUTOGUI = "the bot needs pyautogui to move the mouse: pip install pyautogui"


class DesktopError(Exception):
    """The screen or the mouse cannot be used."""


class Mouse(NamedTuple):
    move: Callable[[int, int], object]
    press: Callable[[], object]
    release: Callable[[], object]
    width: int  # of the screen, as the mouse counts


class Desktop:
    def __init__(self, grab: Callable[[], Image.Image], mouse: Mouse) -> None:
        self.grab, self.mouse, self.size = grab, mouse, grab().size

    def move(self, point: Pixel) -> None:
        scale = self.mouse.width / self.size[0]  # one half on a Retina screen
        self.mouse.move(round(point[0] * scale), round(point[1] * scale))

    def click(self, point: Pixel, slowness: float) -> None:
        self.move(point)
        time.sleep(ARRIVE * slowness)
        try:
            self.mouse.press()
            time.sleep(HOLD * slowness)
        finally:  # Ctrl-C must not leave the button down
            self.mouse.release()
        time.sleep(LINGER * slowness)

    def leave(self, box: tuple[int, int, int, int]) -> None:
        """Moves the pointer out on the box's roomiest side, so that no tile lights up under it."""
        (left, top, right, bottom), (width, height) = box, self.size
        x, y = (left + right) // 2, (top + bottom) // 2
        sides = {
            left: (max(left - CLEARANCE, 0), y),
            top: (x, max(top - CLEARANCE, 0)),
            width - right: (min(right + CLEARANCE, width - 1), y),
            height - bottom: (x, min(bottom + CLEARANCE, height - 1)),
        }
        self.move(sides[max(sides)])


def open_desktop() -> Desktop:
    mouse = _pyautogui_mouse() if sys.platform in ("win32", "darwin") else _x11_mouse()
    return Desktop(ImageGrab.grab, mouse)


def _x11_mouse() -> Mouse:
    if os.environ.get("WAYLAND_DISPLAY") or os.environ.get("XDG_SESSION_TYPE") == "wayland":
        raise DesktopError(WAYLAND)
    if not shutil.which("xdotool"):
        raise DesktopError(NO_XDOTOOL)
    return Mouse(
        move=lambda x, y: _xdotool(f"mousemove {x} {y}"),
        press=lambda: _xdotool("mousedown 1"),
        release=lambda: _xdotool("mouseup 1"),
        width=int(_xdotool("getdisplaygeometry").split()[0]),
    )


def _xdotool(command: str) -> str:
    result = subprocess.run(["xdotool", *command.split()], capture_output=True, text=True)
    if result.returncode:
        cause = result.stderr.partition("\n")[0]
        raise DesktopError(
            f"cannot move the mouse ({cause}). Run this on a desktop, or set DISPLAY"
        )
    return result.stdout


def _pyautogui_mouse() -> Mouse:
    try:
        import pyautogui  # type: ignore[import-untyped]
    except ImportError:
        raise DesktopError(NO_PYAUTOGUI) from None
    pyautogui.PAUSE = 0  # a click has its own pauses
    return Mouse(pyautogui.moveTo, pyautogui.mouseDown, pyautogui.mouseUp, pyautogui.size().width)
