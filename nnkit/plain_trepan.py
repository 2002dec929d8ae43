"""Notebook 12: the paper's TREPAN for 0/1 features and classes, from parts that can be swapped.

A condition is a pair (feature, value), and a test is a pair (m, conditions). For real tables,
use `nnkit.TrepanClassifier`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from nnkit import trepan
from nnkit.arrays import Indices, Vector
from nnkit.trepan.splits import Condition, Mask, Split
from nnkit.trepan.tree import Fork, Node, classify

Test: TypeAlias = tuple[int, list[tuple[int, int]]]
Path: TypeAlias = list[tuple[Test, bool]]
Model: TypeAlias = Callable[[Indices], Indices]

_RARE = 0.1  # below this reach, a student's rejection sampling could take minutes


def scores(predictions: ArrayLike, answers: ArrayLike, labels: ArrayLike) -> tuple[float, float]:
    """The accuracy of a tree's predictions, and their fidelity to the oracle's answers."""
    said = np.asarray(predictions)
    return float(np.mean(said == labels)), float(np.mean(said == answers))


def passes(test: Test, X: ArrayLike, m_of_n: Callable[..., Any] = trepan.m_of_n) -> Mask:
    """Whether each row of `X` passes the test."""
    m, conditions = test
    features, values = zip(*conditions, strict=True)
    return np.asarray(m_of_n(m, np.asarray(X)[..., list(features)] == values), dtype=bool)


def moves(test: Test, features: Sequence[int]) -> list[Test]:
    """Every m-of-(n+1) and (m+1)-of-(n+1) test that adds one of the features not yet used."""
    m, conditions = test
    unused = sorted(set(features) - {feature for feature, _ in conditions})
    return [(k, [*conditions, (f, v)]) for f in unused for v in (0, 1) for k in (m, m + 1)]


def climb(
    test: Test, neighbours: Callable[[Test], Sequence[Test]], score: Callable[[Test], float]
) -> Test:
    """Move to the best neighbour for as long as it scores higher."""
    while (best := max([test, *neighbours(test)], key=score)) is not test:
        test = best
    return test


def draw_queries(chances: Vector, path: Path, n: int, rng: np.random.Generator) -> Indices:
    """`n` rows that follow the path; feature j is 1 with `chances[j]` before that constraint."""
    splits = tuple((_split(test, [""] * len(chances)), passed) for test, passed in path)
    return trepan.draw_queries([np.array([1 - p, p]) for p in chances], splits, n, rng)


def one_fold(
    train_network: Callable[[Indices, Indices], Model],
    extract: Callable[[Model, Indices], Model],
    X: Indices,
    labels: Indices,
    train: Indices,
    test: Indices,
) -> tuple[float, float, float]:
    """The network's accuracy, the tree's accuracy and its fidelity, on the test rows."""
    oracle = train_network(X[train], labels[train])
    answers, predictions = oracle(X[test]), extract(oracle, X[train])(X[test])
    return float(np.mean(answers == labels[test])), *scores(predictions, answers, labels[test])


def _split(test: Test, names: Sequence[str]) -> Split:
    m, conditions = test
    words = (Condition(f, v, v + 1, text=f"{names[f]} {'≠='[v]} yes") for f, v in conditions)
    return Split(m, tuple(sorted(words)))


@dataclass(frozen=True)
class Parts:
    """The functions that a student writes in the notebook."""

    gain_ratio: Callable[..., Any] = trepan.gain_ratio
    m_of_n: Callable[..., Any] = trepan.m_of_n
    moves: Callable[..., Any] = moves
    climb: Callable[..., Any] = climb
    draw_queries: Callable[..., Any] = draw_queries
    priority: Callable[..., Any] = trepan.priority


@dataclass(frozen=True)
class _Sample:
    path: Path
    X: Indices  # the training rows that follow the path, then the queries
    answers: Indices


class Tree:
    """A tree that imitates `oracle`. It starts as one leaf; call it on rows to classify them."""

    def __init__(
        self,
        oracle: Model,
        X: Indices,
        names: Sequence[str],
        classes: Sequence[str],
        parts: Parts | None = None,
        *,
        max_conditions: int = 15,
        min_sample: int = 1000,
        seed: int = 0,
    ) -> None:
        self._oracle, self._X, self._names, self._classes = oracle, X, names, classes
        self._parts, self._max_conditions = parts or Parts(), max_conditions
        self._min_sample, self._rng = min_sample, np.random.default_rng(seed)
        self._nodes: list[Node] = []
        self._splits: dict[int, tuple[Split, int]] = {}  # with the number of the "yes" child
        self._open: dict[int, _Sample] = {}
        self._add_leaf([], reach=1.0)

    def __call__(self, X: Indices) -> Indices:
        return classify(self.root, X)

    @property
    def root(self) -> Node:
        """The tree as it stands, which prints as rules and can `draw` itself."""
        return self._subtree(0)

    @property
    def next_leaf(self) -> int | None:
        """The number of the open leaf with the highest priority; of equals, the oldest."""
        return max(self._open, key=lambda number: self._nodes[number].priority, default=None)

    def grow(self, max_nodes: int = 15) -> "Tree":
        """Expand leaves, best first, until none is open or there are `max_nodes` tests."""
        while len(self._splits) < max_nodes and (number := self.next_leaf) is not None:
            sample, node = self._open.pop(number), self._nodes[number]
            test = self._choose_test(sample)
            if test is None:
                self._nodes[number] = replace(node, closed=True)
                continue
            self._splits[number] = _split(test, self._names), len(self._nodes)
            share = float(passes(test, sample.X).mean())
            self._add_leaf([*sample.path, (test, True)], node.reach * share)
            self._add_leaf([*sample.path, (test, False)], node.reach * (1 - share))
        return self

    def _add_leaf(self, path: Path, reach: float) -> None:
        X = self._X
        for test, outcome in path:
            X = X[passes(test, X) == outcome]
        if (short := self._min_sample - len(X)) > 0:
            draw = draw_queries if reach < _RARE else self._parts.draw_queries
            queries = draw(self._X.mean(axis=0), path, short, self._rng)
            X = np.vstack([X, np.asarray(queries, dtype=np.intp)])
        answers = np.asarray(self._oracle(X))
        counts = np.bincount(answers)
        label, agreeing, number = int(counts.argmax()), int(counts.max()), len(self._nodes)
        fidelity, closed = agreeing / len(X), trepan.stopping_test(agreeing, len(X))
        priority = float(self._parts.priority(reach, fidelity))
        name = self._classes[label]
        self._nodes.append(Node(number, name, label, reach, fidelity, priority, closed))
        if not closed:
            self._open[number] = _Sample(path, np.asfortranarray(X), answers)

    def _choose_test(self, sample: _Sample) -> Test | None:
        parts, totals = self._parts, np.bincount(sample.answers, minlength=2)

        def score(test: Test) -> float:
            passed = passes(test, sample.X, parts.m_of_n)
            counts = np.bincount(sample.answers[passed], minlength=2)
            # Rounded, so that equally good tests tie whichever way gain_ratio is written.
            return round(float(parts.gain_ratio(counts, totals - counts)), 9)

        features = range(self._X.shape[1])
        taken = {f for (_, used), _ in sample.path if len(used) > 1 for f, _ in used}
        free = [f for f in features if f not in taken]

        def neighbours(test: Test) -> list[Test]:
            conditions = test[1]
            if len(conditions) >= self._max_conditions or taken & {f for f, _ in conditions}:
                return []
            # In one order, so that ties fall the same way however `moves` lists them.
            return sorted((m, sorted(longer)) for m, longer in parts.moves(test, free))

        seed = max(((1, [(f, 1)]) for f in features), key=score)
        return parts.climb(seed, neighbours, score) if score(seed) > 0 else None

    def _subtree(self, number: int) -> Node:
        if number not in self._splits:
            return self._nodes[number]
        split, yes = self._splits[number]
        fork = Fork(split, self._subtree(yes), self._subtree(yes + 1))
        return replace(self._nodes[number], fork=fork)
