"""What happens to a decoder and its process on bad input, interruptions and the like. test_crossing.py checks its answers."""

import contextlib
import math
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import relight

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")

CHAIN = [[1, 1, 0], [0, 1, 1]]
HARD = np.random.default_rng(1).integers(2, size=(200, 400))
HARD_SHOT = np.random.default_rng(2).integers(2, size=200)


def commands() -> list[int]:
    children = [pid for task in Path("/proc/self/task").iterdir() for pid in read(task / "children").split()]
    return [int(pid) for pid in children if read(Path(f"/proc/{pid}/comm")) == "relight\n"]


def read(path: Path) -> str:
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return path.read_text()
    return ""


@pytest.fixture(autouse=True)
def nothing_leaks(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Iterator[None]:
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    files, threads = os.listdir("/proc/self/fd"), set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - threads:
        thread.join(10)
        assert not thread.is_alive()
    assert not commands() and not os.listdir(tmp_path) and len(os.listdir("/proc/self/fd")) <= len(files)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: relight.Decoder(CHAIN, [1, 2]), "2 weights, but the matrix has 3 columns"),
        (lambda: relight.Decoder(CHAIN, [1, math.nan, 2]), '^weights: .*not "nan"'),
        (lambda: relight.Decoder(CHAIN, [1, None, 2]), "real numbers"),
        (lambda: relight.Decoder(CHAIN, {0: 1, 1: 1, 2: 1}), "in order"),
        (lambda: relight.Decoder(CHAIN, logicals=[[1, 0]]), "3 and 2 columns"),
        (lambda: relight.Decoder(CHAIN, timeout=0), "timeout"),
        (lambda: relight.Decoder(CHAIN, threads=-1), "threads"),
        (lambda: relight.Decoder(np.zeros((0, 3))), "no detector"),
    ],
)
def test_a_bad_model_is_refused_at_once(call: Callable[[], object], cause: str) -> None:
    with pytest.raises(relight.InputError, match=cause):
        call()


def test_a_bad_shot_leaves_the_decoder_and_its_process_as_they_are() -> None:
    with relight.Decoder(CHAIN) as decoder:
        (process,) = commands()
        for shot in ([1], [1, 0, 0], [0, 2], [-1, 0], [0.5, 0], [math.nan, 0], [None, 0], "10", [[1, 0]]):
            for call, argument in (
                (decoder.decode, shot),
                (decoder.decode_batch, [shot]),
                (decoder.decode_batch, [[0, 0], shot]),
            ):
                with pytest.raises(relight.InputError, match="shot"):
                    call(argument)
        assert decoder.decode([1, 1]).errors == [1] and commands() == [process]
    with pytest.raises(ValueError, match="closed"):
        decoder.decode([1, 1])


@pytest.mark.parametrize("count", [0, 1, 4096, 4097, 300_000])
def test_a_batch_keeps_its_order_and_may_be_longer_than_the_pipes(count: int) -> None:
    shots = np.random.default_rng(count).integers(2, size=(count, 9))
    got = relight.Decoder(np.eye(9), 2.0 ** np.arange(9), np.eye(9)).decode_batch(shots)
    assert (got.observables == shots).all() and (got.weights == shots @ 2 ** np.arange(9)).all() and got.proven.all()


def test_a_stopped_shot_has_errors_and_a_bound() -> None:
    with relight.Decoder(HARD, timeout=0.1) as decoder:
        got = decoder.decode(HARD_SHOT)
        assert got.status == "feasible" and got.lower_bound < got.weight == len(got.errors)
        assert (HARD[:, got.errors].sum(axis=1) % 2 == HARD_SHOT).all()
        assert decoder.decode_batch([HARD_SHOT, 0 * HARD_SHOT]).proven.tolist() == [False, True]


@pytest.mark.parametrize("count", [1, 100_000])
@pytest.mark.parametrize("fate", ["ctrl-c", "death"])
def test_no_answer_outlives_a_broken_call(fate: str, count: int) -> None:
    shots = np.tile(HARD[:, 3].astype(bool), (count, 1))
    shots[count // 20] = HARD_SHOT
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)  # a job in the background ignores it
    with relight.Decoder(HARD, threads=1) as decoder:
        blow = (os.getpid(), signal.SIGINT) if fate == "ctrl-c" else (*commands(), signal.SIGKILL)
        with pytest.raises(KeyboardInterrupt) if fate == "ctrl-c" else pytest.raises(RuntimeError, match="ended by signal 9"):
            threading.Timer(0.3, os.kill, blow).start()
            decoder.decode_batch(shots)
        assert not commands()
        assert decoder.decode(HARD[:, 7]).errors == [7]
    signal.signal(signal.SIGINT, handler)


def test_threads_may_share_a_decoder() -> None:
    with relight.Decoder(np.eye(50)) as decoder, ThreadPoolExecutor(8) as pool:
        assert [got.errors for got in pool.map(decoder.decode, np.eye(50))] == [[i] for i in range(50)]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_fork_gets_its_own_process_which_ends_with_it() -> None:
    with relight.Decoder(HARD, threads=1) as decoder:
        (process,), (receive, send) = commands(), os.pipe()
        if (child := os.fork()) == 0:
            try:
                os.write(send, f"{decoder.decode(HARD[:, 5]).errors} {commands()[0]}".encode())
                threading.Timer(0.2, os._exit, [0]).start()  # with no time to close anything, as sinter ends its workers
                decoder.decode(HARD_SHOT)
            finally:
                os._exit(1)
        os.close(send)
        with open(receive) as pipe:
            errors, orphan = pipe.read().split()
        assert errors == "[5]" and os.waitpid(child, 0)[1] == 0
        assert decoder.decode(HARD[:, 7]).errors == [7] and commands() == [process]

    deadline = time.monotonic() + 5
    while (status := read(Path(f"/proc/{orphan}/status"))) and "zombie" not in status:
        if time.monotonic() > deadline:
            os.kill(int(orphan), signal.SIGKILL)
            pytest.fail("the command goes on")
        time.sleep(0.05)
