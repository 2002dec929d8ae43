import numpy as np
import pytest

from nnkit.polynomials import fit_polynomial, noisy_wave, powers, rms_error


def test_powers_fall_to_the_constant():
    assert powers([2, -1], 3).tolist() == [[8, 4, 2, 1], [-1, 1, -1, 1]]


def test_a_line_through_three_points_worked_by_hand():
    x, d = np.array([0.0, 1, 2]), np.array([1.0, 4, 5])
    w = fit_polynomial(x, d, 1)
    assert w == pytest.approx([2, 4 / 3])
    assert rms_error(w, x, d) == pytest.approx(np.sqrt(2) / 3)


def test_as_many_weights_as_points_fit_any_noise():
    x, d = noisy_wave(8, noise=2)
    assert rms_error(fit_polynomial(x, d, 7), x, d) < 1e-9


def test_the_wave_has_the_noise_asked_for():
    x, d = noisy_wave(5000, noise=0.4)
    assert np.std(d - np.sin(np.pi * x)) == pytest.approx(0.4, rel=0.05)
