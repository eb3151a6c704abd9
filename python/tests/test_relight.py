import itertools
import random
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

import galois
import numpy as np
import pytest
import scipy.sparse

import relight

HAMMING = [[1, 0, 1, 0, 1, 0, 1], [0, 1, 1, 0, 0, 1, 1], [0, 0, 0, 1, 1, 1, 1]]
HARD = np.random.default_rng(1).integers(2, size=(200, 400))
GF3, GF4 = galois.GF(3, compile="python-calculate"), galois.GF(4, compile="python-calculate")
PAGES = [page for name in ("python", "decoding") for page in Path(__file__).parents[2].glob(f"docs/{name}.md")]
RECIPES = [recipe for page in PAGES for recipe in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL)]


@pytest.mark.parametrize("seed", range(30))
def test_solve_agrees_with_brute_force(seed):
    rng = random.Random(seed)
    states, height = 2 + seed % 3, rng.randint(1, 4)
    H = np.array([[rng.randint(-3, 3) for _ in range(5)] for _ in range(height)])
    s, costs = [rng.randrange(states) for _ in range(height)], [rng.randint(0, 4) for _ in range(5)]
    all_costs = [np.dot(costs, x) for x in itertools.product(range(states), repeat=5) if not ((H @ x - s) % states).any()]
    form = [np.ndarray.tolist, np.array, scipy.sparse.csr_array, scipy.sparse.coo_matrix][seed % 4]

    got = relight.solve(form(H), np.array(s), costs, states)
    assert (got.status, got.cost) == (("optimal", min(all_costs)) if all_costs else ("unsolvable", None))
    assert got.x is None or not ((H @ got.x - s) % states).any()


def test_distances():
    assert relight.distance(HAMMING).distance == 3
    assert relight.distance(scipy.sparse.csr_matrix(HAMMING).todense()).distance == 3
    assert relight.distance(np.eye(3)) == relight.Distance(None, True, None, None)
    assert relight.distance([[1, 1, 0]], logicals=[[1, 0, 0]]) == relight.Distance(2, True, 2, [1, 1, 0])
    assert relight.distance(np.zeros((0, 3)), css=[[1, 1, 0], [0, 1, 1]]).distance == 1
    assert relight.distance(HAMMING, css=np.array(HAMMING, dtype=bool), costs=[2] * 7).distance == 6


def test_published_quantum_codes() -> None:
    five = relight.distance(["XZZXI", "IXZZX", "-XIXZZ", "+ZX_XZ"])
    assert five.distance == 3 and five.word == [int(letter != "I") for letter in five.pauli]
    assert relight.distance(["XXXXXXXX", "ZZZZZZZZ", "IXIXYZYZ", "IXZYIXZY", "IYXZXZIY"]).distance == 3  # Gottesman's [[8,3,3]]

    # Bacon and Shor's code on a grid of 3 by 5 has the dressed distances 3 and 5.
    down, across = np.eye(10, 15) + np.eye(10, 15, 5), np.kron(np.eye(3), np.eye(4, 5) + np.eye(4, 5, 1))
    sides = [relight.distance(down, across, gauge=True, side=side) for side in ("x", "z", None)]
    assert [(got.distance, got.side) for got in sides] == [(5, "x"), (3, "z"), (3, "z")]


def test_a_claim_ends_the_search() -> None:
    met, refuted = relight.distance(HARD, max_weight=80), relight.distance(HARD, max_weight=3)
    assert met.within and not met.exact and met.distance <= 80
    assert refuted.within is False and not refuted.exact and refuted.lower_bound > 3
    assert relight.distance(HARD, max_weight=30, timeout=0.1).within is None


def test_a_sparse_matrix_is_never_written_out() -> None:
    chain = scipy.sparse.eye(99_999, 100_000) + scipy.sparse.eye(99_999, 100_000, k=1)
    assert relight.distance(chain).distance == 100_000
    assert relight.Decoder(chain).decode([0, 1] + [0] * 99_997).errors == [0, 1]


def test_boards():
    assert relight.solve_board(["0011", "1101", "0110", "0001"]).presses == [(2, 4), (2, 3), (4, 4), (1, 1)]
    assert relight.solve_board(np.ones((5, 5)), "classic").steps == 15
    assert relight.solve_board([[1, 0], [0, 0]], "classic", states=3).status == "unsolvable"
    assert relight.solve_board(["010", "111", "010"], "classic", locked=[(2, 2)]).status == "unsolvable"


def test_a_prime_field_is_read_with_as_many_states() -> None:
    assert relight.solve(GF3([[1, 2]]), GF3([2]), states=3).x == [0, 1]
    assert relight.distance(galois.GF2(HAMMING)).distance == 3


def test_a_table_gives_its_values_and_not_its_labels() -> None:
    pandas = pytest.importorskip("pandas")
    board = pandas.DataFrame([[0, 1, 0], [1, 1, 1], [0, 1, 0]], columns=["100", "010", "001"])
    got = relight.solve_board(board, "classic", costs=board + 4)
    assert (got.presses, got.steps, got.cost, got.lower_bound) == ([(2, 2)], 1, 5, 5)
    assert relight.distance(pandas.DataFrame(HAMMING), costs=pandas.Series([2] * 7)).distance == 6


