"""The `llk` command."""

import argparse
import sys
import traceback
from collections.abc import Sequence
from typing import NoReturn

from .._support.errors import BoardError
from .._support.text import printable
from .._support.version import VERSION
from . import bot, deal, draw, pack, play, rate, solve, stress, survey, verify
from .options import BAD_INPUT, NO_MEMORY, CommandError, say
from .streams import checked_stdout, forgiving_stderr

COMMANDS = (solve, verify, deal, rate, pack, draw, play, bot, stress, survey)
SILENT_COMMANDS = (pack.run, draw.run, play.run)  # the game may be started without a console
OWN_FAULT = 70  # Python's own 1 would say "unsolvable"
INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports those signals
NO_THREAD = "can't start new thread"  # Python raises a plain RuntimeError for it


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(printable(message))  # it may quote a file's name


def main(arguments: Sequence[str] | None = None) -> int:
    with forgiving_stderr():
        try:
            with checked_stdout():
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
            say(NO_MEMORY)
        except Exception as error:
            if str(error) != NO_THREAD:
                traceback.print_exc()
                return OWN_FAULT
            say("the system cannot start another thread: try fewer --workers")
        return BAD_INPUT


def _run(arguments: Sequence[str] | None) -> int:
    options = _parser().parse_args(arguments)
    if sys.stdout is None and options.run not in SILENT_COMMANDS:
        raise CommandError("standard output is closed")
    status: int = options.run(options)
    return status


def _parser() -> argparse.ArgumentParser:
    # No abbreviations: a flag added later would break the scripts that used them.
    parser = _Parser(
        prog="llk", description="Solve, deal and play Lianliankan boards.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"llk {VERSION}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in COMMANDS:
        name, summary = module.__name__.rpartition(".")[2], module.SUMMARY
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
