import numpy as np
import pytest
from numpy.testing import assert_allclose

from nnkit import network
from nnkit.units import sigmoid

UNITS = ["sigmoid", "tanh", "linear"]
WORKED = [np.array([[2.0, 1], [-2, 3], [0, -1]]), np.array([[3.0], [-2], [-1]])]


def test_the_worked_step():
    outputs = network.forward(WORKED, [1, 0])
    deltas = network.backward(WORKED, outputs, 0)
    slopes = network.weight_gradients(outputs, deltas)
    assert_allclose(np.concatenate(outputs[1:]), [0.8808, 0.5, 0.6553], atol=5e-5)
    assert_allclose(np.concatenate(deltas), [0.0466, -0.0740, 0.1480], atol=5e-5)
    hidden, output = (W - slope for W, slope in zip(WORKED, slopes, strict=True))
    assert_allclose(hidden.T, [[1.9534, -2, -0.0466], [1.0740, 3, -0.9260]], atol=5e-5)
    assert_allclose(output.T, [[2.8696, -2.0740, -1.1480]], atol=5e-5)


@pytest.mark.parametrize("seed", range(40))
def test_backpropagation_agrees_with_finite_differences(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.integers(1, 6, size=rng.integers(2, 6))
    units, n = rng.choice(UNITS, 2), rng.integers(1, 7)
    weights = network.random_weights(sizes, rng, spread=1, restarts=[None, 3][seed % 2])
    X, D = rng.normal(size=(n, sizes[0])), rng.random((n, sizes[-1]))
    exact = network.gradient(weights, X, D, *units)
    estimate = network.numerical_gradient(weights, X, D, *units)
    for W, ours, theirs in zip(weights, exact, estimate, strict=True):
        assert ours.shape == W.shape
        assert_allclose(ours, theirs, rtol=0, atol=1e-7)


@pytest.mark.parametrize("X", [np.array([0.3, -1]), np.array([[0.3, -1], [2, 0.5], [0, 1]])])
def test_a_stack_is_its_networks_side_by_side(X):
    stack = network.random_weights([2, 4, 2], restarts=3)
    D = np.ones_like(X)
    for i in range(3):
        one = [W[i] for W in stack]
        assert_allclose(network.predict(stack, X)[i], network.predict(one, X))
        assert_allclose(network.error(stack, X, D)[i], network.error(one, X, D))
        assert_allclose(network.gradient(stack, X, D)[0][i], network.gradient(one, X, D)[0])


@pytest.mark.parametrize("n", [5, 5000])
def test_sigmoid_layers_are_exact_and_never_overflow(n):
    s = np.append(np.linspace(-30, 30, n), [-1e4, 1e4])[:, None]
    with np.errstate(over="raise"):
        f = network.predict([np.array([[1.0], [0]])], s)
    assert_allclose(f, sigmoid(s), rtol=0, atol=1e-15)


def test_threshold_units_compute_xor_but_cannot_learn():
    weights = [np.array([[1, 1], [1, 1], [-1, -2]]), np.array([[1], [-1], [-1]])]
    X = [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert network.predict(weights, X, "threshold", "threshold").T.tolist() == [[0, 1, 1, 0]]
    with pytest.raises(ValueError, match="no gradient"):
        network.gradient(weights, X, [0, 1, 1, 0], "threshold", "threshold")


def test_a_vector_of_targets_is_a_column():
    assert network.error([np.zeros((2, 1))], [[1], [2], [3]], [0, 1, 2]) == (0.25 + 0.25 + 2.25) / 2


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: network.forward(WORKED, [[1, 0, 1]]), "X is not augmented"),
        (lambda: network.error(WORKED, np.eye(2), np.eye(2)), "one column an output"),
        (lambda: network.forward(WORKED, [1, 0], "relu"), "Choose from sigmoid"),
        (lambda: network.random_weights([3]), "count the inputs"),
    ],
)
def test_mistakes_are_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
