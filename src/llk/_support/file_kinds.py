"""What a file is. Every reader and writer asks here, so they all agree and use the same words."""

import codecs
import enum
import re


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


BOARD_KINDS = (FileKind.TEXT, FileKind.NPY, FileKind.EMPTY)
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

# The keys are Pillow's names for the formats.
IMAGE_SIGNATURES = {
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
    "WEBP": rb"RIFF....WEBP",
    "GIF": rb"GIF8[79]a",
    "BMP": rb"BM....\0\0",
    "TIFF": rb"II[*+]\0|MM\0[*+]",  # a plus marks BigTIFF
}
SIGNATURES = {
    FileKind.PNG: IMAGE_SIGNATURES["PNG"],
    FileKind.OTHER_IMAGE: b"|".join(IMAGE_SIGNATURES.values()),
    FileKind.NPY: rb"\x93NUMPY",
    FileKind.WORKBOOK: rb"PK\x03\x04|PK\x05\x06|\xd0\xcf\x11\xe0",
    FileKind.DOCUMENT: rb"%PDF-\d\.\d|\{\\rtf1",
}

# The extensions that stand for a format, and the kinds of file that llk may write under each.
JSON_KINDS = (FileKind.TEXT, FileKind.GAME, FileKind.PACK, FileKind.TIMES, FileKind.PROOF)
OWN_EXTENSIONS = {
    ".txt": (*JSON_KINDS, FileKind.SURVEY_LOG),
    ".json": JSON_KINDS,
    ".csv": (FileKind.TEXT, FileKind.SURVEY_LOG),
    ".npy": (FileKind.NPY,),
    ".svg": (FileKind.SVG,),
    ".png": (FileKind.PNG,),
}
FOREIGN_EXTENSIONS = {
    "an image": ".jpg .jpeg .gif .bmp .webp .tif .tiff .ico .avif .heic .psd .eps .svgz .ppm .pgm",
    "a workbook": ".xlsx .xlsm .xlsb .xls .ods .numbers",
    "a document": ".pdf .doc .docx .odt .rtf .ppt .pptx .html .htm .md .tex .ipynb",
    "an archive": ".zip .npz .gz .tgz .bz2 .xz .zst .7z .rar .tar",
    "other data": ".tsv .xml .yaml .yml .toml .pkl .pickle .parquet .h5 .hdf5 .mat .db .sqlite",
    "a program": ".py .pyc .c .h .cpp .java .js .ts .sh .exe .dll .so",
    "sound or video": ".mp3 .wav .ogg .mp4 .mov .avi .webm",
}

BYTE_ORDER_MARKS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),  # first, as one starts like UTF-16's
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
OPENING_CHARACTERS = 4096  # enough to know binary data and markup by
NEVER_IN_TEXT = re.compile(r"[\x01-\x06]|\0{4}")
SVG_ROOT = re.compile(r"<svg(>\s*<|/>|\s+[\w:]+=)")
# Labels may be in angle brackets too, so a tag alone does not make markup.
MARKUP_START = re.compile(r"<\?xml\s|<!doctype\s|<!--.*-->|<[\w:]+\s+[\w:-]+=[\"']", re.I | re.S)
NESTED_ELEMENT = re.compile(r"<(\w+)>\s*<\w.*</\1>", re.S)
FORMAT_MEMBER = re.compile(r'"format"\s*:\s*"(llk-[\w-]+)"\s*[,}]')
VERSION_MEMBER = re.compile(r'"version"\s*:\s*(\d{1,9})')
HEADER_VERSION = re.compile(r"llk-board\s+v?(\d{1,9})", re.IGNORECASE)
SOLUTION_START = re.compile(r'\{\s*"status"\s*:\s*"(solved|unsolvable|unknown)"')


def kind_of(data: bytes) -> FileKind:
    """The kind of the file that starts with these bytes."""
    if not data:
        return FileKind.EMPTY
    for kind, signature in SIGNATURES.items():
        if re.match(signature, data, re.DOTALL):
            return kind
    text = _as_text(data)
    if NEVER_IN_TEXT.search(text, 0, OPENING_CHARACTERS):
        return FileKind.BINARY
    if named := _named_kind(text):
        return named
    if text.startswith("<"):
        return _kind_of_markup(text)
    return FileKind.SOLUTION if SOLUTION_START.match(text) else FileKind.TEXT


def is_json_object(data: bytes) -> bool:
    """Whether the bytes start as a JSON object does, whose format any member may name."""
    return _as_text(data[:OPENING_CHARACTERS]).startswith("{")


def rival_format(extension: str, kind: FileKind) -> str | None:
    """What the extension stands for, if a file of this kind must not have it."""
    if extension in OWN_EXTENSIONS:
        kinds = OWN_EXTENSIONS[extension]
        return None if kind in kinds else kinds[0].value
    for what, extensions in FOREIGN_EXTENSIONS.items():
        if extension in extensions.split():
            return what
    return None


def _as_text(data: bytes) -> str:
    """The text from its first visible character on. Only what is ASCII has to come out right."""
    for codec, marks in BYTE_ORDER_MARKS.items():
        if data.startswith(marks):
            return data.decode(codec, "replace").lstrip()
    return data.decode("utf-8-sig", "replace").lstrip()


def _kind_of_markup(text: str) -> FileKind:
    opening = text[:OPENING_CHARACTERS]
    if SVG_ROOT.search(opening) and "<html" not in opening.lower():
        return FileKind.SVG
    if MARKUP_START.match(opening) or NESTED_ELEMENT.match(text):
        return FileKind.MARKUP
    return FileKind.TEXT


def _named_kind(text: str) -> FileKind | None:
    """The kind that the file names, wherever it does: a comment or a merge may come first."""
    kinds = {name: kind for kind, name in FORMAT_NAMES.items()}
    named = (kinds.get(found[1], FileKind.NEWER) for found in FORMAT_MEMBER.finditer(text))
    return next((kind for kind in named if kind is not FileKind.TEXT), None)  # a pack has boards


def stated_version(data: bytes) -> int:
    """The highest version that a file of llk's gives anywhere, even if it is damaged."""
    text = _as_text(data)
    versions = HEADER_VERSION.findall(text)
    if FORMAT_MEMBER.search(text):
        versions += VERSION_MEMBER.findall(text)
    return max(map(int, versions), default=1)
