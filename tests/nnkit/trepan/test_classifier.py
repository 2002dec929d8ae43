import pickle
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_iris
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.frozen import FrozenEstimator
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from nnkit import NetworkClassifier, TrepanClassifier, datasets


class Rule(ClassifierMixin, BaseEstimator):
    """An oracle that ignores the labels, and remembers what it was asked."""

    def __init__(self, rule):
        self.rule = rule

    def fit(self, X, y):
        self.classes_, self.asked_ = np.unique(self.rule(X)), []
        return self

    def predict(self, X):
        self.asked_.append(X)
        return np.asarray(self.rule(X))


def imitate(rule, X, **settings):
    return TrepanClassifier(Rule(rule), random_state=0, **settings).fit(X, np.zeros(len(X), int))


def paths(node, above=()):
    if node.fork is None:
        return [above]
    split, yes, no = node.fork
    return paths(yes, (*above, split)) + paths(no, (*above, split))


@pytest.fixture(scope="module")
def heart():
    table = datasets.heart().dropna()
    X, y = table.iloc[:, :-1], table.iloc[:, -1]
    model = TrepanClassifier(NetworkClassifier(epochs=20), max_conditions=3, random_state=0)
    return model.fit(X, y), X, y


@pytest.mark.filterwarnings("ignore")
def test_scikit_learn_conventions():
    results = check_estimator(TrepanClassifier(LogisticRegression()))
    assert sum(result["status"] == "passed" for result in results) > 40


def test_a_planted_concept_prints_in_the_tables_own_words():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "age": rng.integers(30, 70, 400),
            "shoe size": rng.normal(40, 3, 400),
            "pain": rng.choice(["none", "dull", "sharp"], 400),
            "smokes": rng.integers(2, size=400),
        }
    )

    def rule(X):
        signs = 1 * (X["age"] > 50) + (X["pain"] == "sharp") + X["smokes"]
        return np.where(signs >= 2, "ill", "well")

    model = imitate(rule, X)
    assert model.fidelity(X) == 1
    lines = [line.split("(")[0].strip() for line in str(model).splitlines()]
    said = ["age > 50", "pain = sharp", "smokes = 1", "}:", "predict ill", "else:", "predict well"]
    denied = [
        "age ≤ 50",
        "pain ≠ sharp",
        "smokes = 0",
        "}:",
        "predict well",
        "else:",
        "predict ill",
    ]
    assert lines[0] == "if at least 2 of {"
    assert lines[1:] in (said, denied)


def test_queries_find_a_boundary_that_the_training_rows_leave_open():
    X = np.r_[np.linspace(0, 0.3, 15), np.linspace(0.7, 1, 15)][:, None]
    grid = np.linspace(0, 1, 200)[:, None]

    def rule(X):
        return X[:, 0] > 0.35

    assert imitate(rule, X, epsilon=0.001).fidelity(grid) > 0.98
    assert imitate(rule, X, epsilon=0.001, min_sample=1).fidelity(grid) < 0.9


def test_queries_look_like_the_training_table():
    rng = np.random.default_rng(0)
    X = pd.DataFrame(
        {
            "text": rng.choice(["a", "b", "c"], 200, p=[0.7, 0.2, 0.1]),
            "category": pd.Categorical(rng.choice(["low", "high"], 200), ["low", "high"], True),
            "flag": rng.random(200) < 0.5,
            "count": rng.integers(0, 100, 200).astype("uint8"),
            "nullable": pd.array(rng.choice([1, 5, None], 200), dtype="Int64"),
            "size": rng.exponential(size=200).astype("float32"),
            "mixed": pd.Series(rng.choice(["x", None], 200), dtype=object),
            "constant": 2.5,
        }
    )
    model = imitate(lambda X: X["size"] + X["count"] / 50 > 2, X, min_sample=5000, max_nodes=3)
    asked = model.estimator_.asked_
    assert len(asked) == 1 + 7  # the training rows, then each node
    for queries in asked:
        pd.testing.assert_series_equal(queries.dtypes, X.dtypes)
    root = asked[1]
    assert len(root) == 5000 - len(X)
    assert (root["text"] == "a").mean() == pytest.approx((X["text"] == "a").mean(), abs=0.03)
    assert root["nullable"].isna().mean() == pytest.approx(X["nullable"].isna().mean(), abs=0.03)
    assert set(root["nullable"].dropna()) == {1, 5}
    assert root["size"].median() == pytest.approx(X["size"].median(), abs=0.15)
    assert root["size"].between(X["size"].min(), X["size"].max()).all()
    assert root["size"].nunique() > 4000


def test_the_oracle_sees_queries_that_obey_the_printed_rule():
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(200, 3)), columns=list("abc"))
    X["c"] = (10 * X["c"]).astype(int)
    model = imitate(lambda X: X["a"] + X["b"] + X["c"] / 10 > 0, X, max_nodes=1)
    (split,) = model.tree_.splits()
    assert split.disjunctive
    for queries, passed in zip(model.estimator_.asked_[2:], (True, False), strict=True):
        held = sum(1 * queries.eval(c.text.replace("≤", "<=")) for c in split.conditions)
        assert ((held >= split.m) == passed).all()


