"""Where a threshold logic unit's boundary lies, and whether any boundary splits two classes."""

import itertools

import numpy as np

from nnkit.arrays import Matrix, Vector


def signed_distance(w: Vector, theta: float, X: Matrix) -> Vector:
    """How far each plain row of `X` is from the hyperplane: positive on the side that fires."""
    return (X @ w - theta) / float(np.linalg.norm(w))


def binary_rows(n: int) -> Matrix:
    """All 2ⁿ rows of `n` zeros and ones, in counting order."""
    return np.array(list(itertools.product([0.0, 1.0], repeat=n)))


def constraints(X: Matrix, d: Vector) -> tuple[Matrix, Vector]:
    """`A` and `b`, where `A @ w <= b` asks for s ≥ 1 on the 1s of `d` and s ≤ −1 on its 0s."""
    flip = np.where(d == 1, -1.0, 1.0)
    return flip[:, None] * X, np.full(len(X), -1.0)


def satisfy(A: Matrix, b: Vector) -> Vector | None:
    """Some `w` for which `A @ w <= b`, or None if there is none."""
    from scipy.optimize import linprog

    # Any solution will do, so there is nothing to minimise. Weights may be negative.
    result = linprog(np.zeros(np.shape(A)[1]), A_ub=A, b_ub=b, bounds=(None, None))
    if result.success:
        return np.asarray(result.x, dtype=float)
    if result.status == 2:  # infeasible
        return None
    raise ArithmeticError(f"The linear program was not decided: {result.message}")


def separate(X: Matrix, d: Vector) -> Vector | None:
    """Weights of a TLU that gives the 0/1 labels `d` on the augmented `X`; None if none does."""
    return satisfy(*constraints(X, d))
