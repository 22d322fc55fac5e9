"""Writing a file so that, whatever happens, it is either as it was or complete.

The data goes into a draft beside the file, which is then renamed over it. That much is in several
libraries, but they give the file a new owner, and replace links and devices.
"""

import contextlib
import errno
import functools
import os
import shutil
import stat
import sys
import time
from pathlib import Path

LONGEST_WRITE = 3600  # seconds, after which a draft's writer is surely gone
MOST_LINKS = 40  # in a row, since they may run in a circle
# Windows cannot replace a file that is open, as it briefly is for a virus scanner or an indexer.
PAUSES_FOR_READERS = (0.01, 0.05, 0.2, 0.5, 1.0) if sys.platform == "win32" else ()


def write_atomically(path: str, data: bytes) -> None:
    """The file keeps its owner and mode. A device or a pipe is written as it stands."""
    try:
        if (descriptor := _descriptor_named(path)) is not None:
            _write_through(descriptor, data)
        elif is_device(path):
            Path(path).write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)  # a link is written through, not replaced
    except OSError as error:
        raise OSError(error.errno, error.strerror, path) from None


def is_device(path: str) -> bool:
    """Whether the path is a device, a pipe or an open descriptor: writing it replaces nothing."""
    return _descriptor_named(path) is not None or (
        os.path.exists(path) and not os.path.isfile(path)
    )


def _descriptor_named(path: str) -> int | None:
    """The open file behind a path such as /dev/stdout, which may be a log that must not be cut."""
    for _ in range(MOST_LINKS):
        folder, name = os.path.split(path)
        if name.isdecimal() and os.path.realpath(folder) == os.path.realpath("/dev/fd"):
            return int(name) if os.path.exists(path) else None
        if not os.path.islink(path):
            break
        path = os.path.join(folder, os.readlink(path))
    return None


def _write_through(descriptor: int, data: bytes) -> None:
    if sys.stdout is not None and not sys.stdout.closed:
        sys.stdout.flush()  # what was printed comes first
    with open(descriptor, "wb", closefd=False) as file:
        file.write(data)


def _replace(target: Path, data: bytes) -> None:
    old = target.stat() if target.exists() else None
    # A rename asks only the folder's permission, and root may write anything.
    if old and not (old.st_mode & 0o222 and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "The file is read-only")
    _delete_abandoned_drafts(target.parent)
    draft = target.with_name(f".llk-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            has_owner = old is None or _inherit(draft, old)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if has_owner:
            _rename(draft, target)
        else:  # another user's file stays theirs only if it is written in place
            shutil.copyfile(draft, target)
    finally:
        draft.unlink(missing_ok=True)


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


def _rename(draft: Path, target: Path) -> None:
    for pause in PAUSES_FOR_READERS:
        with contextlib.suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    try:
        os.replace(draft, target)
    except PermissionError:
        raise OSError(errno.EACCES, "The file is protected, or open in another program") from None


@functools.lru_cache  # listing a large folder at every write would make filling it quadratic
def _delete_abandoned_drafts(folder: Path) -> None:
    for draft in folder.glob(f".llk-{'[0-9a-f]' * 12}.tmp"):
        with contextlib.suppress(OSError):
            if time.time() - draft.lstat().st_mtime > LONGEST_WRITE:
                draft.unlink()
