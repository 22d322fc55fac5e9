"""Drawing in the real window, at 1280x800."""

import pytest

import llk

from screen import virtual_screen, what_is_missing


@pytest.fixture(scope="module")
def display():
    if missing := what_is_missing():
        pytest.skip(missing)
    with virtual_screen() as name:
        yield name


@pytest.mark.parametrize(("side", "zoom"), [(12, 0), (1000, 0), (1000, -20), (4096, -20)])
def test_frame(measure, sized, display, monkeypatch, tmp_path, side, zoom):
    from llk._window.app import App, new_root

    side = sized(side)
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setenv("LLK_HOME", str(tmp_path))
    app = App(new_root(), llk.Game(board=llk.deal(side, side, 64, seed=1)), "en")
    app.root.geometry("1280x800")
    view = app.stage.viewport
    while view.size[0] != 1280:
        app.root.update()
    view.zoom(zoom)

    def frame(_):
        view.scroll(1, 7)
        app.stage.draw()
        app.root.update()

    measure("a frame", f"{side}x{side}, {view.cell} pixels a cell", frame, rounds=20)
    assert app.stage.surface.photo.width() == 1280
    app.quit()
