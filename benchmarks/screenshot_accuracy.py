"""Reads seeded made-up screenshots, and counts how many are right, doubtful and silently wrong."""

import argparse
import ast
import random
import sys
from collections import Counter
from pathlib import Path

from llk._screenshots import thresholds

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from screenshots.scenes import SCENES, VERDICTS

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("scenes", nargs="*", metavar="SCENE", help=", ".join(SCENES))
parser.add_argument("--games", type=int, default=20, help="of each scene (default: 20)")
parser.add_argument("--first", type=int, default=0, help="the first game's seed (default: 0)")
parser.add_argument(
    "--set", action="append", default=[], metavar="NAME=VALUE", help="try a threshold; repeatable"
)
options = parser.parse_args()
if unknown := set(options.scenes) - set(SCENES):
    parser.error(f"no such scene: {', '.join(unknown)}")
# The steps are imported by the first reading, so they get these values.
for name, _, value in (setting.partition("=") for setting in options.set):
    if not hasattr(thresholds, name):
        parser.error(f"no such threshold: {name}")
    setattr(thresholds, name, ast.literal_eval(value))


def print_row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


print_row("Scene", "Read", *map(str.capitalize, VERDICTS))
print_row("---", "---", *["--:"] * len(VERDICTS))
total = Counter()
for name in options.scenes or SCENES:
    tallies = {}
    for seed in range(options.first, options.first + options.games):
        scene = SCENES[name](random.Random(f"{name} {seed}"))
        for way in scene.ways():
            tallies.setdefault(way, Counter())[scene.verdict(way)] += 1
    for way, tally in tallies.items():
        print_row(name, way, *(tally[verdict] for verdict in VERDICTS))
        total += tally
print_row("all", "", *(f"{total[verdict] / total.total():.1%}" for verdict in VERDICTS))
