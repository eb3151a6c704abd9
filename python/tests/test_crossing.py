"""Draws small inputs with every argument of every call, and compares the results with a search of all positions.

The seeds are fixed. For a longer run, set RELIGHT_DRAWS to the number of draws for each call.
"""

import heapq
import inspect
import itertools
import math
import os
import random
import re
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
import pytest
import scipy.sparse
import stim

import relight

SEEDS = range(int(os.environ.get("RELIGHT_DRAWS", "150")))

Vector = tuple[int, ...]
Rows = list[list[int]]


def draw_rows(rng: random.Random, height: int, width: int, least: int, most: int) -> Rows:
    return [[rng.randint(least, most) for _ in range(width)] for _ in range(height)]


def draw_costs(rng: random.Random, count: int) -> list[int] | None:
    return rng.choice([None, [rng.choice([0, 1, 2, 7, 10**6]) for _ in range(count)]])


def draw_limits(rng: random.Random) -> dict[str, Any]:
    return {"timeout": rng.choice([None, 600, 600.5]), "threads": rng.choice([None, 1, 2])}


def as_matrix(rng: random.Random, rows: Rows | None) -> Any:
    forms = [np.ndarray.tolist, np.array, np.float64, scipy.sparse.csr_array, scipy.sparse.coo_matrix, scipy.sparse.dok_array]
    return None if rows is None else rng.choice(forms)(np.array(rows))


def as_vector(rng: random.Random, values: list[int] | None) -> Any:
    return None if values is None else rng.choice([list, tuple, np.array, np.float64, iter])(values)


def dot(a: Iterable[int], b: Iterable[int]) -> int:
    return sum(x * y for x, y in zip(a, b, strict=True))


def times(rows: Rows, x: Vector, states: int = 2) -> list[int]:
    return [dot(row, x) % states for row in rows]


def call(function: Callable[..., Any], arguments: dict[str, Any], refusal: str | None, **rules: Any) -> Any:
    """Returns the result, or None after the refusal that was expected. The arguments must be all that the function has."""
    named = {name for name, p in inspect.signature(function).parameters.items() if p.kind != p.VAR_KEYWORD}
    assert named == set(arguments), "draw every parameter here, and teach the search below what it means"
    if refusal is None:
        return function(**arguments, **rules)
    with pytest.raises(relight.InputError, match=refusal):
        function(**arguments, **rules)
    return None


@pytest.mark.parametrize("seed", SEEDS)
def test_solve(seed: int) -> None:
    rng = random.Random(seed)
    states, height = rng.choice([2, 2, 3, 4, 6, 10]), rng.randint(1, 4)
    width = rng.randint(1, 6 if states < 4 else 3)
    H, (s,), costs = draw_rows(rng, height, width, -3, 11), draw_rows(rng, 1, height, -3, 11), draw_costs(rng, width)
    arguments = {"H": as_matrix(rng, H), "s": as_vector(rng, s), "costs": as_vector(rng, costs), "states": states}
    got = call(relight.solve, arguments | draw_limits(rng), None)

    solutions = {
        x: dot(costs or [1] * width, x)
        for x in itertools.product(range(states), repeat=width)
        if times(H, x, states) == [n % states for n in s]
    }
    if not solutions:
        assert (got.status, got.x, got.cost) == ("unsolvable", None, None)
        return
    assert got.status == "optimal"
    assert got.cost == got.lower_bound == solutions[tuple(got.x)] == min(solutions.values())


def kernel(rows: Rows) -> set[Vector]:
    return {x for x in itertools.product((0, 1), repeat=len(rows[0])) if not any(times(rows, x))}


def span(rows: Rows) -> set[Vector]:
    columns = [list(column) for column in zip(*rows, strict=True)]
    return {tuple(times(columns, chosen)) for chosen in itertools.product((0, 1), repeat=len(rows))}


