"""Reading a board from a picture of any game. SciPy and Pillow load on first use."""

from .reading import Screenshot, read_screenshot
from .signatures import is_image

__all__ = ["Screenshot", "is_image", "read_screenshot"]
