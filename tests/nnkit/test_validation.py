import tracemalloc

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import ExtraTreeClassifier

from nnkit import NetworkClassifier, NetworkRegressor, cross_validate, datasets, validation
from nnkit.training import DivergenceError, _Descent

WINE = load_wine(return_X_y=True)


@pytest.fixture
def descents(monkeypatch):
    """The (training, tuning) examples of each run of gradient descent."""
    seen, run = [], _Descent.run

    def spy(self, start, examples, tuning, *args, **kwargs):
        seen.append((examples, tuning))
        return run(self, start, examples, tuning, *args, **kwargs)

    monkeypatch.setattr(_Descent, "run", spy)
    return seen


def test_unequal_folds_and_restarts_train_as_one_stack(descents):
    result = cross_validate(NetworkClassifier(epochs=50), *WINE, 10, 5, random_state=0)
    assert (len(descents), result.errors.shape) == (1, (5, 10))
    assert {len(train) for train, _ in result.folds} == {160, 161}
    assert result.mean == result.errors.mean() < 0.04
    assert result.spread == pytest.approx(np.std(result.errors.mean(axis=0), ddof=1))


@pytest.mark.parametrize("stack_numbers", [2**22, 1])
def test_padded_folds_reach_each_folds_own_least_squares(stack_numbers, monkeypatch):
    monkeypatch.setattr(validation, "_NETWORK_NUMBERS", stack_numbers)
    rng = np.random.default_rng(0)
    groups = np.repeat([0, 1, 2], [10, 25, 60])
    X = rng.normal(size=(95, 2)) + groups[:, None]
    y = X @ [3, -1] + rng.normal(size=95) + 50
    model = NetworkRegressor((), batch_size=None, learning_rate=0.3, epochs=300, restarts=2)
    result = cross_validate(model, X, y, 3, 2, groups, random_state=0)
    exact = -cross_val_score(
        LinearRegression(), X, y, cv=result.folds, scoring="neg_mean_squared_error"
    )
    assert_allclose(result.errors, [exact, exact], rtol=1e-3)


def test_folds_that_see_different_values_share_a_stack():
    X = pd.DataFrame({"x": np.arange(30.0), "kind": ["a", "b", "c"] * 10})
    y = 2 * X["x"] + 10 * (X["kind"] == "c")
    without_a = X.index[X["kind"] != "a"]
    folds = [(X.index[:24], X.index[24:]), (without_a[:16], without_a[16:])]
    assert cross_validate(NetworkRegressor(()), X, y, folds, random_state=0).errors.max() < 1e-4


def test_nothing_in_the_test_fold_reaches_scaling_training_or_stopping(descents):
    X, y = WINE[0][:, 1:], WINE[0][:, 0]
    split = validation.holdout(len(y))
    other_X, other_y = X.copy(), y.copy()
    other_X[split.test] *= 1000
    other_y[split.test] += 1000
    model = NetworkRegressor(early_stopping=True, epochs=2, random_state=0)
    cross_validate(model, X, y, split)
    cross_validate(model, other_X, other_y, split)
    for first, second in zip(*descents, strict=True):
        assert_array_equal(first.X, second.X)
        assert_array_equal(first.D, second.D)
    assert sum(map(len, descents[0])) == len(split.train)


def test_the_estimators_own_restarts_keep_the_best():
    X, y = WINE[0][:, 1:], WINE[0][:, 0]
    one, many = (
        cross_validate(NetworkRegressor(epochs=0, restarts=r), X, y, 3, 10, random_state=0).mean
        for r in (1, 30)
    )
    assert many < 0.8 * one


@pytest.mark.parametrize("model", [NetworkClassifier(epochs=1), ExtraTreeClassifier()])
def test_the_seed_decides_and_restarts_differ(model):
    a, b, c = (cross_validate(model, *WINE, 5, 2, random_state=s).errors for s in (1, 1, 2))
    assert_array_equal(a, b)
    assert (a != c).any()
    assert (a[0] != a[1]).any()
    assert not hasattr(model, "classes_")


def test_a_pipeline_meets_the_same_folds_and_scores_as_in_scikit_learn():
    table = datasets.vowels()
    X, y, speakers = table[["f1", "f2"]], table["word"], table["speaker"]
    rival = make_pipeline(StandardScaler(), KNeighborsClassifier())
    theirs, ours = (
        cross_validate(model, X, y, 4, groups=speakers, random_state=3)
        for model in (rival, NetworkClassifier(epochs=1))
    )
    assert_allclose(theirs.errors[0], 1 - cross_val_score(rival, X, y, cv=ours.folds))
    assert not any(set(speakers[train]) & set(speakers[test]) for train, test in ours.folds)


def test_memory_stops_growing_once_the_stack_is_full(monkeypatch):
    monkeypatch.setattr(validation, "_NETWORK_NUMBERS", 2**18)
    peaks = []
    for restarts in (20, 200):
        tracemalloc.start()
        cross_validate(NetworkClassifier(epochs=0), *WINE, restarts=restarts, random_state=0)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[1] < 1.5 * peaks[0]


def test_a_runaway_is_reported():
    with pytest.raises(DivergenceError):
        cross_validate(NetworkRegressor(learning_rate=30, epochs=20), *WINE)


@pytest.mark.parametrize("model", [NetworkClassifier(), KNeighborsClassifier()])
@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"folds": 200}, "178 rows cannot fill 200 folds"),
        ({"y": WINE[1][1:]}, "X has 178 rows but y has 177"),
        ({"groups": [1, 2]}, "groups has 2"),
        ({"restarts": 0}, "restarts"),
        ({"folds": [([0, 1], [1, 2])]}, "tests on rows that it trains on"),
        ({"folds": [([0, 1], [])]}, "at least one row"),
        ({"folds": [([0], [1])], "groups": WINE[1]}, "not both"),
    ],
)
def test_mistakes_are_named(model, change, message):
    with pytest.raises(ValueError, match=message):
        cross_validate(model, **{"X": WINE[0], "y": WINE[1]} | change)
