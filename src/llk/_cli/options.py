"""Arguments and progress bars that several commands share."""

import argparse
import math
import re
import sys
from collections.abc import Callable, Iterable
from typing import Any

from .._board.rules import MIDDLES, Rules
from .._grid.gravity_maps import GRAVITIES
from .._support.errors import BoardError
from .._support.text import printable

BAD_INPUT = 2
USUAL_KINDS = 36
USUAL_SECONDS = 10.0
NO_MEMORY = "there is not enough memory for this board"
TEXT_FLAGS = ("empty", "wall", "group", "encoding", "separator", "skiprows", "border")


class CommandError(Exception):
    """Ends a command with a message and the status BAD_INPUT."""


def size(text: str) -> tuple[int, int]:
    if match := re.fullmatch(r"(\d{1,9})[xX×](\d{1,9})", text):
        return int(match[1]), int(match[2])
    raise argparse.ArgumentTypeError(f"a size is ROWSxCOLS, such as 8x18, not {text!r}")


def at_least(least: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"expected a whole number from {least}, not {text!r}")
        return int(text)

    return whole_number


def numbers(form: str) -> Callable[[str], tuple[int, ...]]:
    """Return the parser of a form such as "X,Y"."""

    def whole_numbers(text: str) -> tuple[int, ...]:
        parts = text.split(",")
        are_whole = all(re.fullmatch(r" *-?\d{1,9}", part) for part in parts)
        if are_whole and len(parts) == len(form.split(",")):
            return tuple(map(int, parts))
        raise argparse.ArgumentTypeError(f"expected {form} in whole numbers, not {text!r}")

    return whole_numbers


def turns(text: str) -> int | None:
    return None if text.lower() == "none" else at_least(0)(text)


def seconds(text: str) -> float | None:
    if text.lower() == "none":
        return None
    if not float(text) >= 0:
        raise argparse.ArgumentTypeError(f"expected 0 or more seconds, or none, not {text!r}")
    return float(text) if math.isfinite(float(text)) else None


def steps(text: str) -> int | None:
    if text.lower() == "none":
        return None
    if match := re.fullmatch(r"(\d+(?:_\d+)*)(?:[eE](\d\d?))?", text):
        return int(match[1] + "0" * int(match[2] or 0))
    raise argparse.ArgumentTypeError(f"expected steps, such as 5000 or 1e7, or none, not {text!r}")


def workers(text: str) -> int | None:
    return None if text.lower() in ("all", "none") else at_least(1)(text)


def gravity(text: str) -> str:
    try:
        return Rules(gravity=text).gravity
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def add_rules(parser: argparse.ArgumentParser) -> None:
    # Unless given they are absent, so that a flag replaces only its own field of a file's rules.
    group = parser.add_argument_group("rules", argument_default=argparse.SUPPRESS)
    group.add_argument(
        "--max-turns", type=turns, metavar="N", help="turns in a route, or none (default: 2)"
    )
    group.add_argument(
        "--outside",
        action=argparse.BooleanOptionalAction,
        help="whether routes may use the ring around the board (default: they may)",
    )
    group.add_argument(
        "--gravity",
        type=gravity,
        metavar="GRAVITY",
        help=f"a name ({', '.join(GRAVITIES)}), a map such as DU, or passes such as up+left",
    )
    group.add_argument(
        "--middle",
        choices=MIDDLES,
        help="the half that gets the middle line when gravity splits an odd side (default: second)",
    )


def given_rules(options: argparse.Namespace) -> dict[str, Any]:
    return {name: getattr(options, name) for name in Rules.__match_args__ if name in options}


def rules_of(options: argparse.Namespace) -> Rules:
    return Rules(**given_rules(options))


def add_kinds(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--kinds", type=int, default=USUAL_KINDS, help="(default: %(default)s)")


def add_limits(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time-limit",
        type=seconds,
        default=argparse.SUPPRESS,
        metavar="SECONDS",
        help=f"for each board, or none (default: {USUAL_SECONDS:g}, or none with --work-limit)",
    )
    parser.add_argument(
        "--work-limit",
        type=steps,
        metavar="STEPS",
        help="for each board, such as 1e7; unlike time, it gives the same result on any machine",
    )


def limits_of(options: argparse.Namespace) -> dict[str, Any]:
    # A work limit is there to be repeatable, which a clock that nobody asked for would spoil.
    usual = USUAL_SECONDS if options.work_limit is None else None
    return {"time_limit": getattr(options, "time_limit", usual), "work_limit": options.work_limit}


def add_json(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object")


def refuse(options: argparse.Namespace, names: Iterable[str], why: str) -> None:
    """Refuse any of these flags that was given. Inside `opened`, the error names the file too."""
    for name in names:
        if getattr(options, name, None) is not None:
            raise BoardError(f"--{name.replace('_', '-')} {why}")


def say(message: str) -> None:
    print(f"llk: {printable(message)}", file=sys.stderr)


def progress_bar(total: int, unit: str) -> Any:
    """The bar shows only when standard error is a terminal."""
    from tqdm import tqdm

    return tqdm(total=total, unit=f" {unit}", unit_scale=True, leave=False, disable=None)
