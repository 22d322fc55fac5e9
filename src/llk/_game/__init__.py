"""The game, apart from any screen. Released pickles look these names up here."""

from .game import Game
from .packs import load_levels, save_levels
from .state import Event

__all__ = ["Event", "Game", "load_levels", "save_levels"]
