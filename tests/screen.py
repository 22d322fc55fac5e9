"""A virtual screen, for the window's tests, its benchmark and its screenshot."""

import contextlib
import os
import shutil
import subprocess


def what_is_missing():
    try:
        import tkinter  # noqa: F401
    except ImportError:
        return "this Python has no Tk"
    return None if shutil.which("Xvfb") else "Xvfb is not installed"


@contextlib.contextmanager
def virtual_screen(size="1400x1000", dpi=96):
    """Yields the display's name."""
    reader, writer = os.pipe()
    options = f"-displayfd {writer} -screen 0 {size}x24 -dpi {dpi} -nolisten tcp -noreset"
    with subprocess.Popen(
        ["Xvfb", *options.split()], pass_fds=[writer], stderr=subprocess.DEVNULL
    ) as server:
        os.close(writer)
        try:
            with open(reader) as announcement:
                yield f":{int(announcement.readline())}"
        finally:
            server.terminate()
