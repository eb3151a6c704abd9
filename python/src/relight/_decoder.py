"""Exact decoding of one shot after another, by one run of the command."""

import json
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from relight._command import command_line, file_flags
from relight._stream import Stream
from relight._text import InputError, Matrix, error_model, market, numbers, plain

T = TypeVar("T")


@dataclass(frozen=True)
class Decoding:
    """`status` is optimal, feasible if the timeout came first, or unsolvable, and then all else is None.

    `errors` lists columns from 0, and `observables` has 1 for each observable that they flip, and 0 for the others.
    """

    status: str
    weight: float | None
    lower_bound: float | None
    errors: list[int] | None
    observables: list[int] | None


@dataclass(frozen=True, eq=False)
class Decodings:
    """NumPy arrays with an entry for each shot. One that no errors explain has the weight NaN, and is not `proven`."""

    observables: Matrix
    weights: Matrix
    proven: Matrix


class Decoder:
    """Finds the lightest errors that explain each shot, and proves that none are lighter.

    H is a detector error model or a circuit of Stim, or a matrix with a row for each detector and a column for each error.
    A matrix may have real `weights`, and `logicals` with a row for each observable. `timeout` counts for each shot.
    """

    def __init__(
        self,
        H: Matrix,
        weights: Sequence[float] | None = None,
        logicals: Matrix | None = None,
        *,
        timeout: float | None = None,
        threads: int | None = None,
    ) -> None:
        self._texts: dict[str, str] = {}
        if (model := error_model(H)) is not None:
            if weights is not None or logicals is not None:
                raise InputError("weights and logicals go with a matrix; an error model has its own")
            self._model, self._detectors, self._observables = str(model), model.num_detectors, model.num_observables
        else:
            (self._model, self._detectors, _), self._observables = market("H", H, 2), 0
        if logicals is not None:
            self._texts["logicals"], self._observables, _ = market("logicals", logicals, 2)
        if weights is not None:
            self._texts["costs"] = _reals(weights)
        if self._detectors == 0:
            raise InputError("the model has no detector, so there is nothing to decode")
        self._limits, self._lock, self._closed = (timeout, threads), threading.Lock(), False
        self._start()

    def __enter__(self) -> "Decoder":  # noqa: PYI034 (Self needs Python 3.11)
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        """Ends the process. That also happens when the decoder is dropped, and when Python ends."""
        with self._lock:
            self._closed = True
            self._stream.close()

    def decode(self, shot: Sequence[int]) -> Decoding:
        """Takes 1 for each detector that has fired, and 0 for each other."""
        bits = numbers("a shot", shot, 2)
        if len(bits) != self._detectors:
            raise InputError(f"the shot has {len(bits)} entries, but the model has {self._detectors} detectors")
        if not set(bits) <= {0, 1}:
            raise InputError(f"a shot holds only 0 and 1, not {max(bits) if min(bits) >= 0 else min(bits)}")
        (reply,) = self._ask(self._pack(bits), 1, lambda lines: json.loads(lines[0]))
        if reply["errors"] is None:
            return Decoding(reply["status"], None, None, None, None)
        errors, observables = [e - 1 for e in reply["errors"]], list(map(int, reply["observables"][: self._observables]))
        return Decoding(reply["status"], float(reply["weight"]), float(reply["lower_bound"]), errors, observables)

    def decode_batch(self, shots: Matrix) -> Decodings:
        """Takes an array with a row for each shot, and decodes those side by side. It needs NumPy."""
        from relight import _batch

        packed = _batch.pack(shots, self._detectors)
        blocks = self._ask(packed.tobytes(), len(packed), lambda lines: _batch.read(lines, self._observables))
        return Decodings(*_batch.join(blocks, self._observables))

    def _pack(self, bits: list[int]) -> bytes:
        return sum(1 << i for i, bit in enumerate(bits) if bit).to_bytes((self._detectors + 7) // 8, "little")

    def _start(self) -> None:
        """Decodes an empty shot too. The command has then read its files, or has refused them."""
        with tempfile.TemporaryDirectory() as folder:
            model = Path(folder, "model")
            model.write_text(self._model, encoding="utf-8")
            words = ["decode", str(model), "--in-format=b8", *file_flags(folder, self._texts)]
            self._stream = Stream(command_line(words, *self._limits))
            try:
                self._stream.ask(self._pack([]), 1, lambda lines: None)
            except InputError as refusal:  # the caller knows of no files
                raise InputError(
                    str(refusal).replace(f"--costs: {Path(folder, 'costs')}", "weights").replace(f"{model}: ", "")
                ) from None

    def _ask(self, records: bytes, count: int, read: Callable[[list[bytes]], T]) -> list[T]:
        with self._lock:
            if self._closed:
                raise ValueError("the decoder is closed")
            if not self._stream.is_ready():
                self._start()
            return self._stream.ask(records, count, read)


def _reals(weights: Any) -> str:
    values = plain("weights", weights, 2)
    try:
        if not isinstance(values, str):
            return " ".join(repr(float(value)) for value in values)
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"weights must be a list of real numbers, not {weights!r:.60}")