def test_a_stopped_search_returns_its_bounds():
    got = relight.distance(HARD, timeout=0.3, threads=1)
    assert not got.exact and 0 < got.lower_bound < got.distance == sum(got.word)
    assert not (HARD @ got.word % 2).any()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: relight.solve([[1, 0], [1]], [0, 1]), "row 1 of H has 1 entries"),
        (lambda: relight.solve([[0.5]], [1]), "whole numbers"),
        (lambda: relight.solve(HAMMING, [1, 0]), "has 2 digits"),
        (lambda: relight.solve(HAMMING, []), "s is empty"),
        (lambda: relight.solve(HAMMING, [1, 0, 0], costs=[1]), "costs"),
        (lambda: relight.solve(HAMMING, [1, 0, 0], states=0), "states"),
        (lambda: relight.solve([[1, 1]], [1], costs={0: 5, 1: 2}), "costs must list its values in order"),
        (lambda: relight.solve([[1], [1]], {0, 1}), "s must list its values in order"),
        (lambda: relight.distance([{0: 1, 1: 1}]), "H must list its values in order"),
        (lambda: relight.solve_board(["11"], "classic", costs={(1, 1): 5, (2, 1): 2}), "costs must list"),
        (lambda: relight.solve_board(["11"], "classic", goal=object()), "a rule must be"),
        (lambda: relight.distance(GF3([[1, 2]])), r"H is over the field GF\(3\)"),
        (lambda: relight.distance([[1, 1]], css=list(GF3([[1, 2]]))), r"css is over the field GF\(3\)"),
        (lambda: relight.solve([[1, 1]], GF3([2])), r"s is over the field GF\(3\)"),
        (lambda: relight.solve(GF4([[1, 2]]), [1], states=4), r"H is over the field GF\(2\^2\)"),
        (lambda: relight.solve(galois.GF2([[1, 1]]), [1], states=3), r"H is over the field GF\(2\)"),
        (lambda: relight.solve_board(GF4([[1, 2]]), "classic", states=4), r"rows is over the field GF\(2\^2\)"),
        (lambda: relight.distance(np.ones(3)), "must be a matrix"),
        (lambda: relight.distance(None), "must be a matrix"),
        (lambda: relight.distance([]), "no columns"),
        (lambda: relight.distance(HAMMING, css=[[1] + [0] * 6]), "do not commute"),
        (lambda: relight.distance(np.array([[0.5, 1]])), "whole numbers"),
        (lambda: relight.distance("XXXX"), "must be a matrix"),
        (lambda: relight.distance(["XXXX", "ZAZZ"]), "row 1 of H is text, but no Pauli string"),
        (lambda: relight.distance(["1010"]), "row 0 of H is text"),
        (lambda: relight.distance(["XXXX", "ZZZ"]), "3 qubits"),
        (lambda: relight.distance(["XX", "ZI"]), "do not commute"),
        (lambda: relight.distance(HAMMING, HAMMING, side="y"), "side"),
        (lambda: relight.distance(HAMMING, engine="fast"), "unknown engine"),
        (lambda: relight.distance(HAMMING, max_weight=2.5), "whole number"),
        (lambda: relight.distance(HAMMING, timeout=0), "timeout"),
        (lambda: relight.solve_board(["01", "1"]), "line 2"),
        (lambda: relight.solve_board([[2], [1], [0]], "classic"), "not a bulb of two states"),
        (lambda: relight.solve_board(["01", "10"], board="11/11"), "board is no rule"),
        (lambda: relight.solve_board([[0, 11]]), "from 0 to 9"),
        (lambda: relight.solve_board(["01", "10"], warp=True), "warp"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(relight.InputError, match=cause):
        call()


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ctrl_c_ends_the_command():
    script = "import numpy, relight; relight.distance(numpy.random.default_rng(1).integers(2, size=(200, 400)))"
    restore = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler); "  # a job in the background ignores it
    with subprocess.Popen([sys.executable, "-c", restore + script], stderr=subprocess.PIPE, text=True) as python:
        children = Path(f"/proc/{python.pid}/task/{python.pid}/children")
        while not (command := children.read_text().strip()) or len(list(Path(f"/proc/{command}/task").iterdir())) < 3:
            assert python.poll() is None
            time.sleep(0.05)
        python.send_signal(signal.SIGINT)
        assert "KeyboardInterrupt" in python.communicate()[1]
    for _ in range(100):
        status = Path(f"/proc/{command}/status")
        if not status.exists() or "zombie" in status.read_text():
            return
        time.sleep(0.05)
    pytest.fail("the command goes on")


@pytest.mark.parametrize("recipe", RECIPES, ids=range(len(RECIPES)))
def test_the_recipes_print_what_they_say(recipe, tmp_path):
    """Each is run as a script, since sinter's workers read that again."""
    (tmp_path / "recipe.py").write_text(recipe, "utf-8")
    printed = subprocess.check_output([sys.executable, "recipe.py"], cwd=tmp_path, text=True, timeout=120)
    assert printed.splitlines() == re.findall(r"print\(.*\)  # (.*)", recipe) != []
