"""What a file is. Every reader and writer asks here, so they all agree and use the same words."""

import codecs
import enum
import functools
import re

from .errors import BoardError


class FileKind(enum.Enum):
    """Each value is what a refusal calls the file."""

    EMPTY = "an empty file"
    TEXT = "a board file or other plain text"
    NPY = "a NumPy array"
    GAME = "a saved game"
    PACK = "a level pack"
    TIMES = "a file of best times"
    PROOF = "a proof"
    SOLUTION = "a solution"
    SURVEY_LOG = "a survey log"
    NEWER = "a file from a newer llk"
    SVG = "an SVG image"
    PNG = "a PNG image"
    OTHER_IMAGE = "an image"
    MARKUP = "XML or HTML"
    DOCUMENT = "a PDF or RTF document"
    WORKBOOK = "a workbook or other archive"
    BINARY = "binary data, not text"


IMAGE_KINDS = (FileKind.PNG, FileKind.OTHER_IMAGE)

# What llk's own files give as their "format".
FORMAT_NAMES = {
    FileKind.TEXT: "llk-board",
    FileKind.GAME: "llk-game",
    FileKind.PACK: "llk-levels",
    FileKind.TIMES: "llk-times",
    FileKind.PROOF: "llk-proof",
    FileKind.SURVEY_LOG: "llk-survey",
}
KINDS_BY_NAME = {name.encode(): kind for kind, name in FORMAT_NAMES.items()}

# A file of a later version is neither opened nor replaced.
NEWEST_VERSIONS = {
    FileKind.TEXT: 2,
    FileKind.GAME: 3,
    FileKind.PACK: 2,
    FileKind.TIMES: 1,
    FileKind.PROOF: 2,
    FileKind.SURVEY_LOG: 2,
}

# What to do with a file that was given to the wrong reader.
ADVICE = {
    FileKind.GAME: "open it with `llk play` or llk.Game.load",
    FileKind.PACK: "open it with `llk play` or llk.load_levels",
    FileKind.PROOF: "check it with `llk verify` or llk.verify",
    FileKind.SURVEY_LOG: "resume it with `llk survey --log`",
    FileKind.NEWER: "upgrade to open it",
    FileKind.PNG: "give a screenshot to `llk solve` or llk.read_screenshot",
    FileKind.OTHER_IMAGE: "give a screenshot to `llk solve` or llk.read_screenshot",
    FileKind.WORKBOOK: "save a sheet as CSV",
}

IMAGE_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")  # by Pillow's names
SIGNATURES = {
    FileKind.NPY: (b"\x93NUMPY",),
    FileKind.WORKBOOK: (b"PK\x03\x04", b"PK\x05\x06", b"\xd0\xcf\x11\xe0"),
    FileKind.DOCUMENT: (b"%PDF-", b"{\\rtf1"),
}

# The extensions of llk's own formats, and the kinds of file that it may write under each.
JSON_KINDS = (FileKind.TEXT, FileKind.GAME, FileKind.PACK, FileKind.TIMES, FileKind.PROOF)
OWN_EXTENSIONS = {
    ".txt": (*JSON_KINDS, FileKind.SURVEY_LOG),
    ".json": JSON_KINDS,
    ".csv": (FileKind.TEXT, FileKind.SURVEY_LOG),
    ".npy": (FileKind.NPY,),
    ".svg": (FileKind.SVG,),
    ".png": (FileKind.PNG,),
}
ANY_CONTENT = ("text/plain", "application/octet-stream")
# Formats that a board may well be meant for, and that Python's own table lacks in some versions.
OTHER_EXTENSIONS = {
    **dict.fromkeys([".xlsx", ".ods", ".docx", ".npz", ".gz"], FileKind.WORKBOOK.value),
    **dict.fromkeys([".md", ".yaml", ".toml", ".pkl"], "another format"),
}

