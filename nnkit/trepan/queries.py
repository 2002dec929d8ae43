"""Invent examples that reach a node, for the oracle to label.

Features are drawn independently from their marginals, given that the example follows the path.
The draw is exact and rejects nothing, so a rare path costs no more than a common one. That is
possible because no two disjunctive splits on a path share a feature.
"""

from collections.abc import Sequence

import numpy as np

from nnkit.arrays import Indices, Matrix, Vector
from nnkit.trepan.splits import Codes, Path, Split


def draw_queries(
    marginals: Sequence[Vector], path: Path, n: int, rng: np.random.Generator
) -> Codes:
    """`n` rows that follow `path`. `marginals[j][v]` is the chance that feature j has code v."""
    chances = list(marginals)
    for split, passed in path:
        if not split.disjunctive:
            (condition,) = split.conditions
            p = chances[condition.feature]
            chances[condition.feature] = p * (condition.accepts(np.arange(len(p))) == passed)

    columns: dict[int, Indices] = {}
    for split, passed in path:
        if split.disjunctive:
            if split.features & columns.keys():
                raise ValueError("Two disjunctive splits on this path share a feature.")
            columns |= _draw_together(chances, split, passed, n, rng)
    for feature, p in enumerate(chances):
        if feature not in columns:
            columns[feature] = _draw(p, n, rng)
    return np.array([columns[feature] for feature in range(len(chances))]).T


def _draw_together(
    chances: Sequence[Vector], split: Split, passed: bool, n: int, rng: np.random.Generator
) -> dict[int, Indices]:
    """Draw the features of one m-of-n split in turn, given its outcome.

    Each code is weighted by the chance that the features still to come complete that outcome.
    """
    features = sorted(split.features)
    votes = {feature: np.zeros(len(chances[feature]), dtype=np.intp) for feature in features}
    for condition in split.conditions:
        votes[condition.feature] += condition.accepts(np.arange(len(votes[condition.feature])))

    # Work backwards. outlook[k] is the chance of the outcome once k conditions hold, and any
    # k above m is as good as m.
    tallies = np.arange(split.m + 1)
    outlook = ((tallies == split.m) == passed).astype(float)
    weights: dict[int, Matrix] = {}
    for feature in reversed(features):
        after = np.minimum(tallies[:, None] + votes[feature], split.m)
        weights[feature] = chances[feature] * outlook[after]
        outlook = weights[feature].sum(axis=1)

    columns = {}
    held = np.zeros(n, dtype=np.intp)
    for feature in features:
        codes = np.empty(n, dtype=np.intp)
        for k in np.flatnonzero(np.bincount(held)):
            rows = np.flatnonzero(held == k)
            codes[rows] = _draw(weights[feature][k], len(rows), rng)
        columns[feature] = codes
        held = np.minimum(held + votes[feature][codes], split.m)
    return columns


def _draw(weights: Vector, n: int, rng: np.random.Generator) -> Indices:
    cumulative = weights.cumsum()
    if not cumulative[-1] > 0:
        raise ValueError("No example can follow this path.")
    return np.searchsorted(cumulative / cumulative[-1], rng.random(n), side="right")
