"""The decoder as sinter calls it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import sinter  # type: ignore[import-untyped]

from relight._decoder import Decoder


@dataclass
class SinterDecoder(sinter.Decoder):  # type: ignore[misc]
    """sinter pickles this for each of its workers, so it holds no process. The workers already fill the cores."""

    timeout: float | None

    def compile_decoder_for_dem(self, *, dem: Any) -> "Compiled":
        return Compiled(Decoder(dem, timeout=self.timeout, threads=1), dem.num_detectors)


@dataclass
class Compiled(sinter.CompiledDecoder):  # type: ignore[misc]
    decoder: Decoder
    detectors: int

    def decode_shots_bit_packed(self, *, bit_packed_detection_event_data: Any) -> Any:
        shots = np.unpackbits(bit_packed_detection_event_data, axis=1, count=self.detectors, bitorder="little")
        return np.packbits(self.decoder.decode_batch(shots.view(bool)).observables, axis=1, bitorder="little")
