"""The window: it turns input into calls on a `Game`, and its events into pictures and words."""

import signal
import tkinter as tk
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from .._board.board import Board, Cell
from .._board.moves import CellPair, Moves
from .._board.rules import STANDARD, Rules
from .._game import Event, Game
from .._game.clock import Clock
from .._game.inside import go_back, move_all, state_of
from .._game.profile import Profile
from .._game.rewinding import Rewound
from .._solver.solving import Status
from .._support.errors import BoardError
from .assistant import VERDICTS, Assistant
from .dialogs import Dialogs
from .errors import error_in_words, file_error_in_words
from .keeper import Keeper
from .menus import add_menus, bind_keys
from .new_game import DealSize, NewGameForm, another_like
from .opening import Opening, from_picture, is_picture, open_file, open_picture
from .panels import Panels
from .records import Records
from .rules_form import RulesForm
from .stage import VANISH_MS, Banner, Stage
from .style import dress, new_root
from .timers import Timer, off_tks_thread
from .words import mark, speak, tr

__all__ = ["App", "new_root"]

TICK_MS = 200
AUTOSAVE_MS = VANISH_MS + 50  # after a change, so that the animation runs smoothly
DIALOG_POLL_MS = 20

MAY_ASK = (
    "resume_campaign", "adopt_campaign", "new_campaign", "new_game", "open", "save_as", "restart",
    "leave",
)  # fmt: skip

WELCOME = mark("Match two equal tiles that a line can join. Click, or use the arrows and Space.")
RESHUFFLED = mark("No move was left, so the tiles were reshuffled.")
HOPELESS = mark("No shuffle was found that can be cleared. Undo, or restart.")
WAY_BACK = mark("Press B to go back to the last position that can be won.")
GO_ON = mark("Click, or press Space, to go on.")
AGAIN = mark("Click, or press Space, to play again.")
ADOPT = mark("This campaign is not autosaved. The Game menu can make it yours.")


