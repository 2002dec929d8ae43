"""Translate between the user's table and the codes that the mathematics works on."""

from typing import Any, TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from nnkit.arrays import Vector
from nnkit.trepan.columns import describe
from nnkit.trepan.splits import Codes

Rows: TypeAlias = pd.DataFrame | NDArray[Any]


class Table:
    """The form of a training table: its columns, their values and their dtypes."""

    def __init__(self, X: Rows) -> None:
        self.header = X.columns if isinstance(X, pd.DataFrame) else None
        self.dtype = None if isinstance(X, pd.DataFrame) else X.dtype
        self.columns = [describe(values) for values in _series(X)]
        self.conditions = [
            condition
            for feature, column in enumerate(self.columns)
            for condition in column.conditions(feature)
        ]

    def encode(self, X: Rows) -> Codes:
        pairs = zip(self.columns, _series(X), strict=True)
        return np.array([column.encode(values) for column, values in pairs]).T

    def decode(self, X: Codes, rng: np.random.Generator) -> Rows:
        """Rows with these codes, in the form that the oracle was trained on."""
        values = {j: column.decode(X[:, j], rng) for j, column in enumerate(self.columns)}
        rows = pd.DataFrame(values, copy=False)
        if self.header is None:
            return rows.to_numpy(dtype=self.dtype)
        return rows.set_axis(self.header, axis="columns")

    def marginals(self, X: Codes) -> list[Vector]:
        return [column.marginal(X[:, j]) for j, column in enumerate(self.columns)]


def _series(X: Rows) -> list[pd.Series]:
    if not isinstance(X, pd.DataFrame):
        X = pd.DataFrame(X).infer_objects().add_prefix("x")
    return [values for _, values in X.items()]
