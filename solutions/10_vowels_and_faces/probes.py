"""What the checks of notebook 10 try. Keep this file beside the notebook."""

import numpy as np

from nnkit import recognition, training
from nnkit.checks import MISMATCH, Fault, function, value
from nnkit.checks.data import close
from nnkit.network import random_weights


def named(names, *cases):
    """Cases for a function whose arguments have these names. Lists become arrays."""
    return [
        {
            name: np.array(given) if isinstance(given, list) else given
            for name, given in zip(names.split(), case, strict=True)
        }
        for case in cases
    ]


def net(*sizes):
    return [W.round(1) for W in random_weights(sizes, seed=4, spread=2)]


TARGETS = named(
    "labels classes low high",
    ([1, 0], 2, 0.1, 0.9),
    ([2, 0, 2, 1], 3, 0.0, 1.0),
    ([1, 1, 0], 4, 0.2, 0.7),
    ([3, 1], 4, 0.1, 0.8),
)

FIVE_X = [[1, 2], [-1, 0.5], [0, -1], [2, 1], [-1.5, -1]]
FIVE_D = [[0.9, 0.1], [0.1, 0.9], [0.1, 0.9], [0.9, 0.1], [0.9, 0.1]]
RUNS = named(
    "X D rate momentum batch_size epochs",
    ([[1.0], [-1.0]], [[1.0], [0.0]], 8.0, 0.5, 1, 1),
    ([[1.0], [2.0], [-1.0]], [[1.0], [0.0], [0.0]], 4.0, 0.5, 2, 2),
    (FIVE_X, FIVE_D, 0.5, 0.0, 2, 1),
    (FIVE_X, FIVE_D, 0.4, 0.2, 4, 1),  # batches of 4 and 1, not of 3 and 2
    (FIVE_X, FIVE_D, 0.3, 0.6, 2, 3),
)
STARTS = [[np.zeros((2, 1))], [np.zeros((2, 1))], net(2, 3, 2), net(2, 2), net(2, 2, 3, 2)]
TRAINING = [{"weights": start, **run} for start, run in zip(STARTS, RUNS, strict=True)]

# Output 0 follows the first input, and output 1 the second.
LARGER_INPUT = [np.array([[1.0, 0.0], [0.0, 1.0], [0.0, 0.0]])]

CLASSIFYING = [
    {"weights": LARGER_INPUT, "X": np.array([[2.0, 1.0], [-3.0, -1.0], [1.0, 2.0]])},
    {"weights": LARGER_INPUT, "X": np.array([[1.0, 1.0], [0.5, 3.0], [-2.0, -2.0], [4.0, 0.5]])},
    {"weights": net(2, 4, 3), "X": np.array(FIVE_X)},
    {"weights": [np.eye(4, 3)], "X": np.array([[3.0, 1.0, 2.0], [1.0, 3.0, 2.0]])},
]


def class_numbers(got, expected, case):
    if not close(got, expected):
        return MISMATCH
    if any(isinstance(number, float) for number in got):
        hint = (
            "The classes are right, but a float cannot serve as an index. Return integers. "
            "One cause: `np.zeros` and `np.empty` make floats unless they are told otherwise."
        )
        return Fault("Floats, not whole numbers", hint)
    return None


GRIDS = [
    {"weights": LARGER_INPUT, "xs": np.array([0.0, 2.0, 4.0]), "ys": np.array([1.0, 3.0])},
    {"weights": LARGER_INPUT, "xs": np.array([0.0, 1.0, 4.0]), "ys": np.array([0.5, 2.0, 3.0])},
    {"weights": net(2, 4, 3), "xs": np.linspace(-3, 3, 4), "ys": np.linspace(-2, 2, 5)},
]


