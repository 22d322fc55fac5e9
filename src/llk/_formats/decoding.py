"""From bytes to the text that a reader of the file sees."""

import re

from .._support.errors import BoardError
from .options import Note, line_at

# A board is too short to tell more encodings apart. The last fits any bytes: it means "none".
ENCODINGS = ["utf-8", "gb18030", "cp1252", "latin-1"]
GUESSES = {"gb18030": "GBK (GB18030)", "cp1252": "Windows-1252"}
NAME_IT = "name its encoding with encoding= (--encoding)"
LINE_ENDS = ("\r\r\n", "\r\n", "\r", "\x85", "\u2028", "\u2029")
COLOUR = re.compile(r"\x1b\[[\d;:?]{0,64}[A-Za-z]|\x1b\(B")
COLOURED_SIGN = re.compile(r"\x1b\[(?!0*m)([\d;]{1,64})m *([^\w\s\x1b.#|,])")


def decode(data: bytes, encoding: str | None, note: Note) -> str:
    if encoding is not None:
        try:
            return data.decode(encoding)
        except LookupError:
            raise BoardError(f"{encoding!r} is not the name of a text encoding") from None
        except ValueError:
            raise BoardError(f"this is not text in {encoding}: {NAME_IT}") from None
    from bs4 import UnicodeDammit

    decoded = UnicodeDammit(data, user_encodings=ENCODINGS)
    found, marked = decoded.original_encoding, decoded.detector.sniffed_encoding
    if marked and found != marked:
        raise BoardError(f"it is marked as {marked}, but is not: {NAME_IT}")
    if found == ENCODINGS[-1]:
        raise BoardError(f"this is not text in UTF-8, UTF-16, GBK or Windows-1252: {NAME_IT}")
    if found in GUESSES:
        note(f"read as {GUESSES[found]}; if that is wrong, {NAME_IT}")
    return decoded.unicode_markup or ""


def visible_text(text: str) -> str:
    """Make every kind of line end a newline, and drop what a terminal or an editor would hide."""
    text = text.lstrip("\ufeff")
    for line_end in LINE_ENDS:
        text = text.replace(line_end, "\n") if line_end[0] in text else text
    if "\0" in text:
        line = line_at(text, text.index("\0"))
        raise BoardError(f"line {line} holds a NUL: delete it, or if the file is UTF-16, {NAME_IT}")
    if "\x1b" not in text:
        return text
    coloured = {found.groups() for found in COLOURED_SIGN.finditer(text)}
    if len({sign for _, sign in coloured}) == 1 < len(coloured):
        raise BoardError("its tiles differ only in colour: print a label for each kind")
    return COLOUR.sub("", text)
