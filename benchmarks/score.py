"""Scores any engine that speaks the protocol of `llk solve - --lines` on the suite's boards.

Exit status: 0, or 1 if any answer was wrong, or 2 for bad arguments. docs/suite.md has the rest.
"""

import argparse
import importlib.util
import itertools
import os
import shlex
import shutil
import signal
import sys
from pathlib import Path

from scoring import referee
from scoring.engine import Engine, EngineError
from scoring.instances import SET_NAMES, read_set
from scoring.results import HEADING, Outcome, Result, draw, row

TIME_LIMIT, LONGEST_TIME_LIMIT = 10.0, 1e6
QUICK_BOARDS, QUICK_TIME_LIMIT = 3, 0.5  # under a minute, even if every board times out
PLOT_SUFFIXES = (".png", ".svg", ".pdf")
VERSUS = "--versus"


def result_of(engine, instance, time_limit):
    if engine.is_given_up:
        return Result(Outcome.FAILED, time_limit)
    try:
        answer, seconds = engine.ask(instance.line, time_limit)
        is_decided = referee.is_decided(instance, answer)
    except TimeoutError:
        return Result(Outcome.LATE, time_limit)
    except EngineError as error:
        remark(instance, f"failed: {error}" + ("; giving it up" if engine.is_given_up else ""))
        return Result(Outcome.FAILED, time_limit)
    except referee.WrongAnswerError as error:
        remark(instance, f"wrong: {error}")
        return Result(Outcome.WRONG, seconds)
    known = instance.answer["status"]
    if is_decided and answer["status"] != known:
        remark(instance, f"cleared, though the suite has it as {known}; please report this")
    elif answer.get("status") == "unsolvable" and not is_decided:
        remark(instance, "an open problem, so its 'unsolvable' is neither right nor wrong")
    return Result(Outcome.DECIDED if is_decided else Outcome.UNDECIDED, seconds)


def remark(instance, text):
    print(f"{instance.place}: {text}", file=sys.stderr)


def score(command, sets, time_limit):
    """Print an engine's table, and return its results."""
    print(f"{shlex.join(command)}, with {time_limit:g} s a board\n{HEADING}", flush=True)
    engine, all_results = Engine(command), []
    try:
        for name, instances in sets.items():
            results = [result_of(engine, instance, time_limit) for instance in instances]
            print(row(name, results), flush=True)
            all_results += results
    finally:
        engine.stop()
    print(row("all", all_results), end="\n\n", flush=True)
    return all_results


def seconds(text):
    if not 0 < float(text) <= LONGEST_TIME_LIMIT:
        raise argparse.ArgumentTypeError(f"must be over 0, and at most {LONGEST_TIME_LIMIT:,.0f}")
    return float(text)


def plot_path(text):
    """Refuse now what could not be drawn after a long run."""
    path = Path(text)
    if path.suffix.lower() not in PLOT_SUFFIXES:
        raise argparse.ArgumentTypeError(f"{text} must end in one of {', '.join(PLOT_SUFFIXES)}")
    if path.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise argparse.ArgumentTypeError(f"{text} cannot be written")
    if not importlib.util.find_spec("matplotlib"):
        raise argparse.ArgumentTypeError("it needs matplotlib")
    return path


def parse_arguments():
    parser = argparse.ArgumentParser(
        description=__doc__,
        usage=f"%(prog)s [FLAGS] COMMAND... [{VERSUS} COMMAND...]...",
        epilog=f"The sets are: {' '.join(SET_NAMES)}",
    )
    add = parser.add_argument
    add("--quick", action="store_true", help=f"only the first {QUICK_BOARDS} boards of each set")
    add("--set", action="append", choices=SET_NAMES, metavar="NAME", help="only this; repeatable")
    add(
        "--time-limit",
        type=seconds,
        metavar="SECONDS",
        help=f"for each board (default: {TIME_LIMIT:g}, or {QUICK_TIME_LIMIT:g} with --quick)",
    )
    add("--plot", type=plot_path, metavar="OUT", help="draw the boards decided against time")
    add("words", nargs=argparse.REMAINDER, metavar="COMMAND", help="an engine and its arguments")
    options = parser.parse_args()
    if options.words[:1] == ["--"]:  # argparse leaves it in a remainder
        del options.words[0]
    parts = itertools.groupby(options.words, lambda word: word == VERSUS)
    options.commands = [list(words) for is_versus, words in parts if not is_versus]
    if not options.commands:
        parser.error("name an engine, such as: llk solve - --lines")
    for program, *_ in options.commands:
        if not shutil.which(program):
            parser.error(f"there is no program {program!r}")
    return options


def main():
    options = parse_arguments()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the engine ends with us
    time_limit = options.time_limit or (QUICK_TIME_LIMIT if options.quick else TIME_LIMIT)
    boards = QUICK_BOARDS if options.quick else None
    sets = {name: read_set(name)[:boards] for name in options.set or SET_NAMES}
    runs = [(shlex.join(words), score(words, sets, time_limit)) for words in options.commands]
    if options.plot:
        draw(runs, time_limit, options.plot)
    return int(any(result.outcome is Outcome.WRONG for _, results in runs for result in results))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
