"""Proven least-weight solutions of linear systems, distances of codes, exact decoding, and toggle puzzles.

Each call hands its question, as text, to the command that this package carries. A matrix is a list of rows, a NumPy array or a
SciPy sparse one. `timeout` is in seconds, and a search that it stops returns its bounds. `threads` is the most cores to use.
"""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NoReturn

from relight._command import command_line, failure, file_flags
from relight._decoder import Decoder, Decoding, Decodings
from relight._text import InputError, Matrix, error_model, market, numbers, pauli_strings, plain

__all__ = [
    "BoardSolution",
    "Decoder",
    "Decoding",
    "Decodings",
    "Distance",
    "InputError",
    "Solution",
    "distance",
    "sinter_decoders",
    "solve",
    "solve_board",
]


@dataclass(frozen=True)
class Solution:
    """`status` is optimal, feasible, unsolvable or unknown. With the last two there is no `x`."""

    status: str
    x: list[int] | None
    cost: int | None
    lower_bound: int | None


@dataclass(frozen=True)
class Distance:
    """`distance` is the weight of `word`, and None if none was found. If `exact`, no word is lighter.

    `side` is the word's type in a CSS code, and `pauli` its letters in a stabilizer code. `within` says whether some word
    weighs `max_weight` or less, and is None if that was not asked or not settled.
    """

    distance: int | None
    exact: bool
    lower_bound: int | None
    word: list[int] | None
    side: str | None = None
    pauli: str | None = None
    within: bool | None = None


@dataclass(frozen=True)
class BoardSolution:
    """A press is (column, row) from (1, 1) at the bottom left, or its number from 1 in a game without a grid.

    `cost` is the total that was minimised, and `lower_bound` is a bound on it. Without costs, it is the steps.
    """

    status: str
    steps: int | None
    presses: list[tuple[int, int] | int] | None
    lower_bound: int | None
    cost: int | None


def solve(
    H: Matrix,
    s: Sequence[int],
    costs: Sequence[int] | None = None,
    states: int = 2,
    *,
    timeout: float | None = None,
    threads: int | None = None,
) -> Solution:
    """Returns the cheapest x with Hx = s, modulo the number of states."""
    if states not in range(2, 11):
        raise InputError(f"states must be from 2 to 10, not {states!r}")
    board, _, columns = market("H", H, states)
    goal = " ".join(str(n % states) for n in numbers("s", s, states))
    if not goal:
        raise InputError("s is empty, and needs an entry for each row of H")
    puzzle = {"game": "matrix", "board": board, "states": int(states), "goal": goal, "costs": _costs(costs, states)}
    result = _ask(["solve"], puzzle, timeout, threads)
    return Solution(result["status"], _counts(result.get("presses"), columns), _cost(result), result.get("lower_bound"))


def distance(
    H: Matrix,
    css: Matrix | None = None,
    logicals: Matrix | None = None,
    *,
    side: str | None = None,
    stabilizer: bool = False,
    gauge: bool = False,
    max_weight: int | None = None,
    engine: str | None = None,
    costs: Sequence[int] | None = None,
    timeout: float | None = None,
    threads: int | None = None,
) -> Distance:
    """Returns the least weight of an x ≠ 0 with Hx = 0.

    With `css`, that is the distance of the quantum code whose X and Z checks are H and css. With `logicals`, which is a
    matrix L, only an x with Lx ≠ 0 counts. H may also be a list of Pauli strings, or a circuit or an error model of Stim.

    `side` is "x" or "z", for the logical operators of that type alone. With `stabilizer` the rows of H are (X|Z), and with
    `gauge` they generate the gauge group of a subsystem code. `max_weight` ends the search once `within` is settled.
    """
    if (model := error_model(H)) is not None:
        board = str(model)
    elif (strings := pauli_strings(H)) is not None:
        board, stabilizer = strings, True
    else:
        board = market("H", H, 2)[0]
    puzzle = {"game": "matrix", "board": board, "costs": _costs(costs, 2)}
    flags = {"side": side, "stabilizer": bool(stabilizer), "gauge": bool(gauge), "max-cost": max_weight, "engine": engine}
    words = ["analyze", "--distance", *(f"--{name}={value}" for name, value in flags.items() if value is not None)]
    texts = {name: market(name, matrix, 2)[0] for name, matrix in (("css", css), ("logicals", logicals)) if matrix is not None}
    with tempfile.TemporaryDirectory() as folder:
        result = _ask(words + file_flags(folder, texts), puzzle, timeout, threads)
    if not result:
        return Distance(None, False, 0, None)
    word = _counts(result.get("distance_pattern"), result["length"])
    bound = result.get("distance_lower_bound", 0 if word else None)
    within = result.get("within_max_cost", result.get("within_max_steps"))
    return Distance(
        result["distance"], result["distance_exact"], bound, word, result.get("side"), result.get("distance_pauli"), within
    )


