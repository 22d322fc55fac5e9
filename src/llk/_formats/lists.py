"""A board in brackets: source code, or a list or an array as a program prints it."""

import ast
import json
import re
import warnings
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, islice, pairwise

from .._support.errors import BoardError
from . import margins
from .cells import Marks, Spelling, read_item, read_string, read_word
from .grids import read_rows
from .header import check_no_setting_in
from .options import Note, ReadOptions, how_to_drop, line_at, quoted
from .separators import CHARACTERS, LONGEST_LINE, MOST_LINES, Line, commonest_separator, split
from .transcript import Transcript

ROWS_ARE_NEEDED = "this JSON or list is flat; rows are needed, as in [[1, 2], [2, 1]]"

STRING_OR_COMMENT = re.compile(
    r"""(?P<string>"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|(?<!\w)'[^'\\\n]*(?:\\.[^'\\\n]*)*'?)"""
    r"|//.*|/\*(?s:.*?)(?:\*/|\Z)|(?<!\S)(?:#|--)(?![ \t]*[,\])}]).*"
)
NUMPY_SCALAR = re.compile(r"\bnp\.(?:u?int|float|str_)\d*\(([^()]{1,40})\)")
CONSTANTS = {
    **dict.fromkeys(["null", "None", "nil", "NULL", "nullptr", "undefined"]),
    **dict.fromkeys(["true", "True", "TRUE", "np.True_"], 1),
    **dict.fromkeys(["false", "False", "FALSE", "np.False_"], 0),
}

# These are for code, which is the text without its comments, and with each string as a number.
STRING = r"\0(\d+)s"  # no text has a NUL
OPEN, CLOSE, INSIDE = r"[\[({]", r"[\])}]", r"[^\[\](){}]"
ITEM = rf"(?:{STRING}|[-+]?\.?\d[\w.+-]*+|True|False|None|nan)"
# Unlike `[Level 1]`, a row has a comma, or begins with two literals.
ROW = rf"{OPEN}(?=\s*+{ITEM}\s++{ITEM}|{INSIDE}*?,){INSIDE}*+{CLOSE}"
MADE_ROW = rf"(?:new \w+\[\] ?|vec!)?{ROW}|[\w.]{{1,20}}\({ROW}(?:, dtype=\w+)?\)"

# Atomic groups stand for possessive ones, which Python matches wrongly up to 3.11.4.
NESTED = re.compile(rf"{OPEN}\s*+(?>(?>(?:{MADE_ROW}|(?<!\w)\[{INSIDE}++\])[\s,;]*+)+){CLOSE}")
ROW_TO_A_LINE = re.compile(rf"^[ \t]*+{ROW}(?>(?>[ \t,;]*+\n\s*+{ROW})+)", re.MULTILINE)
STRING_TO_A_ROW = re.compile(
    rf"{OPEN}\s*+{STRING}(?:(?>(?:, *+{STRING})+)|(?>(?:,\s*?\n\s*+{STRING})+))[\s,]*+{CLOSE}"
)
FLAT = re.compile(rf"(?={OPEN}\s*+[^\[\](){{}};\n]++[;\n]\s*+[^\[\](){{}}]){ROW}")
INSIDE_BRACKETS = re.compile(rf"(?<={OPEN}){INSIDE}++(?={CLOSE})")
FORMS = {  # each form of list, with what finds the rows between its ends
    NESTED: INSIDE_BRACKETS,
    ROW_TO_A_LINE: INSIDE_BRACKETS,
    STRING_TO_A_ROW: re.compile(STRING),
    FLAT: re.compile(r"[^\s;\[\](){}][^\n;\])}]*"),  # a row to a line, or to MATLAB's semicolon
}
STRAY_ROW = re.compile(rf"^\W*{OPEN}\s*{ITEM}[\s,\])}}]|[\[{{]\s*{ITEM}\s*,")


def read_list(text: str, options: ReadOptions, note: Note) -> Transcript | None:
    """Read the list of rows in the text, if it has one."""
    if not re.search(OPEN, text):
        return None
    code, strings = _as_code(text)
    form = next((form for form in FORMS if form.search(code)), None)
    if form is None:
        return None
    found, *more = islice(form.finditer(code), 2)
    if more:
        raise margins.two_boards(*lines_at(code, [found.start(), more[0].start()]))
    rows = [*islice(FORMS[form].finditer(code, *found.span()), MOST_LINES)]
    lines, before = lines_at(code, [row.start() for row in rows]), code[: found.start()]
    if form is ROW_TO_A_LINE:
        if len(re.findall(OPEN, before)) > len(re.findall(CLOSE, before)):
            raise BoardError(f"line {lines[0]}: the list is cut off, or holds more than rows")
        margins.check_is_one_board(lines, "delete it")

    def read_cell(item: str) -> Spelling:
        if cell := _read_item(item.strip(), strings):
            return cell
        line = next(line for line, row in zip(lines, rows, strict=True) if item in _items(row[0]))
        shown = quoted(re.sub(STRING, "'...'", item))
        raise BoardError(f"line {line}: {shown} is neither a number nor a string")

    if form is STRING_TO_A_ROW:
        cells = from_row_strings([read_cell(row[0]).text for row in rows], lines, options.marks)
    else:
        # What Python or NumPy has printed is llk's own, and so is its -1.
        is_alone = before.rpartition("\n")[2].strip() in ("", "array(")
        is_printed = form is NESTED and found[0][0] == "[" and is_alone
        cells = Transcript.of((_items(row[0]) for row in rows), lines, read_cell, options.marks)
        cells = replace(cells, is_foreign=not is_printed)
    check_no_setting_in(text if ":" in text or "=" in text else "", 1, options)
    margins.skip(_lines_round(found, text, cells), lines[0], options, note)
    return cells


