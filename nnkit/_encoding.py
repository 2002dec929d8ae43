"""From a table as people keep it to the inputs that a network needs."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from pandas.api.types import is_numeric_dtype, is_string_dtype
from sklearn.utils import check_array

from nnkit._arguments import listing, require_no_gaps, require_same_rows
from nnkit.arrays import Array, Indices, Matrix

_MOST_VALUES = 1000  # in a text column, since each becomes an input


@dataclass(frozen=True)
class Table:
    """A table's columns, parted into the continuous and the discrete."""

    numbers: Matrix
    text: np.ndarray
    is_text: tuple[bool, ...]  # for each original column

    @classmethod
    def read(cls, X: Any, is_text: tuple[bool, ...] | None = None) -> Self:
        """Read a DataFrame or an array. `is_text` holds it to the kinds seen in training."""
        if not isinstance(X, pd.DataFrame) and not any(is_text or ()):
            numbers = as_numbers(X, "X is an array with text in it. Pass it as a DataFrame.")
            require_no_gaps("X", ~np.isfinite(numbers))
            return cls(numbers, np.empty((len(numbers), 0)), (False,) * numbers.shape[1])

        frame = pd.DataFrame(X)
        if frame.empty:
            raise ValueError(f"X has shape {frame.shape}. It needs at least one row and column.")
        require_no_gaps("X", frame.isna().to_numpy(), frame.index, frame.columns)
        if is_text is None or len(is_text) != frame.shape[1]:
            is_text = tuple(_is_text(column) for _, column in frame.items())
        discrete = np.array(is_text)
        continuous = frame.loc[:, ~discrete]
        numbers = _numbers(continuous)
        require_no_gaps("X", ~np.isfinite(numbers), frame.index, continuous.columns)
        return cls(numbers, frame.loc[:, discrete].to_numpy(dtype=object), is_text)

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.numbers), len(self.is_text)

    def take(self, rows: Indices) -> "Table":
        return Table(self.numbers[rows], self.text[rows], self.is_text)


@dataclass(frozen=True)
class Scale:
    """Moves each column to mean 0 and standard deviation 1, and back."""

    mean: Array
    spread: Array

    @classmethod
    def fit(cls, numbers: Matrix) -> Self:
        constant = (numbers == numbers[0]).all(axis=0)
        return cls(numbers.mean(axis=0), np.where(constant, 1.0, numbers.std(axis=0)))

    def apply(self, numbers: Array) -> Array:
        return (numbers - self.mean) / self.spread

    def undo(self, scaled: Array) -> Array:
        return scaled * self.spread + self.mean


@dataclass(frozen=True)
class Encoding:
    """Scaled numbers, then one 0/1 input for each value of each discrete column."""

    scale: Scale
    values: list[pd.Index]
    is_text: tuple[bool, ...]

    @classmethod
    def fit(cls, table: Table) -> Self:
        values = [pd.Index(sorted(set(column), key=str), dtype=object) for column in table.text.T]
        return cls(Scale.fit(table.numbers), values, table.is_text)

    @property
    def width(self) -> int:
        return len(self.scale.mean) + sum(map(len, self.values))

    def apply(self, table: Table) -> Matrix:
        """A value that training never saw turns on none of its column's inputs."""
        blocks = [self.scale.apply(table.numbers)]
        for values, column in zip(self.values, table.text.T, strict=True):
            which = values.get_indexer(pd.Index(column, dtype=object))
            blocks.append(which[:, None] == np.arange(len(values)))
        return np.hstack(blocks)


def as_numbers(values: Any, if_text: str, ensure_2d: bool = True) -> Array:
    """Floats, or scikit-learn's usual refusals; for text, the message `if_text`."""
    try:
        numbers: Array = check_array(
            values, dtype=float, ensure_2d=ensure_2d, ensure_all_finite=False
        )
    except ValueError as refusal:
        if "could not convert string" in str(refusal):
            raise ValueError(if_text) from refusal
        raise
    return numbers


def read_targets(y: Any, rows: int) -> np.ndarray:
    """`y` as an array of `rows` targets, none of them missing."""
    values = np.asarray(y)
    require_same_rows("y", len(np.atleast_1d(values)), rows)
    if values.dtype.kind == "U":  # in a list of labels, NumPy has spelled a NaN as text
        require_no_gaps("y", pd.isna(np.asarray(y, dtype=object)))
    gaps = ~np.isfinite(values) if values.dtype.kind == "f" else pd.isna(values)
    require_no_gaps("y", gaps, y.index if isinstance(y, pd.Series | pd.DataFrame) else None)
    return values


def _is_text(column: pd.Series) -> bool:
    if is_numeric_dtype(column.dtype):
        return False
    if not isinstance(column.dtype, pd.CategoricalDtype):
        if not is_string_dtype(column.dtype):
            raise ValueError(
                f"Column '{column.name}' holds {column.dtype} values, which are neither numbers "
                "nor text. Turn it into numbers, such as days since a start, or drop it."
            )
        # One "?" or a decimal comma makes pandas read a whole column of measurements as text.
        distinct = pd.Series(column.unique()).astype(str)
        if distinct.str.fullmatch(r"\s*[-+]?[.,]?\d[\d.,]*([eE][-+]?\d+)?\s*").mean() > 0.5:
            return False
    if column.nunique() > _MOST_VALUES:
        raise ValueError(
            f"Column '{column.name}' has {column.nunique():,} different values, and each would "
            f"become an input (the limit is {_MOST_VALUES:,}). If it is a name or an ID, drop it."
        )
    return True


def _numbers(frame: pd.DataFrame) -> Matrix:
    for name, column in frame.select_dtypes(exclude=["number", "bool"]).items():
        unread = column[pd.to_numeric(column.astype(object), errors="coerce").isna()]
        if len(unread):
            raise ValueError(
                f"Column '{name}' should hold numbers, but has {unread.iloc[0]!r} and the like in "
                f"{listing('row', list(unread.index))}. Tell pd.read_csv about gaps (na_values=) "
                "or decimal commas (decimal=','); if these are codes, use .astype('category')."
            )
    numbers: Matrix = frame.to_numpy(dtype=float)
    return numbers
