"""Text as numbered lines, and the prefixes that logs and quotations put before each row."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

PREFIX_CHARACTERS = 120
MOST_LINES_IN_A_FIELD = 20

LEVEL_NAMES = "TRACE|DEBUG|INFO|WARNING|WARN|ERROR"
# A log's prefix runs to the last of these in the line's start.
PREFIX_ENDS = [
    re.compile(pattern)
    for pattern in (
        r"(?:\w\w|\w \d+|[\])]) ?[:=] ",  # a caption, such as `board: ` or `grid[0] = `
        r"\d\d:\d\d[.,\d]*Z?\]? ",  # a time
        r"\w:\d+ - ",  # a line of a program
        r"\[[\w .:-]*[a-z]{2}[\w .:-]*\] (?=[^\s\[]|\[[^\]]*,)",  # a [tag], but not a boxed cell
        rf"\b(?:{LEVEL_NAMES})(?::[\w.]*:|\]| +(?:- |\| (?!.*\|$))?)",  # a level
    )
]
# These are prefixes only at the very start of a line.
WHOLE_PREFIXES = [
    re.compile(pattern)
    for pattern in (
        r" *[Rr]ow ?\d+ +(?![ |])",  # a row's number
        r" *\d+ ?:(?!.*:)",  # the same, before the only colon
        r"[\w -]{0,20}\d *\|(?=[^|]*$)(?= *\S+ +\S)",  # the same, before the only bar
        r" *- (?=\[)",  # an item of YAML
        r" *# +(?=[\[{(]|[^\s,]+,)",  # a comment sign that cannot be a wall
        r" *(?:>+|%|//) +(?=[^<>^@$%&*+?!/]*$)",  # a quotation or a comment, unless tiles are signs
    )
]
SIGN_OF_PREFIX = re.compile(rf"[:=|#>%/]|\] |- \[|[Rr]ow|{LEVEL_NAMES}")  # every prefix has one
DIGITS_AND_SPACES = str.maketrans("", "", "0123456789 ")
PAST_ANY_PREFIX = re.compile(r"""//|/\*|[\])],? *--|#\D|["'{}]""")  # a comment, string or C row

OPEN_FIELD = re.compile(r'(?:^|[,;\t])"[^"]*$')
CLOSED_FIELD = re.compile(r'[^"]*"(?:[,;\t]|$)')
OPEN_ROW = re.compile(r"\s*\[[^\[\]]*$")
BRACKET = re.compile(r"[\[\]]")


class Line(NamedTuple):
    """A line of the file. `prefix` is its start, if a line beside it starts in the same way."""

    number: int
    text: str
    prefix: str = ""
    prefix_form: str = ""  # what the prefixes of one log have in common

    @property
    def body(self) -> str:
        return self.text[len(self.prefix) :]

    @property
    def is_blank(self) -> bool:
        return not self.text or self.text.isspace()


def split_lines(text: str) -> list[Line]:
    return [Line(number, line) for number, line in enumerate(text.split("\n"), 1)]


def with_prefixes(lines: Sequence[Line]) -> list[Line]:
    """Mark each prefix that the line above or below has too, but for its digits."""
    prefixes = [_prefix_of(line.text) for line in lines]
    forms = ["", *(prefix.translate(DIGITS_AND_SPACES) for prefix in prefixes), ""]
    return [
        Line(line.number, line.text, prefix, form) if form and form in (above, below) else line
        for line, prefix, above, form, below in zip(
            lines, prefixes, forms, forms[1:], forms[2:], strict=False
        )
    ]


def _prefix_of(text: str) -> str:
    if not SIGN_OF_PREFIX.search(text, 0, PREFIX_CHARACTERS):
        return ""
    start = text[: 2 * PREFIX_CHARACTERS]  # the patterns look past the prefix too
    past = PAST_ANY_PREFIX.search(start, 0, PREFIX_CHARACTERS)
    limit = past.start() if past else PREFIX_CHARACTERS
    ends = [end.end() for p in PREFIX_ENDS for end in p.finditer(start) if end.end() <= limit]
    ends = ends or [whole.end() for p in WHOLE_PREFIXES if (whole := p.match(start))]
    return text[: max(ends, default=0)]


def with_whole_fields(lines: Sequence[Line]) -> list[Line]:
    """Join the lines of a quoted field of CSV, which may hold line breaks."""
    return _joined(lines, '"', _lines_of_field)


def _lines_of_field(lines: Sequence[Line], place: int) -> int:
    text = lines[place].text
    if text.count('"') % 2 == 0 or not OPEN_FIELD.search(text.replace('""', "")):
        return 1
    following = lines[place + 1 : place + MOST_LINES_IN_A_FIELD]
    for count, line in enumerate(following, 2):
        text += line.text
        if line.text.count('"') % 2:
            is_closed = CLOSED_FIELD.match(line.text.replace('""', ""))
            return count if is_closed and re.search("[,;\t]", text) else 1
    return 1


def with_whole_rows(lines: Sequence[Line]) -> list[Line]:
    """Join the lines of a row in brackets, which NumPy wraps if it is long."""
    return _joined(lines, "[", _lines_of_row)


def _lines_of_row(lines: Sequence[Line], place: int) -> int:
    if "]" in lines[place].text or not OPEN_ROW.match(lines[place].text):
        return 1
    for end in range(place + 1, len(lines)):
        text = lines[end].text
        if not text.startswith(" "):  # what is wrapped is indented
            break
        if bracket := BRACKET.search(text):
            return end - place + 1 if text[bracket.start() :].rstrip(" ,") == "]" else 1
    return 1


def _joined(
    lines: Sequence[Line], sign: str, count_lines: Callable[[Sequence[Line], int], int]
) -> list[Line]:
    """Join each line that holds the sign with those below it, as many in all as are counted."""
    joined, place = [], 0
    while place < len(lines):
        line = lines[place]
        count = count_lines(lines, place) if sign in line.text else 1
        if count > 1:
            line = line._replace(text="\n".join(part.text for part in lines[place : place + count]))
        joined.append(line)
        place += count
    return joined
