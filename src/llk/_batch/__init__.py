"""Many boards at once. Released pickles look these names up here."""

from .batches import solve_many
from .surveys import Survey, survey

__all__ = ["Survey", "solve_many", "survey"]
