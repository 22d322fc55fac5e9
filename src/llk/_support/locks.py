"""Locks between processes, which never stop the work where the file system has none."""

import contextlib
import errno
import sys
import time
from pathlib import Path

import filelock

MARKING_SECONDS = 2  # for which a lock file may be empty, before its holder signs it


class Claim:
    """The right to write a file, held through a lock file at `path` until the process ends."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, filelock.FileLock(path)
        self.is_ours = False

    def take(self, seconds: float = 0) -> bool:
        """Return false only if another holds it for so long. What cannot be locked is ours."""
        if not self.is_ours:
            _delete_if_left_by_flock(self._path)
            try:
                self._lock.acquire(seconds)
            except filelock.Timeout:
                return False
            except OSError:  # such as ENOLCK, on NFS
                pass
            self.is_ours = True
        return True

    def release(self) -> None:
        if self.is_ours:
            self.is_ours = False
            with contextlib.suppress(OSError):  # filelock lets nobody lock a deleted file
                self._path.unlink()
            self._lock.release()


def _delete_if_left_by_flock(path: Path) -> None:
    """Where there is no flock, filelock takes any lock file as held, even one that none signed."""
    if sys.platform == "win32":
        return
    import fcntl

    with contextlib.suppress(OSError), path.open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_UN)
        except OSError as error:
            is_old = time.time() - path.stat().st_mtime > MARKING_SECONDS
            if error.errno == errno.ENOSYS and is_old and not file.read(1):
                path.unlink()
