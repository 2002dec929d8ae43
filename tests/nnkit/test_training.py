import sys

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nnkit import _progress, network
from nnkit.network import random_weights
from nnkit.training import DivergenceError, train

PARITY = np.array([[1.0, 0], [0, 0], [0, 1], [1, 1]]), np.array([0.0, 1, 0, 1])


def noisy_curve(n, seed):
    rng = np.random.default_rng(seed)
    X = rng.uniform(-2, 2, (n, 1))
    return X, np.sin(X) + rng.normal(0, 0.4, X.shape)


def stop_early(weights, **settings):
    settings = {"tuning": noisy_curve(30, 1), "patience": 8, "snapshots": True} | settings
    return train(weights, *noisy_curve(12, 0), rate=0.03, epochs=400, output="linear", **settings)


def flat(weights):
    return np.concatenate([W.ravel() for W in weights])


@pytest.mark.parametrize("batch_size", [1, 3, None])
def test_updates_follow_the_summed_gradient_with_momentum(batch_size):
    X, D = PARITY
    w = start = random_weights([2, 3, 1])
    change, size = [0, 0], batch_size or 4
    for first in [*range(0, 4, size)] * 2:
        slopes = network.numerical_gradient(w, X[first : first + size], D[first : first + size])
        change = [0.3 * c - 0.7 * slope for c, slope in zip(change, slopes, strict=True)]
        w = [W + c for W, c in zip(w, change, strict=True)]
    run = train(start, X, D, rate=0.7, momentum=0.3, epochs=2, batch_size=batch_size, shuffle=False)
    assert_allclose(flat(run.weights), flat(w), atol=1e-9)
    assert_allclose(run.training_error[[0, 2]] * 4, [network.error(v, X, D) for v in (start, w)])


def test_restarts_escape_where_one_start_stalls():
    run = train(random_weights([2, 2, 1], restarts=20), *PARITY, rate=1, epochs=1000)
    assert run.training_error.shape == (1001, 20)
    assert run.training_error[-1].max() > 0.05
    assert run.best().training_error[-1] == run.training_error[-1].min()
    assert_array_equal(network.predict(run.best().weights, PARITY[0])[:, 0].round(), PARITY[1])


def test_the_seed_decides_and_the_arguments_are_left_alone():
    start, X = random_weights([2, 2, 1]), PARITY[0].copy()
    a, b, c = (flat(train(start, X, PARITY[1], epochs=5, seed=s).weights) for s in (1, 1, 2))
    assert_array_equal(a, b)
    assert (a != c).any()
    assert_array_equal(flat(start), flat(random_weights([2, 2, 1])))
    assert_array_equal(X, PARITY[0])


def test_patience_stops_and_keeps_the_best_weights():
    run = stop_early(random_weights([1, 6, 1]))
    assert 0 < run.epoch == run.tuning_error.argmin()
    assert len(run.tuning_error) == len(run.snapshots) == run.epoch + 8 + 1
    assert_array_equal(flat(run.weights), flat(run.snapshots[run.epoch]))
    E = network.error(run.weights, *noisy_curve(30, 1), output="linear")
    assert_allclose(E / 30, run.tuning_error.min())


def test_the_tuning_set_is_never_trained_on():
    start = random_weights([1, 6, 1])
    watched, alone = stop_early(start), stop_early(start, tuning=None, patience=None)
    assert_array_equal(flat(watched.weights), flat(alone.snapshots[watched.epoch]))


def test_each_network_of_a_stack_stops_as_it_would_alone():
    stack = random_weights([1, 6, 1], restarts=5)
    together = stop_early(stack)
    alone = [stop_early([W[i] for W in stack]) for i in range(5)]
    assert together.epoch.tolist() == [run.epoch for run in alone]
    assert len(set(together.epoch)) > 1
    for i, run in enumerate(alone):
        assert_allclose(flat([W[i] for W in together.weights]), flat(run.weights))
    winner = min(alone, key=lambda run: run.tuning_error.min())
    assert_allclose(together.best().tuning_error, winner.tuning_error)
    assert len(together.best().snapshots) == len(winner.snapshots)


def test_your_own_gradient_drives_the_run_and_cannot_spoil_it():
    def careless_double(weights, X, D):
        slopes = [2 * slope for slope in network.gradient(weights, X, D)]
        weights[0][:] = X[:] = 0
        return slopes

    start = random_weights([2, 2, 1])
    own = train(start, *PARITY, rate=0.5, epochs=3, gradient=careless_double)
    assert_allclose(flat(own.weights), flat(train(start, *PARITY, rate=1, epochs=3).weights))


@pytest.mark.filterwarnings("error")
def test_a_runaway_is_reported_without_warnings():
    with pytest.raises(DivergenceError, match="tenth of the learning rate"):
        train(random_weights([1, 1]), *noisy_curve(900, 0), rate=50, output="linear")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": [[0, 0], [0, np.nan], [1, 0], [1, 1]]}, r"column 1 \(row 1\). Drop"),
        ({"X": [0, 1, 2, 3]}, "reshape"),
        ({"D": [0, 1, 1]}, "X has 4 rows but D has 3"),
        ({"D": np.eye(4)}, "1 output units, but D has 4"),
        ({"tuning": ([[0, 0]], [np.inf])}, "D of the tuning set"),
        ({"patience": 3}, "pass tuning"),
        ({"momentum": 1}, "below 1"),
        ({"rate": -1}, "learning rate"),
        ({"batch_size": 0}, "batch_size"),
        ({"weights": [np.full((3, 1), np.nan)]}, "starting weights"),
        ({"gradient": lambda *_: None}, "must return a list"),
    ],
)
def test_mistakes_are_named(change, message):
    arguments = {"weights": random_weights([2, 2, 1]), "X": PARITY[0], "D": PARITY[1]}
    with pytest.raises(ValueError, match=message):
        train(**arguments | change)


@pytest.mark.parametrize(
    ("quiet_seconds", "grading", "shown"), [(0, False, True), (0, True, False), (60, False, False)]
)
def test_a_notebook_sees_a_bar_only_on_long_work(
    quiet_seconds, grading, shown, monkeypatch, capsys
):
    monkeypatch.setitem(sys.modules, "ipykernel", sys)
    monkeypatch.setattr(_progress, "_QUIET_SECONDS", quiet_seconds)
    monkeypatch.delenv("NBGRADER_EXECUTION", raising=False)
    if grading:
        monkeypatch.setenv("NBGRADER_EXECUTION", "autograde")
    train(random_weights([2, 1]), *PARITY, epochs=3)
    out, err = capsys.readouterr()
    assert ("Training" in out, err) == (shown, "")
