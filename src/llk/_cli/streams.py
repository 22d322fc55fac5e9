"""Standard output and error, such that a fault of either never passes for a verdict."""

import errno
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast


class _Guarded:
    """A stream that hands its first failure to `on_failure`, and after that writes nowhere."""

    def __init__(self, stream: TextIO, on_failure: Callable[[OSError], None]) -> None:
        self._stream, self._on_failure = stream, on_failure

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        with self._guard():
            self._stream.write(text)
        return len(text)

    def writelines(self, lines: Iterable[str]) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        with self._guard():
            self._stream.flush()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            # Or Python's own last flush would fail too, and change the exit status.
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())
            self._on_failure(error)


@contextmanager
def forgiving_stderr() -> Iterator[None]:
    """A message that cannot be shown is dropped."""
    # If it is closed, `print` would take standard output in its place.
    stream = io.StringIO() if sys.stderr is None else sys.stderr
    with redirect_stderr(cast(TextIO, _Guarded(stream, lambda error: None))):
        try:
            yield
        finally:
            sys.stderr.flush()


@contextmanager
def checked_stdout() -> Iterator[None]:
    """Output that cannot be written raises an OSError that names it, by the block's end."""
    if sys.stdout is None:
        yield
        return
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # labels that the terminal lacks
    with redirect_stdout(cast(TextIO, _Guarded(sys.stdout, _raise_for_stdout))):
        try:
            yield
        finally:
            sys.stdout.flush()


def _raise_for_stdout(error: OSError) -> None:
    if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for a closed pipe
        raise BrokenPipeError from None
    raise OSError(error.errno, error.strerror, "standard output") from None
