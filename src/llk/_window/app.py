"""The window: it puts the parts together, hands input to the right one, and closes."""

import signal
import sys
import tkinter as tk
from collections.abc import Callable
from functools import partial

from .._board.board import Cell
from .._game.game import Game
from .._game.profile import Profile
from .assistant import Assistant
from .dialogs import Dialogs
from .keeper import Keeper
from .menus import add_menus, bind_keys
from .opening import Opening
from .panels import Panels
from .records import Records
from .stage import Stage
from .style import dress, new_root
from .switcher import Switcher
from .table import Table
from .timers import POLL_MS
from .words import mark, speak, tr

__all__ = ["App", "new_root"]

# Any other command stops the assistant, which would go on behind a dialog or in another position.
LEAVE_HELP_RUNNING = ("choose", "autoplay", "zoom_in", "zoom_out", "fit")

WELCOME = mark("Match two equal tiles that a line can join. Click, or use the arrows and Space.")


class App:
    """The app plays `game` or, if that is None, the autosaved campaign."""

    def __init__(self, root: tk.Tk, game: Game | None, language: str | None) -> None:
        speak(language, system_locale=str(root.tk.call("msgcat::mclocale")))
        self.root = root
        root.title(tr("Lianliankan"))
        density = dress(root)
        self.panels, self.dialogs = Panels(root, self.command), Dialogs(root)
        self.stage = Stage(root, density, self._on_click)
        self.panels.say(tr(WELCOME))

        profile = Profile()
        self.keeper = Keeper(profile, self.dialogs, self.panels.say)
        game = game or self.keeper.resume_campaign()
        self.records = Records(profile, self.panels.say)
        self.table = Table(root, self.stage, self.panels, self.keeper, self.records)
        self.assistant = Assistant(root, self.table)
        self.switcher = Switcher(root, self.table, self.keeper, self.dialogs)
        self.switcher.begin(game)

        self._in_command = False  # while an event is handled, this means that a dialog is open
        self._commands = self._commands_by_name()
        add_menus(root, self.command, self.table.allows)
        bind_keys(root, self.command, self.stage.move_cursor)

    @property
    def game(self) -> Game:
        return self.table.game

    def introduce(self, opening: Opening) -> None:
        self.switcher.introduce(opening)

    # Input

    def _commands_by_name(self) -> dict[str, Callable[[], object]]:
        return {
            "resume_campaign": self.switcher.resume_campaign,
            "adopt_campaign": lambda: self.keeper.adopt_campaign(self.game),
            "new_campaign": self.switcher.new_campaign,
            "new_game": self.switcher.new_game,
            "open": self.switcher.open,
            "confirm_picture": self.switcher.confirm_picture,
            "save_as": lambda: self.keeper.save_as(self.game),
            "restart": self.table.restart,
            "pause": self.table.pause,
            "best_times": self._show_best_times,
            "leave": self._leave,
            "choose": self._choose,
            "deselect": lambda: self.game.deselect(),
            "undo": self.table.undo,
            "redo": self.table.redo,
            "shuffle": self.table.shuffle,
            "hint": self.assistant.hint,
            "judge": self.assistant.judge,
            "rewind": self.assistant.rewind,
            "autoplay": self.assistant.toggle_autoplay,
            "zoom_in": partial(self.stage.move_view, self.stage.viewport.zoom, 1),
            "zoom_out": partial(self.stage.move_view, self.stage.viewport.zoom, -1),
            "fit": partial(self.stage.move_view, self.stage.viewport.fit),
            "how_to_play": self._show_instructions,
        }

    def command(self, name: str) -> None:
        """Run a command, for a menu, a key or a button.

        Commands arrive behind a dialog too: from the close button, and from a Mac's menu bar.
        """
        if self._in_command or not self.table.allows(name):
            return
        if name not in LEAVE_HELP_RUNNING:
            self.assistant.stop()
        self.table.refresh_soon()  # once the command is done, unless it closes the window
        self._in_command = True
        try:
            self._commands[name]()
        finally:
            self._in_command = False

    def _on_click(self, cell: Cell | None) -> None:
        if self.stage.banner:
            self.command("choose")
        elif cell is not None:
            self.stage.highlights.cursor = None
            self._click(cell)

    def _choose(self) -> None:
        if self.stage.banner and self.stage.animating:
            return  # a double click on the last pair would end the break
        if self.game.won:
            self.switcher.play_again()
        elif self.stage.banner:
            self.table.pause()
        elif self.stage.highlights.cursor:
            self._click(self.stage.highlights.cursor)
        else:
            self.stage.move_cursor(0, 0)

    def _click(self, cell: Cell) -> None:
        first = self.game.selected
        if self.table.autoplaying:
            self.assistant.stop()
        elif not self.stage.is_as_shown(cell):
            return
        elif first and self.game.board.can_link(first, cell):
            self.assistant.stop()  # its answer would be about another position
            self.table.move((first, cell))
        else:
            self.table.select(cell)
        self.stage.redraw()

    def _show_best_times(self) -> None:
        self.records.refresh()
        with self.table.paused():
            self.dialogs.show_best_times(self.records.best_times)

    def _show_instructions(self) -> None:
        with self.table.paused():
            self.dialogs.show_instructions()

    # Closing

    def run(self) -> int | None:
        """Run until the window closes. Return the number of the signal that closed it, if any."""
        signals: list[int] = []

        def on_signal(number: int, frame: object) -> None:
            signals.append(number)
            if len(signals) == 1:
                self.root.after_idle(self.quit)

        stops = [signal.SIGINT, signal.SIGTERM]  # Tk would print a KeyboardInterrupt and carry on
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
            stops.append(signal.SIGHUP)  # the terminal has closed, and there is no `nohup`
        for stop in stops:
            signal.signal(stop, on_signal)
        self.root.mainloop()
        return signals[0] if signals else None

    def quit(self) -> None:
        """Save what would be lost and close, without asking."""
        self.assistant.stop()
        self.keeper.rescue(self.game)
        self._close_after_dialog()

    def _leave(self) -> None:
        if self.keeper.may_leave(self.game):
            self._close()

    def _close_after_dialog(self) -> None:
        if self._in_command:
            self.dialogs.close()
            self.root.after(POLL_MS, self._close_after_dialog)
        else:
            self._close()

    def _close(self) -> None:
        self.keeper.leave_campaign()
        for pending in self.root.tk.splitlist(self.root.tk.call("after", "info")):
            self.root.after_cancel(pending)
        self.root.destroy()
