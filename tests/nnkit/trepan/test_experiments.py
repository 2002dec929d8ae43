"""The floors, on fewer shuffles than `nnkit reproduce` uses. Promoters is too slow to repeat."""

import pytest

from nnkit.experiments import trepan


@pytest.mark.parametrize(
    ("experiment", "accuracy", "fidelity"), [(trepan.heart, 80, 92), (trepan.voting, 90, 95)]
)
def test_trepan_reaches_its_floors_and_beats_cart(experiment, accuracy, fidelity):
    rows = experiment(seed=0, shuffles=1)
    measured = {row.metric: row.measured for row in rows}
    assert measured["accuracy"] >= accuracy
    assert measured["fidelity"] >= fidelity
    assert measured["fidelity"] > measured["cart_fidelity"]
    assert measured["accuracy"] > measured["tree_accuracy"]
    unpublished = [row.metric for row in rows if row.published is None]
    assert unpublished == ["linear_accuracy", "cart_fidelity"]


def test_three_classes_of_splice_junction_are_imitated():
    rows = {row.metric: row for row in trepan.splice(seed=0, shuffles=1)}
    assert rows["fidelity"].measured >= 92
    assert rows["fidelity"].published is None
