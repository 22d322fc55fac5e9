"""Checks on the plain arguments of public functions."""

import math
import numbers
import operator
import os
from typing import Any, NamedTuple

SEED_MASK = 2**64 - 1
NO_WORK_LIMIT = 2**63 - 1


def integer(name: str, value: Any, least: int | None = None) -> int:
    try:
        if isinstance(value, bool):
            raise TypeError
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be an integer, not {value!r:.60}") from None
    if least is not None and number < least:
        raise ValueError(f"{name} must be at least {least}, not {number}")
    return number


def seed_or_random(seed: int | None) -> int:
    return int.from_bytes(os.urandom(8)) if seed is None else integer("seed", seed) & SEED_MASK


class Limits(NamedTuple):
    """What one search may spend."""

    seconds: float
    steps: int = NO_WORK_LIMIT


def checked_limits(time_limit: float | None, work_limit: int | None) -> Limits:
    if work_limit is None:
        return Limits(_seconds(time_limit))
    return Limits(_seconds(time_limit), min(integer("work_limit", work_limit, 0), NO_WORK_LIMIT))


def _seconds(time_limit: float | None) -> float:
    if time_limit is None:
        return math.inf
    if type(time_limit) is not float and not isinstance(time_limit, numbers.Real):
        raise TypeError(f"time_limit must be a number of seconds or None, not {time_limit!r:.60}")
    if not time_limit >= 0:
        raise ValueError(f"time_limit must be 0 or more seconds, not {time_limit}")
    return float(min(time_limit, 1e100))