def lines_at(text: str, places: Sequence[int]) -> list[int]:
    """This is `line_at` for places in rising order, in one pass."""
    steps = (text.count("\n", start, end) for start, end in pairwise([0, *places]))
    return [1 + line_ends for line_ends in accumulate(steps)]


def _as_code(text: str) -> tuple[str, list[str]]:
    """Blank the comments and number the strings, so that each bracket that is left is syntax."""
    strings: dict[str, int] = {}

    def hidden(found: re.Match[str]) -> str:
        string = found["string"]
        if string is None:
            return "\n" * found[0].count("\n")
        is_closed = len(string) > 1 and string[0] == string[-1]
        return f"\0{strings.setdefault(string, len(strings))}s" if is_closed else string

    return NUMPY_SCALAR.sub(r"\1", STRING_OR_COMMENT.sub(hidden, text)), [*strings]


def _items(row: str) -> list[str]:
    row = row.strip().removesuffix(",")
    return row.split("," if "," in row else None, LONGEST_LINE)


def _read_item(item: str, strings: Sequence[str]) -> Spelling | None:
    if hidden := re.fullmatch(STRING, item):
        literal = strings[int(hidden[1])]
        parse = json.loads if literal[0] == '"' else ast.literal_eval
        try:
            with warnings.catch_warnings(action="ignore"):  # about unknown escapes
                return read_string(parse(literal))
        except (SyntaxError, ValueError):
            return None
    if item in CONSTANTS:
        return read_item(CONSTANTS[item])
    if re.fullmatch(r"0[xX][\da-fA-F]{1,32}", item):
        return read_item(int(item, 16))
    if (number := read_word(item.rstrip("uUlLf"))).is_number:  # as in 7u
        return number
    return read_string(item) if re.fullmatch(r"[\w.]+|#", item) else None


def from_row_strings(strings: Sequence[str], lines: Sequence[int], marks: Marks) -> Transcript:
    """Read a list such as `["AB", "BA"]`, unless its strings pair up as the tiles of a flat one."""
    rows = [Line(*row) for row in zip(lines, strings, strict=True)]
    separator = commonest_separator(rows)
    is_flat = not any(count % 2 for text, count in Counter(strings).items() if text != ".")
    is_ragged = len({len(split(text, separator)) for text in strings}) > 1
    are_rows = len(rows) > 1 and all(map(str.strip, strings)) and not is_ragged
    if not are_rows or (separator == CHARACTERS and is_flat):
        raise BoardError(f"line {lines[0]}: {ROWS_ARE_NEEDED}")
    return replace(read_rows(rows, separator, marks).cropped(), is_foreign=True)


def _lines_round(found: re.Match[str], text: str, cells: Transcript) -> list[Line]:
    """Return the lines above and below the list. Any that may be a row refuses the file."""
    code, (start, end) = found.string, found.span()
    first, last = line_at(code, start), line_at(code, end)
    outside = [*enumerate(code[:start].split("\n"), 1), *enumerate(code[end:].split("\n"), last)]
    for number, part in outside:
        if _may_be_a_row(part[: margins.LONGEST_TITLE], cells):
            raise BoardError(
                f"line {number} looks like a row, but is not in the list that begins on line "
                f"{first}: put it there, or {how_to_drop(number, is_above=number < first)}"
            )
    texts = text.split("\n")
    worded = (number for number, part in outside if re.search(r"[^\W_]", part))
    return [Line(number, texts[number - 1]) for number in worded if not first <= number <= last]


def _may_be_a_row(text: str, cells: Transcript) -> bool:
    if STRAY_ROW.search(text):
        return True
    words = margins.words_of(text)
    labels = {word for word in words if word.is_number or word in cells.tiles}
    has_prose = any(margins.LETTER.search(word.text) for word in words if word not in labels)
    is_known = margins.gives_size(text, cells) or margins.DATE_OR_TIME.search(text)
    return bool(labels) and not (has_prose or is_known)