def sinter_decoders(*, timeout: float | None = None) -> dict[str, Any]:
    """Returns the `custom_decoders` for sinter, in which this decoder is called relight. `timeout` counts for each shot."""
    from relight._sinter import SinterDecoder  # only this call needs sinter

    return {"relight": SinterDecoder(timeout)}


def solve_board(
    rows: Sequence[str] | Matrix,
    game: str = "ponder",
    *,
    timeout: float | None = None,
    threads: int | None = None,
    **rules: Any,
) -> BoardSolution:
    """Returns a shortest sequence of presses. The rules are named as the command's flags are: wrap=True, states=3."""
    if "board" in rules:
        raise InputError("board is no rule; give it as rows")
    states = rules.get("states") or 2
    rules = {name: plain(name, value, states) for name, value in rules.items()}
    result = _ask(["solve"], _board(rows, states) | rules | {"game": game}, timeout, threads)
    presses = result.get("presses")
    if presses is not None:
        presses = [tuple(press) if isinstance(press, list) else press for press in presses]
    return BoardSolution(result["status"], result.get("steps"), presses, result.get("lower_bound"), _cost(result))


def _costs(costs: Any, states: int) -> list[int] | None:
    return None if costs is None else numbers("costs", costs, states)


def _cost(result: dict[str, Any]) -> int | None:
    cost: int | None = result.get("cost", result.get("steps"))
    return cost


def _board(rows: Any, states: int) -> dict[str, Any]:
    rows = plain("rows", rows, states)
    if isinstance(rows, str):
        return {"board": rows}
    if not isinstance(rows, list):
        raise InputError(f"rows must be a list of strings, or a matrix, not {rows!r}")
    lines = [row if isinstance(row, str) else _digits(numbers("a row", row, states)) for row in rows]
    is_matrix = not any(isinstance(row, str) for row in rows)  # whose first row is never a line of sizes
    return {"board": "\n".join(lines), "header": "no" if is_matrix else None}


def _digits(cells: list[int]) -> str:
    if any(cell not in range(10) for cell in cells):
        raise InputError(f"a bulb is a number from 0 to 9, but a row is {cells}")
    return "".join(map(str, cells))


def _counts(presses: list[int] | None, columns: int) -> list[int] | None:
    if presses is None:
        return None
    counts = [0] * columns
    for press in presses:
        counts[press - 1] += 1
    return counts


def _refuse(value: Any) -> NoReturn:
    raise InputError(f"a rule must be text, numbers or lists of them, not {value!r:.60}")


def _ask(words: list[str], puzzle: dict[str, Any], timeout: float | None, threads: int | None) -> dict[str, Any]:
    """Returns nothing if the command was stopped before it had an answer. On Ctrl-C, subprocess.run ends it."""
    text = json.dumps(puzzle, default=_refuse)
    done = subprocess.run(command_line(words, timeout, threads), input=text, capture_output=True, encoding="utf-8", check=False)
    if done.returncode not in (0, 1, 3):
        raise failure(done.returncode, done.stderr)
    result: dict[str, Any] = json.loads(done.stdout or "{}")
    return result
