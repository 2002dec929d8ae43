"""Learning rules for one unit. Examples are augmented, and no rule changes its arguments."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from nnkit.arrays import Matrix, Vector
from nnkit.units import sigmoid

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


def delta_step(w: Vector, x: Vector, d: float, rate: float) -> Vector:
    """One update of a sigmoid unit: a step down the gradient of ½ (d − f)². Targets are 0 and 1."""
    f = sigmoid(w @ x)
    return w + rate * (d - f) * f * (1 - f) * x


def error_correction_step(w: Vector, x: Vector, d: float, rate: float) -> Vector:
    """One update of a TLU, which changes nothing unless it is wrong. Targets are 0 and 1."""
    f = float(w @ x >= 0)
    return w + rate * (d - f) * x


def error_correction(
    w: Vector, X: Matrix, d: Vector, rate: float, max_epochs: int
) -> tuple[Vector, list[int]]:
    """The final weights, and the mistakes of each epoch. It stops after an epoch with none."""
    mistakes: list[int] = []
    while len(mistakes) < max_epochs and 0 not in mistakes[-1:]:
        path = updates(error_correction_step, w, X, d, rate, epochs=1)
        fired = [before @ x >= 0 for before, x in zip(path[:-1], X, strict=True)]
        mistakes.append(int(np.count_nonzero(fired != np.asarray(d))))
        w = path[-1]
    return w, mistakes


def margin(v: Vector, X: Matrix, d: Vector) -> float:
    """How far the worst row lies on its own side of v·x = 0; negative if on the other side."""
    return float(np.min((2 * d - 1) * (X @ v)) / np.linalg.norm(v))


def mistake_bound(X: Matrix, gamma: float) -> float:
    """The most corrections that error correction can make from zero weights, at margin `gamma`."""
    if not gamma > 0:
        raise ValueError(f"The bound needs a positive margin, not {gamma}.")
    return float(np.max(np.sum(X**2, axis=1)) / gamma**2)


def widest_separator(X: Matrix, d: Vector) -> Vector:
    """The weights of length 1 that have the largest `margin`."""
    from scipy.optimize import nnls

    # They point at the nearest point of the convex hull of the rows, with class 0 negated.
    signed = (2 * d - 1)[:, None] * X
    shares = nnls(np.vstack([signed.T, np.ones(len(X))]), np.eye(X.shape[1] + 1)[-1])[0]
    v = shares @ signed
    if not v.any() or margin(v, X, d) <= 0:
        raise ValueError("No hyperplane separates these classes, so they have no margin.")
    return np.asarray(v / np.linalg.norm(v), dtype=float)
