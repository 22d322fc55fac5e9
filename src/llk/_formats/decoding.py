"""From a stream to bytes, and from bytes to text."""

import codecs
from collections.abc import Callable
from typing import BinaryIO

from .._board.position import MAX_SIDE
from .._support.errors import BoardError
from .._support.files import read_chunks

Note = Callable[[str], object]  # tells the user what was skipped or assumed

NPY_MAGIC = b"\x93NUMPY"
MAX_LINES = 4 * MAX_SIDE  # leaves room for titles and blank lines
MAX_ROW_BYTES = 4 << 20
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}


def read_bytes(stream: BinaryIO) -> bytearray:
    """All of the stream, unless its rows are seen to be too many or too long on the way."""
    data = bytearray()
    rows = unbroken = 0
    for chunk in read_chunks(stream):
        data += chunk
        if data.startswith(NPY_MAGIC):
            continue
        # Nested lists may take a line a cell, or one line in all.
        row_ends = b"]" if data.find(b"[", 0, 4096) >= 0 else b"\n\r"
        count = max(map(chunk.count, row_ends))
        unbroken = 0 if count or b"\n" in chunk else unbroken + len(chunk)
        rows += 0 if _marked_encoding(data) == "utf-16" else count
        if rows > MAX_LINES:
            raise BoardError(f"there are too many rows: the limit is {MAX_SIDE:,}")
        if unbroken > MAX_ROW_BYTES:
            raise BoardError(f"a row is longer than the limit of {MAX_ROW_BYTES >> 20} MiB")
    return data


def _marked_encoding(data: bytearray) -> str | None:
    return next((name for mark, name in BYTE_ORDER_MARKS.items() if data.startswith(mark)), None)


def _possible_encodings(data: bytearray) -> list[str]:
    if marked := _marked_encoding(data):
        return [marked]
    if 0 in data[:4096]:  # half of each ASCII character in UTF-16
        return ["utf-16-le" if data[1:4096:2].count(0) > data[:4096:2].count(0) else "utf-16-be"]
    return ["utf-8", "gb18030"]


def decode(data: bytearray, note: Note) -> str:
    """The text, with every kind of line end as a newline."""
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise BoardError("this is a workbook or an archive: save the board as CSV or .npy")
    for encoding in _possible_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" in text:
            break
        if encoding == "gb18030":
            note("read as GBK, since it is not UTF-8")
        for line_end in ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029"):
            text = text.replace(line_end, "\n")
        return text.lstrip("\ufeff").rstrip("\x1a")
    raise BoardError("this is not text in UTF-8, UTF-16 or GBK, nor a .npy array")
