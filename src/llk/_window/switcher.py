"""From one game to another: a new one, the campaign, or one in a file."""

import tkinter as tk
from functools import partial

from .._board.board import Board
from .._board.rules import STANDARD, Rules
from .._game.game import Game
from .._game.inside import state_of
from .._support.errors import BoardError
from .dialogs import Dialogs
from .errors import error_in_words, file_error_in_words
from .keeper import Keeper
from .new_game import DealSize, NewGameForm, another_like
from .opening import Opening, from_picture, is_picture, open_file
from .rules_form import RulesForm
from .table import RESHUFFLED, Table
from .words import mark, tr

ADOPT = mark("This campaign is not autosaved. The Game menu can make it yours.")
MISREAD = mark(
    "The cells outlined in red ({count}) may be misread. Compare them with the screenshot."
)
NO_CAMPAIGN = mark("The campaign cannot have these rules; choose others in New game. {why}")


class Switcher:
    def __init__(self, root: tk.Tk, table: Table, keeper: Keeper, dialogs: Dialogs) -> None:
        self._root, self._table, self._keeper, self._dialogs = root, table, keeper, dialogs
        self._say = table.say
        self._size, self._picture_rules = DealSize(), STANDARD  # which the forms offer

    def begin(self, game: Game) -> None:
        if game.level is None:
            self._size = DealSize.of(state_of(game).timeline.start())
        self._table.begin(game)

    def introduce(self, opening: Opening) -> None:
        """Tell the player what was found when the present game was opened."""
        remarks = [file_error_in_words(note, opening.path) for note in opening.notes]
        if self._table.allows("adopt_campaign"):
            remarks.append(tr(ADOPT))
        if opening.reshuffled:
            remarks.append(tr(RESHUFFLED))
        if opening.doubtful:
            self._table.stage.highlights.doubtful = opening.doubtful
            remarks.append(tr(MISREAD, count=len(opening.doubtful)))
        if remarks:
            self._say("\n".join(remarks))

    def _may_leave(self) -> bool:
        self._say("")
        return self._keeper.may_leave(self._table.game)

    def _switch_to(self, opening: Opening) -> None:
        self._keeper.leave_campaign()
        self.begin(opening.game)
        self.introduce(opening)

    def resume_campaign(self) -> None:
        if self._may_leave():
            self.begin(self._keeper.resume_campaign())

    # New games

    def new_campaign(self) -> None:
        try:
            game = Game(rules=self._table.game.board.rules)
        except BoardError as error:
            self._say(tr(NO_CAMPAIGN, why=error_in_words(error)))
        else:
            self._switch_to_new(game)

    def new_game(self) -> None:
        if game := NewGameForm(self._root, self._table.game.board.rules, self._size).game:
            self._switch_to_new(game)

    def play_again(self) -> None:
        try:
            game = another_like(state_of(self._table.game))
        except BoardError as error:
            self._say(error_in_words(error))
        else:
            self._switch_to_new(game)

    def _switch_to_new(self, game: Game) -> None:
        if not self._may_leave():
            return
        if not state_of(game).is_campaign:
            self._switch_to(Opening(game))
        elif self._keeper.replace_campaign(game):
            self.begin(game)

    # Files

    def open(self) -> None:
        if not (path := self._dialogs.file_to_open()):
            return
        try:
            opening = self._read(path)
        except (BoardError, OSError, ImportError) as error:
            self._say(tr("Could not open that. {why}", why=file_error_in_words(error, path)))
            return
        if opening:
            self._say("")
            self._switch_to(opening)

    def _read(self, path: str) -> Opening | None:
        """Ask all that there is to ask, and then read the file. Cancel gives None."""
        needs_rules = is_picture(path)
        if not self._may_leave():
            return None
        if not (rules := self._ask_picture_rules() if needs_rules else STANDARD):
            return None
        with self._table.paused():
            self._say(tr("Opening…"))
            return self._dialogs.wait_for(partial(open_file, path, rules))

    def confirm_picture(self) -> None:
        """For a screenshot that was opened with no rules given. Cancel keeps the standard ones."""
        if not (rules := self._ask_picture_rules()):
            return
        state = state_of(self._table.game)
        try:
            board = Board(state.board, rules)
        except BoardError as error:  # a gravity map that does not fit
            self._say(error_in_words(error))
            return self.confirm_picture()
        self._say("")
        self._switch_to(from_picture(board, self._table.stage.highlights.doubtful, state.seed))

    def _ask_picture_rules(self) -> Rules | None:
        rules = RulesForm(self._root, tr("Rules of the pictured game"), self._picture_rules).rules
        self._picture_rules = rules or self._picture_rules
        return rules
