"""Reading files within limits, and writing them atomically."""

import contextlib
import errno
import json
import os
import shutil
import stat
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any, BinaryIO

from .errors import BoardError

FilePath = str | os.PathLike[str]

MAX_FILE_BYTES = 1 << 30
TOO_LARGE = f"the file is larger than the limit of {MAX_FILE_BYTES >> 30} GiB"
LONGEST_WRITE = 24 * 3600  # seconds, after which a draft's writer is surely gone

_next_sweep: dict[Path, float] = {}  # when each folder is due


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
    """Whatever happens, the file is either as it was or complete. It keeps its owner and mode."""
    try:
        if (descriptor := _descriptor_named(os.fspath(path))) is not None:
            _write_through(descriptor, data)
        elif os.path.exists(path) and not os.path.isfile(path):  # a device or a pipe must stay one
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)  # a link is written through, not replaced
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def _descriptor_named(path: str) -> int | None:
    """The open file behind a path such as /dev/stdout, which may be a log that must not be cut."""
    for _ in range(40):  # links may run in a circle
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name) if os.path.exists(path) else None
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def _write_through(descriptor: int, data: bytes) -> None:
    for stream in filter(None, (sys.stdout, sys.stderr)):  # what was printed comes first
        with contextlib.suppress(ValueError):  # it is closed
            stream.flush()
    with open(descriptor, "wb", closefd=False) as file:
        file.write(data)


def _replace(target: Path, data: bytes) -> None:
    old = target.stat() if target.exists() else None
    # A rename asks only the folder's permission, and root may write anything.
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "The file is read-only")
    _sweep(target.parent)
    draft = target.with_name(f".llk-{os.urandom(6).hex()}.tmp")
    with contextlib.ExitStack() as cleanup:
        with draft.open("xb") as file:
            cleanup.callback(draft.unlink, missing_ok=True)
            _lock(file, cleanup)
            may_replace = not old or _inherit(draft, old)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if may_replace:
            draft.replace(target)
        else:  # another user's file stays theirs only if it is written in place
            shutil.copyfile(draft, target)


def _inherit(draft: Path, old: os.stat_result) -> bool:
    """Give the draft the old file's mode and owner. Returns whether we may do the latter."""
    new = draft.stat()
    try:
        if sys.platform != "win32" and (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
            os.chown(draft, old.st_uid, old.st_gid)
    except OSError:
        return False
    finally:
        draft.chmod(stat.S_IMODE(old.st_mode))
    return True


def _lock(file: BinaryIO, until: contextlib.ExitStack) -> bool:
    """Whether we got the file's lock, which outlasts its closing but not a killed process."""
    if sys.platform != "win32":
        import fcntl

        with contextlib.suppress(OSError):
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            until.callback(os.close, os.dup(file.fileno()))
            return True
    return False


def _sweep(folder: Path) -> None:
    """Delete the drafts of killed writers. A live one locks its draft before it fills it."""
    started = time.monotonic()
    if started < _next_sweep.get(folder, started):
        return
    for draft in folder.glob(f".llk-{'[0-9a-f]' * 12}.tmp"):
        with contextlib.suppress(OSError), contextlib.ExitStack() as held:
            found = draft.lstat()
            if time.time() - found.st_mtime > LONGEST_WRITE or (
                stat.S_ISREG(found.st_mode)
                and found.st_size
                and _lock(held.enter_context(draft.open("rb")), held)
            ):
                draft.unlink()
    # Listing a large folder at every write would make filling it quadratic.
    _next_sweep[folder] = started + 10 * (time.monotonic() - started)
