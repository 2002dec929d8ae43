"""Learning rules for one unit. Examples are augmented, and no rule changes its arguments."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from nnkit.arrays import Matrix, Vector

Step: TypeAlias = Callable[[Vector, Vector, float, float], Vector]  # (w, x, d, rate) → new w


def updates(step: Step, w: Vector, X: Matrix, d: Vector, rate: float, epochs: int) -> Matrix:
    """The starting weights, then the weights after each example, taken in order."""
    path = [w]
    for _ in range(epochs):
        for x, target in zip(X, d, strict=True):
            path.append(np.asarray(step(path[-1], x, target, rate), dtype=float))
    return np.array(path, dtype=float)


def widrow_hoff_step(w: Vector, x: Vector, d: float, rate: float) -> Vector:
    """One update of an Adaline: a step down the gradient of ½ (d − w·x)²."""
    return w + rate * (d - w @ x) * x


def widrow_hoff(w: Vector, X: Matrix, d: Vector, rate: float, epochs: int) -> Matrix:
    """The starting weights, then the weights after each epoch of the Widrow-Hoff rule."""
    return updates(widrow_hoff_step, w, X, d, rate, epochs)[:: len(X)]


def least_squares(X: Matrix, d: Vector) -> Vector:
    """The weights of least squared error, which the Widrow-Hoff rule approaches."""
    return np.linalg.lstsq(X, d)[0].astype(float)


def largest_stable_rate(X: Matrix) -> float:
    """Batch Widrow-Hoff converges at every rate below this, and at none above."""
    return float(2 / np.linalg.eigvalsh(X.T @ X)[-1])