OPENING_BYTES = 4096  # enough to know binary data and markup by
WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)
CONTROL = re.compile(rb"[\0-\x06\x1a]")  # which every image has, and text seldom
NEVER_IN_TEXT = re.compile(rb"[\x01-\x06]|\0{4}")
SVG_ROOT = re.compile(rb"<svg(>\s*<|/>|\s+[\w:]+=)")
# Labels may be in angle brackets too, so a tag alone does not make markup.
MARKUP = re.compile(
    rb"<\?xml\s|<!doctype\s|<!--.*-->\s*<|<[\w:]+\s+[\w:-]+=[\"']|<(\w+)>\s*<\w.*</\w+>",
    re.I | re.S,
)
FORMAT_MEMBER = re.compile(rb'"format"\s*:\s*"(llk-[\w-]+)"')
VERSION_MEMBER = re.compile(rb'"version"\s*:\s*(\d{1,9})')
HEADER_VERSION = re.compile(rb"llk[-_ ]?board\s+v?(\d{1,9})", re.IGNORECASE)
SOLUTION_START = re.compile(rb'\{\s*"status"\s*:\s*"(solved|unsolvable|unknown)"')


def kind_of(data: bytes) -> FileKind:
    """The kind of the file that starts with these bytes."""
    if data in (b"", codecs.BOM_UTF8, *WIDE_MARKS):
        return FileKind.EMPTY
    for kind, signatures in SIGNATURES.items():
        if data.startswith(signatures):
            return kind
    if not data.startswith(WIDE_MARKS) and (control := CONTROL.search(data, 0, OPENING_BYTES)):
        if image := _kind_of_image(data):
            return image
        if NEVER_IN_TEXT.search(data, control.start(), OPENING_BYTES):
            return FileKind.BINARY
    text = _ascii_of(data)
    if named := _named_kind(text):
        return named
    if text.startswith(b"<"):
        return _kind_of_markup(text[:OPENING_BYTES])
    return FileKind.SOLUTION if SOLUTION_START.match(text) else FileKind.TEXT


def stated_version(data: bytes) -> int:
    """The highest version that a file of llk's gives anywhere, even if it is damaged."""
    text = _ascii_of(data)
    versions = HEADER_VERSION.findall(text)
    if FORMAT_MEMBER.search(text):
        versions += VERSION_MEMBER.findall(text)
    return max([1, *map(int, versions)])


def check_version(kind: FileKind, version: object) -> None:
    if type(version) is not int or version < 1:
        raise BoardError(f"it is damaged: its version is {version!r:.40}")
    if version > NEWEST_VERSIONS[kind]:
        raise BoardError(f"it is from a newer llk (format version {version}): upgrade to open it")


def rival_format(extension: str, kind: FileKind) -> str | None:
    """What the extension stands for, if a file of this kind must not have it."""
    if extension in OWN_EXTENSIONS:
        kinds = OWN_EXTENSIONS[extension]
        return None if kind in kinds else kinds[0].value
    rival = OTHER_EXTENSIONS.get(extension) or _media_types().get(extension)
    return None if rival in ANY_CONTENT else rival


@functools.cache
def _media_types() -> dict[str, str]:
    """Python's own table, which unlike the system's is the same on every machine."""
    import mimetypes

    unofficial, official = mimetypes.MimeTypes().types_map
    return unofficial | official


def _ascii_of(data: bytes) -> bytes:
    """The text from its first visible character on. Only what is ASCII has to come out right."""
    return data.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")


def _kind_of_image(data: bytes) -> FileKind | None:
    from PIL import Image

    Image.init()
    for name in IMAGE_FORMATS:
        _, accepts = Image.OPEN.get(name, (None, None))
        if accepts and accepts(data[:16]):  # which needs no whole file, as opening it would
            return FileKind.PNG if name == "PNG" else FileKind.OTHER_IMAGE
    return None


def _kind_of_markup(opening: bytes) -> FileKind:
    if SVG_ROOT.search(opening) and b"<html" not in opening.lower():
        return FileKind.SVG
    return FileKind.MARKUP if MARKUP.match(opening) else FileKind.TEXT


def _named_kind(text: bytes) -> FileKind | None:
    """The kind that the file names, wherever it does: a comment or a merge may come first."""
    named = (KINDS_BY_NAME.get(name, FileKind.NEWER) for name in FORMAT_MEMBER.findall(text))
    return next((kind for kind in named if kind is not FileKind.TEXT), None)  # a pack has boards
