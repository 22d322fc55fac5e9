"""Asks another program about boards, over the protocol of `llk solve - --lines`."""

import contextlib
import json
import os
import queue
import reprlib
import signal
import subprocess
import threading
import time

STATUSES = ("solved", "unsolvable", "unknown")
LONGEST_ANSWER = 1 << 20  # bytes
SECONDS_TO_START = 10
STARTS_IN_A_ROW = 3  # that may fail before the engine is given up
# Its answer shows that the engine is ready, so that no board is charged for the start.
GREETING = json.dumps(
    {
        "format": "llk-board",
        "version": 2,
        "rules": {"max_turns": 2, "outside": True, "gravity": "none", "middle": "second"},
        "grid": [[1, 1], [2, 2]],
    }
)


class EngineError(Exception):
    """The engine died, or printed something that is no answer."""


class Engine:
    """After any failure its process is ended, so no late line can pass for the next answer."""

    def __init__(self, command):
        self.command, self._process, self._failed_starts = command, None, 0

    @property
    def is_given_up(self):
        return self._failed_starts == STARTS_IN_A_ROW

    def ask(self, line, seconds):
        """Return the answer and the time that it took, or raise TimeoutError or EngineError."""
        if self._process is None:
            self._start()
        try:
            return self._exchange(line, seconds)
        except (TimeoutError, EngineError):
            self.stop()
            raise

    def stop(self):
        process, self._process = self._process, None
        if process is None:
            return
        with contextlib.suppress(OSError):
            if os.name == "posix":
                os.killpg(process.pid, signal.SIGKILL)  # a wrapper's children too
            else:
                process.kill()
        process.wait()

    def _start(self):
        try:
            self._process = subprocess.Popen(
                self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, start_new_session=True
            )
            self._exchange(GREETING, SECONDS_TO_START)
        except (OSError, EngineError) as error:
            self.stop()
            self._failed_starts += 1
            raise EngineError(f"at its start: {error}") from None
        self._failed_starts = 0

    def _exchange(self, line, seconds):
        replies = queue.SimpleQueue()
        # Either end of a pipe may block for ever, so only a thread that we can leave waits there.
        threading.Thread(target=_talk, args=(self._process, line, replies), daemon=True).start()
        try:
            reply, taken = replies.get(timeout=seconds)
        except queue.Empty:
            raise TimeoutError(f"no answer came in {seconds:g} s") from None
        return _parsed(reply), taken


def _talk(process, line, replies):
    started = time.perf_counter()
    try:
        process.stdin.raw.write(f"{line}\n".encode())
        reply = process.stdout.readline(LONGEST_ANSWER)
    except OSError:
        reply = b""
    replies.put((reply, time.perf_counter() - started))


def _parsed(reply):
    if not reply:
        raise EngineError("it ended without an answer")
    with contextlib.suppress(ValueError, RecursionError):
        answer = json.loads(reply)
        if type(answer) is dict and (answer.get("status") in STATUSES or "error" in answer):
            return answer
    raise EngineError(f"it printed {reprlib.repr(reply)}, which is no answer")
