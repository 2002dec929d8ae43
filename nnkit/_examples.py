"""A set of examples, or several sets side by side for a stack of networks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from nnkit._arguments import require_no_gaps, require_same_rows
from nnkit.arrays import Array, Indices


@dataclass(slots=True)
class Examples:
    """Inputs `X` and targets `D`, one row an example.

    Sets of unequal size are padded to one shape. `real` then holds 1 for an example and 0 for
    padding, so that multiplying by it removes the padding from errors and deltas.
    """

    X: Array
    D: Array
    real: Array | None = None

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
        real = _padded([np.ones_like(each.D) for each in sets])
        X, D = _padded([each.X for each in sets]), _padded([each.D for each in sets])
        return cls(X, D, None if real.all() else real)

    def __len__(self) -> int:
        return int(self.X.shape[-2])

    def count(self) -> int | Array:
        """The real examples in each set."""
        return len(self) if self.real is None else self.real[..., 0].sum(axis=-1)

    def take(self, rows: Indices) -> "Examples":
        real = None if self.real is None else self.real.take(rows, axis=-2)
        return Examples(self.X.take(rows, axis=-2), self.D.take(rows, axis=-2), real)

    def batches(self, size: int) -> Iterator["Examples"]:
        for start in range(0, len(self), size):
            rows = np.s_[..., start : start + size, :]
            yield Examples(
                self.X[rows], self.D[rows], None if self.real is None else self.real[rows]
            )


def _padded(matrices: list[Array]) -> Array:
    stack = np.zeros((len(matrices), *np.max([M.shape for M in matrices], axis=0)))
    for layer, M in zip(stack, matrices, strict=True):
        layer[: M.shape[0], : M.shape[1]] = M
    return stack
