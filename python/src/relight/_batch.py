"""Many shots and their replies, as NumPy arrays."""

import json
from typing import Any

import numpy as np

from relight._text import InputError, Matrix

# A weight has at most 19 digits, a sign and a point.
WEIGHT_BYTES = 22


def pack(shots: Matrix, detectors: int) -> Any:
    """Returns a row for each shot, in Stim's format b8."""
    try:
        shots = np.asarray(shots.toarray() if hasattr(shots, "toarray") else shots)
    except ValueError:
        raise InputError("the shots differ in length") from None
    if shots.ndim != 2 or shots.shape[1] != detectors:
        raise InputError(f"shots must have the shape (any, {detectors}), for the model's detectors, not {shots.shape}")
    bits = shots.astype(bool, copy=False)
    if bits is not shots and (wrong := np.flatnonzero(bits != shots)).size:
        raise InputError(f"a shot holds only 0 and 1, but shot {wrong[0] // detectors} has {shots.item(wrong[0])!r}")
    return np.packbits(bits, axis=1, bitorder="little")


def read(lines: list[bytes], observables: int) -> tuple[Any, Any, Any]:
    """Returns the observables, the weights and which are proven.

    Parsing each line as JSON would take longer than decoding an easy shot. All lines have the same keys, and no value
    holds a colon, so the colons say where the values begin.
    """
    text = np.frombuffer(b"".join([*lines, bytes(WEIGHT_BYTES + observables)]), np.uint8)
    colons = np.flatnonzero(text == ord(":")).reshape(len(lines), -1)
    starts = dict(zip(json.loads(lines[0]), colons.T + 1, strict=True))

    def values(key: str, width: int) -> Any:
        return np.lib.stride_tricks.sliding_window_view(text, width)[starts[key]]

    digits = values("weight", WEIGHT_BYTES)
    digits *= np.arange(WEIGHT_BYTES) < (digits == ord(",")).argmax(axis=1, keepdims=True)
    weights = digits.view(f"S{WEIGHT_BYTES}")[:, 0]
    unsolved = weights == b"null"
    weights[unsolved] = b"nan"
    flipped = (values("observables", 1 + observables)[:, 1:] == ord("1")) & ~unsolved[:, None]
    return flipped.view(np.uint8), weights.astype(float), values("status", 9).view("S9")[:, 0] == b'"optimal"'


def join(blocks: list[tuple[Any, Any, Any]], observables: int) -> list[Any]:
    """Returns the arrays of all blocks, of which there may be none."""
    empty = np.zeros((0, observables), np.uint8), np.zeros(0), np.zeros(0, bool)
    return [np.concatenate(arrays) for arrays in zip(empty, *blocks, strict=True)]
