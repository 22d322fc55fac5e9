"""Board files: `load` and `save`."""

from .reading import load, read
from .tokens import Marks
from .writing import save

__all__ = ["Marks", "load", "read", "save"]
