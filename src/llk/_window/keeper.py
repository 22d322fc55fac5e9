"""Saving, opening and leaving games, so that no moves are lost unasked."""

import contextlib
import io
from collections.abc import Callable, Sequence
from typing import NamedTuple

from .._board.board import Cell
from .._formats import load
from .._game.clock import Clock
from .._game.game import Game
from .._game.profile import Profile
from .._game.session import Session
from .._screenshots import is_image, read_screenshot
from .._support.errors import BoardError
from .dialogs import Dialogs
from .words import Words, as_clock


class Opened(NamedTuple):
    game: Game
    doubtful: Sequence[Cell] = ()  # in a screenshot
    note: str = ""  # on what was skipped in a board file


class Keeper:
    """`say` tells the player, with a message's key and its values."""

    def __init__(self, dialogs: Dialogs, say: Callable[..., object]) -> None:
        self.profile, self._dialogs, self._say = Profile(say), dialogs, say
        self.unsaved = False  # whether there was any play since the game was opened or saved

    def autosave(self, game: Game) -> None:
        if self.profile.autosave(game, played=self.unsaved):
            self.unsaved = False

    def save_as(self, game: Game) -> bool:
        if not (path := self._dialogs.file_to_save()):
            return False
        try:
            game.save(path)
        except (BoardError, OSError) as error:
            self._say("not_saved", error)
            return False
        self._say("saved", path)
        self.unsaved = False
        return True

    def may_restart(self, session: Session) -> bool:
        return not session.has_history or session.game.won or self._dialogs.confirm("start_over")

    def may_leave(self, session: Session) -> bool:
        self.autosave(session.game)
        if not (self.unsaved and session.has_progress):
            return True
        answer = self._dialogs.wants_to_save()
        return self.save_as(session.game) if answer else answer is not None

    def may_switch(self, session: Session, *, to_campaign: bool = False) -> bool:
        """If so, the game that follows is autosaved only if it is a new campaign."""
        if not self.may_leave(session):
            return False
        stored = self.profile.stored_campaign() if to_campaign else None
        level_at_stake = stored.level if stored and Session(stored).has_progress else None
        if level_at_stake and not self._dialogs.confirm("abandon", level_at_stake):
            return False
        self.unsaved = False
        if to_campaign:
            self.profile.take_charge()
        else:
            self.profile.give_up_charge()
        return True

    def result(self, timed_level: int | None, clock: Clock, words: Words) -> str:
        """A cleared board's time, beside the record, which it may have set."""
        time = words("time", as_clock(clock.seconds))
        if timed_level is None:
            return time
        if not clock.helped and self.profile.offer_time(timed_level, clock.seconds):
            return words("record", time)
        best = self.profile.best_times.get(timed_level)
        time = words("helped", time) if clock.helped else time
        return time if best is None else f"{time}\n{words('best', as_clock(best))}"

    def open(self) -> Opened | None:
        try:
            return _opened(path) if (path := self._dialogs.file_to_open()) else None
        except (BoardError, OSError, ImportError) as error:
            self._say("not_opened", error)
            return None


def _opened(path: str) -> Opened:
    if session := Session.stored_in(path):
        return Opened(session.game)
    if is_image(path):
        seen = read_screenshot(path)
        return Opened(Session.copying(seen.board).game, seen.doubtful)
    with contextlib.redirect_stderr(io.StringIO()) as notes:
        board = load(path)
    return Opened(Session.start(board=board).game, note=notes.getvalue().strip())