@pytest.mark.parametrize("seed", SEEDS)
def test_distance(seed: int) -> None:
    rng = random.Random(seed)
    width = rng.randint(1, 7)
    H, costs = draw_rows(rng, rng.randint(1, 3), width, -1, 2), draw_costs(rng, width)
    commuting = [list(x) for x in rng.choices(sorted(kernel(H)), k=rng.randint(1, 2))]
    css = rng.choice([None, None, None, None, commuting, commuting, draw_rows(rng, 1, width, 0, 1)])
    logicals = draw_rows(rng, rng.randint(1, 2), width, 0, 1) if rng.random() < (0.1 if css else 0.5) else None

    is_css = bool(css and not logicals)
    side, gauge = rng.choice([None, "x", "z"]) if is_css else None, is_css and rng.random() < 0.4

    sides, refusal = {None: {x for x in kernel(H) if any(x)}}, None
    if css and logicals:
        refusal = "only one of --css and --logicals"
    elif css and not gauge and not span(css) <= kernel(H):
        refusal = "do not commute"
    elif css:
        # A word commutes with those checks of the other type that commute with all the rest.
        def of_type(own: Rows, other: Rows) -> set[Vector]:
            return kernel([list(x) for x in span(other) & kernel(own)]) - span(own)

        sides = {"x": of_type(H, css), "z": of_type(css, H)}
        refusal = None if sides["x"] else "no logical qubit"
    elif logicals:
        sides[None] -= kernel(logicals)
    matrices = {"H": as_matrix(rng, H), "css": as_matrix(rng, css), "logicals": as_matrix(rng, logicals)}
    words = sides.get(side, set()) if side else set().union(*sides.values())
    weights = {x: dot(costs or [1] * width, x) for x in words}
    got = check_distance(rng, matrices | {"side": side, "gauge": gauge}, costs, weights.values(), refusal)
    if got and got.word:
        assert got.distance == weights[tuple(got.word)] and tuple(got.word) in sides[got.side] and got.pauli is None
        assert side in (None, got.side)


def check_distance(
    rng: random.Random, code: dict[str, Any], costs: list[int] | None, weights: Iterable[int], refusal: str | None
) -> Any:
    """Draws the arguments that every kind of code takes, and compares the result with the weights of all words."""
    limit, least = rng.choice([None, None, 0, 1, 2, 3, 9]), min(weights, default=None)
    search = {"max_weight": limit, "engine": rng.choice([None, None, "auto", "clusters", "infosets"])} | draw_limits(rng)
    unused = {"css": None, "logicals": None, "side": None, "stabilizer": False, "gauge": False}
    got = call(relight.distance, unused | code | search | {"costs": as_vector(rng, costs)}, refusal)
    if not refusal and least is None:
        assert got == relight.Distance(None, True, None, None, within=None if limit is None else False)
    elif not refusal and limit is None:
        assert got.exact and got.distance == got.lower_bound == least and got.word and got.within is None
    elif not refusal:
        assert got.within == (least <= limit) and got.lower_bound <= least and got.exact == (got.distance == got.lower_bound)
        assert got.distance <= limit and got.word if got.within else got.lower_bound > limit
    return got


@pytest.mark.parametrize("seed", SEEDS)
def test_distance_of_a_stabilizer_code(seed: int) -> None:
    rng = random.Random(seed)
    n, gauge = rng.randint(1, 4), rng.random() < 0.4

    def commuting(rows: Iterable[Iterable[int]]) -> set[Vector]:
        return kernel([[0] * 2 * n] + [row[n:] + row[:n] for row in map(list, rows)])

    def letters(x: Vector) -> str:
        return "".join("IXZY"[x[i] + 2 * x[n + i]] for i in range(n))

    H: Rows = []
    for _ in range(rng.randint(1, 3)):
        H.append(list(rng.choice(sorted(commuting([] if gauge or rng.random() < 0.1 else H)))))
    costs, group = draw_costs(rng, n), span(H)
    words = map(letters, commuting(group & commuting(H)) - group)
    weights = {word: dot(costs or [1] * n, [letter != "I" for letter in word]) for word in words}
    refusal = "do not commute" if not gauge and not group <= commuting(H) else None if weights else "no logical qubit"

    form = rng.choice([None, str, stim.PauliString])
    rows = [form(rng.choice(["", "-"]) + letters(tuple(row))) for row in H] if form else as_matrix(rng, H)
    code = {"H": rows, "stabilizer": not form or rng.random() < 0.5, "gauge": gauge}
    got = check_distance(rng, code, costs, weights.values(), refusal)
    if got and got.word:
        assert got.distance == weights[got.pauli] and got.word == [int(letter != "I") for letter in got.pauli]


