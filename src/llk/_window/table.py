"""The game that is being played: each change to it, and what the player then sees and reads."""

import tkinter as tk
from collections.abc import Iterator
from contextlib import contextmanager

from .._board.board import Cell
from .._board.moves import CellPair, Moves
from .._game.game import Game
from .._game.inside import move_all, state_of
from .._game.state import Event, State
from .._support.errors import BoardError
from .keeper import Keeper
from .panels import Panels
from .records import Records
from .stage import VANISH_MS, Stage
from .timers import Timer
from .words import mark, tr

TICK_MS = 200
AUTOSAVE_MS = VANISH_MS + 50  # after a change, so that the animation runs smoothly

RESHUFFLED = mark("No move was left, so the tiles were reshuffled.")
HOPELESS = mark("No shuffle was found that can be cleared. Undo, or restart.")
STUCK = mark("No move is left. Undo, or shuffle.")
WAY_BACK = mark("Press B to go back to the last position that can be won.")
GO_ON = mark("Click, or press Space, to go on.")
AGAIN = mark("Click, or press Space, to play again.")


class Table:
    """The clock runs only while the tiles can be seen, or there would be free time to think."""

    def __init__(
        self, root: tk.Tk, stage: Stage, panels: Panels, keeper: Keeper, records: Records
    ) -> None:
        self.stage, self.say = stage, panels.say
        self._root, self._panels, self._keeper, self._records = root, panels, keeper, records
        self._tick, self._saving = Timer(root), Timer(root)
        self._minimised = False
        self.autoplaying = False  # the assistant sets it
        for change in ("<Map>", "<Unmap>"):
            root.bind(change, self._on_map)

    def allows(self, command: str) -> bool:
        match command:
            case "undo":
                return self.game.can_undo and not self._is_paused
            case "redo":
                return self.game.can_redo and not self._is_paused
            case "rewind":
                return self.game.can_undo and not self.stage.banner
            case "hint" | "shuffle" | "judge" | "autoplay":
                return not self.stage.banner
            case "pause":
                return not self.game.won
            case "resume_campaign":
                return not self._keeper.keeps_campaign
            case "adopt_campaign":
                is_free = not (self._keeper.keeps_campaign or self.game.won)
                return is_free and state_of(self.game).is_campaign
        return True

    # The clock and the panels

    @property
    def _is_paused(self) -> bool:
        return self.stage.banner is not None and not self.game.won

    def pause(self) -> None:
        """Pause, or go on from a pause or a break."""
        self.stage.banner = None if self.stage.banner else (tr("Paused"), tr(GO_ON))
        self.stage.catch_up()
        self._refresh()

    @contextmanager
    def paused(self) -> Iterator[None]:
        before, self.stage.banner = self.stage.banner, (tr("Paused"), "")
        self.stage.catch_up()
        self._refresh()
        try:
            yield
        finally:
            self.stage.banner = before
            self.stage.redraw()
            self._refresh()

    def _on_map(self, event: "tk.Event[tk.Misc]") -> None:
        if event.widget is self._root:
            self._minimised = event.type == tk.EventType.Unmap
            self._refresh()

    def refresh_soon(self) -> None:
        self.stage.redraw()
        self._tick.start(0, self._refresh)

    def _refresh(self) -> None:
        state = state_of(self.game)
        state.clock.run(not (self.stage.banner or self._minimised))
        self._panels.show_game(state, self._records.best_times, self._keeper.autosaved)
        self._panels.show_buttons(self.allows, self._is_paused, self.autoplaying)
        self._tick.start(TICK_MS, self._refresh)

    # Changes to the game

    def begin(self, game: Game) -> None:
        self.game = game
        self.stage.show_game(game)
        if not (game.won or game.board.has_move()):
            self._say_stuck()
        self._after_change()

    def select(self, cell: Cell) -> None:
        """Select a tile that does not link with the selected one, and say why if they match."""
        first, kinds = self.game.selected, self.game.board.cells[1:-1, 1:-1]
        if self.game.click(cell):
            no_route = _no_route_message(self.game.board.rules.max_turns)
            if first and kinds[first] == kinds[cell]:
                self.say(no_route)
            elif self._panels.said == no_route:
                self.say("")

    def move(self, move: CellPair) -> None:
        before, scene = state_of(self.game), self.stage.before_move(move)
        events = self.game.move(*move)
        self.stage.vanish(events[0].cells, scene)
        self._after_moves(before, events)

    def move_all(self, moves: Moves) -> None:
        before = state_of(self.game)
        events = move_all(self.game, moves)
        self.stage.catch_up()
        self._after_moves(before, events)

    def _after_moves(self, before: State, events: list[Event]) -> None:
        kinds = {event.kind for event in events}
        if not self.autoplaying:
            self.say("")
        if "shuffled" in kinds:
            self.say(tr(RESHUFFLED))
        if "stuck" in kinds:
            self._say_stuck()
        self._keeper.unsaved = True
        self._after_change(cleared=before if kinds & {"level", "won"} else None)

    def undo(self) -> None:
        self.game.undo()
        self.after_jump()

    def redo(self) -> None:
        self.game.redo()
        self.after_jump()

    def restart(self) -> None:
        if self._keeper.may_restart(self.game):
            self.game.restart()
            self.after_jump()

    def shuffle(self) -> None:
        try:
            events = self.game.shuffle()
        except BoardError:
            self.say(tr("No shuffle was found that can be cleared, but there is still a move."))
            return
        self.after_jump()
        if Event("shuffled") in events:
            self.say(tr("The tiles were shuffled."))
        else:
            self.say_lost(tr(HOPELESS))

    def after_jump(self) -> None:
        """Show a change that is not animated."""
        self.say("")
        self.stage.catch_up()
        self._keeper.unsaved = True
        self._after_change()

    def note_help(self) -> None:
        state_of(self.game).clock.helped = True
        self._autosave_soon()

    def _after_change(self, cleared: State | None = None) -> None:
        """`cleared` is the state before a move that cleared its board, which may set a record."""
        self.stage.highlights.hint = self.stage.highlights.doubtful = ()
        if cleared:
            self._show_result(cleared, cleared.timed_level)
        elif self.game.won:
            self._show_result(state_of(self.game), timed_level=None)
        else:
            self.stage.banner = None
        self._refresh()
        self._autosave_soon()

    def _autosave_soon(self) -> None:
        if not self._saving.running:
            self._saving.start(AUTOSAVE_MS, self._keeper.autosave)

    # What the player is told

    def _show_result(self, state: State, timed_level: int | None) -> None:
        result = self._records.result(timed_level, state.clock)
        if self.game.won:
            what = (
                tr("You cleared the last level.") if state.level else tr("You cleared the board.")
            )
            self.stage.banner = tr("Congratulations!"), f"{what}\n{result}\n{tr(AGAIN)}"
        else:
            heading = tr("Level {level} cleared", level=state.level)
            self.stage.banner = heading, f"{result}\n{tr(GO_ON)}"

    def _say_stuck(self) -> None:
        self.say_lost(tr(HOPELESS if state_of(self.game).reshuffle else STUCK))

    def say_lost(self, message: str) -> None:
        if self.game.can_undo:
            self.say(f"{message}\n{tr(WAY_BACK)}", offers_rewind=True)
        else:
            self.say(message)


def _no_route_message(turns: int | None) -> str:
    if turns is None:
        return tr("Those two match, but no line through empty cells joins them.")
    return tr(
        "Those two match, but no line through empty cells joins them. Most turns: {turns}.",
        turns=turns,
    )
