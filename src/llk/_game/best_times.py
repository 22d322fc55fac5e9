"""The file of the campaign's best times. docs/saves.md describes the JSON."""

from .._support.file_kinds import FileKind
from .._support.files import FilePath
from .clock import LONGEST_GAME
from .documents import Document, JsonObject, compact_json, field, number

BestTimes = dict[int, float]  # seconds, by level


def read_times(path: FilePath) -> BestTimes:
    return _TIMES.read(path)


def write_times(times: BestTimes, path: FilePath) -> None:
    _TIMES.write(compact_json(_TIMES.header() | {"seconds": times}), path)


def _seconds_by_level(fields: JsonObject) -> BestTimes:
    times = field(fields, "seconds", dict)
    return {int(level): number(times, level, 0, LONGEST_GAME) for level in times}


_TIMES = Document(FileKind.TIMES, _seconds_by_level)
