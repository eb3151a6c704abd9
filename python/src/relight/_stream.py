"""A command that stays running, and answers each record of its input with a line."""

import contextlib
import itertools
import os
import subprocess
import tempfile
import threading
import weakref
from collections.abc import Callable
from typing import IO, TypeVar, cast

from relight._command import failure

T = TypeVar("T")

# So many lines are read at a time, so that a long batch is never held as text.
BLOCK = 1 << 12


class Stream:
    def __init__(self, line: list[str]) -> None:
        self._complaints = tempfile.TemporaryFile()  # noqa: SIM115
        # In a session of its own, the command does not get a Ctrl-C that is meant for other work of this program.
        pipe = subprocess.PIPE
        self._process = subprocess.Popen(line, stdin=pipe, stdout=pipe, stderr=self._complaints, start_new_session=True)
        self._input, self._output = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self.close = weakref.finalize(self, _end, self._process, self._input, self._output, self._complaints)
        self._owner, self._owed = os.getpid(), 0

    def is_ready(self) -> bool:
        """Reports whether the next line would answer the next record. After a fork, the lines belong to the parent."""
        return self.close.alive and self._owed == 0 and self._owner == os.getpid()

    def ask(self, records: bytes, count: int, read: Callable[[list[bytes]], T]) -> list[T]:
        """Sends some records, and returns what read makes of each block of their lines. Any exception ends the command."""
        self._owed, results = count, []
        try:
            if count > 1:  # the command stops reading while its lines are not read
                threading.Thread(target=self._write, args=(records,), daemon=True).start()
            else:
                self._write(records)
            while self._owed:
                results.append(read(self._lines(min(self._owed, BLOCK))))
                self._owed -= min(self._owed, BLOCK)
        except BaseException:
            self.close()
            raise
        return results

    def _lines(self, count: int) -> list[bytes]:
        lines = list(itertools.islice(self._output, count))
        if len(lines) < count or not lines[-1].endswith(b"\n"):
            code = self._process.wait()
            self._complaints.seek(0)
            raise failure(code, self._complaints.read().decode(errors="replace"))
        return lines

    def _write(self, records: bytes) -> None:
        # If the command has ended, the reader learns why. A ValueError means that the stream has been closed.
        with contextlib.suppress(OSError, ValueError):
            self._input.write(records)
            self._input.flush()


def _end(process: "subprocess.Popen[bytes]", *files: IO[bytes]) -> None:
    # After a fork, Popen finds that the process is no child of this one, and leaves it alone.
    process.kill()
    process.wait()
    for file in files:
        with contextlib.suppress(OSError):  # from what could no longer be written
            file.close()
