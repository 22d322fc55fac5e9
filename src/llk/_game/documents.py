"""What saves, level packs and best times share: each is one JSON object that names its format."""

import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, BinaryIO, Generic, TypeVar

from .._support import files
from .._support.errors import BoardError
from .._support.files import FilePath

Content = TypeVar("Content")
Fields = dict[str, Any]


@dataclass(frozen=True)
class Document(Generic[Content]):
    """A kind of file. `content_of` checks all the fields, so that what loads cannot fail later."""

    format: str
    version: int
    content_of: Callable[[Fields], Content]

    def is_file(self, path: FilePath) -> bool:
        return _format_of(path) == self.format

    def read(self, path: FilePath) -> Content:
        name = os.fsdecode(path)
        try:
            if (found := _format_of(name)) not in (None, self.format):
                raise BoardError(f"its format is {found}, not {self.format}")
            with open(name, "rb") as file:
                return self.parse(file)
        except BoardError as error:
            raise BoardError(f"{name}: {error}") from None

    def parse(self, stream: BinaryIO) -> Content:
        fields = files.read_versioned(stream, self.format, self.version)
        try:
            return self.content_of(fields)
        except KeyError as error:
            raise BoardError(f"it is damaged: it has no {error}") from None
        except (TypeError, ValueError, IndexError, OverflowError, RecursionError) as error:
            raise BoardError(f"it is damaged: {error}") from None

    def to_json(self, fields: Fields) -> bytes:
        fields = {"format": self.format, "version": self.version} | fields
        text = json.dumps(fields, ensure_ascii=False, separators=(",", ":")) + "\n"
        data = text.encode(errors="backslashreplace")  # a lone surrogate, as JSON escapes it
        if len(data) > files.MAX_FILE_BYTES:
            raise BoardError(f"nothing was saved, since it would not load: {files.TOO_LARGE}")
        return data

    def write(self, data: bytes, path: FilePath) -> None:
        """Atomically, and never over a file that `read` could not open."""
        if os.path.isfile(path) and os.path.getsize(path):
            try:
                self.read(path)
            except BoardError as error:
                raise BoardError(f"{error}; it will not be overwritten") from None
        files.write_atomically(path, data)


def _format_of(path: FilePath) -> str | None:
    """Which of ours the file says that it is in. A pipe is left unread."""
    if not os.path.isfile(path):
        return None
    with open(path, "rb") as file:
        named = re.search(rb'[{,]\s*"format"\s*:\s*"(llk-[a-z]{1,20})"', file.read(1 << 20))
    return named[1].decode() if named else None


def field(fields: Fields, name: str, *types: type) -> Any:
    value = fields[name]
    if type(value) not in types:
        raise _wrong(name, value)
    return value


def number(fields: Fields, name: str, least: int, most: float) -> Any:
    """A whole one, unless `most` is a float."""
    value = field(fields, name, int, type(most))
    if not least <= value <= most:
        raise _wrong(name, value)
    return value


def _wrong(name: str, value: object) -> ValueError:
    return ValueError(f"its {name} is {value!r:.40}")
