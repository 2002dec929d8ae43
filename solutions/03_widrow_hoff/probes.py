"""What the checks of notebook 03 try. Keep this file beside the notebook."""

import numpy as np

from nnkit import datasets, rules
from nnkit.checks import Fault, function, value
from nnkit.units import augment


def one_example(w, x, d, **setting):
    return {"w": np.array(w, dtype=float), "x": augment(x), "d": d, **setting}


def steps(setting):
    """Cases for a one-example rule, whose last argument is called `setting`."""
    return [
        one_example([0.5, 0.25], [3], -1.0, **{setting: 0.1}),
        one_example([0.2, -0.4, 0.1], [1, 3], 1.0, **{setting: 0.25}),
        one_example([1, 0.5, -0.5, 2], [2, -1, 0.5], 1.0, **{setting: 0.05}),
    ]


TWO_X, TWO_D = augment([[1], [-2]]), np.array([1.0, -1.0])
FIVE_X = augment([[1, 2], [-1, 0.5], [0, -1], [2, 1], [-1.5, -1]])
FIVE_D = np.array([1.0, -1.0, 1.0, 1.0, -1.0])

TRAINING = [
    {"w": np.array([0.2, 0.5]), "X": TWO_X, "d": TWO_D, "rate": 0.1, "epochs": 1},
    {"w": np.array([0.2, 0.5]), "X": TWO_X, "d": TWO_D, "rate": 0.1, "epochs": 2},
    {"w": np.array([0.1, -0.3, 0.2]), "X": FIVE_X, "d": FIVE_D, "rate": 0.05, "epochs": 4},
]

FITTING = [
    {"X": augment([[0], [1], [3]]), "d": np.array([-1.0, 1.0, 1.0])},
    {"X": FIVE_X, "d": FIVE_D},
]

COUNTING = [
    {"w": np.array([1.0, -2.0]), "X": augment([[2]]), "d": np.array([1.0])},
    {"w": np.array([1.0, -2.0]), "X": augment([[2]]), "d": np.array([-1.0])},
    {"w": np.array([1.0, -2.0]), "X": augment([[0], [2.5], [3]]), "d": np.array([-1.0, 1.0, 1.0])},
    {"w": np.array([-0.5, 1.0, 0.25]), "X": FIVE_X, "d": FIVE_D},
    {"w": np.array([1.0, 0.0, -0.75]), "X": FIVE_X, "d": FIVE_D},
    {
        "w": np.array([0.25, -0.5]),
        "X": augment([[-3], [-2], [0], [1], [1.5], [2], [2], [2], [3], [5], [9]]),
        "d": np.array([1.0, -1, 1, 1, 1, 1, 1, -1, 1, 1, -1]),
    },
]


def drags_the_line(got, expected, case):
    if np.shape(got) != (2,):
        return Fault("Not a pair", "Give [x1, x2], without the constant 1 or the class.")
    x1, x2 = got
    if not (abs(x1) <= 30 and abs(x2) <= 30):
        return Fault("Out of bounds", "Keep both coordinates between −30 and 30.")
    if x1 < 0:
        return Fault(
            "On the wrong side",
            "The old line misclassifies this point, so it is no surprise that the line moves. "
            "Use a point that the old line gets right.",
        )
    easy = np.array([[-3, 1], [-2, -1], [-1, 0.5], [-0.3, -0.5]])
    X, d = augment([*easy, *(easy * [-1, 1]), got]), np.repeat([-1, 1], [4, 5])
    f = X @ rules.least_squares(X, d)
    if np.array_equal(f[:8] >= 0, d[:8] > 0):
        return Fault(
            "All eight are still right",
            "The line has not moved enough. A point pulls in proportion to its miss d − f: "
            "where would the old weights give an output far from +1?",
        )
    return None


def matches_least_squares(got, expected, case):
    if got <= 0:
        return Fault("Not a positive rate", "Only a positive rate goes downhill.")
    cars = datasets.auto_mpg().sample(frac=1, random_state=0)
    raw = cars[["weight", "horsepower", "model_year"]].to_numpy(float)
    X, d = augment((raw - raw.mean(axis=0)) / raw.std(axis=0)), cars["mpg"].to_numpy()

    def error(rate):
        with np.errstate(all="ignore"):
            return np.linalg.norm(d - X @ rules.widrow_hoff(np.zeros(4), X, d, rate, epochs=5)[-1])

    excess = error(got) / np.linalg.norm(d - X @ rules.least_squares(X, d))
    if excess <= 1.01:
        return None
    if not excess < 100:
        return Fault("The weights blow up", "Each update overshoots by more than it corrects.")
    above = f"The RMS error ends {excess - 1:.1%} above that of least squares"
    if error(got / 2) >= error(got):
        return Fault("Too slow", f"{above}, and is still falling when the epochs run out.")
    return Fault("Too jumpy", f"{above}: it falls quickly, but then each car shakes the weights.")


EXERCISES = {
    "hand_update": [value("f_before"), value("w_after"), value("f_after")],
    "widrow_hoff_step": function(
        "widrow_hoff_step", steps("rate"), forbid=[rules.widrow_hoff_step]
    ),
    "special_rates": [value("exact_rate"), value("limit_rate")],
    "normalised_step": function("normalised_step", steps("fraction")),
    "widrow_hoff": function("widrow_hoff", TRAINING, forbid=[rules.widrow_hoff, rules.updates]),
    "least_squares": function("least_squares", FITTING, forbid=[rules.least_squares]),
    "largest_stable_rate": function(
        "largest_stable_rate",
        # On the last, `eigvals` does not list the largest eigenvalue first.
        [{"X": augment([[0], [1], [3]])}, {"X": FIVE_X}, {"X": augment([[0.5], [-0.5], [0.25]])}],
        forbid=[rules.largest_stable_rate],
    ),
    "count_errors": function("count_errors", COUNTING),
    "far_point": value("far_point", judge=drags_the_line),
    "mpg_rate": value("mpg_rate", judge=matches_least_squares),
}
