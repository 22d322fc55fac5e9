"""A survey's log: a header with its setting, then each deal's seed and verdict as they come.

Lines are only ever added. A run under other limits first adds a comment that states them, so each
"unknown" can be traced to the limits that it was left under. docs/surveys.md has the format.
"""

import json
import logging
import math
import os
import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TextIO

from .._solver.solving import Status
from .._support.arguments import NO_WORK_LIMIT, Limits, checked_limits
from .._support.errors import BoardError
from .._support.file_kinds import FORMAT_NAMES, NEWEST_VERSIONS, FileKind
from .._support.files import check_writable, opened, parse_document, parse_json, write_file
from .._support.text import printable
from .._support.version import VERSION as RELEASE
from .judging import STATUS_OF_VERDICT, Setting, kinds_dealt

VERSION = NEWEST_VERSIONS[FileKind.SURVEY_LOG]
COMMENT = "# "  # which lets a CSV reader skip the line
HEADER_START = f'{COMMENT}{{"format": "{FORMAT_NAMES[FileKind.SURVEY_LOG]}"'
LIMITS_START = f'{COMMENT}{{"time_limit"'
LONGEST_LINE = 1 << 22  # characters, which leaves a header room for any gravity
ENTRY = re.compile(rf"(-?[0-9]{{1,4000}}),({'|'.join(Status)})")
ENTRY_START = re.compile(r"-?[0-9]*(,[a-z]*)?")
ENTRY_ENDS = [f",{status}\n" for status in STATUS_OF_VERDICT]
STATUSES = {status.value: status for status in Status}

logger = logging.getLogger("llk")


class Logged(NamedTuple):
    """The seeds in a log, as ranges in any order. One seed may be in several."""

    by_status: dict[Status, list[range]]  # each "unknown" among them holds under today's limits
    worth_retrying: list[range]  # these were left unknown under a lower limit


class SurveyLog:
    """A log that is open for adding to, with all that it held before."""

    def __init__(self, path: str, file: BinaryIO, setting: Setting) -> None:
        self._path, self._file, self._setting = path, file, setting
        self.logged = Logged(defaultdict(list), [])
        self._limits = setting.limits  # those that hold at the end of the file
        self._version, self._release = VERSION, RELEASE
        if os.path.getsize(path):
            self._read()
        if not os.path.getsize(path):
            self._write(self._header())

    def append(self, first_seed: int, verdicts: bytes) -> None:
        if self._limits != self._setting.limits:
            self._state_limits()
        self._write("".join([f"{n}{ENTRY_ENDS[v]}" for n, v in enumerate(verdicts, first_seed)]))

    def _write(self, lines: str) -> None:
        try:
            write_file(self._file, lines.encode(), FileKind.SURVEY_LOG)
        except OSError as error:
            raise OSError(error.errno, error.strerror, self._path) from None

    def _header(self) -> str:
        about = {"format": FORMAT_NAMES[FileKind.SURVEY_LOG], "version": VERSION, "llk": RELEASE}
        fields = about | deal_fields(self._setting) | limit_fields(self._setting.limits)
        return f"{COMMENT}{json.dumps(fields)}\n"

    def _state_limits(self) -> None:
        if self._version == 1:  # which has no such line; one byte of its header changes
            with open(self._path, "r+b") as file:
                if digit := re.search(rb'"version"\s*:\s*(1)', file.read(LONGEST_LINE)):
                    file.seek(digit.start(1))
                    file.write(b"2")
        self._write(f"{COMMENT}{json.dumps(limit_fields(self._setting.limits))}\n")
        self._limits, self._version = self._setting.limits, VERSION

    def _read(self) -> None:
        """Take in every line. The file is changed only once all the others are known to be good."""
        with opened(self._path) as file, _as_text(self._path) as text:
            # A header that was cut short may seem to be plain text.
            file.require("a survey log", FileKind.SURVEY_LOG, FileKind.TEXT)
            line, is_torn = "", False
            for number, line in enumerate(iter(partial(text.readline, LONGEST_LINE), ""), 1):
                if len(line) == LONGEST_LINE:
                    raise BoardError(f"line {number} is too long for a survey log")
                is_torn = _is_torn(line, number)
                if is_torn:
                    break
                if number == 1:
                    self._take_header(line)
                else:
                    self._take_line(line.strip(), number)
        if is_torn:
            self._file.truncate(os.path.getsize(self._path) - len(line))
        elif not line.endswith(("\n", "\r")):
            self._write("\n")
        if self._release != RELEASE and self.logged.by_status[Status.UNKNOWN]:
            logger.warning(
                "llk: %s: llk %s started this log; a higher limit retries its unknown deals",
                printable(self._path),
                printable(self._release),
            )

    def _take_header(self, line: str) -> None:
        if not line.startswith(f"{COMMENT}{{"):
            raise BoardError(f"this is {FileKind.TEXT.value}, and not a survey log")
        data = line.removeprefix(COMMENT).encode(errors="replace")
        header = parse_document(data, FileKind.SURVEY_LOG)
        if type(header.get("kinds")) is int:  # version 1 has the number that was asked for
            header["kinds"] = kinds_dealt(self._setting.rows, self._setting.cols, header["kinds"])
        for name, value in deal_fields(self._setting).items():
            if header.get(name) != value:
                theirs, ours = json.dumps(header.get(name)), json.dumps(value)
                raise BoardError(f"it logs a survey with {name} {theirs}, not {ours}")
        self._version, self._release = header["version"], str(header.get("llk"))
        self._limits = _limits_in(header, 1)

    def _take_line(self, line: str, number: int) -> None:
        if entry := ENTRY.fullmatch(line):
            self._take_entry(int(entry[1]), STATUSES[entry[2]])
        elif line.startswith(LIMITS_START):
            self._limits = _limits_in(parse_json(line.removeprefix(COMMENT)), number)
        elif line:
            raise BoardError(f"line {number} is not a seed and a verdict")

    def _take_entry(self, seed: int, status: Status) -> None:
        ranges = self.logged.by_status[status]
        if status == Status.UNKNOWN and _allows_more(self._setting.limits, self._limits):
            ranges = self.logged.worth_retrying
        if ranges and ranges[-1].stop == seed:
            ranges[-1] = range(ranges[-1].start, seed + 1)
        else:
            ranges.append(range(seed, seed + 1))


