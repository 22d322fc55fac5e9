"""Reading a board from a picture of any game. SciPy and Pillow load on first use."""

from .reading import Screenshot, read_screenshot

__all__ = ["Screenshot", "read_screenshot"]
