"""Mistakes that show in the result alone, whatever the exercise."""

import numpy as np

from nnkit.arrays import Array
from nnkit.checks.data import Plain, close, numeric
from nnkit.checks.diagnose.clues import same_form
from nnkit.checks.exercise import Fault, Part

FACTORS = {-1.0: "Every sign is reversed", 2.0: "Twice too large", 0.5: "Half the right size"}
LOOK = "Look at entry "


def malformed(got: Plain, expected: Plain, part: Part) -> Fault | None:
    """A result of the wrong kind or shape, whose numbers cannot even be compared."""
    if got is None and expected is not None and part.kind == "function":
        return Fault(
            "Nothing returned",
            "Your function gave back None. Does every path through it end in `return`, "
            "with a value?",
        )
    mine, right = numeric(got), numeric(expected)
    if fault := _miscounted(got, expected):
        return fault
    if mine is not None and right is not None:
        return None if mine.shape == right.shape else _wrong_shape(mine.shape, right.shape)
    if isinstance(expected, list) and isinstance(got, list) and len(got) == len(expected):
        for place, (a, b) in enumerate(zip(got, expected, strict=True)):
            if a is not None and (fault := malformed(a, b, part)):
                inner = fault.hint.removeprefix(LOOK)
                return Fault(fault.name, f"{LOOK}[{place}]{'. ' * (inner == fault.hint)}{inner}")
        return None
    if _kind(got) != _kind(expected):
        return Fault("Wrong kind of result", f"Yours is {_kind(got)}, not {_kind(expected)}.")
    return None


def pattern(got: list[Plain], expected: list[Plain]) -> Fault | None:
    """A relation between wrong and right that holds on every case."""
    pairs = list(zip(got, expected, strict=True))
    histories = [(a, b) for a, b in pairs if _steps(b)]
    if all(_aliased(a, b) for a, b in histories) and not all(close(a, b) for a, b in histories):
        return Fault(
            "Every entry is the same array",
            "All the entries that you collected equal the last one. `+=` and `-=` change an array "
            "in place, so the list holds one array many times. Make a new one at each step.",
        )
    mine, right = _flat(got), _flat(expected)
    if mine is None or right is None or mine.shape != right.shape:
        return None
    if not np.isfinite(mine).all() and np.isfinite(right).all():
        return Fault(
            "Not a finite number",
            "Your result holds nan or inf. Look for a division by zero, an overflow in exp, "
            "the root or logarithm of a negative number, or a sequence that runs away.",
        )
    if len(right) < 3:  # with so little to go on, a relation may be chance
        return None
    return _rescaled(mine, right) or _shifted(mine, right) or _misplaced(pairs)


def _rescaled(mine: Array, right: Array) -> Fault | None:
    ratios = mine[right != 0] / right[right != 0]
    if len(ratios) < 3 or not ratios[0] or not np.allclose(mine, ratios[0] * right, 1e-6, 1e-9):
        return None
    factor = float(f"{ratios[0]:.6g}")
    name = FACTORS.get(factor, "Off by a constant factor")
    return Fault(name, f"Every number is {factor:g} times the expected one.")


def _shifted(mine: Array, right: Array) -> Fault | None:
    gap = mine[0] - right[0]
    if np.allclose(mine, right + gap, 1e-6, 1e-9):
        way = "large" if gap > 0 else "small"
        return Fault("Off by a constant", f"Every number is {abs(gap):g} too {way}.")
    if np.allclose(mine, 1 - right, 1e-6, 1e-9):
        return Fault("The opposite", "Every number is 1 minus the expected one.")
    return None


def _misplaced(pairs: list[tuple[Plain, Plain]]) -> Fault | None:
    if not all(isinstance(a, list) and isinstance(b, list) and len(b) > 1 for a, b in pairs):
        return None
    if all(close(a[::-1], b) for a, b in pairs):
        return Fault("Back to front", "The entries are right, but in the reverse order.")
    # Among a few repeated values, such as decisions, the next two would hold by chance.
    if not any(len({repr(entry) for entry in b}) > 2 for _, b in pairs):
        return None
    if all(close(a[:-1], b[:-1]) for a, b in pairs):
        return Fault("Only the last entry is wrong", "Everything before it is right.")
    if all(close(a[1:], b[1:]) for a, b in pairs):
        return Fault("Only the first entry is wrong", "Everything after it is right.")
    return None


def truncated(got: Plain, expected: Plain) -> Fault | None:
    mine, right = _flat(got), _flat(expected)
    if mine is None or right is None or mine.shape != right.shape or not mine.any():
        return None
    if not np.array_equal(mine, np.trunc(right)):
        return None
    return Fault(
        "Fractions cut off",
        "Your numbers are the right ones without their fractions. An array of integers "
        "stays one, whatever you store in it; `//` and `int` cut too.",
    )


def _miscounted(got: Plain, expected: Plain) -> Fault | None:
    """A history or a list whose entries are of the right sort, but not as many."""
    if not (isinstance(got, list) and isinstance(expected, list)) or len(got) == len(expected):
        return None
    if got and expected and not any(same_form(got[end], expected[end]) for end in (0, -1)):
        return None
    said = f"Yours has {len(got)}, and the task asks for {len(expected)}."
    if len(got) < len(expected):
        return Fault("Too few entries", f"{said} What is left out, or stops early?")
    return Fault("Too many entries", f"{said} What is taken twice, or goes on too long?")


def _wrong_shape(mine: tuple[int, ...], right: tuple[int, ...]) -> Fault:
    said = f"Yours is {_shape(mine)}; expected {_shape(right)}."
    if len(right) == 1 and mine == right * 2 and right[0] > 1:
        return Fault(
            "A column met a flat array",
            f"{said} NumPy broadcasts shapes (n, 1) and (n,) to (n, n): print each array's shape.",
        )
    if mine == right[::-1]:
        return Fault("Rows and columns swapped", said)
    if [n for n in mine if n != 1] == [n for n in right if n != 1]:
        return Fault("An axis of length 1 too many or too few", said)
    if not right:
        return Fault("An array where one number is wanted", f"{said} What combines them?")
    return Fault("Wrong shape", said)


def _shape(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "one number"


def _kind(data: Plain) -> str:
    if isinstance(data, list):
        return f"a sequence of {len(data)}"
    if isinstance(data, dict):
        return f"a dict with the keys {', '.join(sorted(data))}"
    if isinstance(data, str):
        return f"a {data[1:-1]}" if data.startswith("<") and data.endswith(">") else "text"
    return "None" if data is None else "a number"


def _steps(data: Plain) -> bool:
    """Whether `data` may be a history. Two entries are more likely a pair of results."""
    return isinstance(data, list) and len(data) > 2 and all(isinstance(e, list) for e in data)


def _aliased(got: Plain, expected: Plain) -> bool:
    return _steps(got) and all(close(entry, expected[-1]) for entry in got[1:])


def _flat(data: Plain) -> Array | None:
    """Every number in `data`, however ragged; None if it holds anything else."""
    if (array := numeric(data)) is not None:
        return array.ravel()
    if not isinstance(data, list):
        return None
    pieces = [piece for piece in map(_flat, data) if piece is not None]
    return np.concatenate(pieces) if len(pieces) == len(data) else None
