"""The tests at a tree's nodes: at least m of n conditions hold.

The mathematics sees a table as `Codes`: each cell is the number of a category, or of the
narrow bin in which a measurement falls. A condition is then just a range of codes.
"""

from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nnkit.arrays import Indices

Codes: TypeAlias = Indices  # examples are rows
Mask: TypeAlias = NDArray[np.bool_]


def m_of_n(m: int, truths: ArrayLike) -> Mask:
    """Whether at least `m` of the truth values in each row hold."""
    return np.asarray(np.count_nonzero(truths, axis=-1) >= m)


@dataclass(frozen=True, order=True)
class Condition:
    """The code of one feature lies in range(start, stop) or, if `negated`, outside it."""

    feature: int
    start: int
    stop: int
    negated: bool = False
    text: str = field(default="", compare=False)

    def accepts(self, codes: Indices) -> Mask:
        """Whether the condition holds for each of these codes of its own feature."""
        return np.asarray(((self.start <= codes) & (codes < self.stop)) != self.negated)


@dataclass(frozen=True)
class Split:
    """An m-of-n test. A plain binary split is 1-of-1."""

    m: int
    conditions: tuple[Condition, ...]

    @property
    def features(self) -> set[int]:
        return {condition.feature for condition in self.conditions}

    @property
    def disjunctive(self) -> bool:
        """With two conditions or more, there are several ways to pass, to fail, or both."""
        return len(self.conditions) > 1

    def truths(self, X: Codes) -> Mask:
        """One row an example, one column a condition."""
        return np.array([c.accepts(X[:, c.feature]) for c in self.conditions]).T

    def passes(self, X: Codes) -> Mask:
        return m_of_n(self.m, self.truths(X))

    def lines(self) -> list[str]:
        """The test in words: its one condition, or a heading and then every condition."""
        texts = [condition.text for condition in self.conditions]
        if not self.disjunctive:
            return texts
        return [f"{'all' if self.m == len(texts) else f'at least {self.m}'} of", *texts]


# The splits from the root to a node, each with the branch taken: True where it passed.
Path: TypeAlias = tuple[tuple[Split, bool], ...]
