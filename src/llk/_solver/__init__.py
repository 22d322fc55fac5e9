"""Verdicts. Released pickles look these names up here."""

from .solving import Solution, Status, playout, replay, solve

__all__ = ["Solution", "Status", "playout", "replay", "solve"]
