"""One unit: its weighted sum, and the functions that turn the sum into an output."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from nnkit.arrays import Array, Matrix, Vector


def augment(X: ArrayLike) -> Array:
    """Append the constant input 1 to one example, or to every row."""
    inputs = np.asarray(X, dtype=float)
    return np.concatenate([inputs, np.ones((*inputs.shape[:-1], 1))], axis=-1)


def threshold(s: ArrayLike) -> Array:
    """1 where `s` ≥ 0, else 0: a tie fires."""
    return np.where(np.asarray(s) >= 0, 1.0, 0.0)


def tlu(w: Vector, theta: float, X: Matrix) -> Vector:
    """The output of a threshold logic unit on each row of `X`, which is not augmented."""
    return threshold(X @ w - theta)


def sigmoid(s: ArrayLike) -> Array:
    """1 / (1 + e⁻ˢ), without overflow."""
    f: Array = expit(np.asarray(s, dtype=float))
    return f
