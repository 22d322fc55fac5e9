"""Splitting lines into cells, by the separator that gives the most plausible ones."""

import csv
import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import accumulate

from .._board.position import MAX_SIDE
from .._support.text import graphemes
from .tokens import NUMBER, Token, token

Lines = dict[int, str]  # by number
SPACES, CHARACTERS, BARS = " ", "", "|"
NARROW = str.maketrans("，；", ",;")
BAR = re.compile(r"[|│┃║｜]|\] *+\[|\) *+\(")
FRAME = re.compile(r"^[|│┃║｜\[(]|[|│┃║｜\])]$")
LINE = re.compile(r'(?m)^(?:(?<![^,;\t\n])"(?:[^"]|""){0,999}+"(?![^,;\t\n])|.)*+')
# A spreadsheet would take these for a formula, a number or a date, but for an apostrophe.
NEEDS_APOSTROPHE = re.compile(r"[-=+@'\d]")


def numbered_lines(text: str, saved: bool) -> Lines:
    """A line break in a quoted field does not end its line."""
    lines = text.split("\n")
    if not saved and any(line.count('"') % 2 for line in lines) and re.search("[,;\t]", text):
        lines = LINE.findall(text)
    return dict(zip(accumulate([1, *(1 + x.count("\n") for x in lines)]), lines, strict=False))


def plausibility(rows: list[list[str]]) -> float:
    """The cells of a board are numbers or recur, and its rows agree; prose does neither."""
    seen = Counter(cell for row in rows for cell in map(str.strip, row) if cell)
    fit = 0.1 + sum(n for cell, n in seen.items() if n > 1 or NUMBER.fullmatch(cell))
    fit += sum(n == len(cell) == 1 and not cell.isdigit() for cell, n in seen.items()) / 2
    return fit**3 / (0.1 + seen.total()) ** 2 / (1 if len({*map(len, rows)}) < len(rows) else 4)


def likeliest_separator(lines: Iterable[str], is_csv: bool) -> str:
    """Each line votes for its strongest separator, with the cells that this gives it."""
    voters = [line.strip(" ") for line in lines if not re.fullmatch(r"\s*|\0|[-=*]{4,}", line)]
    voters, votes = voters[:: 1 + len(voters) // 2000], defaultdict(list)
    # Bars are tiles unless they stand alike on most of the lines that have them.
    barred = [line for line in voters if re.search(r".\|.|^\|.*\|$", line)]
    bars = Counter((line.count("|"), line[0] == "|", line[-1] == "|") for line in barred)
    has_bars = max(bars.values(), default=0) >= max(min(len(voters), 2), 0.6 * bars.total())
    for line in (line[: max(200, 20_000 // len(voters))] for line in voters[::-1]):
        mark = _strongest_separator(line if has_bars else line.replace("|", "x"), is_csv)
        votes[mark].append(split(line, mark))
    # Any word splits into characters, and some of them recur, so those count for half.
    return max(votes, key=lambda mark: plausibility(votes[mark]) * (1 + len(mark)), default="")


def _strongest_separator(line: str, is_csv: bool) -> str:
    bare = re.sub('"[^"]*"', "x", line).translate(NARROW)
    # A tab beside a comma, or after cells with spaces between them, is only white space.
    tab = r"[^,;\s] *+\t\s*+[^,;\s]" if re.search("[,; ]", bare.strip()) else "\t"
    signs = {"\t": tab, ";": ";", ",": ",", "、": "、", BARS: BAR.pattern, SPACES: r"\S\s++\S"}
    alone = "," if is_csv or line.startswith('"') else CHARACTERS
    return next((mark for mark, sign in signs.items() if re.search(sign, bare)), alone)


def split(line: str, mark: str) -> list[str]:
    if mark == BARS:  # between the cells, or only around them
        cells = BAR.split(FRAME.sub("", line.strip()), MAX_SIDE + 1)
        is_frame = len(cells) == 1 and cells[0].strip() and BAR.match(line.strip())
        return split(cells[0], _strongest_separator(cells[0], False)) if is_frame else cells
    if mark == SPACES:
        return line.split(None, MAX_SIDE + 1)
    if mark == CHARACTERS:
        is_prose = line.split(None, 1)[1:] and re.search("[a-z]{2}", line)
        return [] if is_prose else graphemes(line.strip()[: 16 * MAX_SIDE])
    pieces = line.split('"')
    pieces[::2] = [piece if piece.isascii() else piece.translate(NARROW) for piece in pieces[::2]]
    try:
        reader = csv.reader(['"'.join(pieces)], delimiter=mark, skipinitialspace=True)
        return next(reader) if pieces[1:] else pieces[0].split(mark, MAX_SIDE + 1)
    except csv.Error:
        return [line]


def spreadsheet_token(text: str) -> Token:
    is_marked = text.startswith("'") and bool(NEEDS_APOSTROPHE.match(text, 1))
    return token(text[is_marked:], is_string=is_marked)
