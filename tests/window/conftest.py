"""The real window under Xvfb, driven by mouse and key events."""

import gc
import os
import time

import pytest

import llk
from llk._game.inside import state_of

from screen import virtual_screen, what_is_missing


@pytest.fixture(scope="session")
def display():
    if missing := what_is_missing():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with virtual_screen("800x600") as name:
        yield name


class Player:
    def __init__(self, game, language):
        from llk._window.app import App, new_root

        self.root, self.errors, self.open = new_root(), [], True
        self.root.report_callback_exception = lambda *error: self.errors.append(error)
        self.root.bind("<Destroy>", lambda _: setattr(self, "open", False))
        self.app = App(self.root, game, language)
        self.stage, self.view = self.app.stage, self.app.stage.viewport
        self.wait_until(lambda: self.view.size[0] > 100)
        self.root.focus_force()
        self.root.update()

    @property
    def board(self):
        return self.app.game.board

    @property
    def clock(self):
        return state_of(self.app.game).clock

    @property
    def status(self):
        return self.app.panels.status["text"]

    @property
    def notes(self):
        return self.app.panels.notes["text"]

    def wait_until(self, condition):
        deadline = time.monotonic() + 60  # only turns a hang into a failure
        while not (self.root.update() or condition()):
            assert time.monotonic() < deadline and not self.errors
            time.sleep(0.002)

    def settle(self):
        self.wait_until(lambda: not self.stage.animating and not self.app.assistant.busy)
        self.root.update()

    def mouse(self, event, **where):
        self.stage.surface.canvas.event_generate(event, **where)

    def click(self, *cells):
        for cell in cells:
            x, y = self.view.centre_of(cell)
            self.mouse("<Button-1>", x=x, y=y)

    def press(self, *keys):
        if self.root.focus_get() is not self.root:  # another window has it
            self.root.focus_force()
            self.root.update()
        for key in keys:
            self.root.event_generate(f"<{key}>")

    def push_button(self, name):
        for event in ("<Enter>", "<Button-1>", "<ButtonRelease-1>"):
            self.app.panels.buttons[name].event_generate(event, x=5, y=5)

    def colour(self, cell, across=0.0):
        """What is on screen `across` cell widths right of the cell's centre."""
        self.stage.draw()
        x, y = self.view.centre_of(cell)
        return self.stage.surface.photo.get(x + round(across * self.view.cell), y)

    def writing(self):
        self.stage.draw()
        canvas = self.stage.surface.canvas
        return " ".join(canvas.itemcget(item, "text") for item in canvas.find_withtag("words"))

    def move(self):
        self.click(*self.app.game.hint())

    def clear_level(self):
        for a, b in llk.solve(self.board).moves.tolist():
            self.click(tuple(a), tuple(b))
        self.settle()

    def choose(self, menu, label):
        bar = self.root.nametowidget(self.root["menu"])
        self.root.nametowidget(bar.entrycget(menu, "menu")).invoke(label)

    def in_dialog(self, act):
        """Once a real dialog opens, call `act` with its widgets' names by their text."""
        tcl = self.root.tk

        def widgets(name):
            for child in map(str, tcl.splitlist(tcl.call("winfo", "children", name))):
                if tcl.call("winfo", "class", child) in ("TButton", "TLabel", "Label"):
                    yield str(tcl.call(child, "cget", "-text")), child
                yield from widgets(child)

        def poll():
            if not (dialog := tcl.eval("grab current")):
                self.root.after(5, poll)
                return
            try:
                act(dict(widgets(dialog)))
            except BaseException:
                tcl.call("destroy", dialog)  # or the test would wait for ever
                raise

        self.root.after(5, poll)

    def answering(self, button, action):
        """Do it, push this button of the dialog that it opens, and return all that that said."""
        said = []

        def answer(widgets):
            said.extend(widgets)
            self.root.tk.call(widgets[button], "invoke")

        self.in_dialog(answer)
        action()
        return " ".join(said)


@pytest.fixture
def window(display, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    monkeypatch.setattr("llk._window.stage.VANISH_MS", 30)
    players = []

    def window(game=None, rules=None, language="en"):
        if isinstance(game, list):
            game = llk.Game(seed=1, board=llk.Board(game, rules))
        players.append(Player(game, language))
        return players[-1]

    yield window
    for player in players:
        if player.open:
            player.app.quit()
        assert not player.errors
    players.clear()
    gc.collect()  # Tk's objects must be freed on this thread
