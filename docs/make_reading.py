"""Makes docs/reading.png: a made-up game, as `llk solve --picture` draws it."""

import runpy
import subprocess
import sys
import tempfile
from pathlib import Path

import llk

DOCS = Path(__file__).parent


def main() -> None:
    look = runpy.run_path(str(DOCS.parent / "tests/synthetic.py"))["Look"]
    game = look(6, "round", "gradient", "shapes", pitch=(58, 58), corner=(60, 100), size=(780, 450))
    board = llk.deal(5, 10, 12, seed=3)
    board = llk.replay(board, llk.solve(board).moves[:5])
    with tempfile.TemporaryDirectory() as folder:
        game.screen(board.to_array()).save(shot := Path(folder, "shot.png"))
        arguments = ["solve", str(shot), "--picture", str(DOCS / "reading.png")]
        subprocess.run([sys.executable, "-m", "llk", *arguments], check=True)


if __name__ == "__main__":
    main()
