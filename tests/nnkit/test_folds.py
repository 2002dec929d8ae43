import numpy as np
import pytest

from nnkit.folds import grouped_folds, holdout, k_folds, stratified_folds


@pytest.mark.parametrize("seed", range(25))
def test_every_row_is_tested_once_in_balanced_folds(seed):
    rng = np.random.default_rng(seed)
    n, k = rng.integers(23, 90), rng.integers(2, 8)
    labels, groups = rng.choice(["a", "b", "c"], n, p=[0.7, 0.25, 0.05]), rng.integers(0, 20, n)
    plain, stratified = k_folds(n, k, seed), stratified_folds(labels, k, seed)
    grouped = grouped_folds(groups, k, seed)
    for folds, slack in [(plain, 1), (stratified, 1), (grouped, np.bincount(groups).max())]:
        assert len(folds) == k
        assert sorted(np.concatenate([test for _, test in folds])) == list(range(n))
        assert all(sorted([*train, *test]) == list(range(n)) for train, test in folds)
        assert np.ptp([len(test) for _, test in folds]) <= slack
    for label in "abc":
        assert np.ptp([(labels[test] == label).sum() for _, test in stratified]) <= 1
    assert not any(set(groups[train]) & set(groups[test]) for train, test in grouped)


def test_holdout_takes_its_share_of_each_class():
    labels = np.repeat(["rare", "common"], [9, 81])
    train, test = holdout(90, labels=labels)
    assert sorted([*train, *test]) == list(range(90))
    assert (len(test), (labels[test] == "rare").sum()) == (30, 3)


@pytest.mark.parametrize(
    "split",
    [
        lambda seed: holdout(40, seed=seed),
        lambda seed: k_folds(40, 4, seed)[0],
        lambda seed: grouped_folds(np.arange(40) // 2, 4, seed)[0],
    ],
)
def test_the_seed_decides(split):
    assert list(split(1).test) == list(split(1).test) != list(split(2).test)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: k_folds(4, 5), "4 rows cannot fill 5 folds. Use at most 4"),
        (lambda: k_folds(4, 1), "2 or more"),
        (lambda: grouped_folds([1, 1, 2, 2], 3), "2 groups cannot fill 3 folds"),
        (lambda: grouped_folds([1, np.nan, 2], 2), "row 1"),
        (lambda: holdout(3, 0.1), "one side empty"),
        (lambda: holdout(3, labels=[0, 1]), "one label a row"),
    ],
)
def test_impossible_splits_are_refused(call, message):
    with pytest.raises(ValueError, match=message):
        call()
