import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.datasets import load_wine, make_classification
from sklearn.impute import SimpleImputer
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import parametrize_with_checks

from nnkit import NetworkClassifier, NetworkRegressor, cross_validate, datasets
from nnkit.training import DivergenceError


def apart(table, target, inputs=None):
    return table.drop(columns=target) if inputs is None else table[inputs], table[target]


def fruit():
    X = pd.DataFrame({"grams": [100.0, 120, 160, 180], "colour": ["red", "green", "red", "yellow"]})
    return X.set_axis([10, 11, 12, 13]), ["plum", "lime", "apple", "apple"]


@parametrize_with_checks([NetworkClassifier(), NetworkRegressor()])
def test_scikit_learn_conventions(estimator, check):
    check(estimator)


@pytest.mark.parametrize(
    ("estimator", "load", "worst"),
    [
        (NetworkClassifier(), lambda: load_wine(return_X_y=True), 0.04),
        (NetworkClassifier(), datasets.digits, 0.08),
        (NetworkClassifier(hidden=100), lambda: [a[:600] for a in datasets.digits()], 0.08),
        (NetworkClassifier(), lambda: apart(datasets.vowels(), "word", ["f1", "f2"]), 0.26),
        (NetworkClassifier(), lambda: apart(datasets.heart().dropna(), "diameter narrowing"), 0.23),
        (NetworkClassifier(), lambda: apart(datasets.voting(), "Class"), 0.07),
        # A straight line through these cars has a mean squared error of about 11.
        (NetworkRegressor(), lambda: apart(datasets.auto_mpg().drop(columns="name"), "mpg"), 9),
    ],
)
def test_the_defaults_learn_raw_tables(estimator, load, worst):
    assert cross_validate(estimator, *load(), folds=4, random_state=0).mean < worst


@pytest.mark.parametrize(("hidden", "solved"), [((7,), True), ((), False)])
def test_four_rows_are_enough_for_xor_but_only_with_hidden_units(hidden, solved):
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert (NetworkClassifier(hidden, random_state=0).fit(X, y).score(X, y) == 1) == solved


def test_a_huge_table_gets_fewer_epochs():
    X, y = make_classification(40_000, 4, class_sep=2, random_state=0)
    model = NetworkClassifier(random_state=0).fit(X, y)
    assert model.run_.epoch < 100
    assert model.score(X, y) > 0.97


def test_no_hidden_layer_is_least_squares_in_the_users_units():
    X = np.random.default_rng(0).normal(5000, [1, 300], (80, 2))
    y = X @ [[400, 0], [1, -0.001]] + [1e6, 3]
    assert_allclose(NetworkRegressor((), random_state=0).fit(X, y).predict(X), y, rtol=1e-5)


def test_text_gets_one_input_a_value_and_an_unseen_value_gets_none():
    X, y = fruit()
    model = NetworkClassifier(random_state=0).fit(X, y)
    assert (
        model.predict(X).tolist() == model.predict(X.astype({"colour": "category"})).tolist() == y
    )
    new = pd.DataFrame({"grams": [140, 140], "colour": ["red", "blue"]})
    assert model.encode(new).tolist() == [[0, 0, 1, 0], [0, 0, 0, 0]]


def test_numbers_kept_as_text_are_numbers_and_categories_are_not():
    X, y = fruit()
    as_number, as_text, as_category = (
        NetworkClassifier(epochs=1).fit(table, y).encode(table)
        for table in (X, X.astype({"grams": str}), X.astype({"grams": "category"}))
    )
    assert_array_equal(as_number, as_text)
    assert as_category.shape == (4, 4 + 3)


def test_restarts_and_early_stopping_keep_the_best_epoch():
    X, y = apart(datasets.heart().dropna(), "diameter narrowing")
    model = NetworkClassifier(restarts=3, early_stopping=True, patience=5, random_state=0).fit(X, y)
    assert [W.shape for W in model.weights_] == [(8 + 15 + 1, 7), (8, 2)]
    assert model.run_.epoch == model.run_.tuning_error.argmin() == len(model.run_.tuning_error) - 6


def test_a_search_over_a_pipeline_finds_the_hidden_layer():
    X = np.random.default_rng(0).uniform(-1, 1, (200, 2))
    y = X[:, 0] * X[:, 1] > 0
    X[0, 0] = np.nan
    pipeline = make_pipeline(SimpleImputer(), NetworkClassifier(random_state=0))
    search = GridSearchCV(pipeline, {"networkclassifier__hidden": [(), (7,)]}, cv=2).fit(X, y)
    assert search.best_estimator_[-1].hidden == (7,)


@pytest.mark.parametrize(
    ("grams", "message"),
    [
        ([1, np.nan, 3, np.nan], r"column 'grams' \(rows 11, 13\). Drop those rows"),
        ([1, np.inf, 3, 4], r"column 'grams' \(row 11\)"),
        (["1", "?", "3", "4"], r"'grams' should hold numbers, but has '\?'.* row 11"),
        (["1,5", "2,5", "3,5", "4"], "decimal=','"),
        (pd.date_range("2020", periods=4), "neither numbers nor text"),
    ],
)
def test_a_bad_column_is_named(grams, message):
    X, y = fruit()
    with pytest.raises(ValueError, match=message):
        NetworkClassifier().fit(X.assign(grams=grams), y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda X, y: NetworkClassifier().fit(X, y[:3]), "X has 4 rows but y has 3"),
        (lambda X, y: NetworkClassifier().fit(X, [*y[:3], None]), "y has empty cells.* row 3"),
        (lambda X, y: NetworkClassifier().fit(X, [*y[:3], np.nan]), "y has empty cells.* row 3"),
        (lambda X, y: NetworkClassifier().fit(X.to_numpy(), y), "as a DataFrame"),
        (lambda X, y: NetworkRegressor().fit(X, y), "use NetworkClassifier"),
        (lambda X, y: NetworkClassifier(hidden=(0,)).fit(X, y), r"use \(\) for none"),
        (lambda X, y: NetworkClassifier(learning_rate=-2).fit(X, y), "not -2"),
        (lambda X, y: NetworkClassifier(epochs=1).fit(X, y).predict(X[["grams"]]), "colour"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(*fruit())


def test_a_column_of_ids_is_refused():
    X = pd.DataFrame({"id": [f"row_{i}" for i in range(1001)]})
    with pytest.raises(ValueError, match="'id' has 1,001 different values"):
        NetworkRegressor().fit(X, np.arange(1001))


def test_a_runaway_is_reported():
    with pytest.raises(DivergenceError):
        NetworkRegressor(learning_rate=30).fit(fruit()[0], [1, 2, 3, 4])
