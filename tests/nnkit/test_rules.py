import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from nnkit import rules
from nnkit.units import augment, sigmoid, threshold

STEPS = [rules.widrow_hoff_step, rules.delta_step, rules.error_correction_step]
CORNERS = augment([[0, 0], [0, 1], [1, 0], [1, 1]])
XOR = np.array([0.0, 1.0, 1.0, 0.0])


@pytest.fixture(params=range(10))
def rng(request):
    return np.random.default_rng(request.param)


def separable(rng):
    inputs = rng.integers(1, 5)
    X, v = augment(rng.normal(size=(40, inputs))), rng.normal(size=inputs + 1)
    X = X[np.abs(X @ v) > 0.1 * np.linalg.norm(v)]
    return v, X, threshold(X @ v)


def test_widrow_hoff_step_by_hand():
    w = rules.widrow_hoff_step(np.array([0.5, -1, 0.5]), augment([2, 1]), -1, 0.1)
    assert_allclose(w, [0.2, -1.15, 0.35])


def test_delta_step_by_hand():
    # s = ln 3, so f = 3/4 and the step is −(3/4)(3/16) x.
    w = rules.delta_step(np.array([0, np.log(3)]), augment([2]), 0, 1)
    assert_allclose(w, [-9 / 32, np.log(3) - 9 / 64])


@pytest.mark.parametrize(
    ("w", "d", "after"),
    [
        ([1, -2], 1, [1, -2]),  # a tie fires
        ([1, -2], 0, [0, -2.5]),
        ([1, -3], 1, [2, -2.5]),
        ([1, -3], 0, [1, -3]),
    ],
)
def test_error_correction_step_by_hand(w, d, after):
    assert_array_equal(rules.error_correction_step(np.array(w), augment([2]), d, 0.5), after)


@pytest.mark.parametrize(
    ("step", "output"), [(rules.widrow_hoff_step, lambda s: s), (rules.delta_step, sigmoid)]
)
def test_a_step_goes_down_the_numerical_gradient(step, output, rng):
    w, x, d = rng.normal(size=4), augment(rng.normal(size=3)), rng.integers(2)
    nudges = 1e-5 * np.eye(4)
    above, below = (0.5 * (d - output((w + h) @ x)) ** 2 for h in (nudges, -nudges))
    assert_allclose(step(w, x, d, 0.3), w - 0.3 * (above - below) / 2e-5, atol=1e-8)


@pytest.mark.parametrize("s", [-1000.0, 1000.0])
def test_a_saturated_unit_neither_overflows_nor_learns(s):
    with np.errstate(all="raise"):
        assert_array_equal(rules.delta_step(np.array([0, s]), augment([1]), s < 0, 1), [0, s])


@pytest.mark.parametrize("step", STEPS)
def test_no_step_changes_its_arguments(step):
    w, x = np.array([1.0, 2.0]), augment([3])
    assert not np.array_equal(step(w, x, 0, 0.1), w)
    assert_array_equal([w, x], [[1, 2], [3, 1]])


def test_each_example_meets_the_weights_that_the_last_one_left():
    run = np.zeros(2), augment([[1], [-2]]), np.array([1.0, -1.0]), 0.1
    path = rules.updates(rules.widrow_hoff_step, *run, epochs=2)
    assert_allclose(path[:3], [[0, 0], [0.1, 0.1], [0.28, 0.01]])
    assert_array_equal(rules.widrow_hoff(*run, epochs=2), path[[0, 2, 4]])


def test_least_squares_by_hand():
    w = rules.least_squares(augment([[0], [1], [2]]), np.array([0.0, 0.0, 3.0]))
    assert_allclose(w, [1.5, -0.5])


def test_widrow_hoff_settles_nearer_to_least_squares_at_a_smaller_rate(rng):
    X, d = augment(rng.normal(size=(12, 2))), rng.normal(size=12)
    ends = [rules.widrow_hoff(np.zeros(3), X, d, c, int(3 / c))[-1] for c in (0.05, 0.005)]
    far, near = np.linalg.norm(ends - rules.least_squares(X, d), axis=1)
    assert near < far / 5


@pytest.mark.parametrize("share", [0.97, 1.03])
def test_the_batch_rule_converges_only_below_the_largest_stable_rate(share, rng):
    X, d = augment(rng.normal(size=(20, 3))), rng.normal(size=20)
    w, rate = np.zeros(4), share * rules.largest_stable_rate(X)
    for _ in range(400):
        w = w + rate * X.T @ (d - X @ w)
    gap = np.linalg.norm(w - rules.least_squares(X, d))
    assert gap < 1e-6 if share < 1 else gap > 1e3


def test_error_correction_by_hand():
    # (0, 0) → (−1, −1) → (2, 0) → (1, −1) → (0, −2) → (3, −1) → (2, −2) → (1, −3)
    X, d = augment([[1], [3]]), np.array([0.0, 1.0])
    w, mistakes = rules.error_correction(np.zeros(2), X, d, 1, 50)
    assert mistakes == [2, 1, 2, 1, 1, 0]
    assert_array_equal(w, [1, -3])


def test_error_correction_never_settles_on_xor():
    mistakes = rules.error_correction(np.zeros(3), CORNERS, XOR, 1, 60)[1]
    assert len(mistakes) == 60
    assert min(mistakes) > 0


def test_error_correction_stops_within_the_bound(rng):
    _, X, d = separable(rng)
    bound = rules.mistake_bound(X, rules.margin(rules.widest_separator(X, d), X, d))
    w, mistakes = rules.error_correction(np.zeros(X.shape[1]), X, d, 1, int(bound) + 1)
    assert_array_equal(threshold(X @ w), d)
    assert mistakes[-1] == 0
    assert sum(mistakes) <= bound


def test_from_zero_the_rate_only_scales_the_weights(rng):
    _, X, d = separable(rng)
    one, four = (rules.error_correction(np.zeros(X.shape[1]), X, d, c, 20) for c in (1, 4))
    assert one[1] == four[1]
    assert_allclose(4 * one[0], four[0])


def test_margin_and_bound_by_hand():
    X, d = augment([[0], [3]]), np.array([0.0, 1.0])
    assert rules.margin(np.array([3.0, -4.0]), X, d) == pytest.approx(0.8)
    assert rules.margin(np.array([-3.0, 4.0]), X, d) == pytest.approx(-1)
    assert rules.mistake_bound(X, 0.5) == pytest.approx(40)
    assert_allclose(rules.widest_separator(X, d), np.array([2, -3]) / 13**0.5)


def test_no_separator_is_wider_than_the_widest(rng):
    v, X, d = separable(rng)
    widest = rules.widest_separator(X, d)
    rivals = [v, *(widest + 0.01 * rng.normal(size=(50, len(v))))]
    assert max(rules.margin(r, X, d) for r in rivals) <= rules.margin(widest, X, d) + 1e-12


def test_without_a_margin_there_is_no_bound():
    with pytest.raises(ValueError, match="No hyperplane"):
        rules.widest_separator(CORNERS, XOR)
    with pytest.raises(ValueError, match="positive margin"):
        rules.mistake_bound(CORNERS, -0.5)
