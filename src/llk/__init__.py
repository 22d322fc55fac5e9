"""A fast engine, exact solver and game for Lianliankan (连连看, Shisen-Sho, Onet)."""

from ._batch import Survey, solve_many, survey
from ._board import Board
from ._dealing import deal
from ._errors import BoardError, IllegalMoveError
from ._formats import load, save
from ._game import Game
from ._rules import Rules
from ._solver import Solution, playout, replay, solve

__all__ = [
    "Board",
    "BoardError",
    "Game",
    "IllegalMoveError",
    "Rules",
    "Solution",
    "Survey",
    "deal",
    "load",
    "playout",
    "replay",
    "save",
    "solve",
    "solve_many",
    "survey",
]
