"""The `llk` command."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib.metadata import version

from .._board.text import printable
from .._support.errors import BoardError
from . import deal, play, solve, stress, survey
from .options import BAD_INPUT, CommandError

INTERRUPTED, PIPE_CLOSED = 130, 141  # as a shell reports those signals


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # labels that the terminal lacks
    try:
        options = _parser().parse_args(arguments)
        status: int = options.run(options)
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # Or Python's own last flush would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except (BoardError, CommandError) as error:
        problem = str(error)
    except MemoryError:
        problem = "there is not enough memory for this board"
    print(f"llk: {printable(problem)}", file=sys.stderr)
    return BAD_INPUT


def _parser() -> argparse.ArgumentParser:
    # No abbreviations: a flag added later would break the scripts that used them.
    parser = argparse.ArgumentParser(
        prog="llk", description="Solve, deal and play Lianliankan boards.", allow_abbrev=False
    )
    parser.add_argument("--version", action="version", version=f"llk {version('llk')}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for module in (solve, deal, play, stress, survey):
        name, summary = module.__name__.rpartition(".")[2], module.SUMMARY
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    return parser
