"""Saving and leaving games, so that no moves are lost unasked."""

import logging
from collections.abc import Callable

from .._game.game import Game
from .._game.profile import Profile
from .._support.errors import BoardError
from .._support.text import printable
from .dialogs import Dialogs
from .errors import error_in_words
from .words import mark, tr


class Keeper:
    """The keeper autosaves the campaign, and asks before any other game is left.

    No failure stops play: it tells the player, through `say`.
    """

    def __init__(self, profile: Profile, dialogs: Dialogs, say: Callable[[str], object]) -> None:
        self._profile, self._dialogs, self._say = profile, dialogs, say
        self._campaign: Game | None = None  # the game that we autosave
        self.autosaved = False  # as far as the last attempt shows
        self.unsaved = False  # whether there was any play since the game was opened or saved

    @property
    def keeps_campaign(self) -> bool:
        return self._campaign is not None

    def autosave(self) -> None:
        if self._campaign is None:
            return
        try:
            self._profile.write_campaign(self._campaign)
        except (BoardError, OSError) as error:
            if self.autosaved:  # once is enough
                self._say(not_saved(error))
            self.autosaved = False
            if not self._profile.has_campaign:
                self._campaign = None
        else:
            self.autosaved, self.unsaved = True, False

    def save_as(self, game: Game) -> bool:
        if not (path := self._dialogs.file_to_save()):
            return False
        try:
            game.save(path)
        except (BoardError, OSError) as error:
            self._say(not_saved(error))
            return False
        self._say(tr("Saved to {path}", path=printable(path)))
        self.unsaved = False
        return True

    def rescue(self, game: Game) -> None:
        """Save the moves of a window that must close without asking, and tell the terminal."""
        if not self._is_at_risk(game):
            return
        try:
            path = self._profile.write_rescued(game)
            note = tr("Your game was not saved, so it was put in {path}", path=path)
        except (BoardError, OSError) as error:
            note = tr("Your game could not be saved. {why}", why=error_in_words(error))
        logging.getLogger("llk").warning(note)

    def _is_at_risk(self, game: Game) -> bool:
        """Autosave, and tell whether leaving the game would still lose moves."""
        self.autosave()
        return self.unsaved and _has_progress(game)

    # Questions

    def may_restart(self, game: Game) -> bool:
        if game.won or not _has_history(game):
            return True
        return self._dialogs.confirm(tr("Give up your moves and restart?"))

    def may_leave(self, game: Game) -> bool:
        if not self._is_at_risk(game):
            return True
        answer = self._dialogs.wants_to_save()
        return self.save_as(game) if answer else answer is not None

    # Going on to another game, once `may_leave` has allowed it

    def resume_campaign(self) -> Game:
        """Return the stored campaign, or else a new one. We autosave it if we can claim it."""
        stored = self._claim_campaign()
        if stored and self._profile.has_campaign:
            self._say(tr("Welcome back. Your campaign is as you left it."))
        game = stored or Game()
        self._keep(game)
        return game

    def replace_campaign(self, game: Game) -> bool:
        """Autosave this new campaign from now on, unless the player would rather keep the old."""
        question = mark("Give up your saved campaign, at level {level}, and start again?")
        if agreed := self._may_replace_campaign(question):
            self._keep(game)
        return agreed

    def adopt_campaign(self, game: Game) -> None:
        """Make the game that is being played the campaign, if we can and the player agrees."""
        question = mark("Replace your saved campaign, at level {level}, with this one?")
        if self._may_replace_campaign(question) and self._profile.has_campaign:
            self._say(tr("This is now your campaign, and is saved after every move."))
            self._campaign, self.autosaved = game, True
            self.autosave()

    def _may_replace_campaign(self, question: str) -> bool:
        stored = self._claim_campaign()
        if not (stored and self._profile.has_campaign and _has_progress(stored)):
            return True
        agreed = self._dialogs.confirm(tr(question, level=stored.level))
        if not (agreed or self.keeps_campaign):
            self._profile.release_campaign()
        return agreed

    def leave_campaign(self) -> None:
        """Stop autosaving, and let another window have the campaign."""
        self._profile.release_campaign()
        self._campaign = None
        self.autosaved = self.unsaved = False

    def _keep(self, game: Game) -> None:
        self.autosaved, self.unsaved = self._profile.has_campaign, False
        self._campaign = game if self.autosaved else None

    def _claim_campaign(self) -> Game | None:
        """Try to claim the campaign, and say why if we cannot. Return the stored one either way."""
        try:
            if not self._profile.claim_campaign():
                self._say(tr("Another window has the campaign, so this one is not autosaved."))
        except OSError as error:
            self._say(not_saved(error))
        try:
            return self._profile.read_campaign()
        except (BoardError, OSError) as error:
            self._profile.release_campaign()
            self._say(unreadable(error))
            return None


def _has_history(game: Game) -> bool:
    return game.can_undo or game.can_redo


def _has_progress(game: Game) -> bool:
    """Tell whether leaving this game unsaved would lose anything."""
    return not game.won and (_has_history(game) or game.level not in (None, 1))


def not_saved(error: Exception) -> str:
    return tr("Could not save, but you can play on. {why}", why=error_in_words(error))


def unreadable(error: Exception) -> str:
    return tr(
        "{why}\nThat file is left as it is, and nothing is saved to it until you move it away.",
        why=error_in_words(error),
    )
