"""What saves, level packs and best times share: each is one JSON object that names its format."""

import hashlib
import json
import os
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from .._support import files
from .._support.errors import BoardError
from .._support.file_kinds import FORMAT_NAMES, NEWEST_VERSIONS, FileKind
from .._support.files import InputFile, PathOrFile

Stored = TypeVar("Stored")
JsonObject = dict[str, Any]

# The digests of the latest files that we wrote, which need no loading to be known as sound.
_written: deque[bytes] = deque(maxlen=256)


@dataclass(frozen=True)
class Document(Generic[Stored]):
    """A kind of file. `content_of` checks all the fields, so that what loads cannot fail later."""

    kind: FileKind
    content_of: Callable[[JsonObject], Stored]

    def header(self) -> JsonObject:
        return {"format": FORMAT_NAMES[self.kind], "version": NEWEST_VERSIONS[self.kind]}

    def read(self, source: PathOrFile | InputFile) -> Stored:
        with files.opened(source) as file:
            return self.checked(file.read_document(self.kind))

    def checked(self, fields: JsonObject) -> Stored:
        """Return what the fields hold. Whatever is wrong with them becomes a BoardError."""
        try:
            return self.content_of(fields)
        except TooLargeError:
            raise
        except KeyError as error:
            raise BoardError(f"it is damaged: it has no {error}") from None
        except (TypeError, ValueError, IndexError, OverflowError, RecursionError) as error:
            raise BoardError(f"it is damaged: {error}") from None

    def write(self, text: str, target: PathOrFile) -> None:
        """Write JSON text, but never over a damaged or newer file, which may yet be rescued."""
        data = as_utf8(text)
        if len(data) > files.MAX_FILE_BYTES:
            raise BoardError(f"nothing was saved, since it would not load: {files.TOO_LARGE}")
        if isinstance(target, str | bytes | os.PathLike):
            files.check_writable(target, self.kind)
            if os.path.isfile(target) and os.path.getsize(target):
                self._check_replaceable(target)
            _written.append(hashlib.sha256(data).digest())
        files.write_file(target, data, self.kind)

    def _check_replaceable(self, path: files.FilePath) -> None:
        with open(path, "rb") as file:
            digest = hashlib.file_digest(file, "sha256").digest()
        if digest in _written:
            return
        try:
            self.read(path)
        except BoardError as error:
            raise BoardError(f"{error}; it will not be overwritten") from None


class TooLargeError(BoardError):
    """A file is sound, as far as we looked, but past a limit."""


def compact_json(fields: JsonObject) -> str:
    return json.dumps(fields, ensure_ascii=False, separators=(",", ":")) + "\n"


def as_utf8(json_text: str) -> bytes:
    return json_text.encode(errors="backslashreplace")  # a lone surrogate, as JSON escapes it


def field(fields: JsonObject, name: str, *types: type) -> Any:
    """Return a field, which must have one of these types."""
    value = fields[name]
    if type(value) not in types:
        raise _wrong(name, value)
    return value


def number(fields: JsonObject, name: str, least: int, most: float) -> Any:
    """Return a field that must be in this range. It must be whole, unless `most` is a float."""
    value = field(fields, name, int, type(most))
    if not least <= value <= most:
        raise _wrong(name, value)
    return value


def _wrong(name: str, value: object) -> ValueError:
    return ValueError(f"its {name} is {value!r:.40}")
