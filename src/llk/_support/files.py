"""How every reader opens a file and every writer writes one, given a path or an open file."""

import contextlib
import io
import json
import os
from collections.abc import Iterator
from typing import IO, Any

from . import atomic
from .errors import BoardError
from .file_kinds import (
    ADVICE,
    FORMAT_NAMES,
    NEWEST_VERSIONS,
    FileKind,
    check_version,
    kind_of,
    rival_format,
    stated_version,
)
from .text import printable

FilePath = str | os.PathLike[str]
PathOrFile = FilePath | IO[bytes] | IO[str]

MAX_FILE_BYTES = 1 << 30
TOO_LARGE = f"the file is larger than the limit of {MAX_FILE_BYTES >> 30} GiB"
CHUNK_BYTES = 1 << 20


class InputFile:
    """A file that is being read, from where it stood. Its kind is known before it is consumed.

    `name` is safe to print. `extension` is in lower case. `encoding` is "utf-8" for a file that
    was open in text mode, since its text is handed on as such bytes, and otherwise None.
    """

    def __init__(self, stream: IO[Any], name: str) -> None:
        self._stream = stream
        self.name, self.extension = printable(name), extension_of(name)
        self.encoding = "utf-8" if isinstance(stream.read(0), str) else None
        self._content = io.BytesIO()
        self._has_more = self._read_up_to(CHUNK_BYTES)
        self.kind = kind_of(self._content.getvalue())

    def require(self, wanted: str, *kinds: FileKind) -> None:
        """Refuse a file of any other kind. `wanted` is what the reader needs, such as "a board"."""
        if self.kind not in kinds:
            advice = f": {ADVICE[self.kind]}" if self.kind in ADVICE else ""
            raise BoardError(f"this is {self.kind.value}, and not {wanted}{advice}")

    def read(self, most_bytes: int = MAX_FILE_BYTES) -> bytes:
        if self._has_more and self._bytes_left() <= most_bytes:  # or else refuse it at once
            self._has_more = self._read_up_to(most_bytes + 1)
        if self._has_more or self._content.tell() > most_bytes:
            limit = f"{most_bytes >> 30} GiB" if most_bytes >> 30 else f"{most_bytes >> 20} MiB"
            raise BoardError(f"the file is larger than the limit of {limit}")
        return self._content.getvalue()

    def read_document(self, kind: FileKind) -> dict[str, Any]:
        """The fields of a JSON object that says it is of this kind, in a version that we know."""
        if self.kind is not FileKind.TEXT:
            self.require(kind.value, kind)
        data = self.read()
        if self.kind is FileKind.TEXT and not data.lstrip().startswith(b"{"):
            self.kind = kind_of(data)  # a long file may name its format beyond the head
            self.require(kind.value, kind)
        return parse_document(data, kind)

    def _read_up_to(self, size: int) -> bool:
        """Return whether there was that much, however little a pipe gives at a time."""
        while (wanted := size - self._content.tell()) > 0:
            if not (piece := self._stream.read(min(wanted, CHUNK_BYTES))):
                return False
            self._content.write(piece.encode(errors="surrogatepass") if self.encoding else piece)
        return True

    def _bytes_left(self) -> int:
        try:
            return os.fstat(self._stream.fileno()).st_size - self._stream.tell()
        except (OSError, AttributeError):  # a pipe or a stream in memory has no size
            return 0


@contextlib.contextmanager
def opened(source: PathOrFile | InputFile, name: str | None = None) -> Iterator[InputFile]:
    """The source, ready to read. A BoardError from inside the block gets the file's name.

    A file that the caller opened stays open. An `InputFile` passes through, so one reader can look
    at its kind and hand it on to another.
    """
    if isinstance(source, InputFile):
        yield source
        return
    name = name or name_of(source)
    try:
        if isinstance(source, str | bytes | os.PathLike):
            with open(source, "rb") as stream:
                yield InputFile(stream, name)
        elif hasattr(source, "read"):
            yield InputFile(source, name)
        else:
            raise TypeError(f"expected a path or an open file, not {source!r:.60}")
    except (BoardError, UnicodeDecodeError) as error:  # the second from a file in text mode
        raise BoardError(f"{printable(name)}: {error}") from None


def name_of(file: PathOrFile) -> str:
    """The path, or the name of an open file that has one."""
    name = file if isinstance(file, str | bytes | os.PathLike) else getattr(file, "name", None)
    return os.fsdecode(name) if isinstance(name, str | bytes | os.PathLike) else "the file"


def extension_of(file: PathOrFile) -> str:
    return os.path.splitext(name_of(file))[1].lower()


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        if "\n" in error.doc.rstrip():
            raise BoardError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
        raise BoardError(f"it is not valid JSON: {error.msg}") from None
    except RecursionError:
        raise BoardError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise BoardError(f"it is not valid JSON: {error}") from None


def parse_document(data: bytes, kind: FileKind) -> dict[str, Any]:
    """The fields of a JSON object that says it is of this kind, in a version that we know."""
    try:
        fields = parse_json(data)
    except BoardError as error:
        raise BoardError(f"it is damaged: {error}") from None
    if not isinstance(fields, dict) or fields.get("format") != FORMAT_NAMES[kind]:
        raise BoardError("it is damaged, or not a file that llk saved")
    check_version(kind, fields.get("version"))
    return fields


def write_file(target: PathOrFile, data: bytes, kind: FileKind) -> None:
    """Write a file of this kind: to a path atomically, if `check_writable` allows it.

    An open file is written where it stands, and stays open. In text mode it takes `data` as UTF-8.
    """
    if isinstance(target, str | bytes | os.PathLike):
        check_writable(target, kind)
        atomic.write_atomically(os.fsdecode(target), data)
    elif hasattr(target, "write"):
        _write_to_open_file(target, data, kind)
    else:
        raise TypeError(f"expected a path or an open file, not {target!r:.60}")


def check_writable(path: FilePath, kind: FileKind) -> None:
    """The rule for every writer: it replaces only its own kind, and takes no other's extension.

    An empty file counts as every kind. A device or a pipe has nothing to lose.
    """
    name = os.fsdecode(path)
    if atomic.is_device(name):
        return
    old = _content_at(name)
    if (found := kind_of(old)) not in (kind, FileKind.EMPTY):
        problem = f"this is {found.value}, so it will not be overwritten with {kind.value}"
    elif kind in NEWEST_VERSIONS and (version := stated_version(old)) > NEWEST_VERSIONS[kind]:
        problem = f"it is from a newer llk (format version {version}); it will not be overwritten"
    elif rival := rival_format(extension_of(name), kind):
        problem = f"the extension {extension_of(name)} is for {rival}, not for {kind.value}"
    else:
        return
    raise BoardError(f"{printable(name)}: {problem}")


def _content_at(path: str) -> bytes:
    """All of it, since a file may name its format last."""
    if not os.path.exists(path):
        return b""
    with open(path, "rb") as file:
        return file.read(min(os.path.getsize(path), MAX_FILE_BYTES))


def _write_to_open_file(file: IO[Any], data: bytes, kind: FileKind) -> None:
    try:
        file.write(b"")
    except TypeError:
        if kind in (FileKind.PNG, FileKind.NPY):
            raise TypeError(f"{kind.value} needs a file that is open in binary mode") from None
        file.write(data.decode("utf-8-sig"))
        return
    if isinstance(file, io.RawIOBase):  # with no buffer, it may take only a part at a time
        rest = memoryview(data)
        while rest:
            rest = rest[file.write(rest) :]
    else:
        file.write(data)
