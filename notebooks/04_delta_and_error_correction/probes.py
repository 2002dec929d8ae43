"""What the checks of notebook 04 try. Keep this file beside the notebook."""

import numpy as np

from nnkit import rules, units
from nnkit.checks import Fault, function, value
from nnkit.units import augment


def one_example(w, x, d, rate):
    return {"w": np.array(w, dtype=float), "x": augment(x), "d": float(d), "rate": rate}


def table(X, d):
    return {"X": augment(X), "d": np.array(d, dtype=float)}


def run(w, examples, rate, max_epochs):
    return {"w": np.array(w, dtype=float), **examples, "rate": rate, "max_epochs": max_epochs}


MODERATE = [{"s": np.array([0.0, 2.0])}, {"s": np.array([[-3.0, -0.5, 0.25], [1.0, 4.0, -8.0]])}]
HUGE = [{"s": np.array([-1000.0, -1.0, 2.0, 1000.0])}]

SOFT_STEPS = [
    one_example([0.5, 0.25], [3], 0, 0.1),
    one_example([0.2, -0.4, 0.1], [1, 3], 1, 0.25),
    one_example([1, 0.5, -0.5, 2], [2, -1, 0.5], 1, 0.75),
]
SATURATED = [one_example([300, 100, 0], [3, 1], 0, 0.5), one_example([-2, 0, 0], [500, 1], 1, 0.5)]

HARD_STEPS = [
    one_example([0.5, 0.25], [3], 0, 0.5),
    one_example([0.5, 0.25], [3], 1, 0.5),
    one_example([1, -2], [2], 0, 0.25),
    one_example([1, -2], [2], 1, 0.25),
    one_example([0.25, -0.5, 0.5], [1, 3], 1, 0.1),
    one_example([0.25, -0.5, 0.5], [1, 3], 0, 0.1),
    one_example([0.25, -0.5, 0.25, 0.5], [1, 2, 2], 0, 0.75),
    one_example([1, -4], [1], 1, 0.25),  # still wrong after its one correction
]

CORNERS = [[0, 0], [0, 1], [1, 0], [1, 1]]
TRAINING = [
    run([0, 0], table([[-1], [2]], [0, 1]), 1.0, 5),
    run([0, 0], table([[1], [3]], [0, 1]), 1.0, 10),
    run([1, -0.5, 0.25], table(CORNERS, [0, 0, 0, 1]), 0.5, 20),
    run([0, 0, 0], table(CORNERS, [0, 1, 1, 0]), 0.5, 4),
    run([0.5, -2], table([[1], [2], [3]], [0, 1, 0]), 0.25, 6),
]

FOUR = table([[1, 2], [-1, 0.5], [0.5, -3], [2, 1]], [1, 0, 0, 1])
MARGINS = [
    {"v": np.array([3.0, -4.0]), **table([[0], [3]], [0, 1])},
    {"v": np.array([2.0, 1.0, -1.5]), **FOUR},
    {"v": np.array([-1.0, 2.0, 0.5]), **FOUR},
    {"v": np.array([2.0, -3.0]), **table([[4], [0], [1]], [1, 0, 0])},  # the worst comes last
]
BOUNDS = [
    {"X": augment([[1], [3]]), "gamma": 0.5},
    {"X": FOUR["X"], "gamma": 0.3},
    {"X": augment([[-3, 3], [4, 0], [1, 1]]), "gamma": 0.4},  # the longest lacks the largest entry
]

LINE = table([[0], [1], [2], [3]], [0, 0, 1, 1])
MIXED = table([[0], [1], [2], [3], [4], [5]], [0, 0, 1, 1, 0, 1])
UP_AND_DOWN = [[0, 1], [-1, 0.5], [1, -0.5], [-1, 1.5], [2, -2.5], [1, -2.5], [-2, 5], [1, 1]]
POCKETS = [
    {"path": np.array([[-1, 0.5], [1, -1.5], [1, 1]]), **LINE},
    {"path": np.array([[1, -1], [1, -2], [2, -3], [1, -5]], dtype=float), **LINE},
    {"path": np.array([[-1, 1.5], [1, -2.5], [0, 1]]), **LINE},
    {"path": np.array([[1, 0.5], [1, -0.5], [4, -5]]), **LINE},
    {"path": np.array([[0.1, -0.15], [1, -0.5]]), **LINE},
    {"path": np.array(UP_AND_DOWN), **LINE},
    {"path": np.array([[2, -3], [1, -1.5], [3, -4]]), **LINE},
    {"path": np.array([[1, -5.5], [-1, 3.5], [1, -4.5]]), **MIXED},  # errors of both kinds count
]


def takes_a_hundred(got, expected, case):
    a, b = got
    if not (abs(a) <= 10 and abs(b) <= 10):
        return Fault("Out of bounds", "Keep both inputs between −10 and 10.")
    if abs(a - b) < 1 - 1e-9:
        return Fault(
            "Too close together",
            "Keep them at least 1 apart. There is another way to make the margin small.",
        )
    made = sum(rules.error_correction(*run([0, 0], table([[a], [b]], [0, 1]), 1, 100).values())[1])
    if made >= 100:
        return None
    if a * b <= 0:
        return Fault(
            "Not both on one side of zero",
            f"Corrections made: {made}. Seen from the origin, your two augmented examples point "
            "in quite different directions. When would they point almost the same way?",
        )
    return Fault(
        "Not slow enough yet",
        f"Corrections made: {made}. Can the radius be larger, or the margin smaller?",
    )


EXERCISES = {
    "sigmoid": [
        function("sigmoid", MODERATE, label="moderate sums", forbid=[units.sigmoid]),
        function("sigmoid", HUGE, label="huge sums too", forbid=[units.sigmoid]),
    ],
    "hand_delta": [value("f_now"), value("slope_now"), value("w_next")],
    "delta_step": function("delta_step", SOFT_STEPS, forbid=[rules.delta_step]),
    "cross_entropy_step": function("cross_entropy_step", SOFT_STEPS + SATURATED),
    "hand_epoch": [value("four_outputs"), value("w_end")],
    "error_correction_step": function(
        "error_correction_step", HARD_STEPS, forbid=[rules.error_correction_step]
    ),
    "error_correction": function(
        "error_correction", TRAINING, forbid=[rules.error_correction], seconds=1
    ),
    "bound": [
        function("margin", MARGINS, forbid=[rules.margin]),
        function("mistake_bound", BOUNDS, forbid=[rules.mistake_bound]),
    ],
    "slow_pair": value("slow_pair", judge=takes_a_hundred),
    "pocket": function("pocket", POCKETS),
}
