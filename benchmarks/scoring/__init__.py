"""The parts of score.py. They need no llk, so the engine that is scored never judges itself."""

import sys
from pathlib import Path

sys.path.append(str(Path(__file__).parents[2] / "tests"))

import oracle

__all__ = ["oracle"]
