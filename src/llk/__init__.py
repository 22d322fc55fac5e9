"""A fast engine, exact solver and game for Lianliankan (连连看, Shisen-Sho, Onet)."""

from ._batch import Survey, solve_many, survey
from ._board.board import Board
from ._board.legend import Label
from ._board.moves import Cell
from ._board.rules import Rules
from ._dealing import deal
from ._formats import load, save
from ._formats.drawing import draw
from ._game import Event, Game, load_levels, save_levels
from ._grid.gravity_maps import GRAVITIES
from ._screenshots import Screenshot, read_screenshot
from ._solver import Solution, Status, playout, prove, replay, solve
from ._solver.proofs import verify
from ._solver.proving import Proof
from ._solver.rating.rates import win_rate
from ._support.errors import BoardError, IllegalMoveError
from ._support.version import VERSION as _VERSION

__version__ = _VERSION

__all__ = [
    "GRAVITIES",
    "Board",
    "BoardError",
    "Cell",
    "Event",
    "Game",
    "IllegalMoveError",
    "Label",
    "Proof",
    "Rules",
    "Screenshot",
    "Solution",
    "Status",
    "Survey",
    "__version__",
    "deal",
    "draw",
    "load",
    "load_levels",
    "playout",
    "prove",
    "read_screenshot",
    "replay",
    "save",
    "save_levels",
    "solve",
    "solve_many",
    "survey",
    "verify",
    "win_rate",
]

# Pickles and tracebacks then name these public paths, which never move.
for _name in __all__:
    if getattr(globals()[_name], "__module__", "").startswith(f"{__name__}."):
        globals()[_name].__module__ = __name__