def test_growth_is_best_first_and_can_be_replayed(heart):
    model, X, _ = heart
    assert [tree.size for tree in model.growth_] == list(range(16))
    for before, after in zip(model.growth_, model.growth_[1:], strict=False):
        best = max((n for n in before.leaves() if not n.closed), key=lambda n: n.priority)
        gone = {n.number for n in before.leaves()} - {n.number for n in after.leaves()}
        assert gone == {best.number}
        assert sum(leaf.reach for leaf in after.leaves()) == pytest.approx(1)
    assert model.fidelity(X, 0) < 0.6 < model.fidelity(X, 1) < model.fidelity(X)


def test_pruning_changes_no_prediction(heart):
    _, X, y = heart
    model = TrepanClassifier(NetworkClassifier(epochs=20), epsilon=0, random_state=0).fit(X, y)
    assert model.tree_.size < model.growth_[-1].size
    assert (model.predict(X) == model.predict(X, expansions=15)).all()
    for leaf in model.tree_.leaves():
        assert leaf.priority == pytest.approx(leaf.reach * (1 - leaf.fidelity))


def test_no_feature_is_in_two_disjunctive_splits_on_a_path(heart):
    disjunctions = [[s for s in path if s.disjunctive] for path in paths(heart[0].growth_[-1])]
    assert max(map(len, disjunctions)) > 1
    for splits in disjunctions:
        features = [feature for split in splits for feature in split.features]
        assert len(features) == len(set(features))


def test_a_frozen_oracle_is_imitated_whatever_the_labels(heart):
    model, X, y = heart
    frozen = FrozenEstimator(model.estimator_)
    again = TrepanClassifier(frozen, max_conditions=3, random_state=0).fit(X, 1 - y)
    assert again.estimator_.estimator is model.estimator_
    assert str(again) == str(model) == str(pickle.loads(pickle.dumps(model)))


def test_three_classes_and_one_seed_for_tree_and_oracle():
    X, y = load_iris(return_X_y=True)
    names = np.array(["setosa", "versicolor", "virginica"])[y]
    forest = RandomForestClassifier(5)
    a, b = (TrepanClassifier(forest, 5, random_state=1).fit(X, names) for _ in range(2))
    assert str(a) == str(b)
    assert set(a.predict(X)) == set(names)
    assert a.fidelity(X) > 0.9
    assert forest.random_state is None and not hasattr(forest, "classes_")


def test_a_pipeline_that_fills_gaps_is_an_oracle():
    table = datasets.heart()
    X, y = table.iloc[:, :-1], table.iloc[:, -1]
    numbers = list(X.select_dtypes("number"))
    prepare = make_column_transformer(
        (make_pipeline(SimpleImputer(), StandardScaler()), numbers), remainder=OneHotEncoder()
    )
    model = TrepanClassifier(make_pipeline(prepare, LogisticRegression()), 5, random_state=0)
    assert model.fit(X, y).fidelity(X) > 0.9


def test_a_gap_can_be_a_condition():
    X = pd.DataFrame({"dose": [np.nan, *range(3)] * 20})
    assert "if dose is missing:" in str(imitate(lambda X: X["dose"].isna(), X))


def test_an_unseen_category_equals_none_of_the_known_ones():
    model = imitate(lambda X: X["colour"] == "red", pd.DataFrame({"colour": ["red", "b", "g"] * 9}))
    assert model.predict(pd.DataFrame({"colour": ["red", "pink"]})).tolist() == [True, False]


def test_nothing_to_split_gives_one_leaf():
    X = np.ones((20, 2))
    assert imitate(lambda X: np.zeros(len(X), int), X).tree_.size == 0
    assert imitate(lambda X: np.arange(len(X)) % 2, X).tree_.closed


@pytest.mark.parametrize(
    "setting",
    [{"max_nodes": -1}, {"max_nodes": 2.5}, {"min_sample": 0}, {"max_conditions": 0}, {"delta": 5}],
)
def test_bad_settings_are_named(setting):
    with pytest.raises((ValueError, TypeError), match=next(iter(setting))):
        TrepanClassifier(LogisticRegression(), **setting).fit([[0], [1]], [0, 1])


@pytest.mark.parametrize("oracle", [LinearRegression(), "network", None])
def test_the_oracle_must_be_a_classifier(oracle):
    with pytest.raises(TypeError, match="must be a classifier"):
        TrepanClassifier(oracle).fit([[0], [1]], [0, 1])


def test_bad_tables_are_refused_with_the_cause(heart):
    model, X, _ = heart
    for bad, cause in [
        (X.drop(columns="age"), "age"),
        (X.assign(age="old"), "'age' should hold numbers"),
        (X.assign(age=np.inf), "'age' contains infinity"),
        (X.assign(age=np.nan), "'age'"),
        (X.head(0), "empty"),
    ]:
        with pytest.raises(ValueError, match=cause):
            model.predict(bad)
    with pytest.raises(ValueError, match="expansions"):
        model.predict(X, 16)
    with pytest.raises(NotFittedError):
        TrepanClassifier(LogisticRegression()).fidelity(X)


def test_matplotlib_waits_until_something_is_drawn():
    code = "import sys, nnkit.trepan; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
