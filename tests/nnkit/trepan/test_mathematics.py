"""Hand-worked cases, and the query sampler against plain enumeration."""

import itertools

import numpy as np
import pytest
from scipy.stats import chisquare

from nnkit.trepan import draw_queries, gain_ratio, m_of_n, priority, stopping_test
from nnkit.trepan.search import Candidates, Search
from nnkit.trepan.splits import Condition, Split


def equals(feature, code, negated=False):
    return Condition(feature, code, code + 1, negated)


def follows(path, X):
    return np.all([split.passes(X) == passed for split, passed in path], axis=0)


def test_m_of_n_means_at_least_m():
    truths = [[0, 0, 0], [0, 1, 0], [1, 0, 1], [1, 1, 1]]
    assert m_of_n(2, truths).tolist() == [False, False, True, True]


def test_gain_ratio_by_hand():
    assert gain_ratio([4, 0], [0, 4]) == pytest.approx(1)
    assert gain_ratio([2, 2], [3, 3]) == pytest.approx(0)
    assert gain_ratio([4, 4], [0, 0]) == 0
    # Gain 1 − ¾ H(⅓) = 0.3113, over H(¼) = 0.8113.
    assert gain_ratio([2, 0], [2, 4]) == pytest.approx(0.3837, abs=1e-4)
    assert gain_ratio([[4, 2], [0, 0]], [[0, 2], [4, 4]]) == pytest.approx([1, 0.3837], abs=1e-4)


def test_priority_is_the_share_of_all_examples_that_a_leaf_gets_wrong():
    assert priority(reach=0.4, fidelity=0.75) == pytest.approx(0.1)


def test_stopping_needs_enough_evidence():
    # With n unanimous examples the chance is 0.95ⁿ⁺¹, which first falls below 0.05 at n = 58.
    assert not stopping_test(57, 57)
    assert stopping_test(58, 58)
    assert not stopping_test(955, 1000)
    assert stopping_test(970, 1000)
    assert not stopping_test(970, 1000, epsilon=0.01)


@pytest.mark.parametrize("seed", range(12))
def test_queries_have_the_exact_conditional_distribution(seed):
    rng = np.random.default_rng(seed)
    marginals = list(rng.dirichlet([8, 8, 8], size=5))
    first = (equals(0, 0), equals(1, 2, True), Condition(2, 0, 2), Condition(2, 1, 3))
    splits = [
        Split(1, (equals(2, 0),)),
        Split(int(rng.integers(1, 5)), first),
        Split(int(rng.integers(1, 3)), (equals(3, 1), equals(4, 1))),
        Split(1, (Condition(3, 0, 2),)),
    ]
    every_row = np.array(list(itertools.product(range(3), repeat=5)))
    witness = every_row[[rng.integers(len(every_row))]]
    path = tuple((split, bool(split.passes(witness)[0])) for split in splits)
    chance = np.prod([p[every_row[:, j]] for j, p in enumerate(marginals)], axis=0)
    possible = follows(path, every_row)

    queries = draw_queries(marginals, path, 50_000, rng)

    assert follows(path, queries).all()
    seen = np.bincount(np.ravel_multi_index(queries.T, [3] * 5), minlength=len(every_row))
    expected = len(queries) * chance[possible] / chance[possible].sum()
    assert chisquare(seen[possible], expected).pvalue > 0.001


def test_a_path_too_rare_for_rejection_sampling_is_drawn():
    path = ((Split(38, tuple(equals(j, 1) for j in range(40))), True),)
    queries = draw_queries([np.array([0.9, 0.1])] * 40, path, 500, np.random.default_rng(0))
    assert queries.sum(axis=1).min() == 38
    assert len(np.unique(queries, axis=0)) > 300


def test_paths_that_cannot_be_drawn_are_refused():
    marginals, rng = [np.array([0.5, 0.5])] * 3, np.random.default_rng(0)
    single = Split(1, (equals(0, 1),))
    with pytest.raises(ValueError, match="No example"):
        draw_queries(marginals, ((single, True), (single, False)), 5, rng)
    a, b = (Split(1, (equals(0, 1), equals(j, 1))) for j in (1, 2))
    with pytest.raises(ValueError, match="share a feature"):
        draw_queries(marginals, ((a, True), (b, True)), 5, rng)


def test_counts_agree_with_testing_each_condition():
    rng = np.random.default_rng(0)
    X, y = rng.integers(4, size=(200, 3)), rng.integers(3, size=200)
    conditions = [equals(0, 3), equals(1, 0, True), Condition(2, 1, 3), Condition(2, 0, 4)]
    expected = [[c.accepts(X[y == k, c.feature]).sum() for c in conditions] for k in range(3)]
    assert Candidates(conditions, [4] * 3).count(X, y, 3).tolist() == expected


@pytest.mark.parametrize("m", range(1, 6))
def test_the_climb_finds_a_planted_test_and_leaves_taken_features_alone(m):
    X = np.random.default_rng(m).integers(2, size=(2000, 12))
    y = m_of_n(m, X[:, :5]).astype(int)
    candidates = Candidates([equals(j, v) for j in range(12) for v in (0, 1)], [2] * 12)
    search = Search(candidates, X, y)

    split = search.best_split(set(), 10)
    assert split.features == set(range(5))
    assert (split.passes(X) == y).mean() in (0, 1)
    assert search.best_split({0, 1}, 10).features == {2, 3, 4}
    assert len(search.best_split(set(), 2).conditions) == 2
