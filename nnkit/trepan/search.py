"""Choose a node's split: the best single condition seeds a hill climb over m-of-n tests."""

from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import xlogy

from nnkit.arrays import Array, Indices, Matrix
from nnkit.trepan.splits import Codes, Condition, Mask, Split

_BEAM = 2  # how many tests climb side by side
_PATIENCE = 3  # steps without a new best: a step down often leads to two steps up
# A condition must earn this many bits over the whole sample: a likelihood-ratio test at the
# 1% level (χ² = 6.63), without which the climb fits the noise in its queries.
_PRICE = 6.63 / (2 * np.log(2))
_ROUNDING = 1e-6


def _information(counts: Array) -> Array:
    """The entropy of the counts along the first axis, in bits, times their total."""
    total = counts.sum(axis=0)
    return np.asarray((xlogy(total, total) - xlogy(counts, counts).sum(axis=0)) / np.log(2))


def _gain(passed: Array, failed: Array) -> Array:
    """The information gain, in bits, times the number of examples."""
    return _information(passed + failed) - _information(passed) - _information(failed)


def gain_ratio(passed: ArrayLike, failed: ArrayLike) -> Array:
    """A split's information gain over the entropy of the split itself; 0 if a side is empty.

    `passed` and `failed` count the examples of each class on each side. Give them one column a
    split to score many splits at once.
    """
    yes, no = np.asarray(passed, dtype=float), np.asarray(failed, dtype=float)
    cost = _information(np.array([yes.sum(axis=0), no.sum(axis=0)]))
    return np.asarray(_gain(yes, no) / np.where(cost > _ROUNDING, cost, np.inf))


class Candidates:
    """Every condition that a split may use, with the codes of all features laid end to end."""

    def __init__(self, conditions: Sequence[Condition], sizes: Sequence[int]) -> None:
        self.conditions = conditions
        self.position = {condition: i for i, condition in enumerate(conditions)}
        self.offsets = np.cumsum([0, *sizes])
        fields = [(c.feature, c.start, c.stop, c.negated) for c in conditions]
        self.feature, start, stop, self.negated = np.array(fields, dtype=np.intp).reshape(-1, 4).T
        self.start = self.offsets[self.feature] + start
        self.stop = self.offsets[self.feature] + stop

    def count(self, X: Codes, y: Indices, n_classes: int) -> Matrix:
        """Entry [c, i] counts the examples of class c for which condition i holds."""
        width = self.offsets[-1] + 1
        cells = X + (self.offsets[:-1] + 1) + (y * width)[:, None]
        histogram = np.bincount(cells.ravel(), minlength=n_classes * width)
        below = histogram.reshape(n_classes, width).cumsum(axis=1, dtype=float)
        inside = below[:, self.stop] - below[:, self.start]
        outside = np.bincount(y, minlength=n_classes)[:, None] - inside
        counts: Matrix = np.where(self.negated, outside, inside)
        return counts


class _Scored(NamedTuple):
    gain: float
    split: Split


def _merit(test: _Scored) -> float:
    return float(test.gain - _PRICE * len(test.split.conditions))


class Search:
    """The search at one node, whose examples `X` the oracle put in the classes `y`."""

    def __init__(self, candidates: Candidates, X: Codes, y: Indices) -> None:
        self.candidates, self.y = candidates, y
        self.by_row, self.X = np.ascontiguousarray(X), np.asfortranarray(X)
        self.totals = np.bincount(y).astype(float)[:, None]

    def best_split(self, taken: Set[int], max_conditions: int) -> Split | None:
        """None if no condition tells the classes apart. No `taken` feature joins a disjunction."""
        free = ~np.isin(self.candidates.feature, list(taken))
        seeds = self._seeds(np.ones_like(free))
        if not seeds:
            return None
        best = seeds[0]
        beam = self._seeds(free) if best.split.features & taken else seeds
        for n in range(2, max_conditions + 1):
            moves = [move for test in beam for move in self._moves(test.split, free)]
            distinct = {(move.split.m, frozenset(move.split.conditions)): move for move in moves}
            beam = sorted(distinct.values(), key=_merit, reverse=True)[:_BEAM]
            best = max([best, *beam], key=_merit)
            if n - len(best.split.conditions) >= _PATIENCE:
                break
        while (shorter := max([best, *self._removals(best.split)], key=_merit)) is not best:
            best = shorter
        return Split(best.split.m, tuple(sorted(best.split.conditions)))

    def _seeds(self, allowed: Mask) -> list[_Scored]:
        """The condition with the best gain ratio, and its opposite, which climbs differently."""
        passed = self.candidates.count(self.by_row, self.y, len(self.totals))
        failed = self.totals - passed
        gains = _gain(passed, failed) * allowed
        if not (gains > _ROUNDING).any():
            return []
        # The ratio alone favours slivers, so a seed must also have half of the best gain.
        best = np.argmax(gain_ratio(passed, failed) * (gains >= gains.max() / 2))
        same_feature = self.candidates.feature == self.candidates.feature[best]
        seeds = []
        for side in (passed, failed):
            tied = np.flatnonzero(same_feature & (passed == side[:, [best]]).all(axis=0))
            if len(tied):  # of thresholds with no example between them, take the middle one
                condition = self.candidates.conditions[tied[len(tied) // 2]]
                seeds.append(_Scored(gains[best], Split(1, (condition,))))
        return seeds

    def _moves(self, split: Split, free: Mask) -> Iterator[_Scored]:
        """The best steps from m-of-n to m-of-(n+1) and to (m+1)-of-(n+1)."""
        conditions = split.conditions
        allowed = free.copy()
        allowed[[self.candidates.position[condition] for condition in conditions]] = False
        held = split.truths(self.X).sum(axis=1)
        for m in (split.m, split.m + 1):
            # The new condition decides only the examples that are one short of m.
            short = held == m - 1
            decided = self.candidates.count(self.by_row[short], self.y[short], len(self.totals))
            gains = self._gains(self._classes(held >= m) + decided) * allowed
            for i in np.argsort(-gains, kind="stable")[:_BEAM]:
                if gains[i] > 0:
                    yield _Scored(gains[i], Split(m, (*conditions, self.candidates.conditions[i])))

    def _removals(self, split: Split) -> Iterator[_Scored]:
        """The tests with one condition fewer: later conditions can make an early one useless."""
        truths = split.truths(self.X)
        held = truths.sum(axis=1)
        for i in range(len(split.conditions)):
            others = split.conditions[:i] + split.conditions[i + 1 :]
            for m in (split.m, split.m - 1):
                if 1 <= m <= len(others):
                    (gain,) = self._gains(self._classes(held - truths[:, i] >= m))
                    yield _Scored(gain, Split(m, others))

    def _classes(self, rows: Mask) -> Matrix:
        return np.bincount(self.y, weights=rows).astype(float)[:, None]

    def _gains(self, passed: Matrix) -> Array:
        return _gain(passed, self.totals - passed)
