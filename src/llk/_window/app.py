"""The window: turns input into calls on a `Game`, and its events into pictures and words."""

import contextlib
import signal
import sys
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial
from tkinter import filedialog, messagebox

from .._board.board import Cell
from .._game import Event, Game
from .._game.clock import Clock
from .._game.session import Session
from .._support.errors import BoardError
from .assistant import Assistant
from .panels import Panels
from .profile import Profile
from .stage import VANISH_MS, Banner, Stage
from .surface import SHIFT
from .tiles import tile_image
from .timers import Timer
from .words import Words, as_clock

TICK_MS = 200
ARROWS = {"Up": (-1, 0), "Down": (1, 0), "Left": (0, -1), "Right": (0, 1)}
NEED_TILES = ("choose", "hint", "shuffle", "judge", "autoplay")


def new_root() -> tk.Tk:
    if sys.platform == "win32":  # or Windows would stretch, and blur, the window
        import ctypes

        with contextlib.suppress(OSError, AttributeError):
            ctypes.windll.shcore.SetProcessDpiAwareness(1)
    return tk.Tk(className="llk")


class App:
    """Plays `game`, or with None the player's autosaved campaign."""

    def __init__(self, root: tk.Tk, game: Game | None, language: str | None) -> None:
        self.root, self.words, self.paused = root, Words(language), False
        self.panels = Panels(root, self.words, self.command)
        self.say("welcome")
        self.profile = Profile(self.say)
        if game is None and (game := self.profile.open_campaign()):
            self.say("resumed")
        self.game = game or Game()
        density = max(root.winfo_fpixels("1i") / 96, 1.0)
        self.stage = Stage(root, self.game, density, self._on_click, self._banner)
        self.assistant = Assistant(
            root,
            self.stage,
            self.say,
            lambda moves: self._act(partial(self.session.autoplay, moves)),
        )
        self._tick, self._saving = Timer(root), Timer(root)
        self._set_up_root(density)
        self._announce(self.session.opening_events, "no_moves")
        self._after_change()
        self._on_tick()

    @property
    def session(self) -> Session:
        return Session(self.game)

    def _set_up_root(self, density: float) -> None:
        root = self.root
        root.title(self.words("title"))
        width = min(round(960 * density), root.winfo_screenwidth())
        height = min(round(740 * density), root.winfo_screenheight() * 9 // 10)
        root.geometry(f"{width}x{height}")
        root.minsize(width // 2, height // 2)
        icon = b"P6 64 64 255 " + tile_image(1, 64).convert("RGB").tobytes()
        root.iconphoto(True, tk.PhotoImage(master=root, data=icon, format="PPM"))
        root.protocol("WM_DELETE_WINDOW", self.quit)
        for arrow in ARROWS:
            root.bind(f"<{arrow}>", self._on_arrow)

    def run(self) -> None:
        # Tk would print a KeyboardInterrupt and carry on.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: self.root.after_idle(self.quit))
        self.root.mainloop()

    # What is shown

    def say(self, key: str | None, *values: object) -> None:
        self.panels.status.configure(text=self.words(key, *values) if key else "")

    def _announce(self, events: Sequence[Event], on_shuffle: str) -> None:
        if Event("shuffled") in events:
            self.say(on_shuffle)
        if Event("stuck") in events:
            self.say("stuck")

    def _banner(self) -> Banner | None:
        if self.paused:
            return self.words("paused"), self.words("paused_detail")
        if self.game.won:
            detail = "won_campaign" if self.game.level else "won_board"
            return self.words("congratulations"), self.words(detail, self._time())
        return None

    def _time(self) -> str:
        return as_clock(self.session.clock.seconds)

    def _times_count(self) -> bool:
        """Times under other rules would not be comparable."""
        return self.session.timed_level is not None

    def _update_panels(self) -> None:
        game, words, panels = self.game, self.words, self.panels
        level = game.level
        best = self.profile.best_times.get(level) if level and self._times_count() else None
        heading = (
            words("level", level, self.session.last_level)
            if level
            else words("board", *game.board.shape)
        )
        panels.heading.configure(text=heading)
        panels.figures["tiles"].configure(text=words("tiles", game.board.remaining))
        panels.figures["time"].configure(text=words("time", self._time()))
        panels.figures["best"].configure(text="" if best is None else words("best", as_clock(best)))
        panels.buttons["pause"].configure(text=words("resume" if self.paused else "pause"))
        autoplay = "stop" if self.assistant.autoplaying else "autoplay"
        panels.buttons["autoplay"].configure(text=words(autoplay))
        for name, button in panels.buttons.items():
            button.state(["!disabled" if self._allows(name) else "disabled"])

    def _on_tick(self) -> None:
        self._update_panels()
        self._tick.start(TICK_MS, self._on_tick)

    # Input

    def _allows(self, name: str) -> bool:
        history = {"undo": self.session.can_undo, "redo": self.session.can_redo}
        if name in history:
            return history[name] and not self.paused
        if name in NEED_TILES:
            return not (self.paused or self.game.won)
        return not (name == "pause" and self.game.won)

    def command(self, name: str) -> None:
        """Run the method of this name, for a menu, a key or a button."""
        if self._allows(name):
            # Both happen once the command is done; after `quit`, never.
            self.stage.redraw()
            self._tick.start(0, self._on_tick)
            getattr(self, name)()

    def _on_click(self, cell: Cell | None) -> None:
        if self.paused:
            self.command("pause")
        elif cell is not None:
            self.stage.highlights.cursor = None
            self._click(cell)

    def _click(self, cell: Cell) -> None:
        if self.assistant.autoplaying:
            self.assistant.stop()
        elif self.stage.is_as_shown(cell):
            self._act(partial(self.game.click, cell))
        self.stage.redraw()

    def _on_arrow(self, event: "tk.Event[tk.Misc]") -> None:
        (down, right), step = ARROWS[event.keysym], 10 if int(event.state) & SHIFT else 1
        self.stage.move_cursor(down * step, right * step)

    # Changes to the game

    def _act(self, action: Callable[[], list[Event]], on_shuffle: str = "no_moves") -> None:
        """Call the game, and show what came of it."""
        game, before, tiles = self.game, self.stage.scene(), self.game.board.remaining
        level, clock = game.level, self.session.clock
        events = action()
        kinds = {event.kind for event in events}
        if kinds <= {"selected"} and game.board.remaining == tiles:
            return
        if not self.assistant.autoplaying:
            self.assistant.stop()  # its answer would be about another position
            self.say(None)
        if "removed" in kinds:
            self.stage.vanish(events[0].cells, before)
        else:
            self.stage.catch_up()
        self._announce(events, on_shuffle)
        if level and kinds & {"level", "won"}:
            self._on_level_cleared(level, clock)
        self._after_change()

    def _on_level_cleared(self, level: int, clock: Clock) -> None:
        counts = self._times_count() and not clock.helped
        is_record = counts and self.profile.is_record(level, clock.seconds)
        self.say("record" if is_record else "cleared", level, as_clock(clock.seconds))
        if is_record:
            self.profile.keep_record(level, clock.seconds)

    def _after_change(self) -> None:
        self.stage.highlights.hint = ()
        if self.paused or self.game.won:
            self.session.clock.run(False)
        else:
            self.session.clock.run(True)
        self._update_panels()
        if not self._saving.running:
            self._saving.start(VANISH_MS + 50, lambda: self.profile.autosave(self.game))

    def _jump(self, change: Callable[[], object] = lambda: None) -> None:
        """Make a change that is not animated."""
        self.assistant.stop()
        self.say(None)
        change()
        self.stage.catch_up()
        self._after_change()

    # Commands

    def new_campaign(self) -> None:
        self.assistant.stop()
        at_stake = not self.game.won and (self.session.can_undo or self.game.level != 1)
        if not at_stake or messagebox.askokcancel(self.words("title"), self.words("abandon")):
            self.game, self.paused = Game(rules=self.game.board.rules), False
            self._jump(partial(self.stage.show_game, self.game))

    def restart(self) -> None:
        self.paused = False
        self._jump(self.game.restart)

    def pause(self) -> None:
        self.paused = not self.paused
        self._jump()

    def save_as(self) -> None:
        path = filedialog.asksaveasfilename(defaultextension=".json", initialfile="llk-game.json")
        try:
            if path:
                self.game.save(path)
                self.say("saved", path)
        except (BoardError, OSError) as error:
            self.say("not_saved", error)

    def quit(self) -> None:
        self.assistant.stop()
        self.profile.autosave(self.game)
        for pending in self.root.tk.splitlist(self.root.tk.call("after", "info")):
            self.root.after_cancel(pending)
        self.root.destroy()

    def choose(self) -> None:
        if self.stage.highlights.cursor:
            self._click(self.stage.highlights.cursor)
        else:
            self.stage.move_cursor(0, 0)

    def deselect(self) -> None:
        self.assistant.stop()
        self.game.deselect()

    def undo(self) -> None:
        self._jump(self.game.undo)

    def redo(self) -> None:
        self._jump(self.game.redo)

    def shuffle(self) -> None:
        self.assistant.stop()
        self._act(self.game.shuffle, on_shuffle="shuffled")

    def hint(self) -> None:
        self.assistant.hint(self.game)

    def judge(self) -> None:
        self.assistant.judge(self.game)

    def autoplay(self) -> None:
        if self.assistant.autoplaying:
            self.assistant.stop()
        else:
            self.assistant.autoplay(self.game)

    def zoom_in(self) -> None:
        self.stage.move_view(partial(self.stage.viewport.zoom, 1))

    def zoom_out(self) -> None:
        self.stage.move_view(partial(self.stage.viewport.zoom, -1))

    def fit(self) -> None:
        self.stage.move_view(self.stage.viewport.fit)

    def how_to_play(self) -> None:
        messagebox.showinfo(self.words("how_to_play"), self.words("instructions"))
