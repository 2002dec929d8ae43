"""Gradient descent, and the gradient of one unit's error. No function changes its arguments."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from nnkit.arrays import Array, Matrix, Vector
from nnkit.units import sigmoid

Curve: TypeAlias = Callable[[Array], Array]  # an activation f(s), or its slope f′(s)


def linear(s: Array) -> Array:
    """The activation f(s) = s."""
    return np.array(s, dtype=float)


def linear_slope(s: Array) -> Array:
    return np.ones(np.shape(s))


def sigmoid_slope(s: Array) -> Array:
    return sigmoid(s) * sigmoid(-s)


def threshold_slope(s: Array) -> Array:
    """Zero, also at the jump, where there is really no slope at all."""
    return np.zeros(np.shape(s))


def squared_error(w: Vector, X: Matrix, d: Vector, activation: Curve) -> float:
    """E = ½ Σ (d − f)² over the augmented rows of `X`."""
    misses = d - activation(X @ w)
    return float(0.5 * misses @ misses)


def error_gradient(w: Vector, X: Matrix, d: Vector, activation: Curve, slope: Curve) -> Vector:
    """∂E/∂W = −Σ (d − f) f′(s) X."""
    s = X @ w
    return -((d - activation(s)) * slope(s)) @ X


def numerical_gradient(error: Callable[[Vector], float], w: Vector, h: float) -> Vector:
    """The gradient of `error` at `w`, estimated by central differences."""
    nudges = h * np.eye(len(w))
    return np.array([(error(w + nudge) - error(w - nudge)) / (2 * h) for nudge in nudges])


def descend(gradient: Callable[[Vector], Vector], w: Vector, rate: float, steps: int) -> Matrix:
    """The starting weights, then the weights after each step against `gradient`."""
    path = [w]
    for _ in range(steps):
        path.append(path[-1] - rate * np.asarray(gradient(path[-1])))
    return np.array(path, dtype=float)


def one_epoch(
    gradient: Callable[[Vector, Matrix, Vector], Vector],
    w: Vector,
    X: Matrix,
    d: Vector,
    rate: float,
    size: int,
) -> Vector:
    """The weights after one step for each group of `size` rows, taken in order."""
    for first in range(0, len(X), size):
        rows = slice(first, first + size)
        w = w - rate * np.asarray(gradient(w, X[rows], d[rows]))
    return w


def standardise(X: Matrix) -> Matrix:
    """Each column with mean 0 and standard deviation 1. A constant column becomes zeros."""
    varies = np.ptp(X, axis=0) > 0
    scaled: Matrix = (X - X.mean(axis=0)) / np.where(varies, X.std(axis=0), np.inf)
    return scaled
