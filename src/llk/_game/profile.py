"""What the player keeps between runs: the campaign in progress, and best times."""

import math
import os
from pathlib import Path

import filelock
import platformdirs

from .best_times import BestTimes, read_times, write_times
from .game import Game

MISSING = (FileNotFoundError, NotADirectoryError)
TIMES_LOCK_SECONDS = 5  # another window holds it only while it writes a few bytes


class Profile:
    """The player's folder, which several windows may share.

    Only the window that has claimed the campaign writes it. The claim is a lock that the system
    holds, so it ends with its process. Methods raise BoardError or OSError if a file is unusable.
    """

    def __init__(self) -> None:
        self._folder = Path(os.environ.get("LLK_HOME") or platformdirs.user_data_dir("llk", False))
        self._campaign = self._folder / "campaign.json"
        self._times = self._folder / "times.json"
        self._campaign_lock = filelock.FileLock(self._folder / "campaign.lock")
        self._times_lock = filelock.FileLock(self._folder / "times.lock")

    @property
    def has_campaign(self) -> bool:
        """Whether this window has claimed the campaign."""
        return self._campaign_lock.is_locked

    def claim_campaign(self) -> bool:
        """Claim the campaign, unless another window has. Return whether we have it now."""
        if not self.has_campaign:
            self._folder.mkdir(parents=True, exist_ok=True)
            try:
                self._campaign_lock.acquire(blocking=False)
            except filelock.Timeout:
                return False
        return True

    def release_campaign(self) -> None:
        self._campaign_lock.release()

    def read_campaign(self) -> Game | None:
        """Return the stored campaign, if there is one that is not yet won."""
        try:
            game = Game.load(self._campaign)
        except MISSING:
            return None
        return None if game.won else game

    def write_campaign(self, game: Game) -> None:
        assert self.has_campaign
        game.save(self._campaign)

    def read_best_times(self) -> BestTimes:
        try:
            return read_times(self._times)
        except MISSING:
            return {}

    def merge_best_times(self, times: BestTimes) -> None:
        """Store each of these times that beats the stored one."""
        self._folder.mkdir(parents=True, exist_ok=True)
        with self._times_lock.acquire(TIMES_LOCK_SECONDS):
            write_times(best_of(self.read_best_times(), times), self._times)


def best_of(some: BestTimes, others: BestTimes) -> BestTimes:
    return {
        level: min(some.get(level, math.inf), others.get(level, math.inf))
        for level in sorted(some | others)
    }
