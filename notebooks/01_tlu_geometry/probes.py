"""What the checks of notebook 01 try. Keep this file beside the notebook."""

import numpy as np

from nnkit import datasets, geometry, units
from nnkit.checks import Fault, function, value
from nnkit.units import augment


def unit(w, theta, X=None):
    case = {"w": np.array(w, dtype=float), "theta": theta}
    return case if X is None else {**case, "X": np.array(X, dtype=float)}


FIRING = [
    unit([1, 2], 3.0, [[1, 1]]),
    unit([1, 2], 3.0, [[0, 1], [2, 2], [1, 1]]),
    unit([2, -1], -1.5, [[0, 1], [-1, 1], [1, 4], [0.5, 0.5], [-1, -0.5]]),
    unit([0.5, -1, 2], 0.5, [[1, 0, 0], [0, 1, 1], [2, 0, -1], [1, 1, 0], [0, 0, 0], [2, 0.25, 0]]),
    unit([1, 2, -1], 2.0, [[1, 0.75, 0], [3, 0, 2], [0, 0, 3], [-1, 2, 0], [2, 1, -2], [4, 1, 1]]),
]

DISTANCES = [
    unit([3, 4], 5.0, [[3, 4]]),
    unit([3, 4], 5.0, [[0, 0], [3, -1], [1, 3]]),
    unit([1, -2, 2], -1.5, [[1, 0, 2], [0, 3, 1]]),
    unit([5, -12], 2.0, [[1, 2], [3, -1]]),  # it fires below its line
]

SLOPING = [unit([1, 2], 6.0), unit([3, -4], 2.0), unit([0, 2], -1.0), unit([3, 2], 0.0)]
VERTICAL = [unit([2, 0], 3.0), unit([-4, 0], 1.0)]

LABELLED = [
    {"X": augment([[2], [3]]), "d": np.array([1, 0])},
    {"X": augment([[1, 2], [-1, 0.5], [0, -3], [4, 1]]), "d": np.array([0, 1, 1, 0])},
]

BIAS_SIGN = Fault(
    "Threshold in place of the bias",
    "This would work if its last number were the threshold θ. In augmented weights the last "
    "number is added to the sum, not taken away.",
)
BIAS_FIRST = Fault("Bias first", "This would work with the bias first. Here it comes last.")
OPPOSITE = Fault(
    "Fires on the wrong side",
    "The boundary is in a good place, but the normal points to the 0s. "
    "What keeps a boundary where it is and swaps its sides?",
)


HALF_TURNED = Fault(
    "Weights reversed, but not the bias",
    "This would work if every weight but the last changed its sign. Put a point of your intended "
    "boundary into the sum: does it give 0? Then try a point that should fire.",
)


def sums(X, w):
    """X @ w, in which a tie stays a tie: in binary, 0.3 + 0.3 + 0.3 is just less than 0.9."""
    s = X @ w
    return np.where(np.abs(s) <= 1e-14 * (np.abs(X) @ np.abs(w)), 0, s)


def weights_fault(got, X, d, allowed=0):
    """What is wrong with augmented weights, if it is one of the slips common to every task."""
    w = np.array(got, dtype=float)
    if w.shape == (X.shape[1] - 1,):
        return Fault(
            "One weight short",
            "Augmented weights have one more entry than there are inputs. "
            "One cause: the bias is missing.",
        )
    if w.shape != X.shape[1:] or not np.isfinite(w).all():
        return Fault("Not a list of weights", f"Give {X.shape[1]} finite numbers in a flat list.")
    readings = [
        (sums(X, w) < 0, OPPOSITE),
        (sums(X, np.append(w[:-1], -w[-1])) >= 0, BIAS_SIGN),
        (sums(X, np.roll(w, -1)) >= 0, BIAS_FIRST),
        (sums(X, np.append(-w[:-1], w[-1])) >= 0, HALF_TURNED),
    ]
    if np.sum((sums(X, w) >= 0) != d) <= allowed:
        return None
    return next((fault for fires, fault in readings if np.sum(fires != d) <= allowed), None)


def row_fault(w, X, d):
    """The first row of a truth table that the weights get wrong."""
    s = sums(X, np.array(w, dtype=float))
    wrong = np.flatnonzero((s >= 0) != d)
    if not len(wrong):
        return None
    row = wrong[0]
    said = f"The input ({', '.join(f'{x:g}' for x in X[row, :-1])}) gives s = {s[row]:g}"
    if not s[wrong].any():
        return Fault("A tie fires", f"{said}. That fires, and this row should not.")
    if s[d == 1].min() > s[d == 0].max():
        name = "Threshold too high" if d[row] else "Threshold too low"
        return Fault(name, f"{said}. Only the bias need change: where is the gap between the rows?")
    if d[row]:
        return Fault("Silent when it should fire", f"{said}, but this row needs s ≥ 0.")
    return Fault("Fires when it should not", f"{said}, but this row needs s < 0.")


def gate(*outputs):
    X, d = augment(geometry.binary_rows(int(np.log2(len(outputs))))), np.array(outputs)
    return lambda got, expected, case: weights_fault(got, X, d) or row_fault(got, X, d)


