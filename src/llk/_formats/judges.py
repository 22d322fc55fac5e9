"""The input of a programming judge, whose first line says where its board ends.

    input := "1"? size row+ (count query*)? closing?

The "1" counts the cases, a query is the two cells of a move, and the closing is `0 0` or `-1 -1`.
"""

import re
from collections.abc import Sequence

from .lines import Line
from .separators import Separator, separator_of

SIZE = re.compile(r"\s*([1-9]\d{0,4})\s+([1-9]\d{0,4})(?:\s+\d+)?\s*")
CLOSING = re.compile(r"\s*(0|-1)(?:\s+\1)*\s*")
QUERY = re.compile(r"\s*\d+(?:\s+\d+){3}\s*")


def judged_rows(lines: Sequence[Line]) -> tuple[list[Line], Separator] | None:
    """Return the board's lines, if the size is right and all that follows them is a judge's."""
    written = [line for line in lines if not line.is_blank]
    if written and written[0].text.strip() == "1":
        del written[0]
    size = SIZE.fullmatch(written[0].text) if len(written) > 2 else None
    if size is None:
        return None
    separator, sides = separator_of(written[1].text), [int(size[1]), int(size[2])]
    for height, width in (sides, sides[::-1]):
        rows, ending = written[1 : 1 + height], written[1 + height :]
        if not ending or not _is_ending(ending) or len(separator.split(ending[0].text)) == width:
            continue  # a line with the board's number of cells may be a row
        if all(len(separator.split(row.text)) == width for row in rows):
            return rows, separator
    return None


def _is_ending(lines: Sequence[Line]) -> bool:
    if CLOSING.fullmatch(lines[-1].text):
        lines = lines[:-1]
    if not lines:
        return True
    count, *queries = (line.text for line in lines)
    return count.strip() == str(len(queries)) and all(map(QUERY.fullmatch, queries))
