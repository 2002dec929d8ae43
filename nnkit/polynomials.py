"""Polynomials fitted by least squares: the smallest models that overfit.

Weights run from the highest power down to the bias, which is the order that `np.polyval` takes.
"""

import numpy as np

from nnkit.arrays import Matrix, Vector
from nnkit.rules import least_squares


def powers(x: Vector, degree: int) -> Matrix:
    """One augmented row (xᵏ, …, x, 1) for each entry of `x`, where k is `degree`."""
    return np.vander(np.asarray(x, dtype=float), degree + 1)


def fit_polynomial(x: Vector, d: Vector, degree: int) -> Vector:
    """The weights of the polynomial of this degree that has the least squared error."""
    return least_squares(powers(x, degree), d)


def rms_error(w: Vector, x: Vector, d: Vector) -> float:
    """The size of a typical miss of the polynomial `w` on these examples."""
    return float(np.sqrt(np.mean((d - np.polyval(w, x)) ** 2)))


def noisy_wave(n: int, noise: float = 0.3, seed: int = 0) -> tuple[Vector, Vector]:
    """`n` evenly spaced x from −1 to 1, and sin πx plus normal noise of this standard deviation."""
    x = np.linspace(-1.0, 1.0, n)
    return x, np.sin(np.pi * x) + noise * np.random.default_rng(seed).normal(size=n)
