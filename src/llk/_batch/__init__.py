"""Many boards at once. Released pickles look these names up here."""

from .batches import Survey, solve_many, survey

__all__ = ["Survey", "solve_many", "survey"]
