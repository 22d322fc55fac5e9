"""The `llk` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from .._support.errors import BoardError
from .._support.version import VERSION
from . import deal, play, rate, solve, stress, survey, verify
from .options import BAD_INPUT, CommandError, say

INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports those signals


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # labels that the terminal lacks
    if sys.stderr is None:  # closed, and `print` would take standard output in its place
        sys.stderr = io.StringIO()
    try:
        return _run(arguments)
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except OSError as error:
        say(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except (BoardError, CommandError) as error:
        say(str(error))
    except MemoryError:
        say("there is not enough memory for this board")
    return BAD_INPUT


def _run(arguments: Sequence[str] | None) -> int:
    try:
        options = _parser().parse_args(arguments)
        # The game prints nothing, and may have been started without a console.
        if sys.stdout is None and options.run is not play.run:
            raise CommandError("standard output is closed")
        status: int = options.run(options)
        return status
    finally:
        if sys.stdout is not None:
            _flush()


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        # Or Python's own last flush would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise OSError(error.errno, error.strerror, "standard output") from None


def _parser() -> argparse.ArgumentParser:
    # No abbreviations: a flag added later would break the scripts that used them.
    parser = argparse.ArgumentParser(
        prog="llk", description="Solve, deal and play Lianliankan boards.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"llk {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (solve, verify, deal, rate, play, stress, survey):
        name, summary = module.__name__.rpartition(".")[2], module.SUMMARY
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
