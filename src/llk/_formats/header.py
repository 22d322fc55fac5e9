"""The rules and groups that a file states: in llk's header line, or in words that llk would miss.

    header  := "# llk-board" version setting*
    setting := name "=" value | "group=[" label* "]"

A label is a number or a string as JSON spells it. The line has no commas, so that a spreadsheet
keeps it in one cell, and takes no part of it for a formula.
"""

import difflib
import json
import re
from dataclasses import asdict
from typing import Any, NamedTuple

from .._board.legend import Groups, Label
from .._board.rules import STANDARD, Rules
from .._support.errors import BoardError
from .._support.file_kinds import (
    FORMAT_NAMES,
    NEWEST_VERSIONS,
    FileKind,
    check_version,
    stated_version,
)
from .._support.files import parse_json
from .options import ReadOptions, line_at, quoted
from .separators import split

FORMAT, VERSION = FORMAT_NAMES[FileKind.TEXT], NEWEST_VERSIONS[FileKind.TEXT]

MENTION = re.compile(r"[#/%*;] ?[ \t]{0,9}llk[-_ ]?board|llk[-_ ]?board[ \t]+v?\d", re.IGNORECASE)
START = re.compile(r"#\s*llk[-_ ]?board(?:\s+v?(\d{1,9}))?(?!\S)", re.IGNORECASE)
LABEL = r'"[^"\\]*(?:\\.[^"\\]*)*"|-?\d++(?:\.0)?'
SETTING = re.compile(
    rf"\s+(?:group\s*=\s*\[((?:\s*(?:{LABEL}))*)\s*\]|(\w+)\s*=\s*([^\s\[\]]+))", re.I
)
WORDS: dict[str, dict[str, Any]] = {
    "max_turns": {"none": None},
    "outside": {"true": True, "false": False},
}

SETTINGS = ("rules", "groups", "empty", "wall", *Rules.__match_args__)
LEAST_LIKENESS = 0.8  # of a name to a setting's, as difflib measures it: "walls" has 0.89
NAME_WITH_VALUE = re.compile(r"""(?<!\w)(\w{4,20})["']?[ \t]{0,9}[:=]|\b(gravity)\b""", re.I)


class StatedGame(NamedTuple):
    rules: Rules = STANDARD
    groups: Groups = ()


def header_line(rules: Rules, groups: Groups) -> str:
    """Spell the rules that are not standard, and the groups."""
    words = [f"# {FORMAT} {VERSION}"]
    for name, value in asdict(rules).items():
        if value != getattr(STANDARD, name):
            words.append(f"{name}={value if isinstance(value, str) else str(value).lower()}")
    words += [f"group=[{' '.join(map(_spelled, group))}]" for group in groups]
    return " ".join(words)


def _spelled(label: Label) -> str:
    text = json.dumps(label, ensure_ascii=not str(label).isprintable())
    return text.replace(",", r"\u002c").replace(";", r"\u003b")


def take_header(text: str) -> tuple[StatedGame | None, str]:
    """Return what the header states, if there is one, and the text with that line left blank."""
    if FORMAT in text:  # JSON may name it below a comment
        check_version(FileKind.TEXT, stated_version(text.encode(errors="replace")))
    mention = MENTION.search(text) if "llk" in text.lower() else None
    if mention is None:
        return None, text
    start = text.rfind("\n", 0, mention.start()) + 1
    line = text[start:].partition("\n")[0]
    rest = text[:start] + text[start + len(line) :]
    if second := MENTION.search(rest):
        raise BoardError(
            f"line {line_at(rest, second.start())} is a header, "
            f"as line {line_at(text, start)} is: keep one"
        )
    # A spreadsheet pads the line with separators, and quotes it if it holds a string.
    line = line.strip(",;\t ")
    try:
        return _parse_header(" ".join(split(line, ",")) if line[0] == '"' else line), rest
    except ValueError as error:
        raise BoardError(f"line {line_at(text, start)}: {error}") from None


def _parse_header(line: str) -> StatedGame:
    found = _expect(START, line, 0, f"a line of its own that begins '# {FORMAT} {VERSION}'")
    check_version(FileKind.TEXT, int(found[1] or VERSION))
    rules: dict[str, Any] = {}
    groups = []
    while found.end() < len(line):
        found = _expect(
            SETTING, line, found.end(), 'a setting such as gravity=down or group=[1 "a"]'
        )
        labels, name, value = found.groups("")
        if not (name := name.lower()):
            groups.append(tuple(map(parse_json, re.findall(LABEL, labels))))
        elif name in rules:
            raise ValueError(f"{name} is given twice")
        elif name == "max_turns" and value.isdecimal():
            rules[name] = int(value)
        else:
            rules[name] = WORDS.get(name, {}).get(value.lower(), value)
    return StatedGame(rules_from(rules), tuple(groups))


def rules_from(fields: object) -> Rules:
    if type(fields) is not dict:
        raise BoardError(f"its rules are {fields!r:.60}, and not an object")
    if unknown := fields.keys() - Rules.__match_args__:
        raise BoardError(f"{min(unknown)!r:.60} is not one of {', '.join(Rules.__match_args__)}")
    try:
        return Rules(**fields)
    except (TypeError, ValueError) as error:
        raise BoardError(str(error)) from None


def _expect(pattern: re.Pattern[str], line: str, place: int, what: str) -> re.Match[str]:
    if found := pattern.match(line, place):
        return found
    raise ValueError(f"expected {what} at column {place + 1}, not {quoted(line[place:])}")


def check_no_setting_in(text: str, first_line: int, options: ReadOptions) -> None:
    """Refuse text that is about to be skipped, if it seems to state something about the game."""
    places = {found[1] or found[2]: found.start() for found in NAME_WITH_VALUE.finditer(text)}
    for name, place in places.items():
        if setting := lost_setting(name, options):
            raise setting_refused(name, setting, first_line - 1 + line_at(text, place))


def lost_setting(name: str, options: ReadOptions) -> str | None:
    """Return the setting that the name is, or nearly is, unless the caller has given that."""
    marks = options.marks
    labels = {"groups": marks.groups or None, "empty": marks.empty, "wall": marks.walls}
    given = {setting for setting, value in labels.items() if value is not None}
    given |= {"rules", *options.rules} if options.rules else set()
    parts = re.findall(r"[A-Z]?[a-z]+|[A-Z]+", name[:40])  # of such names as wallValue
    for part in (name[:40], *parts):
        if near := difflib.get_close_matches(part.lower(), SETTINGS, 1, LEAST_LIKENESS):
            return None if near[0] in given else near[0]
    return None


def setting_refused(name: str, setting: str, line: int) -> BoardError:
    keyword = "rules" if setting in Rules.__match_args__ else setting
    flag = {"rules": "gravity", "groups": "group"}.get(setting, setting).replace("_", "-")
    return BoardError(
        f"line {line}: llk cannot apply {quoted(name)} as it stands there: "
        f"delete it, or say what it means with {keyword}= (--{flag})"
    )
