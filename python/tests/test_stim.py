"""Compares the reading of error models with Stim's own, and the decoder with Tesseract, on the circuits that Stim generates."""

import math
import pickle
import re

import numpy as np
import pytest
import sinter
import stim
from tesseract_decoder import tesseract

import relight

TASKS = ["repetition_code:memory", "surface_code:rotated_memory_x", "surface_code:unrotated_memory_z", "color_code:memory_xyz"]


def generated(task: str, distance: int, rounds: int, p: float = 0.005) -> stim.Circuit:
    noise = {"after_clifford_depolarization": p, "before_measure_flip_probability": p, "after_reset_flip_probability": p / 2}
    return stim.Circuit.generated(task, distance=distance, rounds=rounds, **noise)


def flattened(model: stim.DetectorErrorModel) -> tuple[np.ndarray, np.ndarray, list[float]]:
    """Returns the detectors, the observables and the probabilities of the errors, as Stim reads them."""
    errors = [line for line in model.flattened() if line.type == "error"]
    H, L = (np.zeros((height, len(errors)), int) for height in (model.num_detectors, model.num_observables))
    for column, error in enumerate(errors):
        for target in error.targets_copy():
            if not target.is_separator():
                (H if target.is_relative_detector_id() else L)[target.val, column] ^= 1
    return H, L, [error.args_copy()[0] for error in errors]


@pytest.fixture(params=[(task, decomposed) for task in TASKS for decomposed in (False, True)], ids=str)
def model(request: pytest.FixtureRequest) -> stim.DetectorErrorModel:
    """A model with a repeat block, shifts and tags, and perhaps with decomposed errors."""
    task, decomposed = request.param
    tagged = re.sub(r"(DEPOLARIZE2|DETECTOR)\(", r"\1[a #tag (with) ^ D0 {]" + "(", str(generated(task, 3, 24)))
    model = stim.Circuit(tagged).detector_error_model(decompose_errors=decomposed, ignore_decomposition_failures=True)
    assert all(part in str(model) for part in ("repeat", "shift_detectors", "error["))
    assert any(t.is_separator() for line in model.flattened() for t in line.targets_copy()) == decomposed or "repetition" in task
    return model


def test_a_model_has_the_distance_of_its_matrices(model: stim.DetectorErrorModel) -> None:
    H, L, _ = flattened(model)
    got = relight.distance(model)
    assert got.exact and got.distance == sum(got.word) == relight.distance(H, logicals=L).distance
    assert not (H @ got.word % 2).any() and (L @ got.word % 2).any()


def test_a_model_decodes_as_its_matrices_do(model: stim.DetectorErrorModel) -> None:
    """The shots are those of single errors, from every part of the model."""
    H, L, probabilities = flattened(model)
    merged: dict[bytes, tuple[int, float]] = {}
    for column, (targets, p) in enumerate(zip(np.vstack([H, L]).T, probabilities, strict=True)):
        first, q = merged.get(targets.tobytes(), (column, 0.0))
        merged[targets.tobytes()] = first, p * (1 - q) + q * (1 - p)
    weights = np.full(len(probabilities), math.inf)
    for first, p in merged.values():
        weights[first] = math.log((1 - p) / p)

    with relight.Decoder(model) as ours, relight.Decoder(H, weights, L) as stims:
        np.testing.assert_allclose(ours.decode_batch(H.T).weights, stims.decode_batch(H.T).weights, rtol=0, atol=1e-9)
        for shot in model.compile_sampler(seed=1).sample(3)[0]:
            got = ours.decode(shot)
            assert (H[:, got.errors].sum(axis=1) % 2 == shot).all()
            assert (L[:, got.errors].sum(axis=1) % 2).tolist() == got.observables
            assert got.weight == pytest.approx(weights[got.errors].round(4).sum())


@pytest.mark.parametrize("task", TASKS[:3])
@pytest.mark.parametrize("distance", [2, 3, 5])
def test_a_circuit_has_the_distance_that_stim_finds(task: str, distance: int) -> None:
    circuit = generated(task, distance, 4)
    got = relight.distance(circuit)
    assert got.exact and got.distance == len(circuit.shortest_graphlike_error()) == distance


@pytest.mark.parametrize(("task", "distance", "p"), [(task, 3, 0.01) for task in TASKS] + [(task, 5, 0.002) for task in TASKS])
def test_weights_are_those_of_exact_tesseract(task: str, distance: int, p: float) -> None:
    circuit = generated(task, distance, distance, p)
    model, shots = circuit.detector_error_model(), circuit.compile_detector_sampler(seed=distance).sample(100)
    order = list(range(model.num_detectors))
    peer = tesseract.TesseractDecoder(
        tesseract.TesseractConfig(model, det_beam=65535, no_revisit_dets=False, det_orders=[order], pqlimit=10**7)
    )
    with relight.Decoder(circuit) as decoder:
        batch = decoder.decode_batch(shots)
        assert batch.proven.all() and batch.weights.any()
        for shot, weight in zip(shots, batch.weights, strict=True):
            errors = peer.decode_to_errors(shot)
            rounding = 0.5e-4 * max(len(errors), len(decoder.decode(shot).errors)) + 1e-9
            assert not peer.low_confidence_flag and weight == pytest.approx(peer.cost_from_errors(errors), abs=rounding)


def test_sinter_gets_the_observables_of_a_batch() -> None:
    model = stim.DetectorErrorModel("".join(f"error(0.3) D{i} L{(i + 3) % 11}\n" for i in range(11)))
    shots, flipped, _ = model.compile_sampler(seed=1).sample(50, bit_packed=True)
    compiled = pickle.loads(pickle.dumps(relight.sinter_decoders()))["relight"].compile_decoder_for_dem(dem=model)
    np.testing.assert_array_equal(compiled.decode_shots_bit_packed(bit_packed_detection_event_data=shots), flipped, strict=True)


def test_sinter_collects() -> None:
    """sinter takes no seed. About 1 shot in 130 fails, and 1 in 14 would without a decoder."""
    task = sinter.Task(circuit=generated(TASKS[1], 3, 3, 0.005))
    decoders = relight.sinter_decoders()
    (stats,) = sinter.collect(num_workers=2, tasks=[task], decoders=["relight"], custom_decoders=decoders, max_shots=10_000)
    assert stats.shots == 10_000 and 0 < stats.errors < 300


def test_a_bad_model_names_its_cause() -> None:
    for call in (relight.distance, relight.Decoder):
        with pytest.raises(relight.InputError, match="non-deterministic"):
            call(stim.Circuit("H 0\nM 0\nDETECTOR rec[-1]"))
        with pytest.raises(relight.InputError, match="no errors"):
            call(stim.Circuit("M 0"))
        with pytest.raises(relight.InputError, match="^line 1.*limit"):
            call(stim.DetectorErrorModel("repeat 30000000 {\nerror(0.1) D0 L0\nshift_detectors 1\n}"))
    with pytest.raises(relight.InputError, match="has its own"):
        relight.Decoder(stim.DetectorErrorModel("error(0.1) D0"), weights=[1])
