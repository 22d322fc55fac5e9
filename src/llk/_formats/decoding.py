"""From a file to bytes, and from bytes to text."""

import codecs
import io
import re

from .._board.position import MAX_SIDE
from .._support.errors import BoardError
from .._support.file_kinds import FileKind
from .._support.files import InputFile
from .options import Note

MAX_LINES = 4 * MAX_SIDE  # this leaves room for titles and blank lines
MAX_ROW_BYTES = 4 << 20
OPENING_BYTES = 4096  # a list of rows is expected to begin within these

# A board is too short, and too unlike prose, to tell more encodings apart. The last one fits any
# bytes, and so it stands for "none of these".
ENCODINGS = ["utf-8", "gb18030", "cp1252", "latin-1"]
GUESSES = {"gb18030": "GBK (GB18030)", "cp1252": "Windows-1252"}
NAME_IT = "name its encoding with encoding= (--encoding)"
BARE_MARKS = (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)
LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")
END_OF_FILE = "\x1a\0"  # as DOS and C programs may leave it
COLOUR = re.compile(r"\x1b\[[\d;:?]{0,64}[A-Za-z]|\x1b\(B")
COLOURED_SIGN = re.compile(r"\x1b\[(?!0*m)([\d;]{1,64})m *([^\w\s\x1b.#|,])")


def read_bytes(file: InputFile) -> bytes:
    """Return all of the file, unless its rows turn out to be too many or too long on the way."""
    data, rows, row_bytes, row_ends = io.BytesIO(), 0, 0, b""
    for chunk in file.chunks():
        data.write(chunk)
        if file.kind is FileKind.NPY:
            continue
        # A list may take a line for each cell, or one line in all, so its brackets are counted.
        row_ends = row_ends or (b"]}" if re.search(rb"[\[{]", chunk[:OPENING_BYTES]) else b"\n\r")
        ends = max(map(chunk.count, row_ends))
        row_bytes = 0 if ends or b"\n" in chunk else row_bytes + len(chunk)
        if b"\0" not in chunk:  # in UTF-16 the bytes of row ends are parts of characters too
            rows += ends
        if rows > MAX_LINES or row_bytes > MAX_ROW_BYTES:
            raise BoardError(f"the limit is {MAX_SIDE:,} rows, of {MAX_ROW_BYTES >> 20} MiB each")
    return data.getvalue()


def decode(data: bytes, encoding: str | None, note: Note) -> str:
    if encoding is not None:
        return _decode_as(data, encoding)
    if data in BARE_MARKS:  # the library would log a warning of its own for these
        return ""
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=ENCODINGS)
    found = decoded.original_encoding
    if found == ENCODINGS[-1] or decoded.unicode_markup is None:
        raise BoardError(f"this is not text in UTF-8, UTF-16, GBK or Windows-1252: {NAME_IT}")
    if found in GUESSES:
        note(f"read as {GUESSES[found]}; if that is wrong, {NAME_IT}")
    return decoded.unicode_markup


def _decode_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise BoardError(f"{encoding!r} is not the name of a text encoding") from None
    except ValueError:
        raise BoardError(f"this is not text in {encoding}: {NAME_IT}") from None


def visible_text(text: str) -> str:
    """Return what a reader of the text sees, with every kind of line end as a newline."""
    text = _without_nuls(text).lstrip("\ufeff").rstrip(END_OF_FILE)
    for line_end in LINE_ENDS:
        text = text.replace(line_end, "\n")
    return _without_colours(text) if "\x1b" in text else text


def _without_colours(text: str) -> str:
    coloured = {*COLOURED_SIGN.findall(text, 0, OPENING_BYTES)}
    if len({sign for _, sign in coloured}) == 1 < len(coloured):
        raise BoardError("its tiles differ only in colour: print a label for each kind")
    return COLOUR.sub("", text)


def _without_nuls(text: str) -> str:
    """ASCII in UTF-16 has a NUL beside each character. Any other NUL may hide a character."""
    place = text.find("\0")
    if place < 0 or not text[place:].strip("\0"):
        return text
    if place < 2 and not text[place::2].strip("\0") and text.count("\0") == len(text) // 2:
        return text[1 - place :: 2]
    line = text.count("\n", 0, place) + 1
    raise BoardError(f"line {line} holds a NUL: delete it, or if the file is UTF-16, {NAME_IT}")
