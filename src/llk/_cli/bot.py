"""`llk bot`."""

import argparse
import tempfile
from importlib.util import find_spec

from . import screenshot
from .options import CommandError, add_rules, at_least, given_rules, numbers, say

SUMMARY = "play a game that is on the screen, with the mouse"
GAVE_UP = 1
NO_EXTRA = "the bot needs the screenshots extra. In llk's clone, run: pip install '.[screenshots]'"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "It learns the rules that you do not give. Ctrl-C stops it."
    parser.add_argument(
        "--levels", type=at_least(1), default=1, metavar="N", help="boards to clear (default: 1)"
    )
    point = numbers("X,Y")
    parser.add_argument("--ok", type=point, metavar="X,Y", help="the button that ends a dialog")
    parser.add_argument("--shuffle", type=point, metavar="X,Y", help="the game's shuffle button")
    add_rules(parser)
    screenshot.add_arguments(parser)


def run(options: argparse.Namespace) -> int:
    if not (find_spec("scipy") and find_spec("threadpoolctl")):
        raise CommandError(NO_EXTRA)
    from threadpoolctl import threadpool_limits  # type: ignore

    from .._bot.desktop import DesktopError, open_desktop
    from .._bot.level import Buttons, GiveUp
    from .._bot.levels import play_levels

    buttons = Buttons(options.ok, options.shuffle)
    hints = {"box": options.box, "shape": options.shape}
    hints |= {"walls": options.wall_cell or (), "groups": options.group_cells or ()}
    try:
        desktop = open_desktop()
        width, height = desktop.size
        for flag, point in buttons._asdict().items():
            if point and not (0 <= point[0] < width and 0 <= point[1] < height):
                raise CommandError(f"--{flag} is off the {width}x{height} screen")
        with threadpool_limits(1):  # beside a busy game, NumPy's threads wait for each other
            for news in play_levels(desktop, options.levels, buttons, given_rules(options), hints):
                print(news, flush=True)
    except DesktopError as error:
        raise CommandError(str(error)) from None
    except GiveUp as reason:
        say(str(reason))
        # The picture shows the whole screen, so it goes where only this user can read it.
        with tempfile.NamedTemporaryFile(prefix="llk-bot-", suffix=".png", delete=False) as file:
            reason.picture.save(file, "PNG")
        say(f"what the bot saw is in {file.name}")
        return GAVE_UP
    return 0
