"""Rows in brackets, as programs and their logs spell them. Parsed one by one to bound memory."""

import ast
import json
import re
import warnings
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from .._board.position import MAX_SIDE, check_shape
from .._support.errors import BoardError
from .decoding import MAX_LINES, Note
from .decoration import note_skipped
from .tokens import Marks, Table, Token, token

OPEN, CLOSE = r"[\[({]", r"[\])}]"
STRING = r"""(?<!\\)(?:"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+')"""
COMMENT = r"/\*[^*]{0,200}+\*/|(?://|#|--)(?:[^\n\](){}]|\([^\n()]{0,80}+\)){0,200}+(?=\n)"
CALL = r"(?<=\w)\([^(),\[\]]*+\)"  # as in np.int64(1)
CELLS = rf"(?:[^\[\](){{}}\"':/#-]++|{STRING}|{COMMENT}|{CALL}|[/#-])*+"
ROW = OPEN + CELLS + CLOSE
TYPE = r"\[\]|[A-Za-z_][\w.!=<>]*+(?:\((?=\[))?|\)(?=\s*+[\],])"  # as in `new int[]` and `array(`
GAP = rf"(?:[\s,;]++|/\*(?s:.*?)(?:\*/|\Z)|(?://|#|--).*+|{TYPE})*+"
TAIL, BELOW = rf"[ ,;]*+(?:{COMMENT})?", rf"\s*+{ROW}(?! *+{OPEN})"
# Rows one below the other, or in a list. Whatever it has read it matches, so as to stay linear.
LIST = re.compile(
    rf"{ROW}(?:{TAIL}(?P<spacing>\n++){BELOW}(?:{TAIL}(?P=spacing)(?!\n){BELOW})*+)?"
    rf"|{OPEN}{GAP}(?:(?P<nested>(?:{ROW}{GAP})++)(?P<closed>{CLOSE})?)?"
)
NEXT_ROW = re.compile(rf"{GAP}{OPEN}({CELLS}){CLOSE}")
CELL = re.compile(rf"{COMMENT}|((?:[\w.]++\()?{STRING}\)?|[^\s,]++|(?<=,)\s*+(?=,))")
DECLARATION = re.compile(r"\s*+([^=:]*+= *+)?(new \S+ ?|[\w.]+[(!])?|(,[\s\w=.,'<>|()]*+|\))?;? *")
PLAIN_ROWS = re.compile(r"^(?:(?:[ \t,]*+(?:-?\d++|[^\s,])(?![^\s,])){2,}+\n){2}", re.MULTILINE)


def read_bracketed(text: str, is_json: bool, marks: Marks, note: Note) -> Table | str:
    """The largest list of rows; or else the text whose lines are the rows."""
    lists = islice(LIST.finditer(text), MAX_LINES) if any(b in text for b in "[({") else ()
    if not (ranked := sorted((_rank(found), found.start(), found) for found in lists)):
        return text
    (has_rows, is_wide, size), start, found = ranked.pop()
    first, last = (text.count("\n", 0, place) + 1 for place in found.span())
    if PLAIN_ROWS.search(text, 0, start) or PLAIN_ROWS.search(text, found.end()):
        return text
    if has_rows and found["nested"] and not found["closed"]:
        raise BoardError(f"line {last}: expected a row or a closing bracket; are rows left out?")
    if has_rows and ranked and ranked[-1][0] > (True, is_wide, size // 2):
        rival = text.count("\n", 0, ranked[-1][1]) + 1
        raise BoardError(f"line {rival} begins a list of rows, as line {first} does: keep one")
    if not (strings := [] if has_rows else _row_strings(found[0])) and not has_rows:
        is_flat = found[0].count(",") > 2 * bool(start) or re.match(r"\[[-\d\s]+\]?\s*\Z", text)
        if is_json or is_flat:
            raise BoardError("this JSON or list is flat; rows are needed, as in [[1, 2], [2, 1]]")
        return text
    for number, lines, edge in ((1, text[:start], -1), (last, text[found.end() :], 0)):
        skipped = lines.split("\n", MAX_LINES)
        skipped[edge] *= not DECLARATION.fullmatch(skipped[edge])
        note_skipped(dict(enumerate(skipped, number)), note)
    if has_rows:
        return Table(_rows(found, first), _typed_token, marks)
    note(f"each item of the list on line {first} is read as a row")
    return "\n" * (first - 1) + "\n".join(strings)


def _row_strings(flat: str) -> list[str]:
    """Strings are rows if their characters recur, unless they themselves pair up as labels do."""
    if re.fullmatch(r"\[[-\d\s,]++;[-\d\s,;]++\]", flat):  # as MATLAB has them
        return [row.strip() for row in flat[1:-1].split(";")]
    rows = [_typed_token(cell).text for cell in _cells(flat[1:-1]) if re.search(STRING, cell)]
    joined, is_odd = "".join(rows), any(count % 2 for count in Counter(rows).values())
    return rows if is_odd and len(rows) < len(joined) >= 1.3 * len({*joined}) else []


def _rank(found: re.Match[str]) -> tuple[bool, bool, int]:
    """Brackets in prose hold no rows; and rows of two are more often moves than a board."""
    rows = [cells for _, cells in islice(_rows(found, 0), 2)]
    sign = r"""(?s).\s*+[-\d'"]|.+[,\[{]""" if rows[1:] else rf"[\[{{]\s*+{OPEN}"
    has_rows = bool(rows and rows[0] and re.match(sign, found[0][:99]))
    return has_rows, has_rows and len(rows[0]) > 2, len(found[0])


def _rows(found: re.Match[str], line: int) -> Iterator[tuple[int, list[str]]]:
    text, counted, count = found.string, found.start(), 0
    end = counted + bool(found["nested"])
    while row := NEXT_ROW.match(text, end, found.end()):
        line += text.count("\n", counted, row.start(1))
        counted, end, count, cells = row.start(1), row.end(), count + 1, _cells(row[1])
        check_shape(count, max(min(len(cells), MAX_SIDE), 1))
        yield line, cells


def _cells(row: str) -> list[str]:
    if any(mark in row for mark in ("'", '"', "/", "#", "--")):
        return [cell[1] for cell in islice(CELL.finditer(row), MAX_LINES) if cell[1] is not None]
    return row.rstrip().removesuffix(",").split("," if "," in row else None, MAX_SIDE + 1)


def _typed_token(text: str) -> Token:
    text = re.sub(r"^[\w.]++\((.*)\)$|^([-\d.]++)[uUlLf]+$", r"\1\2", text)  # as in 1u
    if text in ("null", "None", "nil", "NULL", "nullptr", "undefined"):
        return token("")
    if re.fullmatch(r"""(?!0[xX][\da-fA-F]{1,32}$)[^\s'"]+""", text):  # a number or a name
        return token(text)
    try:
        with warnings.catch_warnings(action="ignore"):  # about unknown escapes
            value = json.loads(text) if text[:1] == '"' else ast.literal_eval(text)
    except (ValueError, SyntaxError, RecursionError, MemoryError):
        raise BoardError(f"{text!r:.60} is neither a number nor a string") from None
    return token(str(value), is_string=isinstance(value, str))
