"""A set of examples, or several sets side by side for a stack of networks."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nnkit._arguments import require_no_gaps, require_same_rows
from nnkit.arrays import Array, Indices


@dataclass(slots=True)
class Examples:
    """Inputs `X` and targets `D`, one row an example.

    Sets of unequal size are padded to one shape. `real` is then a column that is true for an
    example and false for padding.
    """

    X: Array
    D: Array
    real: np.ndarray | None = None

    @classmethod
    def checked(cls, X: ArrayLike, D: ArrayLike, of: str = "") -> Self:
        inputs, targets = np.asarray(X, dtype=float), np.asarray(D, dtype=float)
        if targets.ndim == 1:
            targets = targets[:, None]
        if inputs.ndim != 2 or targets.ndim != 2 or len(inputs) == 0:
            raise ValueError(
                f"X and D{of} need one row an example, but have shapes {inputs.shape} and "
                f"{np.shape(D)}. For a single input, use X.reshape(-1, 1)."
            )
        require_same_rows(f"D{of}", len(targets), len(inputs))
        require_no_gaps(f"X{of}", ~np.isfinite(inputs))
        require_no_gaps(f"D{of}", ~np.isfinite(targets))
        return cls(inputs, targets)

    @classmethod
    def side_by_side(cls, sets: Sequence[Self]) -> Self:
        real = _padded([np.ones((len(each), 1), dtype=bool) for each in sets])
        X, D = _padded([each.X for each in sets]), _padded([each.D for each in sets])
        return cls(X, D, None if real.all() else real)

    def __len__(self) -> int:
        return int(self.X.shape[-2])

    def count(self) -> int | Array:
        """The real examples in each set."""
        return len(self) if self.real is None else self.real[..., 0].sum(axis=-1)

    def take(self, rows: Indices) -> "Examples":
        X, D = self.X.take(rows, -2), self.D.take(rows, -2)
        if self.real is None:
            return Examples(X, D)
        real = self.real.take(rows, -2)
        return Examples(X, D, None if real.all() else real)

    def batches(self, size: int, order: Indices | None = None) -> Iterable["Examples"]:
        if size >= len(self):
            return [self]
        rows = np.arange(len(self)) if order is None else order
        return (self.take(rows[start : start + size]) for start in range(0, len(rows), size))


def _padded(matrices: list[np.ndarray]) -> np.ndarray:
    stack = np.zeros(
        (len(matrices), *np.max([M.shape for M in matrices], axis=0)), matrices[0].dtype
    )
    for layer, M in zip(stack, matrices, strict=True):
        layer[: M.shape[0], : M.shape[1]] = M
    return stack