def with_a_learner(answer, X, labels, people, strangers, copies="nearest"):
    """The learner answers with the label of the nearest training row, or of the farthest."""
    pick = {"nearest": np.argmin, "farthest": np.argmax}[copies]

    def learn(rows, their_labels):
        known, said = np.array(rows), np.array(their_labels)
        if known.ndim != 2 or said.shape != known.shape[:1]:
            raise ValueError("learn needs a matrix of rows, and one label for each of those rows")
        return lambda new: said[pick(np.linalg.norm(np.array(new)[:, None] - known, axis=2), 1)]

    return answer(learn, X, labels, people, strangers)


def held_out(x, labels, people, strangers):
    (case,) = named("X labels people", ([[float(one)] for one in x], labels, people))
    return {**case, "strangers": strangers}


STRANGERS = [
    held_out([0, 10, 1, 8, 7], [0, 1, 0, 1, 0], [1, 1, 2, 2, 2], [2]),
    held_out(
        [0, 1, 3, 7, 12, 20, 21, 25, 33],
        [0, 0, 1, 1, 0, 2, 2, 1, 2],
        [5, 3, 3, 1, 3, 5, 1, 3, 2],
        [3, 2],
    ),
    held_out([0, 1, 3, 7, 12, 20, 22], [0, 0, 1, 1, 0, 1, 1], [4, 0, 6, 4, 0, 6, 0], [6, 0]),
    held_out([0, 10, 1, 8, 7, 2], [0, 1, 0, 1, 0, 0], [1, 1, 2, 2, 2, 2], [2])
    | {"copies": "farthest"},
    held_out(
        [0, 2, 5, 9, 14, 20, 27, 35, 44, 54, 65],
        [0, 1, 1, 2, 0, 2, 1, 1, 0, 2, 1],
        [7, 4, 2, 1, 4, 1, 1, 2, 1, 4, 7],
        [4, 1],
    )
    | {"copies": "farthest"},
]

CONFUSIONS = named(
    "labels answers classes",
    ([0, 0, 1], [1, 1, 1], 2),
    ([2, 0, 1, 2, 2, 0], [2, 1, 1, 0, 2, 0], 3),
    ([0, 1, 1], [0, 0, 1], 3),
)

VOICES = named(
    "X speakers",
    ([[1.0], [5.0], [10.0], [30.0]], [1, 1, 2, 2]),
    ([[300.0, 2000], [500, 3000], [700, 1100], [900, 1500], [350, 900]], [7, 3, 7, 3, 7]),
    ([[1, 20], [4, 10], [2, 50], [9, 40], [6, 30], [5, 90]], [0, 1, 0, 1, 0, 1]),
    ([[2.0], [9.0], [4.0], [30.0], [5.0], [12.0], [7.0]], [4, 2, 8, 2, 4, 8, 4]),
)

LAYERS = [
    {"W": np.arange(10.0).reshape(5, 2), "rows": 2, "columns": 2},
    {"W": np.arange(21.0).reshape(7, 3), "rows": 2, "columns": 3},
]

EXERCISES = {
    "count_weights": [value("vowel_weights"), value("face_weights")],
    "soft_target": [value("sum_needed"), value("overshoot_delta", atol=1e-5)],
    "make_targets": function("make_targets", TARGETS, forbid=[recognition.make_targets]),
    "train_network": function(
        "train_network", TRAINING, forbid=[recognition.train_network, training.train]
    ),
    "classify": function(
        "classify", CLASSIFYING, judge=class_numbers, forbid=[recognition.classify]
    ),
    "decision_regions": function("decision_regions", GRIDS, forbid=[recognition.decision_regions]),
    "stranger_accuracy": function(
        "stranger_accuracy",
        STRANGERS,
        probe=with_a_learner,
        forbid=[recognition.stranger_accuracy],
    ),
    "confusion_matrix": function(
        "confusion_matrix", CONFUSIONS, forbid=[recognition.confusion_matrix, "sklearn.metrics"]
    ),
    "standardise_by_speaker": function("standardise_by_speaker", VOICES),
    "weight_images": function("weight_images", LAYERS, forbid=[recognition.weight_images]),
}
