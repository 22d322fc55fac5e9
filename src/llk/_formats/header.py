"""The comment line in which a text or CSV file keeps its rules and groups.

    header  := "# llk-board" version setting*
    setting := name "=" value | "group=[" label* "]"

A label is a number or a string as JSON spells it. The line has no commas, so that a spreadsheet
keeps it in one cell, and takes no part of it for a formula.
"""

import json
import re
from dataclasses import asdict
from typing import Any, NamedTuple

from .._board.legend import Groups, Label
from .._board.rules import STANDARD, Rules
from .._support.errors import BoardError
from .._support.file_kinds import FORMAT_NAMES, FileKind
from .._support.files import parse_json
from .brackets import DOUBLE_QUOTED
from .options import quoted
from .separators import split_fields

FORMAT = FORMAT_NAMES[FileKind.TEXT]
VERSION = 2  # files of version 1 have no header, and no "format" in JSON

START = re.compile(rf"# ?{FORMAT} +(\d{{1,9}})\b")
NAME = re.compile(r" +(\w+)=")
VALUE = re.compile(r"[^\s\[\]]+")
LABEL = re.compile(rf" *({DOUBLE_QUOTED}|-?\d+(?:\.0)?)")
GROUP_END = re.compile(r" *\]")
WORDS: dict[str, dict[str, Any]] = {
    "max_turns": {"none": None},
    "outside": {"true": True, "false": False},
}


class Header(NamedTuple):
    rules: Rules
    groups: Groups


def header_line(rules: Rules, groups: Groups) -> str:
    """Spell the rules that are not standard, and the groups."""
    words = [f"# {FORMAT} {VERSION}"]
    for name, value in asdict(rules).items():
        if value != getattr(STANDARD, name):
            words.append(f"{name}={value if isinstance(value, str) else str(value).lower()}")
    words += [f"group=[{' '.join(map(_spelled, group))}]" for group in groups]
    return " ".join(words) + "\n"


def _spelled(label: Label) -> str:
    text = json.dumps(label, ensure_ascii=not str(label).isprintable())
    return text.replace(",", r"\u002c").replace(";", r"\u003b")


def check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise BoardError(f"it is damaged: its version is {version!r:.40}")
    if version > VERSION:
        raise BoardError(f"it is from a newer llk (format version {version}): upgrade to open it")


def take_header(text: str) -> tuple[Header | None, str]:
    """Return the header, if there is one, and the text with that line left blank."""
    found = START.search(text) if FORMAT in text else None
    if found is None:
        return None, text
    check_version(int(found[1]))
    start = text.rfind("\n", 0, found.start()) + 1
    line = text[start:].partition("\n")[0]
    try:
        header = parse_header(_as_typed(line))
    except (TypeError, ValueError) as error:
        number = text.count("\n", 0, start) + 1
        raise BoardError(f"line {number}: {error}") from None
    return header, text[:start] + text[start + len(line) :]


def _as_typed(line: str) -> str:
    """A spreadsheet pads the line with separators, and quotes it if it holds a string."""
    line = line.rstrip(",;\t ")
    return split_fields(",", line)[0] if line.startswith('"') else line


def parse_header(line: str) -> Header:
    start = START.search(line)
    place = start.end() if start else 0
    rules: dict[str, Any] = {}
    groups: list[tuple[Label, ...]] = []
    while place < len(line):
        name = _expect(NAME, line, place, "a setting such as gravity=down")
        if name[1] == "group":
            place, group = parse_group(line, name.end())
            groups.append(group)
        else:
            place, rules[name[1]] = parse_rule(line, name.end(), name[1])
    return Header(Rules(**rules), tuple(groups))


def parse_rule(line: str, place: int, name: str) -> tuple[int, Any]:
    if name not in Rules.__match_args__:
        raise ValueError(f"{name!r:.60} is not one of {', '.join(Rules.__match_args__)} and group")
    value = _expect(VALUE, line, place, f"a value for {name}")
    if name == "max_turns" and value[0].isdecimal():
        return value.end(), int(value[0])
    return value.end(), WORDS.get(name, {}).get(value[0].lower(), value[0])


def parse_group(line: str, place: int) -> tuple[int, tuple[Label, ...]]:
    place = _expect(re.compile(r"\["), line, place, 'a group such as [1 2] or ["a" "b"]').end()
    labels = []
    while not (end := GROUP_END.match(line, place)):
        label = _expect(LABEL, line, place, "a number, a string in double quotes, or ]")
        labels.append(parse_json(label[1]))
        place = label.end()
    return end.end(), tuple(labels)


def _expect(pattern: re.Pattern[str], line: str, place: int, what: str) -> re.Match[str]:
    if found := pattern.match(line, place):
        return found
    raise ValueError(f"expected {what} at column {place + 1}, not {quoted(line[place:])}")
