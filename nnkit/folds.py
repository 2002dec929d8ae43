"""Ways to part rows into those to train on and those to test on."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from nnkit._arguments import require_count, require_no_gaps
from nnkit.arrays import Indices
from nnkit.network import Seed


class Split(NamedTuple):
    """Row positions, in rising order: use `X[split.train]`, or `table.iloc[split.train]`."""

    train: Indices
    test: Indices


def holdout(
    n: int, fraction: float = 1 / 3, seed: Seed = 0, *, labels: ArrayLike | None = None
) -> Split:
    """Hold out a random `fraction` of `n` rows. With `labels`, that fraction of each class."""
    held = round(n * fraction)
    if not 0 < held < n:
        raise ValueError(
            f"Holding out {fraction:.3g} of {n} rows leaves one side empty. "
            "Use a fraction nearer 1/2, or more rows."
        )
    classes = np.zeros(n, dtype=np.intp) if labels is None else _codes("labels", labels)
    if len(classes) != n:
        raise ValueError(f"There are {n} rows but {len(classes)} labels. Give one label a row.")
    evenly_spaced = ((np.arange(held) + 0.5) * n / held).astype(np.intp)
    is_test = np.zeros(n, dtype=bool)
    is_test[_shuffled_by_class(classes, seed)[evenly_spaced]] = True
    return _split(is_test)


def k_folds(n: int, k: int = 10, seed: Seed = 0) -> list[Split]:
    """`k` splits of `n` shuffled rows. Each row is tested once; fold sizes differ by at most 1."""
    return stratified_folds(np.zeros(n), k, seed)


def stratified_folds(labels: ArrayLike, k: int = 10, seed: Seed = 0) -> list[Split]:
    """Like `k_folds`, with each class dealt out among the folds as evenly as it can be."""
    classes = _codes("labels", labels)
    _require_enough(len(classes), "rows", k)
    fold = np.empty_like(classes)
    fold[_shuffled_by_class(classes, seed)] = np.arange(len(classes)) % k
    return [_split(fold == i) for i in range(k)]


def grouped_folds(groups: ArrayLike, k: int = 10, seed: Seed = 0) -> list[Split]:
    """Like `k_folds`, but the rows of one group, such as a speaker, stay in one fold."""
    group = _codes("groups", groups)
    sizes = np.bincount(group)
    _require_enough(len(sizes), "groups", k)
    fold, filled = np.empty_like(sizes), np.zeros(k)
    # The largest groups go first, each into the emptiest fold.
    for g in _shuffled_by_class(-sizes, seed):
        fold[g] = filled.argmin()
        filled[fold[g]] += sizes[g]
    return [_split(fold[group] == i) for i in range(k)]


def _split(is_test: np.ndarray) -> Split:
    return Split(np.flatnonzero(~is_test), np.flatnonzero(is_test))


def _shuffled_by_class(classes: Indices, seed: Seed) -> Indices:
    """All rows, one class after another, in random order within each."""
    rows = np.random.default_rng(seed).permutation(len(classes))
    return rows[np.argsort(classes[rows], kind="stable")]


def _codes(name: str, values: ArrayLike) -> Indices:
    column = np.asarray(values)
    if column.ndim != 1:
        raise ValueError(f"{name} must hold one value a row, but has shape {column.shape}.")
    codes: Indices = pd.factorize(column)[0]
    require_no_gaps(name, codes < 0)
    return codes


def _require_enough(count: int, things: str, k: int) -> None:
    require_count("The number of folds", k, least=2)
    if k > count:
        raise ValueError(
            f"{count} {things} cannot fill {k} folds. Use at most {count} folds, or more {things}."
        )
