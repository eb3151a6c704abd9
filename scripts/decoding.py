#!/usr/bin/env python3
"""Decodes shots of Stim circuits beside Tesseract, and prints the rows of the table in docs/performance.md.

Usage: scripts/decoding.py CIRCUIT...

It needs the command relight on the PATH, and `pip install stim tesseract-decoder`.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import stim
from tesseract_decoder import tesseract

SHOTS = 10_000
PEER_SECONDS = 15  # Tesseract decodes the first shots, as many as fit.
SETTINGS: dict[str, dict[str, Any]] = {
    "exact": {"det_beam": 65535, "no_revisit_dets": False, "pqlimit": 10**7},
    "quick": {"det_beam": 5},
}


def timed(folder: Path, threads: int) -> tuple[float, list[dict[str, Any]]]:
    """Returns the seconds that relight takes for a shot, and its replies."""
    command = f"relight decode model.dem shots.b8 --in-format b8 --format json --timeout 1 --threads {threads} -q"
    start = time.perf_counter()
    run = subprocess.run(command.split(), cwd=folder, stdout=subprocess.PIPE, text=True, check=False)
    seconds = time.perf_counter() - start
    if run.returncode not in (0, 3):  # 3 says that some shots were stopped
        sys.exit(run.returncode)
    return seconds / SHOTS, [json.loads(line) for line in run.stdout.splitlines()]


def compare(path: Path, folder: Path) -> str:
    circuit = stim.Circuit.from_file(path)
    model = circuit.detector_error_model()
    shots = circuit.compile_detector_sampler(seed=1).sample(SHOTS)
    model.to_file(folder / "model.dem")
    stim.write_shot_data_file(data=shots, path=folder / "shots.b8", format="b8", num_detectors=model.num_detectors)
    ours, replies = timed(folder, 1)
    stopped = sum(reply["status"] != "optimal" for reply in replies)
    cells = [path.stem, f"{1e3 * ours:.3f} ms", f"{stopped} stopped", f"{ours / timed(folder, 2)[0]:.2f} times on two threads"]
    order = list(range(model.num_detectors))
    for name, setting in SETTINGS.items():
        peer = tesseract.TesseractDecoder(tesseract.TesseractConfig(model, det_orders=[order], **setting))
        spent, done, worse = 0.0, 0, 0
        while done < SHOTS and spent < PEER_SECONDS:
            start = time.perf_counter()
            errors = peer.decode_to_errors(shots[done])
            spent += time.perf_counter() - start
            weight, rounding = peer.cost_from_errors(errors), 1e-4 * len(errors)  # relight rounds to four places
            if peer.low_confidence_flag or weight > replies[done]["weight"] + rounding:
                worse += 1
            elif weight < replies[done]["lower_bound"] - rounding:
                sys.exit(f"FAILED: on shot {done + 1} of {path}, Tesseract beats the lower bound")
            done += 1
        cells.append(f"{name} {1e3 * spent / done:.3f} ms, {spent / done / ours:.1f} times, worse on {worse} of {done}")
    return " | ".join(cells)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for argument in sys.argv[1:] or sys.exit(__doc__):
            print(compare(Path(argument), Path(scratch)), flush=True)
