"""The campaign's best times, and their file. docs/saves.md describes the JSON."""

import math

from .._support.file_kinds import FileKind
from .clock import LONGEST_GAME
from .documents import Document, JsonObject, field, number

BestTimes = dict[int, float]  # seconds, by level


def best_of(some: BestTimes, others: BestTimes) -> BestTimes:
    return {
        level: min(some.get(level, math.inf), others.get(level, math.inf))
        for level in sorted(some | others)
    }


def _seconds_by_level(fields: JsonObject) -> BestTimes:
    times = field(fields, "seconds", dict)
    return {int(level): number(times, level, 0, LONGEST_GAME) for level in times}


TIMES = Document(FileKind.TIMES, _seconds_by_level)