def counts_conditions(got, expected, case):
    m, wanted = case["m"], case["wanted"]
    rows = geometry.binary_rows(len(wanted))
    X, true = augment(rows), np.sum(rows == wanted, axis=1)
    if got is None:
        return Fault("Nothing returned", "Your function gives None. One cause: it has no `return`.")
    if fault := weights_fault(got, X, true >= m):
        return fault
    w = np.array(got, dtype=float)
    if np.array_equal(sums(X, w) >= 0, true >= m):
        return None
    if np.any(w[:-1][wanted == 0] >= 0):
        return Fault(
            "A wanted 0 does not inhibit",
            "Where `wanted` is 0, switching that input on loses a true condition. "
            "What should that do to the sum?",
        )
    if w[0] and np.allclose(w[:-1], abs(w[0]) * (2 * wanted - 1)):
        return count_fault(-w[-1] / abs(w[0]), m, wanted)
    return row_fault(w, X, true >= m)


def count_fault(theta, m, wanted):
    """What is wrong with the threshold of a unit whose weights, of size 1, are right."""
    zeros, ones = np.sum(wanted == 0), np.sum(wanted == 1)
    needed = int(np.ceil(theta + zeros - 1e-9))
    said = f"The weights are right, but with this bias the unit asks for {needed} true conditions."
    name = "Threshold too high" if needed > m else "Threshold too low"
    causes = {
        zeros - ones: "the bias counts the wanted 1s",
        2 * zeros: "the wanted 0s count against firing",
        zeros: "the bias ignores the wanted 0s",
    }
    if cause := causes.get(needed - m):
        ask = "With every input at 0, how many are already true?"
        return Fault(name, f"{said} {ask} One cause: {cause}.")
    if needed == m + 1:
        return Fault("Needs more than m", "Exactly m true conditions should be enough to fire.")
    if needed == m - 1:
        return Fault("Fires one too early", "What is s with m − 1 true conditions? A tie fires.")
    return Fault(name, said)


def conditions(*pairs):
    return [{"m": m, "wanted": np.array(wanted)} for m, wanted in pairs]


def splits_the_vowels(got, expected, case):
    table = datasets.vowels()
    table = table[table["word"].isin(["heed", "head"])]
    X, d = augment(table[["f1", "f2"]]), (table["word"] == "head").to_numpy()
    if fault := weights_fault(got, X, d, allowed=3):
        return fault
    fires = sums(X, np.array(got, dtype=float)) >= 0
    if (errors := np.sum(fires != d)) <= 3:
        return None
    if np.sum((X[:, [1, 0, 2]] @ got >= 0) != d) <= 3:
        return Fault("Weights swapped", "The first weight goes with the formant drawn across.")
    if fires.all() or not fires.any():
        return Fault(
            "The line misses the data",
            "Every recording is on the same side. The inputs are hundreds or thousands of Hz: "
            "put a point of your intended line into the sum, and see whether you get 0.",
        )
    if not (got[0] and got[1]):
        return Fault("One formant is not enough", f"It makes {errors} errors. Let the line lean.")
    if got[0] * got[1] > 0:
        return Fault(
            "The line leans the wrong way",
            "The gap between the words rises to the right. Use exercise 3 to find your slope.",
        )
    return Fault(
        "Too many errors",
        f"It fires for {np.sum(fires & ~d)} of “heed” and is silent for {np.sum(~fires & d)} of "
        "“head”. If the errors are of one kind, shift the line; if of both, turn it.",
    )


EXERCISES = {
    "hand_unit": [value("sums"), value("outputs")],
    "tlu": function("tlu", FIRING, forbid=[units.tlu]),
    "boundary_line": [
        function("boundary_line", SLOPING, label="sloping lines", weight=2),
        function("boundary_line", VERTICAL, label="vertical lines"),
    ],
    "signed_distance": function("signed_distance", DISTANCES, forbid=[geometry.signed_distance]),
    "augment": [
        function(
            "augment_inputs",
            [{"X": np.array([[2.0, 3.0]])}, {"X": np.array([[0.5, -1], [4, 0], [2, 7]])}],
            forbid=[units.augment],
        ),
        function(
            "augment_weights",
            [unit([2, 3], 0.5), {"w": np.array([1, -2, 4]), "theta": -1.5}],
        ),
    ],
    "gates": [
        value("or_weights", judge=gate(0, 1, 1, 1)),
        value("not_weights", judge=gate(1, 0)),
        value("and_weights", judge=gate(0, 0, 0, 0, 0, 0, 0, 1)),
    ],
    "m_of_n": [
        function(
            "m_of_n",
            conditions((2, [1, 1, 1]), (1, [1, 1, 1, 1]), (4, [1, 1, 1, 1, 1])),
            label="every wanted value is 1",
            judge=counts_conditions,
        ),
        function(
            "m_of_n",
            conditions((5, [1, 0, 1, 1, 0, 1]), (3, [0, 0, 1, 1, 0, 1]), (6, [1, 1, 0, 1, 1, 1])),
            label="some are 0",
            judge=counts_conditions,
            weight=2,
        ),
    ],
    "constraints": function("constraints", LABELLED, forbid=[geometry.constraints]),
    "five_points": [value("in_a_row"), value("in_a_ring")],
    "vowel_weights": value("vowel_weights", judge=splits_the_vowels),
}
