"""A survey's log: a header with its setting, then each deal's seed and verdict as they come."""

import io
import json
import os
import re
from collections import Counter
from operator import itemgetter
from typing import Any, BinaryIO

from .._solver.solving import Status
from .._support.errors import BoardError
from .._support.files import read_versioned

FORMAT, VERSION = "llk-survey", 1
COMMENT = b"# "  # which lets a CSV reader skip the header
LONGEST_HEADER = 4096
ENTRY = re.compile(rf"(-?[0-9]{{1,4000}}),({'|'.join(Status)})\r?\n".encode())
STATUSES = {status.encode(): status for status in Status}


class SurveyLog:
    """Resumes the log in a file opened with "a+b", or starts one if the file is empty."""

    def __init__(self, file: BinaryIO, setting: dict[str, Any], release: str) -> None:
        self._file, self.release = file, release
        self._runs: list[tuple[int, list[Status]]] = []  # of consecutive seeds, from the first
        file.seek(0)
        if header := file.readline(LONGEST_HEADER):
            self._check_header(header, setting)
            self._read_entries()
        else:
            fields = {"format": FORMAT, "version": VERSION, "llk": release} | setting
            self._write(COMMENT + f"{json.dumps(fields)}\n".encode())

    def split(self, seeds: range) -> tuple[Counter[Status], list[range]]:
        """The counts on those of the seeds that were logged before, and the other seeds."""
        counts: Counter[Status] = Counter()
        missing, reached = [], seeds.start
        for first, verdicts in sorted(self._runs, key=itemgetter(0)):
            start, stop = max(first, reached), min(first + len(verdicts), seeds.stop)
            if start < stop:
                missing.append(range(reached, start))
                counts.update(verdicts[start - first : stop - first])
                reached = stop
        return counts, [*missing, range(reached, seeds.stop)]

    def append(self, first: int, verdicts: list[Status]) -> None:
        self._write("".join(f"{n},{status}\n" for n, status in enumerate(verdicts, first)).encode())

    def _write(self, lines: bytes) -> None:
        self._file.write(lines)
        self._file.flush()

    def _check_header(self, line: bytes, setting: dict[str, Any]) -> None:
        if not (line.startswith(COMMENT + b"{") and line.endswith(b"\n")):
            raise BoardError("it is not a survey log")
        header = read_versioned(io.BytesIO(line.removeprefix(COMMENT)), FORMAT, VERSION)
        for name, value in setting.items():
            if header.get(name) != value:
                theirs, ours = json.dumps(header.get(name)), json.dumps(value)
                raise BoardError(f"it logs a survey with {name} {theirs}, not {ours}")
        self.release = str(header.get("llk"))

    def _read_entries(self) -> None:
        following = None
        for number, line in enumerate(self._file, 2):
            if entry := ENTRY.fullmatch(line):
                if (seed := int(entry[1])) != following:
                    self._runs.append((seed, []))
                self._runs[-1][1].append(STATUSES[entry[2]])
                following = seed + 1
            elif not line.endswith(b"\n"):  # the last line, torn by a kill
                self._file.truncate(self._file.seek(-len(line), os.SEEK_END))
            elif line.strip():
                raise BoardError(f"line {number} is not a seed and a verdict")
