"""Where the command is, and how it is called."""

import functools
import importlib.metadata
import os
from numbers import Real
from pathlib import Path

from relight._text import InputError


@functools.cache
def _program() -> Path:
    """Returns the command that was installed with this package. The one on the PATH may be of another version."""
    name = "relight.exe" if os.name == "nt" else "relight"
    recorded = [Path(str(file.locate())) for file in importlib.metadata.files("relight") or [] if file.name == name]
    # pip install --target moves the command after it has recorded its place.
    for path in (Path(__file__).parents[1] / "bin" / name, *recorded):
        if path.is_file():
            return path
    raise RuntimeError(f"the program {name} that comes with this package is missing; install the package again")


def command_line(words: list[str], timeout: float | None, threads: int | None) -> list[str]:
    """Returns the line that runs some words, with standard input as the last argument and the replies in JSON."""
    if timeout is not None and not (isinstance(timeout, Real) and float(timeout) > 0):
        raise InputError(f"timeout must be seconds above 0, or None for no limit, not {timeout!r}")
    limits = [f"--timeout={timeout or 0:.9f}s", f"--threads={threads or 0}"]
    return [str(_program()), *words, "-", "--format=json", "--quiet", *limits]


def file_flags(folder: str, texts: dict[str, str]) -> list[str]:
    """Writes the text of each flag to a file in the folder, and returns the flags that name those files."""
    for name, text in texts.items():
        Path(folder, name).write_text(text, encoding="utf-8")
    return [f"--{name}={Path(folder, name)}" for name in texts]


def failure(code: int, complaint: str) -> Exception:
    """Returns what to raise for a command that ended without its reply."""
    message = complaint.strip().removeprefix("relight: ").removeprefix("standard input: ")
    ending = f"relight was ended by signal {-code}" if code < 0 else f"relight ended with {code}"
    return (InputError if code == 2 else RuntimeError)(message or ending)