@pytest.mark.parametrize("seed", SEEDS)
def test_decoder(seed: int) -> None:
    rng = random.Random(seed)
    height, width = rng.choice([1, 2, 3, 4, 8, 9]), rng.randint(1, 6)
    H, logicals = draw_rows(rng, height, width, -1, 2), rng.choice([None, draw_rows(rng, rng.choice([1, 9]), width, 0, 1)])
    weights = rng.choice([None, [rng.choice([0, 1, 2.5, 0.0007, -1.25, 900, math.inf]) for _ in range(width)]])
    best: dict[Vector, float] = {}
    for x in itertools.product((0, 1), repeat=width):
        shot, weight = tuple(times(H, x)), sum(itertools.compress(weights or [1] * width, x))
        if weight < best.get(shot, math.inf):
            best[shot] = weight
    shots = [list(shot) for shot in best] + draw_rows(rng, 3, height, 0, 1)

    arguments = {"H": as_matrix(rng, H), "weights": as_vector(rng, weights), "logicals": as_matrix(rng, logicals)}
    with call(relight.Decoder, arguments | draw_limits(rng), None) as decoder:
        batch = decoder.decode_batch(as_matrix(rng, shots))
        for i, shot in enumerate(shots):
            got = decoder.decode(as_vector(rng, shot))
            if tuple(shot) not in best:
                assert got == relight.Decoding("unsolvable", None, None, None, None)
                assert not batch.proven[i] and math.isnan(batch.weights[i]) and not batch.observables[i].any()
                continue
            x = tuple(int(e in got.errors) for e in range(width))
            assert got.status == "optimal" and batch.proven[i] and times(H, x) == shot
            assert got.weight == got.lower_bound == batch.weights[i] == pytest.approx(best[tuple(shot)])
            assert got.weight == pytest.approx(sum(itertools.compress(weights or [1] * width, x)))
            assert got.observables == batch.observables[i].tolist() == times(logicals or [], x)


# Each game has its pattern, if any, and its own choices of the presses and the goal.
GAMES = {
    "ponder": (None, "off", "on"),
    "cross": (None, "any", "on"),
    "lines": (None, "any", "off"),
    "classic": ("010/111/010", "any", "off"),
    "lamps": ("010/101/010", "any", "on"),
}


