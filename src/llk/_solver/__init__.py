"""Verdicts. Released pickles look these names up here."""

from .proving import prove
from .solving import Solution, Status, playout, replay, solve

__all__ = ["Solution", "Status", "playout", "prove", "replay", "solve"]
