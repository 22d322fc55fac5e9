"""From a stream to bytes, and from bytes to text."""

import re
from collections.abc import Callable
from typing import BinaryIO

from .._board.position import MAX_SIDE
from .._support.errors import BoardError
from .._support.files import read_chunks

Note = Callable[[str], object]  # tells the user what was skipped or assumed

NPY_MAGIC = b"\x93NUMPY"
MAX_LINES = 4 * MAX_SIDE  # leaves room for titles and blank lines
MAX_ROW_BYTES = 4 << 20
# A board is too short, and too unlike prose, to tell more encodings apart.
ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-32", "gb18030", "cp1252"]
ASCII = bytes(range(128))  # says nothing of the encoding, and terminal colours look binary
SAMPLE_BYTES = 15  # from 16 on, chardet rules out GBK for text with as few characters as a board
ADVICE = "name its encoding with --encoding or encoding="
REMEDIES = f"save a workbook as CSV, give an image to llk.read_screenshot, or {ADVICE}"


def read_bytes(stream: BinaryIO) -> bytes:
    """All of the stream, unless its rows are seen to be too many or too long on the way."""
    data, rows, unbroken = bytearray(), 0, 0
    for chunk in read_chunks(stream):
        data += chunk  # nested lists in it may take a line a cell, or one line in all
        count = max(map(chunk.count, b"]}" if re.search(rb"[\[{]", data[:4096]) else b"\n\r"))
        unbroken = 0 if count or b"\n" in chunk else unbroken + len(chunk)
        rows += 0 if 0 in chunk else count  # in UTF-16 these bytes are also parts of characters
        if (rows > MAX_LINES or unbroken > MAX_ROW_BYTES) and not data.startswith(NPY_MAGIC):
            raise BoardError(f"the limit is {MAX_SIDE:,} rows, of {MAX_ROW_BYTES >> 20} MiB each")
    return bytes(data)


def decode(data: bytes, encoding: str | None, note: Note) -> str:
    """The text, with every kind of line end as a newline."""
    import chardet

    found = chardet.detect(data.lstrip(ASCII), max_bytes=SAMPLE_BYTES, include_encodings=ENCODINGS)
    if not (codec := encoding or found["encoding"]):
        raise BoardError(f"not text: {REMEDIES}")
    try:
        text = data.decode(codec)
    except LookupError:
        raise BoardError(f"{codec!r} is not the name of a text encoding") from None
    except ValueError:
        raise BoardError(f"not text in {codec}: {REMEDIES}") from None
    if re.search(r"[\1-\6]|\0{4}", text[:4096]):  # which no text holds
        raise BoardError(f"not text: {REMEDIES}")
    if not (encoding or codec.lower().startswith("utf")):
        note(f"read as {codec.replace('GB18030', 'GBK (GB18030)')}; if that is wrong, {ADVICE}")
    if "\0" in text:
        note(f"skipped NUL characters; if it is UTF-16, {ADVICE}")
        text = text.replace("\0", "")
    for line_end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
        text = text.replace(line_end, "\n")
    return text.lstrip("\ufeff").rstrip("\x1a")
