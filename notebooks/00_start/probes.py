"""What the checks of the start page try. Keep this file beside the notebook."""

import numpy as np

from nnkit.checks import function

SQUARE = np.array([[1.0, 2.0], [0.0, 5.0]])
TALL = np.array([[1.0, 2.0], [3.0, 0.0], [2.0, 7.0]])
TWICE = np.array([[4.0, 4.0]])

EXERCISES = {
    "bills": function(
        "bills",
        [{"baskets": table, "prices": np.array([0.5, 3.0])} for table in (SQUARE, TALL, TWICE)],
    ),
    "centre": function("centre", [{"X": SQUARE}, {"X": TALL}]),
    "share_passing": function(
        "share_passing",
        [
            {"scores": np.array([30, 50, 80]), "pass_mark": 50},
            {"scores": np.array([10, 20, 45, 70, 90]), "pass_mark": 60},
            {"scores": np.array([75, 40, 90, 20]), "pass_mark": 70},
        ],
    ),
    "walk": function("walk", [{"start": np.array([0.5, 1.0]), "moves": m} for m in (SQUARE, TALL)]),
}
