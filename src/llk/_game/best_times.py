"""The file of the campaign's best times. docs/saves.md describes the JSON."""

from .clock import LONGEST_GAME
from .documents import Document, Fields, field, number


def _seconds_by_level(fields: Fields) -> dict[int, float]:
    times = field(fields, "seconds", dict)
    return {int(level): number(times, level, 0, LONGEST_GAME) for level in times}


TIMES = Document("llk-times", 1, _seconds_by_level)
