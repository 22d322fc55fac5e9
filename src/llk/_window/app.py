"""The window: turns input into calls on a `Game`, and its events into pictures and words."""

import signal
import tkinter as tk
from collections.abc import Callable, Sequence
from functools import partial

from .._board.board import Cell
from .._board.moves import Moves
from .._game import Event, Game
from .._game.session import Session
from .assistant import Assistant
from .dialogs import Dialogs
from .keeper import Keeper, Opened
from .menus import add_menus
from .new_game import NewGameForm
from .panels import Panels
from .stage import VANISH_MS, Banner, Stage
from .style import dress, new_root
from .timers import Timer
from .words import Words, as_clock

__all__ = ["App", "new_root"]

TICK_MS = 200
NEED_TILES = ("hint", "shuffle", "judge", "autoplay")
MAY_ASK = ("new_campaign", "new_game", "open", "save_as", "restart", "leave")


class App:
    """Plays `game`, or with None the autosaved campaign. `doubtful` cells may be misread."""

    def __init__(
        self, root: tk.Tk, game: Game | None, language: str | None, doubtful: Sequence[Cell] = ()
    ) -> None:
        self.root, self.words, density = root, Words(language), dress(root)
        self.panels, self.dialogs = (
            Panels(root, self.words, self.command),
            Dialogs(root, self.words),
        )
        self.say = self.panels.say
        self.say("welcome")
        self.keeper = Keeper(self.dialogs, self.say)
        if game is None and (game := self.keeper.profile.take_charge()):
            self.say("resumed")
        self.stage = Stage(root, density, self._on_click, self._banner)
        self.assistant = Assistant(root, self.stage, self.say, self._autoplay)
        self._tick, self._saving, self._minimised = Timer(root), Timer(root), False
        root.title(self.words("title"))
        add_menus(root, self.words, self.command, self.stage.move_cursor)
        for change in ("<Map>", "<Unmap>"):
            root.bind(change, self._on_map)
        self._begin(Opened(game or Game(), doubtful))

    def run(self) -> None:
        # Tk would print a KeyboardInterrupt and carry on.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: self.root.after_idle(self.quit))
        self.root.mainloop()

    def quit(self) -> None:
        """Without asking."""
        self.assistant.stop()
        self.keeper.autosave(self.game)
        if self.dialogs.is_open:  # it must return before the window goes
            self.dialogs.cancel()
            self.root.after(1, self.quit)
            return
        for pending in self.root.tk.splitlist(self.root.tk.call("after", "info")):
            self.root.after_cancel(pending)
        self.root.destroy()

    # What is shown

    def _announce(self, events: Sequence[Event], on_shuffle: str) -> None:
        if Event("shuffled") in events:
            self.say(on_shuffle)
        if Event("stuck") in events:
            self.say("stuck" if self.session.reshuffles or on_shuffle == "shuffled" else "dead")

    def _banner(self) -> Banner | None:
        if not self.game.won:
            return self.pause_banner
        last = self.words("won_levels" if self.game.level else "won_board")
        return self.words("congratulations"), f"{last}\n{self._result}"

    def _on_tick(self) -> None:
        profile, paused = self.keeper.profile, bool(self.pause_banner)
        self.session.clock.run(not (paused or self.game.won or self._minimised))
        self.panels.show_game(self.session, profile.best_times, profile.autosaved)
        self.panels.show_buttons(self._allows, paused, self.assistant.autoplaying)
        self._tick.start(TICK_MS, self._on_tick)

    # Input

    def _allows(self, name: str) -> bool:
        history = {"undo": self.session.can_undo, "redo": self.session.can_redo}
        if name in history:
            return history[name] and not self.pause_banner
        if name in NEED_TILES:
            return not (self.pause_banner or self.game.won)
        return not (name in ("pause", "choose") and self.game.won)

    def command(self, name: str) -> None:
        """Run the method of this name, for a menu, a key or a button."""
        if self._allows(name) and not self.dialogs.is_open:
            if name in MAY_ASK:
                self.assistant.stop()  # Autoplay would go on behind the dialog
            # Both happen once the command is done; after `quit`, never.
            self.stage.redraw()
            self._tick.start(0, self._on_tick)
            getattr(self, name)()

    def _on_map(self, event: "tk.Event[tk.Misc]") -> None:
        if event.widget is self.root:
            self._minimised = event.type == tk.EventType.Unmap
            self._on_tick()

    def _on_click(self, cell: Cell | None) -> None:
        if self.pause_banner:
            self.command("choose")
        elif cell is not None:
            self.stage.highlights.cursor = None
            self._click(cell)

    def _click(self, cell: Cell) -> None:
        if self.assistant.autoplaying:
            self.assistant.stop()
        elif self.stage.is_as_shown(cell):
            first = self.game.selected
            self._act(partial(self.game.click, cell), first and (first, cell))
            if first and self.game.selected == cell and self.session.are_alike(first, cell):
                turns = self.game.board.rules.max_turns
                self.say("no_route" if turns is None else "no_short_route", turns)
            elif self.panels.said in ("no_route", "no_short_route"):
                self.say(None)
        self.stage.redraw()

    # Changes to the game

    def _begin(self, opened: Opened) -> None:
        self.game, self.session = opened.game, Session(opened.game)
        self.pause_banner: Banner | None = None
        self._result = self.words("time", as_clock(self.session.clock.seconds))
        self.stage.show_game(self.session)
        self._announce(self.session.opening_events, "no_moves")
        self._after_change()
        self.stage.highlights.doubtful = opened.doubtful
        if opened.doubtful or opened.note:
            self.say("doubtful" if opened.doubtful else "note", opened.note or len(opened.doubtful))

    def _switch(self, opened: Opened | None, *, to_campaign: bool = False) -> None:
        if opened:
            self.say(None)
            if self.keeper.may_switch(self.session, to_campaign=to_campaign):
                self._begin(opened)

    def _autoplay(self, moves: Moves) -> None:
        self._act(partial(self.session.autoplay, moves), moves[0] if len(moves) == 1 else None)

    def _act(
        self, action: Callable[[], list[Event]], pair: object = None, on_shuffle: str = "no_moves"
    ) -> None:
        """Call the game, which may remove `pair`, and show what came of it."""
        game, before, tiles = self.game, self.stage.before_move(pair), self.game.board.remaining
        level, timed_level, clock = game.level, self.session.timed_level, self.session.clock
        events = action()
        kinds = {event.kind for event in events}
        if kinds <= {"selected"} and game.board.remaining == tiles:
            return
        self.keeper.unsaved = True
        if not self.assistant.autoplaying:
            self.assistant.stop()  # its answer would be about another position
            self.say(None)
        if "removed" in kinds:
            self.stage.vanish(events[0].cells, before)
        else:
            self.stage.catch_up()
        self._announce(events, on_shuffle)
        if kinds & {"level", "won"}:
            self._result = self.keeper.result(timed_level, clock, self.words)
        if "level" in kinds:
            detail = f"{self._result}\n{self.words('go_on')}"
            self.pause_banner = self.words("cleared", level), detail
        self._after_change()

    def _after_change(self) -> None:
        self.stage.highlights.hint = self.stage.highlights.doubtful = ()
        self._on_tick()
        if not self._saving.running:
            self._saving.start(VANISH_MS + 50, lambda: self.keeper.autosave(self.game))

    def _jump(self, change: Callable[[], object]) -> None:
        """Make a change that is not animated."""
        self.assistant.stop()
        self.say(None)
        change()
        self.keeper.unsaved, self.pause_banner = True, None
        self.stage.catch_up()
        self._after_change()

    # Commands

    def new_campaign(self) -> None:
        self._switch(Opened(Game(rules=self.game.board.rules)), to_campaign=True)

    def new_game(self) -> None:
        if game := NewGameForm(self.root, self.words, self.game.board.rules).game:
            self._switch(Opened(game), to_campaign=game.level is not None)

    def open(self) -> None:
        self._switch(self.keeper.open())

    def save_as(self) -> None:
        self.keeper.save_as(self.game)

    def restart(self) -> None:
        if self.keeper.may_restart(self.session):
            self._jump(self.game.restart)

    def pause(self) -> None:
        self.assistant.stop()
        paused = self.words("paused"), self.words("go_on")
        self.pause_banner = None if self.pause_banner else paused
        self.stage.catch_up()
        self._on_tick()

    def best_times(self) -> None:
        self.dialogs.show_best_times(self.keeper.profile.read_best_times())

    def leave(self) -> None:
        if self.keeper.may_leave(self.session):
            self.quit()

    def choose(self) -> None:
        if self.pause_banner:
            if not self.stage.animating:  # a double click on the last pair would end the break
                self.pause()
        elif self.stage.highlights.cursor:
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
        self.assistant.hint(self.session)

    def judge(self) -> None:
        self.assistant.judge(self.game)

    def autoplay(self) -> None:
        self.assistant.toggle_autoplay(self.game)

    def zoom_in(self) -> None:
        self.stage.move_view(partial(self.stage.viewport.zoom, 1))

    def zoom_out(self) -> None:
        self.stage.move_view(partial(self.stage.viewport.zoom, -1))

    def fit(self) -> None:
        self.stage.move_view(self.stage.viewport.fit)

    def how_to_play(self) -> None:
        self.dialogs.show_instructions()
