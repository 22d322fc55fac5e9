"""Board files: `load` and `save`."""

from .reading import load
from .writing import save

__all__ = ["load", "save"]
