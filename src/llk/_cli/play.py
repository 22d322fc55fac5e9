"""`llk play`."""

import argparse

from .._dealing import deal
from .._formats.reading import read
from .._game.game import Game
from .._game.packs import read_pack
from .._support.file_kinds import IMAGE_KINDS, FileKind
from .._support.files import InputFile
from .._window.opening import Opening, from_board, from_pack, from_picture, from_save
from .._window.words import LANGUAGES
from . import screenshot
from .inputs import add_marks, opened_input, reading_options
from .options import (
    TEXT_FLAGS,
    USUAL_KINDS,
    CommandError,
    add_rules,
    given_rules,
    refuse,
    rules_of,
    say,
    size,
)

SUMMARY = "play in a window"
SIGNALLED = 128  # a shell adds a signal's number to this, so Ctrl-C gives 130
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
    what.add_argument("--size", type=size, metavar="ROWSxCOLS", help="one board of this size")
    parser.add_argument(
        "--level", type=int, metavar="N", help="begin at this level of the campaign or of a pack"
    )
    parser.add_argument("--kinds", type=int, help=f"with --size (default: {USUAL_KINDS})")
    parser.add_argument("--seed", type=int, help="the same seed gives the same boards")
    parser.add_argument("--lang", choices=LANGUAGES, help="(default: from the locale)")
    add_marks(parser)
    add_rules(parser)
    screenshot.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    opening = _requested_game(options)
    try:
        import tkinter
    except ImportError:
        raise CommandError(NO_TK) from None
    from .._window.app import App, new_root

    try:
        root = new_root()
    except tkinter.TclError as error:
        raise CommandError(NO_DISPLAY.format(error)) from None
    app = App(root, opening.game if opening else None, options.lang)
    if opening:
        app.introduce(opening)
        if opening.is_picture and not given_rules(options):
            root.after_idle(app.command, "confirm_picture")
    signal_number = app.run()
    return 0 if signal_number is None else SIGNALLED + signal_number


def _requested_game(options: argparse.Namespace) -> Opening | None:
    """Return the game that the arguments ask for, or None for the autosaved campaign."""
    if not options.size:
        refuse(options, ["kinds"], "goes with --size")
    if options.file is not None:
        with opened_input(options.file) as file:
            return _game_in(file, options)
    screenshot.refuse_flags(options)
    refuse(options, TEXT_FLAGS, "goes with a board file")
    if options.size:
        return _dealt_game(options)
    if options.level is None and options.seed is None and not given_rules(options):
        return None
    return Opening(Game(_level(options), options.seed, rules=rules_of(options)))


def _dealt_game(options: argparse.Namespace) -> Opening:
    _refuse_level(options)
    kinds = USUAL_KINDS if options.kinds is None else options.kinds
    rows, cols = options.size
    board = deal(rows, cols, kinds, seed=options.seed, rules=rules_of(options))
    return Opening(Game(seed=options.seed, board=board))


def _game_in(file: InputFile, options: argparse.Namespace) -> Opening:
    if file.kind is not FileKind.PACK:
        _refuse_level(options)
    if file.kind in IMAGE_KINDS:
        seen = screenshot.read(file, options)
        return from_picture(seen.board, seen.doubtful, options.seed)
    screenshot.refuse_flags(options)
    if file.kind in (FileKind.GAME, FileKind.PACK):
        return _stored_game(file, options)
    notes: list[str] = []
    board = read(file, reading_options(options), notes.append)
    for note in notes:
        say(note)
    return from_board(board, notes, options.file, options.seed)


def _stored_game(file: InputFile, options: argparse.Namespace) -> Opening:
    if given_rules(options) or options.group:
        raise CommandError("a saved game or a level pack has its own rules and groups")
    refuse(options, TEXT_FLAGS, "goes with a board file")
    if file.kind is FileKind.GAME:
        return from_save(file)
    return from_pack(read_pack(file), _level(options), options.seed)


def _level(options: argparse.Namespace) -> int:
    return 1 if options.level is None else int(options.level)


def _refuse_level(options: argparse.Namespace) -> None:
    refuse(options, ["level"], "goes with the campaign or a level pack")
