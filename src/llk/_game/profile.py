"""What the player keeps between runs: the campaign in progress, and best times."""

import os
import time
from pathlib import Path

import platformdirs

from .._support.errors import BoardError
from .._support.files import opened
from .._support.locks import Claim
from .best_times import TIMES, BestTimes, best_of
from .documents import compact_json
from .game import Game

MISSING = (FileNotFoundError, NotADirectoryError)
TIMES_LOCK_SECONDS = 5  # another window holds it only while it writes a few bytes


class Profile:
    """The player's folder, which several windows may share.

    Only the window that has claimed the campaign writes it. Where the folder cannot be locked,
    two may claim it, and the first to write it keeps it. Methods raise BoardError or OSError if a
    file is unusable.
    """

    def __init__(self) -> None:
        self._folder = Path(os.environ.get("LLK_HOME") or platformdirs.user_data_dir("llk", False))
        self._campaign = self._folder / "campaign.json"
        self._times = self._folder / "times.json"
        self._campaign_claim = Claim(self._folder / "campaign.lock")
        self._times_claim = Claim(self._folder / "times.lock")
        self._last_seen: bytes | None = None  # the campaign's file, as we read or wrote it

    @property
    def has_campaign(self) -> bool:
        """Whether this window has claimed the campaign."""
        return self._campaign_claim.is_ours

    def claim_campaign(self) -> bool:
        """Claim the campaign, unless another window has. Return whether we have it now."""
        self._folder.mkdir(parents=True, exist_ok=True)
        return self._campaign_claim.take()

    def release_campaign(self) -> None:
        self._campaign_claim.release()

    def read_campaign(self) -> Game | None:
        """Return the stored campaign, if there is one that is not yet won."""
        self._last_seen = self._stored_bytes()
        game = None if self._last_seen is None else Game.load(self._campaign)
        return None if game is None or game.won else game

    def write_campaign(self, game: Game) -> None:
        """If another has written it meanwhile, this gives up the claim and raises."""
        assert self.has_campaign
        if self._stored_bytes() not in (None, self._last_seen):
            self.release_campaign()
            raise BoardError("another window or program has changed the campaign")
        game.save(self._campaign)
        self._last_seen = self._stored_bytes()

    def _stored_bytes(self) -> bytes | None:
        try:
            with opened(self._campaign) as file:
                return file.read()
        except MISSING:
            return None

    def write_rescued(self, game: Game) -> Path:
        """Save a game under a new name. It has the process's id, as windows may close together."""
        self._folder.mkdir(parents=True, exist_ok=True)
        path = self._folder / f"rescued-{time.strftime('%Y%m%d-%H%M%S')}-{os.getpid()}.json"
        game.save(path)
        return path

    def read_best_times(self) -> BestTimes:
        try:
            return TIMES.read(self._times)
        except MISSING:
            return {}

    def merge_best_times(self, times: BestTimes) -> None:
        """Store each of these times that beats the stored one."""
        self._folder.mkdir(parents=True, exist_ok=True)
        if not self._times_claim.take(TIMES_LOCK_SECONDS):
            raise BoardError("another window is writing the best times")
        try:
            best = best_of(self.read_best_times(), times)
            TIMES.write(compact_json(TIMES.header() | {"seconds": best}), self._times)
        finally:
            self._times_claim.release()
