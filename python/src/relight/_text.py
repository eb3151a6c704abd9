"""Matrices, vectors, Pauli strings and error models as the command reads them."""

from collections.abc import Iterable, Mapping, Sequence
from collections.abc import Set as AbstractSet
from typing import Any

# NumPy and SciPy need not be installed, so their types cannot be named.
Matrix = Any


class InputError(ValueError):
    """The arguments state no puzzle, or one that is past a limit."""


def plain(name: str, value: Any, states: Any) -> Any:
    """Returns an array, a table or any other sequence as nested lists of its values, and a single value as it is."""
    if isinstance(value, (int, float, str)):
        return value
    field: Any = type(value)
    if hasattr(field, "irreducible_poly") and (field.degree != 1 or field.order != states):  # an array of the package galois
        raise InputError(
            f"{name} is over the field {field.name}, but is read modulo {states}; "
            "a field is read only if its order is a prime, and states is that prime"
        )
    for convert in ("toarray", "to_numpy"):  # of SciPy, and of pandas, whose tables would yield the labels of their columns
        if hasattr(value, convert):
            return plain(name, getattr(value, convert)(), states)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, (Mapping, AbstractSet)):
        raise InputError(f"{name} must list its values in order, which a {field.__name__} does not; give a list")
    return [plain(name, item, states) for item in value] if isinstance(value, Iterable) else value


def numbers(name: str, values: Any, states: Any) -> list[int]:
    """Returns a vector's entries, which must be whole."""
    entries = plain(name, values, states)
    try:
        if not isinstance(entries, str) and all(entry == int(entry) for entry in entries):
            return [int(entry) for entry in entries]
    except (TypeError, ValueError, OverflowError):
        pass
    raise InputError(f"{name} must be a list of whole numbers, not {values!r:.60}")


def market(name: str, matrix: Matrix, states: int) -> tuple[str, int, int]:
    """Returns a matrix in Matrix Market's format, modulo the states, and the numbers of its rows and columns."""
    if len(getattr(matrix, "shape", (0, 0))) != 2 or not hasattr(matrix, "__iter__") or isinstance(matrix, str):
        raise InputError(f"{name} must be a matrix, not {matrix!r:.60}")
    if hasattr(matrix, "tocsr"):
        sparse = matrix.tocsr(copy=True)
        sparse.sum_duplicates()
        sparse = sparse.tocoo()
        height, width = sparse.shape
        entries = list(zip(sparse.row.tolist(), sparse.col.tolist(), numbers(name, sparse.data, states), strict=True))
    elif hasattr(matrix, "nonzero") and getattr(matrix.dtype, "kind", "O") in "biuf":  # NumPy's, which are mostly 0 too
        (height, width), (ys, xs) = matrix.shape, matrix.nonzero()
        array = matrix.A if hasattr(matrix, "A") else matrix  # a numpy.matrix would keep both its dimensions
        entries = list(zip(ys.tolist(), xs.tolist(), numbers(name, array[ys, xs], states), strict=True))
    else:
        rows = [numbers(f"row {i} of {name}", row, states) for i, row in enumerate(plain(name, matrix, states))]
        height, width = getattr(matrix, "shape", (len(rows), len(rows[0]) if rows else 0))
        for i, row in enumerate(rows):
            if len(row) != width:
                raise InputError(f"row {i} of {name} has {len(row)} entries, and row 0 has {width}")
        entries = [(i, j, entry) for i, row in enumerate(rows) for j, entry in enumerate(row) if entry]
    if width == 0:
        raise InputError(f"{name} has no columns")

    lines = [f"{i + 1} {j + 1} {entry % states}" for i, j, entry in entries if entry % states]
    head = ["%%MatrixMarket matrix coordinate integer general", f"{max(height, 1)} {width} {len(lines)}"]
    return "\n".join(head + lines), height, width


def pauli_strings(rows: Any) -> str | None:
    """Returns a line for each of some strings or Stim's Pauli strings, and None for anything else."""
    if isinstance(rows, str) or not isinstance(rows, Sequence) or not rows:
        return None
    if not all(isinstance(row, str) or hasattr(row, "pauli_indices") for row in rows):
        return None
    lines = list(map(str, rows))
    for i, line in enumerate(lines):
        if not line or line.strip("+-iIXYZ_ \r\n"):  # the command would take other characters for the bits of (X|Z)
            raise InputError(f"row {i} of H is text, but no Pauli string such as XZ_Y: {line!r:.60}")
    return "\n".join(lines)


def error_model(source: Any) -> Any:
    """Returns Stim's detector error model as it is, that of a circuit, and None for anything else."""
    if hasattr(source, "detector_error_model"):
        try:
            source = source.detector_error_model(approximate_disjoint_errors=True)
        except ValueError as refusal:
            raise InputError(f"Stim cannot make the error model of this circuit: {refusal}") from None
    if not hasattr(source, "num_errors"):
        return None
    if source.num_errors == 0:  # its text may be empty, which the command cannot know for a model
        raise InputError("the model has no errors; a circuit needs noise to have any")
    return source