@contextmanager
def open_log(path: str, setting: Setting) -> Iterator[SurveyLog]:
    """Resume the log at the path, or start one there. Only one survey at a time may have it."""
    from .._support.locks import Claim  # which loads filelock

    if not os.path.exists(path):
        check_writable(path, FileKind.SURVEY_LOG)
    elif not os.path.isfile(path):
        raise BoardError(f"{printable(path)}: a log must be an ordinary file")
    real = Path(path).resolve()
    claim = Claim(real.with_name(f".{real.name}.llk-lock"))
    with open(path, "ab", buffering=0) as file:
        try:
            if not claim.take():
                raise BoardError(f"{printable(path)}: another survey is writing to this log")
            yield SurveyLog(path, file, setting)
        finally:
            claim.release()


def deal_fields(setting: Setting) -> dict[str, Any]:
    rows, cols, kinds, rules, _ = setting
    return {"rows": rows, "cols": cols, "kinds": kinds, "rules": asdict(rules)}


def limit_fields(limits: Limits) -> dict[str, Any]:
    return {
        "time_limit": None if limits.seconds == math.inf else limits.seconds,
        "work_limit": None if limits.steps == NO_WORK_LIMIT else limits.steps,
    }


def _limits_in(fields: dict[str, Any], number: int) -> Limits:
    try:
        return checked_limits(fields["time_limit"], fields["work_limit"])
    except (KeyError, TypeError, ValueError):
        raise BoardError(f"the limits on line {number} are damaged") from None


def _allows_more(new: Limits, old: Limits) -> bool:
    return new.seconds > old.seconds or new.steps > old.steps


def _as_text(path: str) -> TextIO:
    """Open it so that any line end will do, and stays as it is."""
    return open(path, encoding="utf-8-sig", errors="surrogateescape", newline="")


def _is_torn(line: str, number: int) -> bool:
    """Whether this is the start of one of our own lines, cut short by a kill or a full disk."""
    if line.endswith(("\n", "\r")) or not line.isascii():
        return False
    written = line.rstrip("\0")  # a power cut can leave these in place of the last bytes
    start = HEADER_START if number == 1 else LIMITS_START
    if written.startswith(start) or start.startswith(written):
        return True
    return number > 1 and bool(ENTRY_START.fullmatch(written)) and not ENTRY.fullmatch(line)
