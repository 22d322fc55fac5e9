"""Verdicts. Released pickles look these names up here."""

from .proving import prove
from .solution import Solution, Status
from .solving import playout, replay, solve

__all__ = ["Solution", "Status", "playout", "prove", "replay", "solve"]
