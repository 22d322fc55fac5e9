"""The game, apart from any screen. Released pickles look these names up here."""

from .game import Event, Game

__all__ = ["Event", "Game"]