class Board:
    """A puzzle on a grid, by the rules as docs/games.md words them. Cells are in reading order, and None is a hole."""

    def __init__(self, rng: random.Random) -> None:
        self.game = rng.choice([*GAMES, "classic", "classic"])
        self.width, self.height = rng.choice([(2, 2), (3, 2), (2, 3), (1, 3)])
        self.size = self.width * self.height
        self.names: list[Any] = [(i % self.width + 1, self.height - i // self.width) for i in range(self.size)]
        if self.game == "lines":
            self.names = list(range(1, self.height + self.width + 1))
        choices = {
            "states": 3,
            "press": rng.choice(["any", "any", "on", "off"]),
            "goal": rng.choice(["on", "off", "same", self.rows(rng.choices("01?", k=self.size))]),
            "costs": [rng.choice([0, 1, 2, 7, 10**6]) for _ in self.names],
            "locked": [rng.choice(self.names)],
            "wrap": True,
            "inside": True,
            "pattern": rng.choice(["11", "11/11", "1/1/1"]),
        }
        self.rules = {name: value for name, value in choices.items() if rng.random() < self.chance(name)}
        self.states = self.rules.get("states", 2)
        self.start: list[int | None] = [rng.randrange(self.states) for _ in range(self.size)]
        if rng.random() < 0.3:
            self.start[rng.randrange(self.size)] = None
        pattern, press, goal = GAMES[self.game]
        self.pattern, self.press = self.rules.get("pattern", pattern), self.rules.get("press", press)
        self.goal = self.rules.get("goal", goal)

    def chance(self, rule: str) -> float:
        """A rule that is likely to be refused is drawn less often."""
        if rule in ("wrap", "inside", "pattern"):
            return 0.25 if self.game == "classic" or self.game == "lamps" and rule != "pattern" else 0.02
        return 0.1 if rule == "press" and self.game != "ponder" else 0.4

    def rows(self, cells: Iterable[Any]) -> str:
        text = "".join("_" if cell is None else str(cell) for cell in cells)
        return "/".join(re.findall("." * self.width, text))

    def doubtful(self) -> list[str]:
        """Returns the options that a refusal may name. If there are none, the puzzle must be solved."""
        rules = [rule for rule in ("wrap", "inside", "pattern") if rule in self.rules]
        if self.game == "classic" or self.game == "lamps" and "pattern" not in rules:
            rules = rules if "wrap" in rules and "inside" in rules else []
        return rules + ["press"] * (self.press != "any" and (self.game != "ponder" or len(self.rules) > 0))

    def reach(self, press: int) -> set[int] | None:
        """Returns the cells that a press toggles, or None if it may never be made."""
        cells = range(self.size)
        y, x = divmod(press, self.width)
        if self.names[press] in self.rules.get("locked", []) or self.game != "lines" and self.start[press] is None:
            return None
        if self.game == "lines":
            return {i for i in cells if press in (i // self.width, self.height + i % self.width)}
        if self.pattern is None:
            return {i for i in cells if i // self.width == y or i % self.width == x}
        rows = self.pattern.split("/")
        top, left = y - (len(rows) - 1) // 2, x - (len(rows[0]) - 1) // 2
        places = {(top + r, left + c) for r, row in enumerate(rows) for c, digit in enumerate(row) if digit == "1"}
        if "wrap" in self.rules:
            places = {(r % self.height, c % self.width) for r, c in places}
        bulbs = {i for i in cells if divmod(i, self.width) in places and self.start[i] is not None}
        return None if "inside" in self.rules and len(bulbs) < len(places) else bulbs

    def play(self, position: Any, press: int) -> Any:
        """Returns the next position, or None if the press is illegal."""
        reach = self.reach(press)
        if reach is None or self.press != "any" and position[press] != (self.press == "on"):
            return None
        return tuple(cell if cell is None else (cell + (i in reach)) % self.states for i, cell in enumerate(position))

    def is_solved(self, position: Any) -> bool:
        if self.goal == "same":
            return len(set(position) - {None}) == 1
        goal = {"on": str(self.states - 1) * self.size, "off": "0" * self.size}.get(self.goal, self.goal.replace("/", ""))
        return all(cell is None or wanted in ("?", str(cell)) for cell, wanted in zip(position, goal, strict=True))

    def cost(self, press: int) -> int:
        return self.rules["costs"][press] if "costs" in self.rules else 1

    def least_cost(self) -> int | None:
        queue, seen = [(0, tuple(self.start))], set()
        while queue:
            cost, position = heapq.heappop(queue)
            if self.is_solved(position):
                return cost
            if position not in seen:
                seen.add(position)
                for press in range(len(self.names)):
                    if after := self.play(position, press):
                        heapq.heappush(queue, (cost + self.cost(press), after))
        return None


@pytest.mark.parametrize("seed", SEEDS)
def test_solve_board(seed: int) -> None:
    rng = random.Random(seed)
    board = Board(rng)
    rows = rng.choice([str, lambda text: text.split("/")])(board.rows(board.start))
    doubtful = board.doubtful()
    if None not in board.start:
        rows = rng.choice([rows, as_matrix(rng, np.reshape(board.start, (board.height, board.width)).tolist())])
    if isinstance(rows, list) and rows[0] == "2":  # as a line of text, that may count the two rows below it
        doubtful.append("header")
    rules = board.rules | {"costs": as_vector(rng, board.rules.get("costs"))}
    try:
        got = call(relight.solve_board, {"rows": rows, "game": board.game} | draw_limits(rng), None, **rules)
    except relight.InputError as refusal:
        assert any(f"--{rule}" in str(refusal) for rule in doubtful)
        return

    least = board.least_cost()
    if least is None:
        assert (got.status, got.presses, got.steps, got.cost) == ("unsolvable", None, None, None)
        return
    position, presses = tuple(board.start), [board.names.index(name) for name in got.presses]
    for press in presses:
        position = board.play(position, press)
        assert position is not None
    assert (got.status, got.steps) == ("optimal", len(presses)) and board.is_solved(position)
    assert got.cost == got.lower_bound == sum(map(board.cost, presses)) == least
