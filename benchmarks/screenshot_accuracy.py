"""Reads seeded made-up screenshots, and counts how many are right, doubtful and silently wrong.

Some rules matter in very few readings, so a short run does not show that a threshold is idle.
"""

import argparse
import ast
import functools
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path
from unittest import mock

from screenshot_stages import StageCache

from llk._screenshots import thresholds

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from screenshots.scenes import SCENES, VERDICTS

RANGES = {name: hint.__metadata__[0] for name, hint in thresholds.__annotations__.items()}


def readings(options):
    """Yields each scene's name, a way to read it, and a function that gives the verdict."""
    for name in options.scenes or SCENES:
        for seed in range(options.first, options.first + options.games):
            scene = SCENES[name](random.Random(f"{name} {seed}"))
            for way in scene.ways():
                yield name, way, functools.partial(scene.verdict, way)


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_accuracy(options):
    tallies = defaultdict(Counter)
    for name, way, verdict in readings(options):
        tallies[name, way][verdict()] += 1
    print_row("Scene", "Read", *map(str.capitalize, VERDICTS))
    print_row("---", "---", *["--:"] * len(VERDICTS))
    for row, tally in tallies.items():
        print_row(*row, *(tally[verdict] for verdict in VERDICTS))
    total = sum(tallies.values(), Counter())
    print_row("all", "", *(f"{total[verdict] / total.total():.1%}" for verdict in VERDICTS))


def print_sweep(options):
    """Counts the readings whose verdict is better, and worse, at each end of each range."""
    ends = [(name, value) for name in options.sweep or RANGES for value in RANGES[name]]
    better, worse = Counter(), Counter()
    for _, _, verdict in readings(options):
        cache = StageCache()
        usual = VERDICTS.index(cache.record(verdict))  # they run from best to worst
        for name, value in ends:
            with mock.patch.object(thresholds, name, value):
                rank = VERDICTS.index(cache.replay(verdict, name))
            better[name, value] += rank < usual
            worse[name, value] += rank > usual
    print_row("Threshold", "Value", "Better", "Worse")
    print_row("---", *["--:"] * 3)
    for end in ends:
        print_row(*end, better[end], worse[end])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenes", nargs="*", metavar="SCENE", help=", ".join(SCENES))
    parser.add_argument("--games", type=int, default=20, help="of each scene (default: 20)")
    parser.add_argument("--first", type=int, default=0, help="the first game's seed (default: 0)")
    parser.add_argument(
        "--set", action="append", default=[], metavar="NAME=VALUE", help="a threshold; repeatable"
    )
    parser.add_argument(
        "--sweep", nargs="*", metavar="NAME", help="try the ends of these ranges (default: all)"
    )
    options = parser.parse_args()
    settings = dict(setting.partition("=")[::2] for setting in options.set)
    if unknown := set(options.scenes) - set(SCENES):
        parser.error(f"no such scene: {', '.join(unknown)}")
    if unknown := {*settings, *(options.sweep or ())} - set(RANGES):
        parser.error(f"no such threshold: {', '.join(unknown)}")
    for name, value in settings.items():
        setattr(thresholds, name, ast.literal_eval(value))
    (print_accuracy if options.sweep is None else print_sweep)(options)


if __name__ == "__main__":
    main()
