"""Telling whether text is laid out just as `save` lays it out, in this release or an earlier one.

In such a file, punctuation is labels, and the usual marks mean what the manual says.
"""

import re
from collections.abc import Sequence

from .._board.text import is_aligned
from .separators import Separator, exactly, split_fields
from .tokens import needs_apostrophe

SAMPLE_LINES = 20  # from each end of the file
SAMPLE_CHARACTERS = 1 << 18  # from each end, if that is more than one line
AMBIGUOUS_WIDTH = 3  # cells, as in `A | B`

QUOTED_FIELD = re.compile(r'"[^"]*"')
WHOLE_NUMBER = re.compile(r"0|-?[1-9]\d*", re.ASCII)
BOXED_MARK = re.compile(r"[\[(](?:0|-1|\.|#)[\])]")
BOX = re.compile(r"[\[(][^\[\]()]*[\])]")
SEPARATING_SIGNS = ("|", "│", "┃", "║", "｜", ",", ";", "，", "；", "、")


def saved_separator(text: str, extension: str, *, has_header: bool) -> Separator | None:
    """Return the separator that `save` would have used for this text, if it could have written it.

    A header line says that `save` did, so nothing that merely looks like a table is taken for one.
    """
    if not text.endswith("\n") or text.startswith("\n") or "\n\n" in text:
        return None
    lines = _sample(text)
    if _is_saved_csv(lines, extension):
        return exactly(",")
    if not is_aligned(lines):
        return None
    rows = [line.split() for line in lines]
    if any(cell in ("0", "-1") for row in rows for cell in row):  # those are written as . and #
        return None
    return exactly(" ") if has_header or not _is_a_table(rows) else None


def _sample(text: str) -> list[str]:
    first_line_end = text.index("\n") + 1
    head = text[: max(SAMPLE_CHARACTERS, first_line_end)].split("\n")[:-1]
    tail = text[-SAMPLE_CHARACTERS:].split("\n")[1:-1]
    return head[:SAMPLE_LINES] + tail[max(len(tail) - SAMPLE_LINES, 0) :]


def _is_saved_csv(lines: Sequence[str], extension: str) -> bool:
    """`save` writes either numbers alone, or words and quoted strings."""
    if extension != ".csv" and not any("," in line or '"' in line for line in lines):
        return False
    if any(line.count('"') % 2 for line in lines):
        return False
    if len({len(split_fields(",", line)) for line in lines}) > 1:
        return False
    # A doubled quote leaves two quoted parts side by side, so each field becomes a run of quotes.
    fields = {field for line in lines for field in QUOTED_FIELD.sub('"', line).split(",")}
    return all(map(_is_saved_number, fields)) or all(map(_is_saved_string, fields))


def _is_saved_number(field: str) -> bool:
    return field == "." or bool(WHOLE_NUMBER.fullmatch(field))


def _is_saved_string(field: str) -> bool:
    is_quoted = set(field) == {'"'}
    return is_quoted or field in (".", "#") or (field.isalnum() and not needs_apostrophe(field))


def _is_a_table(rows: Sequence[Sequence[str]]) -> bool:
    """Whether punctuation does the same job on every line, so that it lines up by chance."""
    if any(all(map(test, rows)) for test in (_is_a_list, _has_trailing_marks, _has_quoted_spaces)):
        return True
    cells = [cell for row in rows for cell in row]
    if all(map(BOX.fullmatch, cells)):
        return any(map(BOXED_MARK.fullmatch, cells))
    if len(rows) == 1:
        return False
    if all(map(_is_framed, rows)) or all(map(_has_index_and_bar, rows)):
        return True
    return has_separating_column(rows) and not could_be_either(rows)


def _is_a_list(row: Sequence[str]) -> bool:
    """Such as `[1 2]`, whose brackets are in different cells, or `[1,2]`."""
    line = " ".join(row)
    is_enclosed = re.match(r"""[\[({]+ *[-\d'"]""", line) and line.rstrip(",;")[-1] in "])}"
    return bool(is_enclosed) and ("," in line or not BOX.fullmatch(row[0]))


def _has_trailing_marks(row: Sequence[str]) -> bool:
    """Such as `1, 2, 12`."""
    return len(row) > 1 and all(len(cell) > 1 and cell[-1] in ",;，；" for cell in row[:-1])


def _has_quoted_spaces(row: Sequence[str]) -> bool:
    """Such as `"a b" "c d"`."""
    return bool(re.fullmatch(r'"[^"]+', row[0]) and re.fullmatch(r'[^"]+"', row[-1]))


def _is_framed(row: Sequence[str]) -> bool:
    return len(row) > 2 and row[0] == row[-1] in ("|", "│") and row[1] != row[0]


def _has_index_and_bar(row: Sequence[str]) -> bool:
    return len(row) > 3 and row[0].isdecimal() and row[1] == "|"


def has_separating_column(rows: Sequence[Sequence[str]]) -> bool:
    """Whether every second cell of every row is one and the same separator, as in `A | B`."""
    between = {cell for row in rows for cell in row[1::2]}
    others = {cell for row in rows for cell in row[::2]}
    is_one_sign = len(between) == 1 and between <= set(SEPARATING_SIGNS)
    return is_one_sign and len(rows[0]) > 2 and not between & others


def could_be_either(rows: Sequence[Sequence[str]]) -> bool:
    """One column of bars among words may be tiles. More columns, or numbers, make a table."""
    cells = [cell for row in rows for cell in row[::2] if cell not in (".", "#")]
    return len(rows[0]) == AMBIGUOUS_WIDTH and not all(map(WHOLE_NUMBER.fullmatch, cells))
