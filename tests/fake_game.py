"""A game for the bot that needs no display, and in which time passes only while the bot sleeps."""

import random

import numpy as np
from PIL import Image, ImageDraw, ImageEnhance

import llk
from llk._bot import desktop, eyes, level, levels
from llk._bot.desktop import Desktop, Mouse

import oracle
from synthetic import Look

OK, SHUFFLE = (130, 110), (280, 170)
LONGEST_GAME = 600  # seconds, which only a bot that hangs takes


class FakeGame:
    """It plays by the book. A test gives it a real game's habit by replacing one method."""

    look = Look(pitch=(32, 36), corner=(10, 60), size=(340, 220))
    rules = llk.Rules()
    groups = ()
    shortest_click = 0.02  # seconds, of the hold and of the pause after it
    animation = 0  # seconds after a move, in which it is deaf

    def __init__(self, *levels):
        self.levels, self.random, self.pictures = list(levels), random.Random(1), {}
        self.now = self.pressed_at = self.listens_at = 0
        self.pointer, self.released_at, self.button_is_down = (0, 0), None, False
        self.clicks, self.moves, self.shuffles, self.cleared = [], [], 0, 0
        self.deal()

    # The clock.

    def lend_clock(self, monkeypatch):
        for module in (desktop, eyes, level, levels):
            monkeypatch.setattr(module, "time", self)
        monkeypatch.setattr(eyes, "POLL", 0.15)  # fewer captures make the tests quick

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        assert self.now < LONGEST_GAME
        if self.released_at is not None and self.now >= self.released_at + self.shortest_click:
            self.released_at = None
            self.click(self.pointer)

    # The mouse, which counts half as many places as the picture has.

    def desktop(self):
        return Desktop(
            self.grab, Mouse(self.move, self.press, self.release, self.look.size[0] // 2)
        )

    def move(self, x, y):
        self.pointer, self.released_at = (2 * x, 2 * y), None

    def press(self):
        self.pressed_at, self.button_is_down = self.now, True
        self.clicks.append(self.pointer)

    def release(self):
        self.button_is_down = False
        if self.now >= self.pressed_at + self.shortest_click:
            self.released_at = self.now

    # The game.

    def deal(self):
        self.grid, self.selected, self.dialog = np.array(self.levels.pop(0)), None, None

    def cell_at(self, point):
        col, row = (np.subtract(point, self.look.corner) // self.look.pitch).tolist()
        rows, cols = self.grid.shape
        return (row, col) if 0 <= row < rows and 0 <= col < cols else None

    def click(self, point):
        cell = self.cell_at(point)
        if self.now < self.listens_at:
            return
        if self.dialog:
            if point == OK:
                then, self.dialog = self.dialog, None
                then()
        elif point == SHUFFLE:
            self.shuffle()
        elif cell and self.grid[cell] > 0:
            first, self.selected = self.selected, None if self.selected else cell
            if first and first != cell and self.takes(first, cell):
                self.play(first, cell)
            elif first != cell:
                self.selected = cell

    def takes(self, a, b):
        faces = {self.grid[a], self.grid[b]}
        alike = len(faces) == 1 or faces in map(set, self.groups)
        return alike and b in oracle.costs_from(self.grid.tolist(), a, self.rules)

    def play(self, a, b):
        self.grid = np.array(oracle.after(self.grid.tolist(), a, b, self.rules))
        self.moves.append({a, b})
        self.listens_at = self.now + self.animation
        if (self.grid > 0).any():
            self.after_move()
        else:
            self.cleared += 1
            self.after_win()

    def after_move(self):
        pass

    def after_win(self):
        self.dialog = self.deal

    def has_move(self):
        return any(self.takes(*pair) for pair in oracle.equal_pairs(self.grid.tolist()))

    def shuffle(self):
        self.shuffles, self.selected, tiles = self.shuffles + 1, None, self.grid > 0
        for _ in range(100):
            self.grid[tiles] = self.random.sample(self.grid[tiles].tolist(), tiles.sum())
            if self.has_move():
                return

    # The screen.

    def shown(self):
        return self.grid

    def grab(self):
        state = str(self.shown()), self.selected, bool(self.dialog)
        if state not in self.pictures:
            image = self.look.screen(self.shown(), [self.selected])
            if self.dialog:
                image = ImageEnhance.Brightness(image).enhance(0.5)
                ImageDraw.Draw(image).rectangle((100, 90, 160, 130), "white")
            self.pictures[state] = image
        return self.pictures[state]

    def close(self):
        self.shown, self.dialog = lambda: "nothing", None
        self.pictures["nothing", self.selected, False] = Image.new("RGB", self.look.size, "teal")
        self.click = lambda point: None
