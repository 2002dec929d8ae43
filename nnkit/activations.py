"""The kinds of unit that a layer can hold, each beside its derivative."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from nnkit.arrays import Array
from nnkit.units import threshold


class Activation(NamedTuple):
    """A unit's output f(s), and its slope f′(s) written in terms of that output."""

    f: Callable[[Array], Array]
    slope: Callable[[Array], Array]


def _sigmoid(s: Array) -> Array:
    # Two spellings of 1 / (1 + e⁻ˢ) that cannot overflow. tanh is the faster on many values.
    f: Array = expit(s) if s.size < 400 else 0.5 + 0.5 * np.tanh(0.5 * s)
    return f


def _no_slope(f: Array) -> Array:
    raise ValueError("Threshold units give no gradient to follow. Use 'sigmoid' or 'tanh' units.")


_ACTIVATIONS = {
    "sigmoid": Activation(_sigmoid, slope=lambda f: f - f * f),
    "tanh": Activation(np.tanh, slope=lambda f: 1 - f * f),
    "linear": Activation(lambda s: s, slope=np.ones_like),
    "threshold": Activation(threshold, slope=_no_slope),
}


def unit(name: str) -> Activation:
    """The activation called `name`: sigmoid, tanh, linear or threshold."""
    try:
        return _ACTIVATIONS[name]
    except KeyError:
        known = ", ".join(_ACTIVATIONS)
        raise ValueError(f"There is no {name!r} unit. Choose from {known}.") from None
