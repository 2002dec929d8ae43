import numpy as np

from nnkit import driving


def test_each_step_looks_from_where_the_last_one_ended():
    poses = driving.closed_loop(
        lambda image: -image / 4, lambda x: 2 * x, lambda x, u, nudge: x + u + nudge, 8, [0, 2]
    )
    assert poses == [8, 4, 4]


def test_a_bump_can_span_any_number_of_units():
    np.testing.assert_allclose(driving.encode_steering(1, 1, 3), np.exp([-2, -0.5, 0]))
