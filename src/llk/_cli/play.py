"""`llk play`."""

import argparse

from .._dealing import deal
from .._game.game import Game
from .._game.levels import LEVELS
from .._game.session import Session
from .._window.words import LANGUAGES
from . import screenshot
from .options import (
    USUAL_KINDS,
    CommandError,
    add_marks,
    add_rules,
    given_rules,
    read_board,
    rules_of,
    size,
)

SUMMARY = "play in a window"
NO_TK = (
    "this Python has no Tk, which the game needs. Install it: `apt install python3-tk` on Debian "
    "and Ubuntu, `dnf install python3-tkinter` on Fedora, `brew install python-tk` on macOS"
)
NO_DISPLAY = (
    "cannot open a window ({}). Run this on a desktop, set DISPLAY, or connect with `ssh -X`"
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Alone, it resumes your campaign. Any other game leaves that one as it is."
    what = parser.add_mutually_exclusive_group()
    what.add_argument(
        "file",
        nargs="?",
        metavar="FILE",
        help="a board, a saved game, a level pack or a screenshot",
    )
    what.add_argument(
        "--level", type=int, choices=range(1, len(LEVELS) + 1), metavar="N", help="1 to 13"
    )
    what.add_argument("--size", type=size, metavar="ROWSxCOLS", help="one board of this size")
    parser.add_argument("--kinds", type=int, help=f"with --size (default: {USUAL_KINDS})")
    parser.add_argument("--seed", type=int, help="the same seed gives the same boards")
    parser.add_argument("--lang", choices=LANGUAGES, help="(default: from the locale)")
    add_marks(parser)
    add_rules(parser)
    screenshot.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if options.kinds is not None and not options.size:
        raise CommandError("--kinds goes with --size")
    seen = screenshot.read(options)
    game = Session.copying(seen.board, options.seed).game if seen else _requested_game(options)
    try:
        import tkinter
    except ImportError:
        raise CommandError(NO_TK) from None
    from .._window.app import App, new_root

    try:
        root = new_root()
    except tkinter.TclError as error:
        raise CommandError(NO_DISPLAY.format(error)) from None
    App(root, game, options.lang, seen.doubtful if seen else ()).run()
    return 0


def _requested_game(options: argparse.Namespace) -> Game | None:
    """None for the autosaved campaign."""
    if options.file is not None:
        stored = Session.stored_in(options.file, options.seed)
        if stored and (given_rules(options) or options.group):
            raise CommandError("a saved game or a level pack has its own rules and groups")
        if stored and options.encoding:
            raise CommandError("--encoding goes with a board file")
        return (stored or Session.start(seed=options.seed, board=read_board(options))).game
    if any(getattr(options, flag, None) for flag in screenshot.TEXT_FLAGS):
        raise CommandError("--empty, --wall, --group and --encoding go with a board file")
    rules = rules_of(options)
    if options.size:
        (rows, cols), kinds = options.size, USUAL_KINDS if options.kinds is None else options.kinds
        return Game(
            seed=options.seed, board=deal(rows, cols, kinds, seed=options.seed, rules=rules)
        )
    if options.level is None and options.seed is None and not given_rules(options):
        return None
    return Game(options.level or 1, options.seed, rules=rules)
