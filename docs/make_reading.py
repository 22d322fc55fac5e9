"""Makes examples/game.png, a made-up game, and docs/reading.png, which shows how it is read."""

import runpy
import subprocess
import sys
from pathlib import Path

import llk

DOCS = Path(__file__).parent


def main() -> None:
    look = runpy.run_path(str(DOCS.parent / "tests/synthetic.py"))["Look"]
    game = look(6, "round", "gradient", "shapes", pitch=(58, 58), corner=(60, 100), size=(780, 450))
    board = llk.deal(5, 10, 12, seed=3)
    board = llk.replay(board, llk.solve(board).moves[:5])
    game.screen(board.to_array()).save(shot := DOCS.parent / "examples/game.png", optimize=True)
    arguments = ["solve", str(shot), "--picture", str(DOCS / "reading.png")]
    subprocess.run([sys.executable, "-m", "llk", *arguments], check=True)


if __name__ == "__main__":
    main()
