"""Reading files within limits, and writing them atomically."""

import contextlib
import json
import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

from .errors import BoardError

FilePath = str | os.PathLike[str]

MAX_FILE_BYTES = 1 << 30
TOO_LARGE = f"the file is larger than the limit of {MAX_FILE_BYTES >> 30} GiB"


def read_chunks(stream: BinaryIO) -> Iterable[bytes]:
    """The stream a piece at a time, so that a caller can refuse it early."""
    with contextlib.suppress(OSError):  # a stream in memory has no size
        if os.fstat(stream.fileno()).st_size > MAX_FILE_BYTES:
            raise BoardError(TOO_LARGE)
    total = 0
    while chunk := stream.read(1 << 20):
        total += len(chunk)
        if total > MAX_FILE_BYTES:
            raise BoardError(TOO_LARGE)
        yield chunk


def parse_json(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise BoardError(f"line {error.lineno} is not valid JSON: {error.msg}") from None
    except RecursionError:
        raise BoardError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise BoardError(f"it is not valid JSON: {error}") from None


def read_versioned(stream: BinaryIO, format_name: str, version: int) -> dict[str, Any]:
    """A JSON object that says it is of this format, in a version that we know."""
    foreign = BoardError("it is damaged, or not a file that llk saved")
    chunks = iter(read_chunks(stream))
    first = next(chunks, b"")
    if not first.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{"):
        raise foreign
    data = b"".join([first, *chunks])
    try:
        fields: dict[str, Any] = parse_json(data)
    except BoardError as error:
        raise BoardError(f"it is damaged: {error}") from None
    found = fields.get("version")
    if fields.get("format") != format_name or type(found) is not int or found < 1:
        raise foreign
    if found > version:
        raise BoardError(f"it is from a newer llk (format version {found}): upgrade to open it")
    return fields


def write_atomically(path: FilePath, data: bytes) -> None:
    """Whatever happens, the file is either as it was or complete."""
    target = Path(os.path.realpath(path))  # so that a link is written through, not replaced
    if Path(path).exists() and not Path(path).is_file():  # a device or a pipe, which must stay one
        Path(path).write_bytes(data)
        return
    draft = target.with_name(f".llk-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()
