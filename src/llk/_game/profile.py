"""What the player keeps between runs: the campaign in progress, and best times."""

import math
import os
import sys
from collections.abc import Callable
from pathlib import Path

import platformdirs

from .._board.board import Board
from .._support.errors import BoardError
from .best_times import TIMES
from .game import Game

MISSING = (FileNotFoundError, NotADirectoryError)


class Profile:
    """Other windows may share it. An unreadable file is never written, and no failure stops play.

    `say` tells the player, with a message's key and its values.
    """

    def __init__(self, say: Callable[..., object]) -> None:
        self._folder = Path(os.environ.get("LLK_HOME") or platformdirs.user_data_dir("llk", False))
        self._campaign, self._times = self._folder / "campaign.json", self._folder / "times.json"
        self._say = say
        self._seen: tuple[int | None, Board] | None = None  # what this window left in the file
        self.in_charge = False  # of the campaign's file
        self.autosaved = False  # as far as the last attempt shows
        self.best_times: dict[int, float] = {}
        self.read_best_times()

    def _report_unreadable(self, error: Exception) -> None:
        self._say("unreadable", error)
        print(f"llk: {error}", file=sys.stderr)

    def _read_campaign(self) -> Game | None:
        try:
            return Game.load(self._campaign)
        except MISSING:
            return None

    def stored_campaign(self) -> Game | None:
        """If there is one that can be read."""
        try:
            return self._read_campaign()
        except (BoardError, OSError):
            return None

    def take_charge(self) -> Game | None:
        """Returns the campaign in progress, if any. From now on `autosave` replaces it."""
        try:
            stored = self._read_campaign()
        except (BoardError, OSError) as error:
            self._report_unreadable(error)
            self.give_up_charge()
            return None
        self.in_charge = self.autosaved = True
        self._seen = _position(stored) if stored else None
        return None if stored is None or stored.won else stored

    def give_up_charge(self) -> None:
        self.in_charge = self.autosaved = False

    def autosave(self, game: Game, *, played: bool) -> bool:
        """Only a game that was `played` since, and is as far on, replaces another window's."""
        if not self.in_charge:
            return False
        try:
            stored = self._read_campaign()
            if stored and _position(stored) != self._seen:
                if not played:
                    return False
                if not stored.won and _progress(game) < _progress(stored):
                    return self._failed("behind", stored.level)
            self._folder.mkdir(parents=True, exist_ok=True)
            game.save(self._campaign)
        except (BoardError, OSError) as error:
            return self._failed("not_saved", error)
        self._seen, self.autosaved = _position(game), True
        return True

    def _failed(self, key: str, why: object) -> bool:
        if self.autosaved:  # once is enough
            self._say(key, why)
        self.autosaved = False
        return False

    def read_best_times(self) -> dict[int, float]:
        try:
            for level, seconds in TIMES.read(self._times).items():
                self.best_times[level] = min(seconds, self.best_times.get(level, math.inf))
        except MISSING:
            pass
        except (BoardError, OSError) as error:
            self._report_unreadable(error)
        return self.best_times

    def offer_time(self, level: int, seconds: float) -> bool:
        """Keeps it if it is a record, and returns whether it is."""
        if seconds >= self.read_best_times().get(level, math.inf):
            return False
        self.best_times[level] = seconds
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            TIMES.write(TIMES.to_json({"seconds": self.best_times}), self._times)
        except (BoardError, OSError) as error:
            self._say("not_saved", error)
        return True


def _position(game: Game) -> tuple[int | None, Board]:
    return game.level, Board(game.board)


def _progress(game: Game) -> tuple[int, int]:
    return game.level or 0, -game.board.remaining
