import numpy as np
import pytest

from nnkit import geometry
from nnkit.units import augment, threshold


def test_signed_distance_from_a_three_four_five_line():
    X = np.array([[3.0, 4.0], [0.0, 0.0], [3.0, -1.0]])
    assert geometry.signed_distance(np.array([3.0, 4.0]), 5, X).tolist() == [4, -1, 0]


def test_binary_rows_count_upwards():
    assert geometry.binary_rows(2).tolist() == [[0, 0], [0, 1], [1, 0], [1, 1]]


def test_constraints_turn_round_the_rows_that_fire():
    A, b = geometry.constraints(augment([[2], [3]]), np.array([1, 0]))
    assert (A.tolist(), b.tolist()) == ([[-2, -1], [3, 1]], [-1, -1])


@pytest.mark.parametrize(
    ("points", "separable"),
    [
        (geometry.binary_rows(2), 14),
        (geometry.binary_rows(3), 104),
        ([[0, 0], [1, 0], [2, 0], [3, 0], [4, 0]], 10),
        ([[0, 0], [2, 0], [3, 2], [1, 3], [-1, 2]], 22),
    ],
)
def test_the_separable_labellings_are_counted_and_really_split(points, separable):
    X = augment(points)
    found = [(d, geometry.separate(X, d)) for d in geometry.binary_rows(len(X))]
    assert sum(w is not None for _, w in found) == separable
    assert all(np.array_equal(threshold(X @ w), d) for d, w in found if w is not None)
