import numpy as np
import pytest

from nnkit import descent
from nnkit.descent import linear, linear_slope
from nnkit.units import augment, sigmoid, threshold

W, X, D = np.array([0.5, -0.5]), augment([[-2], [1], [4]]), np.array([0.0, 0.0, 1.0])


def linear_gradient(w, rows, targets):
    return descent.error_gradient(w, rows, targets, linear, linear_slope)


def test_error_and_gradient_by_hand():
    # The misses are 1.5, 0 and −0.5.
    assert descent.squared_error(W, X, D, linear) == 1.25
    assert linear_gradient(W, X, D).tolist() == [5, -1]


@pytest.mark.parametrize(
    ("activation", "slope"),
    [
        (linear, linear_slope),
        (sigmoid, descent.sigmoid_slope),
        (threshold, descent.threshold_slope),
    ],
)
def test_the_gradient_agrees_with_central_differences(activation, slope):
    w = np.array([0.3, 0.2])
    measured = descent.numerical_gradient(
        lambda at: descent.squared_error(at, X, D, activation), w, 1e-5
    )
    assert descent.error_gradient(w, X, D, activation, slope) == pytest.approx(measured)


def test_descent_halves_the_gap_to_the_bottom():
    assert descent.descend(lambda w: 2 * w, np.array([8]), 0.25, 2).tolist() == [[8], [4], [2]]


@pytest.mark.parametrize(("size", "end"), [(1, 4.25), (2, 4.5), (3, 6)])
def test_each_group_meets_the_weights_that_the_last_one_left(size, end):
    rows, targets = np.ones((3, 1)), np.array([2.0, 4.0, 6.0])
    assert descent.one_epoch(linear_gradient, np.zeros(1), rows, targets, 0.5, size) == [end]


def test_standardise_scales_each_column_and_zeroes_a_constant_one():
    table = np.array([[1, 10, 0.1], [5, 30, 0.1]])
    assert descent.standardise(table).tolist() == [[-1, -1, 0], [1, 1, 0]]
