"""A fast engine, exact solver and game for Lianliankan (连连看, Shisen-Sho, Onet)."""

from ._board import Board
from ._dealing import deal
from ._errors import BoardError, IllegalMoveError
from ._rules import Rules
from ._solver import Solution, playout, replay, solve
