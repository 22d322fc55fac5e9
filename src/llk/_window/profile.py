"""What the player keeps between runs: the campaign in progress, and best times."""

import json
import math
import os
import sys
from collections.abc import Callable
from pathlib import Path

import platformdirs

from .._game.clock import LONGEST_GAME
from .._game.game import Game
from .._support.errors import BoardError
from .._support.files import read_versioned, write_atomically

TIMES_FORMAT = "llk-times"
TIMES_VERSION = 1


class Profile:
    """A file that cannot be read is never written, and no failure stops play.

    `say` tells the player, with a message's key and the error.
    """

    def __init__(self, say: Callable[[str, Exception], object]) -> None:
        self._folder = Path(os.environ.get("LLK_HOME") or platformdirs.user_data_dir("llk", False))
        self._campaign, self._times = self._folder / "campaign.json", self._folder / "times.json"
        self._say = say
        self._autosaves = self._failure_told = False
        self.best_times: dict[int, float] = {}
        try:
            self.best_times = self._read_times()
        except (BoardError, OSError) as error:
            self._report_unreadable(error)

    def _report_unreadable(self, error: Exception) -> None:
        self._say("unreadable", error)
        print(f"llk: {error}", file=sys.stderr)

    def open_campaign(self) -> Game | None:
        """The campaign in progress, if any. From now on `autosave` replaces it."""
        try:
            game = Game.load(self._campaign)
        except (FileNotFoundError, NotADirectoryError):
            game = None
        except (BoardError, OSError) as error:
            self._report_unreadable(error)
            return None
        self._autosaves = True
        return None if game is None or game.won else game

    def autosave(self, game: Game) -> None:
        if not self._autosaves:
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            game.save(self._campaign)
            self._failure_told = False
        except (BoardError, OSError) as error:
            if not self._failure_told:
                self._say("not_saved", error)
            self._failure_told = True

    def _read_times(self) -> dict[int, float]:
        try:
            with self._times.open("rb") as file:
                times = read_versioned(file, TIMES_FORMAT, TIMES_VERSION).get("seconds")
            if not isinstance(times, dict) or not all(map(_is_level_time, times.items())):
                raise BoardError("it is damaged")
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except BoardError as error:
            raise BoardError(f"{self._times}: {error}") from None
        return {int(level): time for level, time in times.items()}

    def is_record(self, level: int, seconds: float) -> bool:
        return seconds < self.best_times.get(level, math.inf)

    def keep_record(self, level: int, seconds: float) -> None:
        self.best_times[level] = seconds
        try:
            times = self._read_times()  # afresh, since another window may have set one
            times[level] = min(seconds, times.get(level, seconds))
            fields = {"format": TIMES_FORMAT, "version": TIMES_VERSION, "seconds": times}
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._times, json.dumps(fields).encode() + b"\n")
        except (BoardError, OSError) as error:
            self._say("not_saved", error)


def _is_level_time(entry: tuple[str, object]) -> bool:
    level, time = entry
    is_time = isinstance(time, int | float) and 0 <= time <= LONGEST_GAME
    return is_time and level.isdecimal() and len(level) < 4