class App:
    """The app plays `game` or, if that is None, the autosaved campaign."""

    def __init__(self, root: tk.Tk, game: Game | None, language: str | None) -> None:
        speak(language, system_locale=str(root.tk.call("msgcat::mclocale")))
        self.root = root
        root.title(tr("Lianliankan"))
        density = dress(root)
        self.panels, self.dialogs = Panels(root, self.command), Dialogs(root)
        self.say = self.panels.say
        self.stage = Stage(root, density, self._on_click, self._banner)
        self.assistant = Assistant(
            root, self.stage, self.say, self._say_lost, self._autoplay, self._on_help
        )
        self._tick, self._saving = Timer(root), Timer(root)
        self._minimised = self._quitting = False
        self.pause_banner: Banner | None = None
        self._size, self._picture_rules = DealSize(), STANDARD  # which the forms offer
        self._in_command = False  # while an event is handled, this means that a dialog is open

        add_menus(root, self.command, self._allows)
        bind_keys(root, self.command, self.stage.move_cursor)
        for change in ("<Map>", "<Unmap>"):
            root.bind(change, self._on_map)

        self.say(tr(WELCOME))
        profile = Profile()
        self.keeper = Keeper(profile, self.dialogs, self.say)
        game = game or self.keeper.resume_campaign()
        self.records = Records(profile, self.say)
        self._begin(game)

    @property
    def clock(self) -> Clock:
        return state_of(self.game).clock

    def run(self) -> int | None:
        """Run until the window closes. Return the number of the signal that closed it, if any."""
        signals: list[int] = []

        def on_signal(number: int, frame: object) -> None:
            signals.append(number)
            if len(signals) == 1:
                self.root.after_idle(self.quit)

        # Tk would print a KeyboardInterrupt and carry on.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, on_signal)
        self.root.mainloop()
        return signals[0] if signals else None

    def quit(self) -> None:
        """Autosave and close, without asking."""
        self._quitting = True
        self.assistant.stop()
        self.keeper.autosave()
        self._close_after_dialog()

    def _close_after_dialog(self) -> None:
        if self._in_command:
            self.dialogs.cancel()
            self.root.after(DIALOG_POLL_MS, self._close_after_dialog)
        else:
            self._close()

    def _close(self) -> None:
        self.keeper.leave_campaign()
        for pending in self.root.tk.splitlist(self.root.tk.call("after", "info")):
            self.root.after_cancel(pending)
        self.root.destroy()

    # What is shown

    def introduce(self, opening: Opening) -> None:
        """Tell the player what was found when the present game was opened."""
        remarks = [file_error_in_words(note, opening.path) for note in opening.notes]
        if self._allows("adopt_campaign"):
            remarks.append(tr(ADOPT))
        if opening.reshuffled:
            remarks.append(tr(RESHUFFLED))
        if opening.doubtful:
            self.stage.highlights.doubtful = opening.doubtful
            remarks.append(
                tr(
                    "The cells outlined in red ({count}) may be misread. "
                    "Compare them with the screenshot.",
                    count=len(opening.doubtful),
                )
            )
        if remarks:
            self.say("\n".join(remarks))

    def _say_stuck(self) -> None:
        if state_of(self.game).reshuffle:
            self._say_lost(tr(HOPELESS))
        else:
            self._say_lost(tr("No move is left. Undo, or shuffle."))

    def _say_lost(self, message: str) -> None:
        if self.game.can_undo:
            self.say(f"{message}\n{tr(WAY_BACK)}", offers_rewind=True)
        else:
            self.say(message)

    def _no_route_message(self) -> str:
        turns = self.game.board.rules.max_turns
        if turns is None:
            return tr("Those two match, but no line through empty cells joins them.")
        return tr(
            "Those two match, but no line through empty cells joins them. Most turns: {turns}.",
            turns=turns,
        )

    def _banner(self) -> Banner | None:
        if not self.game.won:
            return self.pause_banner
        if self.game.level is None:
            cleared = tr("You cleared the board.")
        else:
            cleared = tr("You cleared the last level.")
        return tr("Congratulations!"), f"{cleared}\n{self._result}\n{tr(AGAIN)}"

    @contextmanager
    def _paused(self) -> Iterator[None]:
        """Stop the clock meanwhile. The tiles are hidden, or that would be free time to think."""
        self.assistant.stop()
        before, self.pause_banner = self.pause_banner, (tr("Paused"), "")
        self.stage.catch_up()
        self._on_tick()
        try:
            yield
        finally:
            self.pause_banner = before
            self.stage.redraw()
            self._on_tick()

    def _on_tick(self) -> None:
        paused = self.pause_banner is not None
        self.clock.run(not (paused or self.game.won or self._minimised))
        self.panels.show_game(state_of(self.game), self.records.best_times, self.keeper.autosaved)
        self.panels.show_buttons(self._allows, paused, self.assistant.autoplaying)
        self._tick.start(TICK_MS, self._on_tick)

    # Input

    def _allows(self, name: str) -> bool:
        paused = self.pause_banner is not None
        match name:
            case "undo":
                return self.game.can_undo and not paused
            case "rewind":
                return self.game.can_undo and not (paused or self.game.won)
            case "redo":
                return self.game.can_redo and not paused
            case "hint" | "shuffle" | "judge" | "autoplay":
                return not (paused or self.game.won)
            case "pause":
                return not self.game.won
            case "resume_campaign":
                return not self.keeper.keeps_campaign
            case "adopt_campaign":
                is_free = not (self.keeper.keeps_campaign or self.game.won)
                return is_free and state_of(self.game).is_campaign
        return True

    def command(self, name: str) -> None:
        """Run the method of this name, for a menu, a key or a button.

        Commands arrive behind a dialog too: from the close button, and from a Mac's menu bar.
        """
        if self._in_command or not self._allows(name):
            return
        if name in MAY_ASK:
            self.assistant.stop()  # Autoplay would go on behind the dialog
        # Both happen once the command is done, unless it closes the window.
        self.stage.redraw()
        self._tick.start(0, self._on_tick)
        self._in_command = True
        try:
            getattr(self, name)()
        finally:
            self._in_command = False

    def _on_map(self, event: "tk.Event[tk.Misc]") -> None:
        if event.widget is self.root:
            self._minimised = event.type == tk.EventType.Unmap
            self._on_tick()

    def _on_click(self, cell: Cell | None) -> None:
        if self._banner():
            self.command("choose")
        elif cell is not None:
            self.stage.highlights.cursor = None
            self._click(cell)

    def _click(self, cell: Cell) -> None:
        first = self.game.selected
        if self.assistant.autoplaying:
            self.assistant.stop()
        elif not self.stage.is_as_shown(cell):
            return
        elif first and self.game.board.can_link(first, cell):
            self._move((first, cell))
        elif self.game.click(cell):
            kinds = self.game.board.cells[1:-1, 1:-1]
            if first and kinds[first] == kinds[cell]:
                self.say(self._no_route_message())
            elif self.panels.said == self._no_route_message():
                self.say("")
        self.stage.redraw()

    # Changes to the game

    def _begin(self, game: Game) -> None:
        self.game = game
        self.pause_banner = None
        self._result = self.records.result(None, self.clock)
        if game.level is None:
            self._size = DealSize.of(state_of(game).timeline.start())
        self.stage.show_game(game)
        if not (game.won or game.board.has_move()):
            self._say_stuck()
        self._after_change()

    def _may_leave(self) -> bool:
        self.say("")
        return self.keeper.may_leave(self.game)

    def _switch_to(self, opening: Opening) -> None:
        self.keeper.leave_campaign()
        self._begin(opening.game)
        self.introduce(opening)

    def _switch_to_new(self, game: Game) -> None:
        if not self._may_leave():
            return
        if not state_of(game).is_campaign:
            self._switch_to(Opening(game))
        elif self.keeper.replace_campaign(game):
            self._begin(game)

    def _play_again(self) -> None:
        try:
            game = another_like(state_of(self.game))
        except BoardError as error:
            self.say(error_in_words(error))
        else:
            self._switch_to_new(game)

    def _read(self, path: str) -> Opening | None:
        """Ask all that there is to ask, and then read the file. Cancel gives None."""
        needs_rules, read = is_picture(path), partial(open_file, path)
        if not self._may_leave():
            return None
        if needs_rules:
            if not (rules := self._ask_picture_rules()):
                return None
            read = partial(open_picture, path, rules)
        with self._paused():
            self.say(tr("Opening…"))
            return off_tks_thread(self.root, read, lambda: self._quitting)

    def _ask_picture_rules(self) -> Rules | None:
        rules = RulesForm(self.root, tr("Rules of the pictured game"), self._picture_rules).rules
        self._picture_rules = rules or self._picture_rules
        return rules

    def _autoplay(self, moves: Moves) -> None:
        if len(moves) == 1:
            a, b = moves[0].tolist()
            self._move((tuple(a), tuple(b)))
        else:
            self._play(partial(move_all, self.game, moves))

    def _move(self, move: CellPair) -> None:
        self._play(partial(self.game.move, *move), animated=move)

    def _play(self, action: Callable[[], list[Event]], animated: CellPair | None = None) -> None:
        """Remove pairs, and show what came of it."""
        before = state_of(self.game)
        scene = self.stage.before_move(animated) if animated else None
        events = action()
        kinds = {event.kind for event in events}
        if not self.assistant.autoplaying:
            self.assistant.stop()  # its answer would be about another position
            self.say("")
        if scene:
            self.stage.vanish(events[0].cells, scene)
        else:
            self.stage.catch_up()

        if "shuffled" in kinds:
            self.say(tr(RESHUFFLED))
        if "stuck" in kinds:
            self._say_stuck()
        if "level" in kinds or "won" in kinds:
            self._result = self.records.result(before.timed_level, before.clock)
        if "level" in kinds:
            heading = tr("Level {level} cleared", level=before.level)
            self.pause_banner = heading, f"{self._result}\n{tr(GO_ON)}"
        self.keeper.unsaved = True
        self._after_change()

    def _jump(self, change: Callable[[], object]) -> None:
        """Make a change that is not animated."""
        self.assistant.stop()
        self.say("")
        change()
        self.keeper.unsaved, self.pause_banner = True, None
        self.stage.catch_up()
        self._after_change()

    def _on_help(self) -> None:
        self.clock.helped = True
        self._autosave_soon()

    def _after_change(self) -> None:
        self.stage.highlights.hint = self.stage.highlights.doubtful = ()
        self._on_tick()
        self._autosave_soon()

    def _autosave_soon(self) -> None:
        if not self._saving.running:
            self._saving.start(AUTOSAVE_MS, self.keeper.autosave)

    # Commands

    def resume_campaign(self) -> None:
        if self._may_leave():
            self._begin(self.keeper.resume_campaign())

    def adopt_campaign(self) -> None:
        self.keeper.adopt_campaign(self.game)

    def new_campaign(self) -> None:
        try:
            game = Game(rules=self.game.board.rules)
        except BoardError as error:
            self.say(
                tr(
                    "The campaign cannot have these rules; choose others in New game. {why}",
                    why=error_in_words(error),
                )
            )
        else:
            self._switch_to_new(game)

    def new_game(self) -> None:
        if game := NewGameForm(self.root, self.game.board.rules, self._size).game:
            self._switch_to_new(game)

    def open(self) -> None:
        if not (path := self.dialogs.file_to_open()):
            return
        try:
            opening = self._read(path)
        except (BoardError, OSError, ImportError) as error:
            self.say(tr("Could not open that. {why}", why=file_error_in_words(error, path)))
            return
        if opening:
            self.say("")
            self._switch_to(opening)

    def confirm_picture(self) -> None:
        """For a screenshot that was opened with no rules given. Cancel keeps the standard ones."""
        if not (rules := self._ask_picture_rules()):
            return
        try:
            board = Board(self.game.board, rules)
        except BoardError as error:  # a gravity map that does not fit
            self.say(error_in_words(error))
            return self.confirm_picture()
        self.say("")
        doubtful, seed = self.stage.highlights.doubtful, state_of(self.game).seed
        self._switch_to(from_picture(board, doubtful, seed))

    def save_as(self) -> None:
        self.keeper.save_as(self.game)

    def restart(self) -> None:
        if self.keeper.may_restart(self.game):
            self._jump(self.game.restart)

    def pause(self) -> None:
        self.assistant.stop()
        self.pause_banner = None if self.pause_banner else (tr("Paused"), tr(GO_ON))
        self.stage.catch_up()
        self._on_tick()

    def best_times(self) -> None:
        self.records.refresh()
        with self._paused():
            self.dialogs.show_best_times(self.records.best_times)

    def leave(self) -> None:
        if self.keeper.may_leave(self.game):
            self._close()

    def choose(self) -> None:
        if self._banner() and self.stage.animating:
            return  # a double click on the last pair would end the break
        if self.game.won:
            self._play_again()
        elif self.pause_banner:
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
        def shuffle_and_say() -> None:
            if Event("shuffled") in self.game.shuffle():
                self.say(tr("The tiles were shuffled."))
            else:
                self._say_lost(tr(HOPELESS))

        try:
            self._jump(shuffle_and_say)
        except BoardError:
            self.say(tr("No shuffle was found that can be cleared, but there is still a move."))

    def hint(self) -> None:
        self.assistant.hint(self.game)

    def judge(self) -> None:
        self.assistant.judge(self.game)

    def rewind(self) -> None:
        def arrive(found: Rewound | None) -> None:
            if found is None:
                self.say(tr("The solver found no earlier position that can be won."))
            elif not found.steps:
                self.say(tr(VERDICTS[Status.SOLVED]))
            else:
                self._jump(partial(go_back, self.game, found))
                self.say(tr("This can still be won. Steps undone: {count:,}.", count=found.steps))

        self.assistant.find_way_back(self.game, arrive)

    def autoplay(self) -> None:
        self.assistant.toggle_autoplay(self.game)

    def zoom_in(self) -> None:
        self.stage.move_view(partial(self.stage.viewport.zoom, 1))

    def zoom_out(self) -> None:
        self.stage.move_view(partial(self.stage.viewport.zoom, -1))

    def fit(self) -> None:
        self.stage.move_view(self.stage.viewport.fit)

    def how_to_play(self) -> None:
        with self._paused():
            self.dialogs.show_instructions()
