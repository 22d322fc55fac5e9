"""Makes docs/screenshot.png. It needs a display; without one, run it under `xvfb-run`."""

import os
import tempfile
import time
from pathlib import Path

from PIL import ImageGrab

import llk
from llk._window.app import App, new_root


def main(home: Path) -> None:
    game = llk.Game(level=13, seed=4)
    for move in llk.solve(game.board).moves[:9].tolist():
        for cell in move:
            game.click(cell)
    routes = [game.board.route(*move) or () for move in game.board.moves()]
    route = max(routes, key=lambda route: (len(route), abs(route[0][1] - route[-1][1])))

    game.save(home / "campaign.json")
    root = new_root()
    app = App(root, None, "en")
    root.geometry("900x680+0+0")
    for _ in range(60):  # for the window to appear
        root.update()
        time.sleep(0.01)
    for cell in (route[0], route[-1]):
        x, y = app.stage.viewport.centre_of(cell)
        app.stage.surface.canvas.event_generate("<Button-1>", x=x, y=y)
    app.stage.draw()
    root.update()
    box = (0, 0, root.winfo_rootx() + root.winfo_width(), root.winfo_rooty() + root.winfo_height())
    ImageGrab.grab(box).save(Path(__file__).with_name("screenshot.png"), optimize=True)
    app.quit()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["LLK_HOME"] = home
        main(Path(home))
